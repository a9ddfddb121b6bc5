"""A definition, as a game's developer writes it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from .._content.model import Many, Model
from .._vocabulary.values import LARGEST_NUMBER
from ..rules._expressions.tree import LARGEST_VALUE
from ._header import GameHeader, Wording

MAX_PERIODS = 12

Whole = Annotated[int, Field(ge=-LARGEST_VALUE, le=LARGEST_VALUE)]
Count = Annotated[int, Field(ge=0, le=LARGEST_VALUE)]
Range = Annotated[Many[Whole], Field(min_length=2, max_length=2)]
Words = Annotated[Many[str], Field(min_length=1)]


class Described(Model):
    desc: Wording | None = None
    """What it means, for modders."""
    text: Wording | None = None
    """How it reads on a card."""


class Renamable(Described):
    renamed_from: Many[str] = ()
    """Its earlier names. Mods that use them still load, and `check --fix` rewrites them."""


class Typed(Described):
    """An argument or a field. Give one of `range`, `words`, `bool`, `ref`, `string` and `asset`."""

    range: Range | None = None
    """A whole number: [lowest, highest]."""
    words: Words | None = None
    """One of these words."""
    is_bool: bool = Field(False, alias="bool")
    """True or false."""
    ref: str | None = None
    """The id of an entry of this kind."""
    string: bool = False
    """Any text."""
    asset: Literal[True, False, "picture", "sound", "font"] = False
    """A file in the mod: a "picture", a "sound", a "font", or `true` for any of those."""
    is_list: bool = Field(False, alias="list")
    """A list of such values."""
    default: Any = None
    """With one, it may be left out. For a field that is a `ref` or an `asset`, "" means none."""
    labels: dict[str, Wording] = Field(default_factory=dict, examples=[{"rare": "Rare"}])
    """What players call each word, or `true` and `false`."""


class FactTable(Typed, Renamable):
    """A value that the game gives with its events."""

    on: Words | None = None
    """The events that carry it; all, if left out."""


class PeriodTable(Renamable):
    """A stretch of play."""

    starts: str
    """The event that starts one."""


class EventTable(Renamable):
    """A moment that the game announces."""

    at_most: dict[str, Count] = Field(default_factory=dict, examples=[{"turn": 1}])
    """How often the game sends it of its own accord, by period. One that only effects cause has 0."""


class EffectTable(Renamable):
    """Something that rules can make the game do."""

    category: str | None = None
    """What red lines judge; the effect's own name, if left out."""
    args: dict[str, Typed] = Field(default_factory=dict, examples=[{"amount": {"range": [1, 10]}}])
    """Its arguments. Bounds and budgets count the one called `amount`."""
    causes: Many[str] = ()
    """The events that the game may send, once each, when it carries the effect out."""


class StatTable(Renamable):
    """A number of the game's that modifiers change."""

    category: str | None = None
    """What red lines judge; the stat's own name, if left out."""
    start: Whole
    """Its value with no modifier."""
    range: Range
    """It is held to [lowest, highest]."""


class KindTable(Described):
    """A top-level table that mods may write."""

    rules: bool = False
    """Whether its entries may have rules, counters and modifiers."""
    carried: Annotated[int, Field(ge=1, le=LARGEST_NUMBER)] | None = None
    """The most that a player holds at once, no two the same."""
    every_resets: str | None = None
    """The period by which `every` counts start again; never, if left out."""
    fields: dict[str, Typed] = Field(default_factory=dict, examples=[{"price": {"range": [0, 500]}}])


class BudgetTable(Model):
    """The most of one effect that any loadout may give in a period."""

    effect: str
    per: str
    at_most: Count


class CountTable(Model):
    """How many entries there may be."""

    at_least: Count | None = None
    at_most: Count | None = None
    where: str | None = None
    """Count only the entries whose fields meet this."""


class RedLineTable(Model):
    """What no content may do. Its name is the diagnostic's code."""

    reason: Wording
    """Why it exists. Modders read this with every refusal."""
    severity: Literal["error", "warning"] = "error"
    kinds: Words | None = None
    """The content kinds that it judges; all of the definition's, if left out."""
    forbid: Words | None = None
    """Categories of effects and stats that entries may not use."""
    require: str | None = None
    """An expression that every entry's fields must meet."""
    budget: BudgetTable | None = None
    count: CountTable | None = None
    lock: Words | None = None
    """Fields of base's entries that another mod's patch may not change."""


class GameFile(GameHeader):
    """A game's words, content kinds and red lines."""

    periods: dict[str, str | PeriodTable] = Field(
        default_factory=dict, max_length=MAX_PERIODS, examples=[{"turn": "turn_start"}]
    )
    """Each with the event that starts one, outermost first."""
    event: dict[str, EventTable] = Field(default_factory=dict)
    fact: dict[str, FactTable] = Field(default_factory=dict)
    effect: dict[str, EffectTable] = Field(default_factory=dict)
    stat: dict[str, StatTable] = Field(default_factory=dict)
    kind: dict[str, KindTable] = Field(default_factory=dict)
    red_line: dict[str, RedLineTable] = Field(default_factory=dict)

    def period_tables(self) -> dict[str, PeriodTable]:
        """The periods, each in its long form."""
        return {
            name: PeriodTable(starts=period) if isinstance(period, str) else period
            for name, period in self.periods.items()
        }
