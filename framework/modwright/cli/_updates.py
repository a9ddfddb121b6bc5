"""What the mods under test do to the set that they join: lowered versions, and mods that no longer load."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from .._content.content import Content
from .._diagnostics.findings import Diagnostic, Finding, LoadError, Note, diagnose
from .._diagnostics.messages import messages
from .._load.discover import Candidate
from .._load.order import age
from .._load.parse import ParsedMod
from ._options import language
from ._wording import wording

if TYPE_CHECKING:
    from ._subject import Subject


def downgrades(subject: Subject) -> Iterator[Finding]:
    for mod in subject.listed if subject.replaced else ():
        if (old := subject.replaced.get(mod.id)) and mod.place and () < age(mod) < age(old):
            note = Note(messages.text("other_copy"), old.place and old.place.inside("version"))
            yield wording.finding(
                "version-lowered",
                mod.place.inside("version"),
                notes=[note],
                name=mod.id,
                old=version_of(old),
                new=version_of(mod),
            )


def replacements(subject: Subject) -> list[Diagnostic]:
    """A note for each mod that takes another's place. Only a person can tell whether its author may."""
    notes = []
    for mod in subject.listed if subject.replaced else ():
        if old := subject.replaced.get(mod.id):
            versions = {"new": version_of(mod), "old": version_of(old)}
            text = wording.text("replaced", name=mod.id, path=old.path, **versions)
            file = mod.place.file.path if mod.place else mod.path
            notes.append(Diagnostic("update", "note", mod.id, file, 1, None, text.render(language())))
    return notes


def on_their_causes(
    subject: Subject, faults: list[Diagnostic], load: Callable[[list[Candidate]], Content | LoadError]
) -> list[Diagnostic]:
    """An error in a mod that loaded before the mods under test came falls on the one that brings it."""

    @cache
    def errors_with(count: int) -> set[tuple[object, ...]]:
        """With only the first `count` mods under test, and the earlier copies of the rest."""
        come = {mod.id for mod in subject.listed[:count]}
        earlier = [Candidate(old.path, old.root) for old in subject.replaced.values() if old.id not in come]
        outcome = load(subject.others + earlier + subject.own[:count])
        return {_spot(found) for found in outcome.diagnostics if found.severity == "error"}

    @cache
    def broken_before() -> set[object]:
        return {mod for mod, *_ in errors_with(0)}

    def moved(found: Diagnostic) -> Diagnostic:
        is_foreign = found.severity == "error" and found.mod and found.file and not subject.owns(found.file)
        if not is_foreign or found.mod in broken_before():
            return found
        counts = range(1, len(subject.own))
        cause = subject.listed[bisect_left(counts, True, key=lambda n: _spot(found) in errors_with(n))]
        return _broken_by(cause, found)

    return list(map(moved, faults))


def _spot(found: Diagnostic) -> tuple[object, ...]:
    return found.mod, found.code, found.file, found.line, found.column


def _broken_by(cause: ParsedMod, found: Diagnostic) -> Diagnostic:
    """The same error at the version of its cause, with a note where it was."""
    if not cause.place:
        return found
    lost = found.code == "dangling-reference" and re.search(f"`{re.escape(cause.id)}:(.+?)`", found.message)
    text = wording.text("breaks", name=cause.id, version=version_of(cause), other=found.mod)
    advice = wording.text("keep_id", short=lost[1]) if lost else wording.text("keep", other=found.mod)
    notes = (Note(wording.text("other_side"), found.place),)
    moved = Finding(found.code, "error", text, advice, cause.place.inside("version"), notes)
    (shown,) = diagnose([moved], language())
    return replace(shown, message=shown.message + found.message, notes=shown.notes + found.notes)


def version_of(mod: ParsedMod) -> str:
    return (mod.manifest and mod.manifest.version) or "?"
