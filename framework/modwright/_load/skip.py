"""`on_error="skip"`: choosing the mods to set aside."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Mapping

from .._content.content import Content
from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .manifest import BASE
from .parse import ParsedMod

Mods = Mapping[str, ParsedMod]


def blame(errors: list[Finding], mods: Mods, content: Content) -> dict[str, None]:
    """The mods to set aside now. One whose fault an earlier broken mod may have caused gets another load."""
    faults: dict[str, list[Finding]] = {}
    for error in errors:
        if error.mod and error.mod in mods and error.mod != BASE:
            faults.setdefault(error.mod, []).append(error)

    def fails_alone(name: str) -> bool:
        # A small load, so that many broken mods do not cost a whole load each.
        alone = content.errors_alone(name)
        return not {(f.code, f.place) for f in faults[name]}.isdisjoint((f.code, f.place) for f in alone)

    blamed: dict[str, None] = {}
    earlier: set[str] = set()
    patched = False
    for name in sorted(
        faults, key=lambda name: (content.mods[name].rank if name in content.mods else -1, name)
    ):
        mod = content.mods.get(name)
        involved = {note.place.file.mod for fault in faults[name] for note in fault.notes if note.place}
        suspect = mod and not earlier.isdisjoint({*involved, *mod.declares, *mod.manifest.conflicts})
        if not suspect and (not mod or not patched or fails_alone(name)):
            blamed[name] = None
        earlier.add(name)
        patched |= bool(mod and mods[name].patches)
    return blamed


def first_to_break(
    mods: Mods, content: Content, attempt: Callable[[Mods], tuple[Content, list[Finding]]]
) -> str | None:
    """For errors that point at no mod but base: the first mod to bring any on. None if base does."""
    names = list(content.mods)

    def fails(last: int) -> bool:
        return any(
            finding.severity == "error" for finding in attempt({n: mods[n] for n in names[: last + 1]})[1]
        )

    index = bisect_left(range(len(names)), True, key=fails)
    return names[index] if index < len(names) and names[index] != BASE else None


def set_aside(blamed: Mapping[str, None], mods: dict[str, ParsedMod], findings: list[Finding]) -> list[str]:
    """Remove the blamed mods and all that depend on them. Returns their ids."""
    dependents: dict[str, list[str]] = {}
    for name in sorted(mods):
        manifest = mods[name].manifest
        for dependency in manifest.depends if manifest else ():
            dependents.setdefault(dependency, []).append(name)
    gone = list(blamed)
    for name in blamed:
        del mods[name]
    for name in gone:
        for dependent in dependents.get(name, ()):
            if dependent != BASE and (mod := mods.pop(dependent, None)) and mod.place:
                place = mod.place.inside("depends", name).key()
                findings.append(messages.finding("dependency-skipped", place, mod=dependent, name=name))
                gone.append(dependent)
    return gone
