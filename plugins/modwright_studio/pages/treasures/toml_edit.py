"""Changing one table of a TOML file, and leaving every other character as its author wrote it."""

from __future__ import annotations

import codecs
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher, unified_diff
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable

from modwright import Refusal, as_toml, read_toml

from .wording import messages

KeyPath = tuple[str | int, ...]
_WIDEST_LINE = 100


@dataclass(frozen=True)
class TomlFile:
    """A file's bytes on disk (None if it is new), and the text that is to replace them."""

    path: Path
    saved: bytes | None
    text: str

    @classmethod
    def open(cls, path: Path) -> TomlFile:
        saved = path.read_bytes() if path.exists() else None
        return cls(path, saved, _text(saved))

    @property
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
        data = self.data
        if same(value_at(data, at), value):
            return self
        try:
            edited = replace(self, text=self._edited(data, at, value))
            if same(_filled(edited.data), _filled(_with(data, at, value))):
                return edited
        except (TOMLKitError, Refusal, UnicodeError):
            pass
        raise Refusal(messages.text("cannot_edit", file=self.path.name))

    def _edited(self, data: dict[str, Any], at: KeyPath, value: Any) -> str:
        old = value_at(data, at)
        is_inline = re.search(rf"(?m)^[ \t]*{at[0]}[ \t]*=", self.text)
        if old is None and not is_inline:
            gap = "" if not self.text.strip() else "\n" * max(0, 2 - _final_newlines(self.text))
            return self.text + gap + _new_table(at, value)
        # tomlkit counts the comments above the next header as this table's, so they are kept from it.
        cut = self._end_of(at, old)
        head, tail = self.text[:cut], self.text[cut:]
        document = tomlkit.parse(head)
        _sync(document, at[0], _parsed(head).get(str(at[0])), _with(_parsed(head), at, value)[at[0]])
        edited = document.as_string()
        ending = head[len(head.rstrip("\r\n")) :]
        return edited.rstrip("\r\n") + ending + tail if edited.strip() else tail.lstrip("\n")

    def _end_of(self, at: KeyPath, whole: Any) -> int:
        """The first gap before a header, or before the end, above which the value is complete."""
        start = read_toml(self.text.encode(), "")[0].toml(*at).locate()
        for gap in re.finditer(r"(?m)^(?:[ \t]*(?:#.*)?\r?\n)*+(?:[ \t]*\[|(?:[ \t]*#.*)?\Z)", self.text):
            if start and self.text.count("\n", 0, gap.start()) >= start.line:
                try:
                    if same(value_at(_parsed(self.text[: gap.start()]), at), whole):
                        return gap.start()
                except Refusal:
                    continue  # It lay inside a string or an array.
        return len(self.text)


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
    return {key: value for key, value in data.items() if value != []}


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
