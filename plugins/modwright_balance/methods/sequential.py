"""A group-sequential design: when a comparison may look at its runs, and how wide its interval is then.

Looking five times at a z = 2 interval would make it wrong far more often than once in 22. So each look
gets a wider one, and all five hold together as often as one at z = 2 does: they are repeated confidence
intervals. A verdict that any of them gives can be acted on, whatever the reason for stopping.
"""

from __future__ import annotations

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from .intervals import Z

ERROR_RATE = 46
"""Per mille, rounded up: how often a z = 2 interval misses the truth."""
BOUNDARIES = {
    Fraction(1, 8): Fraction("3.39"),
    Fraction(1, 4): Fraction("3.05"),
    Fraction(1, 2): Fraction("2.60"),
    Fraction(3, 4): Fraction("2.34"),
    Fraction(1): Fraction("2.14"),
}
"""By the share t of the seeds played, the least z that has spent no more than t² of the error rate."""
# On fewer seeds than these, the normal approximation is not trusted to stop a comparison.
LEAST_FOR_WINS = 32
LEAST_FOR_MEANS = 64


class Look(NamedTuple):
    seeds: int
    z: Fraction


def looks(seeds: int, least: int = LEAST_FOR_WINS) -> list[Look]:
    """They depend on nothing but the number of seeds, so any number of workers stops at the same one."""
    planned = [Look(ceil(seeds * share), z) for share, z in BOUNDARIES.items()]
    kept = [look for look in planned if look.seeds >= least]
    return kept if len(kept) > 1 else [Look(seeds, Z)]
