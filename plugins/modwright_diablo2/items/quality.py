"""The quality ladder: the tries that decide a drop's quality, in the game's integer order."""

from enum import IntEnum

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


Rung = tuple[Quality, int]
"""A quality and its `c`. The try succeeds if `c` is 0, without a roll, or if `roll(c) < 128`."""

# In the order tried, which is not ItemRatio's column order. The number sets how fast magic find fades.
_FINDABLE = (
    (Quality.UNIQUE, "Unique", 250),
    (Quality.SET, "Set", 500),
    (Quality.RARE, "Rare", 600),
    (Quality.MAGIC, "Magic", None),
)
_PLAIN = ((Quality.SUPERIOR, "HiQuality"), (Quality.NORMAL, "Normal"))


class Ladder:
    """The one source of quality chances for rolling, simulating and exact odds."""

    def __init__(self, tables: Tables) -> None:
        rows = sorted(tables["ItemRatio"], key=lambda row: row.number("Version"))
        self._ratios = {
            (row.flag("Uber"), row.flag("Class Specific")): row for row in rows if row.text("Unique").strip()
        }

    def rungs(
        self, base: Base, ilvl: int, mf: int = 0, factors: tuple[int, ...] = (0, 0, 0, 0)
    ) -> tuple[Rung, ...]:
        """The tries in order; the last always succeeds. `factors` are for unique, set, rare and magic."""
        if base.type_row.flag("Normal"):
            return ((Quality.NORMAL, 0),)
        if base.row.flag("unique") or (base.type_row.flag("Magic") and base.row.flag("quest")):
            return ((Quality.UNIQUE, 0),)
        ratio = self._ratios.get((_is_uber(base), bool(base.type_row.code("Class"))))
        if ratio is None:
            return ((Quality.NORMAL, 0),)
        lead = ilvl - base.level
        tries: list[Rung] = []
        for (quality, column, fade), factor in zip(_FINDABLE if mf > -100 else (), factors, strict=False):
            if quality is Quality.RARE and not base.type_row.flag("Rare"):
                continue
            if quality is Quality.MAGIC and base.type_row.flag("Magic"):
                tries.append((quality, 0))
                continue
            effective = mf if fade is None or mf <= 10 else mf * fade // (mf + fade)
            chance = divide(_base_chance(ratio, column, lead) * 100, 100 + effective)
            chance = max(chance, ratio.number(f"{column}Min"))
            tries.append((quality, chance - divide(chance * factor, 1024)))
        tries += [(quality, _base_chance(ratio, column, lead)) for quality, column in _PLAIN]
        tries.append((Quality.LOW, 0))
        certain = next(at for at, (_, chance) in enumerate(tries) if chance <= 0)
        return (*tries[:certain], (tries[certain][0], 0))


def _base_chance(ratio: Row, column: str, lead: int) -> int:
    divisor = ratio.number(f"{column}Divisor")
    return (ratio.number(column) - (divide(lead, divisor) if divisor else 0)) * 128


def _is_uber(base: Base) -> bool:
    return (
        (base.is_a("weap") or base.is_a("armo"))
        and base.code in (base.row.code("ubercode"), base.row.code("ultracode"))
        and not base.is_a("tpot")
        and not base.row.flag("quest")
    )
