"""From rules as data to the form that the engine runs. All look-ups happen here, once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple

from .._vocabulary.terms import EffectKind, Period, Vocabulary
from ._host import Command
from ._rules import Charges, Rule


@dataclass(frozen=True)
class RuleSet:
    """What one equipped item or active talent brings to an adventure."""

    source: str
    """Its full id."""
    rules: Sequence[Rule] = ()
    charges: Charges | None = None
    keyed: Mapping[str, Any] = field(default_factory=dict)
    """Parameters and fork rule keys, by effect kind."""


@dataclass(slots=True, eq=False)
class Ledger:
    """The charges that some rules share."""

    key: str
    count: int
    per: Period
    left: int


class Step(NamedTuple):
    """One effect. Without a handler its command is known in advance."""

    kind: EffectKind
    args: Mapping[str, int]
    command: Command | None


@dataclass(slots=True, eq=False)
class Compiled:
    source: str
    label: str
    """The rule's index, or its rule key."""
    event: str
    tests: tuple[tuple[str, Callable[[Any, Any], bool], Any], ...]
    operators: tuple[str, ...]
    every: int
    steps: tuple[Step, ...]
    ledger: Ledger | None
    costs_charge: bool
    only_ap: Command | None = None
    """Set for the commonest rule of all, which the engine fires without looking at its steps."""
    seen: int = 0

    def __post_init__(self) -> None:
        command = self.steps[0].command
        simple = (
            len(self.steps) == 1 and not self.ledger and not any(":" in fact for fact, _, _ in self.tests)
        )
        if simple and command and command.resource == "ap":
            self.only_ap = command


def compile_rules(rule_set: RuleSet, vocabulary: Vocabulary) -> Iterator[Compiled]:
    source, charges = rule_set.source, rule_set.charges

    def compiled(
        label: str, on: str, when: Sequence[Any], every: int, steps: list[Step], ledger: Ledger | None
    ) -> Compiled:
        tests = tuple((fact, vocabulary.operators[op].test, value) for fact, op, value in when)
        # A rule that only earns charges must be able to fire when none are left.
        costs = ledger is not None and any(step.kind.writes != ("charge",) for step in steps)
        steps.sort(key=lambda step: not step.kind.spatial)
        return Compiled(
            source, label, on, tests, tuple(op for _, op, _ in when), every, tuple(steps), ledger, costs
        )

    shared = Ledger(source, charges.count, charges.per, charges.count) if charges else None
    for index, rule in enumerate(rule_set.rules):
        steps = [step for e in rule.do for step in _steps(vocabulary.effects[e.effect], e.args, source)]
        yield compiled(
            str(index), rule.on, [(c.fact, c.op, c.value) for c in rule.when], rule.every, steps, shared
        )
    for name, value in rule_set.keyed.items():
        if (kind := vocabulary.effects.get(name)) and (trigger := kind.trigger) and value:
            uses = (
                Ledger(f"{source}/{name}", int(value), trigger.uses_per, int(value))
                if trigger.uses_per
                else None
            )
            steps = _steps(kind, {"amount": 1 if uses else int(value)}, source)
            yield compiled(name, trigger.on, trigger.when, 1, steps, uses)


def _steps(kind: EffectKind, args: dict[str, int], source: str) -> list[Step]:
    frozen = MappingProxyType(args)
    if kind.handler or kind.spatial:
        return [Step(kind, frozen, None)]
    return [
        Step(kind, frozen, Command(resource, args.get("amount", 1), (), source)) for resource in kind.writes
    ]
