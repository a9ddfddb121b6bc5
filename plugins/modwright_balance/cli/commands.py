"""The six commands. Each is a study's arguments as flags."""

from pathlib import Path

import click

from ..methods.metrics import AGGREGATORS, NORMALISERS
from ..methods.space import MAX_SEQUENCES
from ..studies import checking, choices, comparing, exploring, skills, sweeping, tuning
from . import options
from .options import Percent, choice_option, count_option, only_option, study_command

_MODS = """PATH is a mod folder, a zip, or a folder of those; with none, it is this folder if that is a mod.
Mods given by --mods load on both sides, so that only PATH is measured."""
_NUMBER = """KIND ID PATH names a number as a patch does, such as `treasure trial_pick rules.0.every`; it is
tried from half to twice its present value. With none, it is the game's difficulty, over its own range."""


@click.group()
def balance() -> None:
    """Have bots play, to measure what a mod does to the game.

    Start with `modwright balance compare PATH`.
    """


@balance.command(epilog=_MODS)
@options.mod_options
@click.option(
    "--id",
    "ids",
    multiple=True,
    metavar="ID",
    help="Measure only this item or talent, changed or not. Repeatable.",
)
@click.option("--all", "everything", is_flag=True, help="Measure every item and talent, changed or not.")
@options.with_option
@options.margin_option
@options.metric_option
@choice_option("--aggregate", AGGREGATORS, "How a --metric is summed up over the games.")
@choice_option("--normalise", NORMALISERS, "How a --metric is scaled across the rows.")
@study_command(comparing.compare)
def compare() -> None:
    """What did my mod change, and is it noise?

    Plays each new or changed item and talent against the game without it, on the same seeds.
    """


@balance.command(epilog=_NUMBER)
@options.axis_options
@count_option("--steps", 9, 2, 200, "Values to play, evenly spaced.")
@options.with_option
@options.metric_option
@study_command(sweeping.sweep)
def sweep() -> None:
    """How does the game respond to this number?

    Plays a range of its values, and finds where the game tips from won to lost.
    """


@balance.command(epilog=_NUMBER)
@options.axis_options
@click.option("--win-rate", type=Percent(10), default="50", show_default=True, help="The win rate to reach.")
@click.option(
    "-o", "--output", metavar="PATH", help="Save the answer as a patch, in this TOML file or mod folder."
)
@options.with_option
@study_command(tuning.tune)
def tune() -> None:
    """Which value gives the win rate I want?

    Exits with 1 if no value in the range gives it. Without --output, it changes no mod.
    """


@balance.command(epilog=_NUMBER)
@options.axis_options
@only_option(skills.PARTS)
@options.band_option
@count_option("--levels", 12, 2, 100, "Levels in a campaign, and trials in a learning curve.")
@choice_option("--growth", skills.GROWTHS, "How practice raises skill.")
@click.option(
    "--win-rate", type=Percent(), help="A learner's goal.  [default: halfway from no skill to perfect play]"
)
@options.with_option
@study_command(skills.skill)
def skill() -> None:
    """Who can beat it, and how should the levels rise?

    Plays bots of rising skill against a number that sets the difficulty.
    """


@balance.command()
@only_option(exploring.PARTS)
@count_option("--depth", exploring.DEPTH, 1, 200, "Actions in a sequence.")
@count_option(
    "--max-sequences",
    MAX_SEQUENCES,
    1,
    10**12,
    "Count exactly if there can be no more than this; else sample.",
)
@count_option("--walks", 2000, 1, 100_000, "Random sequences in a sample.")
@click.option(
    "--policies",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Also play the policies in this TOML file.",
)
@count_option("--max-pairs", choices.MAX_PAIRS, 1, 10_000, "The most pairs of items to try.")
@options.with_option
@options.margin_option
@study_command(exploring.explore)
def explore() -> None:
    """Are the choices real, or is one always best?

    Counts the sequences of actions, and sets ways to play, items and pairs of items against each other.
    """


def _limits(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> dict[str, int]:
    if any("=" not in text for text in given):
        raise click.BadParameter("write NAME=PERCENT, such as item-reliance=30.")
    pairs = (text.split("=", 1) for text in given)
    return {name.strip(): Percent(-1000).convert(value, parameter, context) for name, value in pairs}


@balance.command(epilog=_MODS)
@options.mod_options
@only_option(checking.GATES)
@options.band_option
@options.margin_option
@click.option(
    "--playtest-limit",
    "playtest_limits",
    multiple=True,
    metavar="NAME=PERCENT",
    callback=_limits,
    help="Warn when this playtest figure is higher, such as item-reliance=25. Repeatable.",
)
@click.option(
    "--full",
    is_flag=True,
    help="Play every gate on every seed, and count faults that the mods did not cause.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--audit", is_flag=True, help="Also measure how far the playability gate can be trusted.")
@study_command(checking.check)
def check() -> None:
    """Does the game still pass its gates?

    Exits with 1 if one fails. It plays only what the mods can affect, and only until a verdict is settled.
    """
