"""A treasure, as a mod writes it."""

from collections.abc import Mapping
from dataclasses import replace
from operator import not_
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import Field, field_validator

from modwright import (
    Asset,
    Category,
    Content,
    Entry,
    Finding,
    Model,
    Place,
    Repeated,
    RuleSet,
    Table,
    Text,
    Vocabulary,
    empty_table,
)
from modwright.rules import Charges as AnyCharges
from modwright.rules import Limit, Region, Rule, Ruled, completes

from .categories import red_line
from .terms import UNLOCK_COUNTERS, suspected
from .wording import messages

Tier = Literal["common", "fine", "rare", "legendary"]
TIERS: tuple[Tier, ...] = get_args(Tier)
"""Every tier, lowest first."""
SLOT_TIERS = TIERS[:3]
"""The tiers that a slot can take."""
STAT_PARAMS = {
    "dig_range": "dig_range_bonus",
    "glimmer_tiles": "light_radius_bonus",
    "shop_refreshes": "shop_refresh_bonus",
}
"""The stats that modifiers change, each with the parameter that adds to it."""

DIRECTIONS: dict[str, str] = {
    Category.INFORMATION: "information",
    Category.VISION: "information",
    Category.ACTION_RESOURCE: "action_resource",
    Category.OPERATING_ABILITY: "operating_ability",
}


class Unlock(Repeated):
    """How a player gets the item: `keystones` or `requires`."""

    keystones: int | None = None
    """Its price in the casket."""
    requires: Annotated[Table[int], completes("counters")] | None = None
    """Career counters that must all be reached."""


class Target(Model):
    """The window round the chosen tile. An even size has its extra row below, or column to the right."""

    width: int = 1
    height: int = 1


ChargePeriod = Literal["battle", "level", "adventure"]


class Charges(AnyCharges):
    """How often an item can be used, or its rules fire."""

    per: ChargePeriod
    """When they refill."""


class Treasure(Ruled):
    """An attunement item. It widens what a player can see and do, and never touches combat."""

    replaced_whole: ClassVar[frozenset[str]] = frozenset({"unlock"})
    behaviour_keys: ClassVar[frozenset[str]] = Ruled.behaviour_keys | {"charges", "params", "target"}

    tier: Tier
    """A slot takes items of its own tier or lower. No slot takes `legendary`."""
    unlock: Unlock
    charges: Charges | None = None
    target: Target | None = None
    params: Annotated[Table[Any], completes("params")] = empty_table
    """Effects that hold for as long as it is equipped."""
    icon: Annotated[str | None, Asset("picture"), Field(exclude_if=not_)] = None
    """Its picture: the path of a file in the mod."""

    def rule_set(self, source: str) -> RuleSet:
        """Its part in play."""
        return replace(super().rule_set(source), charges=self.charges, keyed=self.params)

    def describe(self, entry: Entry[Any], content: Content, lang: str) -> list[str]:
        """What it does, with its target and charges."""
        from .card import keyed_sentences, limit_sentences

        rules = super().describe(entry, content, lang)
        return [*keyed_sentences(self.params, content, lang), *rules, *limit_sentences(self, content, lang)]

    def room(self, content: Content) -> dict[str, int]:
        """For its own tier and each lower one, how many slots take that tier."""
        from .loadouts import slots

        ranks = [TIERS.index(tier) for tier in slots(content)]
        own = TIERS.index(self.tier)
        return {f"treasure {TIERS[tier]}": sum(rank >= tier for rank in ranks) for tier in range(own + 1)}

    def implied_limit(self, rule: Rule, region: Region) -> Limit | None:
        """A round starts and ends once, so a rule for some rounds fires no more often in a battle."""
        if rule.on not in ("round_start", "round_end") or "round" not in region:
            return None
        rounds = sum(max(high - max(low, 1) + 1, 0) for low, high in region["round"])
        return Limit.model_construct(count=rounds, per="battle")

    @field_validator("tier", mode="before")
    @classmethod
    def _not_a_label(cls, value: object) -> object:
        for tier in () if value in TIERS else TIERS:
            if value == tier_name(tier).render("zh-CN"):
                raise ValueError(messages.text("tier_label", label=value, tier=tier))
        return value

    @classmethod
    def may_use(cls, term: str, key: str, written: Mapping[str, Any], vocabulary: Vocabulary) -> bool:
        is_stat = key == "modifiers"
        writes = frozenset({vocabulary.stats[term].category}) if is_stat else vocabulary.categories[term]
        # A rule may give vision, within limits that take the whole item to judge.
        judged: Any = writes - {Category.VISION} if key == "rules" else writes
        return red_line(term, judged) is None

    @classmethod
    def refuse_key(cls, path: tuple[str | int, ...], place: Place) -> Finding | None:
        if path[:-1] == ("unlock",) and path[-1] in UNLOCK_COUNTERS:
            return messages.finding("invalid-unlock.counter", place, name=path[-1])
        refuse = red_line(str(path[-1]), suspected(str(path[-1])))
        return refuse(place) if refuse else None


def tier_name(tier: str) -> Text:
    """What a player calls a tier."""
    return messages.text(f"tiers.{tier}")


def categories(treasure: Treasure, vocabulary: Vocabulary) -> frozenset[str]:
    """Everything that the item writes."""
    names = [*treasure.params, *(effect.effect for rule in treasure.rules for effect in rule.do)]
    stats = {
        vocabulary.stats[each.stat].category for each in treasure.modifiers if each.stat in vocabulary.stats
    }
    return frozenset(stats).union(*(vocabulary.categories.get(name, ()) for name in names))


def directions(treasure: Treasure, vocabulary: Vocabulary) -> list[str]:
    """Which of `information`, `action_resource` and `operating_ability` the item serves."""
    written = categories(treasure, vocabulary)
    return list(dict.fromkeys(name for category, name in DIRECTIONS.items() if category in written))


def window(treasure: Treasure, vocabulary: Vocabulary) -> tuple[int, int] | None:
    """The width and height that a use covers; None if the player chooses no tile."""
    names = [effect.effect for rule in treasure.rules if rule.on == "item_used" for effect in rule.do]
    used = [vocabulary.effects[name] for name in names if name in vocabulary.effects]
    if treasure.target and any(kind.spatial for kind in used):
        return treasure.target.width, treasure.target.height
    return (1, 1) if any(Category.VISION in vocabulary.categories[kind.name] for kind in used) else None
