"""The difference between two forms of an item, as a patch or as fields laid over a parent."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from modwright.files import same_value

Data = dict[str, Any]


def patch_between(
    kind: str, entry_id: str, old: Data, new: Data, whole_lists: Collection[str]
) -> Data | None:
    """A `[[patch]]` that makes `old` into `new`. Lists under the keys `whole_lists` are never indexed."""
    changes = {
        path: value
        for key in {**old, **new}
        for path, value in _changes(key, old.get(key), new.get(key), key not in whole_lists)
    }
    operations = {
        "unset": [path for path, value in changes.items() if value is None],
        "set": {path: value for path, value in changes.items() if value is not None},
    }
    used = {name: operand for name, operand in operations.items() if operand}
    return {"kind": kind, "id": entry_id, **used} if used else None


def _changes(path: str, old: Any, new: Any, indexes: bool) -> Iterator[tuple[str, Any]]:
    if same_value(old, new):
        return
    if indexes and isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from _changes(f"{path}.{key}", old.get(key), new.get(key), indexes)
    else:
        yield path, new


def own_part(written: Any, inherited: Any, wanted: Any) -> Any:
    """What a child must write to get `wanted`; None for nothing. What it writes already stays written."""
    if isinstance(inherited, dict) and isinstance(wanted, dict):
        had = written if isinstance(written, dict) else {}
        parts = {key: own_part(had.get(key), inherited.get(key), value) for key, value in wanted.items()}
        return {key: part for key, part in parts.items() if part is not None} or None
    return None if written is None and same_value(inherited, wanted) else wanted


def laid_over(inherited: Any, own: Any) -> Any:
    """What `extends` makes of a field."""
    if isinstance(inherited, dict) and isinstance(own, dict):
        return inherited | {key: laid_over(inherited.get(key), value) for key, value in own.items()}
    return inherited if own is None else own


def as_spelled(wanted: Any, written: Any, loaded: Any) -> Any:
    """`wanted`, with each unchanged part as the author wrote it: `loaded` has full ids and no old names."""
    if written is None or wanted is None:
        return wanted
    if same_value(wanted, loaded):
        return written
    if all(isinstance(each, dict) for each in (wanted, written, loaded)):
        # Loading drops a key that only states its default.
        defaults = {key: value for key, value in written.items() if key not in loaded}
        parts = {key: as_spelled(value, written.get(key), loaded.get(key)) for key, value in wanted.items()}
        return defaults | parts
    if all(isinstance(each, list) for each in (wanted, written, loaded)) and len(written) == len(loaded):
        return [_element_as_spelled(each, written, loaded) for each in wanted]
    return wanted


def _element_as_spelled(wanted: Any, written: list[Any], loaded: list[Any]) -> Any:
    def likeness(index: int) -> tuple[bool, int]:
        other = loaded[index]
        keys = wanted.keys() & other.keys() if isinstance(wanted, dict) and isinstance(other, dict) else ()
        return same_value(wanted, other), sum(same_value(wanted[key], other[key]) for key in keys)

    nearest = max(range(len(loaded)), key=likeness, default=None)
    return wanted if nearest is None else as_spelled(wanted, written[nearest], loaded[nearest])
