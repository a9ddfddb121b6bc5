"""This plugin's catalogue."""

from collections.abc import Collection, Iterable

from modwright import Messages, Refusal, Text

messages = Messages(__package__)

Words = Text | str
WIN_RATE = messages.text("column.win_rate")


def require_list(names: Iterable[str]) -> None:
    """One string would be read letter by letter."""
    if isinstance(names, str):
        raise TypeError(f"expected a list of names, such as [{names!r}]")


def require_known(what: str, names: Iterable[str], valid: Collection[str]) -> None:
    """Refuse a name that is not among the valid ones, and suggest the nearest."""
    require_list(names)
    for name in names:
        if name not in valid:
            noun = messages.text(f"a.{what}")
            raise Refusal(
                messages.finding("unknown-id.balance", None, what=noun, name=name, valid=[*valid], near=valid)
            )
