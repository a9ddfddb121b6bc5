"""The `d2-tables` loader: a mod's tables become items and treasure classes that other mods can patch.

A mod that ships only some tables loads alone, with its names unchecked. To lay it over the game's own, load
with `options={"d2-tables": [game_folder]}`, as `--tables` does.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from modwright import Imported, ImportedEntry, ImportRequest, Place
from modwright_loot import ClassNode

from .checks.causes import by_cause
from .checks.cells import cell_faults, unmodelled_columns
from .checks.conditions import condition_faults
from .checks.drops import class_table_faults
from .classes import FACTOR_COLUMNS, FIELD_COLUMNS, Classes, ItemEntry, Slot
from .columns import NEEDED_COLUMNS
from .table import Row, Table
from .tables import Tables
from .wording import messages
from .world import CLASS_TABLES, World

LOADER = "d2-tables"
"""Also the key of `load(options=…)` that holds the folders which lie under every import."""

# The bounds of the content model. A cell outside them is imported at the bound, and exported untouched.
_FULL_FACTOR = 1024
_MOST_PICKS = 10_000
_GENERATED_NAME = re.compile(r"(weap|armo|mele|a?bow)[0-9]{1,2}")


@dataclass
class ImportedClass:
    """A row of TreasureClassEx, and the data that it was imported as."""

    row: Row
    data: dict[str, Any]
    slots: list[tuple[Slot, dict[str, Any] | None]]
    """Every entry of the row with its data, which is None for one that the game cannot resolve."""


@dataclass(eq=False)
class ImportedTables:
    """What an import keeps for the `d2` commands."""

    own: Tables
    host: Tables
    """Those that the user gave, which lie under every import."""
    classes: dict[str, ImportedClass] = field(default_factory=dict)
    """By id. Empty if the classes belong to an import below."""
    generated: list[str] = field(default_factory=list)


def load(request: ImportRequest) -> Imported:
    own = Tables.of_folder(request.path, request.mod)
    tables = host = Tables.open(request.options.get(LOADER, ()))
    for layer in request.below:
        tables = tables.under(layer.data.own)
    tables = tables.under(own)
    checks = (cell_faults, unmodelled_columns, condition_faults)
    findings = [each for name in own for check in checks for each in check(own[name])]
    imported = ImportedTables(own, host)
    missing = [name for name in CLASS_TABLES if name not in tables]
    world = World(tables.under(Tables({name: _blank(name) for name in missing})))
    entries: dict[str, ImportedEntry] = {}
    for item in _items(world):
        entries.setdefault(item.id, item)
    classes: list[ImportedEntry] = []
    if "TreasureClassEx" in own or not any(layer.data.classes for layer in request.below):
        classes = list(_classes(world, imported, entries if missing else None))
    if "TreasureClassEx" in own:
        faults = class_table_faults(world)
        findings += [fault for fault in faults if not missing or fault.code != "d2-unknown-name"]
        if missing:
            names = [f"{name}.txt" for name in missing]
            findings.append(messages.finding("d2-missing-table.partial", request.place, names=names))
    return Imported([*entries.values(), *classes], [*own.findings, *by_cause(findings)], imported)


def _blank(name: str) -> Table:
    return Table(name, f"{name}.txt", "\t".join(NEEDED_COLUMNS[name]).encode())


def _items(world: World) -> Iterator[ImportedEntry]:
    for base in world.bases:
        data = {"name": world.strings.name(base.row.text("name") or base.code)}
        tiers = zip(("exceptional", "elite"), world.bases.tiers(base), strict=True)
        data |= {tier: higher.code for tier, higher in tiers if higher}
        yield ImportedEntry("item", base.code, data, base.row.place("code"))
    for named in world.named_items:
        assert named.row
        yield ImportedEntry("item", named.key, {}, named.row.place("index"))


def _classes(
    world: World, imported: ImportedTables, guessed_items: dict[str, ImportedEntry] | None
) -> Iterator[ImportedEntry]:
    """With tables missing, a name that nothing resolves is taken on trust, and `guessed_items` gains it."""
    classes = world.classes
    ids = _ids(classes)
    for node in classes.generated:
        imported.generated.append(ids[node])
        entries = [_entry(target, weight, ids) for target, weight in node.entries]
        yield ImportedEntry("treasure_class", ids[node], {"entries": entries}, classes.place(node))
    for node, row in classes.rows.items():
        slots = []
        for slot in classes.slots[node]:
            part = _entry(slot.target, slot.weight, ids) if slot.target else None
            if part is None and guessed_items is not None and not classes.get(slot.name):
                place = row.place(f"Item{slot.number}")
                part = _item_entry(slot.name, slot.weight, slot.mul)
                if not _GENERATED_NAME.fullmatch(slot.name):
                    guessed_items.setdefault(slot.name, ImportedEntry("item", slot.name, {}, place))
                else:
                    part = {"class": slot.name, "weight": part["weight"]}
                    if slot.name not in imported.generated:
                        imported.generated.append(slot.name)
                        yield ImportedEntry("treasure_class", slot.name, {}, place)
            slots.append((slot, part))
        data = _fields(node, row) | {"entries": [part for _, part in slots if part]}
        imported.classes[ids[node]] = kept = ImportedClass(row, data, slots)
        yield ImportedEntry("treasure_class", ids[node], data, row.place(), partial(_locate, kept))


def _ids(classes: Classes) -> dict[ClassNode, str]:
    seen: Counter[str] = Counter()
    ids = {}
    for node in classes:
        seen[name := node.name.lower()] += 1
        ids[node] = node.name if seen[name] == 1 else f"{node.name}#{seen[name]}"
    return ids


def _entry(target: object, weight: int, ids: Mapping[ClassNode, str]) -> dict[str, Any]:
    if isinstance(target, ClassNode):
        return {"class": ids[target], "weight": max(0, weight)}
    assert isinstance(target, ItemEntry)
    item = target.requested.text("index") if target.requested else target.base.code
    return _item_entry(item, weight, target.gold_mul)


def _item_entry(item: str, weight: int, mul: int) -> dict[str, Any]:
    return {"item": item, "weight": max(0, weight)} | ({"mul": mul} if mul else {})


def _fields(node: ClassNode, row: Row) -> dict[str, Any]:
    factors = zip(FACTOR_COLUMNS, node.factors, strict=False)
    return {
        "picks": max(-_MOST_PICKS, min(node.picks, _MOST_PICKS)),
        "no_drop": node.no_drop,
        "group": max(0, row.number("group")),
        "level": max(0, node.level),
        "quality": {column.lower(): min(factor, _FULL_FACTOR) for column, factor in factors},
    }


def _locate(imported: ImportedClass, path: tuple[str | int, ...]) -> Place | None:
    match path:
        case ("entries", int(position), *rest):
            numbers = [slot.number for slot, part in imported.slots if part]
            column = "Prob" if rest == ["weight"] else "Item"
            return imported.row.place(f"{column}{numbers[position]}") if position < len(numbers) else None
        case ("quality", str(column)):
            return imported.row.place(column)
        case (str(name),) if name in FIELD_COLUMNS:
            return imported.row.place(FIELD_COLUMNS[name])
    return None
