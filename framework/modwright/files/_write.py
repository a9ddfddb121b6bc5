"""Replacing one file, or several together, whole or not at all."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ._disk import (
    Data,
    StrPath,
    cannot_write,
    new_token,
    put_in_place,
    real,
    remove_abandoned,
    require_writable,
    sibling,
    stage,
)
from ._journal import Save, stamp
from ._lock import edit_lock
from ._recovery import recover_before_writing


def write_atomic(path: StrPath, data: Data, *, verify: Callable[[Path], object] | None = None) -> None:
    """Replace a file whole or not at all, whatever happens to the process or the disk.

    `data` is the content (text is saved as UTF-8) or a function that writes it. `verify` gets the
    finished temporary file, and may raise to keep the old one. Raises Refusal if the file is read-only or
    the disk refuses.
    """
    recover_before_writing([path])
    require_writable(path)
    target = real(path)
    remove_abandoned(target)
    temporary = sibling(target, new_token(), "tmp")
    try:
        with _writing(path):
            stage(target, temporary, data)
            if verify:
                verify(temporary)
            put_in_place(temporary, target)
    finally:
        _quietly(temporary.unlink)


def replace_files(files: Mapping[Path, Data], *, keep_backups: bool = True) -> list[Path]:
    """Write all of the files or none, making their folders.

    Returns the backups of the files that were replaced. Raises Refusal. If the process is killed, the next
    save or `recover_saves` in any of the folders finishes the save or undoes it.
    """
    if not files:
        return []
    recover_before_writing(files)
    for path in files:
        require_writable(path)
    paths = {real(path): path for path in files}
    save = Save(new_token(), {}, keep_backups)
    with ExitStack() as undo:
        for target, path in paths.items():
            _make_folder(path.parent, undo)
            remove_abandoned(target)
            temporary = save.neighbour(target, "tmp")
            undo.callback(_quietly, temporary.unlink)
            with _writing(path):
                stage(target, temporary, files[path])
                save.files[target] = stamp(temporary)
        backups = _swap_all(save, paths)
        undo.pop_all()
    # Spelled as the caller spelled their folders.
    folders = {real(path.parent): path.parent for path in files}
    return [folders.get(backup.parent, backup.parent) / backup.name for backup in backups]


def _swap_all(save: Save, paths: Mapping[Path, Path]) -> list[Path]:
    first = next(iter(paths.values()))
    # The lock tells a save in progress from one that was killed.
    with edit_lock(save.journals[0]), _writing(first):
        try:
            save.begin()
            for target, path in paths.items():
                with _writing(path):
                    _keep_old(save, target)
            for target, path in paths.items():
                with _writing(path):
                    put_in_place(save.neighbour(target, "tmp"), target)
            save.commit()
        except BaseException:
            _quietly(save.undo)
            raise
        return save.finish()


def _keep_old(save: Save, target: Path) -> None:
    old = save.neighbour(target, "old")
    if not target.exists():
        save.neighbour(target, "none").touch()
        return
    try:
        # The old file is about to lose its name, so a second name saves copying it.
        old.hardlink_to(target)
    except OSError:
        with target.open("rb") as stream:
            stage(target, old, lambda copy: shutil.copyfileobj(stream, copy))


def _make_folder(folder: Path, undo: ExitStack) -> None:
    with _writing(folder):
        for each in reversed((folder, *folder.parents)):
            if not each.is_dir():
                each.mkdir(exist_ok=True)
                undo.callback(_quietly, each.rmdir)


@contextmanager
def _writing(path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot_write(path, error) from None


def _quietly(step: Callable[[], object]) -> None:
    """Undoing needs no room on the disk. Should it fail all the same, the first fault is the one to tell."""
    with suppress(OSError):
        step()
