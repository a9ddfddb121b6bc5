"""The common uses of counters, folded into what they mean: streaks, durations, charges and single uses.

A fold is made only where the shorter form behaves exactly like what was written.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ..._vocabulary.terms import COUNTER_EFFECTS, Vocabulary
from .._expressions.reading import condition, number
from .._expressions.tree import COMPARISONS, Expr
from .._models import Counter, Effect, Limit, Modifier, Rule, RuleSet
from .phrases import comparison, conjuncts


@dataclass
class Duration:
    """Stands for the effect that winds a decaying counter up: what then holds, and for how long."""

    counter: Counter
    length: int
    modifiers: list[Modifier]
    effects: list[Effect]
    """Those that come at the start of each period, while it lasts."""


@dataclass(eq=False)
class Line:
    """A rule, as it will be told."""

    on: str
    tests: list[Expr]
    effects: list[Effect | Duration]
    every: int
    every_resets: str | None
    limit: Limit | None
    priority: int
    cost: tuple[str, int] | None = None
    """A counter, and how much of it a firing needs and spends."""
    is_once: bool = False
    """Whether it fires only once in the whole game."""


@dataclass
class Outline:
    """An entry, as it will be told."""

    modifiers: list[Modifier]
    lines: list[Line]
    counters: dict[str, Counter] = field(default_factory=dict)
    """Those that are still spoken of."""


def outline(rule_set: RuleSet, vocabulary: Vocabulary) -> Outline:
    lines = [_line(rule, rule_set.every_resets) for rule in rule_set.rules if not _is_off(rule)]
    modifiers = [modifier for modifier in rule_set.modifiers if not _is_off(modifier)]
    folder = _Folder(Outline(modifiers, lines), vocabulary)
    told = folder.told
    for name, counter in rule_set.counters.items():
        # With no charges left a rule stalls while its counter runs on, which no idiom describes.
        is_plain = counter.start == 0 and not rule_set.charges
        folds = (folder.fold_streak, folder.fold_duration, folder.fold_single_use)
        if not (is_plain and any(fold(name, counter) for fold in folds)):
            told.counters[name] = counter
    for line in told.lines:
        folder.fold_cost(line)
    return told


def _is_off(part: Rule | Modifier) -> bool:
    """Whether its condition is plainly false, as when a setting switches it off."""
    test = condition(part.when)
    return test is not None and test.op == "const"


def _line(rule: Rule, every_resets: str | None) -> Line:
    tests = conjuncts(condition(rule.when))
    return Line(rule.on, tests, list(rule.do), rule.every, every_resets, rule.limit, rule.priority)


class _Folder:
    def __init__(self, told: Outline, vocabulary: Vocabulary) -> None:
        self.told, self.vocabulary = told, vocabulary

    def fold_streak(self, name: str, counter: Counter) -> bool:
        """One rule counts, and the next fires at N and starts again: that is `every = N`."""
        lines = self.told.lines
        users = [line for line in lines if self._line_uses(line, name)]
        if counter.decays or len(users) != 2 or self._modifiers_using(name):
            return False
        counting, firing = users
        is_pair = lines.index(firing) == lines.index(counting) + 1 and counting.on == firing.on
        if not (is_pair and counting.priority == firing.priority and _is_bare(counting) and _is_bare(firing)):
            return False
        if [_change(effect, name) for effect in counting.effects] != [("add_counter", 1)]:
            return False
        counted = [test.to_json() for test in counting.tests]
        goals = [test for test in firing.tests if test.to_json() not in counted]
        if len(goals) != 1 or any(_reads(test, name) for test in counting.tests):
            return False
        goal = _least(goals[0], name) or _exactly(goals[0], name)
        if goal is None or not 1 <= goal <= counter.max:
            return False
        rest = self._without(firing, name, [("set_counter", 0), ("add_counter", -goal)])
        if not rest:
            return False
        folded = replace(firing, tests=counting.tests, effects=rest, every=goal, every_resets=counter.resets)
        position = lines.index(counting)
        lines[position : position + 2] = [folded]
        return True

    def fold_duration(self, name: str, counter: Counter) -> bool:
        """One effect winds a decaying counter up, and some modifiers, or one rule, hold while it runs."""
        periods = list(self.vocabulary.periods)
        if not counter.decays:
            return False
        if counter.resets and periods.index(counter.resets) >= periods.index(counter.decays):
            return False
        users = [line for line in self.told.lines if self._line_uses(line, name)]
        readers = [line for line in users if any(_reads(test, name) for test in line.tests)]
        writers = [line for line in users if line not in readers]
        modifiers = self._modifiers_using(name)
        if len(writers) != 1 or bool(readers) == bool(modifiers):
            return False
        writer = writers[0]
        windings = [effect for effect in writer.effects if self._effect_uses(effect, name)]
        change = _change(windings[0], name)
        if len(windings) != 1 or change is None or change[0] != "set_counter" or change[1] < 1:
            return False
        length = min(change[1], counter.max)
        if not all(_holds_while_running(modifier, name) for modifier in modifiers):
            return False
        effects = self._repeated(readers, writer, name, counter.decays) if readers else []
        if readers and not (effects and length > 1):
            return False
        writer.effects[writer.effects.index(windings[0])] = Duration(counter, length, modifiers, effects)
        self.told.modifiers = [modifier for modifier in self.told.modifiers if modifier not in modifiers]
        self.told.lines = [line for line in self.told.lines if line not in readers]
        return True

    def fold_single_use(self, name: str, counter: Counter) -> bool:
        """A rule needs a counter at 0 and raises it, and nothing ever lowers it."""
        users = [line for line in self.told.lines if self._line_uses(line, name)]
        if counter.resets or counter.decays or len(users) != 1 or self._modifiers_using(name):
            return False
        (line,) = users
        tests = [test for test in line.tests if _reads(test, name)]
        is_unused = [_counter_test(test, name) in (("==", 0), ("<", 1), ("<=", 0)) for test in tests]
        rest = self._without(line, name, [("set_counter", 1), ("add_counter", 1)])
        if is_unused != [True] or not rest or line.every > 1 or counter.max < 1:
            return False
        line.tests = [test for test in line.tests if test is not tests[0]]
        # Every limit allows one firing.
        line.effects, line.limit, line.is_once = rest, None, True
        return True

    def fold_cost(self, line: Line) -> None:
        """A rule that needs N of a counter and takes N away spends them."""
        if line.every > 1:
            return
        for name, counter in self.told.counters.items():
            for test in line.tests:
                needed = _least(test, name)
                if needed is None or needed < 1:
                    continue
                payments = [("add_counter", -needed)] + [("set_counter", 0)] * (needed == counter.max)
                rest = self._without(line, name, payments)
                if rest:
                    line.tests.remove(test)
                    line.effects, line.cost = rest, (name, needed)
                    return

    def _repeated(self, readers: list[Line], writer: Line, name: str, period: str) -> list[Effect]:
        """The effects of a lone rule that fires at each start of the period while the counter runs."""
        reader, start = readers[0], self.vocabulary.periods[period].starts
        is_simple = len(readers) == 1 and _is_bare(reader) and not reader.priority
        if not is_simple or reader.on != start or writer.on == start:
            return []
        if [_least(test, name) for test in reader.tests] != [1]:
            return []
        effects = [effect for effect in reader.effects if isinstance(effect, Effect)]
        is_constant = not any(effect.effect in COUNTER_EFFECTS or self._numbers(effect) for effect in effects)
        return effects if is_constant and len(effects) == len(reader.effects) else []

    def _without(self, line: Line, name: str, changes: list[tuple[str, int]]) -> list[Effect | Duration]:
        """A line's other effects, if just one uses the counter and that makes one of these changes."""
        using = [effect for effect in line.effects if self._effect_uses(effect, name)]
        if len(using) != 1 or _change(using[0], name) not in changes:
            return []
        return [effect for effect in line.effects if effect is not using[0]]

    def _numbers(self, effect: Effect) -> list[Expr]:
        """Its computed arguments."""
        if effect.effect in COUNTER_EFFECTS:
            names = ["amount"]
        else:
            types = self.vocabulary.effects[effect.effect].arg_types
            names = [name for name, value_type in types.items() if value_type.kind == "number"]
        return [number(effect.args[name]) for name in names if isinstance(effect.args.get(name), str)]

    def _effect_uses(self, effect: Effect | Duration, name: str) -> bool:
        if isinstance(effect, Duration):
            return False
        if effect.effect in COUNTER_EFFECTS and effect.args["counter"] == name:
            return True
        return any(_reads(computed, name) for computed in self._numbers(effect))

    def _line_uses(self, line: Line, name: str) -> bool:
        in_tests = any(_reads(test, name) for test in line.tests)
        return in_tests or any(self._effect_uses(effect, name) for effect in line.effects)

    def _modifiers_using(self, name: str) -> list[Modifier]:
        using = []
        for modifier in self.told.modifiers:
            parts = [
                number(modifier.add or 0),
                number(modifier.percent or 0),
                *conjuncts(condition(modifier.when)),
            ]
            if any(_reads(part, name) for part in parts):
                using.append(modifier)
        return using


