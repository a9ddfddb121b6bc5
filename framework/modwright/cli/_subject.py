"""Checking some mods (PATH) while others (`--mods`) only load beside them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from .._content.content import Content
from .._content.mod import Mod
from .._diagnostics.findings import Diagnostic, LoadError, diagnose
from .._embedding.loading import Changes, load_found
from .._load.cache import Cache
from .._load.discover import MANIFEST, Candidate, bundled_mods, discover, real_path
from .._load.manifest import BASE
from .._load.order import age
from .._load.parse import ParsedMod, parse_mod
from .._load.pipeline import Arguments, sort_out
from .._load.settings import Chosen
from ._options import LoadRequest, language, shared_state
from ._trust import untrusted
from ._updates import downgrades, on_their_causes
from ._wording import wording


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

    def __init__(
        self,
        request: LoadRequest,
        paths: Sequence[str],
        *,
        trust_allow: bool = True,
        earlier: Cache | None = None,
    ) -> None:
        self._cache = earlier or Cache()
        self.trust_allow = trust_allow
        self.request = request
        self.paths = paths or (["."] if Path(MANIFEST).is_file() else [])
        request._recover_saves([*self.paths, *request.mods])
        if self.sources:
            # Where SARIF puts a fault that has no file.
            shared_state().setdefault("subject", mod_root(self.sources[0]))
        self.replaced: dict[str, ParsedMod] = {}
        """The copy that was left out, by id."""
        self._owned: dict[Path, bool] = {}

    @property
    def sources(self) -> list[str]:
        """Every path that the user named."""
        base = [self.request.base] if isinstance(self.request.base, str) else []
        return [*self.paths, *self.request.mods, *base]

    @cached_property
    def own(self) -> list[Candidate]:
        return discover(self.paths or self.request.mods, self._cache)

    @cached_property
    def others(self) -> list[Candidate]:
        """The mods that only load. A folder with none is no fault here: a set of accepted mods starts so."""
        own = {found.real_path for found in self.own}
        return [
            found
            for found in discover(self.request.mods if self.paths else (), self._cache)
            if found.real_path not in own
            and not any(finding.variant == "no-mod-found" for finding in found.findings)
        ]

    @cached_property
    def listed(self) -> list[ParsedMod]:
        """The mods under test, as they are written."""
        return [parse_mod(found, self._cache) for found in self.own]

    def owns(self, file: str) -> bool:
        """Whether the nearest mod around a file is under test."""
        return not self.paths or self._is_own(Path(file))

    def _is_own(self, path: Path) -> bool:
        if path not in self._owned:
            known = self._roots.get(real_path(path))
            self._owned[path] = path != path.parent and self._is_own(path.parent) if known is None else known
        return self._owned[path]

    @cached_property
    def _roots(self) -> dict[str, bool]:
        base = self.request.base
        roots = {real_path(mod_root(base) if isinstance(base, str) else bundled_mods() / BASE): False}
        roots |= {found.real_path: False for found in self.others}
        return roots | {found.real_path: True for found in self.own}

    def check(
        self,
        *,
        lock: Path | None = None,
        on_error: Literal["raise", "skip"] = "raise",
        unsaved: Mapping[Path, str] | None = None,
        settings: Chosen | None = None,
    ) -> Report:
        def load(mods: list[Candidate]) -> Content | LoadError:
            request, needs_mods = self.request, on_error == "raise"
            arguments = Arguments(
                on_error, request.base, request._plugins_for_load(), language(), needs_mods=needs_mods
            )
            try:
                return load_found(mods, arguments, Changes(request.mod_list, settings, unsaved), self._cache)
            except LoadError as error:
                return error

        outcome = load(self.others + self.own)
        if any(found.code == "duplicate-mod" for found in outcome.diagnostics) and self._drop_copies():
            outcome = load(self.others + self.own)
        content = outcome if isinstance(outcome, Content) else None
        mods = {mod.id: mod for mod in content.mods.values() if self.owns(str(mod.root))} if content else {}
        relevant = list(filter(self._concerns, outcome.diagnostics))
        faults = on_their_causes(self, list(map(self._on_own_side, relevant)), load)
        shown, accepted = sort_out(faults + diagnose(downgrades(self), language()), mods)
        allowed = [*filter(self._concerns, outcome.allowed), *accepted]
        if not self.trust_allow:
            shown += map(self._on_own_side, untrusted(allowed))
            allowed = [found for found in allowed if found.mod == BASE]
        drift = []
        if lock and content:
            from ._lock import verify_lock

            drift = diagnose(verify_lock(content, lock), language())
        hidden = len(outcome.diagnostics) - len(relevant)
        return Report(content, tuple(mods.values()), shown + drift, allowed, hidden, bool(drift))

    def with_knock_ons(self, report: Report) -> Report:
        """Add why a mod that has no error in the report still fails once the broken ones are set aside."""
        if report.content or len(self.own + self.others) < 2:
            return report
        named = {found.mod for found in report.diagnostics if found.severity == "error"}

        def new(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
            reasons = (d for d in diagnostics if d.severity == "error" or d.code == "dependency-skipped")
            return [found for found in reasons if found.mod not in named]

        rest = self._without_broken
        return replace(
            report,
            diagnostics=report.diagnostics + new(rest.diagnostics),
            allowed=report.allowed + new(rest.allowed),
        )

    @cached_property
    def _without_broken(self) -> Report:
        return self.check(on_error="skip")

    def verdicts(self, report: Report, strict: bool) -> list[dict[str, object]]:
        """Each mod under test, and whether it passes once the broken ones among them are set aside."""
        listed, faults = self.listed, report.diagnostics
        if not (content := report.content):
            content, faults = self._without_broken.content, faults + self._without_broken.diagnostics
        # If a mod that only loads beside them breaks, any of them may be the cause.
        sound = content.mods.keys() if content and {*content.skipped} <= {m.id for m in listed} else set()
        passed = sound - {found.mod for found in faults if strict or found.severity == "error"}
        return [
            {
                "id": mod.id,
                "version": getattr(mod.manifest, "version", None),
                "path": mod.path,
                "ok": bool(mod.manifest) and mod.id in passed,
                "replaces": self.replaced[mod.id].path if mod.id in self.replaced else None,
            }
            for mod in listed
            if not (content and mod.id in content.off)
        ]

    def _drop_copies(self) -> bool:
        own = {mod.id for mod in self.listed} if self.others else set()
        copies = [mod for mod in map(parse_mod, self.others) if mod.id in own]
        self.replaced |= {mod.id: mod for mod in sorted(copies, key=age)}
        gone = {mod.path for mod in copies}
        self.others = [found for found in self.others if found.path not in gone]
        return bool(copies)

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
