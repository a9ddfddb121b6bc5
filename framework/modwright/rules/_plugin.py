"""What the rule language registers with the kernel."""

from collections.abc import Iterable

from .._content.content import Content
from .._diagnostics.findings import Finding
from .._diagnostics.messages import Messages
from .._plugins.registry import BaseKeys
from .._vocabulary.terms import Vocabulary
from ..hookspecs import hookimpl
from ._wording import messages


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_base_keys(vocabulary: Vocabulary) -> BaseKeys:
    """What the rules read: the range of each number of an effect, the keys of its table, and event counts."""
    limits = [f"per_{period}.{event}" for period in vocabulary.periods for event in vocabulary.events]
    ranges = ["every", "value"]
    choices = []
    for name, effect in vocabulary.effects.items():
        if "amount" in effect.args or effect.used_in != ("do",):
            ranges.append(name)
        ranges += [f"{name}.{argument}" for argument in effect.args if argument != "amount"]
        if effect.value == "percent_table":
            choices.append(name)
    return BaseKeys(limits, ranges, choices)


@hookimpl
def check_content(content: Content) -> Iterable[Finding]:
    if not content.vocabulary.events:
        return
    from ._checks.tags import check_tags

    yield from check_tags(content)
    if any(kind.causes for kind in content.vocabulary.effects.values()):
        from ._bounds.loops import check_loops

        yield from check_loops(content)
