"""Finding the tables in the folder that a user names."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple, Protocol

from modwright import Finding, Refusal, SourceFile

from .columns import NEEDED_COLUMNS
from .wording import messages

TABLE_NAMES = {f"{name.lower()}.txt": name for name in NEEDED_COLUMNS}
"""Each table, by its file's name in lower case."""

_MISNAMED = re.compile(r"(\w+)(\.txt)?\.(txt|csv|tsv|xlsx?|ods|bin)")
_WAY_TO_TABLES = ("data", "global", "excel")
_ZONES_FILE = "desecratedzones.json"


class Location(Protocol):
    """A file or folder, on disk or inside a mod's zip."""

    @property
    def name(self) -> str: ...
    def is_dir(self) -> bool: ...
    def iterdir(self) -> Iterable[Any]: ...
    def open(self, mode: Literal["rb"], /) -> IO[bytes]: ...


def is_mpq(location: Location) -> bool:
    """Resurrected keeps a mod's data in `NAME.mpq`, which may be a folder."""
    return location.name.lower().endswith(".mpq")


class TableFolder(NamedTuple):
    files: dict[str, Location]
    """By table."""
    zones: Location | None
    """The settings of terror zones."""
    warnings: list[Finding]


def find_tables(given: Location, mod: str | None) -> TableFolder:
    """Raises Refusal if there is nothing that bears on drops."""
    whole = SourceFile(str(given), mod=mod).whole()
    if not given.is_dir() and given.name.lower() in TABLE_NAMES:
        return TableFolder({TABLE_NAMES[given.name.lower()]: given}, None, [])
    if not given.is_dir() and is_mpq(given):
        raise Refusal(messages.finding("d2-missing-table.packed", whole, name=given.name))
    folders = _folders_on_the_way(given)
    children = _children(_choose(folders, mod))
    files: dict[str, Location] = {}
    for child in children:
        name = TABLE_NAMES.get(child.name.lower())
        if name in files:
            twins = [files[name].name, child.name]
            raise Refusal(messages.finding("d2-unreadable-table.twins", whole, names=twins))
        if name:
            files[name] = child
    warnings = []
    for child in children:
        meant = _meant(child)
        if meant and meant not in files:
            variant = "compiled" if child.name.lower().endswith(".bin") else "misnamed"
            place = SourceFile(str(child), mod=mod).whole()
            warnings.append(messages.finding(f"d2-missing-table.{variant}", place, name=meant))
    zones = _zones_file(folders)
    if not files and not zones:
        raise Refusal(_why_none(folders, mod), *warnings)
    return TableFolder(files, zones, warnings)


def data_folder_above(folder: Location) -> Path | None:
    """The `data` that a folder on disk is the `global/excel` or the `global/excel/base` of."""
    if not isinstance(folder, Path):
        return None
    excel = folder.absolute()
    if excel.name.lower() == "base":
        excel = excel.parent
    return (
        excel.parent.parent
        if (excel.parent.name.lower(), excel.name.lower()) == ("global", "excel")
        else None
    )


def is_base_folder(folder: Location) -> bool:
    """From version 3.0, games without Reign of the Warlock read `excel/base`."""
    return isinstance(folder, Path) and [part.lower() for part in folder.absolute().parts[-2:]] == [
        "excel",
        "base",
    ]


def _zones_file(folders: list[Location]) -> Location | None:
    """The game keeps it in `data/hd/global/excel`; it may also have been put beside the tables."""
    above = data_folder_above(folders[-1])
    for folder in [*folders, above] if above else folders:
        if found := _below(folder, "hd", "global", "excel", _ZONES_FILE) or _below(folder, _ZONES_FILE):
            return found
    return None


def _below(folder: Location, name: str, *deeper: str) -> Location | None:
    for child in folder.iterdir() if folder.is_dir() else ():
        if child.name.lower() == name:
            return _below(child, *deeper) if deeper else child
    return None


def _children(folder: Location) -> list[Location]:
    return sorted(folder.iterdir(), key=lambda child: child.name)


def _folders_on_the_way(folder: Location) -> list[Location]:
    """The folder and those below it that lead to `data/global/excel`, deepest first."""
    name = folder.name.lower()
    ahead = _WAY_TO_TABLES[_WAY_TO_TABLES.index(name) + 1 :] if name in _WAY_TO_TABLES else _WAY_TO_TABLES
    is_top = name not in _WAY_TO_TABLES and not is_mpq(folder)
    found = []
    for child in _children(folder):
        if (child.name.lower() in ahead or (is_top and is_mpq(child))) and child.is_dir():
            found += _folders_on_the_way(child)
    return [*found, folder]


def _choose(folders: list[Location], mod: str | None) -> Location:
    """The deepest folder with tables, as the game reads only that one; else one with misnamed tables."""
    holders = [each for each in folders if any(child.name.lower() in TABLE_NAMES for child in each.iterdir())]
    rivals = [str(each) for each in holders if each.name.lower() == "excel"]
    if len(rivals) > 1:
        place = SourceFile(str(folders[-1]), mod=mod).whole()
        raise Refusal(messages.finding("d2-unreadable-table.rivals", place, names=rivals))
    holders = holders or [each for each in folders if any(map(_meant, each.iterdir()))]
    return holders[0] if holders else folders[-1]


def _meant(file: Location) -> str | None:
    """The table that a file is, or was before a spreadsheet, Windows or the game gave it another ending."""
    match = _MISNAMED.fullmatch(file.name.lower())
    return TABLE_NAMES.get(f"{match[1]}.txt") if match else None


def _why_none(folders: list[Location], mod: str | None) -> Finding:
    whole = SourceFile(str(folders[-1]), mod=mod).whole()
    for folder in folders:
        for child in _children(folder):
            if is_mpq(child) and not child.is_dir():
                return messages.finding("d2-missing-table.packed", whole, name=child.name)
            if child.name.lower() == "base" and folder.name.lower() == "excel":
                return messages.finding("d2-missing-table.only_base", whole, path=str(child))
    return messages.finding("d2-missing-table.none", whole)
