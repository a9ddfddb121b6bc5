"""The flags that the balance commands share."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterable
from contextlib import suppress
from decimal import Decimal, DecimalException
from pathlib import Path
from typing import Any

import click

from modwright.cli import force_option, format_option, inert, load_options

from ..protocol import Axis
from ..reports.report import Report
from ..wording import messages
from .run import run_study

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
MOST_SEEDS = 100
"""Times a command's default."""


class Percent(click.ParamType[int]):
    """Typed as a percentage, passed on as per mille."""

    name = "percent"

    def __init__(self, least: int = 0) -> None:
        self.least = least

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(DecimalException):
            tenths = Decimal(str(value).strip().rstrip("%％")) * 10
            if self.least <= tenths <= 1000 and tenths == int(tenths):
                return int(tenths)
        least = f"{self.least / 10:g}"
        raise click.BadParameter(inert(messages.text("not_a_percentage", value=repr(value), least=least)))


def stacked(*decorators: Decorator) -> Decorator:
    return lambda command: functools.reduce(lambda inner, outer: outer(inner), reversed(decorators), command)


def _ordered(context: click.Context, parameter: click.Parameter, band: tuple[int, int]) -> tuple[int, int]:
    if band[0] > band[1]:
        raise click.BadParameter("give the lower rate first.")
    return band


def _axis(context: click.Context, parameter: click.Parameter, words: tuple[str, ...]) -> Axis | None:
    if words and len(words) != 3:
        raise click.UsageError(
            "Give KIND ID PATH, such as `treasure trial_pick rules.0.every`. Mods go after --mods."
        )
    return Axis(words[0], words[1], words[2]) if words else None


axis_options = stacked(
    click.argument("axis", nargs=-1, metavar="[KIND ID PATH]", callback=_axis),
    click.option("--from", "low", type=int, metavar="N", help="The lowest value to try."),
    click.option("--to", "high", type=int, metavar="N", help="The highest value to try."),
)
with_option = click.option(
    "--with",
    "taking",
    multiple=True,
    metavar="ID",
    help="An item or talent to take into every run. Repeatable.",
)
mod_options = stacked(
    click.argument("paths", nargs=-1, metavar="[PATH]..."),
    click.option(
        "--against",
        multiple=True,
        metavar="PATH",
        help="Compare with these mods, such as your last release. Repeatable.",
    ),
)
margin_option = click.option(
    "--margin",
    type=Percent(),
    default="3",
    show_default=True,
    help="A change in win rate within this many points doesn't matter.",
)
band_option = click.option(
    "--band",
    type=Percent(),
    nargs=2,
    metavar="LOW HIGH",
    default=("30", "70"),
    show_default=True,
    callback=_ordered,
    help="The lowest and highest good win rate, in percent.",
)
metric_option = click.option(
    "--metric",
    "metrics",
    multiple=True,
    metavar="FIELD",
    help="Also measure this count, such as guesses or rounds. Repeatable.",
)


def choice_option(flag: str, words: Iterable[str], summary: str) -> Decorator:
    """The first word is the default."""
    choice = click.Choice(list(words), case_sensitive=False)
    return click.option(flag, type=choice, default=choice.choices[0], show_default=True, help=summary)


def only_option(parts: Iterable[str]) -> Decorator:
    choice = click.Choice(list(parts), case_sensitive=False)
    return click.option("--only", type=choice, multiple=True, help="Run only this part. Repeatable.")


def count_option(flag: str, default: int, least: int, most: int, summary: str) -> Decorator:
    kind = click.IntRange(least, most)
    return click.option(flag, type=kind, default=default, show_default=True, metavar="N", help=summary)


def study_command(study: Callable[..., Report]) -> Decorator:
    """Make a command run a study. Its own flags are named after the study's arguments."""
    seeds = inspect.signature(study).parameters["seeds"].default
    options = stacked(
        count_option("--seeds", seeds, 1, MOST_SEEDS * seeds, "Games to play for each figure."),
        click.option("--pool", default="default", metavar="NAME", help="Any other name gives fresh seeds."),
        click.option("--bot", metavar="NAME", help="Who plays.  [default: the game's best]"),
        click.option("--game", metavar="NAME", help="Which game, if the content serves several."),
        click.option(
            "--html", type=click.Path(dir_okay=False, path_type=Path), help="Also save a page with charts."
        ),
        force_option,
        click.option(
            "--workers",
            type=click.IntRange(1),
            metavar="N",
            help="Processes to play in. The default, and the most, is one for each core.",
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
        format_option(),
        load_options,
    )
    return lambda command: options(functools.wraps(command)(lambda **given: run_study(study, **given)))
