"""An item on a Delve board. The page sends every move so far, and the adventure is played again."""

from __future__ import annotations

from typing import Any

from modwright import Content, Refusal
from modwright_studio import trace_rows

from .. import Adventure, View, on_trial, settings_of, tile_name


def replay(content: Content, equip: list[str], seed: int, boss: bool, moves: list[str]) -> dict[str, Any]:
    """Where the moves lead, as far as they are allowed, and what each set off."""
    start = {"battle": settings_of(content).battles} if boss else None
    game = Adventure.start(content, on_trial(content, equip), seed=seed, at=start, trace=True, log=True)
    steps, refused = [_step(game, None)], None
    for move in moves:
        try:
            game.act(move)
        except Refusal as refusal:
            refused = refusal.render(content.lang)
            break
        steps.append(_step(game, move))
    view = game.view()
    return {
        "steps": steps,
        "refused": refused,
        "status": _status(game, view),
        "width": view.width,
        "tiles": [_tile(view, cell) for cell in range(view.width * view.height)],
        "items": [_item(game, view, item) for item in game.kit.loadout],
        "offers": [
            {"type": kind, "amount": amount, "price": game.price(index)}
            for index, (kind, amount, _) in enumerate(game.state.offers)
        ],
    }


def _step(game: Adventure, move: str | None) -> dict[str, Any]:
    log, trace = game.log or [], game.kit.trace or []
    rules = trace_rows(trace)
    step = {"move": move, "log": list(log), "trace": rules}
    log.clear()
    trace.clear()
    return step


def _status(game: Adventure, view: View) -> dict[str, Any]:
    state = game.state
    shown = ("phase", "level", "battle", "round", "ap", "hp", "max_hp", "enemy_hp", "enemy_max_hp", "gp")
    return {name: getattr(state, name) for name in shown} | {
        "reserve": state.reserve / 100,
        "boss": game.is_boss,
        "strike": game.enemy_strike,
        "hazard_count": view.hazard_count,
        "hazard_range": game.settings.hazard_range(state.level),
        "refresh_price": game.kit.refresh_price,
        "free_refreshes": game.kit.free_refreshes,
    }


def _tile(view: View, cell: int) -> dict[str, Any]:
    sets = {
        "open": view.opened,
        "flagged": view.flagged,
        "hazard": view.known_hazards,
        "safe": view.known_safe,
        "diggable": view.can_dig,
        "flaggable": view.can_flag,
        "hero": 1 << view.hero,
    }
    return {
        "name": tile_name((cell % view.width, cell // view.width)),
        "marks": [name for name, cells in sets.items() if cells >> cell & 1],
        "number": view.numbers.get(cell),
        "find": view.finds.get(cell),
    }


def _item(game: Adventure, view: View, item: str) -> dict[str, Any]:
    kit, active = game.kit, item in game.kit.active
    refusal = kit.why_not_use(item, game.facts()) if active else None
    centres = [(x, y) for y in range(view.height) for x in range(view.width)]
    aimed = active and not refusal and kit.needs_target(item)
    return {
        "id": item,
        "name": game.content.text("treasure", item),
        "desc": game.content.text("treasure", item, "desc"),
        "active": active,
        "charges": kit.charges(item),
        "unusable": refusal and refusal.render(game.content.lang),
        "windows": {tile_name(c): list(map(tile_name, kit.tiles(item, c))) for c in centres}
        if aimed
        else None,
    }
