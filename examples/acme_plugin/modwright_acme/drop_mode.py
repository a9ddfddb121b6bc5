"""A fourth drop mode: each success drops the whole list."""

from collections import Counter
from random import Random

from modwright_drops import DropMode, Trial


class Bundle(DropMode):
    """An entry's weight is how many of it drop."""

    name = "acme:bundle"
    number = 20
    reads = "list"

    def roll(self, trial: Trial, random: Random) -> list[tuple[str | int, int]]:
        return [(item, count) for item, count in trial.pool if count] * trial.successes(random)

    def odds(self, trial: Trial) -> dict[str | int, tuple[float, float]]:
        chances = trial.distribution()
        bundles = sum(successes * chance for successes, chance in enumerate(chances))
        counts: Counter[str | int] = Counter()
        for item, count in trial.pool:
            counts[item] += count
        return {item: (sum(chances[1:]), bundles * count) for item, count in counts.items() if count}
