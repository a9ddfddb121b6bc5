"""The commands that range over every monster."""

from collections.abc import Mapping, Sequence

import click

from modwright.cli import format_option, print_table, say
from modwright_odds import OddsRow

from ..game import Game
from ..homes import UNUSED
from ..item_names import find_item
from ..source import DIFFICULTIES, SOURCE_KEYS, Killer
from ..where import Search
from ..where import where as search_sources
from ..wording import messages, some_of
from .options import (
    KIND,
    difficulty_option,
    game_options,
    home_option,
    killer_options,
    monster_option,
    quality_options,
    terror_option,
    top_option,
)
from .views import (
    TEXT_ROWS,
    WHO,
    assumed,
    columns,
    how,
    note_shown,
    one_in,
    print_records,
    warn_of_faults,
    who,
)

_WHERE_KEYS = ("item", "name", "base", *SOURCE_KEYS, "chance", "expected")
_kind_option = click.option("--kind", "kinds", type=KIND, multiple=True, help="Only this kind. Repeatable.")


def _note_left_out(names: Sequence[str]) -> None:
    if names:
        say(messages.text("homeless", names=some_of(names)), err=True)


def _worth_naming(left_out: Mapping[str, float], rows: Sequence[OddsRow], shown: int) -> list[str]:
    """Those that might have been among the rows shown; of the game's unused ones, any that would lead."""
    best = rows[0].chance if rows else 0
    last = rows[shown - 1].chance if shown < len(rows) else 0
    return [key for key, chance in left_out.items() if chance > (best if key in UNUSED else last)]


@click.command()
@click.argument("item")
@home_option
@game_options
@monster_option
@difficulty_option
@_kind_option
@killer_options
@quality_options
@top_option(f"List only the best N.  [default: {TEXT_ROWS} as text, else all]")
@format_option("text", "json", "csv")
def where(
    game: Game,
    item: str,
    monster: str | None,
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
    world = game._world
    warn_of_faults(world)
    found = search_sources(
        world, Search(item, quality, killer, difficulties, kinds, monster, before_fallback)
    )
    rows = found.rows
    about = {**vars(killer), **world.about(), "assumptions": assumed(found.assumptions)}
    shown = rows[: top or (TEXT_ROWS if output_format == "text" else None)]
    if output_format != "text":
        counted = {"quality": quality, "before_fallback": before_fallback}
        about |= {**counted, "total": len(rows), "left_out": list(found.left_out)}
        print_records([row.as_dict() for row in shown], output_format, about, _WHERE_KEYS)
    elif not rows:
        is_narrowed = monster or kinds or set(difficulties) != set(DIFFICULTIES)
        say(
            messages.text(
                "no_such_source" if is_narrowed else "no_source",
                name=world.name_of(find_item(world, item)[0]),
            )
        )
        if killer.terror_level is None and world.has_terror_classes:
            say(messages.text("try_terror"), err=True)
    else:
        say(messages.text("where_heading", name=rows[0].name, how=how(about)), bold=True)
        table = (
            [*source, one_in(row.chance), *(f"{row.kills_for(confidence):,}" for confidence in (0.5, 0.9))]
            for row, source in zip(shown, who([row.extra for row in shown]), strict=True)
        )
        print_table(columns(*WHO, "odds", "half", "most"), table, right=[len(WHO)])
        if any(row.extra["kind"] == "quest" for row in shown):
            say(messages.text("quest_kills"), err=True)
    note_shown(len(shown), len(rows))
    _note_left_out(_worth_naming(found.left_out, rows, len(shown)))


@click.command()
@click.argument("text", default="")
@home_option
@game_options
@difficulty_option
@_kind_option
@terror_option
@format_option("text", "json", "csv")
def monsters(
    game: Game,
    text: str,
    difficulties: Sequence[str],
    kinds: Sequence[str],
    terror: int | None,
    output_format: str,
) -> None:
    """List who can be killed where, with the level and the treasure class of each.

    TEXT keeps only those whose id, name, area or class has it.
    """

    def has_text(value: object) -> bool:
        return isinstance(value, str) and text.casefold() in value.casefold()

    every = game.sources(difficulties=difficulties, kinds=kinds, killer=Killer(terror_level=terror))
    found = [source for source in every if any(map(has_text, source.values()))]
    homeless = list(filter(has_text, game.left_out(difficulties=difficulties, kinds=kinds)))
    if output_format == "text":
        table = ([each["monster"], *who([each])[0], each["treasure_class"]] for each in found)
        print_table(columns("id", *WHO, "class"), table)
    else:
        print_records(found, output_format, {"left_out": homeless}, SOURCE_KEYS)
    _note_left_out([key for key in homeless if key not in UNUSED])
