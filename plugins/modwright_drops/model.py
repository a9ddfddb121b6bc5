"""Drop rules, shared lists and level balance, as mods write them and as a game's table is imported."""

from typing import Annotated

from pydantic import Field, JsonValue

from modwright import Definition, Many, Model, Ref, Table

_Count = Annotated[int, Field(ge=0, le=2**31 - 1)]
_Whole = Annotated[int, Field(ge=-(2**31), le=2**31 - 1)]
_Item = Annotated[int | str, Ref("item", required=False)]


class Weighted(Model):
    """An entry of a list."""

    item: _Item
    """An item's id, or the game's number for it."""
    weight: _Count = 1
    """Its share of the list. 0 is never drawn, and a repeated item has the sum of its weights."""


class DropRule(Definition):
    """One roll that a source makes when it is killed, whatever its other rules do."""

    source: int | str
    """Who drops it: any name the game uses, or its number."""
    source_type: str = "monster"
    """What kind of thing the source is. Each kind has its own ids; `apc` is an AI character."""
    mode: int | str = "direct"
    """`direct`, `inline`, `shared` or a plugin's mode. A number without a handler is kept, but not rolled."""
    item: _Item | None = None
    """What a direct rule drops. A list rule drops it when its list has no weight."""
    list: Many[Weighted] = ()
    """What an inline rule draws from."""
    lists: Many[Annotated[str, Ref("drop_list")]] = ()
    """The lists that a shared rule joins and draws from."""
    rates: Annotated[Many[_Count], Field(min_length=5, max_length=5)]
    """The chance of each attempt, in a million, at each of the five difficulties."""
    attempts: Annotated[Many[_Count], Field(min_length=4, max_length=4)] = (1, 1, 1, 1)
    """How many times it is rolled, for a party of one, two, three and four."""
    cap: _Count | None = None
    """The most successes that count in one kill. No limit if left out."""
    level_min: _Whole = 0
    """The lowest level of monster that it applies to."""
    level_max: _Whole = 0
    """The highest level of monster that it applies to. If both levels are 0, it applies to all."""
    job: int | str | None = None
    """The only job that it applies to, when the game names the killer's job."""
    options: Table[JsonValue] = Field(default_factory=dict)
    """Settings for a plugin's mode."""


class DropList(Definition):
    """A list that several rules may draw from."""

    list: Many[Weighted] = ()
    """Its items and their weights."""
    missing: bool = False
    """Set by an import whose index names a file that is absent. Rules that use it are not rolled."""


class DropBalance(Definition):
    """Makes an item rarer for a party that has outgrown the monster."""

    item: _Item
    """It applies to the rules whose `item` this is, not to entries of lists."""
    threshold: _Whole
    """The gap between the party's highest level and the monster's at which it starts."""
    slope: _Whole
    """The parts in 10,000 of the rate that each level of the whole gap takes away."""
