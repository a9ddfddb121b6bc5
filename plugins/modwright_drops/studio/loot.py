"""The independent drop rules that mods write in TOML, or import and patch."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count, islice
from random import Random
from typing import Any

from modwright import Messages, Refusal
from modwright_drops import Kill, drop_table
from modwright_odds import ObservedRow, OddsRow, Tally, compare
from modwright_odds.studio import Loot, Question, own_or_sample
from modwright_studio import Studio

from ..spelling import spellings

Data = dict[str, Any]

messages = Messages(__package__)

_BATCH = 200


def _searchable(names: dict[str, str]) -> list[Data]:
    return [{"id": id, "name": name, "also": spellings(name)} for id, name in names.items()]


class RuleLoot(Loot):
    def __init__(self, studio: Studio) -> None:
        has_own = bool(drop_table(studio.content()).sources())
        self.is_sample = studio.samples or not has_own
        self._table = table = drop_table(own_or_sample(studio, has_own, "ogre_drops"))
        self._sources = {f"{kind}-{id}": (kind, id) for kind, id in table.sources()}
        self._items = {str(item): item for item in table.items()}

    @staticmethod
    def has_own(studio: Studio) -> bool:
        return bool(studio.content().entries("drop_rule"))

    def catalogue(self) -> Data:
        subjects = {key: self._name(key) for key in self._sources}
        items = {key: self._table.name("item", item) or key for key, item in self._items.items()}
        return {"subjects": _searchable(subjects), "items": _searchable(items)}

    def choices(self, kill: Question) -> Data:
        return {"chosen": {"source": kill.source or next(iter(self._sources))}}

    def about(self, kill: Question) -> Data:
        return {"name": self._name(kill.source), "monster_level": kill.level}

    def odds(self, kill: Question) -> list[OddsRow]:
        return self._table.odds(self._kill(kill, kill.source)).rows

    def notes(self, kill: Question) -> list[object]:
        odds = self._table.odds(self._kill(kill, kill.source))
        left_out = [
            messages.text("loot.not_counted", id=id, reason=why) for id, why in odds.not_simulated.items()
        ]
        return [*left_out, *([messages.text("loot.gated")] if odds.gated else [])]

    def simulate(
        self, kill: Question, kills: int, seed: int, advance: Callable[[int], object]
    ) -> list[ObservedRow]:
        victim, dice, tally = self._kill(kill, kill.source), Random(seed), Tally()
        while batch := min(_BATCH, kills - tally.kills):
            self._table.simulate(victim, batch, dice, tally=tally)
            advance(batch)
        return compare(self.odds(kill), tally)

    def hauls(self, kill: Question, seed: int, first: int) -> Iterator[list[Data]]:
        victim, dice = self._kill(kill, kill.source), Random(seed)

        def card(item: int | str, quantity: int, rule: str) -> Data:
            name = f"{self._table.name('item', item) or item}{f' × {quantity}' if quantity > 1 else ''}"
            return {"lines": [{"text": name, "role": "plain"}, {"text": rule, "role": "dull"}]}

        # The kills of a run share their dice, so the earlier ones are rolled again.
        rolls = (self._table.roll(victim, dice) for _ in count())
        return ([card(*drop) for drop in drops] for drops in islice(rolls, first, None))

    def where(self, kill: Question, item: str) -> list[OddsRow]:
        anyone = self._kill(kill, next(iter(self._sources)))
        return self._table.where(self._items.get(item, item), kill=anyone).rows

    def _source(self, key: str) -> tuple[str, int | str]:
        if key not in self._sources:
            raise Refusal(messages.text("loot.no_rules", name=key))
        return self._sources[key]

    def _name(self, key: str) -> str:
        kind, id = self._source(key)
        return self._table.name(kind, id) or str(id)

    def _kill(self, kill: Question, key: str) -> Kill:
        (kind, id), options = self._source(key), kill.model_dump(include={"party", "level", "party_level"})
        return Kill(id, source_type=kind, difficulty=kill.rank, **options)
