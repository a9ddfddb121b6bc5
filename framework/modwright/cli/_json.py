"""Indented JSON, quick even for a report of thousands of rows."""

import json
from typing import Any

_PLAIN_TYPES = {str, int, float, bool, type(None)}
_NEXT_CELL = ",\n      "
_ROW_START, _ROW_END = "\n    {\n      ", "\n    }"


def json_text(data: object, **options: Any) -> str:
    """What `json.dumps(data, indent=2, **options)` gives.

    With `indent`, Python gives up its C encoder and takes five times as long. So a report that ends in flat
    `rows` has them indented by their separators.
    """
    if not isinstance(data, dict) or list(data)[-1:] != ["rows"] or not _are_flat(data["rows"]):
        return json.dumps(data, indent=2, **options)
    head = json.dumps({**data, "rows": []}, indent=2, **options).removesuffix("]\n}")
    rows = json.dumps(data["rows"], separators=(_NEXT_CELL, ": "), **options)
    rows = rows.removeprefix("[{").removesuffix("}]")
    # A string holds no raw line break, so this matches only between two rows.
    rows = rows.replace("}" + _NEXT_CELL + "{", _ROW_END + "," + _ROW_START)
    return head + _ROW_START + rows + _ROW_END + "\n  ]\n}"


def _are_flat(rows: object) -> bool:
    if not isinstance(rows, list) or not rows:
        return False
    return all(
        isinstance(row, dict) and row and _PLAIN_TYPES.issuperset(map(type, row.values())) for row in rows
    )
