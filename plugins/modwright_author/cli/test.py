"""`modwright test`."""

from __future__ import annotations

from pathlib import Path

import click

from modwright import Refusal, diagnose
from modwright.cli import LoadRequest, format_option, inert, language, load_options, print_diagnostics, say

from ..runner import Outcome, Runner
from ..scenario import mod_holding
from ..wording import messages
from .common import passing


@click.command("test")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "-k", "only", metavar="TEXT", default="", help="Only scenarios with TEXT in their or their file's name."
)
@click.option("--trace", is_flag=True, help="Show each scenario's whole trace, also if it passes.")
@format_option("text", "json", "github", "sarif")
@load_options
def test_command(
    paths: tuple[str, ...], only: str, trace: bool, output_format: str, request: LoadRequest
) -> None:
    """Play the scenarios in each mod's tests/ folder on the real engine.

    PATH is a mod folder, a zip, a folder of those, or one scenario file. With none, it is this folder
    if that is a mod. Each mod is played with those that it builds on, and with any that --mods gives.
    """
    owners = {path: mod_holding(Path(path)) for path in paths}
    content, checked = passing(request, [str(owner or path) for path, owner in owners.items()])
    files = {Path(path).resolve() for path, owner in owners.items() if owner}
    narrowed = {owner.resolve() for owner in owners.values() if owner}

    def chosen(file: str, name: str) -> bool:
        real = Path(file).resolve()
        is_named = real in files or narrowed.isdisjoint(real.parents)
        return is_named and only.casefold() in f"{real.name} {name}".casefold()

    outcomes = [each for mod in checked.mods for each in Runner(content, mod, checked.mods).run_all(chosen)]
    if only and not outcomes:
        raise Refusal(messages.text("test_no_match", text=only))
    failed = sum(bool(outcome.findings) for outcome in outcomes)
    counts = {"passed": len(outcomes) - failed, "failed": failed}
    if output_format == "text":
        for outcome in outcomes:
            _print(outcome, trace)
    else:
        findings = (
            found
            for outcome in outcomes
            for found in (outcome.findings if output_format == "json" else outcome.findings_with_trace())
        )
        extra: dict[str, object] = {**counts, "scenarios": [_as_json(outcome, trace) for outcome in outcomes]}
        print_diagnostics(diagnose(findings, language()), output_format, extra=extra)
    if output_format in ("text", "github"):
        summary = messages.text("test_summary" if outcomes else "test_none", **counts)
        say(summary, err=output_format == "github", fg="red" if failed else "green" if outcomes else "yellow")
    raise click.exceptions.Exit(1 if failed else 0)


def _print(outcome: Outcome, whole: bool) -> None:
    key, colour = ("test_failed", "red") if outcome.findings else ("test_passed", "green")
    say(inert(messages.text(key, file=outcome.file, name=outcome.name)).rstrip(), fg=colour)
    lines = outcome.trace if whole else outcome.tail if outcome.findings else ()
    for line in lines:
        say(f"    {inert(line)}")
    if lines:
        say()
    print_diagnostics(diagnose(outcome.findings, language()))


def _as_json(outcome: Outcome, whole: bool) -> dict[str, object]:
    trace = outcome.trace if whole or outcome.findings else ()
    named = {"mod": outcome.mod, "file": outcome.file, "name": outcome.name}
    return {**named, "ok": not outcome.findings, "trace": [line.render(language()) for line in trace]}
