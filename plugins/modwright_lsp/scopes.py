"""The names that each sort of expression may read."""

from __future__ import annotations

from collections.abc import Iterable

from modwright import ValueType, allowance
from modwright.rules import LARGEST_NUMBER

from .modfile import ModFile
from .outline import keys_at, text_at, value_at
from .spots import Spot
from .symbols import Scope, Symbol, Variable


def event_of(file: ModFile, spot: Spot) -> str | None:
    """The event of the rule around a spot: empty if it names none that is known, and None outside a rule."""
    while spot.path:
        if spot.shape.model == "Rule":
            vocabulary = file.content.vocabulary
            name = text_at(spot.table, "on")
            name = vocabulary.renames.get(("events", name), name)
            return name if name in vocabulary.events else ""
        spot = spot.parent
    return None


def carried_facts(file: ModFile, spot: Spot) -> list[str]:
    vocabulary = file.content.vocabulary
    event = event_of(file, spot)
    if event is None:
        return [name for name, fact in vocabulary.facts.items() if fact.on == "always"]
    if not event:
        return list(vocabulary.facts)
    return [name for name, fact in vocabulary.facts.items() if fact.carried_by(vocabulary.events[event])]


def rule_scope(file: ModFile, spot: Spot) -> Scope:
    """For a rule or a modifier."""
    variables = {}
    for name in carried_facts(file, spot):
        wanted = file.content.vocabulary.facts[name].value_type
        variables[name.replace(":", ".")] = Variable(Symbol("facts", name), wanted)
    for name in keys_at(spot.data, "counters"):
        most = value_at(spot.data, "counters", name, "max")
        wanted = ValueType("number", 0, most if isinstance(most, int) else LARGEST_NUMBER)
        variables[f"self.{name}"] = Variable(Symbol("counter", name, counter_owner(spot)), wanted)
    return Scope(variables | _settings(file), counts_tags=True)


def field_scope(file: ModFile, kinds: Iterable[str], with_settings: bool) -> Scope:
    """For `where` and `require`: the fields that all these kinds have. For a patch's `if`, give no kind."""
    known = [kind for kind in kinds if kind in file.content.plugins.kinds]
    fields = [allowance(file.content, kind).fields for kind in known]
    variables = {}
    for name, wanted in fields[0].items() if fields else ():
        if all(name in each for each in fields):
            variables[name] = Variable(Symbol("field", name, known[0]), wanted)
    return Scope(variables | _settings(file) if with_settings else variables)


def counter_owner(spot: Spot) -> str:
    return f"{spot.kind} {spot.entry_id}"


def _settings(file: ModFile) -> dict[str, Variable]:
    settings = file.mod.settings if file.mod else {}
    return {
        f"setting.{name}": Variable(Symbol("setting", name, file.mod_id), setting.type)
        for name, setting in settings.items()
    }
