"""Editing TOML files that people wrote: comments, spacing, line endings and a byte order mark all stay."""

from __future__ import annotations

import codecs
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import unified_diff
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from .._diagnostics.findings import Refusal
from .._toml.reading import read_toml
from .._toml.spans import KeyPath, Range
from ._disk import Data, StrPath
from ._lock import edit_lock
from ._toml_edit import Editor, spliced
from ._toml_layout import Layout
from ._toml_values import changed, leaves, same_value, spell, spell_key, value_at
from ._wording import wording
from ._write import replace_files, write_atomic


@dataclass(frozen=True)
class TomlFile:
    """A TOML file being edited. Each edit gives a new one, in which all else stays as its author wrote it.

    A path into it is a tuple of keys and indexes, such as `("patch", 0, "set")`.
    """

    path: Path
    saved: bytes | None
    """What was on the disk; None for a new file."""
    text: str

    @classmethod
    def open(cls, path: StrPath) -> TomlFile:
        """Read a file, or start an empty one if there is none. Raises Refusal if it is not TOML."""
        file = cls._unchecked(Path(path))
        read_toml(file.saved or b"", Path(path).as_posix())
        return file

    @classmethod
    def _unchecked(cls, path: Path) -> TomlFile:
        """Also one that is not TOML, whose text is to be mended first."""
        saved = _read(path)
        return cls(path, saved, _text(saved))

    @cached_property
    def data(self) -> dict[str, Any]:
        return read_toml(self.text.encode(), self.path.as_posix())[1]

    def get(self, at: KeyPath) -> Any:
        """The value at a path, or None."""
        return value_at(self.data, at)

    def with_value(self, at: KeyPath, value: Any) -> TomlFile:
        """The file with a value set, added or, for None, removed. An index one past the end appends.

        Only what differs is rewritten. What is removed or moved takes the comment directly above it and
        the one that ends its line. Raises Refusal if the result would not read as asked.
        """
        if same_value(self.get(at), value):
            return self
        with suppress(Refusal, ValueError):
            wanted = changed(self.data, at, value)
            is_unfinished = self.text and not self.text.endswith("\n")
            editor = Editor(self.text + "\n" if is_unfinished else self.text, at)
            if value is None:
                editor.remove(at)
            else:
                editor.change(self.data, wanted)
            keeps_its_end = is_unfinished and self.get(at) is not None
            edited = replace(self, text=editor.text.removesuffix("\n") if keeps_its_end else editor.text)
            if dict(leaves(edited.data)) == dict(leaves(wanted)):
                return edited
        raise Refusal(wording.text("cannot_edit", path=self.path.name))

    def spelling(self, at: KeyPath, *, key: bool = False) -> str | None:
        """A value or its key, as it is written. None if no one piece of text holds it."""
        spans = self._spans(at, key)
        return self.text[slice(*spans[0])] if spans else None

    def respelled(self, keys: Mapping[KeyPath, str], values: Mapping[KeyPath, Any]) -> TomlFile:
        """The file with keys renamed wherever they stand and values replaced, all in one pass.

        Each path must have a `spelling`, and none may lie within a replaced value.
        """
        edits: dict[Range, str] = {}
        for at, name in keys.items():
            for span in self._spans(at, key=True):
                old = self.text[slice(*span)]
                edits[span] = spell(name, like=old) if old.startswith("'") else spell_key(name)
        for at, value in values.items():
            (span,) = self._spans(at, key=False)
            old = self.text[slice(*span)]
            edits[span] = f"[{old}]" if same_value(value, [self.get(at)]) else spell(value, like=old)
        edited = replace(self, text=spliced(self.text, edits))
        read_toml(edited.text.encode(), self.path.as_posix())
        return edited

    def to_bytes(self) -> bytes:
        saved = self.saved or b""
        text = self.text.replace("\n", "\r\n") if _is_crlf(saved) else self.text
        return text.encode("utf-8-sig" if saved.startswith(codecs.BOM_UTF8) else "utf-8")

    def diff(self) -> str:
        """What saving would change, as a unified diff."""
        before, after = (re.findall(r".*\n|.+", text) for text in (_text(self.saved), self.text))
        return "".join(line.rstrip("\r\n") + "\n" for line in unified_diff(before, after, n=2))

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self.text)

    def _spans(self, at: KeyPath, key: bool) -> list[Range]:
        if key:
            return self._layout.key_uses.get(at, [])
        span = self._layout.value_span(at)
        return [span] if span else []


class TomlEdits(dict[Path, TomlFile]):
    """Edited TOML files by path, which are saved together or not at all."""

    def file(self, path: Path) -> TomlFile:
        """The file with its edits so far."""
        return self.get(path) or TomlFile.open(path)

    def put(self, path: Path, at: KeyPath, value: Any) -> None:
        """`TomlFile.with_value`, on one of the files."""
        self[path] = self.file(path).with_value(at, value)

    def save(self) -> None:
        """Raises Refusal, and writes nothing, if a file has changed since it was opened."""
        with edit_lock(*self):
            if len(self) == 1 and all(path.parent.is_dir() for path in self):
                # One file needs no journal.
                [(path, file)] = self.items()
                write_atomic(path, file.to_bytes(), verify=lambda _: self._require_unchanged())
            else:
                replace_files({path: self._writer(file) for path, file in self.items()}, keep_backups=False)

    def _writer(self, file: TomlFile) -> Data:
        def write(stream: IO[bytes]) -> None:
            stream.write(file.to_bytes())
            self._require_unchanged()

        return write

    def _require_unchanged(self) -> None:
        """Asked as late as can be, since a text editor takes no lock."""
        for path, file in self.items():
            if _read(path) != file.saved:
                raise Refusal(wording.text("changed_meanwhile", path=path.name))


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _is_crlf(data: bytes) -> bool:
    return 0 < data.count(b"\n") == data.count(b"\r\n")


def _text(data: bytes | None) -> str:
    text = (data or b"").decode("utf-8-sig", errors="replace").lstrip("\ufeff")
    return text.replace("\r\n", "\n") if _is_crlf(data or b"") else text
