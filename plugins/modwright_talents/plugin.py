"""What this plugin registers with the kernel."""

from collections.abc import Iterable

from modwright import Content, ContentKind, Finding, Messages, hookimpl

from .wording import messages


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_content_kinds() -> list[ContentKind]:
    return [
        ContentKind("talent", "modwright_talents.model:Talent"),
        ContentKind("fork_group", "modwright_talents.model:ForkGroup"),
    ]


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

    return [Page("talents", "modwright_talents.studio", api="modwright_talents.studio.api:api", order=30)]
