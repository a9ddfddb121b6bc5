"""`drops list`, `show`, `lists` and `check`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from modwright import LoadError, Refusal, diagnose
from modwright.cli import format_option, language, print_csv, print_diagnostics, print_json, print_table, say
from modwright.odds import print_odds

from ..changes import Filter
from ..editor import Editor
from ..modes import Item
from ..records import SOURCE_TYPES, Pair
from ..rolling import Reading
from ..search import select_rules
from ..wording import messages
from .odds import report_left_out
from .options import Subject, counts_option, with_editor, with_filter, with_subject

_Namer = Callable[[str, Item], str]
_COLUMNS = ("index", "source", "mode", "rates", "attempts", "cap", "levels", "job", "drops")
_SHOWN_ENTRIES = 3


def headings(*keys: str) -> list[object]:
    return [messages.text(f"column.{key}") for key in keys]


def brief(numbers: Sequence[object], most: int = 12) -> str:
    return ", ".join(map(str, numbers[:most])) + (", ..." if len(numbers) > most else "")


@click.command("list")
@with_filter(editing=False)
@format_option("text", "json", "csv")
@with_subject
def list_command(subject: Subject, where: Filter, output_format: str) -> None:
    """List the records that a filter chooses.

    A record must meet every filter given; a repeated filter means any of its values.
    """
    name: _Namer
    if subject.editor:
        records, name = [record.as_dict() for record in subject.editor.records(where)], subject.editor.name
    else:
        table = subject.table()
        records, name = select_rules(table, where), table.name
    if output_format == "json":
        print_json({"records": records})
    elif output_format == "csv":
        _print_sheet(records, name)
    else:
        _print_records(records, name, with_ids=not subject.editor)
        say(messages.text("records_count", count=len(records)), err=True)


def _kind(record: dict[str, Any]) -> str:
    return SOURCE_TYPES.get(record["source_type"]) or str(record["source_type"])


def _print_records(records: Iterable[dict[str, Any]], name: _Namer, *, with_ids: bool = False) -> None:
    def row(record: dict[str, Any]) -> list[object]:
        source = f"{_kind(record)} {record['source_id']} {name(_kind(record), record['source_id'])}"
        low, high = record["level_min"], record["level_max"]
        return [
            record["id" if with_ids else "index"],
            source.rstrip(),
            record["mode"],
            " ".join(map(str, record["rates"])),
            " ".join(map(str, record["attempts"])),
            record["cap"],
            f"{low}-{high}" if low or high else "",
            "" if record["job"] == -1 else record["job"],
            _what_drops(record, name),
        ]

    print_table(headings("rule" if with_ids else "index", *_COLUMNS[1:]), map(row, records))


def _what_drops(record: dict[str, Any], name: _Namer) -> object:
    def item(id: Item) -> str:
        return f"{id} {name('item', id)}".rstrip()

    entries = record["list"]
    if not entries:
        return item(record["item"])
    if not isinstance(entries[0], dict):
        return messages.text("shared_lists", lists=brief(entries))
    shown = ", ".join(f"{item(entry['item'])} ({entry['weight']})" for entry in entries[:_SHOWN_ENTRIES])
    return shown + (f", +{len(entries) - _SHOWN_ENTRIES}" if len(entries) > _SHOWN_ENTRIES else "")


def _print_sheet(records: Iterable[dict[str, Any]], name: _Namer) -> None:
    plain = (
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
    header = [*plain, *(f"rate_{d}" for d in range(5)), *(f"attempts_{p}" for p in range(1, 5))]

    def row(record: dict[str, Any]) -> list[object]:
        entries = (
            f"{one['item']}={one['weight']}" if isinstance(one, dict) else str(one) for one in record["list"]
        )
        names = [name(_kind(record), record["source_id"]), name("item", record["item"])]
        return [
            *(record[key] for key in plain),
            *record["rates"],
            *record["attempts"],
            " ".join(entries),
            *names,
        ]

    print_csv([*header, "list", "source_name", "item_name"], map(row, records))


@click.command("show")
@with_filter(editing=False)
@click.option("--difficulty", type=click.IntRange(0, 4), default=0, show_default=True)
@click.option("--party", type=click.IntRange(1, 4), default=1, show_default=True, help="Party size.")
@counts_option
@format_option()
@with_editor
def show_command(
    editor: Editor, where: Filter, difficulty: int, party: int, counts: Any, output_format: str
) -> None:
    """Show records in full, each with the odds of what it alone drops."""
    records = editor.records(where)
    odds = [
        editor.record_odds(record.index, difficulty, party, reading=Reading(counts)) for record in records
    ]
    if output_format == "json":
        rows = ([row.as_dict() for row in one.rows] for one in odds)
        print_json({"records": [record.as_dict() | {"rows": next(rows)} for record in records]})
        return
    if not records:
        raise Refusal(messages.text("nothing_matches", filter=str(where)))
    for record, its_odds in zip(records, odds, strict=True):
        say(messages.text("record_title", id=record.id, line=record.line), bold=True)
        _print_records([record.as_dict()], editor.name)
        if record.entries:
            say()
            _print_entries(record.entries, editor)
        if record.raw:
            say("".join(f"\n{line.strip()}" for line in record.raw.splitlines()))
        say()
        if its_odds.not_simulated:
            report_left_out(its_odds)
        else:
            say(messages.text("record_odds", difficulty=difficulty, party=party))
            print_odds(its_odds.rows, "text")
        say()


def _print_entries(entries: Sequence[Pair], editor: Editor) -> None:
    total = sum(pair.weight for pair in entries)
    rows = (
        [f"@{at}", item, editor.name("item", item), weight, f"{weight / total:.2%}" if total else "-"]
        for at, (item, weight) in enumerate(entries)
    )
    print_table(["", *headings("item", "name", "weight", "share")], rows)


@click.command("lists")
@click.option("--list", "list_id", type=int, metavar="ID", help="Show this list's entries.")
@format_option()
@with_editor
def lists_command(editor: Editor, list_id: int | None, output_format: str) -> None:
    """List the shared lists, with the records that use each."""
    lists = [shared for shared in editor.shared_lists().values() if list_id in (None, shared.id)]
    if list_id is not None and not lists:
        raise Refusal(messages.text("no_such_list", list=list_id))
    if output_format == "json":
        print_json({"lists": [shared.as_dict() for shared in lists]})
        return
    missing = messages.text("missing_file")
    rows = (
        [one.id, one.path, missing if one.entries is None else len(one.entries), brief(one.used_by)]
        for one in lists
    )
    print_table(headings("list", "path", "entries", "used_by"), rows)
    if list_id is not None and lists[0].entries:
        say()
        _print_entries(lists[0].entries, editor)


@click.command("check")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@format_option()
@with_subject
def check_command(subject: Subject, strict: bool, output_format: str) -> None:
    """Report what would break the game's loader."""
    if subject.editor:
        diagnostics = diagnose(subject.editor.findings(), language())
    else:
        try:
            diagnostics = list(subject.request.load(options={"drops_encoding": subject.encoding}).diagnostics)
        except LoadError as error:
            diagnostics = list(error.diagnostics)
    ok = print_diagnostics(diagnostics, output_format, strict=strict)
    if output_format == "text":
        errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
        say(
            messages.text("checked", errors=errors, warnings=len(diagnostics) - errors),
            fg="green" if ok else "red",
        )
    raise click.exceptions.Exit(0 if ok else 1)


COMMANDS = [list_command, show_command, lists_command, check_command]
