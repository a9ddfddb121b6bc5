"""`modwright diff`."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import click

from modwright import Diagnostic, LoadError, render
from modwright.cli import (
    Checked,
    LoadRequest,
    check_mods,
    format_option,
    inert,
    language,
    load_options,
    print_diagnostics,
    say,
)
from modwright.files import diagnose

from ..diff.comparison import Comparison, Difference
from ..diff.play import RaisedBound, raised_bounds
from ..diff.settings import compare_other_values
from ..wording import messages

_MARKS = {
    "added": ("+", "green"),
    "removed": ("-", "red"),
    "renamed": ("~", "cyan"),
    "changed": ("~", "yellow"),
}


@click.command("diff")
@click.argument("old")
@click.argument("new")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@format_option("text", "json", "github", "sarif")
@load_options
def diff_command(old: str, new: str, strict: bool, output_format: str, request: LoadRequest) -> None:
    """Show what release NEW changes from OLD. Exit 1 if it would break saves or dependent mods.

    Each is a mod folder, a zip, or a folder of those. Give their dependencies with --mods.
    """
    before, after = _releases(request, old, new)
    comparison = Comparison(before.content, after.content)
    compare_other_values(comparison, request.plugins())
    differences = comparison.differences
    # A dependent mod can break on a change that harms no save.
    breaking = sum(difference.breaking for difference in differences) or int(bool(_errors(after)))
    raised = raised_bounds(before.content, after.content) if differences else []
    if output_format == "text":
        for difference in differences:
            _print(difference)
        _print_bounds(raised)
    extra: dict[str, object] = {"breaking": bool(breaking), "changes": list(map(_as_json, differences))}
    extra["bounds"] = [bound._asdict() for bound in raised]
    faults = _once_each(diagnose(comparison.findings, language())) + _errors(after)
    ok = print_diagnostics(faults, output_format, strict=strict, extra=extra)
    if output_format == "text":
        verdict = "diff_breaks" if breaking else _verdict_without_breaks(before, after, differences)
        say(messages.text(verdict, count=len(differences), breaking=breaking), fg="green" if ok else "red")
    raise click.exceptions.Exit(0 if ok else 1)


def _once_each(faults: list[Diagnostic]) -> list[Diagnostic]:
    """Each value of a setting is a load of its own, which finds the same faults again."""
    return list({(each.file, each.line, each.message): each for each in faults}.values())


def _verdict_without_breaks(before: Checked, after: Checked, differences: list[Difference]) -> str:
    if not differences:
        return "diff_same"
    old, new = (release.content.mods.get("base") for release in (before, after))
    # Red lines judge a mod together with base, so nearly any change to base can put one over a line.
    return "diff_safe_base" if old and new and old.sha256 != new.sha256 else "diff_safe"


def _releases(request: LoadRequest, old: str, new: str) -> tuple[Checked, Checked]:
    """Both releases, without those of `--mods` that load with only one of them."""
    before, after = _release(request, old), _release(request, new)
    # A mod that already uses what the new release adds has nothing to lose by it.
    ahead = set(before.content.skipped) & _beside(after)
    if ahead:
        before, after = _release(request, old, ahead), _release(request, new, ahead)
    if _errors(before):
        raise LoadError(before.diagnostics)
    if not _errors(after):
        return before, after
    broken = set(after.content.skipped)
    if not (after.mods and broken and broken <= _beside(before)):
        raise LoadError(after.diagnostics)
    return _release(request, old, ahead | broken), after


def _beside(release: Checked) -> set[str]:
    """The mods that loaded with a release, and are no part of it."""
    return release.content.mods.keys() - {mod.id for mod in release.mods}


def _release(request: LoadRequest, path: str, without: Collection[str] = ()) -> Checked:
    checked = check_mods(request, [path], on_error="skip", without=without)
    # Two releases of a game's own content are compared as its base.
    if any(d.code == "duplicate-mod" and d.mod == "base" for d in checked.diagnostics):
        try:
            return check_mods(replace(request, base=path), [path], on_error="skip", without=without)
        except LoadError as as_base:
            if as_base.diagnostics[0].code != "no-mod-found":
                raise
    return checked


def _errors(release: Checked) -> list[Diagnostic]:
    return [found for found in release.diagnostics if found.severity == "error"]


def _print(difference: Difference) -> None:
    mark, colour = _MARKS[difference.change]
    named = {"name": inert(difference.name), "kind": difference.kind, "id": inert(difference.id)}
    say(messages.text(f"headings.{difference.change}", mark=mark, **named), fg=colour)
    for detail in difference.details:
        say(f"    {inert(detail.text)}")
    say()


def _print_bounds(raised: list[RaisedBound]) -> None:
    if not raised:
        return
    say(messages.text("bounds.heading"), fg="yellow")
    for bound in raised:
        new = messages.text("bounds.none") if bound.new is None else bound.new
        say(f"    {inert(messages.text('bounds.line', **(bound._asdict() | {'new': new})))}")
    say()


def _as_json(difference: Difference) -> dict[str, Any]:
    details = [
        {"field": detail.field, "text": render(detail.text, language()), "breaking": bool(detail.breaks)}
        for detail in difference.details
    ]
    return {**vars(difference), "details": details}
