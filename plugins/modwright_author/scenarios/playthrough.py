"""Playing one scenario: all of it is checked first, then its steps run up to the first that fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from modwright import Content, EffectError, Finding, LoadError, Place, Refusal, Text, TraceLine, ValueType
from modwright.files import as_toml, unknown_word, wrong_type

from ..wording import messages
from .keys import ScenarioKeys
from .reading import Scenario

_MOST_ACTIONS = 1000
_MOST_FAULTS = 20
_TYPES = {"number": (int, "integer"), "bool": (bool, "boolean")}


class Check(NamedTuple):
    """One expected value."""

    path: tuple[str, ...]
    """The key of `expect`, then the keys within it."""
    value: Any
    place: Place


class _Heading(NamedTuple):
    text: Text


class Playthrough:
    """One scenario being played. A plugin derives from it to add its game's actions and expectations."""

    keys: ClassVar[ScenarioKeys] = ScenarioKeys()
    """The keys that the game adds."""

    def __init__(self, scenario: Scenario, mod: str, load: Callable[[str], Content]) -> None:
        self._scenario, self._mod, self._load = scenario, mod, load
        self._faults: list[Finding] = []
        self.content: Content = load("")
        self.script: Any = scenario.script
        """The scenario's keys, with its file's defaults filled in."""
        self.facts: dict[str, Any] = dict(self.script.facts)
        """The facts as they are now."""
        self.log: list[Any] = []
        """What has happened, for the trace: texts, and the engine's trace lines."""
        self.failures: list[Finding] = []
        """Add to these to fail the scenario. It then stops."""
        self.calls: list[dict[str, Any]] | None = None
        """While `test --export` runs: the calls made of the engine so far, each with its result."""

    # What a game overrides.

    def check_setup(self) -> None:
        """Report the faults of the setup keys."""

    def check_step(self, step: Any, place: Place) -> None:
        """Report the faults of a step, other than in `expect`."""

    def checks(self, key: str, value: Any, place: Place) -> list[Check]:
        """What one key of `expect` asks for."""
        if key != "stats":
            return [Check((key,), value, place)]
        words, checks = self.content.vocabulary, []
        for written, amount in value.items():
            name, at = words.renames.get(("stats", written), written), place.inside(written)
            if name not in words.stats:
                self.report(unknown_word(at.key(), name, words.stats, "stat"))
            checks.append(Check((key, name), amount, at))
        return checks

    def start(self) -> None:
        """Set the game up."""

    def play_step(self, step: Any, place: Place) -> None:
        """Carry out a step, `step.times` over."""

    def observe(self, check: Check) -> object:
        """The present value of what a check is about."""
        raise NotImplementedError(check.path[0])

    def show(self, value: object) -> object:
        """An expected or observed value, for a message."""
        return messages.text("nothing") if value is None else as_toml(value)

    # What a game may call.

    @property
    def name(self) -> str:
        """The scenario's name."""
        return self._scenario.name

    @property
    def is_sound(self) -> bool:
        """Whether no fault has been reported so far."""
        return not self._faults

    def place(self, *path: str | int) -> Place:
        """Where a key of the scenario was written."""
        return self._scenario.place(*path)

    def report(self, *faults: Finding) -> None:
        """Note faults in how the scenario is written. It will not be played."""
        self._faults += faults
        if len(self._faults) >= _MOST_FAULTS:
            raise Refusal(*self._faults)

    @contextmanager
    def reporting_at(self, place: Place) -> Iterator[None]:
        """Report a Refusal raised inside as a fault at this place."""
        try:
            yield
        except Refusal as refusal:
            self.report(*(replace(finding, place=place) for finding in refusal.findings))

    def patch_content(self, patches: str, place: Place) -> None:
        """Load `content` again with these `[[patch]]` tables. Raises Refusal, at `place`, if it cannot."""
        try:
            self.content = self._load(patches)
        except LoadError as error:
            causes = [found.message for found in error.diagnostics if found.severity == "error"]
            raise Refusal(*(messages.finding("bad-scenario", place, cause=c) for c in causes)) from None

    def entry_id(self, name: str, place: Place, *kinds: str) -> str:
        """The full id of an entry of these kinds, where a bare id is the mod's own entry, else base's.

        If there is none, that is reported and the id is empty.
        """
        content = self.content
        for full_id in self._meanings(name):
            for kind in kinds:
                if content.current_id(kind, full_id) in content.entries(kind):
                    return content.current_id(kind, full_id)
        known = []
        for kind in kinds:
            for entry in content.entries(kind).values():
                short = entry.id.removeprefix(f"{self._mod}:").removeprefix("base:")
                if name in (entry.value.name, content.text(kind, entry.id)):
                    self.report(messages.finding("bad-scenario.name", place, name=name, meant=short))
                    return ""
                known.append(short)
        others = [kind for kind in content.kinds if kind not in kinds and self._has(kind, name)]
        if others:
            self.report(messages.finding("bad-scenario.kind", place, name=name, kind=others[0]))
        else:
            wanted = "/".join(kinds) or messages.text("entry")
            self.report(messages.finding("bad-scenario.id", place, kind=wanted, name=name, near=known))
        return ""

    def _meanings(self, name: str) -> list[str]:
        return [name] if ":" in name else [f"{self._mod}:{name}", f"base:{name}"]

    def _has(self, kind: str, name: str) -> bool:
        return any(full_id in self.content.entries(kind) for full_id in self._meanings(name))

    def read_value(
        self, name: str, wanted: ValueType, value: Any, place: Place, *, ranged: bool = True
    ) -> Any:
        """A fact or an argument as the engine has it, with full ids. One that does not fit is reported."""
        if wanted.is_list and isinstance(value, list | tuple):
            one = replace(wanted, is_list=False)
            return tuple(
                self.read_value(name, one, each, place.inside(index), ranged=ranged)
                for index, each in enumerate(value)
            )
        python_type, noun = (tuple, "array") if wanted.is_list else _TYPES.get(wanted.kind, (str, "string"))
        fits = type(value) is python_type
        if not fits:
            self.report(wrong_type(place, name, noun, value))
        elif wanted.kind == "words" and value not in wanted.words:
            self.report(unknown_word(place, value, wanted.words))
        elif wanted.kind == "ref":
            return self.entry_id(value, place, wanted.ref)
        elif wanted.kind == "asset" and value and ":" not in value:
            return f"{place.file.mod}:{value}"
        elif wanted.kind == "number" and ranged and not wanted.low <= value <= wanted.high:
            side, limit = ("low", wanted.low) if value < wanted.low else ("high", wanted.high)
            self.report(messages.finding(f"out-of-range.{side}", place, name=name, value=value, limit=limit))
        return value

    def counter_checks(
        self, kind: str, entry_id: str, expected: Mapping[str, int], place: Place, *, label: str
    ) -> list[Check]:
        """The checks of one entry's counters, each with the path `counters`, `label`, its name."""
        known = list(self.content.entries(kind)[entry_id].value.counters)
        checks = []
        for name, value in expected.items():
            at = place.inside(name)
            if name not in known:
                self.report(
                    messages.finding("bad-scenario.no_counter", at.key(), id=entry_id, name=name, near=known)
                )
            checks.append(Check(("counters", label, name), value, at))
        return checks

    def announce(self, step: str) -> None:
        """Start a new part of the trace."""
        self.log.append(_Heading(messages.text("trace.step", step=step)))

    # What the runner calls.

    def play(self) -> None:
        """Raises Refusal, with its first faults, if the scenario cannot be played as written."""
        step_checks, last_checks = self._check()
        place = self.place()
        try:
            self.log.append(_Heading(messages.text("trace.start")))
            self.start()
            self._stop_at_faults()
            for index, step in enumerate(self.script.steps):
                place = self.place("steps", index)
                self.facts |= step.facts
                self.play_step(step, place)
                self._stop_at_faults()
                if not self.failures:
                    self._verify(step_checks[index])
                if self.failures:
                    return
            self._verify(last_checks)
        except EffectError as error:
            cause = error.findings[0].message
            self.failures.append(
                messages.finding("scenario-failed.plugin", place, scenario=self.name, cause=cause)
            )

    @property
    def trace(self) -> list[Text]:
        """Each step, what the game did, and what became of each rule."""
        lines = []
        for item in self.log:
            if isinstance(item, _Heading):
                lines.append(item.text)
            else:
                text = item.describe() if isinstance(item, TraceLine) else item
                lines.append(messages.text("trace.line", line=text))
        return lines

    def _check(self) -> tuple[list[list[Check]], list[Check]]:
        steps = self.script.steps
        self.check_setup()
        step_checks = []
        for index, step in enumerate(steps):
            self.check_step(step, self.place("steps", index))
            step_checks.append(self._checks_of(step.expect, self.place("steps", index, "expect")))
        actions = sum(step.times for step in steps)
        if actions > _MOST_ACTIONS:
            place = self.place("steps").key()
            self.report(messages.finding("bad-scenario.long", place, count=actions, most=_MOST_ACTIONS))
        last_checks = self._checks_of(self.script.expect, self.place("expect"))
        # A game's action may be marked as one that it must refuse, which is an expectation too.
        expects_refusal = any(getattr(step, "refused", False) for step in steps)
        if self.is_sound and not (last_checks or any(step_checks) or expects_refusal):
            self.report(messages.finding("bad-scenario.empty", self.place(), name=self.name))
        self._stop_at_faults()
        return step_checks, last_checks

    def _stop_at_faults(self) -> None:
        if self._faults:
            raise Refusal(*self._faults)

    def _checks_of(self, expected: Any, place: Place) -> list[Check]:
        checks = []
        for key, value in expected or ():
            if value is not None:
                checks += self.checks(key, value, place.inside(key))
        return checks

    def _verify(self, checks: list[Check]) -> None:
        for check in checks:
            actual = self.observe(check)
            if actual != check.value:
                values: Mapping[str, Any] = {"actual": self.show(actual), "expected": self.show(check.value)}
                what = ".".join(check.path)
                self.failures.append(
                    messages.finding("scenario-failed", check.place, scenario=self.name, what=what, **values)
                )
