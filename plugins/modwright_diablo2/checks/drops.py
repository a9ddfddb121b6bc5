"""Faults of the treasure classes."""

import re
from collections.abc import Iterator
from typing import Any

from modwright import Finding, Note
from modwright_loot import ClassNode, class_faults

from ..classes import ENTRY_COLUMNS, ITEM_CAP, NAME_COLUMN, Classes, Slot
from ..item_names import rune_letters
from ..strings import folded
from ..table import Row
from ..wording import messages
from ..world import World

# So many forward references have one cause, and the first few show it.
_SORTED_FROM = 100
_FEW = 5
_CLASS_COLUMN = re.compile(
    r"TreasureClass([1-4]|Quest|Herald|(Desecrated)?(Champ|Unique)?)(\([NH]\))?|TC(\([NH]\))?( Desecrated)?",
    re.IGNORECASE,
)


def class_table_faults(world: World) -> Iterator[Finding]:
    """What stands in TreasureClassEx, and yet the game does not read as written."""
    classes = world.classes
    yield from _forward_references(world)
    yield from _unknown_entries(world)
    after = world.tables["TreasureClassEx"].rows[len(classes.rows) :]
    if lost := [row.text(NAME_COLUMN) for row in after if row.text(NAME_COLUMN)]:
        yield messages.finding("d2-ignored-cells.rows", after[0].place(), count=len(lost), name=lost[0])
    for node, row in classes.rows.items():
        yield from _ignored_cells(classes, node, row)


def _lost(classes: Classes, *, forward: bool) -> list[tuple[ClassNode, Slot]]:
    """The entries that the game drops in silence, because it cannot resolve them."""
    slots = ((node, slot) for node, own in classes.slots.items() for slot in own if slot.target is None)
    return [(node, slot) for node, slot in slots if bool(classes.get(slot.name)) == forward]


def _about_entry(key: str, classes: Classes, node: ClassNode, slot: Slot, **more: Any) -> Finding:
    column = f"Item{slot.number}"
    place = classes.rows[node].place(column)
    return messages.finding(key, place, name=slot.name, column=column, owner=node.name, **more)


def _forward_references(world: World) -> Iterator[Finding]:
    classes = world.classes
    lost = _lost(classes, forward=True)
    if len(lost) >= _SORTED_FROM:
        place = world.tables["TreasureClassEx"].place()
        yield messages.finding("d2-forward-reference.sorted", place, count=len(lost), shown=_FEW)
        lost = lost[:_FEW]
    for node, slot in lost:
        note = Note(messages.text("defined_here"), classes.place(classes.get(slot.name) or node))
        yield _about_entry("d2-forward-reference", classes, node, slot, notes=[note])


def _unknown_entries(world: World) -> Iterator[Finding]:
    classes = world.classes
    if not (lost := _lost(classes, forward=False)):
        return
    names = [*classes.names, *(base.code for base in world.bases), *(each.key for each in world.named_items)]
    codes = {folded(world.base_name(base)): base.code for base in world.bases}
    codes |= {folded(letter): base.code for letter, base in rune_letters(world).items()}
    for node, slot in lost:
        if code := codes.get(folded(slot.name)):
            yield _about_entry("d2-unknown-name.not_a_code", classes, node, slot, code=code)
        else:
            yield _about_entry("d2-unknown-name.entry", classes, node, slot, near=names)


def _ignored_cells(classes: Classes, node: ClassNode, row: Row) -> Iterator[Finding]:
    slots = classes.slots[node]
    for slot in slots:
        if slot.weight <= 0:
            prob = f"Prob{slot.number}"
            yield messages.finding("d2-ignored-cells.no_weight", row.place(prob), name=slot.name, column=prob)
        for option in slot.unmodelled:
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


def reach_faults(world: World) -> Iterator[Finding]:
    """Classes that cannot be rolled, entries that never drop, and monsters that drop nothing."""
    classes = world.classes
    cells = [
        (row, column, node) for row, column in class_cells(world) if (node := classes.get(row.text(column)))
    ]
    rolled = set(classes) - {child for node in classes for child in node.children()}
    rolled |= {node for *_, node in cells} | {node.next_in_group for node in classes if node.next_in_group}
    yield from class_faults(classes, classes.place, cap=ITEM_CAP, roots=rolled)
    if len(_lost(classes, forward=True)) >= _SORTED_FROM:
        return
    fruitful: set[object] = set()
    # A class can name only those before it.
    for node in classes:
        taken = (target for (target, _), weight in zip(node.entries, node.weights(), strict=True) if weight)
        if any(target in fruitful or not isinstance(target, ClassNode) for target in taken):
            fruitful.add(node)
    for row, column, node in cells:
        if node not in fruitful:
            place, heading = row.place(column), row.table.heading(column)
            yield messages.finding("d2-drops-nothing", place, id=row.cells[0], name=node.name, column=heading)


def class_cells(world: World) -> Iterator[tuple[Row, str]]:
    """Each cell of MonStats and SuperUniques that names a class."""
    for table in (world.tables["MonStats"], world.tables.optional("SuperUniques")):
        columns = [column for column in dict.fromkeys(table.header) if _CLASS_COLUMN.fullmatch(column)]
        for row in table:
            yield from ((row, column) for column in columns if row.text(column))
