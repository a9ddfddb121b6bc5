"""Finding a base, a unique, a set item or a runeword by the name that a user types."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from modwright import Refusal

from ..bases import Base
from ..table import Row
from ..typed_names import folded, rune_letters
from .lookup import Lookup
from .wording import messages

T = TypeVar("T")


def find_item(lookup: Lookup, name: str) -> tuple[Base, Row | None]:
    """A base by its code or name, or a unique's or set item's base and row."""
    if base := lookup.bases.get(name):
        return base, None
    return _first(name, "d2-unknown-item", _item_names(lookup))


def find_filler(lookup: Lookup, name: str) -> tuple[Base, Row | None]:
    """As `find_item`, except that `tal` is the rune, not the base with that code."""
    runes = (base for letter, base in _rune_letters(lookup) if folded(letter) == folded(name))
    return (rune, None) if (rune := next(runes, None)) else find_item(lookup, name)


def find_runeword(lookup: Lookup, name: str) -> Row:
    rows = [row for row in lookup.tables["Runes"] if row.flag("complete")]
    # `Rune Name` is only a comment, and for some words it is another word's name.
    names = [(lookup.strings.name(row.text("Name")), row) for row in rows]
    names += [(row.text(column), row) for column in ("Name", "Rune Name") for row in rows]
    return _first(name, "d2-unknown-item.runeword", names)


def _item_names(lookup: Lookup) -> Iterator[tuple[str, tuple[Base, Row | None]]]:
    for table, column in (("UniqueItems", "code"), ("SetItems", "item")):
        # Of two rows with one name, the one that can drop is the one meant.
        for row in sorted(lookup.tables.optional(table), key=lambda row: not row.flag("enabled")):
            if base := lookup.bases.get(row.code(column)):
                yield lookup.strings.name(row.text("index")), (base, row)
                yield row.text("index"), (base, row)
    yield from ((letter, (base, None)) for letter, base in _rune_letters(lookup))
    yield from ((lookup.base_name(base), (base, None)) for base in lookup.bases)
    yield from ((name, (base, None)) for base in lookup.bases for name in (base.row.text("name"), base.code))


def _rune_letters(lookup: Lookup) -> Iterator[tuple[str, Base]]:
    return rune_letters(lookup.tables, lookup.bases, lookup.strings)


def _first(name: str, fault: str, named: Iterable[tuple[str, T]]) -> T:
    seen = []
    for known, found in named:
        if known and folded(known) == folded(name):
            return found
        seen.append(known)
    raise Refusal(messages.finding(fault, None, name=name, near=seen))
