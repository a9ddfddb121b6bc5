"""What this plugin registers with the kernel."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from modwright import Subcommand, hookimpl

from . import hookspecs
from .wording import messages

if TYPE_CHECKING:
    from .page import Page


@hookimpl
def register_hookspecs() -> ModuleType:
    return hookspecs


@hookimpl
def register_commands() -> list[Subcommand]:
    return [Subcommand("studio", "modwright_studio.cli:studio", messages.text("summary"))]


@hookimpl
def register_studio_pages() -> Iterator[Page]:
    from pkgutil import iter_modules

    from . import pages

    for module in iter_modules(pages.__path__, f"{pages.__name__}."):
        yield import_module(module.name).page
