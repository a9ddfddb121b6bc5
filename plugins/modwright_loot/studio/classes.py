"""The treasure classes that mods write in TOML."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from modwright import Content
from modwright_loot import Dropped, LootTable, where
from modwright_odds import ObservedRow, OddsRow
from modwright_odds.studio import Loot, Question, own_or_sample
from modwright_studio import Studio

Data = dict[str, Any]
Advance = Callable[[int], object]


def authored(content: Content) -> list[str]:
    return [id for id, entry in content.entries("treasure_class").items() if not entry.imported]


class ClassLoot(Loot):
    def __init__(self, studio: Studio) -> None:
        has_own = self.has_own(studio)
        self.is_sample = studio.samples or not has_own
        self._content = own_or_sample(studio, has_own, "barrow_loot")

    @staticmethod
    def has_own(studio: Studio) -> bool:
        return bool(authored(studio.content()))

    def catalogue(self) -> Data:
        content = self._content
        return {
            "subjects": [{"id": id, "name": self._name(id)} for id in authored(content)],
            "items": [{"id": id, "name": content.text("item", id)} for id in content.entries("item")],
        }

    def choices(self, kill: Question) -> Data:
        asked = kill.treasure_class or self._largest()
        return {"chosen": {"treasure_class": self._content.find("treasure_class", asked).id}}

    def about(self, kill: Question) -> Data:
        about = self._table(kill).about()
        return about | {"name": self._name(str(about["treasure_class"]))}

    def odds(self, kill: Question) -> list[OddsRow]:
        return self._table(kill).odds()

    def simulate(self, kill: Question, kills: int, seed: int, advance: Advance) -> list[ObservedRow]:
        return self._table(kill).simulate(kills, seed=seed, advance=advance)

    def hauls(self, kill: Question, seed: int, first: int) -> Iterator[list[Data]]:
        table = self._table(kill)

        def card(dropped: Dropped) -> Data:
            facts = {"mul": dropped.mul, **dropped.factors._asdict()}
            notes = [{"text": f"{name} {value}", "role": "dull"} for name, value in facts.items() if value]
            return {"lines": [{"text": dropped.name, "role": "plain"}, *notes]}

        return (list(map(card, table.drops(seed, number=number))) for number in count(first))

    def where(self, kill: Question, item: str) -> list[OddsRow]:
        rows = where(self._content, item, players=kill.players, party=kill.party, cap=kill.cap)
        classes = set(authored(self._content))
        return [row for row in rows if row.extra["treasure_class"] in classes]

    def tree(self, kill: Question) -> Data:
        return self._table(kill).tree()

    def _table(self, kill: Question) -> LootTable:
        conditions = kill.model_dump(include={"players", "party", "cap", "level"})
        return LootTable(self._content, kill.treasure_class, **conditions)

    def _largest(self) -> str:
        """A class that is worth opening on: the last of those that name the most other classes."""

        def branches(id: str) -> int:
            return sum(bool(entry.class_) for entry in self._content.get("treasure_class", id).entries)

        return max(reversed(authored(self._content)), key=branches)

    def _name(self, id: str) -> str:
        return self._content.text("treasure_class", id)
