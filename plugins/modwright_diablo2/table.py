"""One of the game's tab-separated tables, kept so that every byte can be written back."""

import codecs
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from modwright import Place, SourceFile

from .columns import RESURRECTED_NAMES

# Every byte is one character in Latin-1, so a table survives a rewrite whatever its code page.
ENCODING = "latin-1"
_BYTE_ORDER_MARK = codecs.BOM_UTF8.decode(ENCODING)


def unquote(cell: str) -> str:
    """Drop the quotes that a spreadsheet puts round a cell with a comma in it."""
    return cell[1:-1] if len(cell) > 1 and cell[0] == '"' == cell[-1] else cell


def as_code(text: str) -> str:
    """An item or type code as the game holds it: four characters at most, its padding aside."""
    return text[:4].rstrip(" ")


@lru_cache(maxsize=4096)
def is_number(text: str) -> bool:
    digits = text.removeprefix("-")
    return digits.isascii() and digits.isdigit() and len(digits) <= 10 and abs(int(text)) < 2**31


@lru_cache(maxsize=4096)
def as_number(text: str) -> int:
    """A cell as the game reads it. It takes every character for a digit, so `5 ` is 34 and `x` is 72."""
    if is_number(text):
        return int(text)
    value = 0
    for character in text.removeprefix("-"):
        value = (value * 10 + ord(character) - ord("0")) % 2**32
    return ((-value if text.startswith("-") else value) + 2**31) % 2**32 - 2**31


def divide(dividend: int, divisor: int) -> int:
    """The game's integer division, which rounds toward zero."""
    quotient = abs(dividend) // abs(divisor)
    return quotient if (dividend < 0) == (divisor < 0) else -quotient


class Row:
    """A table's row. Columns go by their 1.13c names in any case; a missing one reads as blank."""

    __slots__ = ("_cells", "index", "line", "table")

    def __init__(self, table: "Table", index: int, line: int) -> None:
        self.table = table
        self.index = index
        """The row's identity in the game, from 0."""
        self.line = line
        """Its line in the file, from 1."""
        self._cells: tuple[str, ...] | None = None

    def __repr__(self) -> str:
        return f"<{self.table.name} row {self.index}: {self.cells[0]!r}>"

    @property
    def cells(self) -> tuple[str, ...]:
        if self._cells is None:
            # The garbage collector would walk a list at every pass; a tuple of strings it drops after one.
            self._cells = tuple(self.table.lines[self.line - 1].rstrip("\r\n").split("\t"))
        return self._cells

    def text(self, column: str) -> str:
        """The cell without a spreadsheet's quotes. Spaces stay, for they are part of string keys."""
        position = self.table.positions[column]
        cells = self._cells
        if cells is None:
            # A search by name need not split every one of a table's long rows.
            first, tab, _ = self.table.lines[self.line - 1].partition("\t")
            cells = (first,) if position == 0 and tab else self.cells
        if position is None or position >= len(cells):
            return ""
        cell = cells[position]
        return unquote(cell) if cell[:1] == '"' else cell

    def number(self, column: str) -> int:
        """The cell's number, 0 if it is blank. `d2 check` reports one that holds text."""
        text = self.text(column)
        return as_number(text) if text else 0

    def flag(self, column: str) -> bool:
        return self.number(column) != 0

    def code(self, column: str) -> str:
        return as_code(self.text(column))

    def series(self, prefix: str) -> list[str]:
        """The cells of columns `prefix`1, `prefix`2 and so on, up to the first blank."""
        cells: list[str] = []
        while (cell := self.text(f"{prefix}{len(cells) + 1}")).strip():
            cells.append(cell)
        return cells

    def place(self, column: str = "") -> Place:
        """The cell, for a finding; the row's first if the table has no such column."""
        if origin := self.table.origins.get(self.line):
            return origin(self, column)
        position = min(self.table.positions[column] or 0, len(self.cells) - 1) if column else 0
        start = sum(len(cell) + 1 for cell in self.cells[:position])
        return self.table.source.at(self.line, start + 1, max(1, len(self.cells[position])))


class _Positions(dict[str, int | None]):
    """Where each column stands, under its 1.13c name or the one that Resurrected gave it."""

    def __init__(self, table: str, header: list[str]) -> None:
        self._first = {name.lower(): at for at, name in reversed(list(enumerate(header)))}
        self._renamed = RESURRECTED_NAMES.get(table, {})

    def __missing__(self, column: str) -> int | None:
        name = column.lower()
        self[column] = self._first.get(name, self._first.get(self._renamed.get(name, name)))
        return self[column]


class Table:
    """A sequence of rows, by the index that the game gives them."""

    def __init__(self, name: str, path: str, data: bytes, mod: str | None = None) -> None:
        self.name = name
        self.path = path
        self.data = data
        self.mod = mod
        # Split as bytes: str.splitlines would also break at 0x85, an ellipsis in Windows-1252.
        self.lines = [line.decode(ENCODING) for line in data.splitlines(keepends=True)]
        first = self.lines[0].removeprefix(_BYTE_ORDER_MARK) if self.lines else ""
        self.header = [unquote(cell).strip() for cell in first.rstrip("\r\n").split("\t")]
        self.positions = _Positions(name, self.header)
        self._indexes: dict[str, dict[str, Row]] = {}
        self.origins: dict[int, Callable[[Row, str], Place]] = {}
        """In a table that patches rewrote: for each line, what finds the place where a cell was written."""
        self.rows_patched = 0

    @cached_property
    def rows(self) -> list[Row]:
        numbers = (
            number
            for number, line in enumerate(self.lines[1:], start=2)
            if unquote(line[:12].partition("\t")[0].rstrip("\r\n")) != "Expansion"
        )
        return [Row(self, index, number) for index, number in enumerate(numbers)]

    @cached_property
    def source(self) -> SourceFile:
        text = "\n".join(line.rstrip("\r\n") for line in self.lines)
        return SourceFile(self.path, text.removeprefix(_BYTE_ORDER_MARK), self.mod)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> Row:
        return self.rows[index]

    def has(self, column: str) -> bool:
        return self.positions[column] is not None

    def heading(self, column: str) -> str:
        """A column's name as this file spells it."""
        position = self.positions[column]
        return column if position is None else self.header[position]

    def place(self, column: str = "") -> Place:
        """A cell of the header, for a finding."""
        position = (self.positions[column] or 0) if column else 0
        cells = self.source.line(1).split("\t")
        start = sum(len(cell) + 1 for cell in cells[:position])
        return self.source.at(1, start + 1, max(1, len(cells[position])))

    def find(self, column: str, name: str) -> Row | None:
        """The first row whose cell in `column` is `name`, ignoring case."""
        if column not in self._indexes:
            self._indexes[column] = {row.text(column).lower(): row for row in reversed(self.rows)}
        return self._indexes[column].get(name.lower()) if name else None
