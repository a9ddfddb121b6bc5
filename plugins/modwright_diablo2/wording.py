"""This package's catalogue."""

from collections.abc import Sequence

from modwright import Messages

messages = Messages(__package__)

_MOST_NAMES = 5


def some_of(names: Sequence[str]) -> object:
    """The first few names and a count of the rest, as a message's value."""
    if len(names) <= _MOST_NAMES:
        return list(names)
    return messages.text("names_and_more", names=list(names[:_MOST_NAMES]), count=len(names) - _MOST_NAMES)
