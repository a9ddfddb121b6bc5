"""`check_mods`, for a command that needs mods which pass `check`."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .._content.content import Content
from .._content.mod import Mod
from .._diagnostics.findings import Diagnostic, LoadError
from .._load.parse import parse_mod
from ._options import LoadRequest
from ._subject import Subject


@dataclass(frozen=True)
class Checked:
    """What `check_mods` loaded."""

    content: Content
    mods: tuple[Mod, ...]
    """The mods under test, in load order."""
    diagnostics: tuple[Diagnostic, ...]
    """The warnings that involve a mod under test, and the errors of the mods that were skipped."""


def check_mods(
    request: LoadRequest,
    paths: Sequence[str],
    *,
    strict: bool = False,
    trust_allow: bool | None = None,
    lock: Path | None = None,
    on_error: Literal["raise", "skip"] = "raise",
    without: Collection[str] = (),
) -> Checked:
    """Load the mods at `paths` as `modwright check` does, and raise LoadError if that would fail.

    With no paths it is the working folder if that is a mod, and otherwise every mod is under test.
    `without` holds the ids of mods to leave out. Mods' `[allow]` lists count if
    `trust_allow`, which by default they do unless `strict`.
    """
    subject = Subject(request, paths, trust_allow=not strict if trust_allow is None else trust_allow)
    if without:
        subject.others = [found for found in subject.others if parse_mod(found).id not in without]
        subject.own = [found for found in subject.own if parse_mod(found).id not in without]
    report = subject.check(lock=lock, on_error=on_error)
    if not report.content or report.unlocked or (strict and report.diagnostics):
        raise LoadError(report.diagnostics)
    return Checked(report.content, report.mods, tuple(report.diagnostics))
