"""What this plugin registers. The `modwright` entry point in pyproject.toml names this module."""

from collections.abc import Iterable

from modwright import Content, Finding, Messages, Term, hookimpl

from .red_lines import endless_torches
from .terms import TERMS
from .wording import messages


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_terms() -> list[Term]:
    return TERMS


@hookimpl
def check_content(content: Content) -> Iterable[Finding]:
    return endless_torches(content)


@hookimpl(optionalhook=True)
def register_drop_modes() -> Iterable[object]:
    # The hook is the drops plugin's, so it is optional, and only its callers pay for the import.
    from .drop_mode import Bundle

    return [Bundle()]
