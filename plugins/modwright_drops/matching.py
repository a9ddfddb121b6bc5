"""Finding a table's rules again in a version of it that may have been edited since."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, NamedTuple

Data = dict[str, Any]


class Versions(NamedTuple):
    """A rule before and after the mods."""

    id: str
    old: Data | None
    """As imported; None if a mod adds it."""
    new: Data | None
    """With the patches; None if a mod disables it."""


def match_rules(rules: list[Versions], target: Mapping[str, Data]) -> dict[str, str]:
    """The id of the target's record for each rule, surest evidence first.

    An id alone is not enough: once a record is removed or given another item, its repeats are numbered anew.
    """
    free, matches = dict(target), dict[str, str]()

    def claim(chosen: Iterable[Versions], evidence: Callable[[Data], Hashable], *, same_id: bool) -> None:
        candidates: defaultdict[Hashable, deque[str]] = defaultdict(deque)
        for id, data in free.items():
            candidates[same_id and id, evidence(data)].append(id)
        for rule in chosen:
            for data in filter(None, (rule.new, rule.old)):
                if rule.id not in matches and (
                    found := candidates[same_id and _bare(rule.id), evidence(data)]
                ):
                    matches[rule.id] = found.popleft()
                    del free[matches[rule.id]]

    kept = [rule for rule in rules if rule.old and rule.new]
    gone = [rule for rule in rules if rule.new is None]
    claim(kept, _values, same_id=True)
    claim(kept, _values, same_id=False)
    claim([rule for rule in rules if rule.old is None], _values, same_id=False)
    claim(gone, _values, same_id=True)
    claim(gone, _values, same_id=False)
    for evidence in (_all_but_rates, _what_drops):
        # Where fewer are left than there were, there is no telling which of them went.
        unmatched = [rule for rule in kept + gone if rule.id not in matches]
        were = Counter(evidence(rule.old) for rule in unmatched if rule.old)
        unclear = {key for key, left in Counter(map(evidence, free.values())).items() if left < were[key]}
        clear = [rule for rule in unmatched if rule.old and evidence(rule.old) not in unclear]
        claim(clear, evidence, same_id=False)
    before, now = Counter(_stem(rule.id) for rule in kept + gone), Counter(map(_stem, target))
    unshifted = [rule for rule in kept + gone if before[_stem(rule.id)] == now[_stem(rule.id)]]
    claim(unshifted, lambda _: None, same_id=True)
    return matches


def _bare(id: str) -> str:
    return id.rpartition(":")[2]


def _stem(id: str) -> str:
    return _bare(id).partition("#")[0]


def _values(data: Data) -> str:
    return repr(sorted(data.items()))


def _all_but_rates(data: Data) -> Hashable:
    return _values({**data, "rates": None})


def _what_drops(data: Data) -> Hashable:
    items = frozenset(entry["item"] for entry in data["list"])
    return data["source_type"], data["source"], data["item"], items, tuple(data["lists"])
