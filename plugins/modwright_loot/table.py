"""A treasure class of loaded content, ready to roll."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from modwright import Content, Refusal
from modwright.odds import ObservedRow, OddsRow, Tally, compare, ranked

from .graph import Factors
from .library import Library, Picked
from .plan import Choice, Planner
from .roller import roll
from .shape import MAX_CAP, measure
from .stream import Stream, kill_starts
from .tree import outline
from .wording import messages

MAX_PLAYERS = 100

# Odds take memory for each item in each class, so a huge set of items is worked through in parts.
_ITEMS_AT_ONCE = 1024


@dataclass(frozen=True)
class Dropped:
    """An item that dropped."""

    item: str
    """Its full id."""
    factors: Factors
    """Those in force where it was picked, for the game's own quality roll."""
    mul: int | None = None


class LootTable:
    """One class for one kind of kill. Make it once and roll it often.

    `name` is a full id, or a bare one that only one mod has. `level` is the monster's, for the group
    upgrade. `cap` is the most items that a kill may drop. Raises Refusal for a bad argument.
    """

    def __init__(
        self,
        content: Content,
        name: str,
        *,
        players: int = 1,
        party: int = 1,
        cap: int | None = None,
        level: int | None = None,
    ) -> None:
        planner = _planner(content, players, party, cap)
        root = Library(content).nodes[content.find("treasure_class", name).id]
        self._root = root if level is None else root.at_level(level)
        self._content, self._players, self._party, self._cap = content, players, party, cap
        self._plan = planner.plan(self._root)

    def about(self) -> dict[str, object]:
        """The class that is rolled, after the group upgrade, and the kill's conditions."""
        conditions = {"players": self._players, "party": self._party, "cap": self._cap}
        return {"treasure_class": self._root.name, **conditions}

    def roll(self, stream: Stream) -> list[Dropped]:
        """One kill, from a stream of the game's own."""
        return roll(self._plan, stream, self._cap)

    def drops(self, seed: int, number: int = 0) -> list[Dropped]:
        """What kill `number` of a seed's run drops."""
        return self.roll(Stream(kill_starts(seed, number)[0]))

    def odds(self) -> list[OddsRow]:
        """Each item's exact odds, likeliest first."""
        from .exact import ExactOdds

        # A cap that cannot bite would only cost time.
        cap = self._cap if self._cap and self._cap < measure([self._root])[self._root].most else None
        rows = []
        for first in range(0, len(self._items), _ITEMS_AT_ONCE):
            items = self._items[first : first + _ITEMS_AT_ONCE]
            chances, means = ExactOdds(_asking_for(items), len(items), cap).of(self._plan)
            for item, chance, mean in zip(items, chances.tolist(), means.tolist(), strict=True):
                rows.append(OddsRow(item, self.name_of(item), min(chance, 1.0), mean))
        return ranked(rows)

    def simulate(
        self, kills: int, seed: int = 0, advance: Callable[[int], object] | None = None
    ) -> list[ObservedRow]:
        """Kills 0 to `kills` - 1 of a seed's run, beside the exact odds. `advance` hears of progress."""
        import numpy as np

        from .bulk import Simulator, count_drops

        simulator = Simulator(self._plan, self._cap)
        numbers = {item: number for number, item in enumerate(self._items, start=1)}
        item_of = np.array([numbers[each.item] if each else 0 for each in simulator.items])
        totals = np.zeros((2, len(numbers) + 1), dtype=np.int64)
        for batch in simulator.batches(kills, seed):
            totals += count_drops(item_of.take(batch.drops), len(numbers) + 1)
            if advance:
                advance(len(batch.game_starts))
        hits, counts = (
            +Counter[Hashable](dict(zip(numbers, row[1:], strict=True))) for row in totals.tolist()
        )
        return compare(self.odds(), Tally(kills, hits, counts))

    @property
    def most_picks(self) -> float:
        """The product of the picks along a chain, at its largest: what one kill can cost to roll."""
        return measure([self._root])[self._root].nested_picks

    def tree(self, depth: int | None = None) -> dict[str, Any]:
        """The class and those below it, as nested plain data."""

        def describe(picked: Picked) -> dict[str, Any]:
            mul = {"mul": picked.mul} if picked.mul else {}
            return {"item": picked.item, "name": self.name_of(picked.item), **mul}

        return outline(self._root, describe, self._players, self._party, depth)

    def name_of(self, item: str) -> str:
        """An item's name in the content's language."""
        return self._content.text("item", item)

    @cached_property
    def _items(self) -> list[str]:
        return list(dict.fromkeys(each.item for each in Choice.items_below([self._plan])))


def where(
    content: Content, item: str, *, players: int = 1, party: int = 1, cap: int | None = None
) -> list[OddsRow]:
    """An item's odds from each class that can drop it, best first. `extra` holds the `treasure_class`."""
    from .exact import ExactOdds

    planner = _planner(content, players, party, cap)
    item = content.find("item", item).id
    odds = ExactOdds(_asking_for([item]), 1, cap)
    rows = []
    for name, node in Library(content).nodes.items():
        [chance], [mean] = (figures.tolist() for figures in odds.of(planner.plan(node)))
        rows.append(
            OddsRow(item, content.text("item", item), min(chance, 1.0), mean, {"treasure_class": name})
        )
    return ranked(rows)


def _planner(content: Content, players: int, party: int, cap: int | None) -> Planner:
    if not 1 <= party <= players <= MAX_PLAYERS:
        raise Refusal(messages.text("bad_party", players=players, party=party, limit=MAX_PLAYERS))
    if cap is not None and not 1 <= cap <= MAX_CAP:
        raise Refusal(messages.text("bad_cap", cap=cap, limit=MAX_CAP))

    def tiers(picked: Picked) -> tuple[Hashable, Hashable]:
        item = content.get("item", picked.item)
        exceptional, elite = (tier and Picked(tier, picked.mul) for tier in (item.exceptional, item.elite))
        return exceptional, elite

    return Planner(players, party, _dropped, tiers)


def _dropped(picked: Picked, factors: Factors) -> Dropped:
    return Dropped(picked.item, factors, picked.mul)


def _asking_for(items: list[str]) -> Callable[[Dropped], dict[int, float]]:
    questions = {item: {number: 1.0} for number, item in enumerate(items)}
    return lambda dropped: questions.get(dropped.item, {})
