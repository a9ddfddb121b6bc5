"""`modwright test`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import click

from modwright import Diagnostic, Finding, Note, Refusal
from modwright.cli import (
    LoadRequest,
    check_mods,
    force_option,
    format_option,
    inert,
    is_default,
    language,
    load_options,
    print_diagnostics,
    say,
)
from modwright.files import diagnose

from ..scenarios.reading import mod_holding
from ..scenarios.runner import Outcome, Runner
from ..scenarios.suite import SUITE, guard_suite, write_suite
from ..wording import messages


@click.command("test")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "-k", "only", metavar="TEXT", default="", help="Only scenarios with TEXT in their or their file's name."
)
@click.option("--trace", is_flag=True, help="Show each scenario's whole trace, also if it passes.")
@click.option(
    "--export",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write each scenario that passes into DIR, as calls and results for another engine.",
)
@force_option
@format_option("text", "json", "github", "sarif")
@load_options
def test_command(
    paths: tuple[str, ...],
    only: str,
    trace: bool,
    export: Path | None,
    force: bool,
    output_format: str,
    request: LoadRequest,
) -> None:
    """Play the scenarios in each mod's tests/ folder on the real engine.

    PATH is a mod folder, a zip, a folder of those, or one scenario file. With none, it is this folder
    if that is a mod. Each mod is played with those that it builds on, and with any that --mods gives.
    """
    if export:
        guard_suite(export, force)
    owners = {path: mod_holding(Path(path)) for path in paths}
    checked = check_mods(request, [str(owner or path) for path, owner in owners.items()], on_error="skip")
    errors = [found for found in checked.diagnostics if found.severity == "error"]
    chosen = _chooser(owners, only)
    # The mods of modwright.toml are neighbours too: only those given by --mods are played with every mod.
    apart = tuple(checked.content.mods.values()) if is_default("mods") else checked.mods
    runners = (
        Runner(checked.content, mod, apart=apart, whole_trace=trace, record=bool(export))
        for mod in checked.mods
    )
    outcomes = [outcome for runner in runners for outcome in runner.run_all(chosen)]
    if only and not (outcomes or errors):
        raise Refusal(messages.text("test_no_match", text=only))
    exported = write_suite(export, outcomes, force) if export else 0
    _print_results(outcomes, errors, checked.content.skipped, output_format)
    if export and output_format != "json":
        said = messages.text("test_exported", count=exported, file=(export / SUITE).as_posix())
        say(inert(said), err=output_format != "text")
    raise click.exceptions.Exit(1 if errors or any(outcome.findings for outcome in outcomes) else 0)


def _chooser(owners: Mapping[str, Path | None], only: str) -> Callable[[str, str], bool]:
    """Tells by file and name whether a scenario is wanted. `owners` has the mod of each scenario file."""
    files = {Path(path).resolve() for path, owner in owners.items() if owner}
    narrowed = {owner.resolve() for owner in owners.values() if owner}

    def is_chosen(file: str, name: str) -> bool:
        real = Path(file).resolve()
        is_named = real in files or narrowed.isdisjoint(real.parents)
        return is_named and only.casefold() in f"{real.name} {name}".casefold()

    return is_chosen


def _print_results(
    outcomes: list[Outcome], errors: list[Diagnostic], skipped: Sequence[str], output_format: str
) -> None:
    failed = sum(bool(outcome.findings) for outcome in outcomes)
    counts = {"passed": len(outcomes) - failed, "failed": failed}
    if output_format == "json":
        findings = [finding for outcome in outcomes for finding in outcome.findings]
        extra: dict[str, object] = {**counts, "skipped": skipped, "scenarios": list(map(_as_json, outcomes))}
        print_diagnostics(errors + diagnose(findings, language()), "json", extra=extra)
        return
    aside = output_format != "text"
    if aside:
        findings = [finding for outcome in outcomes for finding in _traced(outcome)]
        print_diagnostics(errors + diagnose(findings, language()), output_format)
    else:
        print_diagnostics(errors)
        for outcome in outcomes:
            _print(outcome)
    if skipped:
        say(messages.text("test_skipped", mods=list(map(inert, skipped))), err=aside, fg="red")
    if outcomes:
        say(messages.text("test_summary", **counts), err=aside, fg="red" if failed else "green")
    elif not errors:
        say(messages.text("test_none"), err=aside, fg="yellow")


def _print(outcome: Outcome) -> None:
    key, colour = ("test_failed", "red") if outcome.findings else ("test_passed", "green")
    say(inert(messages.text(key, file=outcome.file, name=outcome.name)).rstrip(), fg=colour)
    if outcome.trace:
        say("".join(f"    {inert(line)}\n" for line in outcome.trace))
    print_diagnostics(diagnose(outcome.findings, language()))


def _traced(outcome: Outcome) -> list[Finding]:
    """For a reader who sees nothing but the findings."""
    notes = tuple(map(Note, outcome.trace))
    return [replace(finding, notes=(*finding.notes, *notes)) for finding in outcome.findings]


def _as_json(outcome: Outcome) -> dict[str, object]:
    named = {"mod": outcome.mod, "file": outcome.file, "name": outcome.name}
    return {**named, "ok": not outcome.findings, "trace": [line.render(language()) for line in outcome.trace]}
