"""How every edit ends: shown, or saved."""

import functools
from collections.abc import Mapping
from typing import Any, NamedTuple

import click

from modwright import Text
from modwright.cli import format_option, print_json, say

from ..dnf.store import Saved
from ..editor import Editor
from ..wording import messages
from .options import Command, with_editor

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


class Done(NamedTuple):
    """What an edit did, for people and for the JSON."""

    summary: Text
    data: Mapping[str, object]


def saves(command: Command) -> Command:
    """Open SOURCE for a command that edits the draft and returns `Done`, then save. None means no edit."""

    @click.option(
        "-o", "--output", metavar="FILE", help="Write here, not in place. A folder gets a text export."
    )
    @click.option("--dry-run", is_flag=True, help="Show the difference, and write nothing.")
    @format_option()
    @with_editor
    @functools.wraps(command)
    def saving(
        editor: Editor, output: str | None, dry_run: bool, output_format: str, **arguments: Any
    ) -> None:
        done: Done | None = command(editor=editor, **arguments)
        if done is None:
            return
        changed, diff = editor.changed(), editor.diff() if dry_run else None
        saved = Saved() if dry_run else editor.save(output)
        if output_format == "json":
            files = {"files": list(map(str, saved.files)), "backups": list(map(str, saved.backups))}
            print_json({"ok": True, **done.data, "changed": changed, "diff": diff, **files})
            return
        for line in (diff or "").splitlines():
            say(line, fg=_COLOURS.get(line[:1]))
        say(done.summary)
        if dry_run or not changed:
            say(messages.text("dry_run" if changed else "unchanged"))
        for key, paths in (("saved", saved.files), ("backup", saved.backups)):
            for path in paths:
                say(messages.text(key, path=path))

    return saving
