"""Changing one table of a TOML file, and leaving every other character as its author wrote it."""

from __future__ import annotations

import codecs
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import SequenceMatcher, unified_diff
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable

from modwright import Refusal
from modwright.files import as_toml, read_toml, write_atomic

from .wording import messages

KeyPath = tuple[str | int, ...]
_WIDEST_LINE = 100
_MOST_TABLES = 200
_HEADER = re.compile(r"(?m)^[ \t]*\[")
# The blank lines and comments before a header, or before the end.
_GAP = re.compile(r"(?m)^(?:[ \t]*(?:#.*)?\r?\n)*+(?:[ \t]*\[|(?:[ \t]*#.*)?\Z)")


@dataclass(frozen=True)
class TomlFile:
    """A file's bytes on disk (None if it is new), and the text that is to replace them."""

    path: Path
    saved: bytes | None
    text: str

    @classmethod
    def open(cls, path: Path) -> TomlFile:
        saved = _bytes(path)
        return cls(path, saved, _text(saved))

    @cached_property
    def data(self) -> dict[str, Any]:
        return read_toml(self.text.encode(), str(self.path))[1]

    def to_bytes(self) -> bytes:
        saved = self.saved or b""
        text = self.text.replace("\n", "\r\n") if _is_crlf(saved) else self.text
        return text.encode("utf-8-sig" if saved.startswith(codecs.BOM_UTF8) else "utf-8")

    def diff(self) -> str:
        before, after = (re.findall(r".*\n|.+", text) for text in (_text(self.saved), self.text))
        return "".join(line.rstrip("\r\n") + "\n" for line in unified_diff(before, after, n=2))

    def with_value(self, at: KeyPath, value: Any) -> TomlFile:
        """The file with a value at `[a]`, `[a.b]` or `[[a]]` set, added or, for None, removed."""
        if same(value_at(self.data, at), value):
            return self
        with suppress(TOMLKitError, Refusal, ValueError):
            edited = replace(self, text=self._edited(at, value))
            if same(_filled(edited.data), _filled(_with(self.data, at, value))):
                return edited
        raise Refusal(messages.text("cannot_edit", file=self.path.name))

    def _edited(self, at: KeyPath, value: Any) -> str:
        is_inline = re.search(rf"(?m)^[ \t]*{at[0]}[ \t]*=", self.text)
        if value_at(self.data, at) is None and not is_inline:
            gap = "" if not self.text.strip() else "\n" * max(0, 2 - _final_newlines(self.text))
            return self.text + gap + _new_table(at, value)
        start, end, at = self._section(at)
        head, section, tail = self.text[:start], self.text[start:end], self.text[end:]
        old = _parsed(section)
        new = _with(old, at, value)
        if not _filled(new):
            # The blank line that parted it from the table above goes with it.
            return re.sub(r"(?<=\n)\r?\n\Z", "", head) + tail if head else tail.lstrip("\n")
        document = tomlkit.parse(section)
        _sync(document, at[0], old.get(str(at[0])), new[at[0]])
        return head + document.as_string().rstrip("\r\n") + section[len(section.rstrip("\r\n")) :] + tail

    def _section(self, at: KeyPath) -> tuple[int, int, KeyPath]:
        """Where the tables that hold a value start and end, and its path in them.

        tomlkit gets no more: it takes seconds for a megabyte, and counts the comments above the next header
        as this table's.
        """
        position = read_toml(self.text.encode(), "")[0].toml(*at).locate()
        line_end = len("\n".join(self.text.split("\n")[: position.line if position else 0]))
        start = max((header.start() for header in _HEADER.finditer(self.text, 0, line_end)), default=0)
        inner = (at[0], 0) if start and isinstance(at[-1], int) else at
        for gap in islice(_GAP.finditer(self.text, line_end), _MOST_TABLES):
            # What looks like a header may lie inside a string or an array.
            with suppress(Refusal):
                if same(value_at(_parsed(self.text[start : gap.start()]), inner), value_at(self.data, at)):
                    return start, gap.start(), inner
        return 0, len(self.text), at


