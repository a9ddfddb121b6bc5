"""An item while it is being rolled."""

from dataclasses import dataclass, field

from modwright_loot import Stream

from ..bases import Base
from ..table import Row, divide
from .affixes import Affix
from .quality import Quality
from .stats import Known, StatList
from .traits import wears_out


@dataclass
class Draft:
    base: Base
    level: int
    stream: Stream
    quality: Quality = Quality.NORMAL
    row: Row | None = None
    prefixes: list[Affix] = field(default_factory=list)
    suffixes: list[Affix] = field(default_factory=list)
    rare_name: tuple[Row, Row] | None = None
    automagic: Affix | None = None
    picture: int | None = None
    defense: int | None = None
    durability: int = 0
    max_durability: int = 0
    quantity: int | None = None
    gold: int | None = None
    ethereal: bool = False
    sockets: int = 0
    stats: StatList = field(default_factory=dict)
    set_stats: dict[int, StatList] = field(default_factory=dict)

    @property
    def has_durability(self) -> bool:
        return wears_out(self.base) and not self.stats.get((Known.INDESTRUCTIBLE, 0))

    @property
    def groups(self) -> set[int]:
        return {affix.group for affix in self.prefixes + self.suffixes}

    def make_ethereal(self) -> None:
        if not self.ethereal and self.defense is not None:
            self.defense = divide(self.defense * 3, 2)
        self.ethereal = True


def full_durability(max_durability: int, stats: StatList) -> int:
    percent = stats.get((Known.DURABILITY_PERCENT, 0), 0)
    return max_durability + divide(max_durability * percent, 100) + stats.get((Known.MAX_DURABILITY, 0), 0)
