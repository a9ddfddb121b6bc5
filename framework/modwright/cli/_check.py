"""`modwright check`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from .._content import Content
from .._findings import Diagnostic, LoadError
from .._messages import messages
from ._options import LoadRequest, format_option, load_options
from ._output import say
from ._report import print_diagnostics


@click.command("check")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@format_option("text", "json")
@load_options
def check_command(paths: tuple[str, ...], strict: bool, output_format: str, request: LoadRequest) -> None:
    """Load mods and report every fault.

    PATH is a mod folder, a zip, or a folder of those. With none, it is this folder if that is a mod.
    """
    if not paths and Path("mod.toml").is_file():
        paths = (".",)
    content: Content | None = None
    try:
        content = request.load(paths)
        diagnostics = content.diagnostics
    except LoadError as error:
        diagnostics = error.diagnostics
    ok = print_diagnostics(diagnostics, output_format, strict=strict)
    if output_format == "text":
        _summarise(diagnostics, content if ok else None)
    raise click.exceptions.Exit(0 if ok else 1)


def _summarise(diagnostics: Sequence[Diagnostic], passed: Content | None) -> None:
    errors = [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]
    warnings = len(diagnostics) - len(errors)
    if passed is None:
        code = (errors or diagnostics)[0].code
        say(messages.text("check_failed", errors=len(errors), warnings=warnings, code=code), fg="red")
    else:
        entries = sum(len(passed.entries(kind)) for kind in passed.kinds)
        say(
            messages.text("check_passed", mods=len(passed.mods), entries=entries, warnings=warnings),
            fg="green",
        )
