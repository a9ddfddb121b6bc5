"""From a rule set to closures. Every look-up happens here, once."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from typing import TYPE_CHECKING, Any, NamedTuple

from ..._content.model import FrozenDict, freeze
from ..._vocabulary.game import Budget
from ..._vocabulary.terms import COUNTER_EFFECTS, EffectKind
from .._expressions.compiler import Bindings, Evaluator, compile_expression
from .._expressions.reading import condition, number
from .._expressions.tree import Expr
from .._host import Facts
from .._models import Charges, Condition, Effect, Limit, Rule, RuleSet
from .._names import argument_range
from .._trace import CounterChange
from .memory import LASTING

if TYPE_CHECKING:
    from .machine import Machine

Gate = Callable[[], tuple[Any, ...] | None]
"""Counts a firing. If it stops the rule, it returns the trace's outcome and details."""
Step = Callable[[Facts, list[Any]], None]
"""Carries out one effect, and adds its commands to the list."""
Deliver = Callable[[Mapping[str, Any], Facts, list[Any]], None]
"""The same, given the effect's arguments."""


@dataclass(slots=True, eq=False)
class CompiledRule:
    source: str
    label: str
    """The rule's index, or the key of a keyed effect."""
    rule: Rule
    bindings: Bindings
    test: Evaluator | None
    gate: Gate | None
    """`every`, `limit` and charges, in that order."""
    act: Step
    costs_charge: bool


class CompiledModifier(NamedTuple):
    stat: str
    test: Evaluator | None
    add: Evaluator
    percent: Evaluator


@dataclass(eq=False)
class CompiledEntry:
    key: str
    rule_set: RuleSet
    rules: list[CompiledRule] = field(default_factory=list)
    modifiers: list[CompiledModifier] = field(default_factory=list)
    charges: dict[str, Charges] = field(default_factory=dict)
    """By their key in the memory."""


def _then(first: Gate, second: Gate) -> Gate:
    return lambda: first() or second()


def _in_turn(steps: Sequence[Step]) -> Step:
    def act(facts: Facts, commands: list[Any]) -> None:
        for step in steps:
            step(facts, commands)

    return steps[0] if len(steps) == 1 else act


