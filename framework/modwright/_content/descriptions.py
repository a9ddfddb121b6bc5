"""The `desc` that an entry's model makes, and when it takes the place of the hand-written one."""

from __future__ import annotations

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


def is_outdated(entry: Entry[Any], field: str) -> bool:
    """Whether a patch, `extends` or a setting has changed the entry since this `desc` was written."""
    if entry._merged.is_changed_by_setting:
        return field == "desc"
    table = _described(entry, field) if entry.patched else None
    if table is None:
        return False
    history = entry._merged.full_history().at(tuple(field.split(".")[:-1]))
    written = desc_write(entry, field)
    # A mod that patches both has kept them in step, whichever line it wrote first.
    in_step = written.mod if written.place._is_patch() else None
    return any(_has_changed(history.child(key), written.order, in_step) for key in table.behaviour_keys)


def desc_write(entry: Entry[Any], field: str) -> Write:
    """The step at which this `desc` was written."""
    whole = entry._merged.full_history()
    # With no `desc` there may still be translations of one, made for the entry as its own mod has it.
    history = whole.at(tuple(field.split("."))) if is_written(entry, field) else whole
    return history.writes[-1]


def _has_changed(history: History, since: tuple[int, int], in_step: str | None) -> bool:
    before = None
    for write in history.writes:
        if write.operation == "extend":
            continue  # The keys that it laid over the table have writes of their own.
        is_in_step = write.mod == in_step and write.place._is_patch()
        if write.order > since and write.value != before and not is_in_step:
            return True
        before = write.value
    return any(_has_changed(part, since, in_step) for part in history.parts.values())


def _described(entry: Entry[Any], field: str) -> Model | None:
    """The table whose `desc` this field is."""
    from .model import Model

    *path, key = field.split(".")
    table = entry.value
    for step in path:
        table = getattr(table, step, None)
    return table if key == "desc" and isinstance(table, Model) else None
