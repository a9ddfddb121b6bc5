"""Delve's numbers, as content: the entry `base:rules`."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from modwright import Content, Definition, Entry, Finding, Many, Model, Refusal

from .wording import messages

RULES_ID = "base:rules"
Reward = Literal["gold", "heal", "keystone", "attack", "armor"]

Amount = Annotated[int, Field(ge=0, le=100_000)]
Positive = Annotated[int, Field(ge=1, le=100_000)]
Few = Annotated[int, Field(ge=1, le=20)]
Side = Annotated[int, Field(ge=4, le=16)]


class Prize(Model):
    """Something to find under a tile, to pick after a battle, or to buy."""

    type: Reward
    amount: Positive
    weight: Amount = 1
    """How often it is drawn, against the others in its list."""
    price: Amount = 0
    """In GP, in a shop."""


class Settings(Definition):
    """The numbers of Delve, the reference game. It plays by the entry `base:rules`."""

    levels: Few
    battles: Few
    """In each level. The last is a boss, with a shop before it."""
    max_hp: Positive
    attack: Positive
    """What a safe tile does to the enemy."""
    armor: Amount
    """Taken off the enemy's strikes, down to 1."""
    forge_attack: Amount
    """Added once the forge is open."""
    forge_armor: Amount
    ap: Few
    """For each round."""
    flag_percent: Amount
    """What a correct flag does to the enemy, as a percent of attack."""
    hazard_damage: Amount
    wrong_flag_damage: Amount
    reserve_cap: Amount
    fresh_board_cost: Positive
    """In reserve AP."""
    width: Side
    height: Side
    hazards: Positive
    """The fewest on a first-level board."""
    hazards_spread: Amount
    """A board has up to this many more, and does not say how many."""
    hazards_per_level: Amount
    glimmer_tiles: Amount
    enemy_hp: Positive
    enemy_hp_per_level: Amount
    enemy_hp_percent: Positive
    """Scales every enemy's health: the one dial for difficulty."""
    enemy_strike: Positive
    enemy_strike_per_level: Amount
    rage_rounds: Positive
    """The enemy strikes 1 harder after every so many rounds."""
    boss_hp_percent: Positive
    boss_strike_percent: Positive
    battle_gp: Amount
    battle_keystones: Amount
    boss_keystones: Amount
    clear_keystones: Amount
    starting_keystones: Amount
    """In a new profile."""
    finds_percent: Annotated[int, Field(ge=0, le=100)]
    """The share of tiles, hazard and safe alike, that hide a find."""
    finds: Annotated[Many[Prize], Field(max_length=100)]
    picks: Annotated[Many[Prize], Field(max_length=100)]
    goods: Annotated[Many[Prize], Field(max_length=100)]

    def hazard_range(self, level: int) -> tuple[int, int]:
        """The fewest and the most hazards on a board of this level, which any player may know."""
        fewest = self.hazards + self.hazards_per_level * (level - 1)
        return fewest, fewest + self.hazards_spread


def settings_of(content: Content) -> Settings:
    """The numbers that this content plays by. Raises Refusal if it has none."""
    found: Settings | None = content.get("delve", RULES_ID)
    if found is None:
        raise Refusal(messages.finding("no-game", None))
    return found


def base_settings(content: Content, entry: Entry[Settings]) -> Settings:
    """The numbers as base wrote them, before any other mod's patch."""
    own = {}
    for name in Settings.model_fields.keys() - Definition.model_fields.keys():
        if entry.authors(name) == {"base"}:
            continue
        source: Entry[Settings] | None = entry
        while source and name not in source.declared:
            source = content.entries("delve").get(source.parent or "")
        if source:
            own[name] = source.declared[name]
    try:
        return Settings.model_validate(entry.as_written() | own) if own else entry.value
    except ValidationError:
        # A patch fixed a value that base has wrong; a load of base alone reports it.
        return entry.value


def check_settings(content: Content) -> Iterator[Finding]:
    for entry in content.entries("delve").values():
        numbers: Settings = entry.value
        _, most = numbers.hazard_range(numbers.levels)
        if most > (room := numbers.width * numbers.height // 2):
            keys = ("hazards", "hazards_spread", "hazards_per_level", "levels", "width", "height")
            place = entry.blame(*((key,) for key in keys))
            yield messages.finding("out-of-range.hazards", place, most=most, room=room)
