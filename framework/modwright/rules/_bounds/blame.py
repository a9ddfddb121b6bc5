"""Whose fault it is when entries cross a line together."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..._content.content import Content
from ..._content.mod import Mod
from ..._diagnostics.findings import Finding, Note
from ..._diagnostics.source import Place
from ..._toml.spans import KeyPath
from .._wording import messages
from .summary import Summary


def errors_or_warnings(
    content: Content,
    findings: Sequence[Finding],
    summaries: Sequence[Summary],
    may_cross: Callable[[list[Summary]], bool],
) -> list[Finding]:
    """Errors where one mod and its dependencies suffice. Otherwise no author could know, and they warn.

    `findings` are those of the whole set, all with one code. `may_cross` judges some of its entries, and
    spares most mods the load of their own that settles the question.
    """
    by_mod: dict[str, list[Summary]] = {}
    for summary in summaries:
        by_mod.setdefault(summary.entry.mod.id, []).append(summary)
    errors: list[Finding] = []
    failed: list[Mod] = []
    for mod in content.mods.values():
        if any(map(mod.builds_on, failed)):
            continue
        closure = {name for name, other in content.mods.items() if mod.builds_on(other)}
        if len(closure) == len(content.mods):
            return [_within(mod, finding) for finding in findings]
        own = [summary for name in content.mods if name in closure for summary in by_mod.get(name, ())]
        if may_cross(own) or _differs_alone(content, closure):
            alone = [error for error in content.errors_alone(mod.id) if error.code == findings[0].code]
            errors += alone
            failed += [mod] if alone else []
    note = Note(messages.text("unrelated_mods"))
    return errors or [replace(f, severity="warning", notes=(*f.notes, note)) for f in findings]


def _differs_alone(content: Content, closure: set[str]) -> bool:
    """Whether these mods patch an entry that a mod outside them patches too."""
    inside: set[tuple[str, str | None]] = set()
    outside: set[tuple[str, str | None]] = set()
    for mod, parsed in content._declarations.ordered.mods:
        for _, patch in parsed.patches:
            target = patch.kind, patch.id and patch.id.rpartition(":")[2]
            (inside if mod.id in closure else outside).add(target)
    # One with `where` may reach any entry.
    reaches_any = any(name is None for _, name in inside | outside)
    return bool(inside and outside and (reaches_any or inside & outside))


def _within(mod: Mod, finding: Finding) -> Finding:
    """A mod that only brings the others together is the one that must change."""
    if finding.mod == mod.id:
        return finding
    return replace(finding, place=mod.place.inside("depends").key())


def rule_place(summary: Summary, indexes: Sequence[int]) -> Place:
    """Where some of an entry's rules were last shaped."""
    paths: list[KeyPath] = []
    for index in indexes:
        paths += [("rules", index, key) for key in ("do", "on", "when", "every", "limit")]
    place = summary.entry.blame(*paths, ("charges",), ("counters",))
    # The fault is the loadout's, so it must not be moved to another author of this one entry.
    return replace(place, _entry=None)
