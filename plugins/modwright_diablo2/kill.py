"""One kind of kill: its drops, its exact odds, and many of it simulated."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from modwright import Refusal
from modwright.odds import ObservedRow, OddsRow, compare, ranked
from modwright_loot import Choice, Factors, Found, Planner, Stream, kill_starts, outline, roll

from .appraisal import SUCCESS_BELOW, Appraisal, Result, Verdict
from .classes import ITEM_CAP, ItemEntry
from .drop import Drop
from .inquiry import Inquiry
from .items.quality import Quality
from .monsters import DIFFICULTIES, Source
from .wording import messages

if TYPE_CHECKING:
    from .game import Game

MAX_PLAYERS = 8
QUALITIES = ("any", "unique", "set", "rare", "magic", "superior", "normal", "low")


@dataclass(frozen=True)
class Killer:
    """Who makes the kill."""

    players: int = 1
    """The players in the game, or its `/players` setting."""
    party: int = 1
    """The living party members in the same area, the killer included."""
    magic_find: int = 0

    def __post_init__(self) -> None:
        if not 1 <= self.party <= self.players <= MAX_PLAYERS:
            raise Refusal(messages.text("bad_party", players=self.players, party=self.party))

    def planner(self, game: "Game", finish: Callable[[Any, Factors], Hashable] = Found) -> Planner:
        def tiers(entry: ItemEntry) -> tuple[Hashable, Hashable]:
            exceptional, elite = (None, None) if entry.requested else game.bases.tiers(entry.base)
            return exceptional and ItemEntry(exceptional), elite and ItemEntry(elite)

        return Planner(self.players, self.party, finish, tiers)

    def appraisal(self, game: "Game", source: Source, quality: str, before_fallback: bool) -> Appraisal:
        if quality not in QUALITIES:
            raise Refusal(messages.text("not_one_of", name=quality, names=QUALITIES))
        counted = None if quality == "any" else Quality[quality.upper()]
        conditions = source.level, self.magic_find, source.stats_row
        return Appraisal(game.ladder, game.outcomes, *conditions, counted, not before_fallback)


class Kill:
    """Made by `Game.kill`. Each kill is the first of a ladder game, so no unique has dropped before it."""

    def __init__(self, game: "Game", source: Source, killer: Killer) -> None:
        game.require_sound([source.treasure_class])
        self.game = game
        self.source = source
        self.killer = killer

    def about(self) -> dict[str, object]:
        """The kill's conditions, as plain data."""
        return self.source.as_dict() | vars(self.killer)

    def odds(self, quality: str = "any", *, before_fallback: bool = False) -> list[OddsRow]:
        """The exact odds of each item of a quality, likeliest first."""
        return ranked(self._odds(self._appraisal(quality, before_fallback)).values())

    def drops(self, seed: int, number: int = 0) -> list[Drop]:
        """What kill `number` of a seed's run drops."""
        monster_start, game_start = kill_starts(seed, number)
        return self.roll(Stream(monster_start), Stream(game_start))

    def roll(self, monster: Stream, game: Stream) -> list[Drop]:
        """One kill, from the monster's stream and the game's."""
        source = self.source
        difficulty = DIFFICULTIES.index(source.difficulty)
        return [
            Drop(
                base=entry.base,
                level=source.level,
                quality=quality,
                requested=entry.requested,
                gold_mul=entry.gold_mul,
                base_start=game.step(),
                item_start=game.step(),
                last=slot == ITEM_CAP,
                difficulty=difficulty,
                monster=source.stats_row,
            )
            for slot, (entry, quality) in enumerate(roll(self._rolling_plan, monster, ITEM_CAP), start=1)
        ]

    def simulate(
        self,
        kills: int,
        seed: int = 0,
        quality: str = "any",
        *,
        before_fallback: bool = False,
        advance: Callable[[int], object] | None = None,
    ) -> list[ObservedRow]:
        """Kills 0 to `kills` - 1 of a seed's run, beside the exact odds. `advance` hears of progress."""
        from .tally import tally_kills

        appraisal = self._appraisal(quality, before_fallback)
        exact = self._odds(appraisal)
        tally = tally_kills(self._rolling_plan, appraisal, kills, seed, advance)
        results = {id(row): result for result, row in exact.items()}
        return compare(exact.values(), tally, key=lambda row: results[id(row)])

    def tree(self, depth: int | None = None) -> dict[str, Any]:
        """The kill's treasure class and those below it, as nested plain data."""

        def describe(entry: ItemEntry) -> dict[str, Any]:
            row = self.game.odds_row(Result(entry.base, None, entry.requested))
            return {"item": row.item, "name": row.name} | ({"mul": entry.gold_mul} if entry.gold_mul else {})

        return outline(self.source.treasure_class, describe, self.killer.players, self.killer.party, depth)

    def _appraisal(self, quality: str, before_fallback: bool) -> Appraisal:
        return self.killer.appraisal(self.game, self.source, quality, before_fallback)

    def _odds(self, appraisal: Appraisal) -> dict[Result, OddsRow]:
        plan = self.killer.planner(self.game).plan(self.source.treasure_class)
        inquiry = Inquiry([plan])
        results = inquiry.ask_all(appraisal)
        chances, means = inquiry.answers(plan)
        return {
            result: self.game.odds_row(result, chance, mean)
            for result, chance, mean in zip(results, chances.tolist(), means.tolist(), strict=True)
        }

    @cached_property
    def _rolling_plan(self) -> Choice:
        """The class tree with each item's quality ladder hung below it, since both use one stream."""
        appraisal = self._appraisal("any", before_fallback=True)

        def ladder(entry: ItemEntry, factors: Factors) -> Hashable:
            *tries, (last, _) = appraisal.rungs(entry, factors)
            outcome: Hashable = Verdict(entry, last)
            for quality, sides in reversed(tries):
                outcome = Choice.either(sides, SUCCESS_BELOW, Verdict(entry, quality), outcome)
            return outcome

        return self.killer.planner(self.game, ladder).plan(self.source.treasure_class)
