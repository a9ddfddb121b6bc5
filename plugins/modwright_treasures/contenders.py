"""On a reload, which items need comparing again: most have no rival, and an edit changes few."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from modwright import Vocabulary

from .comparing import Channel, Item
from .rivals import fires

# Each changed item is held against every other, so past this many a new index is quicker.
MOST_CHANGED_AT_ONCE = 8
MOST_CHANGED_IN_ALL = 500

_Key = tuple[str, bool, bool, bool]
_Moment = tuple[Channel, dict[str, int]]


class Contenders:
    """The items that may be no worse, or no better, than some other. It may hold too many, never too few."""

    def __init__(self, items: Iterable[Item], contending: Iterable[Item], vocabulary: Vocabulary) -> None:
        self._facts = vocabulary.facts
        # Items that are gone stay here, since a syntax error takes a file's away only for a moment.
        self._known = {_key(item): item for item in items}
        self._contending = set(map(_key, contending))
        self._moments: dict[_Key, list[_Moment]] = {}
        self._changes = 0

    def among(self, items: Collection[Item]) -> list[Item] | None:
        """Those of today's items that may be in such a pair. None if too much has changed to tell."""
        keyed = {_key(item): item for item in items}
        changed = [key for key, item in keyed.items() if not _is_alike(self._known.get(key), item)]
        if len(changed) > MOST_CHANGED_AT_ONCE or self._changes > MOST_CHANGED_IN_ALL:
            return None
        self._known |= keyed
        for key in changed:
            self._moments.pop(key, None)
        for key in changed:
            rivals = [
                other for other in self._known if self._may_win(key, other) or self._may_win(other, key)
            ]
            self._changes += 1 + len(rivals)
            if rivals:
                self._contending.update([key, *rivals])
        return [item for key, item in keyed.items() if key in self._contending]

    def _may_win(self, strong_key: _Key, weak_key: _Key) -> bool:
        """A quick test that an item must pass to be no worse than another."""
        strong, weak = self._known[strong_key], self._known[weak_key]
        if (
            strong is weak
            or not weak.channels.keys() <= strong.channels.keys()
            or strong.family != weak.family
        ):
            return False
        if weak_key not in self._moments:
            self._moments[weak_key] = self._moments_of(weak)
        for channel, moment in self._moments[weak_key]:
            for payout in strong.channels[channel]:
                if fires(payout.region, moment):
                    break
            else:
                return False
        return all(strong.numbers.get(name, 0) >= value for name, value in weak.numbers.items())

    def _moments_of(self, item: Item) -> list[_Moment]:
        """The first and the last moment at which each of its rules pays."""
        moments = []
        for channel, payouts in item.channels.items():
            for payout in payouts:
                region = {name: spans for name, spans in payout.region.items() if name in self._facts}
                if payout.amount > 0 and all(payout.region.values()):
                    moments.append((channel, {name: spans[0][0] for name, spans in region.items()}))
                    moments.append((channel, {name: spans[-1][1] for name, spans in region.items()}))
        return moments


def _key(item: Item) -> _Key:
    """It tells apart the descriptions of one treasure."""
    return item.entry.id, item.can_win, item.can_lose, "shape" in item.numbers


def _is_alike(old: Item | None, new: Item) -> bool:
    """Whether they have the same rivals."""
    if old is None or old is new:
        return old is new
    same_tier = old.entry.value.tier == new.entry.value.tier
    return same_tier and (old.channels, old.numbers, old.family) == (new.channels, new.numbers, new.family)
