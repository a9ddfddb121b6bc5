"""Making sure that an error in an entry that several mods wrote goes to the mod that must change.

A check points at the value that is wrong. But that value may have been fine until another mod changed
its neighbour, enabled it or inherited it. So each contributor is loaded alone, to see whose fault it is.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from .._content.content import Content
from .._content.entry import Entry
from .._diagnostics.findings import Finding, Note
from .._diagnostics.messages import messages
from .._diagnostics.source import Place
from .history import Write

_MOST_NOTES = 3
_TEXT_KEYS = ("name", "desc")


def to_their_culprits(findings: list[Finding], content: Content) -> list[Finding]:
    @cache
    def errors_alone(mod: str) -> Mapping[object, Finding]:
        """By code and place, and by code and entry."""
        errors = [(error, error.place) for error in reversed(content.errors_alone(mod)) if error.place]
        by_entry: dict[object, Finding] = {
            (e.code, place._entry.id): e for e, place in errors if place._entry
        }
        return by_entry | {(e.code, place): e for e, place in errors}

    return [_to_its_culprit(finding, content, errors_alone) for finding in findings]


def _to_its_culprit(
    finding: Finding, content: Content, errors_alone: Callable[[str], Mapping[object, Finding]]
) -> Finding:
    place = finding.place
    if finding.severity != "error" or not place or not place._entry or not place._entry.patched:
        return finding
    entry: Entry[Any] = place._entry
    writes = _contributions(entry)
    if writes.keys() <= {finding.mod}:
        return finding
    if finding.mod == entry.mod.id and all(entry.mod.builds_on(content.mods[mod]) for mod in writes):
        return finding

    def alone(mod: str) -> Finding | None:
        errors = errors_alone(mod)
        return errors.get((finding.code, place)) or errors.get((finding.code, entry.id))

    own = alone(str(finding.mod))
    if own and own.mod == finding.mod:
        return finding
    contributors = sorted(writes, key=lambda mod: content.mods[mod].rank)
    for mod in contributors:
        found = alone(mod)
        if found and found.mod != finding.mod:
            return found
    latest = {mod: max(reversed(writes[mod]), key=lambda write: write.order) for mod in contributors}
    if not place._is_patch() and contributors[-1] != finding.mod:
        finding = _moved(finding, latest[contributors[-1]].place)
    others = [write for mod, write in latest.items() if mod != finding.mod and write.place._is_patch()]
    notes = (
        Note(messages.text("together_with", mod=w.mod, entry=entry.id), w.place)
        for w in others[-_MOST_NOTES:]
    )
    return replace(finding, notes=(*finding.notes, *notes))


def _contributions(entry: Entry[Any]) -> dict[str, list[Write]]:
    """By mod, the writes that shape more than the entry's wording."""
    merged = entry._merged
    history = merged.full_history()
    parts = (part for key, part in history.parts.items() if key not in _TEXT_KEYS)
    writes: dict[str, list[Write]] = {}
    for write in (*history.writes, *(w for part in parts for w in part.standing()), *merged.enabled_by):
        writes.setdefault(write.mod, []).append(write)
    return writes


def _moved(finding: Finding, place: Place) -> Finding:
    assert finding.place
    note = Note(messages.text("fine_until_then"), finding.place)
    return replace(
        finding, place=replace(place, _entry=finding.place._entry), notes=(note, *finding.notes), _fix=None
    )
