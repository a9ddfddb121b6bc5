"""This plugin's hooks. Implement them with `@modwright.hookimpl(optionalhook=True)`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from modwright import Content, Entry, Finding, Mod, hookspec

if TYPE_CHECKING:
    from . import Change, Playthrough, Template


@hookspec
def describe_changes(old: Entry[Any], new: Entry[Any]) -> Iterable[Change] | None:
    """Tell `modwright diff` how an entry of your kind changed, and whether that breaks saves.

    Called for every entry that differs between two releases. A field that no plugin describes is shown
    by its path and values. What you say of a field that did not change is dropped.
    """


@hookspec
def check_release(old: Mod, new: Mod) -> Iterable[Finding] | None:
    """Tell `modwright diff` what a mod's new manifest breaks. Called for every mod in both releases."""


@hookspec
def register_scenario_player(content: Content) -> type[Playthrough] | None:
    """Return the class that plays your game's scenarios, or None if the content is not for your game.

    It adds keys of its own, such as actions and expectations.
    """


@hookspec
def register_templates(content: Content) -> Iterable[Template] | None:
    """Return the example that `modwright new` writes for this game, or None if it is not yours."""


@hookspec
def register_bundle_tables(content: Content) -> Iterable[tuple[str, Any]] | None:
    """Return keys for the top of the bundle, each with its JSON data: what another engine needs of yours."""


@hookspec
def register_portable_effects() -> Iterable[str] | None:
    """Return those of your effects with a handler that the game's own engine carries out too.

    `modwright build --portable` refuses content that uses any other effect with a handler.
    """
