"""`misspelt-tag`. Any mod may bring a tag, so an unknown one is no error, but a slip would count 0."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeGuard

from ..._content.content import Content
from ..._content.entry import Entry
from ..._diagnostics.findings import Finding
from ..._diagnostics.suggest import certain
from ..._toml.spans import KeyPath
from .._expressions.parser import parse
from .._expressions.tree import ExpressionError
from .._models import Ruled, ruled_kinds
from .._wording import messages


def check_tags(content: Content) -> Iterator[Finding]:
    entries = [entry for kind in ruled_kinds(content) for entry in content.entries(kind).values()]
    known = {tag for entry in entries for tag in entry.value.tags}
    if not known:
        return
    for entry, counted in zip(entries, content.check_each("counted tags", entries, _counted), strict=True):
        for path, tag in counted:
            meant = None if tag in known else certain(tag, known)
            if meant:
                yield messages.finding("misspelt-tag", entry.place(*path), name=tag, meant=meant)


def _counted(entry: Entry[Ruled]) -> tuple[tuple[KeyPath, str], ...]:
    texts: dict[KeyPath, str] = {}
    for index, rule in enumerate(entry.value.rules):
        if _may_count(rule.when):
            texts["rules", index, "when"] = rule.when
        for position, effect in enumerate(rule.do):
            for name, argument in (effect.__pydantic_extra__ or {}).items():
                if _may_count(argument):
                    texts["rules", index, "do", position, name] = argument
    for index, modifier in enumerate(entry.value.modifiers):
        for key, value in (("when", modifier.when), ("add", modifier.add), ("percent", modifier.percent)):
            if _may_count(value):
                texts["modifiers", index, key] = value
    return tuple((path, tag) for path, text in texts.items() for tag in _tags_in(text)) if texts else ()


def _may_count(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and "count" in value


@lru_cache(maxsize=1024)
def _tags_in(text: str) -> tuple[str, ...]:
    try:
        return tuple(node.value for node in parse(text).walk() if node.op == "count")
    except ExpressionError:
        return ()
