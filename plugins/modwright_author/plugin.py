"""What this plugin registers with the kernel."""

from __future__ import annotations

from types import ModuleType
from typing import Any

from modwright import Content, Messages, Subcommand, hookimpl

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
    return [
        Subcommand(name, f"modwright_author.cli.{name}:{name}_command", messages.text(f"commands.{name}"))
        for name in ("new", "test", "pack", "build", "diff", "docs")
    ]


@hookimpl
def register_schemas(content: Content) -> dict[str, dict[str, Any]]:
    from .bundle_schema import bundle_schema
    from .scenarios.schema import scenario_schema

    return {"bundle": bundle_schema(content), "scenario": scenario_schema(content)}
