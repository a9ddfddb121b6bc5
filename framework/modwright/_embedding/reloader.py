"""`modwright.Reloader`."""

from __future__ import annotations

import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from .._content.content import Content
from .._diagnostics.findings import LoadError
from .._load.files import CLOCK_TICK_NS
from .._load.pipeline import Snapshot
from .workspace import Workspace


class Reloader:
    """Content that follows its files while a game runs, and stays playable whatever is saved.

    It loads the workspace at once, and raises LoadError where `load` would.
    """

    content: Content
    """The latest that could be played."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._files = _Files(workspace._files())
        snapshot = workspace.refresh()
        if not (snapshot.ok and snapshot.content):
            raise LoadError(snapshot.diagnostics, snapshot.allowed)
        self.content = snapshot.content
        self._is_edited = False
        """Whether a mod of `content` has been edited since that was loaded."""

    def poll(self) -> Snapshot | None:
        """Load again if a file has changed since the last call, and else return None.

        If the result is `ok`, `content` is the new content. If not, it is still the old, and the result's
        `diagnostics` say why.
        """
        # Before the load, so that a save during it is noticed by the next call.
        earlier, self._files = self._files, _Files(self._workspace._files())
        changed = self._files.changed_since(earlier)
        if not changed:
            return None
        # A player who switches, adds or removes a mod gets what a restart would give, skipped mods and all.
        self._is_edited |= _is_any_in_a_mod(changed, self.content)
        snapshot = self._workspace.refresh()
        new = snapshot.content
        if snapshot.ok and new and not (self._is_edited and _breaks_a_mod(self.content, new)):
            self.content, self._is_edited = new, False
            return snapshot
        if any(found.code == "unreadable" for found in snapshot.diagnostics):
            # An editor may let go of a file without changing it.
            self._files.stamps.clear()
        return Snapshot(snapshot.content, snapshot.diagnostics, snapshot.allowed, ok=False)


def _is_any_in_a_mod(paths: Iterable[Path], content: Content) -> bool:
    """Whether a path belongs to one of the content's folders or zips that is still there."""
    roots = {mod.root.disk or mod.root.archive for mod in content.mods.values()}
    touched = {each for path in paths for each in (path, *path.parents) if each in roots}
    return any(root.exists() for root in touched)


def _breaks_a_mod(old: Content, new: Content) -> bool:
    """With `on_error="skip"`, a typing mistake would otherwise take a whole mod out of a running game."""
    known = {(found.mod, found.message) for found in old.diagnostics}
    is_any_lost = bool(old.mods.keys() - new.mods.keys() - set(new.off))
    for found in new.diagnostics:
        is_new_error = found.severity == "error" and (found.mod, found.message) not in known
        if is_new_error and (is_any_lost or (found.mod in old.mods and found.code != "duplicate-mod")):
            return True
    return False


class _Files:
    """How some files were at one moment."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.stamps: dict[Path, tuple[int, ...] | None] = {}
        self._recent: dict[Path, int | None] = {}
        for path in paths:
            self.stamps[path] = None
            with suppress(OSError, ValueError):
                status = path.stat()
                self.stamps[path] = status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
                if abs(time.time_ns() - status.st_mtime_ns) < CLOCK_TICK_NS:
                    self._recent[path] = _checksum(path)

    def changed_since(self, earlier: _Files) -> set[Path]:
        """The files that are new, gone or different."""
        changed = {path for path, _ in self.stamps.items() ^ earlier.stamps.items()}
        # A file that was written just then can be written again before the clock moves on.
        return changed | {path for path, checksum in earlier._recent.items() if _checksum(path) != checksum}


def _checksum(path: Path) -> int | None:
    with suppress(OSError):
        return zlib.crc32(path.read_bytes()) if path.is_file() else None
    return None
