"""Edits to a script that leave every other character where it was."""

import re
from collections.abc import Sequence

from ..aligning import differing
from .script import Number, Script, whole

Row = Sequence[Number]

_BLANK_TO_LINE_END = re.compile(r"[ \t]*+(?:\r\n?|\n)")
_NOTHING_TO_LINE_END = re.compile(r"[ \t]*+(?:(?://|#)[^\r\n]*+)?(?:\r\n?|\n)")
_BLANKS = re.compile(r"[ \t]*")


def row_text(row: Row) -> str:
    """Numbers with tabs between them, since some editors split on nothing else."""
    return "\t".join(map(str, row))


def block_lines(tag: str, rows: Sequence[Row]) -> list[str]:
    """A closed section with a row on each line."""
    return [tag, *(f"\t{row_text(row)}" for row in rows), f"[/{tag[1:]}"]


class Splicer:
    """Gathers changes by token, then makes them all at once."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._splices: list[tuple[int, int, str]] = []

    def set_number(self, token: int, value: Number) -> None:
        """Replace a number, unless it already has that value, however it is spelt."""
        script = self._script
        if script.numbers(token, token + 1) != [value]:
            text = f"{{3={value}}}" if script.kinds[token] == "raw" else str(value)
            self._splices.append((script.starts[token], script.end(token), text))

    def delete(self, first: int, last: int) -> None:
        """Remove a run of tokens, and their lines if nothing else stands there."""
        text, start, end = self._script.text, self._script.starts[first], self._script.end(last)
        line_start = self._script.line_start(first)
        while start > line_start and text[start - 1] in " \t":
            start -= 1
        if start == line_start and (rest := _BLANK_TO_LINE_END.match(text, end)):
            self._splices.append((start, rest.end(), ""))
        else:
            self._splices.append((start, end, "" if text[end : end + 1].isspace() else "\t"))

    def insert_after(self, token: int, lines: Sequence[str], indent: str) -> None:
        """Add lines below a token that ends its line, and beside one that does not."""
        script = self._script
        end = script.end(token)
        if rest := _NOTHING_TO_LINE_END.match(script.text, end):
            added = "".join(f"{indent}{line}{script.newline}" for line in lines)
            self._splices.append((rest.end(), rest.end(), added))
        else:
            added = "".join(f"\t{line.lstrip()}" for line in lines)
            self._splices.append((end, end, added if script.text[end : end + 1].isspace() else f"{added}\t"))

    def indent(self, token: int) -> str:
        """The blanks that begin a token's line."""
        blanks = _BLANKS.match(self._script.text, self._script.line_start(token))
        return blanks[0] if blanks else ""

    def set_rows(self, opener: int, width: int, rows: Sequence[Row]) -> None:
        """Make a closed section hold these rows, touching only those that differ."""
        script = self._script
        firsts = range(opener + 1, script.closers[opener], width)
        old = [tuple(map(whole, script.numbers(first, first + width))) for first in firsts]
        new = [tuple(row) for row in rows]
        indent = self.indent(firsts[0]) if firsts else self.indent(opener) + "\t"
        # Rows that keep their number keep their places, and so their comments.
        for gone, come in [(range(len(old)),) * 2] if len(old) == len(new) else differing(old, new):
            for at, to in zip(gone, come, strict=False):
                for column, value in enumerate(new[to]):
                    if value != old[at][column]:
                        self.set_number(firsts[at] + column, value)
            for at in gone[len(come) :]:
                self.delete(firsts[at], firsts[at] + width - 1)
            if added := [row_text(new[to]) for to in come[len(gone) :]]:
                self.insert_after(opener + gone.stop * width, added, indent)

    def result(self) -> str:
        text, done, parts = self._script.text, 0, []
        for start, end, replacement in sorted(self._splices, key=lambda splice: splice[:2]):
            parts += [text[done:start], replacement]
            done = end
        return "".join([*parts, text[done:]])
