"""What the balance commands share: their flags, and running a study with progress and a clean stop."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal, DecimalException
from pathlib import Path
from typing import Any

import click

from modwright import Refusal, write_atomic
from modwright.cli import LoadRequest, format_option, inert, language, load_options, print_json, say

from ..lab import Lab
from ..protocol import Axis
from ..reports.report import Report
from ..reports.terminal import print_report
from ..wording import messages

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
INTERRUPTED = 130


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
        raise click.BadParameter(f"{value!r} is not a percentage from {least} to 100, such as 50 or 52.5.")


def stacked(*decorators: Decorator) -> Decorator:
    return lambda command: functools.reduce(lambda inner, outer: outer(inner), reversed(decorators), command)


def _ordered(context: click.Context, parameter: click.Parameter, band: tuple[int, int]) -> tuple[int, int]:
    if band[0] > band[1]:
        raise click.BadParameter("give the lower rate first.")
    return band


def _axis(context: click.Context, parameter: click.Parameter, words: tuple[str, ...]) -> Axis | None:
    if words and len(words) != 3:
        raise click.UsageError("An axis is KIND ID PATH, such as: treasure trial_pick rules.0.every")
    return Axis(words[0], words[1], words[2]) if words else None


axis_options = stacked(
    click.argument("axis", nargs=-1, metavar="[KIND ID PATH]", callback=_axis),
    click.option("--from", "low", type=int, help="The lowest value.  [default: half the present one]"),
    click.option("--to", "high", type=int, help="The highest value.  [default: twice the present one]"),
)
with_option = click.option(
    "--with",
    "taking",
    multiple=True,
    metavar="ID",
    help="An item or talent to take into every run. Repeatable.",
)
against_option = click.option(
    "--against", multiple=True, metavar="PATH", help="The mods to compare with.  [default: base alone]"
)
margin_option = click.option(
    "--margin", type=Percent(), default="3", show_default=True, help="Points of win rate that don't matter."
)
band_option = click.option(
    "--band",
    type=Percent(),
    nargs=2,
    default=("30", "70"),
    show_default=True,
    callback=_ordered,
    help="The lowest and highest good win rate.",
)
metric_option = click.option(
    "--metric",
    "metrics",
    multiple=True,
    metavar="FIELD",
    help="Also measure this count of the game's. Repeatable.",
)


def choice_option(flag: str, name: str, words: Any, summary: str, **more: Any) -> Decorator:
    return click.option(
        flag, name, type=click.Choice(list(words), case_sensitive=False), help=summary, **more
    )


def study_command(study: Callable[..., Report]) -> Decorator:
    """Make a command run a study. Its own flags are named after the study's arguments."""
    seeds = inspect.signature(study).parameters["seeds"].default
    options = stacked(
        click.option(
            "--seeds",
            type=click.IntRange(1, 10**7),
            default=seeds,
            show_default=True,
            help="Runs for each figure.",
        ),
        click.option(
            "--pool",
            default="default",
            metavar="NAME",
            help="The pool of seeds; another name gives fresh ones.",
        ),
        click.option("--bot", metavar="NAME", help="Who plays.  [default: the game's best]"),
        click.option("--game", metavar="NAME", help="Which game, if the content serves several."),
        click.option(
            "--html", type=click.Path(dir_okay=False, path_type=Path), help="Also save a page with charts."
        ),
        click.option(
            "--workers", type=click.IntRange(1, 1024), help="Processes.  [default: one for each core]"
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
        format_option(),
        load_options,
    )

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        return options(functools.wraps(command)(lambda **arguments: _run(study, **arguments)))

    return decorate


def _run(
    study: Callable[..., Report],
    request: LoadRequest,
    output_format: str,
    html: Path | None,
    game: str | None,
    workers: int | None,
    scheduler: str | None,
    **arguments: Any,
) -> None:
    if workers and scheduler:
        raise click.UsageError("--workers and --scheduler exclude each other.")
    if html:
        _check_page_path(html)
    content: dict[str, Any] = {"base": request.base, "plugins": request.plugin_names, "lang": language()}
    try:
        with (
            _progress_bar() as progress,
            Lab(
                request.mods, game=game, workers=workers, scheduler=scheduler, progress=progress, **content
            ) as lab,
        ):
            report = study(lab, **arguments)
    except KeyboardInterrupt:
        say(messages.text("interrupted"), err=True)
        raise click.exceptions.Exit(INTERRUPTED) from None
    if output_format == "json":
        print_json(report.to_data(language()))
    else:
        print_report(report)
    if html:
        write_atomic(html, report.html(language()))
        say(inert(messages.text("saved", path=html.as_posix())), err=True)
    if not report.ok:
        raise click.exceptions.Exit(1)


def _check_page_path(path: Path) -> None:
    if not path.parent.is_dir():
        raise Refusal(messages.text("no_folder", path=path.parent.as_posix()))
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if b"<html" not in file.read(200).lower():
                raise Refusal(messages.text("not_a_page", path=path.as_posix()))


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """The kernel's bar has a fixed total, and a search's total grows."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    parts = (inert(messages.text("playing")), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*parts, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)

        def advance(done: int, asked: int) -> None:
            bar.update(task, completed=done, total=asked)
            bar.tasks[0].finished_time = None  # Or the clock would stop with the first batch.

        yield advance
