"""The engine's one entry: class trees under the conditions of one kind of kill."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from modwright_odds import Tally

from .graph import ClassNode, no_drop_for
from .plan import Finish, Planner, Tiers, items_below, mean_rolls, roll
from .shape import MAX_FRAMES
from .stream import Stream

if TYPE_CHECKING:
    from .exact import Floats
    from .spread import Spread


class Roller:
    """Rolls classes in which `class_faults` finds no error, and shares the work between them.

    `finish(item, factors)` gives what an item entry drops as: any hashable value, or an `Either` of such.
    `tiers(item)` gives the item's exceptional and elite forms, None where it has none.
    """

    def __init__(
        self,
        finish: Finish,
        *,
        tiers: Tiers | None = None,
        players: int = 1,
        party: int = 1,
        cap: int | None = None,
    ) -> None:
        self._plan = cache(Planner(finish, tiers, players, party).plan)
        self._players, self._party, self._cap = players, party, cap

    def roll(self, root: ClassNode, stream: Stream) -> list[Any]:
        """What one kill drops, in order."""
        return roll(self._plan(root), stream, self._cap)

    def reach(self, roots: Iterable[ClassNode]) -> list[Any]:
        """Each value that these classes can drop, once."""
        return items_below(map(self._plan, roots))

    def odds(self, roots: Iterable[ClassNode], questions: Sequence[Mapping[Any, float]]) -> "Floats":
        """Exact odds. A question gives, for each value that counts for it, the chance that it does.

        The array is indexed [root, measure, question]. The measures are the chance that at least one drop
        counts, and the mean number that do.
        """
        from .exact import solve

        return solve([self._plan(root) for root in roots], questions, self._cap)

    def spread(self, roots: Iterable[ClassNode], order: Callable[[Any], Any]) -> "Spread":
        """For exact odds with far more questions than `odds` suits.

        `order(value)` sorts the values. It is quickest when those that one class drops stand together.
        """
        from .spread import Spread

        return Spread({root: self._plan(root) for root in roots}, self._cap, order)

    def simulate(
        self,
        root: ClassNode,
        kills: int,
        outcomes: Callable[[Any], Sequence[tuple[Hashable, int]]],
        *,
        seed: int = 0,
        repeat: Callable[[Any], Hashable] | None = None,
        advance: Callable[[int], object] | None = None,
    ) -> Tally:
        """Count the first `kills` kills of a seed's run, which drop what `roll` gives from `kill_starts`.

        `outcomes(value)` lists what a drop is counted as, with weights; None is not counted. Each drop takes
        two steps of the game's stream, and the second starts the stream whose first roll chooses.
        `repeat(outcome)` gives what a second one in a kill is counted as. `advance` hears of kills done.
        """
        from .bulk import Simulator
        from .tally import tally

        return tally(Simulator(self._plan(root), self._cap), kills, seed, outcomes, repeat, advance)

    def usual_kills(self, root: ClassNode) -> int:
        """How many kills to simulate unless told: 100,000, or as many as take a few seconds."""
        rolls = mean_rolls(self._plan(root), self._cap)
        if rolls <= 1_000:
            return 100_000
        # A roll costs little only when many kills make it together.
        return math.ceil((10**7 if rolls <= 10_000 else 10**6) / rolls)

    def tree(
        self, root: ClassNode, describe: Callable[[Any], dict[str, Any]], *, depth: int | None = None
    ) -> dict[str, Any]:
        """Nested plain data. `describe(item)` gives an item entry's `item`, `name` and whatever else it has.

        An entry has a `weight`, and either its `share` of a pick or, under negative picks, its `turns`.
        A class lists its `entries` only where it first appears, and only down to `depth`.
        """
        opened: set[ClassNode] = set()

        def of_class(node: ClassNode, levels: int) -> dict[str, Any]:
            no_drop, weights = no_drop_for(node, self._players, self._party), node.weights()
            whole = sum(weights) + no_drop
            data: dict[str, Any] = {"treasure_class": node.name, "picks": node.picks, "no_drop": no_drop}
            data["no_drop_share"] = no_drop / whole if whole else 0.0
            data["factors"] = {name: value for name, value in node.factors._asdict().items() if value}
            data["repeated"] = node in opened and bool(node.entries)
            if data["repeated"] or (node.entries and not levels):
                return data
            opened.add(node)
            data["entries"] = [
                {
                    "weight": weight,
                    **({"turns": turns} if node.picks < 0 else {"share": weight / whole}),
                    **(of_class(target, levels - 1) if isinstance(target, ClassNode) else describe(target)),
                }
                for (target, weight), turns in zip(node.entries, weights, strict=True)
            ]
            return data

        return of_class(root, min(depth or MAX_FRAMES, MAX_FRAMES))
