"""A text script as a flat stream of tokens, each of which knows where it stands."""

import re
import struct
from bisect import bisect_right
from functools import cached_property
from typing import Any

from modwright import Finding, Place, Refusal, SourceFile

from ..wording import messages

Number = int | float
INT_MIN, INT_MAX = -(2**31), 2**31 - 1

_ENDS = r"(?=[\s\[`<{\#]|/[/*]|\Z)"
_TOKEN = re.compile(
    rf"""\s*+(?:
      (?P<int>[-+]?[0-9]{{1,60}}+){_ENDS}
    | (?P<tag>\[[^\[\]\r\n]*+\])
    | (?P<float>[-+]?(?:[0-9]{{1,60}}+\.[0-9]{{0,60}}+|\.[0-9]{{1,60}}+)(?:[eE][-+]?[0-9]{{1,2}})?){_ENDS}
    | (?P<string>`[^`]*+`)
    | (?P<link><[0-9]{{1,9}}::[^`<>\r\n]*+(?:`[^`]*+`)?>)
    | (?P<raw>\{{[0-9]{{1,3}}=(?:-?[0-9]{{1,10}}|`[^`]*+`)\}})
    | (?P<comment>(?://|\#)[^\r\n]*+|/\*.*?\*/)
    | (?P<open>`|/\*)
    | (?P<word>\S[^\s\[`]*+)
    | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_LINE_END = re.compile(r"\r\n?|\n")
_OTHER_INTEGER = re.compile(r"\{3=(-?[0-9]+)\}")


def whole(number: Number) -> int:
    """The value as the game reads it: a float is rounded to 32 bits, then cut toward zero."""
    return number if isinstance(number, int) else int(struct.unpack("<f", struct.pack("<f", number))[0])


class Script:
    """Token `i` is `texts[i]`, of kind `kinds[i]`, at offset `starts[i]`. Comments are not tokens.

    Parallel lists keep a long table from burdening the garbage collector with an object for each token.
    """

    def __init__(self, label: str, text: str) -> None:
        self.file = SourceFile(label, text)
        self.text = text
        self.kinds: list[str] = []
        self.texts: list[str] = []
        self.starts: list[int] = []
        self.tags: list[int] = []
        self.comments: list[tuple[int, str]] = []
        """The offset and text of each."""
        self.closers: dict[int, int] = {}
        """For each tag that has a closing tag, that token."""
        if "\0" in text:
            raise Refusal(messages.finding("syntax-error.not_text", self._place(text.index("\0"), 1)))
        self._scan()
        self._pair_tags()

    def _scan(self) -> None:
        kinds, texts, starts = self.kinds, self.texts, self.starts
        for match in _TOKEN.finditer(self.text):
            kind = match.lastgroup
            if kind != "int":
                if kind == "comment":
                    self.comments.append((match.start(kind), match[kind]))
                if kind is None or kind == "comment":
                    continue
                if kind == "open":
                    place = self._place(match.start(kind), len(match[kind]))
                    raise Refusal(messages.finding("syntax-error.never_ends", place, mark=match[kind]))
                if kind == "tag":
                    self.tags.append(len(kinds))
            kinds.append(kind)
            texts.append(match[kind])
            starts.append(match.start(kind))

    def _pair_tags(self) -> None:
        opened: dict[str, int] = {}
        for token in self.tags:
            tag = self.texts[token]
            if not tag.startswith("[/"):
                opened[tag[1:]] = token
            elif tag[2:] in opened:
                self.closers[opened.pop(tag[2:])] = token

    def __len__(self) -> int:
        return len(self.texts)

    def end(self, token: int) -> int:
        """The offset just past a token."""
        return self.starts[token] + len(self.texts[token])

    def next_tag(self, token: int) -> int:
        """The first tag after a token, or the number of tokens if there is none."""
        at = bisect_right(self.tags, token)
        return self.tags[at] if at < len(self.tags) else len(self)

    def numbers(self, start: int, stop: int) -> list[Number]:
        """The values of a run of tokens, floats as written. Anything but a 32-bit number is refused."""
        if self.kinds[start:stop].count("int") == stop - start:
            values: list[Number] = list(map(int, self.texts[start:stop]))
            if not values or (min(values) >= INT_MIN and max(values) <= INT_MAX):
                return values
        return [self._number(token) for token in range(start, stop)]

    def _number(self, token: int) -> Number:
        kind, text = self.kinds[token], self.texts[token]
        value: Number
        if kind == "int":
            value = int(text)
        elif kind == "float":
            value = float(text)
        elif other := _OTHER_INTEGER.fullmatch(text):
            value = int(other[1])
        else:
            raise Refusal(self.finding("syntax-error.not_a_number", token))
        if not INT_MIN <= value <= INT_MAX:
            raise Refusal(self.finding("out-of-range.number", token))
        return value

    def finding(self, code: str, token: int, **arguments: Any) -> Finding:
        """A finding at a token, whose message may quote it as `{token}`."""
        shown = self.texts[token][:40].encode("utf-8", "replace").decode()
        return messages.finding(code, self.place(token), token=shown, **arguments)

    def comment_places(self) -> list[Place]:
        """Every comment but the header, `#PVF_File`."""
        return [
            self._place(offset, len(text.splitlines()[0]))
            for offset, text in self.comments
            if text.strip().lower() not in ("#pvf_file", "#pvf_file_add")
        ]

    def place(self, token: int) -> Place:
        return self._place(self.starts[token], len(self.texts[token]))

    def line(self, token: int) -> int:
        return bisect_right(self._line_starts, self.starts[token])

    def line_start(self, token: int) -> int:
        """The offset at which a token's line begins."""
        return self._line_starts[self.line(token) - 1]

    @cached_property
    def newline(self) -> str:
        """The line end that the file uses."""
        found = _LINE_END.search(self.text)
        return found[0] if found else "\n"

    def _place(self, offset: int, length: int) -> Place:
        line = bisect_right(self._line_starts, offset)
        return self.file.at(line, offset - self._line_starts[line - 1] + 1, length)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_END.finditer(self.text))]
