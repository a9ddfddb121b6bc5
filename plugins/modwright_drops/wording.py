"""The plugin's message catalogue."""

from collections.abc import Sequence

from modwright import Messages

messages = Messages("modwright_drops")


def brief(values: Sequence[object], most: int = 12) -> str:
    return ", ".join(map(str, values[:most])) + (", ..." if len(values) > most else "")
