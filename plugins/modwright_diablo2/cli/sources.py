"""The commands that range over every monster."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import click

from modwright.cli import format_option, print_table, progress, say

from ..diff import DEFAULT_QUALITIES, Change, Diff, compare_games
from ..game import Game
from ..homes import UNUSED
from ..kill import Killer
from ..monsters import DIFFICULTIES
from ..wording import messages
from .options import (
    DIFFICULTY,
    KIND,
    QUALITY,
    GameRequest,
    game_options,
    home_option,
    killer_options,
    quality_options,
    request_options,
)
from .views import columns, one_in, print_records, warn_of_faults, word

_TEXT_ROWS = 30
_DIFF_ROWS = 10_000
_FEW_MONSTERS = 8

_difficulty_option = click.option(
    "--difficulty",
    "difficulties",
    type=DIFFICULTY,
    multiple=True,
    default=DIFFICULTIES,
    help="Only this one.",
)
_kind_option = click.option("--kind", "kinds", type=KIND, multiple=True, help="Only this kind. Repeatable.")


def _homeless(game: Game, difficulties: Sequence[str], kinds: Sequence[str] = ()) -> list[str]:
    if kinds and "superunique" not in kinds:
        return []
    return list(dict.fromkeys(key for each in difficulties for key in game.monsters.homeless(each)))


def _footnotes(shown: int, total: int, homeless: Sequence[str]) -> None:
    if shown < total:
        say(messages.text("shown", shown=shown, total=total), err=True)
    if names := [key for key in homeless if key not in UNUSED]:
        say(messages.text("homeless", names=names), err=True)


def _who(source: Mapping[str, object]) -> list[object]:
    # With no area to tell them apart, namesakes such as the two Diablos need their ids.
    where = source["area_name"] or f"[{source['monster']}]"
    return [
        source["monster_name"],
        word(source["kind"]),
        word(source["difficulty"]),
        where,
        source["monster_level"],
    ]


_WHO = ("monster", "kind", "difficulty", "area", "level")


@click.command()
@click.argument("item")
@home_option
@game_options
@_difficulty_option
@_kind_option
@killer_options
@quality_options
@click.option(
    "--top", type=click.IntRange(1), help=f"How many to list.  [default: {_TEXT_ROWS} as text, else all]"
)
@format_option("text", "json", "csv")
def where(
    game: Game,
    item: str,
    difficulties: Sequence[str],
    kinds: Sequence[str],
    killer: Killer,
    quality: str,
    before_fallback: bool,
    top: int | None,
    output_format: str,
) -> None:
    """List every source of an item, best first.

    ITEM is an item code, the index of a unique or set item, or a display name.
    """
    warn_of_faults(game)
    sources = game.sources(difficulties, kinds)
    rows = game.where(item, killer, quality=quality, sources=sources, before_fallback=before_fallback)
    shown = rows[: top or (_TEXT_ROWS if output_format == "text" else None)]
    homeless = _homeless(game, difficulties, kinds)
    if output_format != "text":
        about = {**vars(killer), "total": len(rows), "left_out": homeless}
        print_records([row.as_dict() for row in shown], output_format, about)
    elif not rows:
        say(messages.text("no_source", name=item))
    else:
        say(messages.text("where_heading", name=rows[0].name, **vars(killer)), bold=True)
        table = (
            [
                *_who(row.extra),
                one_in(row.chance),
                *(f"{row.kills_for(confidence):,}" for confidence in (0.5, 0.9)),
            ]
            for row in shown
        )
        print_table(columns(*_WHO, "odds", "half", "most"), table, right=[len(_WHO)])
    _footnotes(len(shown), len(rows), homeless)


@click.command()
@click.argument("text", default="")
@home_option
@game_options
@_difficulty_option
@_kind_option
@format_option("text", "json", "csv")
def monsters(
    game: Game, text: str, difficulties: Sequence[str], kinds: Sequence[str], output_format: str
) -> None:
    """List who can be killed where, with the level and the treasure class of each.

    TEXT keeps only those whose id, name, area or class has it.
    """
    found = [
        source
        for source in game.sources(difficulties, kinds)
        if any(
            text.casefold() in value.casefold()
            for value in source.as_dict().values()
            if isinstance(value, str)
        )
    ]
    homeless = [key for key in _homeless(game, difficulties, kinds) if text.casefold() in key.casefold()]
    if output_format == "text":
        table = ([source.monster, *_who(source.as_dict()), source.treasure_class.name] for source in found)
        print_table(columns("id", *_WHO, "class"), table)
    else:
        print_records([source.as_dict() for source in found], output_format, {"left_out": homeless})
    _footnotes(0, 0, homeless)


@click.command()
@click.argument("old")
@click.argument("new")
@home_option
@request_options
@click.option("--monster", metavar="ID", help="Only this monster.")
@_difficulty_option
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
    help=f"How many to list.  [default: {_TEXT_ROWS} as text, else {_DIFF_ROWS}]",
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
    the tables that it changed, and there are no --tables, it lies over OLD.
    """
    before = _adding(wanted, old)
    games = [before.open(), _adding(wanted, new).open()]
    if not games[1].is_whole:
        games[1] = _adding(before, new).open()
    warn_of_faults(games[1])
    top = top or (_TEXT_ROWS if output_format == "text" else _DIFF_ROWS)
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
        print_records([change.as_dict() for change in found.changes], output_format, about)
    _footnotes(len(found.changes), found.total, [])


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
    who = names if len(names) <= _FEW_MONSTERS else messages.text("monster_count", count=len(names))
    say(messages.text("diff_heading", total=found.total, sources=len(found.sources), monsters=who), bold=True)
    table = (
        [
            *_who(change.source.as_dict()),
            change.new.name,
            one_in(change.old.chance),
            one_in(change.new.chance),
            _size(change),
        ]
        for change in found.changes
    )
    right = range(len(_WHO) + 1, len(_WHO) + 4)
    print_table(columns(*_WHO, "item", "old", "new", "change"), table, right=right)


def _size(change: Change) -> str:
    if change.ratio is None:
        return ""
    return f"x{change.ratio:,.1f}" if change.ratio >= 2 else f"{change.ratio - 1:+.2%}"
