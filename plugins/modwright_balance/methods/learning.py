"""How a proficiency grows with practice, and which one holds a player back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from .crossing import Span
from .intervals import Estimate, ceil_div


def exponential(rate: int, trials: int) -> list[int]:
    """The proficiency after each trial, when a trial closes `rate`‰ of the gap."""
    grown = [0]
    for _ in range(trials):
        grown.append(grown[-1] + ceil_div((1000 - grown[-1]) * rate, 1000))
    return grown[1:]


def power_law(gain: int, trials: int) -> list[int]:
    """The proficiency after each trial, when trial t closes gain/(t + 4) of the gap."""
    grown = [0]
    for trial in range(1, trials + 1):
        grown.append(grown[-1] + ceil_div((1000 - grown[-1]) * gain, trial + 4))
    return grown[1:]


def saturation(bands: Sequence[Span]) -> int | None:
    """The index of the skill level after which the band no longer moves."""
    return next((i for i in range(len(bands) - 1) if len({band[:2] for band in bands[i:]}) == 1), None)


class Layout(NamedTuple):
    difficulties: list[int]
    in_band: int
    cost: int


def layout(difficulties: Sequence[int], bands: Sequence[Span]) -> Layout:
    distances = [band.distance(value) for value, band in zip(difficulties, bands, strict=True)]
    return Layout(list(difficulties), distances.count(0), sum(distances))


def role(gains: Sequence[Estimate]) -> Literal["helps", "falsified", "sign_changing"]:
    """What a dimension's gains at several difficulties say about it."""
    if not any(gain.low > 0 for gain in gains):
        return "falsified"
    return "sign_changing" if any(gain.high < 0 for gain in gains) else "helps"


def bottleneck(pools: Sequence[Mapping[str, int]]) -> tuple[str, bool]:
    """The dimension with the largest gain in the first pool, and whether that label is stable."""
    name = max(pools[0], key=pools[0].__getitem__)
    leads = [gains[name] - max((g for n, g in gains.items() if n != name), default=0) for gains in pools]
    return name, min(leads) > max(leads) - min(leads)
