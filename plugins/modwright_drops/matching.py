"""Finding imported rules again in a table that may have been edited since."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from .records import Record

_Data = dict[str, Any]


class Versions(NamedTuple):
    """A rule before and after the mods."""

    id: str
    old: _Data | None
    """As imported; None if a mod adds it."""
    new: _Data | None
    """With the patches; None if a mod disables it."""


def match_records(
    rules: list[Versions], records: list[Record], data: Callable[[Record], _Data]
) -> dict[str, Record]:
    """The target's record for each rule, surest evidence first.

    An id alone is not enough: once a record is removed or given another item, its repeats are numbered anew.
    """
    free = {record.id: (record, data(record)) for record in records}
    by_source: defaultdict[object, list[str]] = defaultdict(list)
    for record in records:
        by_source[record.source_id].append(record.id)
    matches: dict[str, Record] = {}

    def claim(chosen: list[Versions], *, same_id: bool, same_value: bool) -> None:
        for rule in (rule for rule in chosen if rule.id not in matches):
            versions = [version for version in (rule.new, rule.old) if version]
            ids = (
                [rule.id.partition(":")[2]]
                if same_id
                else [i for v in versions for i in by_source[v["source"]]]
            )
            for id in ids:
                if id in free and (not same_value or free[id][1] in versions):
                    matches[rule.id] = free.pop(id)[0]
                    break

    kept = [rule for rule in rules if rule.old and rule.new]
    gone = [rule for rule in rules if rule.new is None]
    claim(kept, same_id=True, same_value=True)
    claim(kept, same_id=False, same_value=True)
    claim([rule for rule in rules if rule.old is None], same_id=False, same_value=True)
    claim(gone, same_id=True, same_value=True)
    claim(gone, same_id=False, same_value=True)
    claim(kept + gone, same_id=True, same_value=False)
    return matches
