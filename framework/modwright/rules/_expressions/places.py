"""From a stretch of an expression to its place in the file."""

from __future__ import annotations

import re
from dataclasses import replace

from ..._diagnostics.findings import Finding
from ..._diagnostics.source import Place
from .._wording import messages
from .tree import ExpressionError

_ESCAPE = r"\\(?:x\w\w|u\w{4}|U\w{8}|.)"
_BASIC = re.compile(rf"(?P<joined>\\[ \t]*\r?\n\s*)|{_ESCAPE}|\r\n|.", re.DOTALL)
_LITERAL = re.compile(r"(?P<joined>(?!))|\r\n|.", re.DOTALL)


def reported(error: ExpressionError, place: Place, text: str) -> Finding:
    """The finding for a fault in the expression `text`, which is written at a place."""
    return messages.finding(error.key, within(place, text, error.start, error.end), **error.values)  # type: ignore[arg-type]


def within(place: Place, text: str, start: int, end: int) -> Place:
    """The place of some characters of a string value; the whole value if they cannot be told."""
    file = place.file
    span = file._spans.get(place.path) if place.path and place._position is None and file.text else None
    if span is None or span.value is None:
        return place
    offsets = _offsets(file.text, *span.value)
    if len(offsets) != len(text) + 1:
        return place
    return replace(place, _position=file._position(offsets[start], offsets[min(end, len(text))]))


def _offsets(source: str, start: int, end: int) -> list[int]:
    """Where each character of a TOML string stands in the source, and then its closing quote."""
    quote = source[start]
    if quote not in "\"'":
        return []
    width = 3 if source.startswith(quote * 3, start) else 1
    start, end = start + width, end - width
    if width == 3:
        start += len(source[start : start + 2].partition("\n")[0]) + 1 if _opens_line(source, start) else 0
    characters = (_BASIC if quote == '"' else _LITERAL).finditer(source, start, end)
    return [match.start() for match in characters if not match["joined"]] + [end]


def _opens_line(source: str, start: int) -> bool:
    """TOML drops a line break straight after the opening quotes."""
    return source.startswith(("\n", "\r\n"), start)
