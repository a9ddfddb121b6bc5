"""A finished item: every field of a version 96 save record, and nothing that follows from them."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, PlainSerializer

from modwright import Many, Model

from .quality import Quality

Where = Literal["stored", "worn", "belt", "ground", "cursor", "falling", "socket"]

SAVED_FLAG = 1 << 23
_QUALITIES = {quality.word: quality for quality in Quality}


def _read_quality(value: object) -> object:
    if isinstance(value, Quality):
        return value
    if isinstance(value, str) and value.lower() in _QUALITIES:
        return _QUALITIES[value.lower()]
    raise ValueError(", ".join(_QUALITIES))


_NamedQuality = Annotated[
    Quality,
    BeforeValidator(_read_quality),
    PlainSerializer(lambda quality: quality.word, return_type=str, when_used="json"),
]


class Stat(Model):
    """One number on an item."""

    stat: str
    """Its name in ItemStatCost, or `#` and its row where the name is blank or taken."""
    value: int
    """As a save holds it, without `ValShift`."""
    param: int = 0


class BonusList(Model):
    """A set item's stats that wait for other pieces."""

    number: int
    """The N of `apropN`, from 1 to 5."""
    stats: Many[Stat] = ()


class Position(Model):
    """Where an item lies."""

    place: Where = "stored"
    slot: int = 0
    """The body slot of a worn item."""
    x: int = 0
    y: int = 0
    page: int = 1
    """1 is the inventory, 4 the cube and 5 the stash."""


class Ear(Model):
    """Whose ear it is."""

    character_class: int
    level: int
    name: str


class Item(Model):
    """A finished item. Rows count from 0, as in the game. A field that its kind lacks is None.

    The `Expansion` line of a table is not counted. As JSON, a field at its default is left out.
    """

    code: str
    """Of its base."""
    quality: _NamedQuality = Quality.NORMAL
    """In JSON: `low`, `normal`, `superior`, `magic`, `set`, `rare`, `unique` or `crafted`."""
    level: int = 1
    seed: int = 0
    """The start of the base stream, which editors call the GUID."""

    row: int | None = None
    """Its row in LowQualityItems, QualityItems, SetItems or UniqueItems."""
    prefixes: Many[int | None] = ()
    """Rows of MagicPrefix, as `suffixes` are of MagicSuffix and `automagic` is of AutoMagic."""
    suffixes: Many[int | None] = ()
    rare_prefix: int | None = None
    """With `rare_suffix`, the rows of a rare's name."""
    rare_suffix: int | None = None
    automagic: int | None = None
    picture: int | None = None
    """Which of its type's pictures it has."""

    defense: int | None = None
    """Before its stats, after low quality and ethereality."""
    durability: int | None = None
    max_durability: int | None = None
    """Before its stats."""
    quantity: int | None = None
    gold: int | None = None
    ethereal: bool = False

    stats: Many[Stat] = ()
    set_stats: Many[BonusList] = ()
    sockets: int | None = None
    socketed: Many["Item"] = ()
    """The items in its sockets."""
    runeword: int | None = None
    """The string id of the runeword's name."""
    runeword_stats: Many[Stat] | None = None
    """None unless the item is a runeword."""

    identified: bool = True
    broken: bool = False
    new: bool = False
    starter: bool = False
    compact: bool | None = None
    """Whether it is saved in the short form; None for whatever its base's `compactsave` says."""
    other_flags: int = SAVED_FLAG
    format: int = 101
    position: Position = Position()

    owner: str | None = None
    """The name on a personalised item."""
    ear: Ear | None = None
    quest_difficulty: int | None = None
    charm_affix: int | None = None
    """The twelve bits that a charm of normal quality carries."""
    monster: int | None = None
    """Whose body part it is."""
    spell: int | None = None
    """On a scroll or tome: 0 for a portal, 1 for identify."""
    realm: int | None = None
    """The 96 bits that a realm server adds."""
