"""A `--names` file: a CSV or TSV of ids and names. A row that could be read two ways is refused."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from modwright import Refusal

from ..wording import messages
from .store import read_bytes

_SEPARATORS = "\t,;|"
_MOST_LINES_IN_A_ROW = 50
# The game's own folders, and the words that the commands print, name the kinds too.
_KINDS = {
    "": "item",
    "item": "item",
    "stackable": "item",
    "equipment": "item",
    "物品": "item",
    "monster": "monster",
    "怪物": "monster",
    "apc": "apc",
    "aicharacter": "apc",
}


def read_name_sheet(path: Path) -> dict[tuple[str, int], str]:
    """Names by kind and id, from the columns `id` and `name`, and perhaps `kind`."""
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(messages.text("names_not_utf8", path=path)) from None
    lines = io.StringIO(unicodedata.normalize("NFC", text), newline=None).readlines()
    for number, line in enumerate(lines):
        for separator in _SEPARATORS:
            header = [cell.strip().strip('"').strip() for cell in line.lower().split(separator)]
            if "id" in header and "name" in header:
                return _Sheet(path, lines, separator, header, number).names()
    raise Refusal(messages.text("bad_names", path=path))


class _Sheet:
    def __init__(self, path: Path, lines: list[str], separator: str, header: list[str], start: int) -> None:
        self.path, self.lines, self.separator = path, lines, separator
        self.header, self.header_index = header, start

    def names(self) -> dict[tuple[str, int], str]:
        names: dict[tuple[str, int], str] = {}
        first_lines: dict[tuple[str, int], int] = {}
        for line, row in self._rows():
            cells = dict(zip(self.header, map(str.strip, row), strict=False))
            id, name = cells.get("id", ""), " ".join(cells.get("name", "").replace("\0", " ").split())
            is_heading = not name and not id[:1].isdecimal()
            if not id or id.lower() == "id" or is_heading:
                continue
            if not id.isdecimal() or len(id) > 10:
                raise self._fault("bad_name_id", line, id=id)
            self._check_width(line, row)
            kind = _KINDS.get(cells.get("kind", "").lower())
            if kind is None:
                raise self._fault("bad_name_kind", line, kind=cells["kind"])
            if not name:
                continue
            key = kind, int(id)
            first_line = first_lines.setdefault(key, line)
            if names.setdefault(key, name) != name:
                raise self._fault("name_given_twice", line, id=id, first=first_line, name=names[key])
        return names

    def _fault(self, key: str, line: int, **values: object) -> Refusal:
        return Refusal(messages.text(key, path=self.path, line=line, **values))

    def _check_width(self, line: int, row: list[str]) -> None:
        """A separator inside a name that has no quotes shows as one value too many."""
        after_name = self.header.index("name") + 1
        for column, cell in enumerate(row):
            has_heading = column < len(self.header) and self.header[column]
            if column >= after_name and cell.strip() and not has_heading:
                raise self._fault("stray_name_value", line, value=cell.strip())
        # Where the row leaves a later column empty, only the space of `Candle, tallow` tells.
        text, spaced = self.lines[line - 1], f"{self.separator} "
        rest = row[after_name].strip() if after_name < len(row) else ""
        is_spaced_throughout = text.count(spaced) == text.rstrip().count(self.separator)
        if self.separator != "," or is_spaced_throughout or not rest or rest.lower() in _KINDS:
            return
        if f"{row[after_name - 1]}{spaced}{rest}" in text:
            raise self._fault("stray_name_value", line, value=rest)

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row, with the number of its first line."""
        start = self.header_index + 1
        while start < len(self.lines):
            row, length = self._row_at(start)
            yield start + 1, row
            start += length

    def _row_at(self, start: int) -> tuple[list[str], int]:
        """A row's cells, and how many lines it takes."""
        reader = csv.reader(
            self._lines_of_row(start), delimiter=self.separator, skipinitialspace=True, strict=True
        )
        try:
            return next(reader), reader.line_num
        except csv.Error:
            # Plain TSV has no quoting, so there a quote that encloses no cell is part of the name.
            if self.separator == "\t":
                return self.lines[start].split("\t"), 1
            raise self._fault("bad_name_quote", start + 1) from None

    def _lines_of_row(self, start: int) -> Iterator[str]:
        """A quoted cell may go on below, but never into a line that is a row by itself."""
        yield self.lines[start].rstrip() + "\n"
        id_column = self.header.index("id")
        for line in self.lines[start + 1 : start + _MOST_LINES_IN_A_ROW]:
            cells = line.split(self.separator)
            if len(cells) > max(1, id_column) and cells[id_column].strip().strip('"').isdecimal():
                return
            yield line.rstrip() + "\n"
