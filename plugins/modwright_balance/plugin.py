"""What the balance plugin registers."""

from types import ModuleType

from modwright import Messages, Subcommand, hookimpl

from . import hookspecs
from .wording import messages


@hookimpl
def register_hookspecs() -> ModuleType:
    return hookspecs


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_commands() -> list[Subcommand]:
    return [Subcommand("balance", "modwright_balance.cli.commands:balance", messages.text("summary"))]
