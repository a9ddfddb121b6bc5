"""Patches written back into TreasureClassEx. Every cell that no patch changed keeps its bytes.

The `d2` commands read the rewritten table, so their odds are those of the file that the game will get.

A class written in TOML gets a row above the first patched class that uses it. A disabled class loses its row,
and a disabled item keeps its own. The game never upgrades a dropped base, so `upgrade`, which follows
`ubercode` and `ultracode`, has no column and is left out with a warning.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import partial
from graphlib import CycleError, TopologicalSorter
from typing import Any

from modwright import Content, Entry, Finding, Place, Refusal
from modwright_loot import TreasureClass

from .classes import ENTRY_COLUMNS, FACTOR_COLUMNS, FIELD_COLUMNS, NAME_COLUMN
from .importer import LOADER, ImportedClass, ImportedTables
from .table import ENCODING, Row, Table
from .tables import Tables
from .wording import messages

ClassEntry = Entry[TreasureClass]
Pair = tuple[str, str]
"""The text of an `ItemN` cell and of its `ProbN`."""


@dataclass
class Patched:
    """The tables of a load, with its patches in them."""

    tables: Tables
    findings: list[Finding] = field(default_factory=list)
    upgrades: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By class name. No column can hold these."""


def patched_tables(content: Content) -> Patched:
    """As `apply_patches`, but it raises Refusal if a patch asks for what no table can hold."""
    if not content.imports(LOADER):
        raise Refusal(messages.text("no_imports"))
    patched = apply_patches(content)
    fatal = [
        replace(finding, severity="error")
        for finding in patched.findings
        if finding.code == "d2-cannot-export" and finding.variant != "d2-cannot-export.replaced"
    ]
    if fatal:
        raise Refusal(*fatal)
    return patched


def apply_patches(content: Content) -> Patched:
    """Lay each import over the user's tables, in load order, and write the patches into the result."""
    tables: Tables = content.imports(LOADER)[0].data.host
    for layer in content.imports(LOADER):
        tables = tables.under(layer.data.own)
    patched = Patched(tables)
    layers = [(layer.mod, layer.data) for layer in content.imports(LOADER) if layer.data.classes]
    if not layers:
        return patched
    # The last import that brought a table wins; with none, the classes came from the tables below.
    shipped = [layer for layer in layers if "TreasureClassEx" in layer[1].own]
    live = shipped[-1:] or layers
    table = next(iter(live[-1][1].classes.values())).row.table
    writer = _Writer(content, table, patched)
    for mod, imported in layers:
        if (mod, imported) in live:
            writer.write(mod, imported)
        else:
            patched.findings += _without_effect(content, mod, imported.classes, "replaced", table.path)
        patched.findings += _without_effect(content, mod, imported.generated, "generated", table.path)
    if (rewritten := writer.result()).data != table.data:
        patched.tables = tables.under(Tables({table.name: rewritten}))
    return patched


def _without_effect(content: Content, mod: str, ids: Iterable[str], why: str, path: str) -> Iterator[Finding]:
    entries = content.entries("treasure_class")
    for name in ids:
        if (entry := entries.get(f"{mod}:{name}")) and entry.patched:
            place = entry.blame(*((key,) for key in TreasureClass.model_fields))
            yield messages.finding(f"d2-cannot-export.{why}", place, name=entry.id, path=path)


