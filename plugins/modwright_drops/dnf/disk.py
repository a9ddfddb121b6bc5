"""Reading and saving files, with the disk's faults as refusals."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from modwright import Refusal
from modwright.files import backup_path, guard_inside, guard_output, recover_saves, replace_files

from ..wording import messages

Contents = Mapping[Path, bytes | Callable[[BinaryIO], object] | None]
"""What each file is to hold: bytes, what a function writes, or None to remove it."""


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


def save_files(files: Contents) -> Saved:
    """A file that already holds its bytes is left alone, and so gets no backup."""
    fresh = {path: data for path, data in files.items() if data is not None and not holds(path, data)}
    removed = [path for path, data in files.items() if data is None and path.exists()]
    for path in removed:
        guard_output(path, Path.is_file)
    backups = replace_files(fresh)
    # The index goes before its lists, so a kill here leaves only files that nothing names.
    for path in reversed(removed):
        try:
            backups.append(path.replace(backup_path(path)))
        except OSError as error:
            raise Refusal(messages.text("cannot_remove", path=path, cause=error.strerror)) from None
    return Saved(files=tuple(fresh), backups=tuple(backups))


def holds(path: Path, data: object) -> bool:
    with reading(path):
        is_alike = isinstance(data, bytes) and path.is_file() and path.stat().st_size == len(data)
        return is_alike and path.read_bytes() == data


def fill_folder(folder: Path, files: Mapping[str, bytes], *, force: bool = False) -> Saved:
    """Write files into a folder that holds nothing else. What an interrupted run left of them may stay."""
    recover_saves(folder)
    targets = {folder / name: data for name, data in files.items()}
    for path in targets:
        guard_inside(path, folder)
    with reading(folder):
        present = [folder] if folder.is_file() else list(folder.rglob("*"))
    for path in present:
        is_ours = (
            path.is_dir() or path.match(".*.tmp") or path.match(".*.lock") or holds(path, targets.get(path))
        )
        if not is_ours and not force:
            raise Refusal(messages.text("export_exists", path=folder))
    return save_files(targets)
