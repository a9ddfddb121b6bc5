"""Conditions in either form, and numbers that are expressions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..._content.content import Content
from ..._content.entry import Entry
from ..._content.mod import Mod
from ..._diagnostics.findings import Finding
from ..._load.validate import unknown_word, wrong_type
from ..._toml.spans import KeyPath
from ..._vocabulary.terms import Fact
from ..._vocabulary.values import LARGEST_NUMBER, ValueType
from .._expressions.folding import folded
from .._expressions.intervals import Interval
from .._expressions.parser import parse
from .._expressions.places import reported, within
from .._expressions.ranges import Region, interval_of, overlap, region_of, region_of_comparison
from .._expressions.reading import tree_of_test
from .._expressions.tree import COMPARISONS, Expr, ExpressionError
from .._expressions.types import Scope, check_condition, check_number
from .._models import Condition
from .._names import Names, unknown
from .._wording import messages
from .words import Judge, WordChecker, every

_MOST_VALUES = 100
_MOST_TESTS_KEPT = 1024


class _Known(NamedTuple):
    """What was found out about a sound expression."""

    answer: Any
    needs: tuple[Fact, ...]
    """The facts in it that only some events carry."""


class ConditionChecker(WordChecker):
    def __init__(self, content: Content, judge: Judge) -> None:
        super().__init__(content, judge)
        # Large sets repeat the same few expressions, and bounds ask again what the check has asked.
        self._known: dict[object, _Known] = content._shared.setdefault(ConditionChecker, {})
        self._sound_tests: dict[object, Region | None] = content._shared.setdefault(Condition, {})

    def _recall(self, key: object, names: Names) -> _Known | None:
        known = self._known.get(key)
        return known if known and (not known.needs or all(map(names.carries, known.needs))) else None

    def _remember(self, key: object, tree: Expr, answer: object) -> _Known:
        facts = [self.vocabulary.facts[node.value] for node in tree.walk() if node.op == "fact"]
        known = self._known[key] = _Known(answer, tuple(fact for fact in facts if fact.on != "always"))
        return known

    def _when(
        self, entry: Entry[Any], owner: KeyPath, when: str | Sequence[Condition], names: Names
    ) -> Region | None:
        """Where the `when` of a rule or modifier holds; None if nowhere, or if it has a fault."""
        region: Region | None
        if isinstance(when, str):
            known = self._expression(entry, owner, when, names)
            if known is None:
                return None
            region = known.answer
        else:
            parts = self._listed(entry, owner, when, names)
            if len(parts) < len(when):
                return None
            region = parts[0] if len(parts) == 1 else overlap(parts)
        if region is None:
            self._report(messages.finding("never-true", entry.blame((*owner, "when"))))
        return region

    def _expression(self, entry: Entry[Any], owner: KeyPath, text: str, names: Names) -> _Known | None:
        key = ("when", *names.key_of(text))
        known = self._recall(key, names)
        if known is None and self._typed(entry, (*owner, "when"), text, names, check_condition):
            known = self._remember(key, parse(text), region_of(folded(parse(text)), names))
        return known

    def _listed(
        self, entry: Entry[Any], owner: KeyPath, tests: Sequence[Condition], names: Names
    ) -> list[Region | None]:
        """Where each sound test holds. Large sets combine the same few in many ways."""
        facts, known = self.vocabulary.facts, self._sound_tests
        parts = []
        for index, test in enumerate(tests):
            key = test.fact, test.op, test.value if type(test.value) is int else repr(test.value)
            if key not in known or not names.carries(facts[test.fact]):
                if not self._test(entry, owner, index, test, names):
                    continue
                if len(known) == _MOST_TESTS_KEPT:
                    known.clear()
                known[key] = _region_of_test(test, names)
            parts.append(known[key])
        return parts

    def _computed(
        self, entry: Entry[Any], path: KeyPath, text: str, names: Names, name: str, allowed: Interval
    ) -> Interval | None:
        """The lowest and highest value of a number that is an expression; None if it has a fault."""
        key = ("number", *names.key_of(text))
        known = self._recall(key, names)
        if known is None:
            if not self._typed(entry, path, text, names, check_number):
                return None
            known = self._remember(key, parse(text), interval_of(parse(text), names, {}))
        interval: Interval = known.answer
        is_literal = (
            interval[0] == interval[1] and parse(text).op == "const" and _written(entry, path) == text
        )
        if is_literal and not self._within(entry, path, interval[0], name, *allowed):
            return None
        return interval

    def _typed(
        self,
        entry: Entry[Any],
        path: KeyPath,
        text: str,
        names: Names,
        check: Callable[[Expr, Scope], object],
    ) -> bool:
        error = _fault(text, names, check)
        if error is None:
            return True
        writer = self.content.mods[str(entry.place(*path).file.mod)]
        if "setting." in text and writer.id in self.content._declarations.faulty_settings:
            return False
        # Linking has filled in ids and settings, and the column must count what the modder wrote.
        written = _written(entry, path)
        as_written = _fault(written, _with_settings(names, writer), check)
        if as_written and ("facts", as_written.values.get("name")) not in self.vocabulary.renames:
            text, error = written, as_written
        return self._report(self._explained(entry, path, text, error))

    def _explained(self, entry: Entry[Any], path: KeyPath, text: str, error: ExpressionError) -> Finding:
        place = entry.place(*path)
        if error.key == "fact-not-carried" and entry.patched:
            # A patch that changed the event is what must change.
            event = entry.place(*path[:2], "on")
            if (
                event._is_patch()
                and event.file is not place.file
                and entry.blame(path, (*path[:2], "on")) == event
            ):
                return reported(error, event, "")
        if error.key in ("unknown-term", "invalid-expression.function", "invalid-expression.random"):
            refuse = self._made_up(str(error.values["name"]), error.values["near"], "fact")  # type: ignore[arg-type]
            if refuse:
                return refuse(within(place, text, error.start, error.end))
        if error.key == "unknown-term" and text[error.start : error.end] in self.vocabulary.stats:
            values = {"name": error.values["name"], "valid": error.values["valid"]}
            error = ExpressionError("unknown-term.stat", error.start, error.end, **values)
        return reported(error, place, text)

    def _test(self, entry: Entry[Any], owner: KeyPath, index: int, test: Condition, names: Names) -> bool:
        path = (*owner, "when", index)
        facts, operators = self.vocabulary.facts, self.vocabulary.operators
        fact, operator = facts.get(test.fact), operators.get(test.op)
        sound = fact is not None or self._unknown(entry.place(*path, "fact"), test.fact, facts, "fact")
        if operator is None:
            sound = self._report(unknown_word(entry.place(*path, "op"), test.op, operators, "operator"))
        if fact and not names.carries(fact):
            error = names.not_carried(Expr("fact", value=fact.name))
            place = entry.blame((*path, "fact"), (*owner, "on"))
            sound = self._report(messages.finding(error.key, place, **error.values))  # type: ignore[arg-type]
        if fact is None or operator is None:
            return False
        if fact.is_list:
            return self._report(messages.finding("wrong-type.list", entry.place(*path, "fact")))
        if operator.numbers_only and fact.type is not int:
            place = entry.blame((*path, "op"), (*path, "fact"))
            return self._report(messages.finding("wrong-type.operator", place, name=fact.name, op=test.op))
        value, at = test.value, (*path, "value")
        if not operator.takes_list:
            return self._value(entry, at, path, fact, value) and sound
        if not isinstance(value, list | tuple):
            return self._report(wrong_type(entry.blame(at, (*path, "op")), "value", "array", value))
        if len(value) > _MOST_VALUES:
            place = entry.place(*at)
            return self._report(
                messages.finding("out-of-range.long", place, name="value", limit=_MOST_VALUES)
            )
        return every(self._value(entry, (*at, i), path, fact, item) for i, item in enumerate(value)) and sound

    def _value(self, entry: Entry[Any], at: KeyPath, test: KeyPath, fact: Fact, value: Any) -> bool:
        if type(value) is not (str if isinstance(fact.type, tuple) else fact.type):
            wanted = {int: "integer", bool: "boolean"}.get(fact.type, "string")  # type: ignore[arg-type]
            place = entry.blame(at, (*test, "fact"), (*test, "op"))
            return self._report(wrong_type(place, fact.name, wanted, value))
        if isinstance(fact.type, tuple):
            return value in fact.type or self._report(unknown_word(entry.place(*at), str(value), fact.type))
        widest = (min(fact.low, -LARGEST_NUMBER), max(fact.high, LARGEST_NUMBER))
        return fact.type is not int or self.number(entry, at, value, "value", widest)


def _region_of_test(test: Condition, names: Names) -> Region | None:
    if type(test.value) is int and test.op in COMPARISONS:
        return region_of_comparison(names.facts[test.fact], test.op, test.value)
    return region_of(tree_of_test(test), names)


def _with_settings(names: Names, mod: Mod) -> Scope:
    def scope(variable: Expr) -> ValueType:
        if variable.op != "setting":
            return names(variable)
        if variable.value not in mod.settings:
            raise unknown(variable, "setting", mod.settings)
        return mod.settings[variable.value].type

    return scope


def _fault(text: str, names: Scope, check: Callable[[Expr, Scope], object]) -> ExpressionError | None:
    try:
        check(parse(text), names)
    except ExpressionError as error:
        return error
    return None


def _written(entry: Entry[Any], path: KeyPath) -> Any:
    value: Any = entry._merged.data
    for step in path:
        value = value[step]
    return value
