"""Records as the commands print them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from modwright.cli import inert, print_csv, print_table

from ..dnf.entries import list_data
from ..editor import Editor
from ..modes import Item, Modes
from ..records import SOURCE_TYPE_NUMBERS, Pair, Record, source_kind
from ..search import Namer
from ..wording import brief, messages

if TYPE_CHECKING:
    from ..model import DropRule

Row = dict[str, Any]

_PLAIN_KEYS = (
    "index",
    "id",
    "source_type",
    "source_id",
    "item",
    "cap",
    "level_min",
    "level_max",
    "job",
    "mode",
)
_SHOWN_ENTRIES = 3


def headings(*keys: str) -> list[object]:
    return [messages.text(f"column.{key}") for key in keys]


def source_label(kind: str, id: Item, name: Namer) -> str:
    worded = inert(messages.text(f"kind_{kind}")) if kind in SOURCE_TYPE_NUMBERS else kind
    return f"{worded} {id} {name(kind, id)}".rstrip()


def item_label(id: Item, name: Namer) -> str:
    return f"{id} {name('item', id)}".rstrip()


def record_row(record: Record) -> Row:
    row = {key: getattr(record, key) for key in (*_PLAIN_KEYS, "rates", "attempts", "line", "raw")}
    return row | {
        "source_type": source_kind(record.source_type),
        "list": list(record.lists) or list_data(record.entries),
    }


def rule_row(index: int, id: str, rule: DropRule, modes: Modes) -> Row:
    """A mod's rule in the shape of a record."""
    mode = modes.get(rule.mode)
    return {
        "index": index,
        "id": id,
        "source_type": rule.source_type,
        "source_id": rule.source,
        **rule.model_dump(
            mode="json", include={"item", "rates", "attempts", "cap", "level_min", "level_max"}
        ),
        "job": -1 if rule.job is None else rule.job,
        "mode": mode.number if mode and mode.number is not None else rule.mode,
        "list": list(rule.lists) or [entry.model_dump() for entry in rule.list],
    }


def print_records(rows: Iterable[Row], name: Namer, *, key: str = "index") -> None:
    def cells(row: Row) -> list[object]:
        low, high = row["level_min"], row["level_max"]
        return [
            row[key],
            source_label(row["source_type"], row["source_id"], name),
            row["mode"],
            " ".join(map(str, row["rates"])),
            " ".join(map(str, row["attempts"])),
            row["cap"],
            f"{low}-{high}" if low or high else "",
            "" if row["job"] == -1 else row["job"],
            _what_drops(row, name),
        ]

    print_table(
        headings(key, "source", "mode", "rates", "attempts", "cap", "levels", "job", "drops"),
        map(cells, rows),
    )


def _what_drops(row: Row, name: Namer) -> object:
    entries = row["list"]
    if not entries:
        return item_label(row["item"], name)
    if not isinstance(entries[0], dict):
        return messages.text("shared_lists", lists=brief(entries))
    shown = ", ".join(
        f"{item_label(one['item'], name)} ({one['weight']})" for one in entries[:_SHOWN_ENTRIES]
    )
    return shown + (f", +{len(entries) - _SHOWN_ENTRIES}" if len(entries) > _SHOWN_ENTRIES else "")


def print_sheet(rows: Iterable[Row], name: Namer) -> None:
    def cells(row: Row) -> list[object]:
        names = [name(row["source_type"], row["source_id"]), name("item", row["item"])]
        return [
            *(row[key] for key in _PLAIN_KEYS),
            *row["rates"],
            *row["attempts"],
            cell(row["list"]),
            *names,
        ]

    numbered = [*(f"rate_{d}" for d in range(5)), *(f"attempts_{p}" for p in range(1, 5))]
    print_csv([*_PLAIN_KEYS, *numbered, "list", "source_name", "item_name"], map(cells, rows))


def cell(value: object) -> object:
    """A list on one line, with its entries as --entry takes them."""
    if not isinstance(value, list | tuple):
        return value
    return " ".join(f"{one['item']}={one['weight']}" if isinstance(one, dict) else str(one) for one in value)


def print_entries(entries: Sequence[Pair], editor: Editor) -> None:
    total = sum(weight for _, weight in entries)
    rows = (
        [f"@{at}", item, editor.name("item", item), weight, f"{weight / total:.2%}" if total else "-"]
        for at, (item, weight) in enumerate(entries)
    )
    print_table(["", *headings("item", "name", "weight", "share")], rows)
