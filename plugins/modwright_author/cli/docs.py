"""`modwright docs`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import click

from modwright import Refusal
from modwright.cli import (
    LoadRequest,
    force_option,
    format_option,
    inert,
    language,
    load_options,
    print_diagnostics,
    say,
)
from modwright.files import guard_inside, guard_output, replace_files

from ..reference.pages import Reference, is_reference_page
from ..wording import messages


@click.command("docs")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    metavar="DIR",
    help="The folder for the pages.",
)
@force_option
@format_option()
@load_options
def docs_command(output: Path, force: bool, output_format: str, request: LoadRequest) -> None:
    """Write the game's modding reference in Markdown, for its developer to publish.

    It covers the game and its base, and no other mod. Only its own earlier pages are replaced.
    """
    if not request.base:
        raise Refusal(messages.text("docs_no_base"))
    content = replace(request, mods=()).load()
    pages = {output / name: text for name, text in Reference(content, language()).pages().items()}
    for path in pages:
        guard_inside(path, output)
        guard_output(path, is_reference_page, force=force)
    replace_files(pages, keep_backups=False)
    if output_format == "json":
        written = {"path": output.as_posix(), "files": [path.name for path in pages]}
        print_diagnostics([], "json", extra=dict(written))
    else:
        say(messages.text("docs_written", count=len(pages), path=inert((output / "README.md").as_posix())))
