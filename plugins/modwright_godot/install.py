"""Copying the add-on into a project without losing anything that its developer wrote."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import importlib_resources

from modwright import Refusal
from modwright.files import edit_lock, guard_inside, guard_output, recover_saves, replace_files

from .wording import messages

RECORD = ".installed.json"
"""Holds the hash of each file as it was installed, which tells an earlier copy from an edited one."""


@dataclass(frozen=True)
class Installed:
    folder: Path
    written: list[str]
    removed: list[str]


def install_addon(project: Path, *, force: bool = False) -> Installed:
    if project.name == "project.godot":
        project = project.parent
    if not (project / "project.godot").is_file():
        raise Refusal(messages.text("no_project", path=project.as_posix()))
    folder = project / "addons" / "modwright"
    guard_inside(folder, project)
    with edit_lock(project / "project.godot"):
        recover_saves(folder)
        return _update(folder, force)


def _update(folder: Path, force: bool) -> Installed:
    guard_inside(folder / RECORD, folder)
    guard_output(folder / RECORD, _read_record, force=force)
    try:
        earlier = _read_record(folder / RECORD)
    except (OSError, ValueError):
        earlier = {}
    shipped = _shipped_files()
    hashes = {name: _hash(data) for name, data in shipped.items()}

    changes = {}
    for name, data in shipped.items():
        path = folder / name
        guard_inside(path, folder)
        present = _hash(path.read_bytes()) if path.is_file() else None
        if present == hashes[name]:
            continue
        if present not in (None, earlier.get(name)) and not force:
            raise Refusal(messages.text("edited", path=path.as_posix()))
        changes[path] = data
    written = [path.relative_to(folder).as_posix() for path in changes]

    removed = []
    for name in sorted(earlier.keys() - shipped.keys()):
        path = folder / name
        guard_inside(path, folder)
        if path.is_file() and _hash(path.read_bytes()) == earlier[name]:
            removed.append(name)

    if hashes != earlier:
        changes[folder / RECORD] = (json.dumps({"format": 1, "files": hashes}, indent=2) + "\n").encode()
    replace_files(changes, keep_backups=False)
    for name in removed:
        (folder / name).unlink()
        # Godot keeps one of these beside each script.
        (folder / f"{name}.uid").unlink(missing_ok=True)
    return Installed(folder, written, removed)


def _shipped_files() -> dict[str, bytes]:
    home = Path(str(importlib_resources.files("modwright_godot_addons"))) / "modwright"
    files = sorted(path for path in home.rglob("*") if path.is_file())
    return {path.relative_to(home).as_posix(): path.read_bytes() for path in files}


def _read_record(path: Path) -> dict[str, str]:
    record = json.loads(path.read_bytes())
    if not isinstance(record, dict) or not isinstance(record.get("files"), dict):
        raise ValueError(f"{path} is not a record of installed files")
    return dict(record["files"])


def _hash(data: bytes) -> str:
    # Git may check the same file out with CRLF.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()
