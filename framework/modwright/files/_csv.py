"""CSV that a spreadsheet takes for text."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping, Sequence

Row = Sequence[object] | Mapping[str, object]


def csv_text(header: Sequence[object], rows: Iterable[Row]) -> str:
    """CSV in which no text can become a formula. Rows that are mappings bring their own header."""
    import csv

    def as_text(cell: object) -> object:
        risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if risky else cell

    header, cells = tabulated(header, rows)
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(as_text, row) for row in (header, *cells))
    return out.getvalue()


def tabulated(
    header: Sequence[object], rows: Iterable[Row]
) -> tuple[Sequence[object], list[Sequence[object]]]:
    rows = list(rows)
    keys = list(dict.fromkeys(key for row in rows if isinstance(row, Mapping) for key in row))
    return keys or header, [list(map(row.get, keys)) if isinstance(row, Mapping) else row for row in rows]
