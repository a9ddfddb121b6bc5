"""The keys that a scenario has in every game, and the models that join them to a plugin's own."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, ConfigDict, Field, create_model

from modwright import Many, Model, Table, empty_table

FORMAT = 1
_MOST_STEPS = 500
FactValues = Table[Any]


def _as_list(written: object) -> object:
    return [written] if isinstance(written, str) else written


Ids = Annotated[Many[str], BeforeValidator(_as_list, json_schema_input_type=str | list[str])]


class ScenarioKeys(NamedTuple):
    """A plugin's own keys, as models whose fields all have defaults."""

    setup: type[Model] | None = None
    step: type[Model] | None = None
    expect: type[Model] | None = None


class ExpectedCommand(Model):
    """An effect, with those of its arguments that matter, and perhaps the `source` that gives it."""

    model_config = ConfigDict(extra="allow")

    effect: str


class Expected(Model):
    """What must be so."""

    commands: Many[ExpectedCommand] | None = None
    """All that the step gave, in order. For the scenario, all that its steps gave."""
    stats: Table[int] | None = None
    """Stats, with every modifier applied."""
    counters: Table[Table[int]] | None = None
    """By entry and name."""


class Step(Model):
    """One step."""

    facts: FactValues = empty_table
    """Values of facts, from this step on."""
    remove: Ids = ()
    """Entries to stop carrying."""
    add: Ids = ()
    """Entries to start carrying."""
    emit: str | None = None
    """An event to send."""
    times: Annotated[int, Field(ge=1, le=100)] = 1
    """How often to repeat the step's event or action."""
    expect: Any = None
    """What must be so after this step."""


class Setup(Model):
    """How a scenario starts."""

    loadout: Many[str] = ()
    """The entries that the player carries, in order."""
    facts: FactValues = empty_table
    """Values of facts, until a step changes them."""
    settings: Table[Any] = empty_table
    """Values of the mod's settings, by name. Another mod's go in a table under its id."""


class Script(Setup):
    """Steps to play, and what must come of them."""

    desc: str | None = None
    steps: Any = ()
    """A step that is only an action, or an event where the game has no actions, may be its text."""
    expect: Any = None
    """What must be so after the last step."""


class ScenarioFile(Model):
    """A file in a mod's `tests/`."""

    format: Annotated[int, Field(ge=1)] = FORMAT
    defaults: Any = None
    """For every scenario in this file that does not give the key itself."""
    scenario: dict[str, Any] = empty_table


@cache
def file_model(keys: ScenarioKeys) -> type[ScenarioFile]:
    """The model of a scenario file for a game that adds these keys."""
    expected = _joined(Expected, keys.expect)
    step = _joined(Step, keys.step, expect=(expected | None, None))
    short_key = "do" if "do" in step.model_fields else "emit"

    def as_table(written: object) -> object:
        return {short_key: written} if isinstance(written, str) else written

    step_or_text: Any = Annotated[step, BeforeValidator(as_table, json_schema_input_type=str | step)]
    steps = Annotated[Many[step_or_text], Field(max_length=_MOST_STEPS)]
    script = _joined(Script, keys.setup, steps=(steps, ()), expect=(expected | None, None))
    scripts = dict[str, script]  # type: ignore[valid-type]
    defaults = _joined(Setup, keys.setup)
    model: type[ScenarioFile] = _joined(
        ScenarioFile, None, defaults=(defaults | None, None), scenario=(scripts, empty_table)
    )
    return model


def _joined(common: type[Model], own: type[Model] | None, **fields: Any) -> Any:
    bases = (own, common) if own else (common,)
    return create_model(common.__name__, __base__=bases, __doc__=common.__doc__, **fields)
