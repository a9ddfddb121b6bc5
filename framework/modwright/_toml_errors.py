"""A syntax error, by its likely cause."""

from __future__ import annotations

import re
import unicodedata
from itertools import islice

from ._findings import Finding
from ._messages import messages
from ._source import SourceFile
from ._toml_spans import STRINGS_AND_COMMENTS

_MOST_LINES = 20
_CURLY = dict(zip("“”‘’【】「」、。", '""\'\'[]"",.', strict=True))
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
    lines = STRINGS_AND_COMMENTS.sub(lambda match: re.sub(".", " ", match[0]), file.text).split("\n")
    cause = next((f".{name}" for words, name in _CAUSES.items() if words in detail), "")
    first = _slip(file, position.line, lines[position.line - 1]) or messages.finding(
        f"syntax-error{cause}", file.at(*position), detail=detail
    )
    if '"""' in file.text or "'''" in file.text:
        # One that is not closed turns text and structure inside out.
        return [first]
    others = ((n, line) for n, line in enumerate(lines, 1) if not line.isascii() and n != position.line)
    return [first, *filter(None, (_slip(file, *other) for other in islice(others, _MOST_LINES)))]


def _slip(file: SourceFile, number: int, line: str) -> Finding | None:
    """`line` has its strings and comments blanked."""
    if line.startswith("```"):
        return messages.finding("syntax-error.fence", file.at(number, length=3))
    if comment := re.search(r"//|^\s*(;)", line):
        return messages.finding(
            "syntax-error.comment", file.at(number, comment.start(comment.lastindex or 0) + 1)
        )
    if colon := re.match(r"\s*[\w.-]+\s*[:：]", line):
        return messages.finding("syntax-error.colon", file.at(number, colon.end()))
    foreign = [(column, char) for column, char in enumerate(line, 1) if not char.isascii()]
    for column, char in foreign:
        if not char.isprintable():
            return messages.finding(
                "syntax-error.invisible", file.at(number, column), code=f"U+{ord(char):04X}"
            )
        if (wanted := _CURLY.get(char) or unicodedata.normalize("NFKC", char)).isascii():
            return messages.finding(
                "syntax-error.punctuation", file.at(number, column), found=char, wanted=wanted
            )
    if not foreign:
        return None
    column = foreign[0][0]
    is_key = re.match(r"[^=,]*=|[^=,]*\]\s*$", line[column:]) and not re.search(r"=[^{,]*$", line[:column])
    return messages.finding(
        "syntax-error.key" if is_key else "syntax-error.unquoted", file.at(number, column)
    )
