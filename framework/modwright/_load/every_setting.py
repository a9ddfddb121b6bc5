"""Judging the mods under every choice of settings, so that no player can choose a way over a red line."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from typing import Any

from .._content.content import Content
from .._content.mod import Mod
from .._diagnostics.findings import Finding, Note, errors_among
from .._diagnostics.messages import messages
from .._diagnostics.text import as_toml
from .cache import Cache
from .copies import Mods
from .manifest import SETTING
from .settings import Chosen

MAX_COMBINATIONS = 256
MAX_ENTRY_CHECKS = 100_000

Attempt = Callable[[Mods, Chosen], tuple[Content, list[Finding]]]


def with_every_setting(
    mods: Mods, attempt: Attempt, chosen: Chosen, cache: Cache
) -> tuple[Content, list[Finding]]:
    """The content under the chosen values, with the findings under any that a player could choose."""
    content, findings = attempt(mods, chosen)
    if not any(mod.settings for mod in content.mods.values()):
        return content, findings
    known = set(map(_identity, findings))
    # Without the unrelated mods, one mistake can go by another name.
    mistaken = {
        _spot(finding) for finding in errors_among(findings) if finding.code == "undeclared-dependency"
    }
    switchable: set[object] = set()
    for owners, names in _groups(content).items():
        some = {name: mods[name] for name in names}
        key = ("every setting", content.plugins, *some.values())
        found, everywhere = cache.recall(key, partial(_judge, some, owners, attempt))
        for finding in found:
            is_told = _identity(finding) in known or _spot(finding) in mistaken
            if not is_told and finding.code != "never-true":
                known.add(_identity(finding))
                findings.append(finding)
        # Switching a rule off is what a setting is for.
        switchable |= {_identity(finding) for finding in found if finding.code == "never-true"} - everywhere
    return content, [finding for finding in findings if _identity(finding) not in switchable]


def _groups(content: Content) -> dict[tuple[Mod, ...], list[str]]:
    """The mods to load together, by the mods whose settings can bear on them."""
    owners = [mod for mod in content.mods.values() if mod.settings]
    members: dict[tuple[Mod, ...], list[Mod]] = {}
    for mod in content.mods.values():
        own = tuple(filter(mod.builds_on, owners))
        if own:
            members.setdefault(own, []).append(mod)
    return {
        own: [name for name, other in content.mods.items() if any(mod.builds_on(other) for mod in group)]
        for own, group in members.items()
    }


def _judge(mods: Mods, owners: tuple[Mod, ...], attempt: Attempt) -> tuple[list[Finding], set[object]]:
    """Each finding under the first combination that has it, and the identities of those that all have."""
    too_much = _past_a_limit(mods, owners)
    if too_much:
        return [too_much], set()
    first: dict[object, Finding] = {}
    everywhere: set[object] | None = None
    for chosen in _combinations(owners):
        findings = {_identity(finding): finding for finding in attempt(mods, chosen)[1]}
        everywhere = set(findings) if everywhere is None else everywhere & findings.keys()
        for identity, finding in findings.items():
            if identity not in first:
                first[identity] = replace(finding, notes=(*finding.notes, _note(chosen)))
    return list(first.values()), everywhere or set()


def _past_a_limit(mods: Mods, owners: tuple[Mod, ...]) -> Finding | None:
    counts = {mod: prod(len(setting.choices) for setting in mod.settings.values()) for mod in owners}
    if prod(counts.values()) > MAX_COMBINATIONS:
        place, names = owners[-1].place.inside(SETTING).key(), [mod.id for mod in owners]
        return messages.finding("limit-exceeded.settings", place, mods=names, limit=MAX_COMBINATIONS)
    # A mod's own entries are made again, and kept, for each of its choices. Others' come from the cache.
    for mod, count in counts.items():
        tables = (table for _, document in mods[mod.id].documents for table in document.values())
        entries = sum(len(table) for table in tables if isinstance(table, dict))
        if count * entries > MAX_ENTRY_CHECKS:
            figures: dict[str, Any] = {"entries": entries, "count": count, "limit": MAX_ENTRY_CHECKS}
            place = mod.place.inside(SETTING).key()
            return messages.finding("limit-exceeded.settings_work", place, mod=mod.id, **figures)
    return None


def _combinations(owners: tuple[Mod, ...]) -> Iterator[Chosen]:
    settings = [(mod.id, setting) for mod in owners for setting in mod.settings.values()]
    for values in product(*(setting.choices for _, setting in settings)):
        chosen: dict[str, dict[str, object]] = {mod.id: {} for mod in owners}
        for (mod_id, setting), value in zip(settings, values, strict=True):
            chosen[mod_id][setting.name] = value
        yield chosen


def _note(chosen: Chosen) -> Note:
    pairs = [f"{mod}.{name} = {as_toml(value)}" for mod, own in chosen.items() for name, value in own.items()]
    return Note(messages.text("under_settings", values=pairs))


def _identity(finding: Finding) -> object:
    """The same for one fault under any values, whatever numbers its message shows."""
    return finding.variant, finding.severity, _spot(finding)


def _spot(finding: Finding) -> object:
    return finding.place and (finding.place.file, finding.place.path)
