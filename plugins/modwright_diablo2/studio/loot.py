"""Diablo II's tables: those of `--tables`, under whatever the mods import and patch."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache, partial
from itertools import count
from typing import Any

from modwright import Content, Finding, Refusal
from modwright_diablo2 import DIFFICULTIES, KINDS, QUALITIES, Game, Kill, Killer
from modwright_diablo2.items import Item, Quality
from modwright_odds import ObservedRow, OddsRow
from modwright_odds.studio import Loot, Question
from modwright_studio import Studio

from ..where import Found, Search, where

Data = dict[str, Any]

_SEASONS_KEPT = 4


def imports_tables(content: Content) -> bool:
    return bool(content.imports("d2-tables"))


def _open(studio: Studio, ladder: bool, season: int | None) -> Game:
    tables, strings = studio.given("tables"), studio.given("strings")
    if imports_tables(studio.content()):
        return Game.from_mods(studio.content(), strings=strings, ladder=ladder, season=season)
    if tables:
        return Game.open(tables, strings=strings, lang=studio.lang, ladder=ladder, season=season)
    return Game.sample(lang=studio.lang, ladder=ladder, season=season)


class DiabloLoot(Loot):
    def __init__(self, studio: Studio) -> None:
        self.is_sample = not (imports_tables(studio.content()) or studio.given("tables"))
        self._game_in = lru_cache(_SEASONS_KEPT)(partial(_open, studio))
        self._game = self._game_in(True, None)
        self._living_in = cache(lambda difficulty: self._game.sources(difficulties=[difficulty]))
        # The rows, those left out and the notes are asked for one after the other.
        self._found = lru_cache(1)(self._search)

    @staticmethod
    def has_own(studio: Studio) -> bool:
        return bool(studio.samples or studio.given("tables") or imports_tables(studio.content()))

    def catalogue(self) -> Data:
        names = {
            source["monster"]: source["monster_name"]
            for each in DIFFICULTIES
            for source in self._living_in(each)
        }
        for key in self._game.left_out():
            names.setdefault(key, self._game.monster(key)["monster_name"])
        items = self._game.findable()
        return {
            "subjects": [{"id": id, "name": name} for id, name in names.items()],
            "items": [{"id": row["item"], "name": row["name"], "quality": row["quality"]} for row in items],
            "difficulties": DIFFICULTIES,
            "kinds": list(KINDS),
            "qualities": QUALITIES,
            "has_seasons": self._game._world.tables["UniqueItems"].has("firstLadderSeason")
            or self._game._world.tables["TreasureClassEx"].has("firstLadderSeason"),
        }

    def choices(self, kill: Question) -> Data:
        difficulty = kill.difficulty or DIFFICULTIES[-1]
        everyone = self._living_in(difficulty)
        # A page with no monster in its address opens on the last boss of the story.
        last = max(everyone, key=lambda each: (each["kind"] == "quest", each["monster_level"]), default=None)
        asked = kill.monster or (last["monster"] if last else "")
        found = self._game.monster(asked)
        monster = found["monster"]
        own = [source for source in everyone if source["monster"] == monster]
        if kill.terror:
            killer = Killer(terror_level=kill.terror)
            heralds = self._game.sources(difficulties=[difficulty], kinds=["herald"], killer=killer)
            own += [source for source in heralds if source["monster"] == monster]
        kinds = [kind for kind in KINDS if any(source["kind"] == _spawning_as(kind) for source in own)]
        kind = _among(kill.kind, kinds)
        # One that no table places may be met anywhere.
        haunts = [source for source in own if source["kind"] == _spawning_as(kind)] if own else everyone
        areas = {source["area"]: source["area_name"] for source in haunts if source["area"]}
        area = _among(kill.area, list(areas) if own else ["", *areas])
        return {
            "chosen": {"monster": monster, "kind": kind, "difficulty": difficulty, "area": area},
            "kinds": kinds,
            "areas": list(areas.items()),
            "is_placed": bool(own),
            "needs_area": not area and difficulty in found["scaled_in"],
        }

    def about(self, kill: Question) -> Data:
        about = self._kill(kill).about()
        return about | {"name": about["monster_name"], "notes": self.notes(kill)}

    def notes(self, kill: Question) -> list[object]:
        return [*self._kill(kill).assumptions()]

    def odds(self, kill: Question) -> list[OddsRow]:
        return self._kill(kill).odds(quality=kill.quality, before_fallback=kill.before_fallback)

    def simulate(
        self, kill: Question, kills: int, seed: int, advance: Callable[[int], object]
    ) -> list[ObservedRow]:
        return self._kill(kill).simulate(
            kills, seed=seed, quality=kill.quality, before_fallback=kill.before_fallback, advance=advance
        )

    def hauls(self, kill: Question, seed: int, first: int) -> Iterator[list[Data]]:
        victim = self._kill(kill)

        for number in count(first):
            items = victim.drops(seed, number=number)
            yield [self._card(item) for item in items if kill.quality in ("any", item.quality.word)]

    def where(self, kill: Question, item: str) -> list[OddsRow]:
        return self._found(kill, item).rows

    def left_out(self, kill: Question, item: str) -> list[str]:
        return list(self._found(kill, item).left_out)

    def where_notes(self, kill: Question, item: str) -> list[object]:
        return [*self._found(kill, item).assumptions]

    def run(self, kill: Question, toml: str) -> tuple[Data, list[OddsRow]]:
        run = self._game_of(kill).run(toml)
        return run.about() | {"notes": run.assumptions()}, run.odds(quality=kill.quality)

    def tree(self, kill: Question) -> Data:
        return self._kill(kill).tree()

    def tooltip(self, item: str, quality: str, level: int) -> Data:
        """One roll of an item. Where that quality cannot be had at that level, the item as it usually is."""
        items = self._game.items
        try:
            return self._card(items.make(item, quality=Quality.__members__.get(quality.upper()), level=level))
        except Refusal:
            return self._card(items.make(item))

    def faults(self) -> list[Finding]:
        return self._faults

    @cached_property
    def _faults(self) -> list[Finding]:
        return self._game.check()

    def _game_of(self, kill: Question) -> Game:
        return self._game_in(not kill.no_ladder, kill.season)

    def _search(self, kill: Question, item: str) -> Found:
        kinds = [kill.kind] if kill.kind else []
        search = Search(
            item, kill.quality, _killer(kill), _difficulties(kill), kinds, None, kill.before_fallback
        )
        return where(self._game_of(kill)._world, search)

    def _kill(self, kill: Question) -> Kill:
        difficulty = kill.difficulty or DIFFICULTIES[-1]
        return self._game_of(kill).kill(
            kill.monster,
            kind=kill.kind or None,
            difficulty=difficulty,
            area=kill.area or None,
            killer=_killer(kill),
        )

    def _card(self, item: Item) -> Data:
        lines = self._game.items.tooltip(item)
        return {"lines": [{"text": text, "role": role.value, "colour": role.colour} for text, role in lines]}


def _killer(kill: Question) -> Killer:
    return Killer(
        players=kill.players,
        party=kill.party,
        magic_find=kill.mf,
        terror_level=kill.terror,
        herald_tier=kill.herald_tier,
    )


def _difficulties(kill: Question) -> tuple[str, ...]:
    return (kill.difficulty,) if kill.difficulty else DIFFICULTIES


def _spawning_as(kind: str) -> str:
    """No table lists berserkers: they are champions."""
    return "champion" if kind == "berserker" else kind


def _among(asked: str, choices: list[str]) -> str:
    return asked if asked in choices else next(iter(choices), "")
