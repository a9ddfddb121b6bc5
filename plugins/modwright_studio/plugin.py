"""What this plugin registers with the kernel."""

from __future__ import annotations

from types import ModuleType
from typing import TYPE_CHECKING

from modwright import Messages, Subcommand, hookimpl

from . import hookspecs
from .wording import messages

if TYPE_CHECKING:
    from .page import Page


@hookimpl
def register_hookspecs() -> ModuleType:
    return hookspecs


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_commands() -> list[Subcommand]:
    return [Subcommand("studio", "modwright_studio.cli:studio", messages.text("summary"))]


@hookimpl
def register_studio_pages() -> list[Page]:
    from .page import Page

    return [
        Page("mods", "modwright_studio.mods", api="modwright_studio.mods.api:api", order=10),
        Page("content", "modwright_studio.content", api="modwright_studio.content.api:api", order=15),
    ]
