"""This plugin's hooks. Implement them with `@modwright.hookimpl(optionalhook=True)`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from modwright import Entry, hookspec

from .change import Change


@hookspec
def describe_changes(old: Entry[Any], new: Entry[Any]) -> Iterable[Change] | None:
    """Tell `modwright diff` how an entry of your kind changed, and whether that breaks saves.

    Called for every entry that differs between two releases. A field that no plugin describes is shown
    by its path and values. What you say of a field that did not change is dropped.
    """
