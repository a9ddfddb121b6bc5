"""`modwright.load`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from .._content.content import Content
from .._diagnostics.findings import LoadError, Refusal
from .._load.cache import Cache
from .._load.discover import Candidate, StrPath, discover
from .._load.parse import parse_mod
from .._load.pipeline import Arguments, Pipeline, Snapshot
from .._load.settings import Chosen
from .._plugins.manager import Plugins
from .choices import Choices, leave_out, read_choices, without_list_folder
from .unsaved import OVERLAY, UnsavedTexts, overlay_mod


class Changes(NamedTuple):
    """What a player or a tool changes about the mods on the disk. Each is an argument of `load`."""

    mod_list: StrPath | Choices | None = None
    settings: Chosen | None = None
    overrides: Mapping[Any, str] | None = None
    overlay: Mapping[str, str] | None = None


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
    arguments, cache = Arguments(on_error, base, plugins, lang, options), Cache()
    try:
        return load_found(found, arguments, Changes(mod_list, settings, overrides, overlay), cache)
    finally:
        cache.clear()


def load_found(found: list[Candidate], arguments: Arguments, changes: Changes, cache: Cache) -> Content:
    """`load`, for a caller that picks among the mods at its paths."""
    snapshot = snapshot_of(found, arguments.find_base(cache), arguments, changes, cache)
    if snapshot.content is None or not snapshot.ok:
        raise LoadError(snapshot.diagnostics, snapshot.allowed)
    return snapshot.content


def snapshot_of(
    found: list[Candidate],
    found_base: list[Candidate] | None,
    arguments: Arguments,
    changes: Changes,
    cache: Cache,
) -> Snapshot:
    choices = changes.mod_list
    if isinstance(choices, str | os.PathLike):
        choices = read_choices(choices)
    if choices:
        found = without_list_folder(found, choices.path)
    texts = UnsavedTexts(changes.overrides or {})
    found = list(map(texts.applied_to, found))
    found_base = found_base and list(map(texts.applied_to, found_base))
    try:
        pipeline = Pipeline(found, found_base, arguments, cache)
    except Refusal as refusal:
        return Snapshot(None, tuple(refusal.diagnostics(arguments.lang)), (), ok=False)
    copies = pipeline.copies
    warnings = leave_out(copies, choices) if choices else []
    if changes.overlay is not None:
        others, _ = copies.choose()
        copies.by_id[OVERLAY] = [parse_mod(overlay_mod(changes.overlay, others), cache)]
    listed, given = choices.settings if choices else {}, changes.settings or {}
    chosen = {name: {**listed.get(name, {}), **given.get(name, {})} for name in {*listed, *given}}
    return pipeline.run(chosen, warnings, off=choices.off if choices else ())
