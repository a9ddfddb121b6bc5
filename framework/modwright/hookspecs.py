"""The kernel's hooks. Each docstring is the hook's contract.

Implement a hook with `@modwright.hookimpl` in the module that the `modwright` entry point names. Plugins
are called through pluggy, in the order of their names.
 One that raises is reported as `plugin-failed`, and nothing loads.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from ._content.content import Content
    from ._diagnostics.findings import Finding
    from ._diagnostics.messages import Messages
    from ._diagnostics.text import Text
    from ._plugins.registry import BaseKeys, ContentKind, Loader, Subcommand
    from ._vocabulary.terms import Term, Vocabulary

hookspec = pluggy.HookspecMarker("modwright")
"""Marks a hook that a plugin offers to others."""
hookimpl = pluggy.HookimplMarker("modwright")
"""Marks a plugin's implementation of a hook."""


@hookspec
def register_hookspecs() -> ModuleType | None:
    """Return a module of `@hookspec` functions that other plugins may implement.

    Called first. They use `@hookimpl(optionalhook=True)`, and you collect them with `Plugins.gather`.
    """


@hookspec
def register_messages() -> Messages | Iterable[Messages] | None:
    """Return your catalogue, for `explain`, `[allow]` and the translation of `--help`."""


@hookspec
def register_terms() -> Iterable[Term] | None:
    """Return new events, facts, operators, effect kinds and resources.

    Called once, before any mod is read; then the vocabularies are sealed. Every name is namespaced
    (`acme:grant_torch`), and two plugins may not claim the same one.
    """


@hookspec
def register_game_terms() -> Iterable[Term] | None:
    """Like `register_terms`, for a plugin that is part of a game: its names need no namespace.

    Its resources and stats set the categories that other plugins must choose from. Two plugins of one game
    may return the very same term. Use it only for words that a definition cannot say.
    """


@hookspec
def register_word_lists() -> Mapping[str, Mapping[str, Text | str]] | None:
    """Return closed lists of your own, each word with its meaning, for `vocab` and `rules.completes`."""


@hookspec
def register_content_kinds() -> Iterable[ContentKind] | None:
    """Return the top-level tables that mods may write.

    Each gains `extends`, patches, translations, history and a JSON Schema from the kernel.
    """


@hookspec
def register_base_keys(vocabulary: Vocabulary) -> BaseKeys | None:
    """Return the keys that you read from base's `[limits]`, `[ranges]` and `[choices]`. Others are errors.

    The ranges and choices of your effect kinds need no mention. If you read none, return `BaseKeys()`:
    while a plugin says nothing, an unknown key might be its own, and is only a warning.
    """


@hookspec
def event_counts(content: Content) -> Mapping[str, Mapping[str, int]] | None:
    """Return how often your game can send events, by event and then by period, where content decides it.

    Called when bounds are worked out. For each event that you name, it replaces base's `[limits]`; with no
    period, nothing bounds the event. Return None if the content is not for your game.
    """


@hookspec
def register_loaders() -> Iterable[Loader] | None:
    """Return the loaders that a manifest's `[[import]]` may name."""


@hookspec
def register_commands() -> Iterable[Subcommand] | None:
    """Return commands to add to `modwright`. Called only by the command line."""


@hookspec
def register_schemas(content: Content) -> dict[str, dict[str, Any]] | None:
    """Return JSON Schemas by name, for file formats of your own. Content kinds need none."""


@hookspec
def check_content(content: Content) -> Iterable[Finding] | None:
    """Judge the merged content: red lines, and any rule that a model cannot state.

    Called last in every load, also when earlier stages found faults. `content.entries` holds the entries
    whose model validated, and `content.damaged` what could be read of the rest. Nothing may be changed.
    Start with `content.has(kind)`, so that your imports cost nothing to those who don't use your kind.
    """
