"""Playing a scenario with no game code: its steps send events to a `Runtime`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NoReturn

from modwright import Place, Refusal, Runtime, RuntimeCommand
from modwright.files import as_toml, unknown_word
from modwright.rules import COUNTER_EFFECTS, ruled_kinds

from ..wording import messages
from .keys import ExpectedCommand
from .playthrough import Check, Playthrough
from .recording import RecordingRuntime


class _GivenFacts(dict[str, Any]):
    """Facts that name the step at fault when a rule reads one that the scenario left out."""

    def __init__(self, facts: Mapping[str, Any], place: Place) -> None:
        super().__init__(facts)
        self._place = place

    def __missing__(self, name: str) -> NoReturn:
        raise Refusal(messages.finding("bad-scenario.fact", self._place, name=name))


class EventPlaythrough(Playthrough):
    """The scenarios of any game. Derive from it to add actions that send events with `emit`."""

    runtime: Runtime
    """Made by `start`."""

    def check_setup(self) -> None:
        self._named: dict[str, tuple[str, str]] = {}
        self._carried: list[tuple[str, str]] = []
        for index, name in enumerate(self.script.loadout):
            self._carried.append(self._entry(name, self.place("loadout", index)))
        self._check_facts(self.script.facts, self.place("facts"))

    def check_step(self, step: Any, place: Place) -> None:
        self._check_facts(step.facts, place.inside("facts"))
        for index, name in enumerate(step.remove):
            entry = self._carried_entry(name, place.inside("remove", index))
            if entry in self._carried:
                self._carried.remove(entry)
        for index, name in enumerate(step.add):
            self._carried.append(self._entry(name, place.inside("add", index)))
        events = self.content.vocabulary.events
        if step.emit is not None and self._current("events", step.emit) not in events:
            self.report(unknown_word(place.inside("emit"), step.emit, events, "event"))
        own_keys = self.keys.step.model_fields.keys() if self.keys.step else set()
        if step.times > 1 and not (step.emit or step.model_fields_set & own_keys):
            self.report(messages.finding("bad-scenario.no_event", place.inside("times").key()))

    def _current(self, table: str, term: str) -> str:
        return self.content.vocabulary.renames.get((table, term), term)

    def _check_facts(self, values: Mapping[str, object], place: Place) -> None:
        facts = self.content.vocabulary.facts
        for name, value in values.items():
            fact = facts.get(self._current("facts", name))
            if fact:
                self.read_value(name, fact.value_type, value, place.inside(name))
            else:
                self.report(unknown_word(place.inside(name).key(), name, facts, "fact"))

    def _entry(self, name: str, place: Place) -> tuple[str, str]:
        """The kind and full id of something to carry. `KIND/ID` tells apart two kinds that share an id."""
        kinds = ruled_kinds(self.content)
        kind, _, rest = name.partition("/")
        if rest and kind in kinds:
            kinds = [kind]
        else:
            rest = name
        full_id = self.entry_id(rest, place, *kinds)
        kinds = [kind for kind in kinds if full_id in self.content.entries(kind)]
        if len(kinds) > 1:
            self.report(messages.finding("bad-scenario.which", place, name=name, kinds=kinds, kind=kinds[0]))
        self._named[name] = (kinds[0] if kinds else ""), full_id
        return self._named[name]

    def _carried_entry(self, name: str, place: Place) -> tuple[str, str]:
        entry = self._entry(name, place)
        if entry not in self._carried and self.is_sound:
            self.report(messages.finding("bad-scenario.absent", place, name=entry[1]))
        return entry

    def checks(self, key: str, value: Any, place: Place) -> list[Check]:
        if key == "commands":
            commands = [self._command(each, place.inside(index)) for index, each in enumerate(value)]
            return [Check((key,), commands, place)]
        if key == "counters":
            checks = []
            for name, counters in value.items():
                kind, full_id = self._carried_entry(name, place.inside(name).key())
                if kind:
                    checks += self.counter_checks(kind, full_id, counters, place.inside(name), label=name)
            return checks
        return super().checks(key, value, place)

    def _command(self, written: ExpectedCommand, place: Place) -> dict[str, Any]:
        effects = {n: kind for n, kind in self.content.vocabulary.effects.items() if "do" in kind.used_in}
        kind = effects.get(self._current("effects", written.effect))
        if written.effect in COUNTER_EFFECTS:
            self.report(messages.finding("bad-scenario.counter", place.inside("effect"), name=written.effect))
        elif kind is None:
            self.report(unknown_word(place.inside("effect"), written.effect, effects, "effect"))
        if kind is None:
            return {}
        command: dict[str, Any] = {"effect": kind.name}
        for name, value in (written.model_extra or {}).items():
            at = place.inside(name)
            if name in kind.arg_types:
                command[name] = self.read_value(name, kind.arg_types[name], value, at, ranged=False)
            elif name == "source":
                command[name] = self._entry(str(value), at)[1]
            else:
                valid = [*kind.arg_types, "source"]
                self.report(messages.finding("unknown-key", at.key(), name=name, valid=valid, near=valid))
        return command

    def start(self) -> None:
        self.runtime = (
            Runtime(self.content) if self.calls is None else RecordingRuntime(self.content, self.calls)
        )
        self.runtime.trace = self.log
        self._commands: list[RuntimeCommand] = []
        self._step_start = 0
        self._add(self.script.loadout, self.place("loadout"))

    def _add(self, names: tuple[str, ...], place: Place) -> None:
        for index, name in enumerate(names):
            with self.reporting_at(place.inside(index)):
                self.runtime.add(self._named[name])
                self.log.append(messages.text("trace.carried", name=self._named[name][1]))

    def play_step(self, step: Any, place: Place) -> None:
        self._step_start = len(self._commands)
        for name in step.remove:
            self.announce(f"remove {name}")
            self.runtime.remove(self._named[name])
        if step.add:
            self.announce(f"add {', '.join(step.add)}")
            self._add(step.add, place.inside("add"))
        for _ in range(step.times if step.emit and self.is_sound else 0):
            self.emit(self._current("events", step.emit), place.inside("emit"))
        if self.calls is not None:
            self.runtime.state()

    def emit(self, event: str, place: Place) -> list[RuntimeCommand]:
        """Send an event with the present facts. Its commands count as the step's."""
        vocabulary, facts = self.content.vocabulary, self._facts_at(place)
        carried = {
            name: facts[name]
            for name, fact in vocabulary.facts.items()
            if name in facts and fact.carried_by(vocabulary.events[event])
        }
        self.announce(f"emit {event} {as_toml(carried)}" if carried else f"emit {event}")
        lines = len(self.log)
        commands = self.runtime.emit(event, facts)
        if len(self.log) == lines:
            self.log.append(messages.text("trace.no_rule", event=event))
        self._commands += commands
        return commands

    def _facts_at(self, place: Place) -> _GivenFacts:
        facts = _GivenFacts({}, place)
        for written, value in self.facts.items():
            fact = self.content.vocabulary.facts[self._current("facts", written)]
            facts[fact.name] = self.read_value(written, fact.value_type, value, place, ranged=False)
        return facts

    def observe(self, check: Check) -> object:
        match check.path:
            case "stats", name:
                return self.runtime.stat(name, self._facts_at(check.place))
            case "counters", entry, name:
                return self.runtime.counters(self._named[entry])[name]
            case ("commands",):
                is_last = check.place == self.place("expect", "commands")
                return _as_written(self._commands[0 if is_last else self._step_start :], check.value)
        return super().observe(check)


def _as_written(commands: list[RuntimeCommand], expected: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each command with only the keys that the scenario gives for it, so that the rest is not compared."""
    tables = []
    for index, command in enumerate(commands):
        table = {"effect": command.effect, **command.args}
        if index < len(expected) and expected[index]["effect"] == command.effect:
            table = {key: table.get(key, command.source) for key in expected[index]}
        tables.append(table)
    return tables
