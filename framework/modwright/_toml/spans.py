"""Where each key and value stands in a TOML text that is known to be valid.

The parser's own positions leave out table headers and count bytes, so they cannot serve diagnostics.
"""

from __future__ import annotations

import re
from typing import NamedTuple

import toml_rs

KeyPath = tuple[str | int, ...]
Range = tuple[int, int]

# Closing quotes are optional so that the nesting guard can use this on invalid text too.
_STRING = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
# As the parser's lexer sees it, in invalid text too: a quote within a bare word starts no string.
_WORD_END = r".=,\[\]{} \t#\r\n"
_QUOTE_IN_WORD = "|".join(rf"""{quote}(?<=[^{_WORD_END}"'].)[^{_WORD_END}]*+""" for quote in "\"'")
# Each branch starts with a plain character, which lets `re` skip what lies between three times as fast.
STRINGS_AND_COMMENTS = re.compile(rf"#[^\r\n]*+|{_QUOTE_IN_WORD}|{_STRING}")
_BLANK = r"(?:\s++|#[^\n]*+)*+"
_KEY = rf"{_BLANK}({_STRING}|[\w-]++)[ \t]*+(\.?)"
_SCALAR = rf"{_STRING}|[^\s,\]}}#]++(?: \d\d:[^\s,\]}}#]++)?"


class Span(NamedTuple):
    key: Range
    value: Range | None


def scan(text: str) -> dict[KeyPath, Span]:
    """Map every key path in the text to its character offsets."""
    scanner = _Scanner(text)
    scanner.document()
    return scanner.spans


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.spans: dict[KeyPath, Span] = {}
        self.array_lengths: dict[KeyPath, int] = {}
        self.blank, self.key, self.scalar = map(re.compile, (_BLANK, _KEY, _SCALAR))

    def take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = pattern.match(self.text, self.at)
        assert match is not None, "the text was parsed before it is scanned"
        self.at = match.end()
        return match

    def peek(self) -> str:
        self.take(self.blank)
        return self.text[self.at : self.at + 1]

    def document(self) -> None:
        table: KeyPath = ()
        while char := self.peek():
            if char == "[":
                table = self.header()
            else:
                self.pair(table)

    def header(self) -> KeyPath:
        start = self.at
        brackets = 2 if self.text.startswith("[[", start) else 1
        self.at += brackets
        path, key = self.dotted_key(())
        self.at += brackets
        if brackets == 1:
            self.spans[path] = Span(key, None)
            return path
        index = self.array_lengths.get(path, 0)
        self.array_lengths[path] = index + 1
        self.spans[*path, index] = Span((start, self.at), None)
        return (*path, index)

    def dotted_key(self, path: KeyPath) -> tuple[KeyPath, Range]:
        while True:
            match = self.take(self.key)
            name = match[1]
            path = (*path, toml_rs.loads(f"key = {name}")["key"] if name[0] in "\"'" else name)
            self.spans.setdefault(path, Span(match.span(1), None))
            if not match[2]:
                return path, match.span(1)
            if path in self.array_lengths:
                path = (*path, self.array_lengths[path] - 1)

    def pair(self, table: KeyPath) -> None:
        path, key = self.dotted_key(table)
        self.at += 1
        self.spans[path] = Span(key, self.value(path))

    def value(self, path: KeyPath) -> Range:
        opener = self.peek()
        start = self.at
        if opener not in "[{":
            return self.take(self.scalar).span()
        self.at += 1
        index = 0
        while (char := self.peek()) not in "]}":
            if char == ",":
                self.at += 1
            elif opener == "{":
                self.pair(path)
            else:
                element = self.value((*path, index))
                self.spans[*path, index] = Span(element, element)
                index += 1
        self.at += 1
        return start, self.at
