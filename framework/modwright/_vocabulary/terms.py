"""The types of the terms. A game's definition and its plugins supply the terms themselves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Literal

from .._diagnostics.text import Text
from .values import LARGEST_NUMBER, ValueType

COUNTER_EFFECTS = ("add_counter", "set_counter")
"""Every game has these. The engine carries them out itself."""


@dataclass(frozen=True)
class _Worded:
    _: KW_ONLY
    text: Text | None = None
    """How it reads on a card."""
    renamed_from: tuple[str, ...] = ()
    """Its earlier names, which mods may still use."""


@dataclass(frozen=True)
class PeriodKind(_Worded):
    """A stretch of play, such as a turn, by which counters, limits and budgets start again."""

    name: str
    starts: str
    """The event that starts one."""
    summary: Text | str = ""
    _: KW_ONLY
    ends: tuple[str, ...] = ()
    """The events that end one early, for a resource that is given only `during` it."""
    restarts_every: bool = False
    """Whether an `Engine` restarts the `every` counts here for rule sets that name no period."""


@dataclass(frozen=True)
class Resource(_Worded):
    """Something in the game that commands write."""

    name: str
    category: str
    """What red lines judge. It must be one of the game's."""
    summary: Text | str = ""
    _: KW_ONLY
    during: str | None = None
    """A period. An `Engine` holds back what is given outside one until the next starts."""
    cap: str | None = None
    """The key in base's `[limits]` with the most that an `Engine` gives during one such period."""
    is_charge: bool = False
    """Whether it refills the charges of the entry that writes it, and is not passed to the game."""


@dataclass(frozen=True)
class Event(_Worded):
    """A moment that the game announces."""

    name: str
    summary: Text | str = ""
    in_battle: bool = True
    """Whether it has a board, and carries the facts that are on `battle`."""
    ap_cost: int = 0
    """The action points that a player spends to cause it once."""
    repeats: bool = True
    """Whether it can come twice before the `every` counts restart."""
    _: KW_ONLY
    at_most: Mapping[str, int] = field(default_factory=dict, hash=False)
    """How often the game sends it of its own accord, by period. It comes only within those periods."""
    by_use: bool = False
    """Whether it goes to one entry, through `Engine.use`."""


@dataclass(frozen=True)
class Fact(_Worded):
    """A value that conditions can test."""

    name: str
    summary: Text | str = ""
    type: type[int] | type[bool] | type[str] | tuple[str, ...] = int
    """`int`, `bool`, `str`, or the words it can be."""
    on: Literal["always", "battle"] | tuple[str, ...] = "battle"
    """The events that carry it: all, those with `in_battle`, or those named."""
    low: int = 0
    high: int = LARGEST_NUMBER
    _: KW_ONLY
    ref: str = ""
    """For a `str` that is the full id of an entry: its kind."""
    is_list: bool = False
    default: Any = None
    """With one, the game may leave the fact out."""
    labels: Mapping[str, Text] | None = field(default=None, hash=False)
    """What players call each word."""

    def carried_by(self, event: Event) -> bool:
        """Whether a rule on this event can test the fact."""
        if isinstance(self.on, str):
            return self.on == "always" or event.in_battle
        return event.name in self.on

    @cached_property
    def value_type(self) -> ValueType:
        """Its type, in the form that arguments and fields have."""
        kind: Any = {int: "number", bool: "bool", str: "ref" if self.ref else "string"}.get(self.type)  # type: ignore[arg-type]
        words = self.type if isinstance(self.type, tuple) else ()
        rest = (self.ref, self.is_list, self.default, self.labels, self.summary, self.text)
        return ValueType(kind or "words", self.low, self.high, words, *rest)


@dataclass(frozen=True)
class Stat(_Worded):
    """A number of the game's that modifiers change for as long as their entry is carried."""

    name: str
    category: str
    summary: Text | str = ""
    start: int = 0
    low: int = 0
    high: int = LARGEST_NUMBER


@dataclass(frozen=True)
class Operator(_Worded):
    """A comparison: `test(fact, value)`."""

    name: str
    test: Callable[[Any, Any], bool]
    summary: Text | str = ""
    numbers_only: bool = True
    takes_list: bool = False


@dataclass(frozen=True)
class Trigger:
    """Makes an effect that is written as a key and a value fire like a rule."""

    on: str
    when: tuple[tuple[str, str, Any], ...] = ()
    """(fact, operator, value) triples."""
    uses_per: str | None = None
    """If set, the key's value is the number of uses in that period, and each writes 1."""


@dataclass(frozen=True)
class EffectKind(_Worded):
    """Something that content can do. It may write only the resources that it declares."""

    name: str
    writes: tuple[str, ...]
    summary: Text | str = ""
    used_in: tuple[str, ...] = ("do",)
    """`do` for a rule; any other word names a table in which a content kind takes it as a key."""
    args: Mapping[str, tuple[int, int] | ValueType] = field(default_factory=dict)
    """In `do`: its arguments, each a range or any type. More `amount` is taken to be better."""
    value: Literal["amount", "percent", "switch", "percent_table"] = "amount"
    """Elsewhere: what its key takes."""
    range: tuple[int, int] = (1, LARGEST_NUMBER)
    spatial: bool = False
    """Whether it acts on the tiles of a target."""
    needs_board: bool = False
    handler: Callable[[Any], Iterable[Any]] | None = None
    """From a `Firing` to `Command`s. Without one, it writes its amount (or 1) to each of its resources."""
    trigger: Trigger | None = None
    _: KW_ONLY
    causes: tuple[str, ...] = ()
    """The events that the game may send, once each, when it carries the effect out."""

    @cached_property
    def arg_types(self) -> Mapping[str, ValueType]:
        """`args`, with each range as a type."""
        return {
            name: given if isinstance(given, ValueType) else ValueType("number", *given)
            for name, given in self.args.items()
        }


@dataclass(frozen=True)
class Lookalike:
    """Made-up words that are probably meant to write a category, so that a refusal can name the red line."""

    name: str
    """The category."""
    pattern: str
    """A regular expression for whole words, in lower case and with spaces in place of `_`."""
    when_read: bool = False
    """Whether a made-up fact or event crosses the line too."""


Term = Event | Fact | Operator | EffectKind | Resource | Stat | PeriodKind | Lookalike
"""Anything that `register_terms` may return."""


@dataclass(frozen=True)
class Vocabulary:
    """Every term that content may use. It cannot change once mods are being read."""

    events: Mapping[str, Event]
    facts: Mapping[str, Fact]
    operators: Mapping[str, Operator]
    effects: Mapping[str, EffectKind]
    resources: Mapping[str, Resource]
    stats: Mapping[str, Stat]
    periods: Mapping[str, PeriodKind]
    """Outermost first."""
    lookalikes: Mapping[str, Lookalike]
    categories: Mapping[str, frozenset[str]]
    """The categories that each effect kind writes; `delay` too if its handler is async."""

    @cached_property
    def renames(self) -> Mapping[tuple[str, str], str]:
        """Today's names, by table (such as `events`) and earlier name."""
        found: dict[tuple[str, str], str] = {}
        for table in ("events", "facts", "effects", "stats", "periods"):
            for term in getattr(self, table).values():
                found |= {(table, old): term.name for old in term.renamed_from}
        return found