class Compiler:
    """Compiles one rule set for one machine."""

    def __init__(self, machine: Machine, rule_set: RuleSet, key: str) -> None:
        self.machine, self.memory, self.rule_set = machine, machine.memory, rule_set
        self.vocabulary = machine.content.vocabulary
        self.counters = self.memory.counters.setdefault(key, {})
        self.bindings = Bindings(self.vocabulary, self.counters, machine.tags)
        self.entry = CompiledEntry(key, rule_set)

    def compile(self) -> CompiledEntry:
        entry, rule_set = self.entry, self.rule_set
        if rule_set.charges:
            entry.charges[entry.key] = rule_set.charges
        for index, rule in enumerate(rule_set.rules):
            entry.rules.append(self.rule(str(index), rule, entry.key))
        for name, value in rule_set.keyed.items():
            self.keyed_effect(name, value)
        for modifier in rule_set.modifiers:
            add = self.value(number(modifier.add or 0))
            percent = self.value(number(100 if modifier.percent is None else modifier.percent))
            test = self.test(condition(modifier.when), [modifier.add, modifier.percent])
            entry.modifiers.append(CompiledModifier(modifier.stat, test, add, percent))
        return entry

    def keyed_effect(self, name: str, value: Any) -> None:
        kind = self.vocabulary.effects.get(name)
        if not (kind and kind.trigger and value):
            return
        trigger, charges_key = kind.trigger, f"{self.entry.key}/{name}"
        if trigger.uses_per:
            self.entry.charges[charges_key] = Charges(count=int(value), per=trigger.uses_per)
        when = tuple(Condition(fact=fact, op=op, value=wanted) for fact, op, wanted in trigger.when)
        effect = Effect.model_validate({"effect": name, "amount": 1 if trigger.uses_per else int(value)})
        self.entry.rules.append(self.rule(name, Rule(on=trigger.on, when=when, do=(effect,)), charges_key))

    def rule(self, label: str, rule: Rule, charges_key: str) -> CompiledRule:
        key = f"{self.entry.key}/{label}"
        # A rule that only counts or earns charges must be able to fire when none are left.
        costs_charge = charges_key in self.entry.charges and not all(map(self.stays_inside, rule.do))
        gates = []
        if rule.every > 1:
            gates.append(self.every(key, rule.every))
        if rule.limit:
            gates.append(self.limit(key, rule.limit, charges_key if costs_charge else None))
        if costs_charge and not self.vocabulary.events[rule.on].by_use:
            gates.append(self.charge(charges_key))
        steps = tuple(self.step(effect, label, charges_key) for effect in rule.do)
        numbers = [value for effect in rule.do for value in self.computed(effect).values()]
        test = self.test(condition(rule.when), numbers)
        source, gate = self.rule_set.source, reduce(_then, gates) if gates else None
        return CompiledRule(source, label, rule, self.bindings, test, gate, _in_turn(steps), costs_charge)

    def stays_inside(self, effect: Effect) -> bool:
        if effect.effect in COUNTER_EFFECTS:
            return True
        written = self.vocabulary.effects[effect.effect].writes
        return all(self.vocabulary.resources[name].is_charge for name in written)

    def value(self, expr: Expr) -> Evaluator:
        return compile_expression(expr, self.bindings)

    def test(self, when: Expr | None, numbers: Sequence[int | str | None]) -> Evaluator | None:
        """A game need not know every plugin's facts. What reads one that it lacks does not apply."""
        trees = [number(text) for text in numbers if isinstance(text, str)] + ([when] if when else [])
        facts = {node.value for tree in trees for node in tree.walk() if node.op == "fact"}
        optional = {name for name in facts if ":" in name and self.vocabulary.facts[name].default is None}
        test = self.value(when) if when else None
        if not optional:
            return test
        return lambda facts: facts.keys() >= optional and (test is None or test(facts))

    def every(self, key: str, every: int) -> Gate:
        seen = self.memory.seen.setdefault(self.rule_set.every_resets or LASTING, {})

        def gate() -> tuple[Any, ...] | None:
            count = seen.get(key, 0) + 1
            if count < every:
                seen[key] = count
                return "counting", count, every
            seen[key] = 0
            return None

        return gate

    def limit(self, key: str, limit: Limit, charges_key: str | None) -> Gate:
        fired, charges = self.memory.fired.setdefault(limit.per, {}), self.memory.charges
        most, stopped = limit.count, ("limit", limit.count, limit.per)

        def gate() -> tuple[Any, ...] | None:
            count = fired.get(key, 0)
            if count >= most:
                return stopped
            # A firing that has no charge to spend does not happen, and so does not count.
            if charges_key is None or charges[charges_key]:
                fired[key] = count + 1
            return None

        return gate

    def charge(self, key: str) -> Gate:
        charges = self.memory.charges

        def gate() -> tuple[Any, ...] | None:
            if not charges[key]:
                return ("no_charges",)
            charges[key] -= 1
            return None

        return gate

    def computed(self, effect: Effect) -> dict[str, str]:
        """The arguments that are expressions."""
        kind = self.vocabulary.effects.get(effect.effect)
        numbers = [n for n, t in kind.arg_types.items() if t.kind == "number"] if kind else ["amount"]
        return {name: text for name, text in effect.args.items() if name in numbers and isinstance(text, str)}

    def step(self, effect: Effect, label: str, charges_key: str) -> Step:
        if effect.effect in COUNTER_EFFECTS:
            return self.counter_step(effect)
        kind = self.vocabulary.effects[effect.effect]
        deliver = self.machine.deliverer(kind, self.rule_set.source, charges_key)
        budgets = self.machine.budgets_of(kind.name, self.rule_set.kind)
        if budgets:
            deliver = self.within_budgets(deliver, kind, budgets, label)
        defaults = {name: t.default for name, t in kind.arg_types.items() if t.default is not None}
        args = defaults | {name: freeze(value) for name, value in effect.args.items()}
        computed = [
            (name, self.value(number(text)), *argument_range(self.machine.content, kind.name, name))
            for name, text in self.computed(effect).items()
        ]
        if not computed:
            return partial(deliver, FrozenDict(args))

        def step(facts: Facts, commands: list[Any]) -> None:
            values = args.copy()
            for name, evaluate, low, high in computed:
                value = evaluate(facts)
                if value < low:
                    return
                values[name] = value if value < high else high
            deliver(values, facts, commands)

        return step

    def counter_step(self, effect: Effect) -> Step:
        name, adds = effect.args["counter"], effect.effect == "add_counter"
        counters, machine, most = self.counters, self.machine, self.rule_set.counters[name].max
        amount = effect.amount
        evaluate = self.value(number(amount)) if isinstance(amount, str) else None

        def step(facts: Facts, commands: list[Any]) -> None:
            value = evaluate(facts) if evaluate else amount
            if adds:
                value += counters[name]
            counters[name] = 0 if value < 0 else most if value > most else value
            if machine.written is not None:
                machine.written.append(CounterChange(name, counters[name]))

        return step

    def within_budgets(
        self, deliver: Deliver, kind: EffectKind, budgets: Sequence[Budget], label: str
    ) -> Deliver:
        accounts = [(self.memory.given.setdefault(b.per, {}), b.code, b.at_most) for b in budgets]
        has_amount = "amount" in kind.args
        least = max(argument_range(self.machine.content, kind.name, "amount")[0], 1) if has_amount else 1
        note = partial(self.machine.note, self.rule_set.source, label, "budget", kind.name)

        def limited(args: Mapping[str, Any], facts: Facts, commands: list[Any]) -> None:
            wanted = amount = args["amount"] if has_amount else 1
            if wanted > 0:
                for given, code, at_most in accounts:
                    room = at_most - given.get(code, 0)
                    if room < amount:
                        amount, tightest = room, code
                if amount < wanted:
                    note(wanted, amount if amount >= least else 0, tightest)
                    if amount < least:
                        return
                    args = {**args, "amount": amount}
                for given, code, _ in accounts:
                    given[code] = given.get(code, 0) + amount
            deliver(args, facts, commands)

        return limited
