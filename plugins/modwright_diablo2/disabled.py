"""Classes and items that a patch disables, while tables that are not content still use them."""

from collections.abc import Iterator

from modwright import Content, Finding, Note

from .table import Row
from .tables import Tables
from .wording import messages


def disabled_faults(content: Content, tables: Tables) -> Iterator[Finding]:
    """`tables` have the patches in them. The load itself sees only references between entries."""
    for entry in content.disabled("treasure_class").values():
        name = entry.id.partition(":")[2]
        if not entry.imported or not entry.disabled_at:
            continue
        if not tables.optional("TreasureClassEx").find("Treasure Class", name):
            for row, column in _cells_naming(tables, name)[:1]:
                note = Note(messages.text("named_here"), row.place(column))
                yield messages.finding(
                    "d2-unknown-name.disabled",
                    entry.disabled_at,
                    notes=[note],
                    name=name,
                    table=row.table.name,
                )
    for entry in content.disabled("item").values():
        if entry.imported and entry.disabled_at:
            yield messages.finding("d2-cannot-export.disabled", entry.disabled_at, name=entry.id)


def _cells_naming(tables: Tables, name: str) -> list[tuple[Row, str]]:
    cells = []
    for table_name, prefix in (("MonStats", "treasureclass"), ("SuperUniques", "tc")):
        table = tables.optional(table_name)
        for column in table.header:
            if column.lower().startswith(prefix):
                cells += [(row, column) for row in table if row.text(column).lower() == name.lower()]
    return cells
