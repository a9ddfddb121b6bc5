"""The on / when / do engine. It has no randomness and never waits, so equal inputs give equal commands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from .._content.content import Content
from .._vocabulary.terms import LARGEST_NUMBER
from ._compile import Compiled, RuleSet, compile_rules
from ._handlers import call_handler
from ._host import Board, Command, Facts, Host, Tile
from ._params import Params
from ._stacking import stack_rule_keys
from ._trace import TraceLine

MAX_CASCADE_DEPTH = 16
MAX_CASCADE_EVENTS = 2000
_REFILLS = {
    "adventure_start": ("adventure", "level", "battle"),
    "level_start": ("level",),
    "battle_start": ("battle",),
}
_TURNING_POINTS = frozenset((*_REFILLS, "round_start", "round_end", "battle_end"))


@dataclass
class EngineState:
    """All that an engine remembers, as plain data for a save."""

    charges: dict[str, int] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    in_round: bool = False
    granted_ap: int = 0
    waiting_ap: list[tuple[str, int]] = field(default_factory=list)

    def renamed(self, current_id: Callable[[str], str]) -> EngineState:
        """The same state under the ids that its entries have today."""

        def moved(table: dict[str, int]) -> dict[str, int]:
            parts = ((key.partition("/"), value) for key, value in table.items())
            return {current_id(source) + slash + rest: value for (source, slash, rest), value in parts}

        return replace(self, charges=moved(self.charges), counts=moved(self.counts))


class Engine:
    """Runs the rules of one adventure. Rule sets fire in the order given.

    The events themselves refill charges, restart `every` counts, and mark when a round is on.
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
        self.params = Params(content, (rule_set.keyed for rule_set in rule_sets))
        self.trace: list[TraceLine] | None = [] if trace else None
        """What each rule did, if tracing is on. Clear it when you like."""
        self._content = content
        self._rules = [rule for rule_set in rule_sets for rule in compile_rules(rule_set, content.vocabulary)]
        self._ledgers = {rule.ledger.key: rule.ledger for rule in self._rules if rule.ledger}
        self._by_event: dict[str, list[Compiled]] = {event: [] for event in content.vocabulary.events}
        self._uses: dict[str, list[Compiled]] = {}
        for rule in self._rules:
            (
                self._uses.setdefault(rule.source, [])
                if rule.event == "item_used"
                else self._by_event[rule.event]
            ).append(rule)
        self.heard: frozenset[str] = _TURNING_POINTS.union(e for e, rules in self._by_event.items() if rules)
        """The events that matter to these rules. A game need not emit the others."""
        self._stack_limits = {
            event: limits for event in self.heard if (limits := self._limits(self._by_event[event]))
        }
        for event in self._stack_limits:
            self._by_event[event][0].only_ap = None
        self._ap_cap = content.limits.get("granted_ap_per_round", LARGEST_NUMBER)
        self._depth = self._cascade = self._granted = 0
        self.in_round = False
        self.restore(state or EngineState())

    def emit(self, event: str, facts: Facts, board: Board | None = None) -> list[Command]:
        """Announce an event, and get the commands to apply, in order."""
        commands: list[Command] = []
        try:
            rules = self._by_event[event]
        except KeyError:
            raise ValueError(f"{event!r} is not an event") from None
        if event in _TURNING_POINTS:
            if event == "round_start":
                self.in_round, self._granted = True, 0
                if self._waiting:
                    self._deliver_waiting_ap(commands)
            else:
                self._end_period(event)
        trace = self.trace
        # `_run`, unrolled for the commonest rule: this loop is the cost of an event.
        for rule in rules:
            command = rule.only_ap
            if command is None or trace is not None:
                return self._run(rules[rules.index(rule) :], facts, board, commands)
            try:
                for fact, test, value in rule.tests:
                    if not test(facts[fact], value):
                        break
                else:
                    if rule.every > 1:
                        rule.seen = seen = (rule.seen + 1) % rule.every
                        if seen:
                            continue
                    if self.in_round and (granted := self._granted + command[1]) <= self._ap_cap:
                        self._granted = granted
                        commands.append(command)
                    else:
                        self._grant(command, commands)
            except KeyError as missing:
                raise _missing_fact(event, missing) from None
        return commands

    def dispatch(self, event: str, facts: Facts, host: Host) -> None:
        """Emit an event and have the host apply the commands. Events that those cause are bounded."""
        if self._depth:
            self._cascade += 1
            if self._depth >= MAX_CASCADE_DEPTH or self._cascade > MAX_CASCADE_EVENTS:
                if self.trace is not None:
                    self.trace.append(TraceLine(event, "", "", "cascade"))
                return
        if commands := self.emit(event, facts, host.board):
            self.deliver(commands, host.apply)

    def deliver(self, commands: Sequence[Command], apply: Callable[[Command], None]) -> None:
        """Apply commands as the start, or a part, of a bounded cascade."""
        if not self._depth:
            self._cascade = 0
        self._depth += 1
        try:
            for command in commands:
                apply(command)
        finally:
            self._depth -= 1

    def use(
        self, source: str, facts: Facts, board: Board, tiles: Sequence[Tile] | None = None
    ) -> list[Command] | None:
        """Use an active item, for one charge: the commands, with those on tiles first.

        None if the use would do nothing, and then nothing has changed.
        """
        before, ledger = self.state(), self._ledgers.get(source)
        if ledger and not ledger.left:
            return None
        commands: list[Command] = []
        passed = [rule for rule in self._uses.get(source, ()) if self._holds(rule, facts)]
        due = [rule for rule in passed if self._counted(rule)]
        try:
            if ledger and any(rule.costs_charge for rule in due):
                ledger.left -= 1
            room = self._limits(due)
            for rule in due:
                self._fire(rule, facts, board, None if tiles is None else tuple(tiles), commands, room)
        except BaseException:
            self.restore(before)
            raise
        if commands or (passed and not any(rule.costs_charge or not ledger for rule in due)):
            return sorted(commands, key=lambda command: not command.tiles)
        self.restore(before)
        return None

    def can_use(self, source: str, facts: Facts) -> bool:
        """Whether the conditions of any of an item's `item_used` rules hold."""
        return any(not _failed(rule, facts) for rule in self._uses.get(source, ()))

    def charges(self, source: str, rule_key: str | None = None) -> int | None:
        """The charges left to an item, or to a fork side's rule key; None if it has no limit."""
        ledger = self._ledgers.get(
            f"{self._holders.get(rule_key, source)}/{rule_key}" if rule_key else source
        )
        return ledger.left if ledger else None

    def state(self) -> EngineState:
        """A snapshot. What it was given for rules that are now absent is kept."""
        charges = {key: ledger.left for key, ledger in self._ledgers.items()}
        counts = {f"{rule.source}/{rule.label}": rule.seen for rule in self._rules if rule.every > 1}
        kept = self._restored
        return EngineState(
            kept.charges | charges, kept.counts | counts, self.in_round, self._granted, list(self._waiting)
        )

    def restore(self, state: EngineState) -> None:
        """Go back to a snapshot."""
        self._restored = state
        for key, ledger in self._ledgers.items():
            ledger.left = max(0, min(state.charges.get(key, ledger.count), ledger.count))
        for rule in self._rules:
            rule.seen = max(0, min(state.counts.get(f"{rule.source}/{rule.label}", 0), rule.every - 1))
        self.in_round = state.in_round
        self._granted = state.granted_ap
        self._waiting = list(state.waiting_ap)

    def _end_period(self, event: str) -> None:
        self.in_round = False
        if periods := _REFILLS.get(event):
            for ledger in self._ledgers.values():
                if ledger.per in periods:
                    ledger.left = ledger.count
            if "battle" in periods:
                for rule in self._rules:
                    rule.seen = 0

    def _run(
        self, rules: list[Compiled], facts: Facts, board: Board | None, commands: list[Command]
    ) -> list[Command]:
        room = dict(self._stack_limits.get(rules[0].event, ()))
        for rule in rules:
            if not (self._holds(rule, facts) and self._counted(rule)):
                continue
            if rule.costs_charge and rule.ledger:
                if not rule.ledger.left:
                    self._note(rule, "no_charges")
                    continue
                rule.ledger.left -= 1
            self._fire(rule, facts, board, None, commands, room)
        return commands

    def _holds(self, rule: Compiled, facts: Facts) -> bool:
        if failed := _failed(rule, facts):
            self._note(rule, "condition", *failed)
        return not failed

    def _counted(self, rule: Compiled) -> bool:
        rule.seen = (rule.seen + 1) % rule.every
        if rule.seen:
            self._note(rule, "counting", rule.seen, rule.every)
        return not rule.seen

    def _fire(
        self,
        rule: Compiled,
        facts: Facts,
        board: Board | None,
        tiles: tuple[Tile, ...] | None,
        commands: list[Command],
        room: dict[str, int],
    ) -> None:
        written = []
        for step in rule.steps:
            for command in (
                [step.command] if step.command else call_handler(step, rule.source, facts, board, tiles)
            ):
                if (name := step.kind.name) in room and command.amount:
                    command = command._replace(amount=min(command.amount, room[name]))
                    room[name] -= command.amount
                    if not command.amount:
                        continue
                written.append(command)
                if command.resource == "ap":
                    self._grant(command, commands)
                elif command.resource != "charge":
                    commands.append(command)
                elif rule.ledger:
                    rule.ledger.left = min(rule.ledger.left + command.amount, rule.ledger.count)
        self._note(rule, "fired", *written)

    def _grant(self, command: Command, commands: list[Command]) -> None:
        if not self.in_round:
            self._waiting.append((command.source, command.amount))
        elif (amount := min(command.amount, self._ap_cap - self._granted)) > 0:
            self._granted += amount
            commands.append(command._replace(amount=amount))

    def _deliver_waiting_ap(self, commands: list[Command]) -> None:
        waiting, self._waiting = self._waiting, []
        for source, amount in waiting:
            self._grant(Command("ap", amount, (), source), commands)

    def _limits(self, rules: Sequence[Compiled]) -> dict[str, int]:
        """The effect kinds whose amounts on one event could add up past their range, with its top."""
        totals: Counter[str] = Counter()
        tops = {}
        for step in (step for rule in rules for step in rule.steps if "amount" in step.kind.args):
            totals[step.kind.name] += step.args["amount"]
            tops[step.kind.name] = self._content.range(step.kind.name, step.kind.args["amount"])[1]
        single = (name for name in tops if len(self._content.vocabulary.effects[name].writes) == 1)
        return {name: tops[name] for name in single if totals[name] > tops[name]}

    def _note(self, rule: Compiled, outcome: str, *detail: object) -> None:
        if self.trace is not None:
            self.trace.append(TraceLine(rule.event, rule.source, rule.label, outcome, detail))  # type: ignore[arg-type]


def _failed(rule: Compiled, facts: Facts) -> tuple[object, ...]:
    """The first condition that does not hold, with the fact's value; empty if all do."""
    for (fact, test, value), operator in zip(rule.tests, rule.operators, strict=True):
        # A game need not know every plugin's facts, and a condition on one that it lacks does not hold.
        if fact not in facts and ":" not in fact:
            raise _missing_fact(rule.event, KeyError(fact))
        if fact not in facts or not test(facts[fact], value):
            return fact, operator, value, facts.get(fact)
    return ()


def _missing_fact(event: str, missing: KeyError) -> ValueError:
    return ValueError(f"the event {event!r} was emitted without the fact {missing}")
