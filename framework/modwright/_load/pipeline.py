"""A whole load, from the mods that were found to content and its diagnostics."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from types import MappingProxyType
from typing import Any, Literal

from .._content.content import Content
from .._content.mod import Mod
from .._diagnostics.findings import Diagnostic, Finding, Refusal, diagnose, errors_among
from .._diagnostics.messages import messages
from .._plugins.manager import Plugins
from .assemble import assemble
from .cache import Cache
from .copies import Copies, Mods
from .discover import Candidate, StrPath, bundled_mods, discover
from .every_setting import with_every_setting
from .game import game_plugins
from .manifest import BASE
from .parse import ParsedMod, parse_mod
from .settings import Chosen
from .skip import Skipper


@dataclass(frozen=True)
class Arguments:
    """The arguments of `load` that stay the same from one reload to the next."""

    on_error: Literal["raise", "skip"]
    base: StrPath | bool | None
    plugins: Iterable[object] | Plugins | None
    lang: str
    options: Mapping[str, Any] | None = None
    needs_mods: bool = False
    """Whether an empty folder is a fault. A check must not pass on nothing, but every player starts so."""

    def __post_init__(self) -> None:
        if self.on_error not in ("raise", "skip"):
            raise ValueError(f"on_error must be 'raise' or 'skip', not {self.on_error!r}")

    def find_base(self, cache: Cache) -> list[Candidate] | None:
        if self.base is None or self.base is False:
            return None
        return discover([bundled_mods() / BASE if self.base is True else self.base], cache)


@dataclass(frozen=True)
class Snapshot:
    """What one `Workspace.refresh` found."""

    content: Content | None
    """With errors it is partial: for tools, never for play. None if base or a plugin is unusable."""
    diagnostics: tuple[Diagnostic, ...]
    allowed: tuple[Diagnostic, ...]
    """The warnings that their mods allow."""
    ok: bool
    """Whether `load` would have returned."""


class Pipeline:
    """Making one reads the mods, and raises Refusal if base or a plugin is unusable.

    Before `run`, a caller may take mods out of `copies`, or add some.
    """

    def __init__(
        self, found: list[Candidate], found_base: list[Candidate] | None, arguments: Arguments, cache: Cache
    ) -> None:
        self._arguments, self._cache = arguments, cache
        # Before base can fail, so that they stay in the cache while its definition is being edited.
        parsed = [parse_mod(candidate, cache) for candidate in found]
        bases = [parse_mod(candidate, cache) for candidate in found_base or ()]
        base = None if found_base is None else _only_base(bases, arguments)
        self._plugins = _plugins(base, arguments, cache)
        self.copies = Copies(parsed, base)
        self._installed, _ = self.copies.choose()

    def run(self, chosen: Chosen, warnings: list[Finding], off: Collection[str]) -> Snapshot:
        """`off` are the mods that were taken out on purpose, and so do not count as skipped."""
        arguments, cache, copies, plugins = self._arguments, self._cache, self.copies, self._plugins
        quiet_base = arguments.base is True and bool(plugins._left_out)
        options = arguments.options or {}
        once = partial(assemble, plugins=plugins, options=options, quiet_base=quiet_base, cache=cache)
        attempt = partial(with_every_setting, attempt=once, chosen=chosen, cache=cache)
        newest, _ = copies.choose()
        mods: Mods = newest
        reasons: list[Finding] = []
        if arguments.on_error == "skip":
            skipper = Skipper(copies, attempt)
            skipper.run()
            mods, content, findings = skipper.mods, skipper.content, skipper.findings
            reasons = skipper.reasons()
        else:
            content, findings = attempt(mods)
        reasons += copies.findings + copies.duplicates(mods)
        if not arguments.needs_mods:
            reasons = [reason for reason in reasons if reason.variant != "no-mod-found"]
        everyone = {**self._installed, **newest, **mods}
        diagnostics, allowed = sort_out(diagnose(warnings + reasons + findings, arguments.lang), everyone)
        content.lang, content.diagnostics, content.allowed = (
            arguments.lang,
            tuple(diagnostics),
            tuple(allowed),
        )
        content.off = tuple(sorted(self._installed.keys() & off))
        content.skipped = tuple(sorted(everyone.keys() - {*mods, *content.off}))
        names = {name: mod.text("name", arguments.lang) or name for name, mod in everyone.items()}
        content.mod_names = MappingProxyType(names)
        ok = not errors_among(findings) and (arguments.on_error == "skip" or not reasons)
        return Snapshot(content, content.diagnostics, content.allowed, ok)


def _only_base(mods: list[ParsedMod], arguments: Arguments) -> ParsedMod:
    if len(mods) == 1 and mods[0].id == BASE and mods[0].manifest:
        return mods[0]
    faults = [finding for mod in mods for finding in mod.findings if not mod.manifest]
    place = mods[0].place.inside("id") if len(mods) == 1 and mods[0].place else None
    raise Refusal(*faults or [messages.finding("no-mod-found.base", place, name=str(arguments.base))])


def _plugins(base: ParsedMod | None, arguments: Arguments, cache: Cache) -> Plugins:
    manifest = base.place.file if base and base.place else None
    definition = base.definition[0] if base and base.definition else None
    return cache.recall(("plugins", manifest, definition), partial(game_plugins, base, arguments.plugins))


def sort_out(
    diagnostics: list[Diagnostic], mods: Mapping[str, ParsedMod | Mod]
) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """Separate the warnings that their mod allows."""
    kept, allowed = [], []
    for diagnostic in diagnostics:
        manifest = mods[diagnostic.mod].manifest if diagnostic.mod and diagnostic.mod in mods else None
        reason = manifest.allow.get(diagnostic.code, "").strip() if manifest else ""
        if diagnostic.severity == "warning" and reason:
            allowed.append(replace(diagnostic, allowed=reason))
        else:
            kept.append(diagnostic)
    return kept, allowed
