"""Comparing, changing and spelling TOML data."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from .._diagnostics.text import as_toml
from .._toml.spans import KeyPath

_WIDEST_ARRAY = 100
_MOST_COMPARISONS = 40_000


def same_value(a: Any, b: Any) -> bool:
    """Whether two values are equal as TOML, where 1 is not true."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same_value(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same_value, a, b))
    # `nan` is not equal to itself.
    return type(a) is type(b) and (a == b or (a != a and b != b))


def value_at(data: Any, at: KeyPath) -> Any:
    for step in at:
        inside = range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ()
        data = data[step] if step in inside else None
    return data


def changed(data: Any, at: KeyPath, value: Any) -> Any:
    """A copy of the data with one value set or, for None, removed."""
    if not at:
        return value
    step, inner = at[0], changed(value_at(data, at[:1]), at[1:], value)
    if not isinstance(data, (list if isinstance(step, int) else dict) | None):
        raise ValueError(f"{step!r} cannot lead into {data!r}")
    if isinstance(step, int):
        items = data or []
        return [*items[:step], *([] if inner is None else [inner]), *items[step + 1 :]]
    return {key: item for key, item in {**dict(data or {}), step: inner}.items() if item is not None}


def leaves(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    """Every plain value with its path. Empty tables and arrays give none."""
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, step))
    else:
        yield path, as_toml(value)


def match_elements(old: list[Any], new: list[Any]) -> dict[int, int]:
    """For each element of `new` that is one of `old`, moved or edited: its index there."""
    before, after = ([frozenset(leaves(each)) for each in side] for side in (old, new))
    matches = {index: index for index, (a, b) in enumerate(zip(before, after, strict=False)) if a == b}
    unused: defaultdict[object, deque[int]] = defaultdict(deque)
    for index, element in enumerate(before):
        if index not in matches:
            unused[element].append(index)
    for index, element in enumerate(after):
        if index not in matches and unused[element]:
            matches[index] = unused[element].popleft()

    gone = set(range(len(old))) - set(matches.values())
    added = set(range(len(new))) - matches.keys()
    if gone != added and len(gone) * len(added) <= _MOST_COMPARISONS:
        likeness = {
            (n, o): len(after[n] & before[o]) / max(len(after[n]), len(before[o]), 1)
            for n, o in product(sorted(added), sorted(gone))
        }
        for n, o in sorted(likeness, key=lambda pair: -likeness[pair]):
            if likeness[n, o] >= 0.5 and n in added and o in gone:
                matches[n] = o
                added.remove(n)
                gone.remove(o)
    return matches | {index: index for index in gone & added}


def spell_key(*steps: str | int) -> str:
    """A dotted key. Indexes are left out, as in a header."""
    names = (step for step in steps if isinstance(step, str))
    return ".".join(name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else spell(name) for name in names)


def spell(value: Any, *, like: str = "", wrap: bool = False) -> str:
    """A value as TOML. A string keeps the single quotes of `like`; with `wrap`, a long array takes lines."""
    written = as_toml(value).replace("\x7f", "\\u007f")
    if like.startswith("'") and re.fullmatch(r'"[^\'\\]*"', written):
        return f"'{written[1:-1]}'"
    if wrap and isinstance(value, list) and len(written) > _WIDEST_ARRAY:
        return "[\n" + "".join(f"  {spell(each)},\n" for each in value) + "]"
    return written


def spell_table(path: KeyPath, table: Mapping[str, Any]) -> str:
    """A header with its keys. A path that ends in an index makes an element of an array of tables."""
    header = f"[[{spell_key(*path)}]]" if isinstance(path[-1], int) else f"[{spell_key(*path)}]"
    pairs = (f"{spell_key(key)} = {spell(value, wrap=True)}\n" for key, value in table.items())
    return f"{header}\n{''.join(pairs)}"
