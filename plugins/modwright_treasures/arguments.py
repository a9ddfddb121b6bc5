"""What a host passes to a kit, refused at once if its type would fail later or silently."""

from __future__ import annotations

from operator import index

from modwright import Facts, Tile, Vocabulary


def as_tile(value: Tile) -> Tile:
    """Any pair of ints, since JSON turns a tile into a list."""
    try:
        x, y = value
        return index(x), index(y)
    except (TypeError, ValueError):
        raise TypeError(f"a tile is two ints, not {value!r}") from None


def check_facts(facts: Facts, vocabulary: Vocabulary) -> None:
    for name, value in facts.items():
        if (fact := vocabulary.facts.get(name)) is None:
            continue
        if fact.type is int:
            wanted, fits = "an int", hasattr(value, "__index__")
        elif fact.type is bool:
            wanted, fits = "a bool", value in (True, False)
        else:
            wanted, fits = "a str", isinstance(value, str)
        if not fits:
            raise TypeError(f"the fact {name!r} must be {wanted}, not {value!r}")
