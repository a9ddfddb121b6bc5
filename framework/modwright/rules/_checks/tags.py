"""`misspelt-tag`. Any mod may bring a tag, so an unknown one is no error, but a slip would count 0."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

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


def _counted(entry: Entry[Ruled]) -> list[tuple[KeyPath, str]]:
    found = []
    for path, text in _values(entry.value):
        if isinstance(text, str) and "count" in text:
            with suppress(ExpressionError):
                found += [(path, node.value) for node in parse(text).walk() if node.op == "count"]
    return found


def _values(value: Ruled) -> Iterator[tuple[KeyPath, object]]:
    """All that may be an expression."""
    for index, rule in enumerate(value.rules):
        yield ("rules", index, "when"), rule.when
        for position, effect in enumerate(rule.do):
            for name, argument in effect.args.items():
                yield ("rules", index, "do", position, name), argument
    for index, modifier in enumerate(value.modifiers):
        for key in ("when", "add", "percent"):
            yield ("modifiers", index, key), getattr(modifier, key)
