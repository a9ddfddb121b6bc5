"""An archive's compiled scripts, to text and back without losing a byte."""

import math
import re
import struct
from collections import defaultdict, deque
from collections.abc import Iterator

import numpy as np

from modwright import Refusal, SourceFile

from ..wording import messages
from .script import INT_MAX, INT_MIN, Script
from .store import COMPILED_MARK
from .table import BALANCE, FIELDS, LIST, TABLE

_INTEGER, _FLOAT, _TAG, _COMMAND, _STRING, _SEPARATOR, _LINK_TABLE, _LINK_KEY = 2, 4, 5, 6, 7, 8, 9, 10
_TOKEN = struct.Struct("<Bi")
_PLAIN_TAG = re.compile(r"\[[^\[\]\r\n\0]*\]")
_PLAIN_STRING = re.compile(r"[^`\0]*")
_PLAIN_KEY = re.compile(r"[^`<>\r\n\0]*")


def _fault(code: str, label: str, offset: int) -> Refusal:
    return Refusal(messages.finding(code, SourceFile(label).whole(), offset=offset))


class StringTable:
    """`stringtable.bin`. Every script indexes it, so strings are only ever appended."""

    def __init__(self, content: bytes, label: str) -> None:
        count = int.from_bytes(content[:4], "little")
        if 4 * (count + 2) > len(content):
            raise _fault("broken-archive.strings", label, 0)
        self._content = content
        self._offsets = np.frombuffer(content, "<u4", count + 1, 4).astype(np.int64) + 4
        wrong = np.diff(self._offsets, prepend=4 * (count + 2)) < 0
        if (wrong := wrong | (self._offsets > len(content))).any():
            raise _fault("broken-archive.strings", label, 4 + 4 * int(wrong.argmax()))
        self._lengths = np.diff(self._offsets)
        self.count = count
        self.added: dict[bytes, int] = {}

    def __getitem__(self, index: int) -> bytes:
        return self._content[self._offsets[index] : self._offsets[index + 1]]

    def index(self, string: bytes) -> int:
        """The number of a string, which is appended if it is new."""
        if string not in self.added:
            for index in np.flatnonzero(self._lengths == len(string)).tolist():
                if self[index] == string:
                    return int(index)
        return self.added.setdefault(string, self.count + len(self.added))

    def to_bytes(self) -> bytes:
        ends = self._offsets[-1] + np.cumsum([len(string) for string in self.added], dtype=np.int64)
        offsets = np.concatenate([self._offsets, ends]) - 4 + 4 * len(self.added)
        old = self._content[4 * (self.count + 2) : self._offsets[-1]]
        count = struct.pack("<I", self.count + len(self.added))
        return b"".join([count, offsets.astype("<u4").tobytes(), old, *self.added])


