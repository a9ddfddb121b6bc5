"""`modwright.load`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from .._content.content import Content, Mod
from .._diagnostics.findings import Diagnostic, Finding, LoadError, Refusal, diagnose, errors_among
from .._diagnostics.messages import messages
from .._plugins.manager import Plugins
from .assemble import assemble
from .copies import Copies, Mods
from .discover import Candidate, StrPath, bundled_mods, discover
from .game import game_plugins
from .manifest import BASE
from .parse import ParsedMod, parse_mod
from .skip import Skipper
from .unsaved import OVERLAY, overlay_mod, unsaved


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
) -> Content:
    """Load the mods at `paths` (mod folders, zips, or folders of those) on top of base.

    Raises LoadError with every fault. With `on_error="skip"` it skips broken mods and those that
    depend on them instead, and raises only for a fault in base or in a plugin.

    `base` is the path of the game's own mod, True for the bundled one, or False or None for none.
    `plugins` names the plugins to use (default: the game's own, else all installed). `lang` is the
    language of diagnostics and of `Content.text`. `options` go to table loaders.

    For tools: `overrides` maps the path of a file in a mod folder to unsaved text, and `overlay` holds the
    content files, by name, of one more mod that loads last and may patch every other.
    """
    found = discover([paths] if isinstance(paths, str | os.PathLike) else paths)
    return load_found(found, on_error, base, plugins, lang, options, overrides, overlay)


def load_found(
    found: Iterable[Candidate],
    on_error: Literal["raise", "skip"],
    base: StrPath | bool | None,
    plugins: Iterable[object] | Plugins | None,
    lang: str,
    options: Mapping[str, Any] | None = None,
    overrides: Mapping[Any, str] | None = None,
    overlay: Mapping[str, str] | None = None,
) -> Content:
    """`load`, for a caller that picks among the mods at its paths."""
    if on_error not in ("raise", "skip"):
        raise ValueError(f"on_error must be 'raise' or 'skip', not {on_error!r}")
    base_mod = _base(base, overrides or {}, lang)
    try:
        plugin_set = game_plugins(base_mod, plugins)
    except Refusal as refusal:
        raise LoadError(refusal.diagnostics(lang)) from None
    quiet_base = base is True and bool(plugin_set._left_out)
    attempt = partial(assemble, plugins=plugin_set, options=options or {}, quiet_base=quiet_base, tried={})
    parsed = [parse_mod(unsaved(candidate, overrides or {})) for candidate in found]
    copies = Copies(parsed, base_mod)
    newest, _ = copies.choose()
    if overlay is not None:
        newest[OVERLAY] = parse_mod(overlay_mod(overlay, newest))
        copies.by_id[OVERLAY] = [newest[OVERLAY]]
    mods: Mods = newest
    reasons: list[Finding] = []
    if on_error == "skip":
        skipper = Skipper(copies, attempt)
        skipper.run()
        mods, content, findings, reasons = skipper.mods, skipper.content, skipper.findings, skipper.reasons()
    else:
        content, findings = attempt(mods)
    reasons += copies.findings + copies.duplicates(mods)
    everyone = {**newest, **mods}
    diagnostics, allowed = sort_out(diagnose(reasons + findings, lang), everyone)
    if errors_among(findings) or (on_error == "raise" and reasons):
        raise LoadError(diagnostics, allowed)
    names = {name: (mod.manifest and mod.manifest.name) or name for name, mod in everyone.items()}
    return content._finish(lang, diagnostics, allowed, list(everyone.keys() - mods.keys()), names)


def _base(base: StrPath | bool | None, overrides: Mapping[Any, str], lang: str) -> ParsedMod | None:
    if base is None or base is False:
        return None
    mods = [
        parse_mod(unsaved(c, overrides)) for c in discover([bundled_mods() / BASE if base is True else base])
    ]
    if len(mods) == 1 and mods[0].id == BASE and mods[0].manifest:
        return mods[0]
    faults = [finding for mod in mods for finding in mod.findings if not mod.manifest]
    place = mods[0].place.inside("id") if len(mods) == 1 and mods[0].place else None
    raise LoadError(diagnose(faults or [messages.finding("no-mod-found.base", place, name=str(base))], lang))


def sort_out(
    diagnostics: list[Diagnostic], mods: Mapping[str, ParsedMod | Mod]
) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """Separate the warnings that their mod allows."""
    kept, allowed = [], []
    for diagnostic in diagnostics:
        manifest = mods[diagnostic.mod].manifest if diagnostic.mod and diagnostic.mod in mods else None
        if (
            diagnostic.severity == "warning"
            and manifest
            and (reason := manifest.allow.get(diagnostic.code, "").strip())
        ):
            allowed.append(replace(diagnostic, allowed=reason))
        else:
            kept.append(diagnostic)
    return kept, allowed
