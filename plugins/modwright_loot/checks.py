"""The rules of treasure classes that a model cannot state."""

from collections.abc import Iterator

from modwright import Content, Entry, Finding

from .faults import class_faults
from .library import Library
from .model import TreasureClass
from .wording import messages


def check_classes(content: Content) -> Iterator[Finding]:
    library = Library(content)
    for node, entry in library.entries.items():
        if entry.patched or node.authored:
            yield from _own_faults(entry)
    yield from class_faults(library.entries, library.place)


def _own_faults(entry: Entry[TreasureClass]) -> Iterator[Finding]:
    model = entry.value
    if not model.picks:
        yield messages.finding("out-of-range.no_picks", entry.place("picks"))
    if model.picks < 0 < model.no_drop:
        yield messages.finding(
            "loot-unused-field.no_drop", entry.blame(("no_drop",), ("picks",)), id=entry.id
        )
    for number, part in enumerate(model.entries):
        if (part.item is None) == (part.class_ is None):
            variant = "missing-key.entry" if part.item is None else "unknown-key.item_and_class"
            yield messages.finding(variant, entry.place("entries", number))
        elif part.class_ and part.mul:
            yield messages.finding(
                "loot-unused-field.mul", entry.place("entries", number, "mul"), id=entry.id
            )
