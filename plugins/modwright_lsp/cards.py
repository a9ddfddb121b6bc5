"""The text of a hover. Whatever a mod wrote is escaped, so it can make no link, picture or command."""

from __future__ import annotations

import re

from lsprotocol import types

_LONGEST = 2000


class Card:
    def __init__(self) -> None:
        self._blocks: list[tuple[str, str]] = []
        """Each in Markdown, and as plain text."""

    def __bool__(self) -> bool:
        return bool(self._blocks)

    def title(self, name: str, about: str = "") -> None:
        rest = f" · {about}" if about else ""
        self._blocks.append((f"**{_escaped(name)}** {_escaped(rest)}".rstrip(), _one_line(name + rest)))

    def paragraph(self, text: str) -> None:
        if text.strip():
            self._blocks.append((_escaped(text), _one_line(text)))

    def items(self, lines: list[str]) -> None:
        if lines:
            markdown = "\n".join(f"- {_escaped(line)}" for line in lines)
            self._blocks.append((markdown, "\n".join(f"- {_one_line(line)}" for line in lines)))

    def markup(self, takes_markdown: bool) -> types.MarkupContent:
        kind = types.MarkupKind.Markdown if takes_markdown else types.MarkupKind.PlainText
        return types.MarkupContent(kind, "\n\n".join(block[not takes_markdown] for block in self._blocks))


def _one_line(text: str) -> str:
    shown = "".join(character if character.isprintable() else " " for character in text[:_LONGEST])
    return " ".join(shown.split()) + ("…" if len(text) > _LONGEST else "")


def _escaped(text: str) -> str:
    """Only where Markdown needs it, since some editors show the backslashes."""
    marks = r"[\\`*\[\]<>&~|$@]|(?<![^\W_])_|_(?![^\W_])|:(?=/)|(?<=www)\.|^[-+#=]|(?<=\d)[.)](?= )"
    return re.sub(marks, r"\\\g<0>", _one_line(text), flags=re.IGNORECASE)
