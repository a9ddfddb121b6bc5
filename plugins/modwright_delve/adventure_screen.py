"""Playing an adventure in a terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from modwright import Refusal, Tile

from .actions import Action
from .adventure import Adventure
from .outfit import name_of
from .terminal import Terminal, page, plain, refused, words
from .view import View
from .wording import hundredths, messages

_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_NUMBER_STYLES = ("dim", "bright_blue", "green", "bright_red", "magenta", "yellow", "cyan", "white", "white")
_FINDS = {
    "gold": ("$", "yellow"),
    "heal": ("+", "green"),
    "keystone": ("k", "cyan"),
    "attack": ("/", "red"),
    "armor": ("]", "blue"),
}
_LOG_LINES = 4
_OTHER_LINES = 13


class AdventureScreen:
    def __init__(self, terminal: Terminal, game: Adventure, after_action: Callable[[], None]) -> None:
        self.terminal, self.game, self.after_action = terminal, game, after_action
        self.cursor = game.state.board.tile(game.state.board.hero)
        self.choice = 0
        self.notice = Text()

    def run(self) -> None:
        """Until the adventure is over, or the player steps away from it."""
        game = self.game
        while not game.over:
            key = self.terminal.ask(self._battle() if game.state.phase == "battle" else self._offers())
            self.notice = Text()
            if key == "q":
                return
            if key == "?":
                self.terminal.ask([*self._cards(), *page("rules", **dict(game.settings))])
            elif action := self._battle_key(key) if game.state.phase == "battle" else self._offer_key(key):
                self._act(action)
        ending = words(f"ending_{game.state.phase}", "bold", keystones=game.state.keystones)
        screen = [self._status(), Text(), *self._log(), Text(), ending, words("keys_ending", "dim")]
        while self.terminal.ask(screen) not in ("enter", "q"):
            pass

    def _act(self, action: Action) -> None:
        game, board = self.game, self.game.state.board
        earlier, phase, logged = len(game.kit.trace or ()), game.state.phase, len(game.log or ())
        try:
            game.act(action)
        except Refusal as refusal:
            self.notice = refused(refusal)
            return
        if game.kit.trace:
            del game.kit.trace[:earlier]
        if game.log and game.state.phase != phase:
            del game.log[:logged]
        if game.state.board is not board:
            self.cursor = game.state.board.tile(game.state.board.hero)
        self.choice = 0
        self.after_action()

    def _battle_key(self, key: str) -> Action | None:
        board, active = self.game.state.board, self.game.kit.active
        if key in _STEPS:
            x, y = (at + step for at, step in zip(self.cursor, _STEPS[key], strict=True))
            self.cursor = (x % board.width, y % board.height)
        elif key in ("enter", "d", "f"):
            return Action(
                "flag" if key == "f" else "move" if board.is_open(self.cursor) else "dig", self.cursor
            )
        elif key in ("s", "n"):
            return Action("stop" if key == "s" else "fresh")
        elif key in map(str, range(1, len(active) + 1)):
            item = active[int(key) - 1]
            return Action("use", self.cursor if self.game.kit.needs_target(item) else None, item)
        return None

    def _offer_key(self, key: str) -> Action | None:
        state = self.game.state
        if key in ("up", "down"):
            self.choice = (self.choice + _STEPS[key][1]) % max(len(state.offers), 1)
        elif key in ("1", "2", "3") and state.phase == "shop":
            # Goods move up as they are sold, so a number only chooses.
            self.choice = min(int(key), max(len(state.offers), 1)) - 1
        elif key in ("enter", "1", "2", "3"):
            return Action(
                "buy" if state.phase == "shop" else "pick",
                offer=self.choice if key == "enter" else int(key) - 1,
            )
        elif key in ("r", "s"):
            return Action("refresh" if key == "r" else "leave")
        return None

    def _cards(self) -> Iterator[Text]:
        content = self.game.content
        for item in self.game.kit.loadout:
            yield plain(content.text("treasure", item) + "  ", "bold") + plain(
                content.text("treasure", item, "desc")
            )
        if self.game.kit.loadout:
            yield Text()

    def _status(self) -> Text:
        state, settings = self.game.state, self.game.settings
        where = {
            "level": state.level,
            "levels": settings.levels,
            "battle": state.battle,
            "battles": settings.battles,
        }
        hero = {"attack": state.attack, "armor": state.armor, "gp": state.gp, "keystones": state.keystones}
        return words("status", "bold", **where, **hero)

    def _health(self) -> Text:
        state = self.game.state
        return _bar(state.hp, state.max_hp, "green") + words("hero_hp", hp=state.hp, most=state.max_hp)

    def _battle(self) -> Iterator[RenderableType]:
        game, state, view = self.game, self.game.state, self.game.view()
        enemy = {"hp": state.enemy_hp, "most": state.enemy_max_hp, "strike": game.enemy_strike}
        fewest, most = game.settings.hazard_range(state.level)
        side = [
            _bar(state.enemy_hp, state.enemy_max_hp, "red")
            + words("boss_hp" if game.is_boss else "enemy_hp", **enemy),
            self._health(),
            words("round_ap", "bold", round=state.round, ap=state.ap, reserve=hundredths(state.reserve)),
            words("hazards_unknown", "dim", fewest=fewest, most=most)
            if view.hazard_count is None
            else words("hazards_known", count=view.hazard_count),
            Text(),
            *self._equipment(),
        ]
        layout = Table.grid(padding=(0, 3))
        layout.add_column(no_wrap=True)
        layout.add_row(Group(*self._rows(view)), Group(*side))
        yield from (self._status(), Text())
        yield layout
        yield from (self._under_cursor(view), Text(), *self._log(), self.notice)
        yield words("keys_battle", "dim") + (words("keys_items", "dim") if game.kit.active else Text())
        yield words("keys_battle_more", "dim", cost=game.settings.fresh_board_cost)

    def _equipment(self) -> Iterator[Text]:
        game, kit, content = self.game, self.game.kit, self.game.content
        for item in kit.loadout:
            left, counters = kit.charges(item), content.get("treasure", item).counters
            numbers = [] if left is None else [str(left)]
            for name, value in kit.counters(item).items():
                has_max = "max" in counters[name].model_fields_set
                numbers.append(f"{value}/{counters[name].max}" if has_max else str(value))
            label = content.text("treasure", item) + (f" ({', '.join(numbers)})" if numbers else "")
            if item in kit.active:
                yield plain(
                    f"[{kit.active.index(item) + 1}] {label}",
                    "dim" if kit.why_not_use(item, game.facts()) else "cyan",
                )
            else:
                yield plain(f"    {label}")
        for talent, effects in game.state.projection.talents.items():
            if (node := content.get("talent", talent)) and node.kind == "fork":
                charges = [kit.charges(talent, rule_key=key) for key in effects]
                uses = [str(left) for left in charges if left is not None]
                yield plain(
                    f"    {name_of(content, game.state.projection, talent)}"
                    + (f" ({'/'.join(uses)})" if uses else "")
                )

    def _rows(self, view: View) -> Iterator[Text]:
        yield Text("  " + "".join(f" {chr(ord('a') + x)} " for x in range(view.width)), "dim")
        shown = max(self.terminal.console.height - _OTHER_LINES, 5)
        top = max(min(self.cursor[1] - shown // 2, view.height - shown), 0)
        for y in range(top, min(top + shown, view.height)):
            yield Text.assemble((f"{y + 1:2}", "dim"), *(self._tile(view, (x, y)) for x in range(view.width)))

    def _tile(self, view: View, tile: Tile) -> Text:
        cell = tile[1] * view.width + tile[0]
        if cell in view.numbers:
            mark, style = str(view.numbers[cell]), _NUMBER_STYLES[view.numbers[cell]]
        elif view.known_hazards >> cell & 1:
            mark, style = (
                "*" if view.opened >> cell & 1 else "F" if view.flagged >> cell & 1 else "!",
                "bold red",
            )
        elif view.known_safe >> cell & 1:
            mark, style = "o", "bold green"
        elif cell in view.finds:
            mark, style = _FINDS[view.finds[cell][0]]
        else:
            mark, style = ("#", "") if view.can_dig >> cell & 1 else (".", "dim")
        left, right = "[]" if tile == self.cursor else "  "
        left, right = ("@", " ") if cell == view.hero else (left, right)
        return Text.assemble(
            (left, "bold"), (mark, style), (right, "bold"), style="reverse" if tile == self.cursor else ""
        )

    def _under_cursor(self, view: View) -> Text:
        kind, amount = view.finds.get(self.cursor[1] * view.width + self.cursor[0], (None, None))
        if kind is None:
            return words("legend", "dim")
        return words("glimmer", prize=messages.text(f"prizes.{kind}", amount=amount or "?"))

    def _offers(self) -> Iterator[RenderableType]:
        game, state = self.game, self.game.state
        yield from (self._status(), self._health(), Text(), words(f"title_{state.phase}", "bold"))
        for index, (kind, amount, _) in enumerate(state.offers):
            price = game.price(index)
            line = Text(f"{'>' if index == self.choice else ' '} [{index + 1}] ") + words(
                f"prizes.{kind}", amount=amount
            )
            line += words("price", price=price) if state.phase == "shop" else Text()
            line.stylize("dim" if price > state.gp else "bold" if index == self.choice else "")
            yield line
        price, free = game.kit.refresh_price, game.kit.free_refreshes
        yield (
            words("refresh_free", count=free)
            if free
            else words("refresh_paid", "dim" if price > state.gp else "", price=price)
        )
        yield from (Text(), *self._log(), self.notice, words(f"keys_{state.phase}", "dim"))

    def _log(self) -> list[Text]:
        recent = (self.game.log or [])[-_LOG_LINES:]
        lines = [plain(line) for line in recent] + [Text()] * (_LOG_LINES - len(recent))
        return lines + [plain(line.describe(), "dim cyan") for line in self.game.kit.trace or ()]


def _bar(value: int, most: int, colour: str) -> Text:
    full = min(-(-10 * value // max(most, 1)), 10)
    return Text.assemble(("=" * full, colour), ("-" * (10 - full), "dim"), " ")
