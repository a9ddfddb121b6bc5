"""What this plugin registers with the kernel."""

from modwright import Messages, Subcommand, hookimpl

from .wording import messages


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_commands() -> list[Subcommand]:
    return [Subcommand("godot", "modwright_godot.cli:godot", messages.text("summary"))]
