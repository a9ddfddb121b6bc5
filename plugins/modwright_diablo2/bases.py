"""The item type tree, and the base items of Weapons, Armor and Misc."""

from collections.abc import Iterator
from dataclasses import dataclass

from .table import Row, Table, as_code
from .tables import Tables

BASE_TABLES = ("Weapons", "Armor", "Misc")


@dataclass(frozen=True, eq=False)
class Base:
    """A kind of item, before it has a quality."""

    code: str
    level: int
    row: Row
    type: str
    type_row: Row
    """The ItemTypes row of its own type, blank if that is unknown. Flags are read here, never inherited."""
    types: frozenset[str]
    """Every type that it is."""

    def is_a(self, type_code: str) -> bool:
        return type_code in self.types

    def fits(self, row: Row) -> bool:
        """Whether it is one of the row's `itype`s and none of its `etype`s."""
        return any(as_code(code) in self.types for code in row.series("itype")) and not any(
            as_code(code) in self.types for code in row.series("etype")
        )


class Bases:
    """Every base in the game's order, and by code."""

    def __init__(self, tables: Tables) -> None:
        self.types: dict[str, Row] = {}
        """ItemTypes rows by code, in file order."""
        for row in tables["ItemTypes"]:
            if code := row.code("Code"):
                self.types.setdefault(code, row)
        self._ancestry = {code: self._climb(code) for code in self.types}
        self._no_type = Table("ItemTypes", "ItemTypes.txt", b"Code\n\n")[0]
        self._all = [self._read(row) for name in BASE_TABLES for row in tables[name] if row.code("code")]
        self._by_code = {base.code: base for base in reversed(self._all)}

    def __iter__(self) -> Iterator[Base]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def __contains__(self, code: str) -> bool:
        return code in self._by_code

    def __getitem__(self, code: str) -> Base:
        return self._by_code[code]

    def get(self, code: str) -> Base | None:
        return self._by_code.get(code)

    def ancestry(self, type_code: str) -> frozenset[str]:
        """The type itself, and all that its `Equiv1` and `Equiv2` reach."""
        return self._ancestry.get(type_code, frozenset())

    def tiers(self, base: Base) -> tuple[Base | None, Base | None]:
        """The exceptional and elite forms of a base, where they are above its own tier."""
        exceptional, elite = (self.get(base.row.code(column)) for column in ("ubercode", "ultracode"))
        if base is elite:
            return None, None
        return (None if base is exceptional else exceptional), elite

    def _climb(self, code: str) -> frozenset[str]:
        reached: set[str] = set()
        waiting = [code]
        while waiting:
            code = waiting.pop()
            if code in self.types and code not in reached:
                reached.add(code)
                waiting += (self.types[code].code("Equiv1"), self.types[code].code("Equiv2"))
        return frozenset(reached)

    def _read(self, row: Row) -> Base:
        own_type = row.code("type")
        types = self.ancestry(own_type) | self.ancestry(row.code("type2"))
        type_row = self.types.get(own_type, self._no_type)
        return Base(row.code("code"), row.number("level"), row, own_type, type_row, types)
