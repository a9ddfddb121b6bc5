"""Finding the journals of saves that were cut short. Every command looks, and seldom finds one."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from .._diagnostics.findings import Refusal
from .._diagnostics.text import Text
from ._disk import StrPath, real
from ._wording import wording

_NAME = re.compile(r"\.modwright-save\.([0-9a-f]{8})\.json")
_log = logging.getLogger("modwright.files")


def recover_saves(*paths: StrPath) -> list[Text]:
    """Finish or undo every save that was cut short in these folders, or beside these files.

    Call it before reading files that `replace_files` writes; `guard_output` does so itself. It waits for a
    save in progress. What it did is returned, and logged to `modwright.files`, which commands print.
    """
    folders: list[Path] = []
    for path in map(real, paths):
        folders += _folders_below(path) if os.path.isdir(path) else [path.parent]  # noqa: PTH112
    return _recover_in(folders, set())


def recover_beside(files: Iterable[StrPath]) -> None:
    _recover_in((real(file).parent for file in files), set())


def recover_before_writing(files: Iterable[StrPath]) -> None:
    """Refuse if this undoes a save of the same files: the caller may have read them half-saved."""
    targets = set(map(real, files))
    undone: set[Path] = set()
    _recover_in((target.parent for target in targets), undone)
    if undone & targets:
        raise Refusal(wording.text("read_half_saved"))


def _folders_below(top: Path) -> Iterator[Path]:
    for folder, children, names in os.walk(top):
        children[:] = [child for child in children if not child.startswith(".")]
        if any(map(_NAME.fullmatch, names)):
            yield Path(folder)


def _recover_in(folders: Iterable[Path], undone: set[Path]) -> list[Text]:
    notices = []
    for folder in dict.fromkeys(folders):
        names = []
        with suppress(OSError, ValueError):
            names = sorted(filter(_NAME.fullmatch, os.listdir(folder)))  # noqa: PTH208
        for name in names:
            from ._journal import recover

            notices += recover(folder / name, undone)
    for notice in notices:
        _log.warning(notice)
    return notices
