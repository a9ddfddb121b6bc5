"""Keeping a hand-written `desc` true to the number fields of a kind that a definition declares."""

from __future__ import annotations

import re
from collections import UserString
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .._diagnostics.messages import messages
from .._diagnostics.text import render
from .._vocabulary.values import ValueType
from .descriptions import known_to_author

if TYPE_CHECKING:
    from .content import Content
    from .entry import Entry

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_NUMBER = re.compile(r"[0-9]+")
_UNKNOWN = object()


def with_fields(
    text: str, content: Content, entry: Entry[Any], fields: Mapping[str, ValueType], lang: str
) -> str:
    """The text with each `{field}` filled in, and a note on each number in it that has since changed."""
    numbers = {}
    for name, wanted in fields.items():
        if wanted.kind == "number" and not wanted.is_list:
            numbers[name] = entry._merged.data.get(name, wanted.default)
    stated = _NUMBER.findall(text)
    changes = []
    for name, value in numbers.items() if entry.patched else ():
        old = _value_described(content, entry, name, fields[name].default)
        if old is _UNKNOWN:
            is_stale = bool(stated) and type(value) is int and str(abs(value)) not in stated
        else:
            is_stale = type(old) is int and old != value and str(abs(old)) in stated
        # A note, since the number in the text may be about something else and cannot be replaced.
        if is_stale and f"{{{name}}}" not in text:
            noun = render(fields[name].text or name.replace("_", " "), lang)
            changes.append(messages.text("field_now", name=noun, value=value).render(lang))
    text = _PLACEHOLDER.sub(lambda found: str(numbers.get(found[1], found[0])), text)
    if not changes:
        return text
    joined = messages.text("field_separator").render(lang).join(changes)
    # A message shortens a long `str`, and a card must stay whole.
    return messages.text("field_changed", text=UserString(text), changes=UserString(joined)).render(lang)


def _value_described(content: Content, entry: Entry[Any], name: str, default: object) -> object:
    """What the author of the `desc` took a field to hold. Unknown if they scaled or added to a surprise."""
    is_known = known_to_author(content, entry, "desc")
    value: object = None
    is_surprise = False
    for write in entry._merged.full_history().child(name).writes:
        if not is_known(write):
            is_surprise = True
        elif write._replaces or not is_surprise:
            value, is_surprise = write.value, False
        else:
            value = _UNKNOWN
    return default if value is None else value
