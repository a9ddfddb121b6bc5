"""From a base, a level and the ladder's result to a finished item, roll for roll."""

from collections.abc import Iterable, MutableSet
from functools import cached_property
from itertools import zip_longest

from modwright_loot import Stream

from ..drop import Drop
from ..table import Row, divide
from ..world import World
from . import mods
from .affixes import Affix, Affixes, entry_at
from .draft import Draft
from .item import BonusList, Item
from .outcomes import FALL_BACK
from .quality import Quality
from .stats import Known
from .traits import is_gear, keeps_difficulty, plain_extra, socket_allowance, socket_limit, wears_out

STAT_TABLES = ("ItemStatCost", "Properties", "Skills")
_QUALITY_TABLES = (
    "MagicPrefix",
    "MagicSuffix",
    "AutoMagic",
    "RarePrefix",
    "RareSuffix",
    "QualityItems",
    "LowQualityItems",
)
_RARE_AFFIX_COUNTS = (3, 4, 4, 5, 5, 5, 6, 6)
_MOST_AFFIXES_A_SIDE = 3
_MOST_SOCKETS_BY_DIFFICULTY = (3, 4, 6)
_DURABILITY_AFTER_FAILING = {Quality.UNIQUE: 3, Quality.SET: 2}
_SKILL_TRIES = 6


