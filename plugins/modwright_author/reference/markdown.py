"""Markdown in which a definition's or a mod's text stays text."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Sequence

# Marks of emphasis, links, code, tables, headings, maths and site generators' templates.
_MARKUP = re.compile(
    r"[\\`*\[\]|#~$]|(?<![^\W_])_|\{(?=[{%])|^[-+=]|(?<=\d)[.)](?= )|(?<=www)\.|:(?=//)|@", re.IGNORECASE
)
# Controls, and the marks that reorder text.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _one_line(text: str) -> str:
    return " ".join(_UNSEEN.sub(" ", text).split())


def plain(text: str) -> str:
    """Text that renders as itself. Every dialect reads character references, but not all backslashes."""
    pieces, position = [], 0
    line = _one_line(text)
    for mark in _MARKUP.finditer(line):
        pieces += [html.escape(line[position : mark.start()], quote=False), f"&#{ord(mark[0])};"]
        position = mark.end()
    return "".join(pieces) + html.escape(line[position:], quote=False)


def code(text: str) -> str:
    """A code span that is safe in a table too."""
    line = _one_line(text)
    return f"<code>{plain(line)}</code>" if re.search(r"[`|]|\{[{%]|^$", line) else f"`{line}`"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Cells are Markdown already. A column with nothing in it is left out."""
    body = list(rows)
    used = [column for column in range(len(headings)) if any(row[column] for row in body)]
    lines = [headings, ["---"] * len(headings), *body] if body else []
    return "\n".join("| " + " | ".join(line[column] for column in used) + " |" for line in lines)
