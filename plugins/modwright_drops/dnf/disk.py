"""Reading and saving files, with the disk's faults as refusals."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from modwright import Refusal
from modwright.files import recover_saves, replace_files

from ..wording import messages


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


def save_files(files: Mapping[Path, bytes | Callable[[BinaryIO], object]]) -> Saved:
    """A file that already holds its bytes is left alone, and so gets no backup."""
    fresh = {path: data for path, data in files.items() if not _holds(path, data)}
    return Saved(files=tuple(fresh), backups=tuple(replace_files(fresh)))


def _holds(path: Path, data: object) -> bool:
    with reading(path):
        is_alike = isinstance(data, bytes) and path.is_file() and path.stat().st_size == len(data)
        return is_alike and path.read_bytes() == data


def fill_folder(folder: Path, files: Mapping[str, bytes]) -> Saved:
    """Write files into a folder that holds nothing else. What an interrupted run left of them may stay."""
    recover_saves(folder)
    missing = {folder / name: data for name, data in files.items()}
    with reading(folder):
        for path in [folder] if folder.is_file() else folder.rglob("*"):
            if path.is_dir() or path.match(".*.tmp"):
                continue
            if path not in missing or path.read_bytes() != missing.pop(path):
                raise Refusal(messages.text("export_exists", path=folder))
    return save_files(missing)
