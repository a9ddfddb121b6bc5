"""Keeping a command's output off files that are not its own."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

from .._diagnostics.findings import Refusal
from ._disk import StrPath, real, require_writable
from ._recovery import recover_beside
from ._wording import wording


def guard_output(path: StrPath, is_own: Callable[[Path], object], *, force: bool = False) -> None:
    """Refuse an output path that holds anything but the command's own earlier output, unless `force`.

    `is_own` judges an existing, non-empty file by its content. If it raises OSError, ValueError or Refusal,
    as a parser does on a foreign file, the answer is no. A read-only file is refused even with `force`.
    """
    file = Path(path)
    recover_beside([file])
    require_writable(file)
    if force or not file.exists() or file.stat().st_size == 0:
        return
    try:
        recognised = is_own(file)
    except (OSError, ValueError, RecursionError, Refusal):
        recognised = False
    if not recognised:
        raise Refusal(wording.text("not_own_output", path=os.fspath(path)))


def guard_inside(path: StrPath, folder: StrPath = ".") -> None:
    """Refuse a path that is, or passes through, a link out of `folder`.

    For every path that the user did not type: a default, or a name below an output folder.
    """
    target = real(path)
    if not target.is_relative_to(real(folder)):
        raise Refusal(wording.text("link_out", path=os.fspath(path), target=os.fspath(target)))
