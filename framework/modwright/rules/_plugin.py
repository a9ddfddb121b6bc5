"""What the rule language registers with the kernel."""

from collections.abc import Iterable

from .._content.content import Content
from .._diagnostics.findings import Finding
from .._diagnostics.messages import Messages
from ..hookspecs import hookimpl
from ._wording import messages


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def check_content(content: Content) -> Iterable[Finding]:
    if not content.vocabulary.events:
        return
    from ._checks.tags import check_tags

    yield from check_tags(content)
    if any(kind.causes for kind in content.vocabulary.effects.values()):
        from ._bounds.loops import check_loops

        yield from check_loops(content)
