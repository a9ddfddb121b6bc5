"""The engine's account of why each rule did or did not fire."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from .._diagnostics.messages import messages
from .._diagnostics.text import Text, as_toml
from ._host import Command


class TraceLine(NamedTuple):
    """What became of one rule at one event."""

    event: str
    source: str
    rule: str
    """The rule's index in its entry, or a fork's rule key."""
    outcome: Literal["fired", "condition", "counting", "no_charges", "cascade"]
    detail: tuple[Any, ...] = ()
    """`fired`: the commands. `condition`: fact, operator, wanted, actual. `counting`: seen, every."""

    def describe(self) -> Text:
        """The line in words."""
        values: dict[str, Any] = {"event": self.event, "source": self.source, "rule": self.rule}
        key: str = self.outcome
        if key == "fired":
            values["commands"] = ", ".join(map(_command, self.detail))
            key = key if self.detail else "fired_for_nothing"
        elif key == "condition":
            fact, operator, wanted, actual = self.detail
            shown = messages.text("trace.not_supplied") if actual is None else as_toml(actual)
            values |= {"fact": fact, "op": operator, "wanted": as_toml(wanted), "actual": shown}
        elif key == "counting":
            values["seen"], values["every"] = self.detail
        return messages.text(f"trace.{key}", **values)


def _command(command: Command) -> str:
    return (
        f"{command.resource} ×{len(command.tiles)}"
        if command.tiles
        else f"{command.resource} {command.amount}"
    )
