"""Where the statements of a valid TOML text stand, and which comments belong to each."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .._toml.spans import KeyPath, Range, _Scanner

_REST_OF_LINE = re.compile(r"(?:[ \t]*,)?([ \t]*(?:#[^\r\n]*)?)(?:\r?\n|\Z)")


@dataclass(frozen=True)
class Statement:
    """A header, a `key = value`, or an element of an array."""

    path: KeyPath
    container: KeyPath | None
    """The table or array that it is written in; None for a header."""
    start: int
    end: int
    floor: int
    """Where the token before it ends. No comment of its own starts earlier."""
    inline: bool = False


class Layout(_Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.statements: list[Statement] = []
        """In the order in which they end."""
        self.key_uses: dict[KeyPath, list[Range]] = {}
        """Every spelling of each key, since one table's name may stand in many headers."""
        self._floor = 0
        self._depth = 0
        self.document()

    def header(self) -> KeyPath:
        start = self.at
        path = super().header()
        self._record(path, None, start, self._floor)
        return path

    def pair(self, table: KeyPath) -> None:
        start, floor = self.at, self._floor
        path, key = self.dotted_key(table)
        self.at += 1
        self.spans[path] = self.spans[path]._replace(key=key, value=self.value(path))
        self._record(path, table, start, floor)

    def value(self, path: KeyPath) -> Range:
        self.peek()
        floor, self._floor = self._floor, self.at + 1
        self._depth += 1
        span = super().value(path)
        self._depth -= 1
        if isinstance(path[-1], int):
            self._record(path, path[:-1], span[0], floor)
        return span

    def dotted_key(self, path: KeyPath) -> tuple[KeyPath, Range]:
        start = self.at
        full, last = super().dotted_key(path)
        depths = [index + 1 for index in range(len(path), len(full)) if isinstance(full[index], str)]
        for depth, match in zip(depths, self.key.finditer(self.text, start, self.at), strict=True):
            self.key_uses.setdefault(full[:depth], []).append(match.span(1))
        return full, last

    def _record(self, path: KeyPath, container: KeyPath | None, start: int, floor: int) -> None:
        self.statements.append(Statement(path, container, start, self.at, floor, self._depth > 0))
        self._floor = self.at

    def value_span(self, path: KeyPath) -> Range | None:
        """None for a table or array that headers or dotted keys make."""
        return self.spans[path].value if path in self.spans else None

    def under(self, path: KeyPath) -> list[Statement]:
        """The outermost statements that make up a value."""
        found = [each for each in self.statements if each.path[: len(path)] == path]
        depth = len(path)
        return [each for each in found if not each.inline or len(each.container or ()) < depth]

    def members(self, container: KeyPath) -> list[Statement]:
        return [each for each in self.statements if each.container == container]

    def blocks(self, path: KeyPath) -> list[Range]:
        """The runs of whole lines that hold a value which is not inline, with the comments above them."""
        blocks: list[Range] = []
        last_end = -1
        for statement in self.under(path):
            joins_the_last = statement.floor == last_end
            start = blocks.pop()[0] if joins_the_last else self.comment_start(statement)
            blocks.append((start, self.line_end(statement.end)))
            last_end = statement.end
        return blocks

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def line_end(self, offset: int) -> int:
        """The start of the next line, or the end of the text."""
        return self.text.find("\n", offset) + 1 or len(self.text)

    def indent(self, statement: Statement) -> str:
        return self.text[self.line_start(statement.start) : statement.start]

    def has_own_lines(self, statement: Statement) -> bool:
        return not self.indent(statement).strip() and bool(_REST_OF_LINE.match(self.text, statement.end))

    def comment_start(self, statement: Statement) -> int:
        """The start of the comment lines directly above a statement, else of its own line.

        A comment at the very top may be about the whole file, so it belongs to no statement.
        """
        own = start = self.line_start(statement.start)
        while start > 0:
            above = self.line_start(start - 1)
            if above < statement.floor or not self.text[above:start].lstrip().startswith("#"):
                return start
            start = above
        return own

    def comment_after(self, statement: Statement) -> Range:
        """The comment that ends the line of a statement which has its own lines."""
        rest = _REST_OF_LINE.match(self.text, statement.end)
        assert rest is not None
        return rest.span(1)
