"""`modwright.toml`: where a game's base and mods are, so that no command and no editor needs flags."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from .._diagnostics.findings import Finding, Refusal
from .._diagnostics.source import Place
from .._load.discover import PROJECT_FILE, discover
from .._load.files import backslash_notes, unreadable
from .._toml.reading import MAX_FILE_BYTES, read_toml
from ._disk import StrPath
from ._wording import wording


@dataclass(frozen=True)
class Project:
    """What a `modwright.toml` says. Its paths are absolute, and all but `mod_list` exist."""

    file: Path
    base: Path | None
    mods: tuple[Path, ...]
    mod_list: Path | None = None

    def mods_to_load(self) -> list[Path]:
        """`mods` without the folders that hold no mod yet, as a new game's does."""
        return [path for path in self.mods if not _holds_no_mod(path)]


def find_project(folder: StrPath = ".") -> Project | None:
    """Read the nearest `modwright.toml` in a folder or above it. Raises Refusal with its faults."""
    start = Path(os.path.abspath(folder))  # noqa: PTH100 (links stay as the user spelled them)
    for each in (start, *start.parents):
        if os.path.isfile(each / PROJECT_FILE):  # noqa: PTH113 (never raises)
            return _read(each / PROJECT_FILE)
    return None


def _read(path: Path) -> Project:
    from .._load.validate import read_model
    from ._project_model import ProjectFile

    label = shortest(path)
    try:
        with path.open("rb") as stream:
            file, data = read_toml(stream.read(MAX_FILE_BYTES + 1), label)
    except OSError as error:
        raise Refusal(unreadable(label, error)) from None
    is_one_path = isinstance(data.get("mods"), str)
    if is_one_path:
        data["mods"] = [data["mods"]]
    findings: list[Finding] = []
    written, _ = read_model(ProjectFile, data, file.toml, findings)

    def beside(text: str) -> Path:
        return Path(os.path.normpath(path.parent / text.replace("\\", "/")))

    def located(text: str, place: Place) -> Path:
        target = beside(text)
        if not os.path.exists(target):  # noqa: PTH110 (never raises)
            notes = backslash_notes(text)
            findings.append(wording.finding("path-not-found.project", place, name=text, notes=notes))
        return target

    base = None if written.base is None else located(written.base, file.toml("base"))
    mods = []
    for index, text in enumerate(written.mods):
        mods.append(located(text, file.toml("mods") if is_one_path else file.toml("mods", index)))
    if findings:
        raise Refusal(*findings)
    return Project(path, base, tuple(mods), beside(written.mod_list) if written.mod_list else None)


def _holds_no_mod(path: Path) -> bool:
    if any(path.glob("*/mod.toml")):
        # The usual case, known without listing every mod's files.
        return False
    variants = [finding.variant for found in discover([path]) for finding in found.findings]
    return variants == ["no-mod-found"]


def shortest(path: Path) -> str:
    """A path from the working folder, as its user would type it."""
    try:
        return Path(os.path.relpath(path)).as_posix()
    except ValueError:
        # On Windows, no relative path leads to another drive.
        return path.as_posix()
