"""What an item comes to with everything on it: stats, defence, damage, durability and requirements."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..bases import Base
from ..table import divide
from ..world import World
from .draft import full_durability
from .item import Item, Stat
from .quality import Quality
from .sockets import filler_stats
from .stats import DAMAGE_KINDS, Known, StatList, add_up
from .traits import wears_out

_OTHER_CLASS_LEVELS = 6


@dataclass(frozen=True, kw_only=True)
class Wearer:
    """Who looks at an item. What is left out changes nothing."""

    level: int | None = None
    character_class: str | None = None
    """As the tables write it: ama, sor, nec, pal, bar, dru or ass."""


@dataclass(frozen=True)
class Totals:
    """What an item comes to with everything on it."""

    stats: tuple[Stat, ...]
    """Its own, its runeword's and those of what is in its sockets."""
    defense: int | None
    damage: Mapping[str, tuple[int, int]]
    """The least and the most for each of `one_hand`, `two_hand` and `throw` that it has."""
    max_durability: int | None
    """None if it never wears out."""
    required_level: int
    required_strength: int
    required_dexterity: int


def stat_lists(world: World, item: Item) -> list[StatList]:
    """The item's own list, its runeword's, and one for each filled socket."""
    if item.socketed:
        world.tables.require("Gems", "Properties")
    apply_type = world.base(item.code).row.number("gemapplytype")
    return [
        world.stats.numbered(item.stats),
        world.stats.numbered(item.runeword_stats or ()),
        *(filler_stats(world, filler, apply_type) for filler in item.socketed),
    ]


def totals(world: World, item: Item, wearer: Wearer) -> Totals:
    base = world.base(item.code)
    stats = add_up(stat_lists(world, item))

    def amount(*wanted: int) -> int:
        return sum(_worth(world, stat, stats.get((stat, 0), 0), wearer) for stat in wanted)

    defense = None
    if item.defense is not None:
        defense = _raised(item.defense, amount(Known.DEFENSE_PERCENT, Known.DEFENSE_PERCENT_BY_LEVEL))
        defense += amount(Known.DEFENSE, Known.DEFENSE_BY_LEVEL)
    damage = {}
    for kind, (least, most) in _base_damage(base, item).items():
        adds_least, adds_most = DAMAGE_KINDS[kind][1]
        least = _raised(least, amount(Known.MIN_DAMAGE_PERCENT)) + amount(adds_least)
        most = _raised(most, amount(Known.MAX_DAMAGE_PERCENT, Known.MAX_DAMAGE_PERCENT_BY_LEVEL))
        damage[kind] = least, max(most + amount(adds_most, Known.MAX_DAMAGE_BY_LEVEL), least)
    breaks = wears_out(base) and not amount(Known.INDESTRUCTIBLE)
    strength, dexterity = (
        max(_raised(base.row.number(column), amount(Known.REQUIREMENTS_PERCENT)) - 10 * item.ethereal, 0)
        for column in ("reqstr", "reqdex")
    )
    return Totals(
        stats=world.stats.named(stats),
        defense=defense,
        damage=damage,
        max_durability=full_durability(item.max_durability, stats)
        if breaks and item.max_durability
        else None,
        required_level=_required_level(world, item, wearer),
        required_strength=strength,
        required_dexterity=dexterity,
    )


def _worth(world: World, stat: int, value: int, wearer: Wearer) -> int:
    divisor = world.stats.level_divisor(stat) if value else None
    return divide(value * (wearer.level or 0), divisor) if divisor else value


def _raised(value: int, percent: int) -> int:
    return value + divide(value * percent, 100)


def _base_damage(base: Base, item: Item) -> dict[str, tuple[int, int]]:
    damage = {}
    for kind, (columns, _) in DAMAGE_KINDS.items():
        least, most = map(base.row.number, columns)
        # A thrown potion's damage is its missile's, which no item table holds.
        if not base.is_a("weap") or base.is_a("tpot") or not (least or most):
            continue
        if item.quality is Quality.LOW:
            floors = (2, 1) if kind == "throw" else (1, 2)
            least, most = max(least * 75 // 100, floors[0]), max(most * 75 // 100, floors[1])
        damage[kind] = (least * 3 // 2, most * 3 // 2) if item.ethereal else (least, most)
    return damage


def _required_level(world: World, item: Item, wearer: Wearer) -> int:
    levels = [world.base(item.code).row.number("levelreq")]
    affixes = {"MagicPrefix": item.prefixes, "MagicSuffix": item.suffixes, "AutoMagic": (item.automagic,)}
    for affix in filter(None, (world.row(table, index) for table, rows in affixes.items() for index in rows)):
        own_class = affix.code("class") == wearer.character_class
        levels.append(affix.number("classlevelreq" if own_class else "levelreq"))
    if named := world.quality_row(item):
        levels.append(named.number("lvl req"))
    levels += (_required_level(world, filler, wearer) for filler in item.socketed)
    stats = add_up(stat_lists(world, item))
    for stat, param in stats:
        if stat in (Known.CLASS_SKILL, Known.ANY_CLASS_SKILL) and (skill := world.properties.skill(param)):
            borrowed = stat == Known.ANY_CLASS_SKILL and skill.code("charclass") != wearer.character_class
            levels.append(skill.number("reqlevel") + _OTHER_CLASS_LEVELS * borrowed)
    return max(max(levels) + stats.get((Known.LEVEL_REQUIREMENT, 0), 0), 0)
