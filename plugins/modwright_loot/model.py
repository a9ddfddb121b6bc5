"""Items and treasure classes, as mods write them."""

from typing import Annotated

from pydantic import ConfigDict, Field

from modwright import Definition, Many, Model, Ref

from .graph import FACTOR_SCALE
from .shape import MAX_PICKS, MAX_WEIGHT

Factor = Annotated[int, Field(ge=0, le=FACTOR_SCALE)]
Weight = Annotated[int, Field(ge=0, le=MAX_WEIGHT)]
Count = Annotated[int, Field(ge=0)]


class Item(Definition):
    """Something that can drop."""

    exceptional: Annotated[str | None, Ref("item")] = None
    """The item that a class's `upgrade.exceptional` turns this one into."""
    elite: Annotated[str | None, Ref("item")] = None
    """The item that a class's `upgrade.elite` turns this one into."""


class ClassEntry(Model):
    """One thing that a treasure class can pick: an item or another class."""

    model_config = ConfigDict(serialize_by_alias=True)

    item: Annotated[str | None, Ref("item")] = None
    """The item that drops."""
    class_: Annotated[str | None, Ref("treasure_class"), Field(alias="class")] = None
    """The class that is rolled in turn."""
    weight: Weight = 1
    """Its share of the picks; with negative picks, how many times it is taken. 0 switches it off."""
    mul: Annotated[int, Field(ge=1)] | None = None
    """Scales the amount of an item such as gold, in 256ths."""


class QualityFactors(Model):
    """How much of the way to certain each quality is brought, out of 1024. The highest on the path wins."""

    unique: Factor = 0
    """The factor for unique items."""
    set: Factor = 0
    """The factor for set items."""
    rare: Factor = 0
    """The factor for rare items."""
    magic: Factor = 0
    """The factor for magic items."""


class Upgrade(Model):
    """Chances out of 1024 that an item drops as a higher tier. The highest on the path wins."""

    exceptional: Factor = 0
    """The chance of the exceptional form."""
    elite: Factor = 0
    """The chance of the elite form, which is rolled second and prevails."""


class TreasureClass(Definition):
    """A weighted list that a kill picks from."""

    picks: Annotated[int, Field(ge=-MAX_PICKS, le=MAX_PICKS)] = 1
    """How many picks it makes. If negative, it takes that many entries in order, with no roll."""
    no_drop: Weight = 0
    """The weight of picking nothing. It shrinks as players join."""
    entries: Many[ClassEntry] = ()
    """What it can pick."""
    quality: QualityFactors = Field(default_factory=QualityFactors)
    """Quality factors for everything below this class."""
    upgrade: Upgrade = Field(default_factory=Upgrade)
    """Tier upgrades for everything below this class."""
    group: Count = 0
    """Classes of one mod that share a group above 0 stand in for each other as the monster's level rises."""
    level: Count = 0
    """The monster level from which this class serves its group."""
