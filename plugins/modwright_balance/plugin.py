"""What the balance plugin registers."""

from collections.abc import Iterable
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


@hookimpl(optionalhook=True)
def register_studio_pages() -> Iterable[object]:
    from modwright_studio import Page

    return [Page("balance", "modwright_balance.studio", api="modwright_balance.studio.api:api", order=60)]
