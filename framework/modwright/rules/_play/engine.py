"""The machine for a game whose plugin has handlers: commands write resources, and may name tiles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..._content.content import Content
from ..._vocabulary.game import Budget
from ..._vocabulary.terms import COUNTER_EFFECTS, EffectKind, Resource
from ..._vocabulary.values import LARGEST_NUMBER
from .._host import Board, Command, Facts, Host, Tile, new_tuple
from .._models import Rule, RuleSet
from .._names import argument_range
from .._trace import TraceLine
from .compiling import CompiledRule, Deliver
from .handlers import call_handler
from .machine import Machine, bad_facts
from .memory import LASTING, Memory
from .params import Params
from .stacking import stack_rule_keys

_ONE_EVENT = "one event"
"""The period of the budgets that keep a stack of effects within its range."""


@dataclass
class EngineState:
    """All that an engine remembers, as plain data for a save."""

    charges: dict[str, int] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    in_round: bool = False
    granted_ap: int = 0
    waiting_ap: list[tuple[str, int]] = field(default_factory=list)
    memory: Memory = field(default_factory=Memory)
    """Counters, limits and budgets."""

    def renamed(self, current_id: Callable[[str], str]) -> EngineState:
        """The same state under the ids that its entries have today."""

        def moved(table: dict[str, int]) -> dict[str, int]:
            parts = ((key.partition("/"), value) for key, value in table.items())
            return {current_id(source) + slash + rest: value for (source, slash, rest), value in parts}

        memory = self.memory.copy(current_id)
        return replace(self, charges=moved(self.charges), counts=moved(self.counts), memory=memory)


class Engine:
    """Runs rule sets, in the order given, and calls their effects' handlers.

    The events themselves refill charges, restart counts, and mark the period `during` which a resource
    is given.
    """

    def __init__(
        self,
        content: Content,
        rule_sets: Iterable[RuleSet],
        *,
        state: EngineState | None = None,
        trace: bool = False,
    ) -> None:
        rule_sets, self._holders = stack_rule_keys(content, rule_sets)
        vocabulary = content.vocabulary
        self.params = Params(content, (rule_set.keyed for rule_set in rule_sets))
        self._content = content
        self._board: Board | None = None
        self._target: tuple[Tile, ...] | None = None
        self._held = next((resource for resource in vocabulary.resources.values() if resource.during), None)
        period = vocabulary.periods[str(self._held.during)] if self._held else None
        self._opens, self._closes = (period.starts, period.ends) if period else ("", ())
        self._cap = content.limits.get(self._held.cap or "", LARGEST_NUMBER) if self._held else 0
        stack_limits = _stack_limits(content, rule_sets)
        self._machine = machine = Machine(content, self._deliverer, trace=trace, budgets=stack_limits)
        self._stacked = machine.memory.given.setdefault(_ONE_EVENT, {})
        for rule_set in rule_sets:
            key = rule_set.source
            while key in machine.carried:
                key += "+"
            machine.add(_prepared(rule_set, content), key)
        self._uses: dict[str, list[CompiledRule]] = {}
        for event in vocabulary.events.values():
            if event.by_use:
                for rule in machine.rules[event.name]:
                    self._uses.setdefault(rule.source, []).append(rule)
                machine.rules[event.name] = []
        self._turning_points = frozenset((*machine.restarts, *self._closes))
        self.heard: frozenset[str] = self._turning_points.union(e for e in machine.rules if machine.rules[e])
        """The events that matter to these rules. A game need not emit the others."""
        self.in_round = False
        self.restore(state or EngineState())

    @property
    def trace(self) -> list[TraceLine] | None:
        """What each rule did, if tracing is on. Clear or replace it when you like."""
        return self._machine.trace

    @trace.setter
    def trace(self, lines: list[TraceLine] | None) -> None:
        self._machine.trace = lines

    def emit(self, event: str, facts: Facts, board: Board | None = None) -> list[Command]:
        """Announce an event, and get the commands to apply, in order."""
        commands: list[Command] = []
        if event in self._turning_points:
            self._turn(event, commands)
        if self._stacked:
            self._stacked.clear()
        self._board = board
        return self._machine.emit(event, facts, commands)

    def dispatch(self, event: str, facts: Facts, host: Host) -> None:
        """Emit an event and have the host apply the commands. Events that those cause are bounded."""
        if self._machine.may_cascade(event):
            commands = self.emit(event, facts, host.board)
            if commands:
                self._machine.deliver(commands, host.apply)

    def deliver(self, commands: Sequence[Command], apply: Callable[[Command], None]) -> None:
        """Apply commands as the start, or a part, of a bounded cascade."""
        self._machine.deliver(commands, apply)

    def use(
        self, source: str, facts: Facts, board: Board, tiles: Sequence[Tile] | None = None
    ) -> list[Command] | None:
        """Use an active entry, for one charge: the commands, with those on tiles first.

        None if the use would do nothing, and then nothing has changed.
        """
        if self.charges(source) == 0:
            return None
        before = self.state()
        self._board, self._target = board, None if tiles is None else tuple(tiles)
        self._stacked.clear()
        try:
            commands = self._use(source, facts, before)
        except BaseException as error:
            self.restore(before)
            if isinstance(error, KeyError | ZeroDivisionError):
                raise bad_facts(f"{source!r} was used", error) from None
            raise
        finally:
            self._target = None
        if commands is None:
            self.restore(before)
            return None
        return sorted(commands, key=lambda command: not command.tiles)

    def can_use(self, source: str, facts: Facts) -> bool:
        """Whether any rule for an entry's use has its condition hold, and its limit not reached."""
        fired = self._machine.memory.fired
        try:
            for rule in self._uses.get(source, ()):
                limit = rule.rule.limit
                used_up = limit and fired[limit.per].get(f"{source}/{rule.label}", 0) >= limit.count
                if not used_up and (rule.test is None or rule.test(facts)):
                    return True
        except (KeyError, ZeroDivisionError) as error:
            raise bad_facts(f"{source!r} was used", error) from None
        return False

    def charges(self, source: str, rule_key: str | None = None) -> int | None:
        """The charges left to an entry, or to one of its keyed effects; None if it has no limit."""
        source = self._holders.get(rule_key, source) if rule_key else source
        key = f"{source}/{rule_key}" if rule_key else source
        entry = self._machine.carried.get(source)
        return self._machine.memory.charges[key] if entry and key in entry.charges else None

    def counters(self, source: str) -> dict[str, int]:
        """An entry's counters, by name."""
        return self._machine.counters(source)

    def stat(self, name: str, facts: Facts, *, start: int | None = None) -> int:
        """A stat with every modifier applied. `start` stands in for the term's own."""
        return self._machine.stat(name, facts, start)

    def state(self) -> EngineState:
        """A snapshot. What it was given for rules that are now absent is kept."""
        memory = self._machine.memory.copy()
        memory.given.pop(_ONE_EVENT, None)
        counts = dict(self._restored_counts)
        for key, tally in self._counting_rules():
            counts[key] = tally.get(key, 0)
        rest = replace(memory, charges={}, seen={})
        return EngineState(memory.charges, counts, self.in_round, self._granted, list(self._waiting), rest)

    def restore(self, state: EngineState) -> None:
        """Go back to a snapshot."""
        self._machine.restore(replace(state.memory, charges=state.charges))
        for key, tally in self._counting_rules():
            tally[key] = max(0, state.counts.get(key, 0))
        self._restored_counts = state.counts
        self.in_round = state.in_round
        self._granted = state.granted_ap
        self._waiting = list(state.waiting_ap)

    def _counting_rules(self) -> list[tuple[str, dict[str, int]]]:
        """The key of each rule that has `every`, and the table that holds its count."""
        seen = self._machine.memory.seen
        return [
            (f"{entry.key}/{rule.label}", seen[entry.rule_set.every_resets or LASTING])
            for entry in self._machine.carried.values()
            for rule in entry.rules
            if rule.rule.every > 1
        ]

    def _use(self, source: str, facts: Facts, before: EngineState) -> list[Command] | None:
        machine, has_charges = self._machine, self.charges(source) is not None
        commands: list[Command] = []
        passed = spent = fired_freely = False
        for rule in self._uses.get(source, ()):
            if not machine.holds(rule, facts):
                continue
            passed = True
            if machine.is_due(rule):
                # However many rules fire, a use costs one charge.
                if rule.costs_charge and not spent:
                    machine.memory.charges[source] -= 1
                    spent = True
                fired_freely |= not has_charges
                machine.fire(rule, facts, commands)
        counted = machine.memory.copy().counters != before.memory.counters
        only_earned = passed and not spent and not fired_freely
        return commands if commands or counted or only_earned else None

    def _deliverer(self, kind: EffectKind, source: str, charges_key: str) -> Deliver:
        machine, resources = self._machine, self._content.vocabulary.resources
        takers = {name: self._taker(resources[name], charges_key) for name in kind.writes}

        def by_handler(args: Mapping[str, Any], facts: Facts, commands: list[Command]) -> None:
            for command in call_handler(kind, args, facts, self._board, self._target, resources):
                command = command._replace(source=source)
                if machine.written is not None:
                    machine.written.append(command)
                takers[command.resource](commands, command)

        if kind.handler or kind.spatial or len(kind.writes) > 1:
            return by_handler
        resource = kind.writes[0]
        take = takers[resource]

        def directly(args: Mapping[str, Any], facts: Facts, commands: list[Command]) -> None:
            command = new_tuple(Command, (resource, args.get("amount", 1), (), source))
            if machine.written is not None:
                machine.written.append(command)
            take(commands, command)

        return directly

    def _taker(self, resource: Resource, charges_key: str) -> Callable[[list[Command], Command], None]:
        """What becomes of a command that writes a resource."""
        if resource is self._held:
            return self._give
        if resource.is_charge:
            return lambda commands, command: self._machine.refill(charges_key, command.amount)
        return list.append

    def _turn(self, event: str, commands: list[Command]) -> None:
        self.in_round = event == self._opens
        if self.in_round and self._held:
            self._granted = 0
            while self._waiting:
                source, amount = self._waiting.pop(0)
                self._give(commands, Command(self._held.name, amount, (), source))

    def _give(self, commands: list[Command], command: Command) -> None:
        """Pass on the held resource within its cap, or keep it for the next period."""
        if not self.in_round:
            self._waiting.append((command.source, command.amount))
            return
        if self._granted + command.amount > self._cap:
            command = command._replace(amount=self._cap - self._granted)
        if command.amount > 0:
            self._granted += command.amount
            commands.append(command)


