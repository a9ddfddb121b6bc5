"""Choices set against each other: dominance, emergence, and the game against the scenarios."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from .intervals import MARGIN, Estimate, Z, mean_interval, paired_wins, per_mille

Wins = Sequence[int]
"""1 or 0 for each seed."""


def dominates(first: Sequence[Wins], second: Sequence[Wins], margin: int = MARGIN) -> bool:
    """Given each one's wins by scenario: surely better in one scenario, and surely no worse in any."""
    return bool(dominance(first, second, margin, Z))


def dominance(first: Sequence[Wins], second: Sequence[Wins], margin: int, z: Fraction) -> bool | None:
    """True if the first surely dominates, False if it surely does not, and None if these seeds can't tell."""
    leads = [paired_wins(a, b, z) for a, b in zip(first, second, strict=True)]
    if all(lead.low >= -margin for lead in leads) and any(lead.low > 0 for lead in leads):
        return True
    if any(lead.high < -margin for lead in leads) or all(lead.high <= 0 for lead in leads):
        return False
    return None


def dominators(rivals: Mapping[str, Sequence[Wins]], margin: int = MARGIN) -> dict[str, list[str]]:
    return {
        name: [other for other in rivals if other != name and dominates(rivals[other], wins, margin)]
        for name, wins in rivals.items()
    }


def dominance_free(beaten_by: Collection[Sequence[str]]) -> int:
    """Given each choice's dominators: 0 if one alone has none, and 1000 if none has any."""
    return undominated_share(sum(not others for others in beaten_by), len(beaten_by))


def undominated_share(undominated: int, choices: int) -> int:
    return per_mille(max(0, undominated - 1), choices - 1)


def dominates_on_paper(first: Mapping[str, int], second: Mapping[str, int]) -> bool:
    """No worse on any declared stat, and better on one."""
    leads = [first.get(stat, 0) - second.get(stat, 0) for stat in {*first, *second}]
    return bool(first and second) and min(leads) >= 0 and max(leads) > 0


def interaction(both: Wins, first: Wins, second: Wins, neither: Wins, z: Fraction = Z) -> Estimate:
    """What two choices give together beyond the sum of what each gives alone."""
    contrasts = [ab - a - b + n for ab, a, b, n in zip(both, first, second, neither, strict=True)]
    return mean_interval(contrasts, z=z)


def minimax(rates: Mapping[str, Sequence[int]]) -> str:
    """The row whose worst column is best."""
    return max(rates, key=lambda name: min(rates[name]))


class Equilibrium(NamedTuple):
    rows: list[int]
    columns: list[int]
    low: int
    high: int


def fictitious_play(rates: Sequence[Sequence[int]], rounds: int = 10_000) -> Equilibrium:
    """The mixes of a player who picks rows and an opponent who picks columns, and bounds on the value."""
    gains, losses = [0] * len(rates), [0] * len(rates[0])
    rows, columns = gains.copy(), losses.copy()
    for _ in range(rounds):
        row, column = gains.index(max(gains)), losses.index(min(losses))
        rows[row] += 1
        columns[column] += 1
        gains = [gain + rates[index][column] for index, gain in enumerate(gains)]
        losses = [loss + rate for loss, rate in zip(losses, rates[row], strict=True)]
    row_mix, column_mix = ([per_mille(count, rounds) for count in counts] for counts in (rows, columns))
    return Equilibrium(row_mix, column_mix, min(losses) // rounds, -(-max(gains) // rounds))
