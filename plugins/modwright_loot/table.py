"""A treasure class of loaded content, ready to roll."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from modwright import Content, Refusal
from modwright_odds import ObservedRow, OddsRow, compare, ranked

from .graph import Factors
from .library import Library, Picked
from .roller import Roller
from .stream import Stream, kill_starts
from .wording import messages

MAX_PLAYERS = 100
MAX_CAP = 1_000


@dataclass(frozen=True)
class Dropped:
    """An item that dropped."""

    item: str
    """Its full id."""
    name: str
    """In the content's language."""
    factors: Factors
    """Those in force where it was picked, for the game's own quality roll."""
    mul: int | None
    """What its entry scales an amount by, in 256ths."""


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
        self._content = content
        self._roller = _roller(content, players, party, cap)
        root = Library(content).nodes[content.find("treasure_class", name).id]
        self._root = root if level is None else root.at_level(level)
        self._conditions = {"monster_level": level, "players": players, "party": party, "cap": cap}

    def about(self) -> dict[str, object]:
        """The class that is rolled, after the group upgrade, and the kill's conditions."""
        return {"treasure_class": self._root.name, **self._conditions}

    def roll(self, stream: Stream) -> list[Dropped]:
        """One kill, from a stream of the game's own."""
        return self._roller.roll(self._root, stream)

    def drops(self, seed: int, *, number: int = 0) -> list[Dropped]:
        """What kill `number` (from 0) of a seed's run drops."""
        return self.roll(Stream(kill_starts(seed, number)[0]))

    def odds(self) -> list[OddsRow]:
        """Each item's exact odds, likeliest first."""
        questions: dict[tuple[str, str], dict[Dropped, float]] = defaultdict(dict)
        for dropped in self._roller.reach([self._root]):
            questions[dropped.item, dropped.name][dropped] = 1.0
        [figures] = self._roller.odds([self._root], list(questions.values()))
        return ranked(
            OddsRow(item, name, min(chance, 1.0), mean)
            for (item, name), chance, mean in zip(questions, *figures.tolist(), strict=True)
        )

    def simulate(
        self, kills: int, *, seed: int = 0, advance: Callable[[int], object] | None = None
    ) -> list[ObservedRow]:
        """The first `kills` kills of a seed's run, beside the exact odds. `advance` hears of kills done."""
        tally = self._roller.simulate(
            self._root, kills, lambda dropped: [(dropped.item, 1)], seed=seed, advance=advance
        )
        return compare(self.odds(), tally)

    def tree(self, *, depth: int | None = None) -> dict[str, Any]:
        """The class and those below it, as nested plain data."""

        def describe(picked: Picked) -> dict[str, Any]:
            mul = {"mul": picked.mul} if picked.mul else {}
            return {"item": picked.item, "name": self._content.text("item", picked.item), **mul}

        return self._roller.tree(self._root, describe, depth=depth)


def where(
    content: Content, item: str, *, players: int = 1, party: int = 1, cap: int | None = None
) -> list[OddsRow]:
    """An item's odds from each class that can drop it, best first. `extra` holds the `treasure_class`."""
    roller = _roller(content, players, party, cap)
    item = content.find("item", item).id
    name, roots = content.text("item", item), Library(content).nodes.values()
    question = {dropped: 1.0 for dropped in roller.reach(roots) if dropped.item == item}
    return ranked(
        OddsRow(item, name, min(chance, 1.0), mean, extra={"treasure_class": root.name})
        for root, ([chance], [mean]) in zip(roots, roller.odds(roots, [question]).tolist(), strict=True)
    )


def _roller(content: Content, players: int, party: int, cap: int | None) -> Roller:
    if not 1 <= party <= players <= MAX_PLAYERS:
        raise Refusal(messages.text("bad_party", players=players, party=party, limit=MAX_PLAYERS))
    if cap is not None and not 1 <= cap <= MAX_CAP:
        raise Refusal(messages.text("bad_cap", cap=cap, limit=MAX_CAP))

    def finish(picked: Picked, factors: Factors) -> Dropped:
        return Dropped(picked.item, content.text("item", picked.item), factors, picked.mul)

    def tiers(picked: Picked) -> tuple[Hashable, Hashable]:
        item = content.get("item", picked.item)
        exceptional, elite = (tier and Picked(tier, picked.mul) for tier in (item.exceptional, item.elite))
        return exceptional, elite

    return Roller(finish, tiers=tiers, players=players, party=party, cap=cap)
