"""The quality ladder: the tries that decide a drop's quality, in the game's integer order."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from ..bases import Base
from ..table import Row, divide
from ..tables import Tables


class Quality(IntEnum):
    """An item's quality, by its number in a save."""

    LOW = 1
    NORMAL = 2
    SUPERIOR = 3
    MAGIC = 4
    SET = 5
    RARE = 6
    UNIQUE = 7
    CRAFTED = 8

    @property
    def word(self) -> str:
        """As flags and JSON spell it."""
        return self.name.lower()


def quality_of(row: Row) -> Quality:
    """That of a row of UniqueItems or SetItems."""
    return Quality.UNIQUE if row.table.name == "UniqueItems" else Quality.SET


def fixed_quality(base: Base) -> Quality | None:
    """The quality of a base that takes no roll for it."""
    if base.type_row.flag("Normal"):
        return Quality.NORMAL
    if base.row.flag("unique") or (base.type_row.flag("Magic") and base.row.flag("quest")):
        return Quality.UNIQUE
    return None


Rung = tuple[Quality, int]
"""A quality and its `c`. The try succeeds if `c` is 0, without a roll, or if `roll(c) < 128`."""

# In the order tried, which is not ItemRatio's column order. The number sets how fast magic find fades.
FINDABLE = (
    (Quality.UNIQUE, "Unique", 250),
    (Quality.SET, "Set", 500),
    (Quality.RARE, "Rare", 600),
    (Quality.MAGIC, "Magic", None),
)
_PLAIN = ((Quality.SUPERIOR, "HiQuality"), (Quality.NORMAL, "Normal"))


class Ratio(NamedTuple):
    """One quality's cells in a row of ItemRatio."""

    value: int
    divisor: int
    least: int

    def sides(self, lead: int) -> int:
        """Before magic find and factors. `lead` is the item's level less its base's."""
        return (self.value - (divide(lead, self.divisor) if self.divisor else 0)) * 128


class Kind(NamedTuple):
    """All that the ladder asks of a base, its level aside."""

    ratios: tuple[Ratio, ...]
    """In the order tried."""
    may_be_rare: bool
    always_magic: bool


class Ladder:
    """The one source of quality chances for rolling, simulating and exact odds."""

    def __init__(self, tables: Tables) -> None:
        rows = sorted(tables["ItemRatio"], key=lambda row: row.number("Version"))
        self._ratios = {
            (row.flag("Uber"), row.flag("Class Specific")): _ratios_of(row)
            for row in rows
            if row.text("Unique").strip()
        }
        # A diff of rares asks some hundred thousand times, about few kinds of base.
        self.kind = lru_cache(None)(self._kind_of)
        self._rungs = lru_cache(1 << 15)(_rungs)

    def rungs(
        self, base: Base, ilvl: int, mf: int = 0, factors: tuple[int, ...] = (0, 0, 0, 0)
    ) -> tuple[Rung, ...]:
        """The tries in order; the last always succeeds. `factors` are for unique, set, rare and magic."""
        kind = self.kind(base)
        return (
            ((kind, 0),) if isinstance(kind, Quality) else self._rungs(kind, ilvl - base.level, mf, factors)
        )

    def _kind_of(self, base: Base) -> Kind | Quality:
        ratio = self._ratios.get((_is_uber(base), bool(base.type_row.code("Class"))))
        if (fixed := fixed_quality(base)) or ratio is None:
            return fixed or Quality.NORMAL
        return Kind(ratio, base.type_row.flag("Rare"), base.type_row.flag("Magic"))


def effective_magic_find(mf: int, fade: int | None) -> int:
    return mf if fade is None or mf <= 10 else mf * fade // (mf + fade)


def _rungs(kind: Kind, lead: int, mf: int, factors: tuple[int, ...]) -> tuple[Rung, ...]:
    tries: list[Rung] = []
    for (quality, _, fade), ratio, factor in zip(
        FINDABLE if mf > -100 else (), kind.ratios, factors, strict=False
    ):
        if quality is Quality.RARE and not kind.may_be_rare:
            continue
        if quality is Quality.MAGIC and kind.always_magic:
            tries.append((quality, 0))
            continue
        chance = divide(ratio.sides(lead) * 100, 100 + effective_magic_find(mf, fade))
        chance = max(chance, ratio.least)
        tries.append((quality, chance - divide(chance * factor, 1024)))
    for (quality, _), ratio in zip(_PLAIN, kind.ratios[len(FINDABLE) :], strict=True):
        tries.append((quality, ratio.sides(lead)))
    tries.append((Quality.LOW, 0))
    certain = next(at for at, (_, chance) in enumerate(tries) if chance <= 0)
    return (*tries[:certain], (tries[certain][0], 0))


def _ratios_of(row: Row) -> tuple[Ratio, ...]:
    columns = [rung[1] for rung in (*FINDABLE, *_PLAIN)]
    return tuple(
        Ratio(row.number(each), row.number(f"{each}Divisor"), row.number(f"{each}Min")) for each in columns
    )


def _is_uber(base: Base) -> bool:
    return (
        (base.is_a("weap") or base.is_a("armo"))
        and base.code in (base.row.code("ubercode"), base.row.code("ultracode"))
        and not base.is_a("tpot")
        and not base.row.flag("quest")
    )
