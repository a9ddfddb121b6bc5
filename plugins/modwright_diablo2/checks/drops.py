"""Faults of the treasure classes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from modwright import Finding
from modwright_loot import ClassNode, cap_faults, class_faults, measure

from ..classes import ENTRY_COLUMNS, ITEM_CAP, NAME_COLUMN, Classes
from ..monsters import DIFFICULTIES, KINDS, Monster
from ..table import Row, is_number
from ..wording import messages

if TYPE_CHECKING:
    from ..game import Game


def class_table_faults(game: "Game") -> Iterator[Finding]:
    """What stands in TreasureClassEx, and yet the game does not read as written."""
    classes = game.classes
    yield from classes.lost_entries()
    after = game.tables["TreasureClassEx"].rows[len(classes.rows) :]
    if lost := [row.text(NAME_COLUMN) for row in after if row.text(NAME_COLUMN)]:
        yield messages.finding("d2-ignored-cells.rows", after[0].place(), count=len(lost), name=lost[0])
    for node, row in classes.rows.items():
        yield from _ignored_cells(classes, node, row)


def _ignored_cells(classes: Classes, node: ClassNode, row: Row) -> Iterator[Finding]:
    slots = classes.slots[node]
    for slot in slots:
        if slot.weight <= 0:
            prob = f"Prob{slot.number}"
            yield messages.finding("d2-ignored-cells.no_weight", row.place(prob), name=slot.name, column=prob)
        for option in slot.options:
            if not option.startswith("mul=") or not is_number(option.removeprefix("mul=")):
                item = f"Item{slot.number}"
                yield messages.finding("d2-ignored-cells.option", row.place(item), option=option, column=item)
    blank = f"Item{len(slots) + 1}"
    for number in range(len(slots) + 2, ENTRY_COLUMNS + 1):
        if name := row.text(item := f"Item{number}"):
            yield messages.finding(
                "d2-ignored-cells.gap", row.place(item), name=name, column=item, blank=blank
            )
    if row.number("NoDrop") < 0 or (node.picks < 0 < node.no_drop):
        yield messages.finding("d2-ignored-cells.no_drop", row.place("NoDrop"), name=node.name)


def reach_faults(game: "Game") -> Iterator[Finding]:
    """Classes that cannot be rolled, entries that never drop, and monsters that drop nothing."""
    classes = game.classes
    shapes = measure(classes)
    yield from class_faults(shapes, classes.place)
    rolled = set(classes) - {child for node in classes for child in node.children()}
    for row, column in class_cells(game):
        if node := classes.get(row.text(column)):
            rolled.add(node)
            if not shapes[node].most:
                place, heading = row.place(column), row.table.heading(column)
                yield messages.finding(
                    "d2-drops-nothing", place, id=row.cells[0], name=node.name, column=heading
                )
    rolled |= {node.next_in_group for node in classes if node.next_in_group}
    yield from cap_faults(shapes, rolled, ITEM_CAP, classes.place)


def class_cells(game: "Game") -> Iterator[tuple[Row, str]]:
    """Each cell of MonStats and SuperUniques that names a class."""
    kinds = [kind for kind in KINDS if kind not in ("superunique", "minion", "berserker")]
    cells = [
        Monster(row).class_cell(kind, difficulty)
        for row in game.tables["MonStats"]
        for difficulty in DIFFICULTIES
        for kind in kinds
    ]
    for row in game.tables.optional("SuperUniques"):
        cells += [Monster(row, row).class_cell("superunique", difficulty) for difficulty in DIFFICULTIES]
    return ((row, column) for row, column in cells if row.text(column))
