"""The game's treasure classes: those that it generates from item types, and those of TreasureClassEx."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from modwright import Place
from modwright_loot import ClassNode, Factors

from .bases import Base, Bases
from .table import Row, as_code, as_number, is_number
from .tables import Tables

ITEM_CAP = 6
ENTRY_COLUMNS = 10
NAME_COLUMN = "Treasure Class"
NAMED_TABLES = {"UniqueItems": "code", "SetItems": "item"}
"""Each with the column that holds a row's base."""
FACTOR_COLUMNS = ("Unique", "Set", "Rare", "Magic")
FIELD_COLUMNS = {"picks": "Picks", "no_drop": "NoDrop", "group": "group", "level": "level"}

_SLOT_COLUMNS = [(number, f"Item{number}", f"Prob{number}") for number in range(1, ENTRY_COLUMNS + 1)]
_LEVEL_STEP = 3
_TOP_LEVEL = 96


class ItemEntry(NamedTuple):
    """An item, as a class names it."""

    base: Base
    requested: Row | None = None
    """The UniqueItems or SetItems row, if it names one of those."""
    gold_mul: int = 0


class Slot(NamedTuple):
    """One `ItemN` and `ProbN` pair of a row."""

    number: int
    name: str
    """The text before any comma."""
    options: Sequence[str]
    weight: int
    target: ClassNode | ItemEntry | None
    """None if the game cannot resolve the name."""

    @property
    def mul(self) -> int:
        return _mul(self.options)

    @property
    def unmodelled(self) -> list[str]:
        """The options that the odds leave out. Except on gold, `mul` may choose a unique or set item."""
        if self.target is None:
            return []
        is_gold = isinstance(self.target, ItemEntry) and self.target.base.is_a("gold")
        return [
            option
            for option in self.options
            if not (is_gold and option.startswith("mul=") and is_number(option.removeprefix("mul=")))
        ]


def _mul(options: Sequence[str]) -> int:
    given = (option.removeprefix("mul=") for option in options if option.startswith("mul="))
    return max(0, as_number(next(given, "")))


class Classes:
    """Every class in the order that the game defines them, and by name in any case."""

    def __init__(self, tables: Tables, bases: Bases) -> None:
        self._tables = tables
        self._bases = bases
        self._by_name: dict[str, ClassNode] = {}
        self.generated = list(_generate(bases))
        for node in self.generated:
            self._by_name.setdefault(node.name.lower(), node)
        self.rows: dict[ClassNode, Row] = {}
        """The classes of the file, each with its row."""
        self.slots: dict[ClassNode, list[Slot]] = {}
        previous, previous_group = None, 0
        # The game stops at the first row without a name.
        for row in takewhile(lambda row: row.text(NAME_COLUMN), tables["TreasureClassEx"]):
            node = self._define(row)
            group = row.number("group")
            if previous and group and group == previous_group:
                previous.next_in_group = node
            previous, previous_group = node, group

    def __iter__(self) -> Iterator[ClassNode]:
        return iter([*self.generated, *self.rows])

    def get(self, name: str) -> ClassNode | None:
        return self._by_name.get(name.lower())

    @property
    def names(self) -> list[str]:
        return [node.name for node in self]

    @cached_property
    def requested(self) -> list[Row]:
        """The UniqueItems and SetItems rows that some class names."""
        entries = (
            target for node in self.rows for target, _ in node.entries if isinstance(target, ItemEntry)
        )
        return list(dict.fromkeys(entry.requested for entry in entries if entry.requested))

    def row_of(self, node: ClassNode) -> Row | None:
        """That of a class, or of the class that it is a changed copy of. A generated class has none."""
        return self.rows.get(node if node in self.rows else self.get(node.name) or node)

    def place(self, node: ClassNode, part: int | str = "") -> Place:
        """The cell of a class's entry, by its position in `entries`, or of a field, by its TOML name."""
        if node not in self.rows:
            row = self.row_of(node)
            return row.place() if row else self._tables["ItemTypes"].place("TreasureClass")
        if isinstance(part, str):
            return self.rows[node].place(FIELD_COLUMNS.get(part, ""))
        live = [slot for slot in self.slots[node] if slot.target and slot.weight > 0]
        return self.rows[node].place(f"Item{live[part].number}")

    def _define(self, row: Row) -> ClassNode:
        factors = Factors(*(max(0, row.number(column)) for column in FACTOR_COLUMNS))
        picks, no_drop, level = row.number("Picks") or 1, max(0, row.number("NoDrop")), row.number("level")
        node = ClassNode(row.text(NAME_COLUMN), picks=picks, no_drop=no_drop, factors=factors, level=level)
        self._by_name.setdefault(node.name.lower(), node)
        self.rows[node] = row
        slots = self.slots[node] = []
        for number, item, prob in _SLOT_COLUMNS:
            if not (text := row.text(item)):
                break
            name, *options = text.split(",")
            slots.append(Slot(number, name, tuple(options), row.number(prob), self._resolve(name, options)))
        node.entries = [(slot.target, slot.weight) for slot in slots if slot.target and slot.weight > 0]
        return node

    def _resolve(self, name: str, options: Sequence[str]) -> ClassNode | ItemEntry | None:
        # Only a text that could be a whole code is tried as one, or `ring of fire` would be cut to `ring`.
        if len(name) <= 4 and (base := self._bases.get(as_code(name))):
            return ItemEntry(base, None, _mul(options) if options else 0)
        if node := self.get(name):
            return node
        for table, column in NAMED_TABLES.items():
            row = self._tables[table].find("index", name)
            if row and (base := self._bases.get(row.code(column))):
                return ItemEntry(base, row)
        return None


def _generate(bases: Bases) -> Iterator[ClassNode]:
    for code, type_row in bases.types.items():
        if not type_row.flag("TreasureClass"):
            continue
        bands = {top: ClassNode(f"{code}{top}") for top in range(_LEVEL_STEP, _TOP_LEVEL + 1, _LEVEL_STEP)}
        for base in bases:
            if not base.is_a(code) or not base.row.flag("spawnable") or base.row.flag("quest"):
                continue
            node = bands.get(base.level + -base.level % _LEVEL_STEP)
            if node and (code == "tpot" or not base.is_a("tpot")):
                node.entries.append((ItemEntry(base), max(1, base.type_row.number("Rarity"))))
        yield from bands.values()
