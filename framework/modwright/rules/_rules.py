"""on / when / do: the models of a rule."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field

from .._content.model import Many, Model, freeze
from .._vocabulary.terms import Period

MAX_RULE_PARTS = 32


def completes(vocabulary: str) -> Any:
    """Make editors complete a field from `events`, `facts`, `operators`, `counters`, or uses of effects."""
    return Field(json_schema_extra={"x-vocabulary": vocabulary})


class Condition(Model):
    """A test of one fact."""

    fact: Annotated[str, completes("facts")]
    op: Annotated[str, completes("operators")]
    value: Annotated[Any, AfterValidator(freeze)]
    """What to compare with; an array for `in`."""


class Effect(Model):
    """An effect kind and its arguments, such as `amount`."""

    model_config = ConfigDict(extra="allow")

    effect: Annotated[str, completes("do")]

    @property
    def args(self) -> dict[str, Any]:
        """The arguments by name."""
        return dict(self.__pydantic_extra__ or ())

    @property
    def amount(self) -> Any:
        """Its `amount`, or 1 for an effect that takes none."""
        return (self.__pydantic_extra__ or {}).get("amount", 1)


class Rule(Model):
    """On an event, when every condition holds, do the effects."""

    on: Annotated[str, completes("events")]
    """The event that sets it off."""
    when: Annotated[Many[Condition], Field(max_length=MAX_RULE_PARTS)] = ()
    """Conditions that must all hold."""
    every: int = 1
    """Fire on every Nth event that passes `when`. The count restarts each battle."""
    do: Annotated[Many[Effect], Field(min_length=1, max_length=MAX_RULE_PARTS)]


class Charges(Model):
    """How often an item can be used, or its rules fire."""

    count: int
    """The uses in each period."""
    per: Period
    """When they refill."""
