"""`d2 farm`."""

from collections.abc import Sequence
from typing import Any, BinaryIO

import click

from modwright.cli import format_option, print_table, say
from modwright_odds import OddsRow, print_odds, ranked

from ..farming import CONFIDENCES, Run
from ..game import DIFF_QUALITIES, Game
from ..item_names import Selection
from ..source import MAX_PLAYERS
from ..wording import messages
from .options import MAGIC_FIND, QUALITY, game_options, item_option, terror_option, top_option
from .views import TEXT_ROWS, assumed, columns, note_shown, one_in, source_line, warn_of_faults

# The reader refuses a larger file, and need not be handed all of an endless one.
_MOST_BYTES = 64 << 20


@click.command()
@click.argument("file", type=click.File("rb"))
@game_options
@item_option
@click.option(
    "--quality",
    "qualities",
    type=QUALITY,
    multiple=True,
    help="Count only these. Repeatable.  [default: any, unique, set]",
)
@click.option("--players", type=click.IntRange(1, MAX_PLAYERS), help="Players in the game, or /players.")
@click.option("--mf", type=MAGIC_FIND, help="Magic find, in percent.")
@terror_option
@top_option(f"List only the likeliest N.  [default: {TEXT_ROWS} as text, else all]")
@format_option("text", "json", "csv")
def farm(
    game: Game,
    file: BinaryIO,
    items: Sequence[str],
    qualities: Sequence[str],
    top: int | None,
    output_format: str,
    **settings: int | None,
) -> None:
    """Compute each item's chance in a farming run, and the hours that it takes to find.

    FILE is TOML: a [[kill]] for each monster or chest, with its count and minutes. Flags replace the
    settings at the top of the file.
    """
    # Its models would slow the start of every other command.
    from ..run_file import read_run

    world = game._world
    warn_of_faults(world)
    overrides = {key: value for key, value in settings.items() if value is not None}
    run = read_run(world, file.read(_MOST_BYTES), str(getattr(file, "name", "-")), overrides)
    wanted = Selection.of(items, world)
    counted = qualities or (wanted.qualities("any") if items else DIFF_QUALITIES)
    rows = ranked(
        row
        for quality in dict.fromkeys(counted)
        for row in run.odds(quality=quality)
        if wanted.holds(row.item, row.extra["base"])
    )
    about: dict[str, Any] = run.about() | {"assumptions": assumed(run.assumptions())}
    if output_format == "text":
        _print_run(run, rows[: top or TEXT_ROWS])
        note_shown(top or TEXT_ROWS, len(rows))
    else:
        print_odds(rows, output_format, about=about, top=top)


def _print_run(run: Run, rows: Sequence[OddsRow]) -> None:
    about = run.about()
    name = about["name"] or messages.text("a_run")
    say(messages.text("run_heading", name=name, minutes=f"{about['minutes']:,g}"), bold=True)
    for kill in about["kills"]:
        say(messages.text("run_step", count=f"{kill['count']:,g}", kill=source_line(kill)))
    if not rows:
        say(messages.text("run_drops_nothing"))
        return
    table = (
        [
            row.name or row.item,
            messages.text(f"counted_{row.extra['quality']}"),
            one_in(row.chance),
            f"{row.expected:.3g}" if row.expected >= 0.001 else f"{row.expected:.2e}",
            *(f"{row.extra[f'runs_{percent}']:,}" for percent in CONFIDENCES),
            *(_hours(row.extra[f"hours_{percent}"]) for percent in CONFIDENCES),
        ]
        for row in rows
    )
    header = columns("item", "quality", "run_odds", "per_run", "runs_half", "most", "hours_half", "most")
    print_table(header, table, right=range(2, len(header)))


def _hours(hours: Any) -> str:
    return f"{hours:,.0f}" if hours >= 100 else f"{hours:.3g}"
