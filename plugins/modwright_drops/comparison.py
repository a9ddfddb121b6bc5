"""What differs between two sets of drop files, by the ids and keys that a patch would use."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .dnf.entries import LIST_PREFIX, balance_data, list_data, rule_data
from .editor import Editor
from .matching import Data, Versions, match_rules
from .modes import Modes

# What an entry that was added or removed is shown by.
_TELLING_KEYS = ("list", "lists", "rates", "threshold", "slope")


class Difference(NamedTuple):
    kind: str
    id: str
    change: str
    key: str
    old: object
    new: object


def differences(old: Editor, new: Editor) -> Iterator[Difference]:
    """One for each field. A record whose repeat number moved differs in `id`."""
    before, after = _entries(old), _entries(new)
    rules = [Versions(id, data, data) for id, data in before["drop_rule"].items()]
    for kind, entries in before.items():
        same = (
            match_rules(rules, after[kind])
            if kind == "drop_rule"
            else {id: id for id in after[kind] if id in entries}
        )
        for id, data in entries.items():
            if id in same:
                now = {"id": same[id], **after[kind][same[id]]}
                for key, value in {"id": id, **data}.items():
                    if value != now[key]:
                        yield Difference(kind, id, "changed", key, value, now[key])
            else:
                yield from (Difference(kind, id, "removed", key, data[key], None) for key in _telling(data))
        matched = set(same.values())
        for id, data in after[kind].items():
            if id not in matched:
                yield from (Difference(kind, id, "added", key, None, data[key]) for key in _telling(data))


def _telling(data: Data) -> list[str]:
    return [key for key in _TELLING_KEYS if data.get(key) not in (None, [])] or ["list"]


def _entries(editor: Editor) -> Mapping[str, Mapping[str, Data]]:
    modes: Modes = dict(editor.modes.items())
    return {
        # An archive keeps no layout, so only the words of a raw section count.
        "drop_rule": {r.id: rule_data(r, modes) | {"raw": " ".join(r.raw.split())} for r in editor.records()},
        "drop_list": {
            f"{LIST_PREFIX}{id}": {"list": None if shared.entries is None else list_data(shared.entries)}
            for id, shared in editor.shared_lists().items()
        },
        "drop_balance": balance_data(editor.balance()),
    }
