"""A file's text, and the way between its offsets and an editor's positions."""

from __future__ import annotations

import os
import re
from bisect import bisect_right
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from .outline import Outline

_BOM = "\ufeff"
# Python's `splitlines` knows more line breaks than the protocol does.
_LINE = re.compile(r"[^\r\n]*[\r\n]|[^\r\n]+")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def path_of(uri: str) -> Path | None:
    """None for what is not a file, such as an editor's untitled buffer."""
    path = to_fs_path(uri)
    return Path(path) if path and "\0" not in path else None


def identity(path: Path) -> str:
    """One spelling for a file, whatever links and letter case led to it."""
    return os.path.normcase(os.path.realpath(path))


@dataclass(eq=False)
class Document:
    uri: str
    path: Path
    source: str
    """As the editor has it."""
    encoding: str
    """What the editor counts columns in."""
    version: int | None = None
    """None unless it is open."""

    @cached_property
    def text(self) -> str:
        """As the loader has it. Every offset is into this."""
        return self.source.lstrip(_BOM).replace("\r\n", "\n")

    @cached_property
    def outline(self) -> Outline:
        return Outline.of(self.text)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(r"[\r\n]", self.text))]

    def _line(self, number: int) -> str:
        end = self._starts[number + 1] - 1 if number + 1 < len(self._starts) else len(self.text)
        return self.text[self._starts[number] : end]

    def _units(self, text: str) -> int:
        codec, width = _CODECS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // width

    def _margin(self, line: int) -> int:
        """Most editors hide a byte order mark. One that sends it counts it too."""
        return self._units(_BOM) if line == 0 and self.source.startswith(_BOM) else 0

    def offset(self, position: types.Position) -> int:
        if position.line >= len(self._starts):
            return len(self.text)
        ends = list(accumulate(map(self._units, self._line(position.line))))
        column = bisect_right(ends, position.character - self._margin(position.line))
        return self._starts[position.line] + column

    def position(self, offset: int) -> types.Position:
        line = bisect_right(self._starts, offset) - 1
        return types.Position(line, self._margin(line) + self._units(self.text[self._starts[line] : offset]))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def columns(self, line: int, column: int, end_column: int) -> types.Range:
        """The range of a stretch of one line, given as diagnostics give it: in characters, from 1."""
        number = min(line, len(self._starts)) - 1
        start, length = self._starts[number], len(self._line(number))
        return self.range(start + min(column - 1, length), start + min(end_column - 1, length))

    def edits_to(self, new_text: str) -> list[types.TextEdit]:
        """Small edits that turn it into another text, so that the cursor and the line endings stay."""
        old, new = _LINE.findall(self.text), _LINE.findall(new_text)
        if len(old) == len(new):
            changes = [(n, n + 1, n, n + 1) for n in range(len(old)) if old[n] != new[n]]
        else:
            changes = [
                step[1:] for step in SequenceMatcher(None, old, new).get_opcodes() if step[0] != "equal"
            ]
        starts = [0, *accumulate(map(len, old))]
        return [self._edit(starts[a], starts[b], "".join(new[c:d])) for a, b, c, d in changes]

    def _edit(self, start: int, end: int, new: str) -> types.TextEdit:
        head = _shared_start(self.text[start:end], new)
        start, new = start + head, new[head:]
        tail = _shared_start(self.text[start:end][::-1], new[::-1])
        end, new = end - tail, new[: len(new) - tail]
        return types.TextEdit(self.range(start, end), new.replace("\n", "\r\n") if self._is_crlf else new)

    @cached_property
    def _is_crlf(self) -> bool:
        return "\r\n" in self.source


def _shared_start(one: str, other: str) -> int:
    """How many characters two texts begin with alike."""
    return len(os.path.commonprefix([one, other]))  # noqa: RUF071 (these are not paths)
