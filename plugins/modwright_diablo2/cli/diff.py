"""`d2 diff`."""

from typing import Any

import click

from modwright.cli import format_option, print_table, progress, say

from ..diff import Diff, Scope
from ..game import DIFF_QUALITIES
from ..source import SOURCE_KEYS
from ..wording import messages, some_of
from .options import (
    QUALITY,
    GameRequest,
    difficulty_option,
    home_option,
    item_option,
    killer_options,
    monster_option,
    request_options,
    top_option,
)
from .sides import open_sides
from .views import TEXT_ROWS, WHO, assumed, columns, note_shown, one_in, print_records, warn_of_faults, who

_FEW_MONSTERS = 8
_KEYS = (
    *SOURCE_KEYS,
    "quality",
    "item",
    "name",
    "base",
    "chance",
    "expected",
    "old_chance",
    "old_expected",
    "ratio",
)


@click.command()
@click.argument("old")
@click.argument("new")
@home_option
@request_options
@monster_option
@item_option
@difficulty_option
@click.option(
    "--quality",
    "qualities",
    type=QUALITY,
    multiple=True,
    default=DIFF_QUALITIES,
    show_default=True,
    help="Count only these. Repeatable.",
)
@killer_options
@top_option(f"List only the largest N.  [default: {TEXT_ROWS} as text, else all]")
@format_option("text", "json", "csv")
def diff(wanted: GameRequest, old: str, new: str, top: int | None, output_format: str, **scope: Any) -> None:
    """Show whose odds a change of tables moved, largest change first.

    OLD and NEW are folders of tables, or mods. Each lies over --tables and --mods. If NEW holds only
    the tables that it changed and there are no --tables or --mods, or is a mod that needs OLD, it lies
    over OLD.
    """
    before, after = open_sides(wanted, old, new)
    warn_of_faults(after)
    with progress(messages.text("comparing"), 1000) as advance:
        found = Diff(before, after, Scope(**scope), advance)
    assumed(found.assumptions)
    if output_format == "text":
        _print_diff(found, top or TEXT_ROWS)
    else:
        about = vars(scope["killer"]) | after.about() | found.as_dict(top)
        print_records(about["rows"], output_format, about, _KEYS)
        note_shown(len(about["rows"]), found.total)
    if unplaced := list(dict.fromkeys(source.monster for source in found.sources if source.uncertain)):
        say(messages.text("counted_without_area", names=some_of(unplaced)), err=True)


def _print_diff(found: Diff, top: int) -> None:
    if not found.total:
        say(messages.text("no_change"))
        return
    names = list(dict.fromkeys(source.name for source in found.sources))
    moved = names if len(names) <= _FEW_MONSTERS else messages.text("monster_count", count=len(names))
    say(
        messages.text("diff_heading", total=found.total, sources=len(found.sources), monsters=moved),
        bold=True,
    )
    lines = found.lines(top)
    table = (
        [
            *source,
            f"+{others}" if others else "",
            row["name"],
            one_in(row["old_chance"]),
            one_in(row["chance"]),
            _size(row["ratio"]),
        ]
        for (row, others), source in zip(lines, who([row for row, _ in lines]), strict=True)
    )
    right = range(len(WHO) + 2, len(WHO) + 5)
    print_table(columns(*WHO, "others", "item", "old", "new", "change"), table, right=right)
    if (shown := sum(1 + others for _, others in lines)) < found.total:
        say(messages.text("lines_shown", lines=len(lines), shown=shown, total=found.total), err=True)


def _size(ratio: float | None) -> str:
    if ratio is None:
        return ""
    return f"x{ratio:,.1f}" if ratio >= 2 else f"{ratio - 1:+.2%}"
