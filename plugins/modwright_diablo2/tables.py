"""A set of tables: folders laid one over another."""

import codecs
import errno
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from modwright import Finding, Refusal, SourceFile

from .columns import NEEDED_COLUMNS
from .folders import Location, find_tables
from .table import Table
from .wording import messages

_MOST_BYTES = 32 << 20
_MOST_LINES = 100_000


@dataclass(frozen=True)
class _File:
    location: Location
    mod: str | None
    name: str

    @cached_property
    def table(self) -> Table:
        """Kept here, so that two sets of tables with this file in them read it once."""
        return _read(self.name, self)


class Tables:
    """The game's tables by name. Each is read when it is first asked for."""

    def __init__(
        self,
        files: Mapping[str, _File | Table] | None = None,
        folders: Iterable[Location] = (),
        findings: Iterable[Finding] = (),
        paths: Iterable[str] = (),
        zones: Location | None = None,
    ) -> None:
        self._files = dict(files or {})
        self.folders = tuple(folders)
        """Where the tables came from, lowest first."""
        self.findings = tuple(findings)
        """Warnings about those folders."""
        self.paths = tuple(paths)
        """Every table file in them, replaced ones too."""
        self.zones = zones
        """The uppermost desecratedzones.json."""

    @classmethod
    def open(cls, folders: Iterable[str | os.PathLike[str]]) -> "Tables":
        """A later folder's files replace an earlier one's."""
        tables = cls()
        for folder in folders:
            tables = tables.under(cls.of_folder(Path(folder)))
        return tables

    @classmethod
    def of_folder(cls, folder: Location, mod: str | None = None) -> "Tables":
        """The tables in a folder, or in the game's place below it; or one table's file."""
        try:
            found, zones, warnings = find_tables(folder, mod)
        except OSError as error:
            whole = SourceFile(str(folder), mod=mod).whole()
            raise Refusal(messages.finding("d2-unreadable-table", whole, cause=error.strerror)) from None
        files = {name: _File(file, mod, name) for name, file in found.items()}
        return cls(files, [folder], warnings, map(str, found.values()), zones)

    def under(self, upper: "Tables") -> "Tables":
        """These tables, with `upper`'s laid over them."""
        return Tables(
            self._files | upper._files,
            self.folders + upper.folders,
            self.findings + upper.findings,
            self.paths + upper.paths,
            upper.zones or self.zones,
        )

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._files))

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def __getitem__(self, name: str) -> Table:
        """A table that the work cannot do without. Raises Refusal if it is missing or is no table."""
        self.require(name)
        file = self._files[name]
        return file.table if isinstance(file, _File) else file

    def optional(self, name: str) -> Table:
        """A table, or one with no rows if no folder has it."""
        return self[name] if name in self else Table(name, f"{name}.txt", b"")

    def require(self, *names: str) -> None:
        if missing := [f"{name}.txt" for name in names if name not in self]:
            place = SourceFile(str(self.folders[-1])).whole() if self.folders else None
            raise Refusal(messages.finding("d2-missing-table", place, names=missing))


def read_limited(file: Location) -> bytes:
    """Raises OSError for a file that is far larger than any of the game's."""
    with file.open("rb") as stream:
        if len(data := stream.read(_MOST_BYTES + 1)) > _MOST_BYTES:
            raise OSError(errno.EFBIG, f"{os.strerror(errno.EFBIG)} (> {_MOST_BYTES >> 20} MB)")
    return data


def _read(name: str, file: _File) -> Table:
    whole = SourceFile(str(file.location), mod=file.mod).whole()
    try:
        data = read_limited(file.location)
    except OSError as error:
        raise Refusal(messages.finding("d2-unreadable-table", whole, cause=error.strerror)) from None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data[:200]:
        raise Refusal(messages.finding("d2-unreadable-table.wide", whole))
    if max(data.count(b"\n"), data.count(b"\r")) > _MOST_LINES:
        raise Refusal(messages.finding("d2-unreadable-table.long", whole, limit=_MOST_LINES))
    table = Table(name, str(file.location), data, file.mod)
    if missing := [column for column in NEEDED_COLUMNS[name] if not table.has(column)]:
        raise Refusal(_why_no_header(table, missing))
    return table


def _why_no_header(table: Table, missing: list[str]) -> Finding:
    if not table.data.strip():
        return messages.finding("d2-unreadable-table.empty", table.source.whole())
    if len(table.header) == 1 and missing[0].lower() in table.header[0].lower() and len(missing) > 1:
        return messages.finding("d2-unreadable-table.separator", table.place())
    for row in table.rows[:20]:
        if {column.lower() for column in missing[:1]} <= {cell.lower() for cell in row.cells}:
            return messages.finding("d2-unreadable-table.title", table.place(), line=row.line)
    return messages.finding("d2-unreadable-table.columns", table.place(), names=missing)
