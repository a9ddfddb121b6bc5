"""Saving a tuned value as a patch, beside whatever the file already holds."""

from __future__ import annotations

import re
from collections.abc import MutableMapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import tomlkit

from modwright import LoadError, Refusal, read_toml, write_atomic

from ..protocol import Axis
from ..running.variant import patch_text
from ..wording import messages
from .dial import Dial, first_fault, present_value

FILE_NAME = "tuned.toml"


def save_patch(turned: Dial, value: int, target: Path, keep: bool = True) -> Path:
    """A folder gets `tuned.toml`, and a manifest if it has none. Nothing is kept unless it takes effect."""
    is_file = target.suffix.lower() == ".toml" and not target.is_dir()
    file = target if is_file else target / FILE_NAME
    before = file.read_bytes() if file.exists() else None
    text = _with_patch(before or b"", file, turned.axis, value)
    read_toml(text.encode(), file.as_posix())  # A file that writes its patches inline cannot take one more.
    root = next((folder for folder in file.resolve().parents if (folder / "mod.toml").is_file()), None)
    if not is_file and target.exists() and (target.is_file() or (root is None and any(target.iterdir()))):
        raise Refusal(messages.text("not_a_mod", path=target.as_posix()))
    with ExitStack() as undo:
        undo.callback(turned.bench.forget_files)
        for folder in reversed([folder for folder in file.parents if not folder.exists()]):
            folder.mkdir()
            undo.callback(folder.rmdir)
        if root is None and not is_file:
            root = target
            write_atomic(root / "mod.toml", _manifest(root, turned.axis))
            undo.callback((root / "mod.toml").unlink)
        write_atomic(file, text)
        undo.callback(file.unlink if before is None else lambda: write_atomic(file, before))
        if root:
            _verify(turned, value, root, file)
        if keep:
            undo.pop_all()
    return file


def _manifest(root: Path, axis: Axis) -> str:
    name = re.sub("[^a-z0-9]+", "_", root.resolve().name.lower()).strip("_")
    name = name if name[:1].isalpha() else f"tuned_{name}".rstrip("_")
    owner = axis.id.partition(":")[0]
    return f'id = "{name}"\nversion = "1.0.0"\n' + f'\n[depends]\n{owner} = "*"\n' * (owner != "base")


def _with_patch(old: bytes, file: Path, axis: Axis, value: int) -> str:
    read_toml(old, file.as_posix())
    text = old.decode("utf-8-sig")
    mark, newline = "\ufeff" * old.startswith(b"\xef\xbb\xbf"), "\r\n" if "\r\n" in text else "\n"
    document = tomlkit.parse(text)
    patches: Any = document.get("patch")
    for patch in patches if isinstance(patches, list) else ():
        same = isinstance(patch, dict) and (patch.get("kind"), patch.get("id")) == (axis.kind, axis.id)
        if same and _replace(patch.get("set"), axis.path, value):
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


def _verify(turned: Dial, value: int, root: Path, file: Path) -> None:
    source = turned.bench.variant.source
    is_base = isinstance(source.base, str) and Path(source.base).resolve() == root.resolve()
    turned.bench.forget_files()
    try:
        reloaded = turned.bench.on_mods(source.mods if is_base else (*source.mods, root))
        found = present_value(reloaded, turned.axis)
    except LoadError as error:
        raise Refusal(
            messages.text("not_saved", path=file.as_posix(), value=value, cause=first_fault(error))
        ) from None
    if found != value:
        raise Refusal(messages.text("overridden", path=file.as_posix(), value=value, found=found))
