"""What this plugin registers with the kernel."""

from collections.abc import Iterable

from modwright import Content, ContentKind, Finding, Messages, hookimpl

from .wording import messages


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_content_kinds() -> list[ContentKind]:
    return [ContentKind("treasure", "modwright_treasures.model:Treasure")]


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
        Page("treasures", "modwright_treasures.studio", api="modwright_treasures.studio.api:api", order=20)
    ]
