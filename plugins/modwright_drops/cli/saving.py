"""How every edit ends: shown, or saved."""

import functools
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from modwright import Text
from modwright.cli import force_option, format_option, print_json, say
from modwright.files import edit_lock

from ..dnf.disk import Saved
from ..dnf.opening import table_file
from ..editor import Editor
from ..wording import brief, messages
from .options import Command, Decorator, source_options

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


class Done(NamedTuple):
    """What an edit did, for people and for the JSON."""

    summary: Text
    data: Mapping[str, Any]


def did(key: str, indexes: list[int]) -> Done:
    return Done(messages.text(key, count=len(indexes), indexes=brief(indexes)), {"indexes": indexes})


def written(saved: Saved) -> dict[str, list[str]]:
    """What the JSON of every command that writes has."""
    return {
        "files": [path.as_posix() for path in saved.files],
        "backups": [path.as_posix() for path in saved.backups],
    }


def saves(command: Command, force: Decorator = force_option) -> Command:
    """Open SOURCE for a command that edits the draft and returns `Done`, then save."""

    @click.option(
        "-o", "--output", metavar="PATH", help="Write here, not in place. A folder (out/) gets a text export."
    )
    @force
    @click.option("--dry-run", is_flag=True, help="Show the difference, and write nothing.")
    @format_option()
    @source_options
    @functools.wraps(command)
    def saving(
        source: str,
        encoding: str | None,
        names: Sequence[str],
        output: str | None,
        force: bool,
        dry_run: bool,
        output_format: str,
        **arguments: Any,
    ) -> None:
        # Locked before it is read, so that two edits at once take turns and both count.
        is_in_place = not dry_run and (output is None or os.path.realpath(output) == os.path.realpath(source))
        locked = [table_file(Path(source))] if is_in_place and os.path.lexists(source) else []
        with edit_lock(*locked):
            editor = Editor(source, encoding=encoding, names=names)
            done: Done = command(editor=editor, **arguments)
            changed, diff = editor.changed(), editor.diff() if dry_run else None
            saved = Saved() if dry_run else editor.save(output, guard=True, force=force)
        if output_format == "json":
            print_json({"ok": True, **done.data, "changed": changed, "diff": diff, **written(saved)})
            return
        for line in (diff or "").splitlines():
            say(line, fg=_COLOURS.get(line[:1]))
        say(done.summary)
        if dry_run or not changed:
            say(messages.text("dry_run" if changed else "unchanged"))
        elif not saved.files:
            say(messages.text("up_to_date", path=output))
        for key, paths in (("saved", saved.files), ("backup", saved.backups)):
            for path in paths:
                say(messages.text(key, path=path))

    return saving
