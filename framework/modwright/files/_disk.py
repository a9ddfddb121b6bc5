"""The steps that every kind of save shares."""

from __future__ import annotations

import glob
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from .._diagnostics.findings import Refusal
from ._wording import wording

Data = bytes | str | Callable[[BinaryIO], object]
StrPath = str | os.PathLike[str]
_ABANDONED_SECONDS = 600
_RENAME_TRIES = 20


def real(path: StrPath) -> Path:
    """The path with every link followed. Unlike `Path.resolve`, it never raises."""
    return Path(os.path.realpath(path))


def cannot_write(path: StrPath, error: OSError) -> Refusal:
    key = "maybe_in_use" if _may_be_in_use(error) else "cannot_write"
    return Refusal(wording.text(key, path=os.fspath(path), cause=error.strerror or str(error)))


def _may_be_in_use(error: OSError) -> bool:
    """Windows refuses to replace a file that any program has open."""
    return sys.platform == "win32" and isinstance(error, PermissionError)


def put_in_place(source: Path, target: Path) -> None:
    """Rename, waiting up to a second for a reader such as a virus scanner to let go."""
    for tries_left in reversed(range(_RENAME_TRIES)):
        try:
            source.replace(target)
            return
        except OSError as error:
            if not (tries_left and _may_be_in_use(error)):
                raise
        time.sleep(0.05)


def require_writable(path: StrPath) -> None:
    """A rename replaces anything, so what the system would refuse to open for writing is refused here."""
    try:
        mode = Path(path).stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        raise cannot_write(path, error) from None
    if not stat.S_ISREG(mode):
        raise Refusal(wording.text("not_a_file", path=os.fspath(path)))
    # `os.access` alone lets an administrator through.
    if not mode & 0o222 or not os.access(path, os.W_OK):
        raise Refusal(wording.text("read_only", path=os.fspath(path)))


def new_token() -> str:
    return os.urandom(4).hex()


def sibling(target: Path, token: str, suffix: str) -> Path:
    """A hidden file beside the target, which belongs to one save."""
    return target.with_name(f".{target.name[:56]}.{token}.{suffix}")


def stage(target: Path, temporary: Path, data: Data) -> None:
    """Write the target's next content to a new file, all the way to the disk."""
    with temporary.open("x+b") as stream:
        if callable(data):
            data(stream)
        else:
            stream.write(data.encode() if isinstance(data, str) else data)
        stream.flush()
        os.fsync(stream.fileno())
    if target.exists():
        temporary.chmod(target.stat().st_mode)


def remove_abandoned(target: Path) -> None:
    """Remove what a killed save of the same file left, which may be as large as the file."""
    pattern = f".{glob.escape(target.name[:56])}.{'[0-9a-f]' * 8}.tmp"
    with suppress(OSError):
        for left in target.parent.glob(pattern):
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                left.unlink()


def backup_path(path: Path) -> Path:
    """The first of `NAME.bak`, `NAME.bak.2`, … that is free, so that no backup replaces another."""
    backup = path.with_name(f"{path.name}.bak")
    number = 2
    while os.path.lexists(backup):
        backup = path.with_name(f"{path.name}.bak.{number}")
        number += 1
    return backup
