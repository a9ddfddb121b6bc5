"""What differs between two sets of drop files, by the ids and keys that a patch would use."""

from collections.abc import Iterator
from typing import NamedTuple

from .dnf.entries import LIST_PREFIX, balance_data, list_data, rule_data
from .dnf.files import DropFiles
from .matching import Data, Versions, match_rules

# What an entry that was added or removed is shown by.
_TELLING_KEYS = ("list", "lists", "rates", "threshold", "slope")


class Pairing(NamedTuple):
    """An entry before and after, each with its own `id`; None on the side that lacks it."""

    kind: str
    id: str
    old: Data | None
    new: Data | None


class Difference(NamedTuple):
    kind: str
    id: str
    change: str
    field: str
    old: object
    new: object


def pairings(old: DropFiles, new: DropFiles) -> Iterator[Pairing]:
    before, after = _entries(old), _entries(new)
    for kind, entries in before.items():
        left = {id: {"id": id, **data} for id, data in after[kind].items()}
        same = {id: id for id in entries}
        if kind == "drop_rule":
            same = match_rules([Versions(id, data, data) for id, data in entries.items()], after[kind])
        for id, data in entries.items():
            yield Pairing(kind, id, {"id": id, **data}, left.pop(same.get(id, ""), None))
        yield from (Pairing(kind, id, None, data) for id, data in left.items())


def differences(before: DropFiles, after: DropFiles) -> Iterator[Difference]:
    """One for each field. A record whose repeat number moved differs in `id`."""
    for kind, id, old, new in pairings(before, after):
        if old and new:
            yield from (
                Difference(kind, id, "changed", key, old[key], new[key])
                for key in old
                if old[key] != new[key]
            )
        elif old:
            yield from (Difference(kind, id, "removed", key, old[key], None) for key in _telling(old))
        elif new:
            yield from (Difference(kind, id, "added", key, None, new[key]) for key in _telling(new))


def _telling(data: Data) -> list[str]:
    return [key for key in _TELLING_KEYS if data.get(key) not in (None, [])] or ["list"]


def _entries(files: DropFiles) -> dict[str, dict[str, Data]]:
    return {
        # An archive keeps no layout, so only the words of a raw section count.
        "drop_rule": {
            r.id: rule_data(r, files.modes) | {"raw": " ".join(r.raw.split())} for r in files.records
        },
        "drop_list": {
            f"{LIST_PREFIX}{id}": {"list": None if file.entries is None else list_data(file.entries)}
            for id, file in files.lists.items()
        },
        "drop_balance": balance_data(files.table.balance),
    }
