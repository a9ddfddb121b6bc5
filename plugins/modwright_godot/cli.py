"""`modwright godot`."""

from __future__ import annotations

from pathlib import Path

import click

from modwright.cli import force_option, format_option, inert, print_json, say

from .install import install_addon
from .wording import messages


@click.group()
def godot() -> None:
    """Use mods in a Godot 4 game."""


@godot.command()
@click.argument("project", type=click.Path(path_type=Path))
@force_option
@format_option()
def install(project: Path, force: bool, output_format: str) -> None:
    """Copy the add-on into a Godot project, or update its copy.

    PROJECT is the folder that holds project.godot.
    """
    done = install_addon(project, force=force)
    folder = done.folder.as_posix()
    if output_format == "json":
        print_json({"ok": True, "folder": folder, "written": done.written, "removed": done.removed})
    elif done.written or done.removed:
        say(messages.text("installed", folder=inert(folder)))
    else:
        say(messages.text("up_to_date", folder=inert(folder)))
