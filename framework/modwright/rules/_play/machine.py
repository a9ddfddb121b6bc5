"""The one engine. It has no randomness and never waits, so equal inputs give equal commands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from ..._content.content import Content
from ..._diagnostics.suggest import nearest
from ..._vocabulary.game import Budget
from ..._vocabulary.terms import EffectKind
from .._expressions.compiler import Evaluator, compile_expression
from .._expressions.reading import condition
from .._expressions.tree import VARIABLES
from .._host import Facts
from .._models import RuleSet
from .._trace import TraceLine
from .compiling import CompiledEntry, CompiledRule, Compiler, Deliver, Gate, Step
from .facts import check_facts
from .memory import Memory, Restart

MAX_CASCADE_DEPTH = 16
MAX_CASCADE_EVENTS = 2000

Deliverer = Callable[[EffectKind, str, str], Deliver]
"""Given an effect kind, the entry's id and the key of its charges: how to make the effect's commands."""
_Plan = tuple[Callable[[], None] | None, list[tuple[Evaluator | None, Gate | None, Step]]]


class Machine:
    """Runs the carried entries' rules. What a command looks like is up to its `deliverer`."""

    def __init__(
        self,
        content: Content,
        deliverer: Deliverer,
        *,
        trace: bool,
        checks_facts: bool = False,
        budgets: Iterable[Budget] = (),
    ) -> None:
        self.content, self.deliverer = content, deliverer
        self.memory = Memory()
        self.tags: Counter[str] = Counter()
        self.carried: dict[str, CompiledEntry] = {}
        self.rules: dict[str, list[CompiledRule]] = {event: [] for event in content.vocabulary.events}
        """By event, in the order that they fire."""
        self._trace: list[TraceLine] | None = [] if trace else None
        self.written: list[Any] | None = None
        """While a traced rule fires: what it has done."""
        self.restarts: dict[str, tuple[str, ...]] = {}
        """By event: the period that it starts, and those within that."""
        periods = list(content.vocabulary.periods.values())
        for index, period in enumerate(periods):
            self.restarts.setdefault(period.starts, tuple(inner.name for inner in periods[index:]))
        self._budgets = (*(content.game.budgets if content.game else ()), *budgets)
        self._compiled: dict[str, CompiledEntry] = {}
        self._plans: dict[str, _Plan] = {}
        self._checks_facts = checks_facts
        self._event = ""
        self._depth = self._cascade = 0

    @property
    def trace(self) -> list[TraceLine] | None:
        return self._trace

    @trace.setter
    def trace(self, lines: list[TraceLine] | None) -> None:
        self._trace = lines
        self._plans.clear()

    # The loadout

    def add(self, rule_set: RuleSet, key: str) -> None:
        if key not in self._compiled:
            self._compiled[key] = Compiler(self, rule_set, key).compile()
        entry = self.carried[key] = self._compiled[key]
        self._fit_memory(entry)
        self._plans.clear()
        self.tags.update(set(rule_set.tags))
        for rule in entry.rules:
            rules = self.rules[rule.rule.on]
            # The sort is stable, so the loadout's order and the rules' own settle ties.
            self.rules[rule.rule.on] = sorted([*rules, rule], key=lambda each: -each.rule.priority)

    def remove(self, key: str) -> None:
        """Its counters are forgotten. Its limits last, or adding it again would be a way round them."""
        entry = self.carried.pop(key)
        self.memory.counters[key].clear()
        self._plans.clear()
        self.tags.subtract(set(entry.rule_set.tags))
        for rule in entry.rules:
            self.rules[rule.rule.on].remove(rule)

    def restore(self, memory: Memory) -> None:
        self.memory.restore(memory)
        for entry in self.carried.values():
            self._fit_memory(entry)

    def _fit_memory(self, entry: CompiledEntry) -> None:
        """Fill in what is not remembered, and cut down what the entry no longer allows."""
        counters, left = self.memory.counters[entry.key], self.memory.charges
        for name, counter in entry.rule_set.counters.items():
            counters[name] = min(counters.get(name, counter.start), counter.max)
        for key, charges in entry.charges.items():
            left[key] = max(0, min(left.get(key, charges.count), charges.count))

    def budgets_of(self, effect: str, kind: str) -> list[Budget]:
        return [b for b in self._budgets if b.effect == effect and (not b.kinds or kind in b.kinds)]

    def counters(self, key: str) -> dict[str, int]:
        values = self.memory.counters[key]
        return {name: values[name] for name in self.carried[key].rule_set.counters}

    def refill(self, key: str, amount: int) -> None:
        """Give back charges, up to their count."""
        for entry in self.carried.values():
            if key in entry.charges:
                self.memory.charges[key] = min(self.memory.charges[key] + amount, entry.charges[key].count)

    # Events

    def emit(self, event: str, facts: Facts, commands: list[Any]) -> list[Any]:
        """Fire an event's rules, adding their commands to the list."""
        restart, rules = self._plans.get(event) or self._plan(event, facts)
        if restart:
            restart()
        try:
            # This loop is the cost of an event.
            for test, gate, act in rules:
                if (test is None or test(facts)) and (gate is None or not gate()):
                    act(facts, commands)
        except (KeyError, ZeroDivisionError) as error:
            raise bad_facts(f"the event {event!r} was emitted", error) from None
        return commands

    def _plan(self, event: str, facts: Facts) -> _Plan:
        """What an event does. It is kept until the loadout changes, but never while tracing."""
        if event not in self.rules:
            raise unknown_name(event, "an event", self.rules)
        if self._checks_facts:
            check_facts(facts, self.content.vocabulary)
        restart = self._plan_restart(self.restarts[event]).apply if event in self.restarts else None
        if self._trace is not None:
            return restart, [(None, None, partial(self._run_traced, rule)) for rule in self.rules[event]]
        self._plans[event] = restart, [(rule.test, rule.gate, rule.act) for rule in self.rules[event]]
        return self._plans[event]

    def _run_traced(self, rule: CompiledRule, facts: Facts, commands: list[Any]) -> None:
        if self.holds(rule, facts) and self.is_due(rule):
            self.fire(rule, facts, commands)

    def _plan_restart(self, periods: Sequence[str]) -> Restart:
        """What the start of a period does, with those within it."""
        memory = self.memory
        restart = Restart(memory.tallies_of(periods), [], [])
        is_outermost = len(periods) == len(self.content.vocabulary.periods)
        for entry in self.carried.values():
            for name, counter in entry.rule_set.counters.items():
                if counter.resets in periods:
                    restart.set_to.append((memory.counters[entry.key], name, counter.start))
                elif counter.decays in periods:
                    restart.lowered.append((memory.counters[entry.key], name))
            for key, charges in entry.charges.items():
                if is_outermost or charges.per == periods[0]:
                    restart.set_to.append((memory.charges, key, charges.count))
        return restart

    def holds(self, rule: CompiledRule, facts: Facts) -> bool:
        self._event = rule.rule.on
        if rule.test is None or rule.test(facts):
            return True
        if self.trace is not None:
            self.note(rule.source, rule.label, *self._why_not(rule, facts))
        return False

    def is_due(self, rule: CompiledRule) -> bool:
        stopped = rule.gate() if rule.gate else None
        if stopped:
            self.note(rule.source, rule.label, *stopped)
        return not stopped

    def fire(self, rule: CompiledRule, facts: Facts, commands: list[Any]) -> None:
        written: list[Any] = []
        self.written = written
        try:
            rule.act(facts, commands)
        finally:
            self.written = None
        self.note(rule.source, rule.label, "fired", *written)

    def note(self, source: str, label: str, outcome: Any, *detail: object) -> None:
        if self.trace is not None:
            self.trace.append(TraceLine(self._event, source, label, outcome, detail))

    def _why_not(self, rule: CompiledRule, facts: Facts) -> tuple[Any, ...]:
        when, vocabulary = rule.rule.when, self.content.vocabulary
        for test in () if isinstance(when, str) else when:
            actual = facts.get(test.fact, vocabulary.facts[test.fact].default)
            if actual is None or not vocabulary.operators[test.op].test(actual, test.value):
                return "condition", test.fact, test.op, test.value, actual
        values = {}
        tree = condition(when)
        for node in tree.walk() if tree else ():
            if node.op in VARIABLES and (node.op != "fact" or node.value in facts):
                values[node.key] = compile_expression(node, rule.bindings)(facts)
        return "expression", when if isinstance(when, str) else "", values

    # Cascades

    def may_cascade(self, event: str) -> bool:
        """Whether an event is still heard, when carrying out a command is what caused it."""
        if not self._depth:
            return True
        self._cascade += 1
        if self._depth < MAX_CASCADE_DEPTH and self._cascade <= MAX_CASCADE_EVENTS:
            return True
        self._event = event
        self.note("", "", "cascade")
        return False

    def deliver(self, commands: Sequence[Any], apply: Callable[[Any], None]) -> None:
        if not self._depth:
            self._cascade = 0
        self._depth += 1
        try:
            for command in commands:
                apply(command)
        finally:
            self._depth -= 1

    # Stats

    def stat(self, name: str, facts: Facts, start: int | None) -> int:
        stats = self.content.vocabulary.stats
        if name not in stats:
            raise unknown_name(name, "a stat", stats)
        stat = stats[name]
        total, percents, divisor = stat.start if start is None else start, 1, 1
        try:
            for entry in self.carried.values():
                for modifier in entry.modifiers:
                    if modifier.stat == name and (modifier.test is None or modifier.test(facts)):
                        total += modifier.add(facts)
                        percents *= max(modifier.percent(facts), 0)
                        divisor *= 100
        except (KeyError, ZeroDivisionError) as error:
            raise bad_facts(f"the stat {name!r} was asked for", error) from None
        return min(max(total * percents // divisor, stat.low), stat.high)


def unknown_name(name: str, noun: str, valid: Iterable[str]) -> ValueError:
    guess = nearest(str(name), list(valid))
    return ValueError(f"{name!r} is not {noun}" + (f"; did you mean {guess!r}?" if guess else ""))


def bad_facts(what: str, error: KeyError | ZeroDivisionError) -> ValueError:
    """Rules are typed at load, so these two can come only from the facts that the game gave."""
    if isinstance(error, KeyError):
        return ValueError(f"{what} without the fact {error}")
    return ValueError(f"{what} with a fact outside its range, and a rule divided by it")
