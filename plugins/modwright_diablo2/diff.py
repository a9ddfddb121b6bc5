"""Whose odds a change of tables moved, and by how much."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain, groupby, islice, zip_longest
from typing import Any, NamedTuple

import numpy as np

from modwright import Refusal, Text

from .assumptions import assumptions
from .inquiry import Floats
from .item_names import Selection
from .kill import counted_quality
from .likeness import Pair, doubtful
from .moves import InquirySide, Items, Moves, Side, find_moves
from .seasons import ladder_rows
from .source import Killer, Source
from .sources import every_source, keys_of
from .survey import SURVEYED, Numbers, Survey
from .wording import messages
from .world import World

MOST_ROWS = 250_000


class Scope(NamedTuple):
    """What is compared."""

    killer: Killer
    qualities: Sequence[str]
    difficulties: Sequence[str]
    monster: str | None
    items: Sequence[str]


class Diff:
    def __init__(self, old: World, new: World, scope: Scope, advance: Callable[[int], object] | None) -> None:
        self._worlds, self._scope = (old, new), scope
        self._items = Items(self._worlds, Selection.of(scope.items, old, new))
        pairs = _pairs(old, new, scope)
        assumed = []
        for side, world in enumerate(self._worlds):
            sources = _side_of(pairs, side)
            world.require_sound(dict.fromkeys(each.treasure_class for each in sources))
            assumed += assumptions(world, sources, scope.killer)
        assumed += _not_compared(old, new, scope.killer)
        self.assumptions = list({text.render(): text for text in assumed}.values())
        self._groups, self._owners, self._moved, self._figures = _joined(self._compare(pairs, advance))
        self.sources: Counter[Source] = Counter()
        """Every source that moved, with the number of its items that did."""
        for group, count in zip(self._groups, np.bincount(self._owners).tolist(), strict=False):
            for source in group if count else ():
                self.sources[source] += count
        self.total = self.sources.total()

    def _compare(self, pairs: list[Pair], advance: Callable[[int], object] | None) -> list[Moves]:
        passes = list(self._passes(pairs))
        done, steps = 0, sum(len(own) for _, own in passes)
        found = []
        for sides, own in passes:
            for settled, moves in find_moves(self._worlds, sides, self._items, own):
                found.append(moves)
                if advance:
                    advance((done + settled) * 1000 // steps - done * 1000 // steps)
                done += settled
        return found

    def _passes(self, pairs: list[Pair]) -> Iterator[tuple[Sequence[Side], list[Pair]]]:
        """Bases, uniques and set items are compared together. Any other quality takes a slower pass."""
        killer, selection = self._scope.killer, self._items.selection
        worlds = list(enumerate(self._worlds))
        if surveyed := [quality for quality in self._scope.qualities if quality in SURVEYED]:
            yield [Survey(world, _side_of(pairs, at), killer, surveyed) for at, world in worlds], pairs
        for quality in dict.fromkeys(self._scope.qualities):
            if counted_quality(quality) and quality not in SURVEYED:
                own = doubtful(*self._worlds, quality, pairs)
                yield (
                    [
                        InquirySide(world, _side_of(own, at), killer, quality, selection)
                        for at, world in worlds
                    ],
                    own,
                )

    @cached_property
    def _ratios(self) -> Floats:
        """The lower chance over the higher: the least is the largest change. Rounding lets equals tie."""
        before, after = self._figures[:, 0]
        ratios: Floats = (np.minimum(before, after) / np.maximum(before, after)).round(9)
        return ratios

    def _ranked(self, moves: Numbers) -> Numbers:
        """By the factor between old and new, and then by the difference."""
        before, after = self._figures[:, 0, moves]
        differences = -np.abs(after - before).astype(np.float32)
        return moves[np.lexsort((self._moved[moves], differences, self._ratios[moves]))]

    def _largest(self, top: int | None) -> Numbers:
        """At least the first `top` moves, in order. Only those that can be among them are sorted."""
        if top is None or top >= len(self._ratios):
            return self._ranked(np.arange(len(self._ratios)))
        return self._ranked(np.flatnonzero(self._ratios <= np.partition(self._ratios, top)[top]))

    def _rows(self, moves: Numbers) -> Iterator[dict[str, Any]]:
        for at in moves:
            quality, row = self._items.row(self._moved[at])
            (old_chance, old_mean), (chance, mean) = self._figures[:, :, at].tolist()
            change = {"quality": quality, **row.as_dict(), "chance": chance, "expected": mean}
            change |= {"old_chance": old_chance, "old_expected": old_mean}
            change["ratio"] = chance / old_chance if old_chance else None
            yield from (source.as_dict() | change for source in self._groups[self._owners[at]])

    def lines(self, top: int) -> list[tuple[dict[str, Any], int]]:
        """Every item's largest change, then every item's next, each with how many other sources share it."""

        def lines_of(item: int) -> Iterator[tuple[dict[str, Any], int]]:
            own = self._ranked(np.flatnonzero(self._moved == item))
            for _, alike in groupby(
                own.tolist(), lambda at: "{:.6g} {:.6g}".format(*self._figures[:, 0, at])
            ):
                moves = np.array(list(alike))
                count = sum(len(self._groups[owner]) for owner in self._owners[moves].tolist())
                yield next(self._rows(moves)), count - 1

        least = np.ones(len(self._items))
        np.minimum.at(least, self._moved, self._ratios)
        leading = self._ranked(np.flatnonzero(self._ratios == least[self._moved]))
        items = islice(dict.fromkeys(self._moved[leading].tolist()), top)
        return list(islice(filter(None, chain.from_iterable(zip_longest(*map(lines_of, items)))), top))

    def as_dict(self, top: int | None) -> dict[str, Any]:
        if min(top or self.total, self.total) > MOST_ROWS:
            raise Refusal(messages.text("too_many_changes", total=self.total, limit=MOST_ROWS))
        return {
            "total": self.total,
            "assumptions": [text.render(self._worlds[1].lang) for text in self.assumptions],
            "sources": [source.as_dict() | {"total": count} for source, count in self.sources.most_common()],
            "rows": list(islice(self._rows(self._largest(top)), top)),
        }


def _not_compared(old: World, new: World, killer: Killer) -> Iterator[Text]:
    """Other kinds of game in which the odds may have moved, so that "no odds moved" misleads nobody."""
    if killer.terror_level is None and (old.has_terror_classes or new.has_terror_classes):
        yield messages.text("assumed_no_terror")
    if ladder_rows(old.tables) != ladder_rows(new.tables):
        yield messages.text("assumed_one_season")


def _joined(parts: list[Moves]) -> Moves:
    groups: list[list[Source]] = []
    owners = [np.zeros(0, np.intp)]
    for part in parts:
        owners.append(part.owners + len(groups))
        groups += part.groups
    items = np.concatenate([owners[0], *(part.items for part in parts)])
    figures = np.concatenate([np.zeros((2, 2, 0)), *(part.figures for part in parts)], axis=2)
    return Moves(groups, np.concatenate(owners), items, figures)


def _pairs(old: World, new: World, scope: Scope) -> list[Pair]:
    keys = keys_of(new, scope.monster)
    before, after = (
        {
            (each.monster, each.kind, each.difficulty, each.area): each
            for each in every_source(world, scope.killer, scope.difficulties, keys=keys)
        }
        for world in (old, new)
    )
    return [(before.get(key), after.get(key)) for key in before | after]


def _side_of(pairs: Sequence[Pair], side: int) -> list[Source]:
    return [source for pair in pairs if (source := pair[side])]
