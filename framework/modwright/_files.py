"""Writing files safely."""

from __future__ import annotations

import glob
import os
import time
from collections.abc import Callable, Container
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from ._diagnostics.findings import Refusal
from ._diagnostics.messages import messages

Data = bytes | str | Callable[[BinaryIO], object]
_ABANDONED_SECONDS = 600


def write_atomic(
    path: str | os.PathLike[str],
    data: Data,
    *,
    verify: Callable[[Path], object] | None = None,
) -> None:
    """Replace a file whole or not at all, whatever happens to the process or the disk.

    `data` is the content (text is saved as UTF-8) or a function that writes it. `verify` gets the
    finished temporary file, and may raise to keep the old one. Raises Refusal if the disk refuses.
    """
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not os.path.isfile(target):  # noqa: PTH110, PTH113
        raise Refusal(messages.text("not_a_file", path=os.fspath(path)))
    temporary = target.with_name(f".{target.name[:60]}.{os.urandom(4).hex()}.tmp")
    _sweep(temporary)
    try:
        with temporary.open("x+b") as stream:
            if callable(data):
                data(stream)
            else:
                stream.write(data.encode() if isinstance(data, str) else data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            temporary.chmod(target.stat().st_mode)
        if verify:
            verify(temporary)
        temporary.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def cannot_write(path: str | os.PathLike[str], error: OSError) -> Refusal:
    return Refusal(messages.text("cannot_write", path=os.fspath(path), cause=error.strerror or str(error)))


def _sweep(temporary: Path) -> None:
    """Remove what a killed save of the same file left, which may be as large as the file."""
    stem = glob.escape(temporary.name.rsplit(".", 2)[0])
    with suppress(OSError):
        for left in temporary.parent.glob(f"{stem}.{'[0-9a-f]' * 8}.tmp"):
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                left.unlink()


def backup_path(path: Path) -> Path:
    """The first of `NAME.bak`, `NAME.bak.2`, … that is free, so that no backup replaces another."""
    return free_backup(path, ())


def free_backup(path: Path, taken: Container[Path]) -> Path:
    names = chain([f"{path.name}.bak"], (f"{path.name}.bak.{number}" for number in count(2)))
    return next(
        each for each in map(path.with_name, names) if not os.path.lexists(each) and each not in taken
    )
