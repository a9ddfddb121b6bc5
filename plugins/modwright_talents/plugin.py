"""What this plugin registers with the kernel."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from modwright import (
    BaseKeys,
    Content,
    ContentKind,
    Entry,
    Finding,
    Messages,
    Mod,
    Term,
    Vocabulary,
    hookimpl,
)
from modwright_treasures import TERMS, read_terms

from .wording import messages

if TYPE_CHECKING:
    from modwright_author import Change


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_game_terms() -> Iterable[Term]:
    return [*TERMS, *read_terms(__package__)]


@hookimpl
def register_content_kinds() -> list[ContentKind]:
    return [
        ContentKind("talent", "modwright_talents.model:Talent"),
        ContentKind("fork_group", "modwright_talents.model:ForkGroup"),
    ]


@hookimpl
def register_base_keys(vocabulary: Vocabulary) -> BaseKeys:
    stats = [name for kind in vocabulary.effects.values() if "stat" in kind.used_in for name in kind.writes]
    return BaseKeys(limits=["tree_structure"], ranges=["cost", *stats])


@hookimpl(optionalhook=True)
def treasure_slots(content: Content) -> list[str]:
    tiers = []
    for entry in content.entries("talent").values():
        node = entry.value
        if node.kind == "socket" and node.tier:
            tiers += [node.tier] * node.cap
    # More are the error `too-many-sockets`.
    return tiers[:3]


@hookimpl
def check_content(content: Content) -> Iterable[Finding]:
    if not (content.has("talent") or content.has("fork_group")):
        return ()
    from .node_checks import check_nodes
    from .tree_checks import check_tree

    return [*check_nodes(content), *check_tree(content)]


@hookimpl(optionalhook=True)
def register_studio_pages() -> Iterable[object]:
    from modwright_studio import Page

    return [
        Page(
            "talents",
            "modwright_talents.studio",
            api="modwright_talents.studio.api:api",
            order=30,
            kinds=("talent",),
        )
    ]


@hookimpl(optionalhook=True)
def describe_changes(old: Entry[Any], new: Entry[Any]) -> "Iterable[Change]":
    from .author.changes import describe
    from .model import Talent

    # Another game may have a kind of the same name.
    if not (isinstance(old.value, Talent) and isinstance(new.value, Talent)):
        return ()
    return describe(old.value, new.value)


@hookimpl(optionalhook=True)
def check_release(old: Mod, new: Mod) -> Iterable[Finding]:
    from .author.changes import check_structure

    return check_structure(old, new)


@hookimpl(optionalhook=True)
def register_bundle_tables(content: Content) -> list[tuple[str, Any]]:
    from .author.bundle import bundle_tables

    return bundle_tables(content)
