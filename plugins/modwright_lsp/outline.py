"""The keys and values of a TOML text that may be half typed.

The loader's parser gives up at the first fault. This one never does: it reads what it can, and carries on.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

from modwright import Refusal
from modwright.files import read_toml

KeyPath = tuple[str | int, ...]
Tree = dict[str | int, Any]
"""Parsed TOML in which an array is a table by index, so that it may have gaps."""

_MOST_STEPS = 100
_BLANK = re.compile(r"(?:\s++|#[^\n]*+)*+")
_SPACES = re.compile(r"[ \t]*+")
_REST_OF_LINE = re.compile(r"[^\n]*+")
_STRING = re.compile(
    r'"""((?:[^"\\]++|\\[\s\S]?|"(?!"")|"(?="""))*+)(""")?'
    r"|'''((?:[^']++|'(?!'')|'(?='''))*+)(''')?"
    r'|"((?:[^"\\\n]++|\\.?)*+)(")?'
    r"|'([^'\n]*+)(')?"
)
_BARE_KEY = re.compile(r"""[^\s=.,\[\]{}"'#]++""")
_BARE_VALUE = re.compile(r"""[^\s=,\[\]{}"'#]++(?: \d\d:[^\s,\]}#]++)?""")
_HEADER_OR_PAIR = re.compile(r"""\[\[?[^\W\d][\w-]*+[.\]]|[\w."'-]++[ \t]*+=""")
_PAIR = re.compile(r"[\w.-]++[ \t]*+=")
_FLAT = r"""[^\n"'#\[\]{}]++|(?!"{3})"(?:[^"\\\n]++|\\.)*+"|(?!'{3})'[^'\n]*+'"""
_NESTED = reduce(lambda inner, _: rf"{_FLAT}|\[(?:{inner})*+\]|\{{(?:{inner})*+\}}", range(4), _FLAT)
# Lines that are no header, and close every quote and bracket that they open.
_WHOLE_LINES = re.compile(rf"(?:\s*+(?!\[)(?:{_NESTED})*+(?:#[^\n]*+)?\n)*+")
_CHARACTER = re.compile(r"\\[ \t]*\n\s*|\\(?:x[\da-f]{2}|u[\da-f]{4}|U[\da-f]{8}|.)|.", re.DOTALL | re.I)


@dataclass(slots=True)
class Token:
    """One key or one plain value."""

    path: KeyPath
    """A key's path ends with itself."""
    text: str
    """Without quotes and escapes."""
    start: int
    """`start` and `end` lie within the quotes."""
    end: int
    quote: str = ""
    is_closed: bool = True
    is_key: bool = False
    in_header: bool = False
    offsets: list[int] | None = None
    """Of each character and then of the end, if escapes have moved them."""

    def offset(self, index: int) -> int:
        """Where a character of `text` stands in the file."""
        return self.offsets[index] if self.offsets else self.start + index

    def index(self, offset: int) -> int:
        """How many characters of `text` stand before an offset."""
        return sum(each < offset for each in self.offsets[:-1]) if self.offsets else offset - self.start


class Outline:
    """The text is read when first asked for: a completion needs only that of the text with its cursor."""

    def __init__(self, text: str, is_valid: bool, focus: int | None = None) -> None:
        """With a `focus`, the entries that lie away from that offset may have only their headers read."""
        self._text, self.is_valid, self._focus = text, is_valid, focus

    @classmethod
    def of(cls, text: str) -> Outline:
        return cls(text, is_toml(text))

    @cached_property
    def _read(self) -> _Reader:
        skimmed = _Reader(self._text, self.is_valid, self._focus)
        if self._focus is None:
            return skimmed
        # An entry may go on under several headers, and which entry it is shows only now.
        path = next((token.path for token in skimmed.tokens if token.start <= self._focus < token.end), ())
        return _Reader(self._text, self.is_valid, self._focus, path[:2])

    @property
    def whole(self) -> Outline:
        """Without a focus."""
        return self if self._focus is None else Outline(self._text, self.is_valid)

    @property
    def tokens(self) -> list[Token]:
        return self._read.tokens

    @property
    def tree(self) -> Tree:
        return self._read.tree

    def token_at(self, offset: int) -> Token | None:
        return next((token for token in self.tokens if token.start <= offset <= token.end), None)


class _Reader:
    def __init__(self, text: str, is_valid: bool, focus: int | None, entry: KeyPath = ()) -> None:
        self.is_valid, self._focus, self._entry = is_valid, focus, entry
        self.tokens: list[Token] = []
        self.tree: Tree = {}
        self._text, self._at = text, 0
        self._array_lengths: dict[KeyPath, int] = {}
        self._read_document()

    def _skip(self, pattern: re.Pattern[str]) -> str:
        """Move past a pattern that may be empty, and give the next character."""
        match = pattern.match(self._text, self._at)
        assert match
        self._at = match.end()
        return self._text[self._at : self._at + 1]

    def _read_document(self) -> None:
        table: KeyPath = ()
        while self._skip(_BLANK):
            is_header = self._text[self._at] == "["
            if is_header:
                table = self._read_header()
            else:
                self._read_pair(table)
            self._skip(_REST_OF_LINE)
            if is_header and len(table) >= 2 and table[:2] != self._entry:
                self._skip_lines_out_of_focus()

    def _skip_lines_out_of_focus(self) -> None:
        if self._focus is not None:
            start = self._at
            self._skip(_WHOLE_LINES)
            if start <= self._focus < self._at:
                self._at = start

    def _read_header(self) -> KeyPath:
        is_array = self._text.startswith("[[", self._at)
        self._at += 2 if is_array else 1
        path = self._read_keys((), in_header=True)
        if is_array:
            index = self._array_lengths.get(path, 0)
            self._array_lengths[path] = index + 1
            path = (*path, index)
        self._table(path)
        return path

    def _read_keys(self, path: KeyPath, in_header: bool = False) -> KeyPath:
        while len(path) < _MOST_STEPS:
            self._skip(_SPACES)
            token = self._read_token(path, _BARE_KEY)
            if token is None:
                break
            path = token.path = (*path, token.text)
            token.is_key, token.in_header = True, in_header
            if self._skip(_SPACES) != ".":
                break
            self._at += 1
            if path in self._array_lengths:
                path = (*path, self._array_lengths[path] - 1)
        return path

    def _read_pair(self, table: KeyPath) -> None:
        path = self._read_keys(table)
        if path != table and self._skip(_SPACES) == "=":
            self._at += 1
            self._read_value(path)

    def _read_value(self, path: KeyPath) -> None:
        opener = self._skip(_SPACES)
        if opener in ("[", "{") and len(path) < _MOST_STEPS:
            self._table(path)
            self._read_within(path, is_array=opener == "[")
            return
        token = self._read_token(path, _BARE_VALUE)
        if token:
            self._table(path[:-1])[path[-1]] = token.text if token.quote else _bare_value(token.text)

    def _read_within(self, path: KeyPath, is_array: bool) -> None:
        self._at += 1
        index = 0
        while True:
            before = self._at
            next_character = self._skip(_BLANK)
            if next_character == ("]" if is_array else "}"):
                self._at += 1
                return
            if next_character in ("", "]", "}") or self._was_left_open(before, is_array):
                self._at = before
                return
            start = self._at
            if is_array:
                self._read_value((*path, index))
            else:
                self._read_pair(path)
            if self._at == start:
                self._at += 1
            else:
                index += 1

    def _was_left_open(self, before: int, is_array: bool) -> bool:
        """Whether a new line has begun that cannot belong within these brackets."""
        if self.is_valid or self._text.find("\n", before, self._at) < 0:
            return False
        if self._text[self._at - 1] == "\n" and _HEADER_OR_PAIR.match(self._text, self._at):
            return True
        return is_array and bool(_PAIR.match(self._text, self._at))

    def _read_token(self, path: KeyPath, bare: re.Pattern[str]) -> Token | None:
        match = bare.match(self._text, self._at) or _STRING.match(self._text, self._at)
        if match is None:
            return None
        self._at = match.end()
        if match.lastindex is None:
            token = Token(path, match[0], *match.span())
        else:
            # The groups come in pairs: the text, and the closing quotes.
            is_closed = match.lastindex % 2 == 0
            group = match.lastindex - is_closed
            quote = self._text[match.start() : match.start(group)]
            token = Token(path, match[group], *match.span(group), quote, is_closed)
            if quote[0] == '"' and "\\" in token.text:
                _unescape(token)
        self.tokens.append(token)
        return token

    def _table(self, path: KeyPath) -> Tree:
        table = self.tree
        for step in path:
            inner = table.get(step)
            if not isinstance(inner, dict):
                inner = table[step] = {}
            table = inner
        return table


def is_toml(text: str) -> bool:
    return _parsed(text) is not None


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        return read_toml(text.encode(errors="surrogatepass"), "")[1]
    except Refusal:
        return None


def _bare_value(text: str) -> object:
    if re.fullmatch(r"[+-]?[0-9]{1,18}", text):
        return int(text)
    return {"true": True, "false": False}.get(text, text)


def _unescape(token: Token) -> None:
    characters, offsets = [], []
    meanings: dict[str, str] = {}
    for match in _CHARACTER.finditer(token.text):
        written = match[0]
        if written[0] == "\\" and written not in meanings:
            meanings[written] = (_parsed(f'text = """{written}"""') or {"text": "\\"})["text"]
        character = meanings.get(written, written)
        if character:
            characters.append(character)
            offsets.append(token.start + match.start())
    token.text, token.offsets = "".join(characters), [*offsets, token.end]


def as_tree(data: Any) -> Any:
    """Parsed TOML in the form of `Outline.tree`."""
    if isinstance(data, list | tuple):
        data = dict(enumerate(data))
    return {key: as_tree(value) for key, value in data.items()} if isinstance(data, dict) else data


def value_at(tree: Any, *path: str | int) -> Any:
    for step in path:
        tree = tree.get(step) if isinstance(tree, dict) else None
    return tree


def table_at(tree: Any, *path: str | int) -> Tree:
    """Empty if no table or array is there."""
    value = value_at(tree, *path)
    return value if isinstance(value, dict) else {}


def keys_at(tree: Any, *path: str | int) -> list[str]:
    return [key for key in table_at(tree, *path) if isinstance(key, str)]


def text_at(tree: Any, *path: str | int) -> str:
    """Empty if no string is there."""
    value = value_at(tree, *path)
    return value if isinstance(value, str) else ""
