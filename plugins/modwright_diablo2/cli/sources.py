"""The commands that range over every monster."""

from collections.abc import Sequence

import click

from modwright.cli import format_option, print_table, say

from ..game import Game
from ..homes import UNUSED
from ..kill import Killer
from ..monsters import SOURCE_KEYS
from ..where import find_item
from ..wording import messages
from .options import (
    KIND,
    difficulty_option,
    game_options,
    home_option,
    killer_options,
    quality_options,
)
from .views import TEXT_ROWS, WHO, columns, note_shown, one_in, print_records, warn_of_faults, who

_WHERE_KEYS = ("item", "name", "base", *SOURCE_KEYS, "chance", "expected")
_kind_option = click.option("--kind", "kinds", type=KIND, multiple=True, help="Only this kind. Repeatable.")


def _homeless(game: Game, difficulties: Sequence[str], kinds: Sequence[str] = ()) -> list[str]:
    if kinds and "superunique" not in kinds:
        return []
    return list(dict.fromkeys(key for each in difficulties for key in game.monsters.homeless(each)))


def _note_homeless(homeless: Sequence[str]) -> None:
    if names := [key for key in homeless if key not in UNUSED]:
        say(messages.text("homeless", names=names), err=True)


@click.command()
@click.argument("item")
@home_option
@game_options
@difficulty_option
@_kind_option
@killer_options
@quality_options
@click.option(
    "--top", type=click.IntRange(1), help=f"How many to list.  [default: {TEXT_ROWS} as text, else all]"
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

    ITEM is an item code, the index of a unique or set item, a rune such as Ber, or a display name.
    """
    warn_of_faults(game)
    sources = game.sources(difficulties, kinds)
    rows = game.where(item, killer, quality=quality, sources=sources, before_fallback=before_fallback)
    shown = rows[: top or (TEXT_ROWS if output_format == "text" else None)]
    homeless = _homeless(game, difficulties, kinds)
    if output_format != "text":
        about = {**vars(killer), "total": len(rows), "left_out": homeless}
        print_records([row.as_dict() for row in shown], output_format, about, _WHERE_KEYS)
    elif not rows:
        say(messages.text("no_source", name=game.name_of(find_item(game, item)[0])))
    else:
        say(messages.text("where_heading", name=rows[0].name, **vars(killer)), bold=True)
        table = (
            [
                *who(row.extra),
                one_in(row.chance),
                *(f"{row.kills_for(confidence):,}" for confidence in (0.5, 0.9)),
            ]
            for row in shown
        )
        print_table(columns(*WHO, "odds", "half", "most"), table, right=[len(WHO)])
    note_shown(len(shown), len(rows))
    _note_homeless(homeless)


@click.command()
@click.argument("text", default="")
@home_option
@game_options
@difficulty_option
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
        table = ([source.monster, *who(source.as_dict()), source.treasure_class.name] for source in found)
        print_table(columns("id", *WHO, "class"), table)
    else:
        records = [source.as_dict() for source in found]
        print_records(records, output_format, {"left_out": homeless}, SOURCE_KEYS)
    _note_homeless(homeless)
