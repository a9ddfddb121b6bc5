"""The six commands. Each is a study's arguments as flags."""

from pathlib import Path

import click

from ..methods.metrics import AGGREGATORS, NORMALISERS
from ..methods.space import CAP
from ..studies import checking, choices, comparing, exploring, skills, sweeping, tuning
from .options import (
    Percent,
    against_option,
    axis_options,
    band_option,
    choice_option,
    margin_option,
    metric_option,
    study_command,
    with_option,
)


@click.group()
def balance() -> None:
    """Have bots play, to measure what a mod does to the game.

    Start with `modwright balance compare --mods PATH`.
    """


@balance.command()
@click.argument("only", nargs=-1, metavar="[ID]...")
@click.option("--all", "everything", is_flag=True, help="Measure every item and talent, changed or not.")
@against_option
@with_option
@margin_option
@metric_option
@choice_option("--aggregate", "aggregator", AGGREGATORS, "How a --metric is summed up.", default="mean")
@choice_option("--normalise", "normaliser", NORMALISERS, "How a --metric is scaled.", default="none")
@study_command(comparing.compare)
def compare() -> None:
    """What did my mod change, and is it noise?

    Plays each new or changed item and talent (or each ID) against the game without it, on the same seeds.
    """


@balance.command()
@axis_options
@click.option("--steps", type=click.IntRange(2, 200), default=9, show_default=True, help="Values to play.")
@with_option
@metric_option
@study_command(sweeping.sweep)
def sweep() -> None:
    """How does the game respond to this number?

    The number is addressed as a patch addresses it: `treasure trial_pick rules.0.every`. The default is
    the game's difficulty.
    """


@balance.command()
@axis_options
@click.option("--target", type=Percent(10), default="50", show_default=True, help="The win rate to reach.")
@click.option("--write", metavar="PATH", help="Save the answer as a patch, in this TOML file or mod folder.")
@with_option
@study_command(tuning.tune)
def tune() -> None:
    """Which value gives the win rate I want?

    The number is addressed as for `sweep`. Exits with 1 if no value in the range gives it.
    """


@balance.command()
@axis_options
@choice_option("--only", "parts", skills.PARTS, "Run only this part. Repeatable.", multiple=True)
@band_option
@click.option(
    "--levels", type=click.IntRange(2, 100), default=12, show_default=True, help="Levels in a campaign."
)
@choice_option(
    "--growth", "growth", ("exponential", "power"), "How practice raises skill.", default="exponential"
)
@click.option("--target", type=Percent(), help="A learner's goal.  [default: halfway from floor to ceiling]")
@with_option
@study_command(skills.skill)
def skill() -> None:
    """Who can beat it, and how should the levels rise?

    The difficulty is addressed as for `sweep`.
    """


@balance.command()
@choice_option("--only", "parts", exploring.PARTS, "Run only this part. Repeatable.", multiple=True)
@click.option(
    "--depth",
    type=click.IntRange(1, 200),
    default=exploring.DEPTH,
    show_default=True,
    help="Actions in a sequence.",
)
@click.option(
    "--cap", type=click.IntRange(1), default=CAP, show_default=True, help="Sample beyond this many sequences."
)
@click.option(
    "--walks", type=click.IntRange(1), default=2000, show_default=True, help="Random walks in a sample."
)
@click.option(
    "--policies",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A TOML file of your own policies.",
)
@click.option(
    "--pairs",
    type=click.IntRange(1),
    default=choices.PAIRS,
    show_default=True,
    help="The most pairs of items to try.",
)
@with_option
@margin_option
@study_command(exploring.explore)
def explore() -> None:
    """Are the choices real, or is one always best?"""


def _limits(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> dict[str, int]:
    if any("=" not in text for text in given):
        raise click.BadParameter("write NAME=PERCENT, such as item-reliance=30.")
    pairs = (text.split("=", 1) for text in given)
    return {name.strip(): Percent(-1000).convert(value, parameter, context) for name, value in pairs}


@balance.command()
@choice_option("--only", "only", checking.GATES, "Run only this gate. Repeatable.", multiple=True)
@against_option
@band_option
@margin_option
@click.option(
    "--limit",
    "limits",
    multiple=True,
    metavar="NAME=PERCENT",
    callback=_limits,
    help="Set a playtest figure's limit. Repeatable.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--audit", is_flag=True, help="Also measure how far the playability gate can be trusted.")
@study_command(checking.check)
def check() -> None:
    """Does the game still pass its gates?

    Exits with 1 if one fails.
    """
