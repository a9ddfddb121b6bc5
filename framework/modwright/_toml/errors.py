"""A syntax error, by its likely cause."""

from __future__ import annotations

import re
from itertools import islice

from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .._diagnostics.source import SourceFile
from .punctuation import meant_by
from .spans import STRINGS_AND_COMMENTS

_MOST_LINES = 20
_BARE_VALUES = ("true", "false", "inf", "nan")
_CAUSES = {
    "carriage return": "line_end",
    "duplicate key": "duplicate",
    "escaped value": "backslash",
    "unicode value": "backslash",
    "must be quoted": "unquoted",
    "invalid float": "unquoted",
    "invalid boolean": "unquoted",
    "unclosed": "unclosed",
    "invalid basic string": "unclosed",
    "invalid literal string": "unclosed",
    "missing comma": "comma",
    "unquoted key": "key",
}


def syntax_errors(file: SourceFile, byte_offset: int, detail: str) -> list[Finding]:
    """The parser's one error, and the other lines that were typed with the input method on."""
    # The error's own line and column are wrong after non-ASCII text; its byte offset is right.
    offset = len(file.text.encode()[:byte_offset].decode(errors="ignore"))
    position = file._position(offset, offset + 1)
    lines = STRINGS_AND_COMMENTS.sub(_blanked, file.text).split("\n")
    cause = next((f".{name}" for words, name in _CAUSES.items() if words in detail), "")
    first = _typing_mistake(file, position.line, lines[position.line - 1]) or messages.finding(
        f"syntax-error{cause}", file.at(*position), detail=detail
    )
    if '"""' in file.text or "'''" in file.text:
        # One that is not closed turns text and structure inside out.
        return [first]
    others = ((n, line) for n, line in enumerate(lines, 1) if not line.isascii() and n != position.line)
    return [first, *filter(None, (_typing_mistake(file, *other) for other in islice(others, _MOST_LINES)))]


def _blanked(match: re.Match[str]) -> str:
    return re.sub(".", " " if match[0].startswith("#") else '"', match[0])


def _typing_mistake(file: SourceFile, number: int, line: str) -> Finding | None:
    """`line` has its strings and comments blanked."""
    if line.startswith("```"):
        return messages.finding("syntax-error.fence", file.at(number, length=3))
    foreign = [(column, char) for column, char in enumerate(line, 1) if not char.isascii()]
    word = re.search(r"=\s*+[^\W\d_]", line[: foreign[0][0]] if foreign else line)
    if word and not line.startswith(_BARE_VALUES, word.end() - 1):
        return messages.finding("syntax-error.unquoted", file.at(number, word.end()))
    comment = re.search(r"//|^\s*+(;)", line)
    if comment:
        column = comment.start(comment.lastindex or 0) + 1
        return messages.finding("syntax-error.comment", file.at(number, column))
    colon = re.match(r"\s*+[\w.-]++\s*+[:：]", line)
    if colon:
        return messages.finding("syntax-error.colon", file.at(number, colon.end()))
    figure = re.match(r"\s*+[\w.-]++\s*+=\s*+([-+]?[0-9.]++(?:(?:[,: ][0-9.]++)++|\s*+%))", line)
    if figure:
        place = file.at(number, figure.start(1) + 1, len(figure[1]))
        return messages.finding("syntax-error.number", place, found=figure[1])
    for column, char in foreign:
        place = file.at(number, column)
        if not char.isprintable():
            return messages.finding("syntax-error.invisible", place, code=f"U+{ord(char):04X}")
        wanted = meant_by(char)
        if wanted.isascii():
            return messages.finding("syntax-error.punctuation", place, found=char, wanted=wanted)
    if not foreign:
        return None
    column = foreign[0][0]
    in_value = line.rfind("=", 0, column) > max(line.rfind(mark, 0, column) for mark in "{,")
    is_key = not in_value and re.match(r"[^=,]*+=|[^=,\]]*+\]++\s*+$", line[column:])
    return messages.finding(
        "syntax-error.key" if is_key else "syntax-error.unquoted", file.at(number, column)
    )