class Compiler:
    """Turns the scripts of one archive into text and back."""

    def __init__(self, strings: StringTable, encoding: str) -> None:
        self.strings, self._encoding = strings, encoding

    def to_text(self, content: bytes, label: str) -> str:
        """A script laid out with a record or a list entry on each line."""
        lines = ["#PVF_File", ""]
        depth, width, in_table = 0, 2, False
        row: list[str] = []
        fields: list[str] = []
        for text, _ in self._tokens(content, label):
            if row and (text.startswith("[") or len(row) == width):
                lines.append("\t" * depth + "\t".join(row))
                fields, row = row, []
            if not text.startswith("["):
                row.append(text)
                continue
            in_table = (in_table or text == TABLE) and text != "[/independent drop]"
            nested = in_table and text != TABLE
            lines.append("\t\t" * nested + text)
            if in_table and (text == TABLE or text.startswith("[/")):
                depth, width = 1, FIELDS
            elif text == LIST:
                depth, width = 1 + 2 * nested, 1 if nested and fields[-1:] == ["2"] else 2
            else:
                depth, width = 1 + 2 * nested, 3 if text == BALANCE else FIELDS
        return "\n".join([*lines, "\t" * depth + "\t".join(row), ""] if row else [*lines, ""])

    def _tokens(self, content: bytes, label: str) -> Iterator[tuple[str, bytes]]:
        """Each token's text and bytes. What has no faithful spelling is given as `{type=value}`."""
        stop = len(content) - (len(content) - 2) % 5
        if len(content) - stop > 3 or any(content[stop:]):
            raise _fault("broken-archive.script", label, stop)
        at = 2
        while at < stop:
            kind, value = _TOKEN.unpack_from(content, at)
            is_link = (
                kind == _LINK_TABLE and 0 <= value < 10**9 and at + 5 < stop and content[at + 5] == _LINK_KEY
            )
            key = self._string(content, at + 5, label) if is_link else ""
            text: str | None
            if is_link and _PLAIN_KEY.fullmatch(key):
                text, size = f"<{value}::{key}>", 10
            else:
                text, size = self._spelling(content, at, label), 5
            yield text or f"{{{kind}={value}}}", content[at : at + size]
            at += size

    def _spelling(self, content: bytes, at: int, label: str) -> str | None:
        """The text of the one token at an offset, if it has a faithful one."""
        kind, value = _TOKEN.unpack_from(content, at)
        if kind == _INTEGER:
            return str(value)
        if kind == _FLOAT:
            [number] = struct.unpack_from("<f", content, at + 1)
            return np.format_float_positional(np.float32(number), trim="0") if math.isfinite(number) else None
        if kind == _TAG:
            tag = self._string(content, at, label)
            return tag if _PLAIN_TAG.fullmatch(tag) else None
        if kind in (_STRING, _COMMAND, _SEPARATOR):
            string = self._string(content, at, label)
            if _PLAIN_STRING.fullmatch(string):
                return f"`{string}`" if kind == _STRING else f"{{{kind}=`{string}`}}"
        return None

    def _string(self, content: bytes, at: int, label: str) -> str:
        index = _TOKEN.unpack_from(content, at)[1]
        if not 0 <= index < self.strings.count:
            raise _fault("broken-archive.string_index", label, at)
        return self.strings[index].decode(self._encoding, "surrogateescape")

    def to_binary(self, script: Script, old: bytes) -> bytes:
        """Compile a script. Tokens that `old` has keep their bytes, as a string may have two numbers."""
        known: defaultdict[str, deque[bytes]] = defaultdict(deque)
        for text, stored in self._tokens(old, script.file.path):
            if stored[0] != _INTEGER:
                known[text].append(stored)
        parts = [COMPILED_MARK]
        for token, text in enumerate(script.texts):
            if stock := known.get(text):
                parts.append(stock.popleft() if len(stock) > 1 else stock[0])
                continue
            try:
                parts.append(self._compile(script.kinds[token], text))
            except UnicodeEncodeError:
                raise Refusal(
                    script.finding("undecodable-name.write", token, encoding=self._encoding)
                ) from None
            except (struct.error, OverflowError, ValueError):
                raise Refusal(script.finding("syntax-error.not_a_token", token)) from None
        return b"".join(parts) + bytes((len(old) - 2) % 5)

    def _compile(self, kind: str, text: str) -> bytes:
        if kind == "int" and INT_MIN <= int(text) <= INT_MAX:
            return _TOKEN.pack(_INTEGER, int(text))
        if kind == "float":
            return struct.pack("<Bf", _FLOAT, float(text))
        if kind == "tag":
            return self._indexed(_TAG, text)
        if kind == "string":
            return self._indexed(_STRING, text[1:-1])
        if kind == "link":
            table, key = text[1:-1].partition("`")[0].split("::", 1)
            return _TOKEN.pack(_LINK_TABLE, int(table)) + self._indexed(_LINK_KEY, key)
        if kind == "raw":
            number, value = text[1:-1].split("=", 1)
            if value.startswith("`"):
                return self._indexed(int(number), value[1:-1])
            return _TOKEN.pack(int(number), int(value))
        raise ValueError(text)

    def _indexed(self, kind: int, string: str) -> bytes:
        return _TOKEN.pack(kind, self.strings.index(string.encode(self._encoding, "surrogateescape")))
