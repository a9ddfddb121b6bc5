"""Where the drop files live. Whatever the container, they are read and saved as text."""

import codecs
import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from modwright import ModPath, Refusal, SourceFile, backup_path, write_atomic

from ..wording import messages

Location = Path | ModPath

TABLE_NAME = "independent_drop.etc"
TABLE_PATH = f"etc/{TABLE_NAME}"


@dataclass(frozen=True)
class Saved:
    """The files that a save wrote, and the copies it kept of those it replaced."""

    files: tuple[Path, ...] = ()
    backups: tuple[Path, ...] = ()


class Store(ABC):
    """Files by their lower-case path from the game's root."""

    table_path = TABLE_PATH

    def __init__(self, label: str, encoding: str) -> None:
        try:
            "".encode(encoding)
            b"\0\0\0\0".decode(encoding, "surrogateescape")
        except (LookupError, ValueError):
            raise Refusal(messages.text("unknown_encoding", name=encoding)) from None
        self.name, self.encoding = label, codecs.lookup(encoding).name.removesuffix("-sig")

    @abstractmethod
    def read(self, path: str) -> str | None:
        """A file's text, or None if there is no such file. Bytes that won't decode are kept as surrogates."""

    def label(self, path: str) -> str:
        """A file's name in messages."""
        return f"{self.name}/{path}"


class WritableStore(Store):
    @abstractmethod
    def location(self, path: str) -> Path:
        """The file on disk that holds a path."""

    @abstractmethod
    def save(self, changes: Mapping[str, str]) -> Saved:
        """Replace files, unless they changed on disk since they were read."""

    @abstractmethod
    def export(self, texts: Mapping[str, str], folder: Path) -> Saved:
        """Write files as a text export."""

    @abstractmethod
    def save_as(self, changes: Mapping[str, str], others: Mapping[str, str], output: Path) -> Saved:
        """Write one file with these changes. `others` are the unchanged drop files."""


@contextmanager
def reading(label: object) -> Iterator[None]:
    """Turn the disk's refusal into ours."""
    try:
        yield
    except OSError as error:
        raise Refusal(messages.text("cannot_read", path=label, cause=error.strerror or str(error))) from None


def changed_on_disk(label: str) -> Refusal:
    return Refusal(messages.finding("drop-file-changed", SourceFile(label).whole()))


def replace_file(
    target: Path, data: bytes | Callable[[BinaryIO], object], verify: Callable[[Path], object] | None = None
) -> Saved:
    """Write a file atomically. What it replaces is kept under a name that no earlier backup has."""
    backups = []

    def check_then_back_up(written: Path) -> None:
        if verify:
            verify(written)
        if target.is_file():
            backups.append(backup_path(target))
            try:
                # The old file is about to lose its name, so a second name saves copying it.
                backups[0].hardlink_to(target.resolve())
            except OSError:
                shutil.copy2(target, backups[0])

    try:
        write_atomic(target, data, verify=check_then_back_up)
    except Refusal:
        # The old file still has its name, and would change along with a link to it.
        for backup in backups:
            backup.unlink(missing_ok=True)
        raise
    return Saved((target,), tuple(backups))


def replace_files(files: Mapping[Path, bytes]) -> Saved:
    """Write several files in order, making their folders."""
    for target in files:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(messages.text("cannot_write", path=target, cause=error.strerror)) from None
    saved = [replace_file(target, data) for target, data in files.items()]
    return Saved(tuple(files), tuple(backup for one in saved for backup in one.backups))
