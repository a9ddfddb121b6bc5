"""The game's own words, and the text of its cards."""

from __future__ import annotations

from modwright import Content, Messages

from .kinds import Card

messages = Messages("caravan")


class Wording:
    def __init__(self, content: Content) -> None:
        self.content = content

    def text(self, key: str, **values: object) -> str:
        return messages.text(key, **values).render(self.content.lang)

    def name(self, kind: str, entry_id: str) -> str:
        return self.content.text(kind, entry_id)

    def entry(self, kind: str, entry_id: str) -> str:
        """A relic, power or status, with what it does."""
        desc = self.content.text(kind, entry_id, "desc")
        return self.text("entry", name=self.name(kind, entry_id), desc=desc)

    def card(self, card_id: str, damage: int | None = None) -> str:
        """A card, worded from its fields so that no patch can make it lie. `damage` is that of a hit now."""
        card: Card = self.content.get("card", card_id)
        numbers = {
            "hp_cost": card.hp_cost,
            "damage": card.damage,
            "block": card.block,
            "energy": card.energy,
            "heal": card.heal,
            "draw": card.draw,
        }
        sentences = []
        for field, amount in numbers.items():
            if amount and field == "damage":
                key = "card.damage" if card.hits == 1 else "card.hits"
                sentences.append(self.text(key, amount=amount if damage is None else damage, hits=card.hits))
            elif amount:
                sentences.append(self.text(f"card.{field}", amount=amount))
        for status in card.statuses:
            turns = self.content.get("status", status).turns
            key = "card.status" if turns > 1 else "card.brief_status"
            sentences.append(self.text(key, status=self.entry("status", status), turns=turns))
        for power in card.powers:
            sentences.append(self.text("card.power", power=self.entry("power", power)))
        if card.exhaust:
            sentences.append(self.text("card.exhaust"))
        return self.text(
            "card.whole",
            name=self.name("card", card_id),
            cost=card.cost,
            type=self.text(f"type.{card.type}"),
            desc=" ".join(sentences),
        )
