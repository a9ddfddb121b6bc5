"""`on_error="skip"`: leaving out no more mods than it takes.

A mod is *broken* if it fails with nothing but its own dependencies loaded. Otherwise it only *clashes* with
others. Broken mods go first, and each time one is found the clashes are judged afresh, so the result is the
same as if it had never been there. At the end, a mod comes back if what it clashed with has gone too.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable

from .._content.content import Content
from .._diagnostics.findings import Finding, errors_among
from .._diagnostics.messages import messages
from .copies import Copies, Mods
from .manifest import BASE
from .parse import ParsedMod
from .requirements import check_other_mods

Attempt = Callable[[Mods], tuple[Content, list[Finding]]]
Faults = dict[ParsedMod, list[Finding]]


class Skipper:
    """After `run`, `findings` still holds errors if no mod is to blame for them."""

    mods: Mods
    content: Content
    findings: list[Finding]

    def __init__(self, copies: Copies, attempt: Attempt) -> None:
        self._copies, self._attempt = copies, attempt
        self._broken: Faults = {}
        self._clashing: Faults = {}
        self._judged_with: dict[ParsedMod, Mods] = {}

    def run(self) -> None:
        while True:
            self.mods, _ = self._copies.choose(self._broken | self._clashing)
            self.content, self.findings = self._attempt(self.mods)
            if not errors_among(self.findings):
                break
            faults = self._faults()
            if not faults:
                return
            broken = self._find_broken(faults)
            if broken:
                self._broken |= broken
                self._clashing.clear()
            else:
                self._clashing |= self._first_to_yield(faults)
        self._reopen_verdicts()
        taken_back = True
        while taken_back:
            taken_back = False
            for mod in list(self._clashing):
                taken_back |= self._take_back(mod)

    def reasons(self) -> list[Finding]:
        """Why each mod that is not in `mods` was skipped."""
        skipped = {mod: errors for mod, errors in (self._broken | self._clashing).items() if errors}
        _, reasons = self._copies.choose(skipped)
        for mod, errors in skipped.items():
            reasons += errors
            if all(error.mod != mod.id for error in errors):
                reasons.append(messages.finding("dependency-skipped.cause", mod.place, mod=mod.id))
        return reasons

    def _reopen_verdicts(self) -> None:
        """A mod that failed with one copy of a dependency gets another turn if another copy has loaded."""
        for mod, needed in self._judged_with.items():
            others = {name: copy for name, copy in needed.items() if copy is not mod}
            if any(self.mods.get(name, copy) is not copy for name, copy in others.items()):
                del self._broken[mod]
                self._clashing[mod] = []

    def _faults(self) -> Faults:
        """The errors of each mod, in load order. Empty if base or a plugin is at fault."""
        if self.content.plugins._findings:
            return {}
        errors = errors_among(self.findings)
        faults: Faults = {}
        for error in errors:
            if error.mod and error.mod in self.mods and error.mod != BASE:
                faults.setdefault(self.mods[error.mod], []).append(error)
        if not faults:
            return dict.fromkeys(self._first_to_fail(), errors)
        ranks = {name: mod.rank for name, mod in self.content.mods.items()}
        return {mod: faults[mod] for mod in sorted(faults, key=lambda mod: (ranks.get(mod.id, -1), mod.id))}

    def _first_to_fail(self) -> list[ParsedMod]:
        """For errors that point at no mod but base: the first mod to bring any on, unless base does."""
        names = list(self.content.mods)

        def fails(last: int) -> bool:
            _, findings = self._attempt({name: self.mods[name] for name in names[: last + 1]})
            return bool(errors_among(findings))

        index = bisect_left(range(len(names)), True, key=fails)
        return [self.mods[name] for name in names[index : index + 1] if name != BASE]

    def _find_broken(self, faults: Faults) -> Faults:
        """The mods that have one of their errors whatever else is loaded."""
        broken = {mod: errors for mod, errors in faults.items() if errors_among(mod.findings)}
        # One that needs a broken mod goes with it, unless an older copy of that serves it.
        doomed = {mod.id for mod in broken}
        for mod, errors in faults.items():
            if doomed.isdisjoint([mod.id, *mod.depends]):
                needed = self._with_dependencies(mod)
                if doomed.isdisjoint(needed):
                    if not self._fails_with(needed, errors):
                        continue
                    broken[mod], self._judged_with[mod] = errors, needed
            doomed.add(mod.id)
        return broken

    def _with_dependencies(self, mod: ParsedMod) -> Mods:
        needed: dict[str, ParsedMod] = {}
        pending = [mod.id, BASE]
        while pending:
            name = pending.pop()
            if name in self.mods and name not in needed:
                needed[name] = self.mods[name]
                pending += needed[name].depends
        return needed

    def _fails_with(self, needed: Mods, errors: list[Finding]) -> bool:
        # A circle of dependencies is no one mod's fault. Places are not compared, because which entry is
        # one too many, say, depends on the other mods.
        causes = {(error.variant, error.mod) for error in errors if error.variant != "cycle.mods"}
        again = errors_among(self._attempt(needed)[1]) if causes else []
        return any((error.variant, error.mod) in causes for error in again)

    def _first_to_yield(self, faults: Faults) -> Faults:
        """Of mods that clash with others, those whose errors do not involve an earlier one among them."""
        chosen: Faults = {}
        earlier: set[str] = set()
        for mod, errors in faults.items():
            involved = {note.place.file.mod for error in errors for note in error.notes if note.place}
            loaded = self.content.mods.get(mod.id)
            if loaded:
                involved.update(loaded.declares, loaded.manifest.conflicts)
            if earlier.isdisjoint(involved):
                chosen[mod] = errors
            earlier.add(mod.id)
        return chosen

    def _take_back(self, mod: ParsedMod) -> bool:
        """Load a mod that clashed, if it no longer does."""
        # A set at a limit is the slowest to load, and may have turned hundreds of mods away.
        if any(error.code == "limit-exceeded" for error in self._clashing[mod]):
            return False
        freed, _ = self._copies.choose((self._broken | self._clashing).keys() - {mod})
        if freed.get(mod.id) is not mod or not mod.manifest or not mod.place:
            return False
        mods = {**self.mods, mod.id: mod}
        # The manifest alone often tells, which saves a whole load.
        findings = list(check_other_mods(mod.manifest, mod.place, mods))
        if not findings:
            content, findings = self._attempt(mods)
        if errors_among(findings):
            self._clashing[mod] = self._clashing[mod] or errors_among(findings)
            return False
        self.mods, self.content, self.findings = mods, content, findings
        del self._clashing[mod]
        # Its dependents get a turn each.
        self._clashing |= {other: [] for name, other in freed.items() if other is not mods.get(name)}
        return True
