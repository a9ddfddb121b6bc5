"""Replacing several files together."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Container, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from ._files import Data, cannot_write, free_backup, write_atomic


def replace_files(files: Mapping[Path, Data], *, keep_backups: bool = True) -> list[Path]:
    """Write files in order, making their folders. If one fails, those before it are put back.

    Returns the backups of the files that were replaced. Raises Refusal. A process that is killed leaves
    each file whole, old or new.
    """
    backups: list[Path] = []
    with ExitStack() as undo:
        for target, data in files.items():
            _make_folder(target.parent, undo)
            backups += _replace_one(target, data, files, undo)
        undo.pop_all()
    while backups and not keep_backups:
        _quietly(backups.pop().unlink)
    return backups


def _make_folder(folder: Path, undo: ExitStack) -> None:
    try:
        for each in reversed((folder, *folder.parents)):
            if not each.is_dir():
                each.mkdir()
                undo.callback(_quietly, each.rmdir)
    except OSError as error:
        raise cannot_write(folder, error) from None


def _replace_one(target: Path, data: Data, targets: Container[Path], undo: ExitStack) -> list[Path]:
    """Returns the backup, if there was a file to keep. It is made last, so a failed write leaves none."""
    backups = []

    def back_up(_: Path) -> None:
        old = target.resolve()
        if not old.exists():
            undo.callback(_quietly, old.unlink)
            return
        backup = free_backup(target, targets)
        undo.callback(_quietly, _put_back, old, backup)
        backups.append(backup)
        try:
            # The old file is about to lose its name, so a second name saves copying it.
            backup.hardlink_to(old)
        except OSError:
            with old.open("rb") as stream:
                write_atomic(backup, lambda copy: shutil.copyfileobj(stream, copy))

    write_atomic(target, data, verify=back_up)
    return backups


def _put_back(path: Path, backup: Path) -> None:
    if not backup.samefile(path):
        backup.replace(path)
    backup.unlink(missing_ok=True)


def _quietly(step: Callable[..., object], *paths: Path) -> None:
    """Undoing needs no room on the disk. Should it fail all the same, the first fault is the one to tell."""
    with suppress(OSError):
        step(*paths)