def _prepared(rule_set: RuleSet, content: Content) -> RuleSet:
    effects = content.vocabulary.effects

    def tiles_first(rule: Rule) -> Rule:
        # Counters are read and written in the order given.
        if len(rule.do) == 1 or any(effect.effect in COUNTER_EFFECTS for effect in rule.do):
            return rule
        ordered = sorted(rule.do, key=lambda effect: not effects[effect.effect].spatial)
        return rule.model_copy(update={"do": tuple(ordered)})

    usual = next((name for name, each in content.vocabulary.periods.items() if each.restarts_every), None)
    rules = [tiles_first(rule) for rule in rule_set.rules]
    return replace(rule_set, rules=rules, every_resets=rule_set.every_resets or usual)


def _stack_limits(content: Content, rule_sets: Sequence[RuleSet]) -> list[Budget]:
    """A budget for each effect whose amounts on one event could add up past the top of its range."""
    totals: Counter[tuple[str, str]] = Counter()
    tops = {}
    for rule in (rule for rule_set in rule_sets for rule in rule_set.rules):
        for effect in rule.do:
            kind = content.vocabulary.effects.get(effect.effect)
            if kind and "amount" in kind.args and len(kind.writes) == 1:
                top = tops[kind.name] = argument_range(content, kind.name, "amount")[1]
                totals[rule.on, kind.name] += effect.amount if type(effect.amount) is int else top
    over = {name for (_, name), total in totals.items() if total > tops[name]}
    return [Budget(name, name, _ONE_EVENT, tops[name]) for name in sorted(over)]
