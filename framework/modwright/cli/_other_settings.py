"""Faults that take both unrelated mods and other values of their settings.

A load tries every value for each mod with its dependencies. For a whole set there are too many
combinations, so a check tries a sample, which a game's start does not pay for.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from .._content.content import Content
from .._diagnostics.findings import Diagnostic
from .._diagnostics.messages import messages
from .._diagnostics.text import as_toml
from .._load.manifest import BASE
from .._load.settings import Setting, Value
from ._options import language

if TYPE_CHECKING:
    from ._subject import Report, Subject

_MOST_WORDS = 16

Sample = dict[str, dict[str, Value]]
"""Values by mod and setting."""


def with_other_settings(subject: Subject, report: Report) -> Report:
    """Add what the mods under test do to the others when players change settings."""
    content = report.content
    if not content or _was_tried_in_full(content):
        return report
    shown, allowed = list(report.diagnostics), list(report.allowed)
    known_shown, known_allowed = set(map(_spot, shown)), set(map(_spot, allowed))
    for sample in _samples(content):
        other = subject.check(settings=sample)
        for kept, known, faults in (
            (shown, known_shown, other.diagnostics),
            (allowed, known_allowed, other.allowed),
        ):
            for found in faults:
                if _spot(found) not in known and found.file and subject.owns(found.file):
                    known.add(_spot(found))
                    kept.append(_with_values(found, sample, content))
    return replace(report, diagnostics=shown, allowed=allowed)


def _was_tried_in_full(content: Content) -> bool:
    mods = list(content.mods.values())
    if not any(mod.settings for mod in mods if mod.id != BASE):
        return True
    return all(map(mods[-1].builds_on, mods))


def _samples(content: Content) -> Iterator[Sample]:
    """Each word of each setting, and all four pairings of the ends of any two settings."""
    names = [(mod.id, name) for mod in content.mods.values() for name in mod.settings]
    values = [_telling_values(content.mods[mod].settings[name]) for mod, name in names]
    longest = max(map(len, values))
    rows = [tuple(own[min(turn, len(own) - 1)] for own in values) for turn in range(longest)]
    # Any two settings differ in some bit of their numbers, and there one is high while the other is low.
    for bit in range((len(names) - 1).bit_length()):
        for high in (0, 1):
            rows.append(tuple(own[-1 if (n >> bit) % 2 == high else 0] for n, own in enumerate(values)))
    for row in dict.fromkeys(rows):
        sample: Sample = {}
        for (mod, name), value in zip(names, row, strict=True):
            sample.setdefault(mod, {})[name] = value
        yield sample


def _telling_values(setting: Setting) -> Sequence[Value]:
    choices = setting.choices
    return (choices[0], choices[-1]) if setting.type.kind == "number" else choices[:_MOST_WORDS]


def _spot(found: Diagnostic) -> tuple[object, ...]:
    return found.code, found.severity, found.file, found.line, found.column


def _with_values(found: Diagnostic, sample: Sample, content: Content) -> Diagnostic:
    """With a note of the values in the mods that it names, and in those that they build on."""
    ids = {part.mod for part in (found, *found.notes)}
    named = [mod for mod in content.mods.values() if mod.id in ids]
    involved = [name for name in sample if any(mod.builds_on(content.mods[name]) for mod in named)]
    pairs = [
        f"{mod}.{name} = {as_toml(value)}"
        for mod in involved or sample
        for name, value in sample[mod].items()
    ]
    text = messages.text("under_settings", values=pairs).render(language())
    return replace(found, notes=(*found.notes, Diagnostic(found.code, "note", None, None, None, None, text)))
