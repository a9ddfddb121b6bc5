"""Running a study from the command line: choosing its mods, showing progress, printing its report."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from modwright import LoadError, Mod, Refusal
from modwright.cli import LoadRequest, check_mods, inert, language, print_json, print_table, say
from modwright.files import write_atomic

from ..lab import Lab
from ..reports.report import Report
from ..studies.saving import require_writable
from ..wording import messages


def run_study(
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
    mods: Sequence[str] = request.mods
    if "paths" in arguments:
        mods, arguments["against"] = _sides(request, arguments.pop("paths"), arguments["against"])
    content: dict[str, Any] = {"base": request.base, "plugins": request.plugin_names, "lang": language()}
    with (
        _progress_bar() as progress,
        Lab(mods, game=game, workers=workers, scheduler=scheduler, progress=progress, **content) as lab,
    ):
        report = study(lab, **arguments)
    _deliver(report, output_format, html)


def _sides(request: LoadRequest, paths: Sequence[str], against: Sequence[str]) -> tuple[list[str], list[str]]:
    """The mods to measure, and those to compare them with. As for `check`, --mods only load beside PATH."""
    checked = check_mods(request, paths)
    if checked.content is None:
        raise LoadError(checked.diagnostics)
    loaded, gone = checked.content.mods.values(), {mod.id for mod in checked.mods}
    for mod in () if against else loaded:
        if (gone - {"base"}) & mod.manifest.depends.keys():
            gone.add(mod.id)
    return _paths(loaded), [*_paths(mod for mod in loaded if mod.id not in gone), *against]


def _paths(mods: Iterable[Mod]) -> list[str]:
    return [str(mod.root.disk or mod.root.archive) for mod in mods if mod.id != "base"]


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


def _check_page_path(path: Path) -> None:
    require_writable(path.parent)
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
            bar.update(task, completed=done, total=asked or None)
            bar.tasks[0].finished_time = None  # Or the clock would stop with the first batch.

        yield advance
