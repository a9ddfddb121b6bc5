"""Editing the list's file."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .._diagnostics.findings import Refusal
from .._embedding.choices import LIST_FORMAT, Choices, parse_choices
from .._toml.spans import KeyPath
from ..files import TomlEdits, TomlFile, backup_path, write_atomic
from ..files._toml_values import spell, spell_key
from .wording import wording


class ListEdit:
    """The list with some values changed, ready to save. Comments and others' choices stay as they are."""

    def __init__(self, choices: Choices, values: Mapping[KeyPath, object]) -> None:
        path = choices.path
        if choices.is_newer:
            raise Refusal(wording.text("newer_list", path=path.as_posix()))
        saved = path.read_bytes() if path.exists() else None
        if not _is_a_list(choices):
            raise Refusal(wording.text("not_a_list", path=path.as_posix()))
        self.backup: Path | None = None
        """Where the old file goes, if it must be written afresh."""
        edited = None
        if not choices.is_damaged:
            with suppress(Refusal):
                edited = _with_values(TomlFile.open(path), values)
        if edited is None:
            self.backup = backup_path(path)
            edited = _with_values(TomlFile(path, saved, _sound_text(choices)), values)
        self._file = edited
        self.choices = parse_choices(path, edited.to_bytes())

    def save(self) -> None:
        saved = self._file.saved or b""
        if self._file.to_bytes() == saved:
            return
        if self.backup:
            write_atomic(self.backup, saved)
        TomlEdits({self._file.path: self._file}).save()


def _is_a_list(choices: Choices) -> bool:
    """A mistyped path must not turn a manifest, or a lock file, into a list."""
    if choices.is_damaged:
        return choices.path.suffix.lower() == ".toml" or "mod" in choices.data
    if "mod" in choices.data:
        return isinstance(choices.data["mod"], dict)
    return choices.data.keys() <= {"format"}


def _with_values(file: TomlFile, values: Mapping[KeyPath, object]) -> TomlFile:
    for at, value in values.items():
        if value is not None and not file.data:
            file = file.with_value(("format",), LIST_FORMAT)
        file = file.with_value(at, value)
    return file


def _sound_text(choices: Choices) -> str:
    """A list of the choices that could be read."""
    lines = [f"format = {LIST_FORMAT}"]
    for name in choices.places:
        if name in choices.off:
            lines += ["", f"[mod.{spell_key(name)}]", "enabled = false"]
        if name in choices.settings:
            lines += ["", f"[mod.{spell_key(name)}.settings]"]
            lines += [f"{spell_key(key)} = {spell(value)}" for key, value in choices.settings[name].items()]
    return "\n".join(lines) + "\n"
