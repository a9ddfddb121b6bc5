"""Checking some mods (PATH) while others (`--mods`) only load beside them."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

from .._content import Content, Mod
from .._findings import Diagnostic, LoadError, diagnose
from .._load.discover import MANIFEST, discover
from .._load.files import is_clutter
from .._load.parse import parse_mod
from .._load.pipeline import load
from ._options import LoadRequest, language
from ._wording import wording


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
    lock: Path | None = None,
    on_error: Literal["raise", "skip"] = "raise",
) -> Checked:
    """Load the mods at `paths` as `modwright check` does, and raise LoadError if that would fail.

    With no paths it is the working folder if that is a mod, and otherwise every mod is under test.
    """
    report = Subject(request, paths).check(lock=lock, on_error=on_error)
    if not report.content or report.unlocked or (strict and report.diagnostics):
        raise LoadError(report.diagnostics)
    return Checked(report.content, report.mods, tuple(report.diagnostics))


@dataclass(frozen=True)
class Report:
    """A load, as it concerns the mods under test."""

    content: Content | None
    mods: tuple[Mod, ...]
    diagnostics: list[Diagnostic]
    allowed: list[Diagnostic]
    hidden: int
    """The number of warnings that involve only other mods."""
    unlocked: bool
    """Whether the mods differ from the lock file."""


class Subject:
    """The mods under test. Each takes the place of any other copy of it among the request's mods."""

    def __init__(self, request: LoadRequest, paths: Sequence[str]) -> None:
        self.request = request
        self.paths = paths or (["."] if Path(MANIFEST).is_file() else [])
        self.owns = within(self.paths) if self.paths else lambda file: True
        self.replaced: dict[str, str] = {}
        """The path of each copy that was left out, by id."""

    @property
    def sources(self) -> list[str]:
        """Every path that the user named."""
        base = [self.request.base] if isinstance(self.request.base, str) else []
        return [*self.paths, *self.request.mods, *base]

    def check(
        self,
        *,
        lock: Path | None = None,
        on_error: Literal["raise", "skip"] = "raise",
        unsaved: Mapping[Path, str] | None = None,
    ) -> Report:
        outcome = self._load(on_error, unsaved)
        if any(found.code == "duplicate-mod" for found in outcome.diagnostics) and self._drop_copies():
            outcome = self._load(on_error, unsaved)
        content = outcome if isinstance(outcome, Content) else None
        mods = {mod.id: mod for mod in content.mods.values() if self.owns(str(mod.root))} if content else {}
        shown, allowed = [], list(filter(self._concerns, outcome.allowed))
        relevant = list(filter(self._concerns, outcome.diagnostics))
        for found in map(self._on_own_side, relevant):
            mod = mods.get(found.mod or "") if found.severity == "warning" else None
            if mod and (reason := mod.manifest.allow.get(found.code, "").strip()):
                allowed.append(replace(found, allowed=reason))
            else:
                shown.append(found)
        drift = []
        if lock and content:
            from ._lock import verify_lock

            drift = diagnose(verify_lock(content, lock), language())
        hidden = len(outcome.diagnostics) - len(relevant)
        return Report(content, tuple(mods.values()), shown + drift, allowed, hidden, bool(drift))

    def verdicts(self, report: Report, strict: bool) -> list[dict[str, object]]:
        """Each mod under test, and whether it passes once the broken ones among them are set aside."""
        listed = list(map(parse_mod, discover(self.paths or self.request.mods)))
        faults = report.diagnostics
        if not (content := report.content):
            without_broken = self.check(on_error="skip")
            content, faults = without_broken.content, faults + without_broken.diagnostics
        # If a mod that only loads beside them breaks, any of them may be the cause.
        sound = content.mods.keys() if content and {*content.skipped} <= {m.id for m in listed} else set()
        passed = sound - {found.mod for found in faults if strict or found.severity == "error"}
        return [
            {
                "id": mod.id,
                "version": getattr(mod.manifest, "version", None),
                "path": mod.path,
                "ok": bool(mod.manifest) and mod.id in passed,
                "replaces": self.replaced.get(mod.id),
            }
            for mod in listed
        ]

    def _load(
        self, on_error: Literal["raise", "skip"], unsaved: Mapping[Path, str] | None
    ) -> Content | LoadError:
        request = self.request
        try:
            return load(
                [*request.mods, *self.paths],
                on_error=on_error,
                base=request.base,
                plugins=request.plugins(),
                lang=language(),
                overrides=unsaved,
            )
        except LoadError as error:
            return error

    def _drop_copies(self) -> bool:
        own = {parse_mod(found).id for found in discover(self.paths)}
        kept = []
        for found in discover(self.request.mods) if own else ():
            if (name := parse_mod(found).id) not in own:
                kept.append(str(found.root.archive) if found.root and found.root.archive else found.path)
            elif not self.owns(found.path):
                self.replaced[name] = found.path
        if self.replaced:
            self.request = replace(self.request, mods=tuple(kept))
        return bool(self.replaced)

    def _concerns(self, found: Diagnostic) -> bool:
        files = [part.file for part in (found, *found.notes) if part.file]
        return found.severity == "error" or not files or any(map(self.owns, files))

    def _on_own_side(self, found: Diagnostic) -> Diagnostic:
        """A fault between two mods falls on the later one, but the reader can change only their own."""
        own = next((note for note in found.notes if note.file and self.owns(note.file)), None)
        if not own or not found.file or self.owns(found.file):
            return found
        text = wording.text("other_side").render(language())
        other = replace(found, severity="note", message=text, help="", notes=(), _fix=None)
        notes = (other, *(note for note in found.notes if note is not own))
        return replace(own, severity=found.severity, message=found.message, help=found.help, notes=notes)


def mod_root(path: str) -> Path:
    """A manifest stands for its folder."""
    return Path(path).parent if Path(path).name.lower() == MANIFEST else Path(path)


def within(paths: Sequence[str]) -> Callable[[str], bool]:
    """A test of whether a file lies under one of the paths, by either spelling of a link."""
    roots = [
        (spell, {Path(spell(mod_root(p))) for p in paths}) for spell in (os.path.abspath, os.path.realpath)
    ]
    return cache(lambda file: any(_is_found_from(folders, Path(spell(file))) for spell, folders in roots))


def _is_found_from(roots: set[Path], file: Path) -> bool:
    for step in (file, *file.parents):
        if step in roots:
            return True
        # A project often holds its virtual environment, and with it the bundled base.
        if is_clutter(step.name) or step.name == "site-packages":
            break
    return False
