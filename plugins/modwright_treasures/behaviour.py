"""What an item does, in a form that can be compared whatever its wording."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from modwright import EffectKind, Region, Vocabulary, domain

_MOST_CASES = 4096


class Payout(NamedTuple):
    """One effect of one rule that can fire."""

    event: str
    kind: EffectKind
    other_args: tuple[tuple[str, int], ...]
    amount: int
    every: int
    region: Region
    rule: int
    position: int
    """In the rule's `do`."""


def cases(regions: Sequence[Region], vocabulary: Vocabulary) -> set[int] | None:
    """Each combination of the regions that some moment of play lies in, as a bit for each region.

    None if there are too many to tell.
    """
    found = {(1 << len(regions)) - 1}
    for name in {name for region in regions for name in region}:
        low, high = domain(vocabulary.facts[name]) if name in vocabulary.facts else (0, 1)
        free = sum(1 << index for index, region in enumerate(regions) if name not in region)
        toggles = {low: free}
        for index, region in enumerate(regions):
            for start, end in region.get(name, ()):
                for edge in (start, end + 1):
                    toggles[edge] = toggles.get(edge, 0) ^ 1 << index
        inside, segments = 0, set()
        for edge in sorted(toggles):
            inside ^= toggles[edge]
            if edge <= high:
                segments.add(inside)
        if len(found) * len(segments) > _MOST_CASES:
            return None
        found = {case & segment for case in found for segment in segments}
    return found
