"""Independent drops: what the plugin registers."""

from __future__ import annotations

from collections.abc import Iterable
from types import ModuleType
from typing import TYPE_CHECKING

from modwright import Content, ContentKind, Finding, Loader, Messages, Subcommand, hookimpl

from . import hookspecs
from .wording import messages

if TYPE_CHECKING:
    from .modes import DropMode


@hookimpl
def register_hookspecs() -> ModuleType:
    return hookspecs


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_content_kinds() -> list[ContentKind]:
    return [
        ContentKind("drop_rule", "modwright_drops.model:DropRule"),
        ContentKind("drop_list", "modwright_drops.model:DropList"),
        ContentKind("drop_balance", "modwright_drops.model:DropBalance"),
    ]


@hookimpl
def register_loaders() -> list[Loader]:
    return [Loader("dnf-drops", "modwright_drops.dnf.loader:load")]


@hookimpl
def register_commands() -> list[Subcommand]:
    return [Subcommand("drops", "modwright_drops.cli:drops", messages.text("summary"))]


@hookimpl(optionalhook=True)
def register_drop_modes() -> list[DropMode]:
    from .modes import Direct, Inline, Shared

    return [Direct(), Inline(), Shared()]


@hookimpl
def check_content(content: Content) -> Iterable[Finding]:
    if not any(map(content.has, ("drop_rule", "drop_list", "drop_balance"))):
        return ()
    from .checks import check_drops

    return check_drops(content)


@hookimpl(optionalhook=True)
def register_studio_pages() -> Iterable[object]:
    from modwright_studio import Page

    return [
        Page(
            "drops",
            "modwright_drops.studio",
            api="modwright_drops.studio.api:api",
            order=50,
            kinds=("drop_rule",),
        )
    ]


@hookimpl(optionalhook=True)
def register_studio_parts() -> Iterable[object]:
    from modwright_studio import Part

    return [Part("loot", "rules", "modwright_drops.studio.loot:RuleLoot", order=30)]


@hookimpl(optionalhook=True)
def register_studio_inputs() -> Iterable[object]:
    from .studio.inputs import INPUTS

    return INPUTS
