"""One editor of a file at a time."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .._diagnostics.findings import Refusal
from ._disk import StrPath, cannot_write, real
from ._wording import wording


@contextmanager
def edit_lock(*paths: StrPath, timeout: float = 60) -> Iterator[None]:
    """Hold this from reading files until they are saved, so that no other edit of them is lost.

    It waits for other processes and threads, and raises Refusal after `timeout` seconds. It may be nested.
    A path is a file or a folder, and need not exist; a folder's lock is not a lock on its files.
    """
    with ExitStack() as held:
        # In one order everywhere, so that two editors never wait for each other.
        for path in sorted(paths, key=real):
            held.enter_context(_locked(path, timeout))
        yield


def _lock_file(target: Path) -> Path:
    if target.is_dir():
        return target / ".modwright.lock"
    # The lock must not make folders that a refused edit would leave behind.
    folder = next(filter(os.path.isdir, target.parents), target.parent)
    return folder / f".{target.name[:60]}.lock"


@contextmanager
def _locked(path: StrPath, timeout: float) -> Iterator[None]:
    # Imported late: it takes longer than checking a small mod.
    from filelock import FileLock, Timeout

    file = _lock_file(real(path))
    lock = FileLock(file, is_singleton=True)
    try:
        lock.acquire(timeout=timeout)
    except Timeout:
        raise Refusal(wording.text("busy", path=os.fspath(path))) from None
    except OSError as error:
        raise cannot_write(path, error) from None
    try:
        yield
    finally:
        if lock.lock_counter == 1:
            # While it is still held: filelock sees that a waiter's file is gone, and starts again.
            with suppress(OSError):
                file.unlink()
        lock.release()
