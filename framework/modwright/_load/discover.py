"""Stage 1: from the paths that a user gave to the root of each mod."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import importlib_resources

from .._diagnostics.findings import Finding, Refusal
from .._diagnostics.messages import messages
from .._diagnostics.source import SourceFile
from .cache import Cache
from .files import MAX_FOLDER_DEPTH, ModPath, index_folder, index_zip, is_clutter, is_toml, stamp, unreadable

MANIFEST = "mod.toml"
PROJECT_FILE = "modwright.toml"
# Mods are found at any depth, but stray TOML and zips are taken for broken mods only this near.
_NEAR = 3
_OTHER_ARCHIVES = (".rar", ".7z", ".tar.gz", ".tgz")
_TOOL_FILES = {
    PROJECT_FILE,
    *("pyproject.toml", "taplo.toml", "ruff.toml", "uv.toml", "poetry.toml", "cargo.toml", "mise.toml"),
    *("typos.toml", "_typos.toml", "book.toml", "tombi.toml", "pixi.toml", "cliff.toml", "reuse.toml"),
}

StrPath = str | os.PathLike[str]


@dataclass
class Candidate:
    """Something that is, or was meant to be, a mod."""

    path: str
    root: ModPath | None = None
    findings: list[Finding] = field(default_factory=list)

    @cached_property
    def real_path(self) -> str:
        return real_path(self.path)


def bundled_mods() -> Path:
    """The folder of the mods that ship with Modwright: `base` and the examples."""
    return Path(str(importlib_resources.files("modwright_mods")))


def is_content_name(name: str) -> bool:
    """Whether a mod's file of this name is read as content: any TOML but a tool's, such as pyproject.toml."""
    return is_toml(name) and name.lower() not in _TOOL_FILES


def discover(paths: Iterable[StrPath], cache: Cache | None = None) -> list[Candidate]:
    """Every mod under the paths, once each, in an order that does not depend on theirs."""
    found: dict[str, Candidate] = {}
    cache = cache or Cache()
    for path in sorted(map(Path, paths)):
        for candidate in _given(path, cache):
            found.setdefault(candidate.real_path, candidate)
    return list(found.values())


def real_path(path: str | Path) -> str:
    """One spelling for a path. Inside a zip, it may hold names that the system could not even look up."""
    with suppress(OSError, ValueError):
        return os.path.realpath(path, strict=True)
    path = Path(path)
    # `Path.exists` would raise for a name that is too long.
    on_disk = next(filter(os.path.exists, (path, *path.parents)), None)
    return str(Path(os.path.realpath(on_disk), path.relative_to(on_disk)) if on_disk else path)


def _given(path: Path, cache: Cache) -> list[Candidate]:
    try:
        if path.name.lower() == MANIFEST and path.is_file():
            path = path.parent
        if not path.exists():
            siblings = [p.as_posix() for p in path.parent.iterdir()] if path.parent.is_dir() else []
            return [_fault(path.as_posix(), "path-not-found", near=siblings)]
        if not path.is_dir():
            return _in_file(path, cache) or [_fault(path.as_posix(), "no-mod-found.file")]
        return _in_folder(path, 0, cache) or [_fault(path.as_posix(), "no-mod-found")]
    except (OSError, ValueError) as error:
        return [Candidate(path.as_posix(), None, [unreadable(path.as_posix(), error)])]


def _in_folder(folder: Path, depth: int, cache: Cache) -> list[Candidate]:
    label = folder.as_posix()
    try:
        names = sorted(name for name in os.listdir(folder) if not is_clutter(name))  # noqa: PTH208
        if MANIFEST in map(str.lower, names):
            candidate = Candidate(label)
            candidate.root = index_folder(folder, candidate.findings)
            return [candidate]
        found: list[Candidate] = []
        is_environment = "pyvenv.cfg" in names
        for name in names if depth < MAX_FOLDER_DEPTH and not is_environment else ():
            child = folder / name
            if not child.is_dir():
                found += _in_file(child, cache)
            elif depth < _NEAR or not child.is_symlink():
                found += _in_folder(child, depth + 1, cache)
        if depth >= _NEAR:
            found = [candidate for candidate in found if candidate.root]
    except Refusal as refusal:
        return [Candidate(label, None, refusal.findings)]
    except OSError as error:
        return [Candidate(label, None, [unreadable(label, error)])]
    has_content = any(is_content_name(name) or is_hidden_txt(name) for name in names)
    if has_content and all(f.code == "missing-manifest" for c in found for f in c.findings if not c.root):
        return found if any(candidate.root for candidate in found) else [_no_manifest(label, names)]
    return found


def _in_file(file: Path, cache: Cache) -> list[Candidate]:
    label = file.as_posix()
    if label.lower().endswith(_OTHER_ARCHIVES):
        return [_fault(label, "bad-zip.other")]
    if not label.lower().endswith(".zip") or not file.is_file():
        return []
    try:
        root = cache.recall(("zip", label, stamp(file.stat())), lambda: index_zip(file))
    except Refusal as refusal:
        return [Candidate(label, None, refusal.findings)]
    mods = [Candidate(str(folder), folder) for folder in _mods_below(root)]
    return mods or [_no_manifest(label, [path.name for path in root.walk()])]


def _mods_below(folder: ModPath) -> Iterator[ModPath]:
    if (folder / MANIFEST).is_file():
        yield folder
    else:
        for child in folder.iterdir():
            yield from _mods_below(child)


def is_hidden_txt(name: str) -> bool:
    """Notepad adds `.txt`, and Explorer hides it."""
    return name.lower().endswith(".toml.txt")


def _no_manifest(label: str, names: list[str]) -> Candidate:
    misnamed = any(name.lower() in ("mod.toml.txt", "mod.toml.toml") for name in names)
    return _fault(label, "missing-manifest.txt" if misnamed else "missing-manifest")


def _fault(label: str, key: str, near: Iterable[str] = ()) -> Candidate:
    return Candidate(
        label, None, [messages.finding(key, SourceFile(label).whole(), name=label, near=list(near))]
    )
