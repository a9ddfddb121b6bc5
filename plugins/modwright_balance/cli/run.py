"""Running a study from the command line: choosing its mods, showing progress, printing its report."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from modwright import LoadError, Refusal
from modwright.cli import LoadRequest, check_mods, inert, language, print_json, print_table, say
from modwright.files import guard_output, write_atomic

from ..lab import Lab
from ..reports.page import is_report_page
from ..reports.report import Report, note_left_out
from ..studies.saving import require_writable
from ..studies.sides import Sides, paths_of, sides
from ..wording import messages


def run_study(
    study: Callable[..., Report],
    request: LoadRequest,
    output_format: str,
    html: Path | None,
    force: bool,
    game: str | None,
    workers: int | None,
    scheduler: str | None,
    **arguments: Any,
) -> None:
    if workers and scheduler:
        raise click.UsageError("--workers and --scheduler exclude each other.")
    if html:
        require_writable(html.parent)
        guard_output(html, is_report_page, force=force)
    if "output" in arguments:
        arguments["force"] = force
    chosen = Sides(list(request.mods), [], [])
    if "paths" in arguments:
        chosen = _sides(request, arguments.pop("paths"), arguments["against"])
        arguments["against"] = chosen.against
    content: dict[str, Any] = {"base": request.base, "plugins": request.plugin_names, "lang": language()}
    content["mod_list"] = request.mod_list
    with (
        _progress_bar() as progress,
        Lab(
            chosen.mods, game=game, workers=workers, scheduler=scheduler, progress=progress, **content
        ) as lab,
    ):
        report = study(lab, **arguments)
    if "against" in arguments:
        note_left_out(report, chosen.left_out)
    _deliver(report, output_format, html)


def _sides(request: LoadRequest, paths: Sequence[str], against: Sequence[str]) -> Sides:
    """The mods to measure, and those to compare them with. As for `check`, --mods only load beside PATH."""
    checked = check_mods(request, paths)
    if checked.content is None:
        raise LoadError(checked.diagnostics)
    loaded, measured = checked.content.mods.values(), {mod.id for mod in checked.mods}
    if not against:
        return sides(checked.content, measured)
    # The other side has its own version of the measured mods, so their dependents load on both.
    rest = paths_of(mod for mod in loaded if mod.id not in measured)
    return Sides(paths_of(loaded), [*rest, *against], [])


def _deliver(report: Report, output_format: str, html: Path | None) -> None:
    """A page that cannot be saved is an error, but the figures are still printed."""
    data = report.to_data(language())
    if output_format == "text":
        _print(report.outline(language()))
    if html:
        try:
            write_atomic(html, report.html(language()))
        except Refusal as refusal:
            if output_format == "text":
                raise
            data |= {"ok": False, "diagnostics": [one.to_json() for one in refusal.diagnostics(language())]}
        else:
            say(inert(messages.text("saved", path=html.as_posix())), err=True)
    if output_format == "json":
        print_json(data)
    if not data["ok"]:
        raise click.exceptions.Exit(1)


def _print(outline: dict[str, Any]) -> None:
    say(inert(outline["subtitle"]))
    for section in outline["sections"]:
        if section["rows"] or section["notes"]:
            say()
            say(inert(section["title"]), bold=True, underline=True)
        if section["rows"]:
            print_table(section["header"], section["rows"])
        for note in section["notes"]:
            say(inert(note))
    say()
    say(outline["note"], dim=True)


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
            bar.update(task, completed=done, total=asked or None)
            bar.tasks[0].finished_time = None  # Or the clock would stop with the first batch.

        yield advance
