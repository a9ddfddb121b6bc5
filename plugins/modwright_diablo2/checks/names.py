"""Names that two rows share, and names that no row has."""

from collections.abc import Collection, Iterable, Iterator

from modwright import Finding, Note

from ..bases import BASE_TABLES
from ..classes import NAME_COLUMN
from ..spawns import list_columns
from ..table import Row
from ..wording import messages
from ..world import World
from .drops import class_cells

_TABLES_THAT_FIT = ("MagicPrefix", "MagicSuffix", "AutoMagic", "RarePrefix", "RareSuffix", "Runes")

Cell = tuple[Row, str]


def duplicate_names(world: World) -> Iterator[Finding]:
    tables, classes = world.tables, world.classes
    yield from _repeats(((base.row, base.code) for base in world.bases), "code")
    yield from _repeats(((row, row.code("Code")) for row in tables["ItemTypes"]), "Code")
    yield from _repeats(((row, node.name.lower()) for node, row in classes.rows.items()), NAME_COLUMN)
    for name, column in (("MonStats", "Id"), ("SuperUniques", "Superunique")):
        yield from _repeats(((row, row.text(column).lower()) for row in tables.optional(name)), column)
    for node, row in classes.rows.items():
        if classes.get(node.name) not in classes.rows:
            yield messages.finding("d2-duplicate-name.generated", row.place(), name=node.name)
        elif node.name in world.bases:
            yield messages.finding("d2-duplicate-name.item", row.place(), name=node.name)
    # Uniques may share a name, as the facets do. That bites only when a class asks for one by it.
    for asked in classes.requested:
        rows = (row for row in asked.table if row.text("index").lower() == asked.text("index").lower())
        yield from _repeats(((row, "index") for row in rows), "index")


def _repeats(keyed: Iterable[tuple[Row, str]], column: str) -> Iterator[Finding]:
    firsts: dict[str, Row] = {}
    for row, key in keyed:
        if key and (first := firsts.setdefault(key, row)) is not row:
            note = Note(messages.text("first_here"), first.place(column))
            place, name = row.place(column), row.text(column)
            yield messages.finding("d2-duplicate-name", place, name=name, column=column, notes=[note])


def unknown_names(world: World) -> Iterator[Finding]:
    tables = world.tables

    def cells(names: Iterable[str], *columns: str) -> list[Cell]:
        return [(row, column) for name in names for row in tables.optional(name) for column in columns]

    type_cells = cells(["ItemTypes"], "Equiv1", "Equiv2") + cells(BASE_TABLES, "type", "type2")
    type_cells += cells(_TABLES_THAT_FIT, *(f"{side}type{n}" for side in "ie" for n in range(1, 8)))
    yield from _unknown("type", type_cells, world.bases.types, codes=True)
    base_cells = cells(["UniqueItems"], "code") + cells(["SetItems"], "item")
    base_cells += cells(["Weapons", "Armor"], "normcode", "ubercode", "ultracode")
    yield from _unknown("base", base_cells, [base.code for base in world.bases], codes=True)
    yield from _unknown("class", class_cells(world), world.classes.names)
    monster_cells = cells(["SuperUniques"], "Class") + cells(["MonStats"], "minion1", "minion2", "spawn")
    for prefix in ("mon", "nmon", "umon"):
        monster_cells += cells(["Levels"], *list_columns(tables.optional("Levels"), prefix))
    yield from _unknown("monster", monster_cells, [row.text("Id") for row in tables["MonStats"]])
    if "Sets" in tables:
        yield from _unknown("set", cells(["SetItems"], "set"), [row.text("index") for row in tables["Sets"]])


def _unknown(
    variant: str, cells: Iterable[Cell], names: Collection[str], *, codes: bool = False
) -> Iterator[Finding]:
    known = set(names) if codes else {name.lower() for name in names}
    for row, column in cells:
        name = row.code(column) if codes else row.text(column).lower()
        if name and name not in known:
            place, text, heading = row.place(column), row.text(column), row.table.heading(column)
            yield messages.finding(f"d2-unknown-name.{variant}", place, name=text, column=heading, near=names)
