"""Saving a tuned value as a patch, beside whatever the file already holds."""

from __future__ import annotations

import os
import re
from collections.abc import MutableMapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from modwright import LoadError, Refusal
from modwright.files import as_toml, read_toml, write_atomic

from ..protocol import Axis
from ..running.variant import patch_text
from ..wording import messages
from .dial import Dial, first_fault, present_value

FILE_NAME = "tuned.toml"
_MANIFEST_IN_ANY_CASE = "[Mm][Oo][Dd].[Tt][Oo][Mm][Ll]"


def save_patch(turned: Dial, value: int, target: Path) -> list[Path]:
    """Returns the files written. A refusal still tells the answer, which took long to find."""
    try:
        files = files_to_save(turned, value, target)
        with ExitStack() as undo:
            for file, text in files.items():
                for folder in reversed([folder for folder in file.parents if not folder.exists()]):
                    folder.mkdir()
                    undo.callback(folder.rmdir)
                write_atomic(file, text)
                undo.callback(file.unlink)  # Only a new manifest has a write after it that can fail.
            undo.pop_all()
    except (Refusal, OSError) as error:
        reasons = error.reasons if isinstance(error, Refusal) else [str(error)]
        raise Refusal(*reasons, messages.text("unsaved_answer", path=turned.axis.path, value=value)) from None
    return list(files)


def files_to_save(turned: Dial, value: int, target: Path) -> dict[Path, str]:
    """A folder gets `tuned.toml`, after a manifest if it has none. Refuses a patch that would do nothing."""
    is_file = target.suffix.lower() == ".toml" and not target.is_dir()
    file = target if is_file else target / FILE_NAME
    folders = [folder for folder in file.resolve().parents if folder.exists()]
    root = next((folder for folder in folders if any(folder.glob(_MANIFEST_IN_ANY_CASE))), None)
    if not is_file and (target.is_file() or (root is None and any(target.glob("[!.]*")))):
        raise Refusal(messages.text("not_a_mod", path=target.as_posix()))
    require_writable(folders[0])
    text = _with_patch(file.read_bytes() if file.exists() else b"", file, turned.axis, value)
    read_toml(text.encode(), file.as_posix())  # Its `patch` may be something other than a list.
    if root:
        _verify(turned, value, file, root, {str(file): text})
    elif not is_file:
        manifest = _manifest(target, turned.axis)
        with TemporaryDirectory() as trial:
            Path(trial, "mod.toml").write_text(manifest, "utf-8")
            _verify(turned, value, file, Path(trial), {str(Path(trial, FILE_NAME)): text})
        return {target / "mod.toml": manifest, file: text}
    return {file: text}


def require_writable(folder: Path) -> None:
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise Refusal(messages.text("no_folder", path=folder.as_posix()))


def _manifest(root: Path, axis: Axis) -> str:
    name = re.sub("[^a-z0-9]+", "_", root.resolve().name.lower()).strip("_")
    name = name if name[:1].isalpha() else f"tuned_{name}".rstrip("_")
    owner = axis.id.partition(":")[0]
    return f'id = "{name}"\nversion = "1.0.0"\n' + f'\n[depends]\n{owner} = "*"\n' * (owner != "base")


def _with_patch(old: bytes, file: Path, axis: Axis, value: int) -> str:
    read_toml(old, file.as_posix())
    text = old.decode("utf-8-sig")
    mark, newline = "\ufeff" * old.startswith(b"\xef\xbb\xbf"), "\r\n" if "\r\n" in text else "\n"
    try:
        document = tomlkit.parse(text)
    except TOMLKitError as error:
        raise Refusal(messages.text("cannot_edit", path=file.as_posix(), cause=str(error))) from None
    ids = axis.id, axis.id.partition(":")[2]
    patches: Any = document.get("patch")
    for patch in reversed(patches) if isinstance(patches, list) else ():  # The last one counts.
        same = isinstance(patch, dict) and patch.get("kind") == axis.kind and patch.get("id") in ids
        if same and _replace(patch.get("set"), axis.path, value):
            return mark + tomlkit.dumps(document)
    if isinstance(patches, Array):
        patches.append(tomlkit.value(as_toml({"kind": axis.kind, "id": axis.id, "set": {axis.path: value}})))
        return mark + tomlkit.dumps(document)
    gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
    return mark + text + (gap + patch_text(axis, "set", value)).replace("\n", newline)


def _replace(table: Any, path: str, value: int) -> bool:
    """Quoted and bare dotted keys mean the same, so look down every key that starts the path."""
    for key in list(table) if isinstance(table, MutableMapping) else ():
        if key == path:
            table[key] = value
            return True
        if path.startswith(f"{key}.") and _replace(table[key], path[len(key) + 1 :], value):
            return True
    return False


def _verify(turned: Dial, value: int, file: Path, root: Path, unsaved: dict[str, str]) -> None:
    source = turned.bench.variant.source
    source = replace(source, mods=(*source.mods, str(root)), unsaved=tuple(unsaved.items()))
    try:
        found = present_value(turned.bench.on(source), turned.axis)
    except LoadError as error:
        raise Refusal(
            messages.text("not_saved", path=file.as_posix(), value=value, cause=first_fault(error))
        ) from None
    if found != value:
        raise Refusal(messages.text("overridden", path=file.as_posix(), value=value, found=found))
