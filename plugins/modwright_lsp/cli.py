"""`modwright lsp`."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout

import click

from modwright.cli import language, say

from .wording import messages


@click.command("lsp")
@click.option(
    "--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors always pass it."
)
def lsp_command() -> None:
    """Serve an editor over standard input and output, by the Language Server Protocol.

    It finds the game and the mods from modwright.toml, or from the mod.toml above the open file.
    """
    from .server import Server

    if sys.stdin.isatty():
        say(messages.text("started_by_hand"), err=True)
    replies = sys.stdout.buffer
    # A stray print in some plugin would break the protocol.
    with redirect_stdout(sys.stderr):
        Server(language()).start_io(sys.stdin.buffer, replies)
