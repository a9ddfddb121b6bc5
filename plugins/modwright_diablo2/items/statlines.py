"""Stats as the lines that a player reads, by ItemStatCost's description columns."""

from collections.abc import Iterator
from itertools import chain

from ..table import Row, divide
from ..world import World
from .phrases import Phrases, count_blanks, fill, signed, words
from .stats import DAMAGE_KINDS, Known, StatList
from .traits import CLASSES

# How a `descfunc` writes its number: with a plus sign, and with a per cent sign.
_SIGNED = frozenset({1, 4, 6, 8, 12, 13, 17, 25, 26})
_PERCENT = frozenset({2, 4, 5, 7, 8, 10, 18, 20, 22, 23})
_IN_128THS = frozenset({5, 10})
_NEGATED = frozenset({20, 21})
_WITH_SECOND_TEXT = frozenset({6, 7, 8, 9, 10, 19})

# The keys that CharStats gives each class: its skills as a whole, and its three tabs.
_CLASS_KEYS = ("ModStr3a", "ModStr3d", "ModStr3c", "ModStr3b", "ModStr3e", "ModStre8a", "ModStre8b")
_TAB_KEYS = ((3, 2, 1), (15, 14, 13), (8, 7, 9), (6, 5, 4), (11, 12, 10), (16, 17, 18), (19, 20, 21))
_TIME_KEYS = ("ModStre9e", "ModStre9g", "ModStre9d", "ModStre9f")
_RANGES = {
    Known.MIN_DAMAGE: "strModMinDamage",
    Known.MIN_FIRE: "strModFireDamage",
    Known.MIN_LIGHTNING: "strModLightningDamage",
    Known.MIN_MAGIC: "strModMagicDamage",
    Known.MIN_COLD: "strModColdDamage",
    Known.MIN_POISON: "strModPoisonDamage",
}
_FRAMES_A_SECOND = 25


