"""What this plugin registers with the kernel."""

from __future__ import annotations

from modwright import Messages, Subcommand, hookimpl

from .wording import messages


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_commands() -> list[Subcommand]:
    return [Subcommand("lsp", "modwright_lsp.cli:lsp_command", messages.text("commands.lsp"))]
