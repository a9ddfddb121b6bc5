"""Which copy of each mod loads, when there are several or some are skipped."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from .._diagnostics.findings import Finding, Note
from .._diagnostics.messages import messages
from .manifest import BASE
from .order import age
from .parse import ParsedMod

Mods = Mapping[str, ParsedMod]


class Copies:
    """Every copy of every mod that was found."""

    def __init__(self, mods: Sequence[ParsedMod], base: ParsedMod | None) -> None:
        self.by_id: dict[str, list[ParsedMod]] = {BASE: [base]} if base else {}
        """Newest first."""
        self.findings: list[Finding] = []
        """About what can never load: paths that hold no mod, and other mods called `base`."""
        for mod in sorted(mods, key=lambda mod: mod.path):
            if mod.place and mod.id != BASE:
                self.by_id.setdefault(mod.id, []).append(mod)
            elif mod.place and (not base or _texts(mod) != _texts(base)):
                key = "duplicate-mod.base" if base else "duplicate-mod.no_base"
                self.findings.append(messages.finding(key, mod.place.inside("id"), path=mod.path))
        for copies in self.by_id.values():
            if len(copies) > 1:
                copies.sort(key=age, reverse=True)
        # One with no manifest goes by its folder's name, so that it counts as skipped.
        for mod in mods:
            if mod.place:
                continue
            if mod.id not in self.by_id and all(finding.mod for finding in mod.findings):
                self.by_id[mod.id] = [mod]
            else:
                self.findings += mod.findings

    def choose(self, without: Collection[ParsedMod] = ()) -> tuple[dict[str, ParsedMod], list[Finding]]:
        """The newest copy of each mod that is left, and a warning for each that lost a dependency."""
        left = {name: [mod for mod in copies if mod not in without] for name, copies in self.by_id.items()}
        gone = sorted(name for name, copies in left.items() if not copies)
        dependents: dict[str, list[ParsedMod]] = {}
        for name in sorted(left) if gone else ():
            for mod in left[name]:
                for dependency in mod.depends if name != BASE else ():
                    dependents.setdefault(dependency, []).append(mod)
        warnings = []
        # `gone` grows on the way.
        for name in gone:
            for mod in dependents.get(name, ()):
                if mod.place and mod in left[mod.id]:
                    left[mod.id].remove(mod)
                    place = mod.place.inside("depends", name).key()
                    warnings.append(messages.finding("dependency-skipped", place, mod=mod.id, name=name))
                    if not left[mod.id]:
                        gone.append(mod.id)
        return {name: copies[0] for name, copies in left.items() if copies}, warnings

    def duplicates(self, chosen: Mods) -> list[Finding]:
        """An error at each copy but the one that loads."""
        findings = []
        for name, copies in self.by_id.items():
            kept = chosen.get(name, copies[0])
            for mod in copies:
                if mod is not kept and mod.place and kept.place:
                    note = Note(messages.text("other_copy"), kept.place.inside("id"))
                    values: dict[str, Any] = {"name": name, "first": kept.path, "second": mod.path}
                    place = mod.place.inside("id")
                    findings.append(messages.finding("duplicate-mod", place, notes=[note], **values))
        return findings


def _texts(mod: ParsedMod) -> object:
    files = [file for file, _ in mod.documents] + [file for _, (file, _) in mod.locales]
    files += [mod.definition[0]] if mod.definition else []
    return mod.manifest, sorted(file.text for file in files), len(mod.findings)
