"""One kind of kill: its drops, its exact odds, and many of it simulated."""

from __future__ import annotations

from collections.abc import Callable, Hashable, MutableSet
from functools import cached_property
from typing import TYPE_CHECKING, Any

from modwright import Text
from modwright_loot import Either, Factors, Roller, Stream, kill_starts
from modwright_odds import ObservedRow, OddsRow, compare, ranked

from .appraisal import SUCCESS_BELOW, Appraisal, Found, Result, Verdict
from .assumptions import assumptions
from .classes import ITEM_CAP, ItemEntry
from .drop import Drop
from .inquiry import Inquiry
from .items.outcomes import COW
from .items.quality import Quality
from .source import DIFFICULTIES, Killer, Source, require_among
from .world import World

if TYPE_CHECKING:
    from .items.generator import Generator
    from .items.item import Item

QUALITIES = ("any", "unique", "set", "rare", "magic", "superior", "normal", "low")
"""What odds can count."""


def roller_for(
    world: World,
    killer: Killer,
    finish: Callable[[Any, Factors], Hashable] = Found,
    cap: int | None = ITEM_CAP,
) -> Roller:
    def tiers(entry: ItemEntry) -> tuple[Hashable, Hashable]:
        exceptional, elite = (None, None) if entry.requested else world.bases.tiers(entry.base)
        return exceptional and ItemEntry(exceptional), elite and ItemEntry(elite)

    return Roller(finish, tiers=tiers, players=killer.players, party=killer.party, cap=cap)


def counted_quality(word: str) -> Quality | None:
    require_among(word, QUALITIES)
    return None if word == "any" else Quality[word.upper()]


def appraisal_for(
    world: World, source: Source, killer: Killer, quality: str, before_fallback: bool = False
) -> Appraisal:
    return Appraisal(
        world.ladder,
        world.outcomes,
        level=source.level,
        ladder_level=source.ladder_level,
        magic_find=killer.magic_find,
        monster=source.stats_row,
        barred=source.view.barred,
        quality=counted_quality(quality),
        finished=not before_fallback,
    )


def conditions(source: Source, quality: str) -> Hashable:
    """The same for all the sources whose drops are judged alike, so that they are worked out together."""
    if quality == "any":
        return None
    return source.level, source.chest_tier, source.stats_row == COW, source.view.barred


class Kill:
    """Made by `Game.kill`. In its odds each kill is a game's first, so no unique has dropped before it."""

    def __init__(self, _world: World, _source: Source, _killer: Killer, /) -> None:
        self._world, self._source, self._killer = _world, _source, _killer
        self._root = _source.treasure_class
        _world.require_sound([self._root])
        self._roller = roller_for(_world, _killer)

    def about(self) -> dict[str, Any]:
        """The kill's conditions, as plain data."""
        assumed = [text.render(self._world.lang) for text in self.assumptions()]
        return self._source.as_dict() | vars(self._killer) | self._world.about() | {"assumptions": assumed}

    def assumptions(self) -> list[Text]:
        """What its odds take for granted, such as a condition that cannot be evaluated."""
        return assumptions(self._world, [self._source], self._killer)

    def odds(self, *, quality: str = "any", before_fallback: bool = False) -> list[OddsRow]:
        """The exact odds of each item of a quality, likeliest first."""
        return ranked(self._odds(self._appraisal(quality, before_fallback)).values())

    def drops(self, seed: int, *, number: int = 0, gold_find: int = 0) -> list[Item]:
        """The finished items of kill `number` (from 0) of a seed's run."""
        return self.roll(*map(Stream, kill_starts(seed, number)), gold_find=gold_find)

    def roll(
        self, monster: Stream, game: Stream, *, gold_find: int = 0, dropped: MutableSet[int] | None = None
    ) -> list[Item]:
        """One kill, from the monster's stream and the game's.

        `dropped` holds the UniqueItems rows that this game has seen, and gains this kill's.
        """
        return self._generator.finish(self._picks(monster, game, gold_find), dropped)

    def simulate(
        self,
        kills: int,
        *,
        seed: int = 0,
        quality: str = "any",
        before_fallback: bool = False,
        advance: Callable[[int], object] | None = None,
    ) -> list[ObservedRow]:
        """The first `kills` kills of a seed's run, beside the exact odds. `advance` hears of kills done."""
        appraisal = self._appraisal(quality, before_fallback)
        tally = self._ladder_roller.simulate(
            self._root, kills, appraisal.ways, seed=seed, repeat=appraisal.second, advance=advance
        )
        exact = self._odds(appraisal)
        results = {id(row): result for result, row in exact.items()}
        for result in list(tally.hits):
            if isinstance(result, Result) and result.quality is not appraisal.quality:
                del tally.hits[result]
        return compare(exact.values(), tally, key=lambda row: results[id(row)])

    def tree(self, *, depth: int | None = None) -> dict[str, Any]:
        """The kill's treasure class and those below it, as nested plain data."""

        def describe(entry: ItemEntry) -> dict[str, Any]:
            item, mul = Result(entry.base, None, entry.requested), entry.gold_mul
            return {"item": item.key, "name": self._world.name_of(item)} | ({"mul": mul} if mul else {})

        return self._roller.tree(self._root, describe, depth=depth)

    def _appraisal(self, quality: str, before_fallback: bool) -> Appraisal:
        return appraisal_for(self._world, self._source, self._killer, quality, before_fallback)

    def _odds(self, appraisal: Appraisal) -> dict[Result, OddsRow]:
        inquiry = Inquiry(self._roller, [self._root])
        results = inquiry.ask_all(appraisal, inquiry.drops)
        return {
            result: self._world.odds_row(result, chance, mean)
            for result, chance, mean in zip(results, *inquiry.answers()[0].tolist(), strict=True)
        }

    def _held_back(self) -> float:
        """How many more items a kill would drop, on average, if there were no cap."""
        any_item = dict.fromkeys(self._roller.reach([self._root]), 1.0)
        rollers = roller_for(self._world, self._killer, cap=None), self._roller
        uncapped, capped = (float(each.odds([self._root], [any_item])[0, 1, 0]) for each in rollers)
        return uncapped - capped

    def _picks(self, monster: Stream, game: Stream, gold_find: int = 0) -> list[Drop]:
        source = self._source
        return [
            Drop(
                entry.base,
                source.level,
                quality,
                base_start=game.step(),
                item_start=game.step(),
                requested=entry.requested,
                difficulty=DIFFICULTIES.index(source.difficulty),
                monster=source.stats_row,
                barred=source.view.barred,
                gold_mul=entry.gold_mul,
                # Gold find never applies to a sixth item.
                gold_find=0 if slot == ITEM_CAP and self._root.rounds == 1 else gold_find,
            )
            for slot, (entry, quality) in enumerate(self._ladder_roller.roll(self._root, monster), start=1)
        ]

    @cached_property
    def _generator(self) -> Generator:
        from .items.generator import Generator

        return Generator(self._world)

    @cached_property
    def _ladder_roller(self) -> Roller:
        """Each item's quality ladder hangs below it, since both use the monster's stream."""
        appraisal = self._appraisal("any", before_fallback=True)

        def ladder(entry: ItemEntry, factors: Factors) -> Hashable:
            *tries, (last, _) = appraisal.rungs(entry, factors)
            outcome: Hashable = Verdict(entry, last)
            for quality, sides in reversed(tries):
                outcome = Either(sides, SUCCESS_BELOW, Verdict(entry, quality), outcome)
            return outcome

        return roller_for(self._world, self._killer, ladder)
