"""The commands that range over every monster."""

from collections.abc import Sequence

import click

from modwright.cli import format_option, print_table, say

from ..game import Game
from ..homes import UNUSED
from ..item_names import find_item
from ..kill import Killer
from ..monsters import DIFFICULTIES, SOURCE_KEYS
from ..wording import messages
from .options import (
    KIND,
    difficulty_option,
    game_options,
    home_option,
    killer_options,
    monster_option,
    quality_options,
    top_option,
)
from .views import TEXT_ROWS, WHO, columns, note_shown, one_in, print_records, warn_of_faults, who

_WHERE_KEYS = ("item", "name", "base", *SOURCE_KEYS, "chance", "expected")
_kind_option = click.option("--kind", "kinds", type=KIND, multiple=True, help="Only this kind. Repeatable.")


def _note_homeless(homeless: Sequence[str]) -> None:
    if names := [key for key in homeless if key not in UNUSED]:
        say(messages.text("homeless", names=names), err=True)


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
    rows = game.where(
        item,
        killer=killer,
        quality=quality,
        difficulties=difficulties,
        kinds=kinds,
        monster=monster,
        before_fallback=before_fallback,
    )
    shown = rows[: top or (TEXT_ROWS if output_format == "text" else None)]
    homeless = game.left_out(difficulties=difficulties, kinds=kinds)
    homeless = [key for key in homeless if not monster or key == game.monster(monster)["monster"]]
    if output_format != "text":
        counted = {"quality": quality, "before_fallback": before_fallback}
        about = {**vars(killer), **counted, "total": len(rows), "left_out": homeless}
        print_records([row.as_dict() for row in shown], output_format, about, _WHERE_KEYS)
    elif not rows:
        is_narrowed = monster or kinds or set(difficulties) != set(DIFFICULTIES)
        say(
            messages.text(
                "no_such_source" if is_narrowed else "no_source",
                name=world.name_of(find_item(world, item)[0]),
            )
        )
    else:
        say(messages.text("where_heading", name=rows[0].name, **vars(killer)), bold=True)
        table = (
            [*source, one_in(row.chance), *(f"{row.kills_for(confidence):,}" for confidence in (0.5, 0.9))]
            for row, source in zip(shown, who([row.extra for row in shown]), strict=True)
        )
        print_table(columns(*WHO, "odds", "half", "most"), table, right=[len(WHO)])
        if any(row.extra["kind"] == "quest" for row in shown):
            say(messages.text("quest_kills"), err=True)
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

    def has_text(value: object) -> bool:
        return isinstance(value, str) and text.casefold() in value.casefold()

    every = game.sources(difficulties=difficulties, kinds=kinds)
    found = [source for source in every if any(map(has_text, source.values()))]
    homeless = list(filter(has_text, game.left_out(difficulties=difficulties, kinds=kinds)))
    if output_format == "text":
        table = ([each["monster"], *who([each])[0], each["treasure_class"]] for each in found)
        print_table(columns("id", *WHO, "class"), table)
    else:
        print_records(found, output_format, {"left_out": homeless}, SOURCE_KEYS)
    _note_homeless(homeless)
