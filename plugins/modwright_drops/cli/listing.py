"""`drops list`, `show`, `check` and `diff`."""

from collections import Counter
from pathlib import Path

import click

from modwright import LoadError
from modwright.cli import (
    LoadRequest,
    format_option,
    language,
    print_csv,
    print_diagnostics,
    print_json,
    print_table,
    say,
    strict_options,
    untrusted,
)
from modwright.files import diagnose
from modwright_odds import print_odds

from ..changes import Filter, has_names, nothing_matches
from ..comparison import Difference, differences
from ..content import only_import
from ..dnf.checks import fold_missing_lists
from ..dnf.files import DropFiles
from ..dnf.opening import read_files
from ..editor import Editor
from ..modes import gather_modes
from ..records import source_kind
from ..rolling import Counts, Kill
from ..search import Namer, select_rules
from ..wording import messages
from .odds import report_left_out
from .options import (
    Subject,
    encoding_option,
    kill_options,
    subcommand,
    with_editor,
    with_filter,
    with_subject,
)
from .rows import cell, headings, print_entries, print_records, print_sheet, record_row, rule_row


@subcommand("list")
@with_filter
@format_option("text", "json", "csv")
@with_subject
def list_command(subject: Subject, where: Filter, output_format: str) -> None:
    """List the records, or those that a filter chooses."""
    name: Namer
    if subject.editor:
        rows, name = list(map(record_row, subject.editor.records(where))), subject.editor.name
    else:
        table, modes = subject.table(), gather_modes(subject.request.plugins())
        chosen = select_rules(table, modes, where)
        rows, name = [rule_row(index, id, table.rules[id], modes) for index, id in chosen.items()], table.name
    if output_format == "json":
        print_json({"records": rows})
    elif output_format == "csv":
        print_sheet(rows, name)
    else:
        print_records(rows, name, key="index" if subject.editor else "id")
        say(messages.text("records_count", count=len(rows)), err=True)
    if subject.editor and not rows and has_names(where):
        say(messages.text("about_names"), err=True)


@subcommand("show")
@with_filter
@kill_options
@format_option()
@with_editor
def show_command(
    editor: Editor, where: Filter, difficulty: int, party: int, counts: Counts, output_format: str
) -> None:
    """Show records in full, each with its id and the odds of what it alone drops."""
    records, table = editor.records(where), editor.table(counts=counts)
    if not records:
        raise nothing_matches(where)
    kills = (
        Kill(r.source_id, source_type=source_kind(r.source_type), difficulty=difficulty, party=party)
        for r in records
    )
    shown = [(record, table.odds(kill, rule=record.id)) for record, kill in zip(records, kills, strict=True)]
    if output_format == "json":
        print_json(
            {
                "records": [
                    record_row(record) | {"rows": [row.as_dict() for row in odds.rows]}
                    for record, odds in shown
                ]
            }
        )
        return
    for record, odds in shown:
        say(messages.text("record_title", id=record.id, line=record.line), bold=True)
        print_records([record_row(record)], editor.name)
        if record.entries:
            say()
            print_entries(record.entries, editor)
        if record.raw:
            say("".join(f"\n{line.strip()}" for line in record.raw.splitlines()))
        say()
        if odds.not_simulated:
            report_left_out(odds)
        else:
            say(messages.text("record_odds", difficulty=difficulty, party=party))
            print_odds(odds.rows, "text")
        say()


@subcommand("check")
@strict_options
@format_option()
@with_subject
def check_command(subject: Subject, strict: bool, trust_allow: bool, output_format: str) -> None:
    """Report what would break the game's loader."""
    if subject.editor:
        findings = subject.editor.findings()
        diagnostics = diagnose(
            fold_missing_lists(findings) if output_format == "text" else findings, language()
        )
    else:
        try:
            content = subject.content()
            diagnostics = [*content.diagnostics, *([] if trust_allow else untrusted(content.allowed))]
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


@subcommand("diff")
@click.argument("old")
@click.argument("new")
@encoding_option
@format_option("text", "json", "csv")
def diff_command(old: str, new: str, encoding: str | None, output_format: str) -> None:
    """List the records, shared lists and balance entries in which two sources differ."""
    changes = list(differences(_files_of(old, encoding), _files_of(new, encoding)))
    if output_format == "json":
        print_json({"changes": [change._asdict() for change in changes]})
    elif output_format == "csv":
        print_csv(Difference._fields, (list(map(cell, change)) for change in changes))
    else:
        _print_changes(changes)


def _files_of(source: str, encoding: str | None) -> DropFiles:
    """A mod stands for the table that it imports, before any patch."""
    if not Path(source, "mod.toml").is_file():
        return read_files(source, encoding)
    content = LoadRequest(mods=(source,)).load(options={"drops_encoding": encoding})
    files: DropFiles = only_import(content).data.files
    return files


def _print_changes(changes: list[Difference]) -> None:
    if real := [one for one in changes if one.field != "id"]:
        rows = (
            [one.id, messages.text(f"change_{one.change}"), one.field, cell(one.old), cell(one.new)]
            for one in real
        )
        print_table(headings("id", "change", "field", "old", "new"), rows)
        counts = Counter(change for change, _ in {(one.change, one.id) for one in real})
        say(messages.text("diff_total", **{key: counts[key] for key in ("changed", "added", "removed")}))
    else:
        say(messages.text("no_difference"))
    if moved := [f"{one.old} -> {one.new}" for one in changes if one.field == "id"]:
        say(messages.text("renumbered", count=len(moved), ids=", ".join(moved)))


COMMANDS = [list_command, show_command, check_command, diff_command]
