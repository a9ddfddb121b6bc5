"""`d2 diff`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from modwright import LoadError
from modwright.cli import format_option, print_table, progress, say

from ..diff import DEFAULT_QUALITIES, Change, Diff, compare_games
from ..game import Game
from ..kill import Killer
from ..monsters import SOURCE_KEYS
from ..wording import messages
from .options import (
    QUALITY,
    GameRequest,
    difficulty_option,
    home_option,
    killer_options,
    request_options,
)
from .views import TEXT_ROWS, WHO, columns, note_shown, one_in, print_records, warn_of_faults, who

_DIFF_ROWS = 10_000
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
@click.option("--monster", metavar="ID", help="Only this monster.")
@difficulty_option
@click.option(
    "--quality",
    "qualities",
    type=QUALITY,
    multiple=True,
    default=DEFAULT_QUALITIES,
    show_default=True,
    help="Repeatable.",
)
@killer_options
@click.option(
    "--top",
    type=click.IntRange(1),
    help=f"How many to list.  [default: {TEXT_ROWS} as text, else {_DIFF_ROWS}]",
)
@format_option("text", "json", "csv")
def diff(
    wanted: GameRequest,
    old: str,
    new: str,
    monster: str | None,
    difficulties: Sequence[str],
    qualities: Sequence[str],
    killer: Killer,
    top: int | None,
    output_format: str,
) -> None:
    """Show whose odds a change of tables moved, largest change first.

    OLD and NEW are folders of tables, or mods. Each lies over --tables and --mods. If NEW holds only
    the tables that it changed and there are no --tables, or is a mod that needs OLD, it lies over OLD.
    """
    before = _adding(wanted, old)
    games = [before.open(), _by_itself(_adding(wanted, new)) or _adding(before, new).open()]
    warn_of_faults(games[1])
    top = top or (TEXT_ROWS if output_format == "text" else _DIFF_ROWS)
    with progress(messages.text("comparing"), 1000) as advance:
        found = compare_games(
            *games,
            killer=killer,
            qualities=list(dict.fromkeys(qualities)),
            difficulties=difficulties,
            monster=monster,
            top=top,
            advance=advance,
        )
    if output_format == "text":
        _print_diff(found)
    else:
        moved = [source.as_dict() | {"items": count} for source, count in found.sources]
        about = {**vars(killer), "total": found.total, "sources": moved}
        print_records([change.as_dict() for change in found.changes], output_format, about, _KEYS)
    note_shown(len(found.changes), found.total)


def _by_itself(wanted: GameRequest) -> Game | None:
    """The game, or None if it lacks tables or a mod."""
    try:
        game = wanted.open()
    except LoadError as error:
        if any(each.code == "missing-dependency" for each in error.diagnostics):
            return None
        raise
    return game if game.is_whole else None


def _adding(wanted: GameRequest, path: str) -> GameRequest:
    place = Path(path)
    holds_mods = place.suffix.lower() == ".zip" or any(
        any(place.glob(pattern)) for pattern in ("mod.toml", "*/mod.toml") if place.is_dir()
    )
    if holds_mods:
        return replace(wanted, mods=replace(wanted.mods, mods=(*wanted.mods.mods, path)))
    return replace(wanted, tables=(*wanted.tables, path))


def _print_diff(found: Diff) -> None:
    if not found.total:
        say(messages.text("no_change"))
        return
    names = list(dict.fromkeys(source.name for source, _ in found.sources))
    moved = names if len(names) <= _FEW_MONSTERS else messages.text("monster_count", count=len(names))
    say(
        messages.text("diff_heading", total=found.total, sources=len(found.sources), monsters=moved),
        bold=True,
    )
    table = (
        [
            *who(change.source.as_dict()),
            change.new.name,
            one_in(change.old.chance),
            one_in(change.new.chance),
            _size(change),
        ]
        for change in found.changes
    )
    right = range(len(WHO) + 1, len(WHO) + 4)
    print_table(columns(*WHO, "item", "old", "new", "change"), table, right=right)


def _size(change: Change) -> str:
    if change.ratio is None:
        return ""
    return f"x{change.ratio:,.1f}" if change.ratio >= 2 else f"{change.ratio - 1:+.2%}"
