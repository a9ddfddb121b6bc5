"""Which affixes an item may take, and the weighted draw among them."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeVar

from modwright_loot import Stream

from ..bases import Base
from ..table import Row, Table, as_code
from .traits import affix_level, socket_allowance

T = TypeVar("T")

_MOST_CANDIDATES = 511
_SOCKET_FUNCTION = 14


def entry_at(weighted: Sequence[tuple[T, int]], position: int) -> T:
    """The first entry whose running weight exceeds `position`, else the last."""
    for entry, weight in weighted:
        position -= weight
        if position < 0:
            return entry
    return weighted[-1][0]


class Affix(NamedTuple):
    row: Row
    level: int
    max_level: int
    frequency: int
    group: int
    on_rares: bool
    only_class: str
    included: frozenset[str]
    excluded: frozenset[str]
    gives_sockets: bool


class Affixes:
    """The rows of MagicPrefix, MagicSuffix or AutoMagic that can be drawn."""

    def __init__(self, table: Table, properties: Table) -> None:
        self._table = table
        self._properties = properties
        self._by_types: dict[tuple[str, frozenset[str]], list[Affix]] = {}

    def candidates(
        self, base: Base, ilvl: int, *, rare: bool = False, taken: Collection[int] = ()
    ) -> Iterator[Affix]:
        """The affixes open to an item that already has the groups `taken`, in file order."""
        level = affix_level(base, ilvl)
        group = base.row.number("auto prefix") if self._table.name == "AutoMagic" else None
        return (
            affix
            for affix in self._fitting(base)
            if affix.level <= level <= (affix.max_level or level)
            and (affix.on_rares or not rare)
            and affix.group not in taken
            and group in (None, affix.group)
            and (not affix.gives_sockets or (base.row.flag("hasinv") and socket_allowance(base, ilvl) > 0))
        )

    def draw(
        self, stream: Stream, base: Base, ilvl: int, *, forced: bool, rare: bool, taken: Collection[int]
    ) -> Affix | None:
        # The coin is tossed even when its result cannot matter.
        if not stream.roll(2) and not forced:
            return None
        by_level = base.row.flag("magic lvl")
        weighted = [
            (affix, affix.frequency * (affix.level if by_level else 1))
            for affix in islice(self.candidates(base, ilvl, rare=rare, taken=taken), _MOST_CANDIDATES)
        ]
        if not weighted:
            return None
        # The game rolls one value too many, and the last candidate gets it.
        return entry_at(weighted, stream.roll(sum(weight for _, weight in weighted) + 1))

    @cached_property
    def drawable(self) -> list[Affix]:
        automatic = self._table.name == "AutoMagic"
        return [
            self._read(row)
            for row in self._table
            if row.number("frequency") > 0 and (automatic or row.flag("spawnable"))
        ]

    def _fitting(self, base: Base) -> list[Affix]:
        key = (base.type, base.types)
        if key not in self._by_types:
            own_class = base.type_row.code("Class")
            self._by_types[key] = [
                affix
                for affix in self.drawable
                if not affix.included.isdisjoint(base.types)
                and affix.excluded.isdisjoint(base.types)
                and (not own_class or affix.only_class in ("", own_class))
            ]
        return self._by_types[key]

    def _read(self, row: Row) -> Affix:
        first_property = self._properties.find("code", row.text("mod1code"))
        return Affix(
            row,
            level=row.number("level"),
            max_level=row.number("maxlevel"),
            frequency=row.number("frequency"),
            group=row.number("group"),
            on_rares=row.flag("rare"),
            only_class=row.code("classspecific"),
            included=frozenset(map(as_code, row.series("itype"))),
            excluded=frozenset(map(as_code, row.series("etype"))),
            gives_sockets=first_property is not None and first_property.number("func1") == _SOCKET_FUNCTION,
        )