class Generator:
    def __init__(self, world: World) -> None:
        self._tables, self._outcomes, self._properties = world.tables, world.outcomes, world.properties
        self._world = world

    def finish(self, drops: Iterable[Drop], dropped: MutableSet[int] | None = None) -> list[Item]:
        """Build one kill's drops."""
        # Asked for together, so that whether a kill works never depends on what it happens to drop.
        self._tables.require(*STAT_TABLES, *_QUALITY_TABLES)
        dropped = set() if dropped is None else dropped
        return [self.make(drop, dropped) for drop in drops]

    def make(self, drop: Drop, dropped: MutableSet[int]) -> Item:
        """`dropped` holds the UniqueItems rows that this game has seen, and gains this item's."""
        draft = Draft(drop.base, drop.level, Stream(drop.item_start), drop.quality)
        base_stream = Stream(drop.base_start)
        _roll_base_values(draft, drop, base_stream)
        while not self._work_quality(draft, drop, base_stream, dropped):
            if factor := _DURABILITY_AFTER_FAILING.get(draft.quality):
                draft.durability = min(draft.durability * factor, 255)
                draft.max_durability = min(draft.max_durability * factor, 255)
            draft.quality = FALL_BACK[draft.quality]
            draft.stream = Stream(drop.item_start)
        named = draft.quality in (Quality.SET, Quality.UNIQUE)
        if not named:
            self._roll_class_skills(draft)
        _roll_ethereal(draft, drop)
        _roll_sockets(draft, drop)
        if not named and draft.base.row.number("auto prefix"):
            draft.automagic = self._draw(self._automagic, draft, forced=True)
            self._apply_affix(draft.automagic, draft)
        return self._freeze(draft, drop)

    def _work_quality(self, draft: Draft, drop: Drop, base_stream: Stream, dropped: MutableSet[int]) -> bool:
        """Whether the quality took. One that fails leaves nothing on the draft."""
        match draft.quality:
            case Quality.UNIQUE:
                return self._make_unique(draft, drop, dropped)
            case Quality.SET:
                return self._make_set_item(draft, drop)
            case Quality.RARE:
                return self._make_rare(draft)
            case Quality.MAGIC:
                return self._make_magic(draft)
            case Quality.SUPERIOR:
                return self._make_superior(draft)
            case Quality.LOW:
                return self._make_low(draft, base_stream)
        return True

    def _choose_row(self, draft: Draft, drop: Drop) -> Row | None:
        candidates = self._outcomes.candidates(
            draft.base, draft.level, draft.quality, drop.monster, drop.requested, drop.barred
        )
        if drop.insist or any(row is drop.requested for row, _ in candidates):
            return drop.requested
        if not candidates:
            return None
        return entry_at(candidates, draft.stream.roll(sum(weight for _, weight in candidates)))

    def _make_unique(self, draft: Draft, drop: Drop, dropped: MutableSet[int]) -> bool:
        row = self._choose_row(draft, drop)
        if row is None:
            return draft.base.row.flag("unique")
        if self._outcomes.once_a_game(draft.base, row):
            if row.index in dropped:
                return False
            dropped.add(row.index)
        draft.row = row
        self._properties.apply(row, mods.UNIQUE, draft)
        return True

    def _make_set_item(self, draft: Draft, drop: Drop) -> bool:
        row = draft.row = self._choose_row(draft, drop)
        if row is None:
            return False
        self._properties.apply(row, mods.SET_ITEM, draft)
        for number, columns in mods.SET_ITEM_BONUSES.items():
            into = draft.set_stats.setdefault(number, {}) if row.number("add func") else None
            self._properties.apply(row, columns, draft, into)
        return True

    def _make_rare(self, draft: Draft) -> bool:
        stream = draft.stream
        if not draft.base.type_row.flag("Rare"):
            return False
        firsts, seconds = (
            self._outcomes.rare_names(name, draft.base) for name in ("RarePrefix", "RareSuffix")
        )
        if not firsts or not seconds:
            return False
        name = firsts[stream.roll(len(firsts))], seconds[stream.roll(len(seconds))]
        wanted = 3 + stream.roll(2) if draft.base.is_a("jewl") else _RARE_AFFIX_COUNTS[stream.roll(8)]
        sides = [(self._outcomes.prefixes, draft.prefixes), (self._outcomes.suffixes, draft.suffixes)]
        while sides and len(draft.prefixes) + len(draft.suffixes) < wanted:
            side = stream.roll(2) if len(sides) == 2 else 0
            affixes, chosen = sides[side]
            if affix := self._draw(affixes, draft, forced=True):
                chosen.append(affix)
            if not affix or len(chosen) == _MOST_AFFIXES_A_SIDE:
                del sides[side]
        if not draft.prefixes and not draft.suffixes:
            return False
        draft.rare_name = name
        for prefix, suffix in zip_longest(draft.prefixes, draft.suffixes):
            self._apply_affix(prefix, draft)
            self._apply_affix(suffix, draft)
        return True

    def _make_magic(self, draft: Draft) -> bool:
        if prefix := self._draw(self._outcomes.prefixes, draft, forced=False):
            draft.prefixes.append(prefix)
            self._apply_affix(prefix, draft)
        if suffix := self._draw(self._outcomes.suffixes, draft, forced=not prefix):
            draft.suffixes.append(suffix)
            self._apply_affix(suffix, draft)
        return bool(prefix or suffix)

    def _make_superior(self, draft: Draft) -> bool:
        if not is_gear(draft.base):
            return False
        count, fitting = self._outcomes.superior_rows(draft.base)
        by_index = {row.index: row for row in fitting}
        if not by_index:
            return False
        row = None
        while row is None:
            row = by_index.get(draft.stream.roll(count))
        draft.row = row
        self._properties.apply(row, mods.AFFIX, draft)
        return True

    def _make_low(self, draft: Draft, base_stream: Stream) -> bool:
        if not is_gear(draft.base):
            return False
        names = self._tables["LowQualityItems"]
        draft.row = names[draft.stream.roll(len(names))] if len(names) else None
        if wears_out(draft.base):
            draft.max_durability = max(draft.base.row.number("durability") // 3, 1)
            half = draft.max_durability // 2
            draft.durability = max(half + base_stream.roll(half), 1)
        if draft.defense is not None:
            draft.defense = max(divide(draft.defense * 75, 100), 1)
        return True

    def _roll_class_skills(self, draft: Draft) -> None:
        character_class = draft.base.type_row.code("StaffMods")
        first = self._tables["Skills"].find("charclass", character_class) if character_class else None
        if first is None:
            return
        stream, low = draft.stream, draft.quality is Quality.LOW
        tier = 1 + _count_below(draft.level, (11, 18, 24, 36))
        chosen: list[int] = []
        for _ in range(_count_below(stream.roll(100), (30, 70, 90))):
            own_tier = max(tier - 2 + _count_below(stream.roll(100), (10, 30, 80)), 1)
            if low:
                own_tier = min(own_tier, 4)
            for _ in range(_SKILL_TRIES):
                skill = first.index + 5 * (own_tier - 1) + stream.roll(5)
                row = self._properties.skill(skill)
                needed = row.code("itypea1") if row else ""
                if skill not in chosen and (not needed or draft.base.is_a(needed)):
                    break
            chosen.append(skill)
            draft.stats[Known.CLASS_SKILL.value, skill] = (
                1 if low else 1 + _count_below(stream.roll(100), (59, 89))
            )

    @cached_property
    def _automagic(self) -> Affixes:
        return Affixes(self._tables["AutoMagic"], self._tables["Properties"])

    def _draw(self, affixes: Affixes, draft: Draft, *, forced: bool) -> Affix | None:
        rare = draft.quality is Quality.RARE
        return affixes.draw(
            draft.stream, draft.base, draft.level, forced=forced, rare=rare, taken=draft.groups
        )

    def _apply_affix(self, affix: Affix | None, draft: Draft) -> None:
        if affix:
            self._properties.apply(affix.row, mods.AFFIX, draft)

    def _freeze(self, draft: Draft, drop: Drop) -> Item:
        base = draft.base
        compact = base.row.flag("compactsave")
        extra = plain_extra(base) if draft.quality is Quality.NORMAL and not compact else None
        return Item(
            code=base.code,
            quality=draft.quality,
            level=draft.level,
            seed=drop.base_start,
            row=draft.row.index if draft.row else None,
            prefixes=tuple(affix.row.index for affix in draft.prefixes),
            suffixes=tuple(affix.row.index for affix in draft.suffixes),
            rare_prefix=draft.rare_name[0].index if draft.rare_name else None,
            rare_suffix=draft.rare_name[1].index if draft.rare_name else None,
            automagic=draft.automagic.row.index if draft.automagic else None,
            picture=draft.picture,
            defense=draft.defense,
            durability=draft.durability if draft.max_durability else None,
            max_durability=draft.max_durability if is_gear(base) else None,
            quantity=draft.quantity,
            gold=draft.gold,
            ethereal=draft.ethereal,
            stats=self._world.stats.named(draft.stats),
            set_stats=tuple(
                BonusList(number=number, stats=self._world.stats.named(stats))
                for number, stats in draft.set_stats.items()
                if stats
            ),
            sockets=draft.sockets or None,
            quest_difficulty=drop.difficulty if compact and keeps_difficulty(base) else None,
            charm_affix=0 if extra == "charm_affix" else None,
            monster=(drop.monster or 0) if extra == "monster" else None,
            spell=int(base.code in ("isc", "ibk")) if extra == "spell" else None,
        )


def _count_below(value: int, thresholds: tuple[int, ...]) -> int:
    return sum(threshold < value for threshold in thresholds)


def _roll_base_values(draft: Draft, drop: Drop, stream: Stream) -> None:
    base, row = draft.base, draft.base.row
    if base.is_a("gold"):
        gold = draft.level + stream.roll(5 * draft.level)
        gold = divide(gold * drop.gold_mul, 256) if drop.gold_mul else gold
        draft.gold = max(divide(gold * (100 + drop.gold_find), 100), 0)
    elif row.flag("stackable") and not base.is_a("armo"):
        least, most = row.number("minstack"), row.number("maxstack")
        spawned = row.number("spawnstack")
        if not base.is_a("weap") and not base.type_row.code("Quiver") and spawned and spawned >= least:
            most = spawned
        draft.quantity = max(least + stream.roll(most - least), 1)
    if is_gear(base):
        draft.max_durability = row.number("durability")
        half = draft.max_durability // 2
        draft.durability = half + stream.roll(half)
    if base.is_a("armo"):
        draft.defense = row.number("minac") + stream.roll(row.number("maxac") - row.number("minac") + 1)
    if pictures := base.type_row.number("VarInvGfx"):
        draft.picture = stream.roll(pictures)


def _roll_ethereal(draft: Draft, drop: Drop) -> None:
    if (
        not draft.has_durability
        or draft.quality in (Quality.LOW, Quality.SET)
        or draft.base.row.flag("quest")
    ):
        return
    lucky = draft.stream.roll(100) < 5
    if lucky if drop.ethereal is None else drop.ethereal:
        draft.make_ethereal()
        draft.durability = draft.max_durability = draft.max_durability // 2 + 1


def _roll_sockets(draft: Draft, drop: Drop) -> None:
    base = draft.base
    if not base.row.flag("hasinv") or base.row.flag("stackable"):
        return
    limit = socket_limit(base, draft.level)
    most = min(socket_allowance(base, draft.level), _MOST_SOCKETS_BY_DIFFICULTY[drop.difficulty])
    if draft.quality in (Quality.NORMAL, Quality.SUPERIOR) and most > 0 and draft.stream.roll(100) < 33:
        draft.sockets = min(drop.item_start % most + 1, limit)
    if drop.sockets is not None:
        draft.sockets = min(drop.sockets, limit)
