"""The words of the games that use treasures. Their summaries are in the catalogue, under `text.terms`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any, TypeVar

from modwright import (
    Category,
    Command,
    EffectKind,
    Event,
    Fact,
    Firing,
    PeriodKind,
    Resource,
    Stat,
    Term,
    Trigger,
)
from modwright.rules import LARGEST_NUMBER

from .suspects import LOOKALIKES
from .wording import messages

T = TypeVar("T", Event, Fact, EffectKind, Resource)


def _term(kind: type[T], name: str, *args: Any, **options: Any) -> T:
    options["summary"] = messages.text(f"terms.{kind.__name__}.{name}")
    return kind(name, *args, **options)


def _reveal(firing: Firing) -> Iterator[Command]:
    closed = tuple(tile for tile in firing.tiles if not firing.board.is_open(tile))
    yield Command("vision", tiles=closed)


def _dig_safe_tiles(firing: Firing) -> Iterator[Command]:
    board = firing.board
    yield Command(
        "dig", tiles=tuple(t for t in firing.tiles if not board.is_open(t) and not board.is_hazard(t))
    )


def _count_hazards(firing: Firing) -> Iterator[Command]:
    board = firing.board
    tiles = ((x, y) for y in range(board.height) for x in range(board.width))
    yield Command("hazard_count", sum(map(board.is_hazard, tiles)))


def _preview_rewards(firing: Firing) -> Iterator[Command]:
    board = firing.board
    if tiles := tuple(tile for tile in firing.tiles if not board.is_open(tile) and board.reward(tile)):
        yield Command("reward_preview", tiles=tiles)


_RESOURCES = {
    Category.INFORMATION: ("hazard_count", "reward_preview", "light_radius"),
    Category.VISION: ("vision", "dig"),
    Category.ACTION_RESOURCE: ("ap", "charge", "reserve_rate", "gp_drop", "gp_cost"),
    Category.OPERATING_ABILITY: (
        *("refresh", "refresh_stock", "shop_refresh"),
        *("dig_range", "flag_range", "reward_weight"),
    ),
    Category.COMBAT_STAT: ("max_hp", "hit", "atk", "armor_class"),
    Category.COMBAT_RESOLUTION: ("damage_cut", "hazard_halved"),
    Category.BOARD_FACT: ("hazards", "numbers"),
    Category.POOL_STRUCTURE: ("pool",),
    Category.LOADOUT: ("loadout",),
}
_AMOUNT = {"amount": (1, LARGEST_NUMBER)}
_FIRST_ROUND = Trigger("round_start", (("battle", "==", 1), ("round", "==", 1)))
_effect = partial(_term, EffectKind)
_param = partial(_effect, used_in=("params",))
_fork = partial(_effect, used_in=("fork",))

_SPECIAL: dict[str, dict[str, Any]] = {
    "ap": {"during": "round", "cap": "granted_ap_per_round"},
    "charge": {"is_charge": True},
}

TERMS: tuple[Term, ...] = (
    *LOOKALIKES,
    Stat("dig_range", "operating_ability", start=1, low=1),
    Stat("glimmer_tiles", "information", start=8),
    Stat("shop_refreshes", "operating_ability"),
    PeriodKind("adventure", "adventure_start"),
    PeriodKind("level", "level_start"),
    PeriodKind("battle", "battle_start", restarts_every=True),
    PeriodKind("round", "round_start", ends=("round_end", "battle_end")),
    _term(Event, "adventure_start", in_battle=False, repeats=False),
    _term(Event, "level_start", in_battle=False, repeats=False),
    _term(Event, "battle_start", repeats=False),
    _term(Event, "board_installed"),
    _term(Event, "round_start"),
    _term(Event, "safe_opened", ap_cost=1),
    _term(Event, "hazard_hit"),
    _term(Event, "flag_placed", ap_cost=1),
    _term(Event, "ap_spent", ap_cost=1),
    _term(Event, "round_end"),
    _term(Event, "battle_end", repeats=False),
    _term(Event, "reward_offered", in_battle=False),
    _term(Event, "shop_entered", in_battle=False),
    _term(Event, "item_used", by_use=True),
    _term(Fact, "level", on="always", low=1),
    _term(Fact, "hp_percent", on="always", high=100),
    _term(Fact, "battle", low=1),
    _term(Fact, "round", low=1),
    _term(Fact, "ap"),
    _term(Fact, "reserve_ap"),
    _term(Fact, "is_boss", type=bool),
    _term(Fact, "flag_correct", type=bool, on=("flag_placed",)),
    _effect("grant_ap", ("ap",), args=_AMOUNT),
    _effect("reveal_tiles", ("vision",), spatial=True, handler=_reveal),
    _effect("safe_dig", ("dig",), spatial=True, handler=_dig_safe_tiles),
    _effect("mine_count_preview", ("hazard_count",), needs_board=True, handler=_count_hazards),
    _effect("preview_rewards", ("reward_preview",), spatial=True, needs_board=True, handler=_preview_rewards),
    _effect("grant_refresh", ("refresh",), args=_AMOUNT),
    _effect("grant_charge", ("charge",), args=_AMOUNT),
    _param("light_radius_bonus", ("light_radius",)),
    _param("refresh_stock_grant", ("refresh_stock",), used_in=("params", "rule")),
    _param("rap_transfer_mult", ("reserve_rate",), value="percent"),
    _param("dig_range_bonus", ("dig_range",)),
    _param("shop_refresh_bonus", ("shop_refresh",)),
    _param("flag_range_free", ("flag_range",), value="switch"),
    _param("reward_weight_mult", ("reward_weight",), value="percent_table"),
    _effect("max_hp", ("max_hp",), used_in=("stat",)),
    _effect("hit", ("hit",), used_in=("stat",)),
    _fork("first_round_ap", ("ap",), trigger=_FIRST_ROUND),
    _fork("first_round_damage_cut", ("damage_cut",), trigger=_FIRST_ROUND),
    _fork("hazard_damage_halved", ("hazard_halved",), trigger=Trigger("hazard_hit", (), "level")),
    _fork(
        "wrong_flag_refund",
        ("ap",),
        trigger=Trigger("flag_placed", (("flag_correct", "==", False),), "level"),
    ),
    _fork("gp_drop_mult", ("gp_drop",), value="percent"),
    _fork("gp_cost_mult", ("gp_cost",), value="percent"),
    *(
        _term(Resource, name, category, **_SPECIAL.get(name, {}))
        for category, names in _RESOURCES.items()
        for name in names
    ),
)
"""Their events, facts, effects and periods, for a plugin that needs them without treasures."""

UNLOCK_COUNTERS = ("adventure_cleared", "boss_kill_count", "vision_used")
"""The career totals that can earn a treasure."""
