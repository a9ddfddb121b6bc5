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

    def built_in(name: str, order: int, *needs: str) -> Page:
        package = f"modwright_studio.pages.{name}"
        return Page(name, package, api=f"{package}.api:api", order=order, needs=needs)

    return [
        built_in("mods", 10),
        built_in("treasures", 20, "treasures"),
        built_in("talents", 30, "talents"),
        built_in("loot", 40, "loot"),
        built_in("drops", 50, "drops"),
        built_in("balance", 60, "balance"),
    ]
