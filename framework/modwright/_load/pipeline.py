"""`modwright.load`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from .._content.content import Content
from .._content.mod import Mod
from .._diagnostics.findings import Diagnostic, Finding, LoadError, Refusal, diagnose, errors_among
from .._diagnostics.messages import messages
from .._plugins.manager import Plugins
from .assemble import assemble
from .cache import Cache
from .copies import Copies, Mods
from .discover import Candidate, StrPath, bundled_mods, discover
from .every_setting import with_every_setting
from .game import game_plugins
from .manifest import BASE
from .mod_list import Choices, leave_out, read_choices, without_list_folder
from .parse import ParsedMod, parse_mod
from .settings import Chosen
from .skip import Skipper
from .unsaved import OVERLAY, UnsavedTexts, overlay_mod


@dataclass(frozen=True)
class Arguments:
    """The arguments of `load` that stay the same from one reload to the next."""

    on_error: Literal["raise", "skip"]
    base: StrPath | bool | None
    plugins: Iterable[object] | Plugins | None
    lang: str
    options: Mapping[str, Any] | None = None
    overlay: Mapping[str, str] | None = None
    chosen: Chosen | None = None
    mod_list: StrPath | Choices | None = None
    needs_mods: bool = False
    """Whether an empty folder is a fault. A check must not pass on nothing, but every player starts so."""

    def __post_init__(self) -> None:
        if self.on_error not in ("raise", "skip"):
            raise ValueError(f"on_error must be 'raise' or 'skip', not {self.on_error!r}")

    def read_choices(self) -> Choices | None:
        if self.mod_list is None or isinstance(self.mod_list, Choices):
            return self.mod_list
        return read_choices(self.mod_list)

    def values(self, choices: Choices | None) -> Chosen:
        """The settings' values: the caller's over the player's."""
        listed, given = choices.settings if choices else {}, self.chosen or {}
        return {name: {**listed.get(name, {}), **given.get(name, {})} for name in {*listed, *given}}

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


def load(
    paths: Iterable[StrPath] | StrPath = (),
    *,
    on_error: Literal["raise", "skip"] = "raise",
    base: StrPath | bool | None = True,
    plugins: Iterable[object] | Plugins | None = None,
    lang: str = "en",
    options: Mapping[str, Any] | None = None,
    overrides: Mapping[Any, str] | None = None,
    overlay: Mapping[str, str] | None = None,
    settings: Chosen | None = None,
    mod_list: StrPath | None = None,
) -> Content:
    """Load the mods at `paths` on top of base, the game's own content.

    Each path is a mod folder, a mod zip, or a folder of those, which may be empty. Any error, a missing path
    included, raises LoadError with all of them. With `on_error="skip"`, broken mods and those that depend
    on them are skipped instead, and only an error in base or in a plugin raises.

    `base` is the path of the game's base mod. True means the example game Delve, and False or None no base.

    `plugins` lists plugin names or objects. The default is those that the game lists, or else all installed.

    `lang` is the language of diagnostics and of `Content.text`.

    `mod_list` is the path of the player's mod list, which need not exist.

    `settings` gives values of settings by mod and name, and overrides the mod list.

    `options` are passed to the loaders of imported tables.

    `overrides` and `overlay` are for tools. The first maps the path of a file in a mod folder to unsaved
    text. The second holds the files, by name, of an extra mod that loads last and may patch any other.
    """
    found = discover([paths] if isinstance(paths, str | os.PathLike) else paths)
    return load_found(
        found, Arguments(on_error, base, plugins, lang, options, overlay, settings, mod_list), overrides
    )


def load_found(
    found: Iterable[Candidate],
    arguments: Arguments,
    overrides: Mapping[Any, str] | None = None,
    cache: Cache | None = None,
) -> Content:
    """`load`, for a caller that picks among the mods at its paths."""
    own_cache = cache or Cache()
    try:
        snapshot = run_stages(found, arguments.find_base(own_cache), arguments, overrides or {}, own_cache)
    finally:
        if cache is None:
            own_cache.clear()
    if snapshot.content is None or not snapshot.ok:
        raise LoadError(snapshot.diagnostics, snapshot.allowed)
    return snapshot.content


def run_stages(
    found: Iterable[Candidate],
    found_base: list[Candidate] | None,
    arguments: Arguments,
    overrides: Mapping[Any, str],
    cache: Cache,
) -> Snapshot:
    texts, choices = UnsavedTexts(overrides), arguments.read_choices()
    if choices:
        found = without_list_folder(list(found), choices.path)
    # Before base can fail, so that they stay in the cache while its definition is being edited.
    parsed = [parse_mod(texts.applied_to(candidate), cache) for candidate in found]
    try:
        bases = [parse_mod(texts.applied_to(candidate), cache) for candidate in found_base or ()]
        base = None if found_base is None else _only_base(bases, arguments)
        plugins = _plugins(base, arguments, cache)
    except Refusal as refusal:
        return Snapshot(None, tuple(refusal.diagnostics(arguments.lang)), (), ok=False)
    quiet_base = arguments.base is True and bool(plugins._left_out)
    options = arguments.options or {}
    once = partial(assemble, plugins=plugins, options=options, quiet_base=quiet_base, cache=cache)
    attempt = partial(with_every_setting, attempt=once, chosen=arguments.values(choices), cache=cache)
    copies = Copies(parsed, base)
    installed, _ = copies.choose()
    warnings = leave_out(copies, choices) if choices else []
    off = installed.keys() & choices.off if choices else set()
    newest, _ = copies.choose()
    if arguments.overlay is not None:
        newest[OVERLAY] = parse_mod(overlay_mod(arguments.overlay, newest), cache)
        copies.by_id[OVERLAY] = [newest[OVERLAY]]
    mods: Mods = newest
    reasons: list[Finding] = []
    if arguments.on_error == "skip":
        skipper = Skipper(copies, attempt)
        skipper.run()
        mods, content, findings, reasons = skipper.mods, skipper.content, skipper.findings, skipper.reasons()
    else:
        content, findings = attempt(mods)
    reasons += copies.findings + copies.duplicates(mods)
    if not arguments.needs_mods:
        reasons = [reason for reason in reasons if reason.variant != "no-mod-found"]
    everyone = {**installed, **newest, **mods}
    diagnostics, allowed = sort_out(diagnose(warnings + reasons + findings, arguments.lang), everyone)
    names = {name: mod.text("name", arguments.lang) or name for name, mod in everyone.items()}
    content._finish(arguments.lang, diagnostics, allowed, list(everyone.keys() - mods.keys() - off), names)
    content.off = tuple(sorted(off))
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
