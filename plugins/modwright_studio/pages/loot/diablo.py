"""Diablo II's tables: those of `--tables`, under whatever the mods import and patch."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, cached_property

from modwright import Content, Finding, Refusal
from modwright.odds import ObservedRow, OddsRow
from modwright_diablo2 import DIFFICULTIES, KINDS, QUALITIES, Game, Kill, Killer, load_game
from modwright_diablo2.items import Item, Quality
from modwright_studio.workspace import Workspace

from .question import Advance, Data, Question


def imports_tables(content: Content) -> bool:
    return bool(content.imports("d2-tables"))


class DiabloLoot:
    def __init__(self, studio: Workspace) -> None:
        imported = imports_tables(studio.content())
        self.is_sample = not (imported or studio.tables)
        if imported:
            self._game = load_game(studio.content(), studio.strings)
        elif studio.tables:
            self._game = Game.open(studio.tables, studio.strings, studio.lang)
        else:
            self._game = Game.sample(studio.lang)
        self._living_in = cache(lambda difficulty: self._game.sources([difficulty]))

    def catalogue(self) -> Data:
        names = {source.monster: source.name for each in DIFFICULTIES for source in self._living_in(each)}
        for key in self._homeless(DIFFICULTIES):
            names.setdefault(key, self._game.strings.name(self._game.monsters.find(key)[0].name_key))
        items = self._game.findable()
        return {
            "subjects": [{"id": id, "name": name} for id, name in names.items()],
            "items": [{"id": row.item, "name": row.name, "quality": row.extra["quality"]} for row in items],
            "difficulties": DIFFICULTIES,
            "kinds": list(KINDS),
            "qualities": QUALITIES,
        }

    def choices(self, kill: Question) -> Data:
        difficulty = kill.difficulty or DIFFICULTIES[-1]
        everyone = self._living_in(difficulty)
        # A page with no monster in its address opens on the last boss of the story.
        last = max(everyone, key=lambda each: (each.kind == "quest", each.level), default=None)
        asked = kill.monster or (last.monster if last else "")
        found = self._game.monsters.find(asked)[0]
        monster = found.key
        own = [source for source in everyone if source.monster == monster]
        kinds = [kind for kind in KINDS if any(source.kind == _spawning_as(kind) for source in own)]
        kind = _among(kill.kind, kinds)
        # One that no table places may be met anywhere.
        haunts = [source for source in own if source.kind == _spawning_as(kind)] if own else everyone
        areas = {source.area: source.area_name for source in haunts if source.area}
        area = _among(kill.area, list(areas) if own else ["", *areas])
        return {
            "chosen": {"monster": monster, "kind": kind, "difficulty": difficulty, "area": area},
            "kinds": kinds,
            "areas": list(areas.items()),
            "is_placed": bool(own),
            "needs_area": not area and found.scales(difficulty),
        }

    def about(self, kill: Question) -> Data:
        about = self._kill(kill).about()
        return about | {"name": about["monster_name"]}

    def odds(self, kill: Question) -> list[OddsRow]:
        return self._kill(kill).odds(kill.quality, before_fallback=kill.before_fallback)

    def simulate(self, kill: Question, kills: int, seed: int, advance: Advance) -> list[ObservedRow]:
        return self._kill(kill).simulate(
            kills, seed, kill.quality, before_fallback=kill.before_fallback, advance=advance
        )

    def haul(self, kill: Question, seed: int) -> Callable[[int], list[Data]]:
        victim = self._kill(kill)

        def cards(number: int) -> list[Data]:
            items = self._game.items.finish(victim.drops(seed, number))
            return [self._card(item) for item in items if kill.quality in ("any", item.quality.name.lower())]

        return cards

    def where(self, kill: Question, item: str) -> list[OddsRow]:
        sources = self._game.sources(_difficulties(kill), [kill.kind] if kill.kind else [])
        return self._game.where(
            item, _killer(kill), quality=kill.quality, sources=sources, before_fallback=kill.before_fallback
        )

    def left_out(self, kill: Question) -> list[str]:
        return self._homeless(_difficulties(kill)) if kill.kind in ("", "superunique") else []

    def tree(self, kill: Question) -> Data:
        return self._kill(kill).tree()

    def tooltip(self, item: str, quality: str, level: int) -> Data:
        """One roll of an item. Where that quality cannot be had at that level, the item as it usually is."""
        items = self._game.items
        try:
            return self._card(items.make(item, Quality.__members__.get(quality.upper()), level=level))
        except Refusal:
            return self._card(items.make(item))

    @cached_property
    def faults(self) -> list[Finding]:
        return self._game.check()

    def _homeless(self, difficulties: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(key for each in difficulties for key in self._game.monsters.homeless(each)))

    def _kill(self, kill: Question) -> Kill:
        difficulty = kill.difficulty or DIFFICULTIES[-1]
        return self._game.kill(kill.monster, kill.kind or None, difficulty, kill.area or None, _killer(kill))

    def _card(self, item: Item) -> Data:
        lines = self._game.items.tooltip(item)
        return {"lines": [{"text": text, "role": role.value, "colour": role.colour} for text, role in lines]}


def _killer(kill: Question) -> Killer:
    return Killer(kill.players, kill.party, kill.mf)


def _difficulties(kill: Question) -> tuple[str, ...]:
    return (kill.difficulty,) if kill.difficulty else DIFFICULTIES


def _spawning_as(kind: str) -> str:
    """No table lists berserkers: they are champions."""
    return "champion" if kind == "berserker" else kind


def _among(asked: str, choices: list[str]) -> str:
    return asked if asked in choices else next(iter(choices), "")
