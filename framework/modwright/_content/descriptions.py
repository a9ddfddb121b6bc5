"""The `desc` that an entry's model makes, and when it takes the place of the hand-written one."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .._diagnostics.text import message_language

if TYPE_CHECKING:
    from .._load.history import History, Write
    from .content import Content
    from .entry import Entry
    from .model import Model


def made_text(
    content: Content, kind: str, entry_id: str, lang: str | None = None, field: str = "desc"
) -> str:
    """The text made from what an entry does, whether or not it has a `desc`; empty if its kind makes none.

    `field` may name a nested one, such as `a.desc`.
    """
    entry = content._of_kind(kind).get(content.current_id(kind, entry_id))
    table = _described(entry, field) if entry else None
    if entry is None or table is None:
        return ""
    lang = lang or content.lang
    between = "" if message_language(lang) == "zh-CN" else " "
    return between.join(table.describe(entry, content, lang))


def is_written(entry: Entry[Any], field: str) -> bool:
    """Whether a mod gave this text. The model holds the entry's id where none did."""
    data: Any = entry._merged.data
    for key in field.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return bool(data)


def is_outdated(content: Content, entry: Entry[Any], field: str) -> bool:
    """Whether a patch, `extends` or a setting has made the entry other than this `desc`'s author saw it."""
    if entry._merged.is_changed_by_setting:
        return field == "desc"
    table = _described(entry, field) if entry.patched else None
    if table is None:
        return False
    history = entry._merged.full_history().at(tuple(field.split(".")[:-1]))
    is_known = known_to_author(content, entry, field)
    return any(_has_changed(history.child(key), is_known) for key in table.behaviour_keys)


def known_to_author(content: Content, entry: Entry[Any], field: str) -> Callable[[Write], bool]:
    """A test of whether whoever wrote this `desc` could count on a write."""
    whole = entry._merged.full_history()
    # With no `desc` there may still be translations of one, made for the entry as its own mod has it.
    desc = (whole.at(tuple(field.split("."))) if is_written(entry, field) else whole).writes[-1]
    author = content.mods[desc.mod]

    def is_known(write: Write) -> bool:
        # One text cannot fit both sides of an `if`, and a `where` is not aimed at this entry.
        if not set(write._conditions) <= set(desc._conditions):
            return False
        # A mod that patches both has kept them in step, whichever line it wrote first.
        if write.mod == desc.mod and write.place._is_patch() and desc.place._is_patch():
            return True
        # An unrelated mod may load first by its id alone.
        return write.order <= desc.order and author.builds_on(content.mods[write.mod])

    return is_known


def _has_changed(history: History, is_known: Callable[[Write], bool]) -> bool:
    before, is_changed = None, False
    for write in history.writes:
        if write.operation == "extend":
            continue  # The keys that it laid over the table have writes of their own.
        if not is_known(write):
            is_changed |= write.value != before
        elif write._replaces:
            is_changed = False
        before = write.value
    return is_changed or any(_has_changed(part, is_known) for part in history.parts.values())


def _described(entry: Entry[Any], field: str) -> Model | None:
    """The table whose `desc` this field is."""
    from .model import Model

    *path, key = field.split(".")
    table = entry.value
    for step in path:
        table = getattr(table, step, None)
    return table if key == "desc" and isinstance(table, Model) else None
