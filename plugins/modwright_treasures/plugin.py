"""What this plugin registers with the kernel."""

from collections.abc import Iterable
from types import ModuleType
from typing import TYPE_CHECKING, Any

from modwright import (
    BaseKeys,
    Content,
    ContentKind,
    Entry,
    Finding,
    Messages,
    Term,
    Text,
    Vocabulary,
    hookimpl,
)

from . import hookspecs
from .terms import TERMS, UNLOCK_COUNTERS
from .wording import messages

if TYPE_CHECKING:
    from modwright_author import Change, Template


@hookimpl
def register_hookspecs() -> ModuleType:
    return hookspecs


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_game_terms() -> Iterable[Term]:
    return TERMS


@hookimpl
def register_word_lists() -> dict[str, dict[str, Text]]:
    return {"counters": {name: messages.text(f"counters.{name}") for name in UNLOCK_COUNTERS}}


@hookimpl
def register_content_kinds() -> list[ContentKind]:
    return [ContentKind("treasure", "modwright_treasures.model:Treasure", carried=3, every_resets="battle")]


@hookimpl
def register_base_keys(vocabulary: Vocabulary) -> BaseKeys:
    limits = ["vision_tiles_per_battle", "vision_tiles_per_loadout", "granted_ap_per_round"]
    limits += ["refresh_price", "refresh_price_percent"]
    ranges = ["charges.count", "target.width", "target.height", "unlock.keystones", "unlock.requires"]
    ranges += [name for name, fact in vocabulary.facts.items() if fact.type is int]
    return BaseKeys(limits=limits, ranges=ranges)


@hookimpl
def check_content(content: Content) -> Iterable[Finding]:
    if not content.has("treasure"):
        return ()
    from .checks import check_treasures

    return check_treasures(content)


@hookimpl(optionalhook=True)
def register_studio_pages() -> Iterable[object]:
    from modwright_studio import Page

    return [
        Page(
            "treasures",
            "modwright_treasures.studio",
            api="modwright_treasures.studio.api:api",
            order=20,
            kinds=("treasure",),
        )
    ]


@hookimpl(optionalhook=True)
def describe_changes(old: Entry[Any], new: Entry[Any]) -> "Iterable[Change]":
    from .author.changes import describe
    from .model import Treasure

    # Another game may have a kind of the same name.
    if not (isinstance(old.value, Treasure) and isinstance(new.value, Treasure)):
        return ()
    return describe(old.value, new.value)


@hookimpl(optionalhook=True)
def register_templates(content: Content) -> "list[Template]":
    from modwright_author import Template

    from .author.wording import messages as comments
    from .model import Treasure

    if "treasure" not in content.kinds or content.plugins.model("treasure") is not Treasure:
        return []
    return [Template("mod", "modwright_treasures.author", comments)]


@hookimpl(optionalhook=True)
def register_bundle_tables(content: Content) -> list[tuple[str, Any]]:
    from .author.bundle import bundle_tables

    return bundle_tables(content)


@hookimpl(optionalhook=True)
def register_portable_effects() -> list[str]:
    return ["reveal_tiles", "safe_dig", "mine_count_preview", "preview_rewards"]