class StatLines:
    def __init__(self, world: World, character_level: int | None = None) -> None:
        self._world = world
        self._strings = world.strings
        self._phrases = Phrases(world.strings)
        self._character_level = character_level

    def describe(self, stats: StatList) -> list[str]:
        """Most important first. A stat without a `descfunc` has no line, as in the game."""
        left = {key: value for key, value in sorted(stats.items()) if value}
        lines = [*self._damage(left), *self._groups(left)]
        for (stat, param), value in left.items():
            if self._world.stats[stat].number("descfunc"):
                lines.append((stat, self._line(stat, param, value)))
        lines.sort(key=lambda line: -self._world.stats[line[0]].number("descpriority"))
        return [text for _, text in lines if text]

    def class_only(self, code: str) -> str:
        return self._phrases.game(f"{code.capitalize()}Only") if code in CLASSES else ""

    def _damage(self, left: StatList) -> Iterator[tuple[int, str]]:
        """Take out the pairs that read as one line."""
        percents = (Known.MIN_DAMAGE_PERCENT, 0), (Known.MAX_DAMAGE_PERCENT, 0)
        if percents[0] in left and left[percents[0]] == left.get(percents[1]):
            percent, _ = map(left.pop, percents)
            text = self._phrases.game("strModEnhancedDamage")
            yield percents[0][0], fill(text, percent) if count_blanks(text) else words(f"{percent:+}%", text)
        # One bonus is stored once for each way of holding the weapon.
        for copies in zip(*(stats for _, stats in DAMAGE_KINDS.values()), strict=True):
            if values := [left.pop((stat, 0)) for stat in copies if (stat, 0) in left]:
                left[copies[0], 0] = max(values, key=abs)
        for first, key in _RANGES.items():
            least, most = left.get((first, 0), 0), left.get((first + 1, 0), 0)
            if not 0 < least <= most:
                continue
            del left[first, 0], left[first + 1, 0]
            seconds: tuple[int, ...] = ()
            if first is Known.MIN_POISON:
                frames = left.get((Known.POISON_LENGTH, 0), 0)
                least, most = ((rate * frames + 128) // 256 for rate in (least, most))
                seconds = (frames // _FRAMES_A_SECOND,)
            if least == most:
                yield first, fill(self._phrases.game(key), least, *seconds)
            else:
                yield first, fill(self._phrases.game(f"{key}Range"), least, most, *seconds)

    def _groups(self, left: StatList) -> Iterator[tuple[int, str]]:
        """Take out each `dgrp` whose stats are all there and all equal."""
        table = self._world.stats.table
        for group in sorted({self._world.stats[stat].number("dgrp") for stat, _ in left} - {0}):
            members = [row for row in table if row.number("dgrp") == group]
            values = {left.get((row.index, 0)) for row in members}
            value = values.pop()
            text = self._plain(members[0], "dgrp", 0, value) if value and not values else None
            if text is not None:
                for row in members:
                    del left[row.index, 0]
                yield max(members, key=lambda row: row.number("descpriority")).index, text

    def _line(self, stat: int, param: int, value: int) -> str:
        row = self._world.stats[stat]
        text = self._special(row, param, value)
        if text is None:
            text = self._plain(row, "desc", param, value)
        if text is None:
            # With no string for it, the stat's own name still tells a modder what is there.
            text = words(signed(value), self._world.stats.name(stat), f"({param})" if param else "")
        return text

    def _special(self, row: Row, param: int, value: int) -> str | None:
        text = self._strings.get(row.text("descstrpos")) or ""
        phrases = self._phrases
        match row.number("descfunc"):
            case 11:
                return fill(phrases.game("ModStre9u"), 1, max(100 // value, 1))
            case 14 if 0 <= param < 8 * len(CLASSES) and param % 8 < 3:
                if tab := self._strings.get(f"StrSklTabItem{_TAB_KEYS[param // 8][param % 8]}"):
                    return words(fill(tab, value), self.class_only(CLASSES[param // 8]))
            case 15:
                return fill(text or phrases.own("cast"), value, param % 64, self._skill(param // 64))
            case 16:
                return fill(text or phrases.own("aura"), value, self._skill(param))
            case 24:
                values = (param % 64, self._skill(param // 64), value % 256, value // 256)
                if count_blanks(text) == 2:
                    return words(phrases.game("ModStre10b"), *values[:2], fill(text, *values[2:]))
                return fill(text or phrases.own("charges"), *values)
            case 27 | 28 as function:
                skill = self._world.properties.skill(param)
                only = self.class_only(skill.code("charclass")) if skill and function == 27 else ""
                if count_blanks(text):
                    return fill(text, value, self._skill(param), only)
                return words(phrases.own("skill_bonus", value=signed(value), skill=self._skill(param)), only)
        return None

    def _plain(self, row: Row, columns: str, param: int, value: int) -> str | None:
        """A number and a text; `columns` is `desc` for one stat and `dgrp` for its group."""
        function = row.number(f"{columns}func")
        key = row.text(f"{columns}strneg") if value < 0 else ""
        if function == 13 and 0 <= param < len(CLASSES):
            key = _CLASS_KEYS[param]
        text = self._strings.get(key or row.text(f"{columns}strpos"))
        if text is None or function == 14:
            return None
        number, after = self._number(row, function, param, value)
        if after is None:
            second = self._strings.get(row.text(f"{columns}str2"))
            after = second if second and function in _WITH_SECOND_TEXT else ""
        if count_blanks(text):
            return words(fill(text, number), after)
        shown = (signed(number) if function in _SIGNED else number) + "%" * (function in _PERCENT)
        # "Freezes target" gains its number only from +2.
        position = 0 if function == 12 and value == 1 else row.number(f"{columns}val")
        return words(shown if position == 1 else "", text, shown if position == 2 else "", after)

    def _number(self, row: Row, function: int, param: int, value: int) -> tuple[str, str | None]:
        """The number to show, and the words that end the line if the table does not give them."""
        if function in (17, 18):
            least, most = (value >> 2) % 1024 - 256, (value >> 12) % 1024 - 256
            return f"{least}-{most}", self._strings.get(_TIME_KEYS[value % 4]) or ""
        if function in (22, 23):
            table, column = ("MonType", "strplur") if function == 22 else ("MonStats", "NameStr")
            monster = self._world.row(table, param)
            return str(value), self._strings.name(monster.text(column)) if monster else f"#{param}"
        if divisor := self._world.stats.level_divisor(row.index):
            if self._character_level is None:
                return f"{value / divisor:g}", self._phrases.own("per_level")
            value = divide(value * self._character_level, divisor)
        if function in _IN_128THS:
            value = divide(value * 100, 128)
        return str(-value if function in _NEGATED else value), None

    def _skill(self, number: int) -> str:
        row = self._world.properties.skill(number)
        if row is None:
            return f"#{number}"
        # A monster's skill borrows the name of the player's skill whose description it shares.
        description = row.text("skilldesc")
        twins = (each for each in row.table if description and each.text("skilldesc") == description)
        for each in chain([row], twins):
            # The game numbers these strings by the skills' rows, from 1 for the Expansion's.
            for key in (f"skillname{each.index}", f"skillsname{each.index}", f"Skillname{each.index + 1}"):
                if self._strings.has(key):
                    return self._strings.name(key)
        return self._strings.name(row.text("skill"))
