"""This package's catalogue."""

from collections.abc import Iterable, Sequence

from modwright import Messages

messages = Messages(__package__)

_MOST_NAMES = 5


def own_word(typed: str, words: Iterable[str], key: str = "word_{}") -> str:
    """The word meant by one typed in any case, or as Chinese output shows it. `key` leads to its message."""
    plain = typed.strip().lower()
    if plain.isascii():
        return plain
    return next((word for word in words if messages.text(key.format(word)).render("zh-CN") == plain), plain)


def some_of(names: Sequence[str]) -> object:
    """The first few names and a count of the rest, as a message's value."""
    if len(names) <= _MOST_NAMES:
        return list(names)
    return messages.text("names_and_more", names=list(names[:_MOST_NAMES]), count=len(names) - _MOST_NAMES)
