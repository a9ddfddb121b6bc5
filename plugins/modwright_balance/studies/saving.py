"""Saving a tuned value as a patch, beside whatever the file already holds."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from modwright import LoadError, Refusal
from modwright.files import TomlEdits, TomlFile, guard_inside, guard_output

from ..protocol import Axis
from ..wording import messages
from .dial import Dial, first_fault, present_value

FILE_NAME = "tuned.toml"
_MANIFEST_IN_ANY_CASE = "[Mm][Oo][Dd].[Tt][Oo][Mm][Ll]"


def save_patch(turned: Dial, value: int, target: Path, force: bool) -> list[Path]:
    """Returns the files written. A refusal still tells the answer, which took long to find."""
    try:
        files = files_to_save(turned, value, target, force)
        files.save()
    except (Refusal, OSError) as error:
        reasons = error.reasons if isinstance(error, Refusal) else [str(error)]
        raise Refusal(*reasons, messages.text("unsaved_answer", path=turned.axis.path, value=value)) from None
    return list(files)


def files_to_save(turned: Dial, value: int, target: Path, force: bool) -> TomlEdits:
    """A folder gets `tuned.toml`, after a manifest if it has none. Refuses a patch that would do nothing."""
    is_file = target.suffix.lower() == ".toml" and not target.is_dir()
    file = target if is_file else target / FILE_NAME
    if not is_file:
        guard_inside(file, target)
    folders = [folder for folder in file.resolve().parents if folder.exists()]
    root = next((folder for folder in folders if any(folder.glob(_MANIFEST_IN_ANY_CASE))), None)
    if not is_file and (target.is_file() or (root is None and any(target.glob("[!.]*")))):
        raise Refusal(messages.text("not_a_mod", path=target.as_posix()))
    require_writable(folders[0])
    # In a mod, loading it with the patch shows whether the file is content.
    guard_output(file, lambda _: root or TomlFile.open(file).data.keys() <= {"patch"}, force=force)
    edited = _with_patch(TomlFile.open(file), turned.axis, value)
    text = edited.text
    if root:
        _verify(turned, value, file, root, {str(file): text})
    elif not is_file:
        manifest = _manifest(target, turned.axis)
        with TemporaryDirectory() as trial:
            Path(trial, "mod.toml").write_text(manifest, "utf-8")
            _verify(turned, value, file, Path(trial), {str(Path(trial, FILE_NAME)): text})
        new = TomlFile(target / "mod.toml", None, manifest)
        return TomlEdits({new.path: new, file: edited})
    return TomlEdits({file: edited})


def require_writable(folder: Path) -> None:
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise Refusal(messages.text("no_folder", path=folder.as_posix()))


def _manifest(root: Path, axis: Axis) -> str:
    name = re.sub("[^a-z0-9]+", "_", root.resolve().name.lower()).strip("_")
    name = name if name[:1].isalpha() else f"tuned_{name}".rstrip("_")
    owner = axis.id.partition(":")[0]
    return f'id = "{name}"\nversion = "1.0.0"\n' + f'\n[depends]\n{owner} = "*"\n' * (owner != "base")


def _with_patch(file: TomlFile, axis: Axis, value: int) -> TomlFile:
    patches = file.get(("patch",))
    count = len(patches) if isinstance(patches, list) else 0
    ids = axis.id, axis.id.partition(":")[2]
    for index in reversed(range(count)):  # The last one counts.
        if file.get(("patch", index, "kind")) == axis.kind and file.get(("patch", index, "id")) in ids:
            keys = _keys_of(patches[index].get("set"), axis.path)
            if keys:
                return file.with_value(("patch", index, "set", *keys), value)
    return file.with_value(("patch", count), {"kind": axis.kind, "id": axis.id, "set": {axis.path: value}})


def _keys_of(table: Any, path: str) -> tuple[str, ...]:
    """Quoted and bare dotted keys mean the same, so look down every key that starts the path."""
    for key in table if isinstance(table, dict) else ():
        if key == path:
            return (key,)
        inner = _keys_of(table[key], path[len(key) + 1 :]) if path.startswith(f"{key}.") else ()
        if inner:
            return (key, *inner)
    return ()


def _verify(turned: Dial, value: int, file: Path, root: Path, unsaved: dict[str, str]) -> None:
    # The patch must work with the files as they are now, not with the copies that were played.
    origin = turned.bench.lab._origin
    now: dict[str, Any] = {"mods": (*origin.mods, str(root)), "base": origin.base}
    source = replace(turned.bench.variant.source, **now, unsaved=tuple(unsaved.items()))
    try:
        found = present_value(turned.bench.on(source), turned.axis)
    except LoadError as error:
        raise Refusal(
            messages.text("not_saved", path=file.as_posix(), value=value, cause=first_fault(error))
        ) from None
    if found != value:
        raise Refusal(messages.text("overridden", path=file.as_posix(), value=value, found=found))
