"""Replacing several files together, each with a backup."""

import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from modwright import Refusal, backup_path, write_atomic

from ..wording import messages

_Data = bytes | Callable[[BinaryIO], object]


@dataclass(frozen=True, kw_only=True)
class Saved:
    """The files that a save wrote, and the copies it kept of those it replaced."""

    files: tuple[Path, ...] = ()
    backups: tuple[Path, ...] = ()


@contextmanager
def reading(label: object) -> Iterator[None]:
    """Turn the disk's refusal into ours."""
    try:
        yield
    except OSError as error:
        raise Refusal(messages.text("cannot_read", path=label, cause=error.strerror or str(error))) from None


def replace_files(files: Mapping[Path, _Data]) -> Saved:
    """Write files in order, making their folders. If one fails, those before it are put back."""
    backups: list[Path] = []
    with ExitStack() as undo:
        for target, data in files.items():
            _make_folder(target.parent, undo)
            backups += _replace(target, data, undo)
        undo.pop_all()
    return Saved(files=tuple(files), backups=tuple(backups))


def fill_folder(folder: Path, files: Mapping[str, bytes]) -> Saved:
    """Write files into a folder that holds nothing else. What an interrupted run left of them may stay."""
    missing = {folder / name: data for name, data in files.items()}
    with reading(folder):
        for path in [folder] if folder.is_file() else folder.rglob("*"):
            if path.is_dir() or path.match(".*.tmp"):
                continue
            if path not in missing or path.read_bytes() != missing.pop(path):
                raise Refusal(messages.text("export_exists", path=folder))
    return replace_files(missing)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    try:
        for each in reversed((folder, *folder.parents)):
            if not each.is_dir():
                each.mkdir()
                undo.callback(_quietly, each.rmdir)
    except OSError as error:
        raise Refusal(messages.text("cannot_write", path=folder, cause=error.strerror)) from None


def _replace(target: Path, data: _Data, undo: ExitStack) -> list[Path]:
    """Returns the backup, if there was a file to keep. It is made last, so a failed write leaves none."""
    backups = []

    def back_up(_: Path) -> None:
        old = target.resolve()
        if not old.exists():
            undo.callback(_quietly, old.unlink)
            return
        backup = backup_path(target)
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
