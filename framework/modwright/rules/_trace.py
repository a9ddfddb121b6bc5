"""The engine's account of why each rule did or did not fire."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from .._diagnostics.text import Text, as_toml
from ._host import Command, RuntimeCommand
from ._wording import messages

Outcome = Literal["fired", "condition", "expression", "counting", "limit", "no_charges", "budget", "cascade"]

# The names of each outcome's details in its message.
_DETAILS = {
    "counting": ("seen", "every"),
    "limit": ("count", "per"),
    "budget": ("effect", "wanted", "given", "code"),
}


class CounterChange(NamedTuple):
    name: str
    value: int


class TraceLine(NamedTuple):
    """What became of one rule at one event."""

    event: str
    source: str
    rule: str
    """The rule's index in its entry, or the key of a keyed effect."""
    outcome: Outcome
    detail: tuple[Any, ...] = ()
    """`fired`: the commands, and each counter's name and new value. `condition`: fact, operator, wanted,
    actual. `expression`: its text, and its variables' values. `counting`: seen, every. `limit`: count,
    period. `budget`: effect, amount wanted, amount given, the red line's code."""

    def describe(self) -> Text:
        """The line in words."""
        values: dict[str, Any] = {"event": self.event, "source": self.source, "rule": self.rule}
        key: str = self.outcome
        if key == "fired":
            values["commands"] = ", ".join(map(_written, self.detail))
            key = key if self.detail else "fired_for_nothing"
        elif key == "condition":
            fact, operator, wanted, actual = self.detail
            shown = messages.text("trace.not_supplied") if actual is None else as_toml(actual)
            values |= {"fact": fact, "op": operator, "wanted": as_toml(wanted), "actual": shown}
        elif key == "expression":
            text, variables = self.detail
            shown = ", ".join(f"{name} = {as_toml(value)}" for name, value in variables.items())
            values |= {"text": " ".join(text.split()), "values": shown}
        else:
            values |= dict(zip(_DETAILS.get(key, ()), self.detail, strict=True))
        return messages.text(f"trace.{key}", **values)


def _written(thing: Command | RuntimeCommand | CounterChange) -> str:
    if isinstance(thing, CounterChange):
        return f"self.{thing.name} = {thing.value}"
    if isinstance(thing, RuntimeCommand):
        return f"{thing.effect} {as_toml(thing.args)}" if thing.args else thing.effect
    return f"{thing.resource} ×{len(thing.tiles)}" if thing.tiles else f"{thing.resource} {thing.amount}"
