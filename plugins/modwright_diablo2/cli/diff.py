"""`d2 diff`."""

from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import click

from modwright import LoadError, Refusal
from modwright.cli import format_option, print_table, progress, say

from ..diff import Diff, Scope
from ..game import DIFF_QUALITIES
from ..monsters import SOURCE_KEYS
from ..tables import Tables
from ..wording import messages
from ..world import World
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
from .views import TEXT_ROWS, WHO, columns, note_shown, one_in, print_records, warn_of_faults, who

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
    the tables that it changed and there are no --tables, or is a mod that needs OLD, it lies over OLD.
    """
    below = _adding(wanted, old)
    before = below.open()._world
    after = _by_itself(_adding(wanted, new)) or _adding(below, new).open()._world
    warn_of_faults(after)
    with progress(messages.text("comparing"), 1000) as advance:
        found = Diff(before, after, Scope(**scope), advance)
    if output_format == "text":
        shown = _print_diff(found, top or TEXT_ROWS)
    else:
        about = vars(scope["killer"]) | found.as_dict(top)
        print_records(about["rows"], output_format, about, _KEYS)
        shown = len(about["rows"])
    note_shown(shown, found.total)


def _by_itself(wanted: GameRequest) -> World | None:
    """None if it lacks tables or a mod."""
    try:
        world = wanted.open()._world
    except LoadError as error:
        if any(each.code == "missing-dependency" for each in error.diagnostics):
            return None
        raise
    return world if world.is_whole else None


def _adding(wanted: GameRequest, path: str) -> GameRequest:
    place = Path(path)
    if place.suffix.lower() == ".zip" or any([*place.glob("mod.toml"), *place.glob("*/mod.toml")]):
        return replace(wanted, mods=replace(wanted.mods, mods=(*wanted.mods.mods, path)))
    # With nothing to compare, "no odds moved" would mislead.
    if not (tables := Tables.of_folder(place)).paths:
        raise Refusal(*(replace(finding, severity="error") for finding in tables.findings))
    return replace(wanted, tables=(*wanted.tables, path))


def _print_diff(found: Diff, top: int) -> int:
    """Sources with the very same change share a line. Gives the number of changes shown."""
    if not found.total:
        say(messages.text("no_change"))
        return 0
    names = list(dict.fromkeys(source.name for source in found.sources))
    moved = names if len(names) <= _FEW_MONSTERS else messages.text("monster_count", count=len(names))
    say(
        messages.text("diff_heading", total=found.total, sources=len(found.sources), monsters=moved),
        bold=True,
    )
    alike = groupby(
        found.rows(), lambda row: (row["item"], f"{row['old_chance']:.6g}", f"{row['chance']:.6g}")
    )
    lines = [(next(rows), sum(1 for _ in rows)) for _, rows in islice(alike, top)]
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
    return sum(1 + others for _, others in lines)


def _size(ratio: float | None) -> str:
    if ratio is None:
        return ""
    return f"x{ratio:,.1f}" if ratio >= 2 else f"{ratio - 1:+.2%}"