class _Writer:
    def __init__(self, content: Content, table: Table, patched: Patched) -> None:
        self._table, self._patched = table, patched
        self._entries: Mapping[str, ClassEntry] = content.entries("treasure_class")
        self._damaged = content.damaged("treasure_class")
        self._items = content.entries("item")
        self._changed: dict[int, tuple[str, ClassEntry] | None] = {}
        """By line: its new text and the class behind it, or None if it goes."""
        self._inserted: dict[int, list[tuple[str, ClassEntry]]] = defaultdict(list)
        """By line: the new rows that go above it."""
        self._lines_of: dict[str, int] = {}
        """Where each class is defined, by its name in lower case."""
        for row in reversed(table.rows):
            self._lines_of[row.text(NAME_COLUMN).lower()] = row.line
        self._added: set[str] = set()
        self._taken = {
            _bare(each.id) for each in (*self._items.values(), *self._entries.values()) if each.imported
        }
        self._capacity = sum(
            table.has(f"Item{n}") and table.has(f"Prob{n}") for n in range(1, ENTRY_COLUMNS + 1)
        )

    def result(self) -> Table:
        table = self._table
        lines: list[tuple[str, Row | None, ClassEntry | None]] = []
        rows = {row.line: row for row in table}
        for number, line in enumerate(table.lines, start=1):
            lines += [(text, None, entry) for text, entry in self._inserted.get(number, ())]
            if kept := self._changed.get(number, (line, None)):
                lines.append((kept[0], rows.get(number), kept[1]))
        result = Table(table.name, table.path, "".join(line[0] for line in lines).encode(ENCODING), table.mod)
        result.rows_patched = len(self._changed) + sum(map(len, self._inserted.values()))
        result.origins = {at: partial(_origin, *line[1:]) for at, line in enumerate(lines, start=1)}
        return result

    def write(self, mod: str, imported: ImportedTables) -> None:
        for name, old in imported.classes.items():
            entry = self._entries.get(f"{mod}:{name}")
            if entry is None and f"{mod}:{name}" not in self._damaged:
                self._changed[old.row.line] = None
            elif entry and entry.patched:
                self._add_authored(entry, old.row)
                cells = self._cells(entry, old.row.text(NAME_COLUMN), old, old.row.line)
                line = self._table.lines[old.row.line - 1]
                self._changed[old.row.line] = "\t".join(cells) + _ending(line), entry

    def _add_authored(self, entry: ClassEntry, row: Row) -> None:
        """Give a row to each TOML class that this one uses, above it and above the run of its group."""
        group, rows = row.number("group"), self._table.rows
        while group and row.index and rows[row.index - 1].number("group") == group:
            row = rows[row.index - 1]
        for name in self._authored_below(entry.id):
            self._added.add(name)
            added, bare = self._entries[name], _bare(name)
            if bare in self._lines_of or bare in self._taken:
                self._report("d2-cannot-export.taken", added, name=bare)
            cells = self._cells(added, bare, None, row.line)
            self._lines_of[bare] = 0
            self._inserted[row.line].append(("\t".join(cells) + _ending(self._table.lines[0]), added))

    def _authored_below(self, root: str) -> list[str]:
        """The TOML classes below a class that have no row yet, children first."""
        children: dict[str, list[str]] = {}
        waiting = [root]
        while waiting:
            if (name := waiting.pop()) not in children:
                below = (self._entries.get(part.class_ or "") for part in self._entries[name].value.entries)
                children[name] = [
                    each.id for each in below if each and not each.imported and each.id not in self._added
                ]
                waiting += children[name]
        try:
            return [name for name in TopologicalSorter(children).static_order() if name != root]
        except CycleError:
            # The load reports it.
            return []

    def _cells(self, entry: ClassEntry, name: str, old: ImportedClass | None, line: int) -> list[str]:
        model = entry.value
        cells = list(old.row.cells) if old else [""] * len(self._table.header)

        def put(column: str, text: str, *path: str) -> None:
            if (position := self._table.positions[column]) is None:
                self._report("d2-cannot-export.column", entry, *path, name=column)
            elif position < len(cells) or text:
                cells.extend([""] * (position + 1 - len(cells)))
                cells[position] = text

        if not old:
            put(NAME_COLUMN, name)
            put("Picks", "1")
            # The game's own tables close each row with a 0, so that no editor trims its blank cells.
            if self._table.header[-1].lower() in ("term", "*eol", "eol"):
                cells[-1] = "0"
        before: dict[str, Any] = old.data if old else {"picks": 1, "group": model.group, "level": model.level}
        for key, column in FIELD_COLUMNS.items():
            if getattr(model, key) != before.get(key, 0):
                put(column, str(getattr(model, key)), key)
        for column in FACTOR_COLUMNS:
            key = column.lower()
            if getattr(model.quality, key) != before.get("quality", {}).get(key, 0):
                put(column, str(getattr(model.quality, key)), "quality", key)
        if model.upgrade.exceptional or model.upgrade.elite:
            self._patched.upgrades[name] = model.upgrade.exceptional, model.upgrade.elite
        pairs = self._pairs(entry, old, line)
        if len(pairs) > self._capacity:
            self._report("d2-cannot-export.entries", entry, "entries", count=len(pairs), limit=self._capacity)
        used = len(old.slots) if old else 0
        # The cell after the last entry must be blank, or stray cells beyond it would come to life.
        for number in range(1, min(self._capacity, max(used, len(pairs) + 1)) + 1):
            item, prob = pairs[number - 1] if number <= len(pairs) else ("", "")
            put(f"Item{number}", item)
            if number <= max(used, len(pairs)):
                put(f"Prob{number}", prob)
        return cells

    def _pairs(self, entry: ClassEntry, old: ImportedClass | None, line: int) -> list[Pair]:
        parts = entry.value.entries
        slots = old.slots if old else []
        known = [(slot, data) for slot, data in slots if data]
        was = [(data.get("item"), data.get("class"), data.get("mul")) for _, data in known]
        now = [
            (part.item and _bare(part.item), part.class_ and _bare(part.class_), part.mul) for part in parts
        ]
        matched = {
            new + step: known[start + step]
            for start, new, size in SequenceMatcher(None, was, now, autojunk=False).get_matching_blocks()
            for step in range(size)
        }
        pairs: list[Pair] = []
        for number, part in enumerate(parts):
            if old and number in matched:
                slot, data = matched[number]
                item, prob = _raw(old.row, slot.number)
                pairs.append((item, prob if part.weight == data["weight"] else str(part.weight)))
            else:
                pairs.append((self._new_item_cell(entry, number, line), str(part.weight)))
        # Entries that the game cannot resolve were never imported. They keep their columns.
        for slot, imported in slots:
            if old and not imported:
                pairs.insert(slot.number - 1, _raw(old.row, slot.number))
        return pairs

    def _new_item_cell(self, entry: ClassEntry, number: int, line: int) -> str:
        part = entry.value.entries[number]
        name = _bare(part.item or part.class_ or "")
        if part.item:
            if (item := self._items.get(part.item)) and not item.imported:
                self._report("d2-cannot-export.item", entry, "entries", number, name=part.item)
            return f'"{name},mul={part.mul}"' if part.mul else name
        if "#" in name and name.lower() not in self._lines_of:
            self._report("d2-cannot-export.namesake", entry, "entries", number, name=name)
        defined = self._lines_of.get(name.lower(), 0)
        if defined > line or (defined == line and not entry.imported):
            self._report("d2-forward-reference.patch", entry, "entries", number, name=name, line=defined)
        return name

    def _report(self, key: str, entry: ClassEntry, *path: str | int, **values: Any) -> None:
        place = entry.blame(path) if path == ("entries",) else entry.place(*path)
        self._patched.findings.append(messages.finding(key, place, owner=entry.id, **values))


def _origin(original: Row | None, entry: ClassEntry | None, row: Row, column: str) -> Place:
    """Where a cell of the rewritten table was written: in the file, or else in TOML."""
    if original and (not entry or original.text(column) == row.text(column)):
        return original.place(column)
    assert entry
    key = next((key for key, name in FIELD_COLUMNS.items() if name == column), "entries")
    return entry.blame((key,))


def _ending(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]


def _bare(full_id: str) -> str:
    return full_id.partition(":")[2]


def _raw(row: Row, number: int) -> Pair:
    positions = (row.table.positions[f"{prefix}{number}"] for prefix in ("Item", "Prob"))
    item, prob = (row.cells[at] if at is not None and at < len(row.cells) else "" for at in positions)
    return item, prob
