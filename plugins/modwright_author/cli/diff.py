"""`modwright diff`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import click

from modwright import Content, LoadError, render
from modwright.cli import (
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

from ..comparison import Comparison, Difference
from ..wording import messages
from .common import strict_option

_MARKS = {
    "added": ("+", "green"),
    "removed": ("-", "red"),
    "renamed": ("~", "cyan"),
    "changed": ("~", "yellow"),
}


@click.command("diff")
@click.argument("old")
@click.argument("new")
@strict_option
@format_option("text", "json", "github", "sarif")
@load_options
def diff_command(old: str, new: str, strict: bool, output_format: str, request: LoadRequest) -> None:
    """Show what release NEW changes from OLD. Exit 1 if it would break saves or dependent mods.

    Each is a mod folder, a zip, or a folder of those. Give their dependencies with --mods.
    """
    comparison = Comparison(_release(request, old), _release(request, new))
    differences = comparison.differences
    breaking = sum(difference.breaking for difference in differences)
    if output_format == "text":
        for difference in differences:
            _print(difference)
    extra = {"breaking": bool(breaking), "changes": list(map(_as_json, differences))}
    ok = print_diagnostics(
        diagnose(comparison.findings, language()), output_format, strict=strict, extra=extra
    )
    if output_format == "text":
        verdict = "diff_breaks" if breaking else "diff_safe" if differences else "diff_same"
        say(messages.text(verdict, count=len(differences), breaking=breaking), fg="green" if ok else "red")
    raise click.exceptions.Exit(0 if ok else 1)


def _release(request: LoadRequest, path: str) -> Content:
    try:
        return check_mods(request, [path]).content
    except LoadError as error:
        # Two releases of a game's own content are compared as its base.
        if not any(d.code == "duplicate-mod" and d.mod == "base" for d in error.diagnostics):
            raise
        try:
            return replace(request, base=path).load()
        except LoadError as as_base:
            raise error if as_base.diagnostics[0].code == "no-mod-found" else as_base from None


def _print(difference: Difference) -> None:
    mark, colour = _MARKS[difference.change]
    named = {"name": inert(difference.name), "kind": difference.kind, "id": inert(difference.id)}
    say(messages.text(f"headings.{difference.change}", mark=mark, **named), fg=colour)
    for detail in difference.details:
        say(f"    {inert(detail.text)}")
    say()


def _as_json(difference: Difference) -> dict[str, Any]:
    details = [
        {"field": detail.field, "text": render(detail.text, language()), "breaking": bool(detail.breaks)}
        for detail in difference.details
    ]
    return {**vars(difference), "details": details}
