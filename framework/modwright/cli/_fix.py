"""`check --fix`: applying the fixes that are certain. Every other byte of a file stays."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .._diagnostics.findings import Diagnostic, Refusal
from .._diagnostics.source import SourceFile
from .._diagnostics.suggest import certain
from .._diagnostics.text import as_toml
from .._load.discover import bundled_mods
from .._toml.punctuation import retyped
from .._toml.reading import read_toml
from .._toml.spans import KeyPath
from ..files import TomlEdits, TomlFile
from ._options import language
from ._subject import Report, Subject

_MOST_PASSES = 10
_SYNTAX = "syntax-error"
# Their fixes are certain though they may differ from the old text by more than a slip.
_REWRITTEN = ("renamed-term", "invalid-expression")


@dataclass(frozen=True)
class Change:
    """One change to a file."""

    code: str
    file: str
    line: int | None
    old: str
    new: str


class _Draft:
    """A file with the fixes so far."""

    def __init__(self, file: TomlFile) -> None:
        self.file = file
        self.fixes: list[Change] = []

    def save(self) -> None:
        TomlEdits({self.file.path: self.file}).save()

    def fix(self, source: SourceFile, faults: list[Diagnostic]) -> bool:
        """Apply the fixes of the faults that were found in `source`, and return whether there were any."""
        before = self.file
        if before.text.replace("\r\n", "\n") != source.text:
            return False  # Saved again since it was loaded.
        if any(fault.code == _SYNTAX for fault in faults):
            return self._retype(source)
        planned = list(_plan(before, faults))
        keys = {path: new for _, path, on_key, new in planned if on_key}
        values = {path: new for _, path, on_key, new in planned if not on_key}
        try:
            self.file = before.respelled(keys, values)
        except Refusal:
            return False
        for fault, path, on_key, _ in planned:
            renamed = tuple(keys.get(path[:depth], step) for depth, step in enumerate(path, 1))
            old, new = before.spelling(path, key=on_key), self.file.spelling(renamed, key=on_key)
            self.fixes.append(Change(fault.code, source.path, fault.line, old or "", new or ""))
        return bool(planned)

    def _retype(self, source: SourceFile) -> bool:
        """Full-width punctuation is a certain fix only if the whole file can then be read."""
        text = retyped(self.file.text)
        try:
            read_toml(text.encode(), source.path)
        except Refusal:
            return False
        lines = zip(self.file.text.split("\n"), text.split("\n"), strict=True)
        for number, (old, new) in enumerate(lines, 1):
            if old != new:
                self.fixes.append(Change(_SYNTAX, source.path, number, old.strip(), new.strip()))
        self.file = replace(self.file, text=text)
        return True


def apply_fixes(file: TomlFile, diagnostics: Iterable[Diagnostic]) -> TomlFile:
    """The file with the certain fixes of some faults that were found in it, as `check --fix` makes them."""
    faults = [found for found in diagnostics if found._may_be_fixable and found.place]
    draft = _Draft(file)
    if faults and faults[0].place:
        draft.fix(faults[0].place.file, faults)
    return draft.file


def fix_mods(subject: Subject, report: Report, dry_run: bool) -> tuple[Report, list[Change]]:
    """Returns the fixes, and the report on the files as they are now on the disk."""
    drafts = _drafts(subject, report)
    fixes: list[Change] = []
    refusals: list[Diagnostic] = []
    for draft in drafts.values():
        try:
            if not dry_run:
                draft.save()
            fixes += draft.fixes
        except Refusal as refusal:
            refusals += refusal.diagnostics(language())
    if fixes and not dry_run:
        report = subject.check()
    return replace(report, diagnostics=report.diagnostics + refusals), fixes


def count_fixable(subject: Subject, report: Report) -> int:
    """How many of the reported faults `fix_mods` would fix."""
    drafts: dict[Path, _Draft] = {}
    _fix_once(subject, report, drafts)
    return sum(len(draft.fixes) for draft in drafts.values())


def _drafts(subject: Subject, report: Report) -> dict[Path, _Draft]:
    """Fix in memory until nothing certain is left, since one fix often uncovers the next."""
    drafts: dict[Path, _Draft] = {}
    for _ in range(_MOST_PASSES):
        if not _fix_once(subject, report, drafts):
            break
        report = subject.check(unsaved={path: draft.file.text for path, draft in drafts.items()})
    return drafts


def _fix_once(subject: Subject, report: Report, drafts: dict[Path, _Draft]) -> bool:
    by_file: dict[SourceFile, list[Diagnostic]] = {}
    for found in report.diagnostics:
        if found._may_be_fixable and found.place and found.file and subject.owns(found.file):
            by_file.setdefault(found.place.file, []).append(found)
    bundled = None if isinstance(subject.request.base, str) else (bundled_mods() / "base").resolve()
    progress = False
    for file, faults in by_file.items():
        if not file.disk or bundled in file.disk.resolve().parents:
            continue
        draft = drafts.get(file.disk) or _Draft(TomlFile._unchecked(file.disk))
        if draft.fix(file, faults):
            drafts[file.disk], progress = draft, True
    return progress


def _plan(file: TomlFile, faults: list[Diagnostic]) -> Iterator[tuple[Diagnostic, KeyPath, bool, Any]]:
    """Each fault that can be fixed: its path, whether the key is at fault, and what replaces it."""
    taken, seen = set(), set()
    for fault in faults:
        assert fault.place and fault._fix
        path, on_key, new = fault.place.path, fault.place._on_key, fault._fix.value
        if not path or (path, on_key) in seen or file.spelling(path, key=on_key) is None:
            continue
        seen.add((path, on_key))
        if on_key:
            renamed = _respelled(str(path[-1]), new)
            target = (*path[:-1], renamed or "")
            if renamed and target not in taken and file.get(target) is None:
                taken.add(target)
                yield fault, path, True, renamed
        elif fault.code in _REWRITTEN or new == [file.get(path)] or _stands_for(file.get(path), new):
            yield fault, path, False, new


def _respelled(key: str, new: object) -> str | None:
    """In a patch the key is a path, any step of which may be the misspelled word."""
    steps = re.finditer(r"\[.*?]|[^.\[]+", key)
    slips = [step for step in steps if not step[0].startswith("[") and _stands_for(step[0], new)]
    return f"{key[: slips[0].start()]}{new}{key[slips[0].end() :]}" if len(slips) == 1 else None


def _stands_for(old: object, new: object) -> bool:
    """A patch's place may hold an operand, or a table, rather than the value at fault."""
    if isinstance(new, str):
        return isinstance(old, str) and old != new and certain(old, [new]) == new
    if isinstance(old, str):
        text = old.strip().lower()
        return (str(int(text)) if re.fullmatch(r"-?\d{1,18}", text) else text) == as_toml(new)
    return isinstance(old, float) and old == new
