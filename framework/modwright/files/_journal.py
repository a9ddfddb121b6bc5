"""The record of a save of several files, from which a later command finishes or undoes it.

Each folder that the save touches gets a journal. The first is written first and removed last, and it alone
says whether every file is in place. Beside each file, hidden, lie its next content (`tmp`) and its last
(`old`), or a mark that it did not exist (`none`). Recovery touches only files that have such a neighbour,
so a journal cannot be made to reach any other.
"""

from __future__ import annotations

import json
import os
import zlib
from dataclasses import dataclass
from pathlib import Path

from .._diagnostics.findings import Refusal
from .._diagnostics.text import Text
from ._disk import backup_path, put_in_place, sibling, stage
from ._lock import edit_lock
from ._wording import wording

Stamp = tuple[int, int]


def stamp(path: Path) -> Stamp:
    """Enough to tell whether a file was edited."""
    status = path.stat()
    return status.st_size, status.st_mtime_ns


@dataclass
class Save:
    """One call of `replace_files`."""

    token: str
    files: dict[Path, Stamp]
    """Each target, and the stamp of its new content."""
    keep_backups: bool
    done: bool = False

    @property
    def journals(self) -> list[Path]:
        folders = dict.fromkeys(target.parent for target in self.files)
        return [folder / f".modwright-save.{self.token}.json" for folder in folders]

    def neighbour(self, target: Path, suffix: str) -> Path:
        # A token for each file: long names are cut short, and two may then be alike.
        own_token = zlib.crc32(os.fsencode(self.token + target.name))
        return sibling(target, f"{own_token:08x}", suffix)

    def begin(self) -> None:
        for journal in self.journals:
            self._record(journal)

    def commit(self) -> None:
        self.done = True
        self._record(self.journals[0])

    def finish(self) -> list[Path]:
        """Tidy up after a save that is complete. Returns the backups."""
        backups = []
        for target in self.files:
            old = self.neighbour(target, "old")
            if self.keep_backups and old.exists():
                backups.append(old.replace(backup_path(target)))
        self._forget()
        return backups

    def undo(self) -> list[Path]:
        """Put every file back. Returns the copies kept of those that were edited after the save."""
        kept = []
        for target, written in self.files.items():
            old = self.neighbour(target, "old")
            was_absent = self.neighbour(target, "none").exists()
            is_untouched = self.neighbour(target, "tmp").exists()
            if is_untouched or not (was_absent or old.exists()):
                continue
            if target.exists() and stamp(target) != written:
                kept.append(target.replace(backup_path(target)))
            if was_absent:
                target.unlink(missing_ok=True)
            else:
                put_in_place(old, target)
        self._forget()
        return kept

    def _forget(self) -> None:
        for target in self.files:
            # `tmp` last: while it is there, its target counts as untouched.
            for suffix in ("old", "none", "tmp"):
                self.neighbour(target, suffix).unlink(missing_ok=True)
        for journal in reversed(self.journals):
            sibling(journal, self.token, "tmp").unlink(missing_ok=True)
            journal.unlink(missing_ok=True)

    def _record(self, journal: Path) -> None:
        files = {_relative(target, journal.parent): written for target, written in self.files.items()}
        text = json.dumps({"files": files, "keep_backups": self.keep_backups, "done": self.done})
        temporary = sibling(journal, self.token, "tmp")
        stage(journal, temporary, text)
        os.utime(temporary, (_seal(self.token),) * 2)
        put_in_place(temporary, journal)


def _seal(token: str) -> int:
    """A journal's date. Git keeps no dates, so a checkout's cannot swap the files under review."""
    return 1_000_000_000 + 2 * int(token[:6], 16)


def _relative(target: Path, folder: Path) -> str:
    # On Windows, no relative path leads to another drive.
    return os.path.relpath(target, folder) if target.anchor == folder.anchor else str(target)


def _read(journal: Path) -> Save:
    token = journal.name.split(".")[2]
    if journal.is_symlink() or journal.stat().st_mtime != _seal(token):
        raise ValueError("not written here")
    data = json.loads(journal.read_bytes())
    files = {}
    for name, (size, time) in data["files"].items():
        files[Path(os.path.normpath(journal.parent / name))] = size, time
    return Save(token, files, data["keep_backups"], data["done"])


def recover(journal: Path, undone: set[Path]) -> list[Text]:
    """Returns what to tell the user, and adds the files of a save that it undoes to `undone`."""
    try:
        first = _read(journal).journals[0]
    except FileNotFoundError:
        return []
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return [wording.text("foreign_journal", path=str(journal))]
    if not first.exists():
        # Its save has just ended, or the rest of its folders are elsewhere.
        return [wording.text("foreign_journal", path=str(journal))] if journal.exists() else []
    with edit_lock(first):
        if not first.exists():
            return []
        try:
            save = _read(first)
            names = [str(target) for target in save.files]
            if save.done:
                save.finish()
                return [wording.text("save_finished", files=names)]
            kept = save.undo()
            undone.update(save.files)
        except (OSError, ValueError) as error:
            raise Refusal(wording.text("cannot_recover", path=str(first), cause=str(error))) from None
    notices = [wording.text("save_undone", files=names)]
    return notices + [wording.text("edit_kept", path=str(backup)) for backup in kept]
