"""What the loot plugin registers."""

from collections.abc import Iterable

from modwright import Content, ContentKind, Finding, Messages, Subcommand, hookimpl

from .wording import messages


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_content_kinds() -> list[ContentKind]:
    return [
        ContentKind("item", "modwright_loot.model:Item"),
        ContentKind("treasure_class", "modwright_loot.model:TreasureClass"),
    ]


@hookimpl
def register_commands() -> list[Subcommand]:
    return [Subcommand("loot", "modwright_loot.cli:loot", messages.text("summary"))]


@hookimpl
def check_content(content: Content) -> Iterable[Finding]:
    if not content.has("treasure_class"):
        return ()
    from .checks import check_classes

    return check_classes(content)


@hookimpl(optionalhook=True)
def register_studio_pages() -> Iterable[object]:
    from modwright_studio import Page

    return [
        Page(
            "loot",
            "modwright_loot.studio",
            api="modwright_loot.studio.api:api",
            order=40,
            kinds=("treasure_class",),
        )
    ]


@hookimpl(optionalhook=True)
def register_studio_parts() -> Iterable[object]:
    from modwright_studio import Part

    return [Part("loot", "toml", "modwright_loot.studio.classes:ClassLoot", order=20)]
