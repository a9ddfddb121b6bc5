"""This plugin's catalogue."""

from modwright import Messages

messages = Messages(__package__)


def hundredths(amount: int) -> str:
    """Reserve as a player reads it: 375 is `3.75`."""
    return f"{amount // 100}.{amount % 100:02}".rstrip("0").rstrip(".")
