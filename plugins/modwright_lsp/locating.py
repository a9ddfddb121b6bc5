"""From an open file to what must be loaded to judge it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from modwright.files import find_project

from .document import identity
from .outline import Tree, keys_at, text_at

MANIFEST = "mod.toml"
PROJECT_FILE = "modwright.toml"
BASE = "base"
ManifestReader = Callable[[Path], Tree]


@dataclass(frozen=True)
class Sources:
    """The arguments of one load."""

    base: Path | None
    """None for the bundled one."""
    mods: tuple[Path, ...]
    mod_list: Path | None = None


def manifest_in(folder: Path) -> Path | None:
    """Letter case is ignored, as the loader ignores it."""
    found = [path for path in _children(folder) if path.name.lower() == MANIFEST]
    return found[0] if found else None


def mod_folder(file: Path) -> Path | None:
    return next(filter(manifest_in, file.parents), None)


def locate(folder: Path, read_manifest: ManifestReader) -> Sources | None:
    """For a mod's folder, or for any under a `modwright.toml`. Raises Refusal if that file has a fault."""
    project = find_project(folder)
    base = _folder_of(project.base) if project and project.base else None
    mods = [_folder_of(path) for path in project.mods_to_load()] if project else []
    mod_list = project.mod_list if project else None
    if not manifest_in(folder):
        return Sources(base, tuple(mods), mod_list) if project else None
    mod_id = text_at(read_manifest(folder), "id")
    if mod_id == BASE or (base and _holds(base, folder)):
        return Sources(base if base and _holds(base, folder) else folder, tuple(mods), mod_list)
    if any(_holds(path, folder) for path in mods):
        return Sources(base, tuple(mods), mod_list)
    if mods:
        return Sources(base, (*_without_copy(mods, mod_id, read_manifest), folder), mod_list)
    return Sources(base, _with_dependencies(folder, read_manifest))


def neighbours(folder: Path, read_manifest: ManifestReader) -> dict[str, Path]:
    """The mods in a folder, by id."""
    return {text_at(read_manifest(child), "id"): child for child in _children(folder) if manifest_in(child)}


def _with_dependencies(folder: Path, read_manifest: ManifestReader) -> tuple[Path, ...]:
    """A mod, and the mods beside it that it names, directly or not."""
    chosen = [folder]
    beside: dict[str, Path] | None = None
    for mod in chosen:
        manifest = read_manifest(mod)
        for name in {*keys_at(manifest, "depends"), *keys_at(manifest, "optional")} - {BASE}:
            if beside is None:
                beside = neighbours(folder.parent, read_manifest)
                beside.pop(text_at(read_manifest(folder), "id"), None)
            if name in beside and beside[name] not in chosen:
                chosen.append(beside[name])
    return tuple(sorted(chosen))


def _without_copy(paths: Iterable[Path], mod_id: str, read_manifest: ManifestReader) -> list[Path]:
    """The mod being edited takes the place of an installed copy of itself, as it does in `check`."""
    kept = []
    for path in paths:
        if manifest_in(path):
            kept += [path] if text_at(read_manifest(path), "id") != mod_id else []
            continue
        within = neighbours(path, read_manifest)
        if within.pop(mod_id, None):
            kept += [
                *within.values(),
                *(child for child in _children(path) if child.suffix.lower() == ".zip"),
            ]
        else:
            kept.append(path)
    return kept


def _children(folder: Path) -> list[Path]:
    try:
        return [folder / name for name in sorted(os.listdir(folder))]  # noqa: PTH208
    except OSError:
        return []


def _folder_of(path: Path) -> Path:
    return path.parent if path.name.lower() == MANIFEST else path


def _holds(outer: Path, inner: Path) -> bool:
    return Path(identity(inner)).is_relative_to(identity(outer))
