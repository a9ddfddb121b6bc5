"""The `drops` commands for lists of items and for the balance section."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import click

from modwright import Refusal
from modwright.cli import format_option, print_csv, print_json, print_table, say

from ..changes import Change, Filter
from ..dnf.entries import balance_data, list_data
from ..editor import Editor
from ..records import BALANCE_KEYS, Balance, Pair, SharedList
from ..wording import brief, messages
from .options import ENTRY, WHOLE, Pattern, repeated, subcommand, wholes, with_editor, with_selection
from .rows import cell, headings, print_entries
from .saving import Done, did, saves

_ROW = rf"(@[0-9]{{1,9}}|{WHOLE})"
_TRIPLE = Pattern("ITEM=THRESHOLD,SLOPE", rf"({WHOLE})=({WHOLE}),({WHOLE})", wholes, "3330=5,330")


def _shared_list(editor: Editor, id: int) -> SharedList:
    if shared := editor.shared_lists().get(id):
        return shared
    raise Refusal(messages.text("no_such_list", list=id))


@subcommand("lists")
@click.option("--list", "list_id", type=int, metavar="ID", help="Show this list's entries.")
@format_option("text", "json", "csv")
@with_editor
def lists_command(editor: Editor, list_id: int | None, output_format: str) -> None:
    """List the shared lists, with the records that use each."""
    lists = list(editor.shared_lists().values()) if list_id is None else [_shared_list(editor, list_id)]
    keys = ("id", "path", "list", "used_by")
    rows = [
        (one.id, one.path, None if one.entries is None else list_data(one.entries), one.used_by)
        for one in lists
    ]
    if output_format == "json":
        print_json({"lists": [dict(zip(keys, row, strict=True)) for row in rows]})
    elif output_format == "csv":
        print_csv(keys, (list(map(cell, row)) for row in rows))
    else:
        missing = messages.text("missing_file")
        print_table(
            headings("list", "path", "entries", "used_by"),
            (
                [id, path, missing if held is None else len(held), brief(users)]
                for id, path, held, users in rows
            ),
        )
        if list_id is not None and lists[0].entries:
            say()
            print_entries(lists[0].entries, editor)


@dataclass
class _ListEdit:
    """Changes to the rows of a list, each row named by its item or, as `@N`, by its place."""

    weights: Sequence[tuple[str, int]]
    swaps: Sequence[tuple[str, int]]
    removals: Sequence[str]
    additions: Sequence[Pair]
    met: set[str] = field(default_factory=set)

    def apply(self, entries: Sequence[Pair]) -> list[Pair]:
        rows = []
        for at, (item, weight) in enumerate(entries):
            names = {f"@{at}", str(item)}
            self.met |= names
            if names.isdisjoint(self.removals):
                new_item = next((value for name, value in self.swaps if name in names), item)
                new_weight = next((value for name, value in self.weights if name in names), weight)
                rows.append((new_item, new_weight))
        return [*rows, *self.additions]

    def require_all_met(self) -> None:
        for name in (*dict(self.weights), *dict(self.swaps), *self.removals):
            if name not in self.met:
                raise Refusal(messages.text("not_in_list", item=name))


def _row_and(name: str, example: str) -> Pattern:
    return Pattern(f"ROW={name}", rf"{_ROW}=({WHOLE})", lambda row, number: (row, int(number)), example)


@subcommand("set-list")
@with_selection
@click.option(
    "--list", "list_id", type=int, metavar="ID", help="Edit this shared list, in place of a filter."
)
@repeated("--add", "additions", ENTRY, "Add an entry at the end.")
@repeated("--weight", "weights", _row_and("WEIGHT", "3037=50"), "Change a weight.")
@repeated("--swap", "swaps", _row_and("ITEM", "3037=3038"), "Change an item.")
@repeated("--remove", "removals", Pattern("ROW", _ROW, str, "3037 | @0"), "Remove a row.")
@saves
def set_list_command(editor: Editor, where: Filter, list_id: int | None, **edits: Any) -> Done:
    """Edit one shared list, or the inline lists of the chosen records.

    A ROW is an item's id, which means all its entries, or @N for the one at that place, from 0. Each edit may
    be repeated.
    """
    if not any(edits.values()):
        raise click.UsageError("Say what to do: --add, --weight, --swap or --remove.")
    edit = _ListEdit(**edits)
    if list_id is None:
        done = did("did_set", editor.update(where, lambda record: Change(entries=edit.apply(record.entries))))
    else:
        shared = _shared_list(editor, list_id)
        if shared.entries is None:
            raise Refusal(messages.text("edit_missing_list", list=list_id, path=shared.path))
        users = editor.set_shared_list(list_id, edit.apply(shared.entries))
        summary = messages.text(
            "did_set_list", list=list_id, count=len(users), indexes=brief(users, 100) or "-"
        )
        done = Done(summary, {"list_id": list_id, "indexes": users})
    edit.require_all_met()
    return done


@subcommand("add-list")
@click.option("--entry", "entries", type=ENTRY, multiple=True, required=True, help="Repeat for each entry.")
@click.option("--name", default="list", help="A word for the file's name.")
@saves
def add_list_command(editor: Editor, entries: Sequence[Pair], name: str) -> Done:
    """Make a shared list, and register it in the index."""
    list_id = editor.add_shared_list(entries, name=name)
    return Done(messages.text("did_add_list", list=list_id), {"list_id": list_id})


@subcommand("balance")
@format_option("text", "json", "csv")
@with_editor
def balance_command(editor: Editor, output_format: str) -> None:
    """Show the balance section, which thins out an item for parties above the monster's level."""
    rows = editor.balance()
    if output_format == "json":
        print_json({"balance": list(balance_data(rows).values())})
    elif output_format == "csv":
        print_csv(BALANCE_KEYS, rows)
    else:
        named = ([item, editor.name("item", item), *numbers] for item, *numbers in rows)
        print_table(headings("item", "name", "threshold", "slope"), named)


@subcommand("set-balance")
@repeated("--entry", "triples", _TRIPLE, "Change or add an item's entry.")
@repeated("--remove", "removals", int, "Remove an item's entry.", "ITEM")
@saves
def set_balance_command(editor: Editor, triples: Sequence[Balance], removals: Sequence[int]) -> Done:
    """Edit the balance section.

    Once the party is THRESHOLD levels above the monster, each level of the gap takes SLOPE in 10,000 off the
    rate of ITEM.
    """
    if not triples and not removals:
        raise click.UsageError("Say what to do: --entry or --remove.")
    present, new = {row[0] for row in editor.balance()}, {row[0]: row for row in triples}
    for item in removals:
        if item not in present:
            raise Refusal(messages.text("not_in_balance", item=item))
    rows = [new.get(row[0], row) for row in editor.balance() if row[0] not in removals]
    rows += [row for item, row in new.items() if item not in present]
    editor.set_balance(rows)
    return Done(messages.text("did_balance", count=len(rows)), {"balance": list(balance_data(rows).values())})


COMMANDS = [lists_command, set_list_command, add_list_command, balance_command, set_balance_command]