class Edits(dict[Path, TomlFile]):
    """Changed files, in the order in which they are to be replaced."""

    def file(self, path: Path) -> TomlFile:
        return self.get(path) or TomlFile.open(path)

    def put(self, path: Path, at: KeyPath, value: Any) -> None:
        self[path] = self.file(path).with_value(at, value)

    def save(self) -> None:
        """Replace no file until all are written, and none has changed meanwhile."""
        self._write(list(self.values()))

    def _write(self, files: Sequence[TomlFile]) -> None:
        if files:
            last = files[-1]
            last.path.parent.mkdir(exist_ok=True)
            write_atomic(last.path, last.to_bytes(), verify=lambda _: self._write(files[:-1]))
        elif changed := [path.name for path, file in self.items() if _bytes(path) != file.saved]:
            raise Refusal(messages.text("changed_while_saving", file=changed[0]))


def _bytes(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def same(a: Any, b: Any) -> bool:
    """Equal as TOML, where 1 is not true."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    return type(a) is type(b) and a == b


def value_at(data: Any, at: KeyPath) -> Any:
    for step in at:
        inside = range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ()
        data = data[step] if step in inside else None
    return data


def _with(data: Any, at: KeyPath, value: Any) -> Any:
    if not at:
        return value
    step, inner = at[0], _with(value_at(data, at[:1]), at[1:], value)
    if isinstance(step, int):
        items = data or []
        return [*items[:step], *([] if inner is None else [inner]), *items[step + 1 :]]
    return {key: item for key, item in {**(data or {}), step: inner}.items() if item is not None}


def _filled(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value not in ([], {})}


def _parsed(text: str) -> dict[str, Any]:
    return read_toml(text.encode(), "")[1]


def _is_crlf(data: bytes) -> bool:
    return 0 < data.count(b"\n") == data.count(b"\r\n")


def _text(data: bytes | None) -> str:
    text = (data or b"").decode("utf-8-sig")
    return text.replace("\r\n", "\n") if _is_crlf(data or b"") else text


def _final_newlines(text: str) -> int:
    return text[len(text.rstrip()) :].count("\n")


def _item(value: Any) -> Any:
    written = as_toml(value)
    if isinstance(value, list) and len(written) > _WIDEST_LINE:
        written = "[\n" + "".join(f"  {as_toml(each)},\n" for each in value) + "]"
    return tomlkit.value(written.replace("\x7f", "\\u007f"))


def _table(value: Mapping[str, Any]) -> Any:
    table = tomlkit.table()
    for key, each in value.items():
        table.add(key, _item(each))
    return table


def _new_table(at: KeyPath, value: Mapping[str, Any]) -> str:
    header = f"[[{at[0]}]]" if isinstance(at[-1], int) else f"[{tomlkit.key(map(str, at)).as_string()}]"
    return f"{header}\n{_table(value).as_string()}"


def _sync(parent: Any, key: str | int, old: Any, new: Any) -> None:
    """Make `parent[key]`, which reads as `old`, read as `new`, touching only what differs."""
    if same(old, new):
        return
    node = None if old is None else parent[key]
    if new is None or (new == [] and isinstance(node, AoT)):
        del parent[key]
    elif (
        isinstance(old, list) and isinstance(new, list) and (isinstance(node, AoT) or _keeps(node, old, new))
    ):
        _sync_list(node, old, new)
    elif (
        isinstance(old, dict)
        and isinstance(new, dict)
        and (not isinstance(node, InlineTable) or _keeps(node, old.keys(), new.keys()))
    ):
        for inner in {**new, **old}:
            _sync(node, inner, old.get(inner), new.get(inner))
    else:
        parent[key] = _item(new)


def _keeps(node: Any, old: Any, new: Any) -> bool:
    """Whether to edit an inline value in place. Resizing one so spoils its spacing, but keeps comments."""
    same_shape = len(old) == len(new) if isinstance(old, list) else old == new
    return same_shape or "\n" in node.as_string()


def _sync_list(node: Any, old: list[Any], new: list[Any]) -> None:
    matcher = SequenceMatcher(None, list(map(as_toml, old)), list(map(as_toml, new)))
    for _, start, end, new_start, new_end in reversed(matcher.get_opcodes()):
        paired = min(end - start, new_end - new_start)
        for index in reversed(range(start + paired, end)):
            del node[index]
        for value in reversed(new[new_start + paired : new_end]):
            is_table = isinstance(node, AoT)
            node.insert(start + paired, added := _table(value) if is_table else _item(value))
            if is_table and not "".join(t.as_string() for t in node[: start + paired]).endswith("\n\n"):
                added.trivia.indent = "\n" if start + paired else added.trivia.indent
        for offset in range(paired):
            _sync(node, start + offset, old[start + offset], new[new_start + offset])
