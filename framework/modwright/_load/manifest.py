"""The models of `mod.toml` and of `[[patch]]`."""

import re
from typing import Annotated, Any

from pydantic import Field

from .._content.model import Many, Model, Table, empty_table
from .._vocabulary.values import LARGEST_NUMBER

FORMAT = 1
ID_PATTERN = r"[a-z][a-z0-9_]*"
ID = re.compile(ID_PATTERN)
MAX_ID_LENGTH = 100
BASE = "base"
SETTING = "setting"
MOD_TEXTS = ("name", "description")
"""The manifest's keys that a `locale/` file may translate, above its first table."""


class Import(Model):
    """Outside tables that become entries of this mod."""

    loader: str
    """The loader that reads them, such as `d2-tables`."""
    path: str
    """A file or folder inside the mod."""


_SettingNumber = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class SettingTable(Model):
    """An option for players. Give one of `range`, `words` and `bool`."""

    name: str | None = None
    """What players see."""
    desc: str | None = None
    range: Annotated[Many[_SettingNumber], Field(min_length=2, max_length=2)] | None = None
    """A whole number: [lowest, highest]."""
    words: Annotated[Many[str], Field(min_length=1)] | None = None
    """One of these words."""
    is_bool: bool = Field(False, alias="bool")
    """On or off."""
    labels: Table[str] = empty_table
    """What players see for each word."""
    default: bool | int | str


class Manifest(Model):
    """A mod's `mod.toml`."""

    id: Annotated[str, Field(pattern=f"^{ID_PATTERN}$", max_length=MAX_ID_LENGTH)]
    """The mod's name in references: lower-case letters, digits and `_`."""
    version: Annotated[str, Field(min_length=1, max_length=100)]
    """Such as "1.2.0"."""
    format: Annotated[int, Field(ge=1)] = FORMAT
    """The version of the mod format."""
    name: str | None = None
    """What players see."""
    game: Annotated[str, Field(pattern=f"^{ID_PATTERN}$", max_length=MAX_ID_LENGTH)] | None = None
    """The id of the game that it is for."""
    description: str | None = None
    authors: Many[str] = ()
    license: str | None = None
    depends: Table[str] = empty_table
    """Mods that must be present, each with a version range such as ">=1.1,<2" or "*"."""
    optional: Table[str] = empty_table
    """Mods to load after, when they are present."""
    load_before: Table[str] = empty_table
    """Mods to load before, when they are present, so that their patches win over this mod's."""
    conflicts: Table[str] = empty_table
    """Mods that must not be present."""
    plugins: Table[str] = empty_table
    """Plugins that must be installed."""
    imports: Many[Import] = Field((), alias="import")
    include: Many[str] = ()
    """More files for `modwright pack` to publish: paths, folders or patterns such as "docs/*.md"."""
    settings: dict[str, SettingTable] = Field(empty_table, alias="setting")
    """Options for players, by name. Expressions read them as `setting.NAME`."""
    allow: Table[str] = empty_table
    """Warnings to accept in this mod: the code, and your reason."""
    definition: str | None = None
    """Base only: the file that defines the game, such as "game.toml"."""
    ranges: Table[Annotated[Many[int], Field(min_length=2, max_length=2)]] = empty_table
    """Base only: the lowest and highest value of each number."""
    limits: Table[Annotated[int, Field(ge=0)]] = empty_table
    """Base only: the game's limits."""
    choices: Table[Many[str]] = empty_table
    """Base only: the game's closed lists, such as its reward types."""


class Patch(Model):
    """A change to an entry of this or another mod. Operations apply in the order listed here."""

    kind: str
    """The entry's content kind."""
    id: str | None = None
    """The entry, as `MOD:ID`."""
    where: str | None = None
    """In place of `id`: every entry whose fields meet this, such as "rarity == 'common'"."""
    condition: str | None = Field(None, alias="if")
    """Apply only when this holds of the mod's settings, such as "setting.hard"."""
    if_mod: Annotated[str, Field(pattern=f"^{ID_PATTERN}$")] | None = None
    """Apply only when this mod is loaded."""
    unset: Many[str] = ()
    """Paths to remove."""
    remove: dict[str, Any] = empty_table
    """path = [values]: list elements to remove; a table matches on the keys given."""
    set: dict[str, Any] = empty_table
    """path = value."""
    append: dict[str, Any] = empty_table
    """path = [values]: list elements to add."""
    add: dict[str, Any] = empty_table
    """path = number to add."""
    multiply: dict[str, Any] = empty_table
    """path = whole percent; the result is rounded down."""
    disable: bool | None = None
    """Take the entry out of the game."""