def _is_bare(line: Line) -> bool:
    return line.every == 1 and line.limit is None and not line.is_once


def _holds_while_running(modifier: Modifier, name: str) -> bool:
    is_constant = not isinstance(modifier.add, str) and not isinstance(modifier.percent, str)
    return is_constant and [_least(test, name) for test in conjuncts(condition(modifier.when))] == [1]


def _reads(expr: Expr, name: str) -> bool:
    return any(node.op == "counter" and node.value == name for node in expr.walk())


def _change(effect: Effect | Duration, name: str) -> tuple[str, int] | None:
    """The effect kind and amount, if it changes this counter by, or to, a constant."""
    if isinstance(effect, Duration) or effect.effect not in COUNTER_EFFECTS:
        return None
    if effect.args["counter"] != name or isinstance(effect.amount, str):
        return None
    return effect.effect, effect.amount


def _counter_test(test: Expr, name: str) -> tuple[str, int]:
    """The operator and constant with which a test compares the counter; no operator if it does not."""
    if test.op in COMPARISONS:
        left, operator, right = comparison(test)
        if left.op == "counter" and left.value == name and right.op == "const":
            return operator, right.value
    return "", 0


def _least(test: Expr, name: str) -> int | None:
    """N, if the test means that the counter is at least N."""
    operator, value = _counter_test(test, name)
    if operator == ">" or (operator, value) == ("!=", 0):
        return value + 1
    return value if operator == ">=" else None


def _exactly(test: Expr, name: str) -> int | None:
    operator, value = _counter_test(test, name)
    return value if operator == "==" else None
