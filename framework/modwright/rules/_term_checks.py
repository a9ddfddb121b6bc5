"""Checking rules and keyed effects against the vocabularies and the game's ranges."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .._content.content import Content, Entry
from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .._diagnostics.source import Place
from .._diagnostics.suggest import certain, nearest
from .._diagnostics.text import as_toml
from .._load.validate import needs_keys, unknown_key, unknown_word, wrong_type
from .._toml.spans import KeyPath
from .._vocabulary.terms import LARGEST_NUMBER, Category, EffectKind, Event, Fact, Use
from ._conditions import Region, region
from ._rules import Condition, Effect, Rule
from ._suspects import suspected

Judge = Callable[[str, frozenset[Category]], Callable[[Place], Finding] | None]
"""A content kind's red lines. It gets a word and the categories that it writes, or seems meant to, and
answers None or a function that reports the word at a place."""

_MOST_VALUES = 100
_NEVER_READ = {Category.RANDOMNESS, Category.DELAY}


class TermChecker:
    """Checks the terms that entries use, gathering `findings`. Each method says whether all was well."""

    def __init__(self, content: Content, judge: Judge) -> None:
        self.content, self.vocabulary, self._judge = content, content.vocabulary, judge
        self.findings: list[Finding] = []
        self._refusals = {name: judge(name, written) for name, written in self.vocabulary.categories.items()}
        self._regions: dict[object, Region | None] = {}

    def _report(self, finding: Finding) -> bool:
        self.findings.append(finding)
        return False

    def refusal(self, word: str) -> Callable[[Place], Finding] | None:
        """The red line that an effect kind, or a made-up word for one, crosses."""
        return self._refusals[word] if word in self._refusals else self._judge(word, suspected(word))

    def number(
        self,
        entry: Entry[Any],
        path: KeyPath,
        value: Any,
        name: str,
        default: tuple[int, int] = (1, LARGEST_NUMBER),
    ) -> bool:
        """A whole number within the range that the game gives `name`."""
        low, high = self.content.ranges.get(name, default)
        if type(value) is not int:
            return self._report(wrong_type(entry.place(*path), name, "integer", value))
        if low <= value <= high:
            return True
        values: dict[str, Any] = {"name": name, "value": as_toml(value), "low": low, "high": high}
        return self._report(messages.finding("out-of-range", entry.place(*path), **values))

    def rule(self, entry: Entry[Any], path: KeyPath, rule: Rule) -> Region | None:
        """Check one rule. Returns where its conditions hold; None if nowhere, or if the rule has a fault."""
        event = self.vocabulary.events.get(rule.on)
        sound = event is not None or self._unknown(
            entry.place(*path, "on"), rule.on, self.vocabulary.events, "event"
        )
        if rule.every != 1:
            sound &= self.number(entry, (*path, "every"), rule.every, "every")
            if sound and event and not event.repeats:
                place = entry.blame((*path, "every"), (*path, "on"))
                sound = self._report(messages.finding("never-true.every", place, event=event.name))
        for index, effect in enumerate(rule.do):
            sound &= self._effect(entry, path, index, effect, event)
        if not rule.when:
            return {} if sound else None
        # Large sets repeat the same few conditions.
        key = (
            rule.on,
            *[(c.fact, c.op, repr(c.value) if type(c.value) is not int else c.value) for c in rule.when],
        )
        if key not in self._regions:
            if not _every(self._condition(entry, path, i, c, event) for i, c in enumerate(rule.when)):
                return None
            self._regions[key] = region(rule.when, self.vocabulary)
        if (holds := self._regions[key]) is None:
            self._report(messages.finding("never-true", entry.blame((*path, "when"))))
        return holds if sound else None

    def keyed(self, entry: Entry[Any], path: KeyPath, table: Mapping[str, Any], use: Use) -> bool:
        """Check a table of effect kinds and their values, such as `params`."""
        sound = True
        for name, value in table.items():
            at = (*path, name)
            kind = self._kind(entry, at, name, use)
            if kind is None:
                sound = False
            elif kind.value == "switch":
                sound &= isinstance(value, bool) or self._report(
                    wrong_type(entry.place(*at), name, "boolean", value)
                )
            elif kind.value != "percent_table":
                sound &= self.number(entry, at, value, name, kind.range)
            elif isinstance(value, Mapping):
                sound &= _every(
                    self._weight(entry, (*at, key), kind, key, item) for key, item in value.items()
                )
            else:
                keys = self.content.choices.get(name) or ("key",)
                sound = self._report(
                    needs_keys(entry.place(*at), name, "table", value, f"{{ {keys[0]} = 150 }}", keys)
                )
        return sound

    def _weight(self, entry: Entry[Any], path: KeyPath, kind: EffectKind, key: str, value: Any) -> bool:
        if key not in (valid := self.content.choices.get(kind.name, (key,))):
            self._report(unknown_word(entry.place(*path).key(), key, valid))
        # A weight scaled to nothing takes its reward out of the pool.
        removes = type(value) is int and value <= 0
        if removes and (
            refuse := self._judge(
                f"{kind.name}.{key} = {as_toml(value)}", frozenset({Category.POOL_STRUCTURE})
            )
        ):
            return self._report(refuse(entry.place(*path)))
        return self.number(entry, path, value, kind.name, kind.range) and key in valid

    def _unknown(self, place: Place, word: str, valid: Any, what: str) -> bool:
        # Reading `hp` is fine and only misspelt; a slip such as `grant_app` crosses no line either.
        suspicion = suspected(word) if what == "effect" else suspected(word) & _NEVER_READ
        refuse = None if ":" in word or certain(word, valid) else self._judge(word, suspicion)
        return self._report(refuse(place) if refuse else unknown_word(place, word, valid, what))

    def _kind(self, entry: Entry[Any], path: KeyPath, name: str, use: Use) -> EffectKind | None:
        kind = self.vocabulary.effects.get(name)
        if kind and use in kind.used_in and not self._refusals[name]:
            return kind
        place = entry.place(*path) if use == "do" else entry.place(*path).key()
        effects = self.vocabulary.effects
        if kind is None:
            self._unknown(
                place,
                name,
                [n for n, k in effects.items() if use in k.used_in and not self._refusals[n]],
                "effect",
            )
        elif refuse := self._refusals[name]:
            self._report(refuse(place))
        else:
            homes = [messages.text(f"uses.{home}") for home in kind.used_in]
            self._report(
                messages.finding(
                    "unknown-term.misplaced", place, name=name, homes=homes, here=messages.text(f"uses.{use}")
                )
            )
        return None

    def _effect(
        self, entry: Entry[Any], rule: KeyPath, index: int, effect: Effect, event: Event | None
    ) -> bool:
        path = (*rule, "do", index)
        kind = self._kind(entry, (*path, "effect"), effect.effect, "do")
        args = effect.__pydantic_extra__ or {}
        sound = kind is not None
        meant = set()
        for name, value in args.items():
            if kind and name in kind.args:
                label = kind.name if name == "amount" else f"{kind.name}.{name}"
                sound &= self.number(entry, (*path, name), value, label, kind.args[name])
            elif refuse := self._judge(name, suspected(name)):
                sound = self._report(refuse(entry.place(*path, name).key()))
            elif kind:
                valid = ["effect", *kind.args]
                meant.add(nearest(name, valid))
                sound = self._report(unknown_key(entry.place(*path, name).key(), name, valid))
        if kind is None:
            return False
        for name in kind.args:
            if name not in args and name not in meant:
                place = entry.blame((*path, name), (*path, "effect"))
                sound = self._report(messages.finding("missing-key", place, name=name))
        if event and not event.in_battle and kind.needs_board:
            place = entry.blame((*path, "effect"), (*rule, "on"))
            sound = self._report(messages.finding("no-board", place, name=kind.name, event=event.name))
        return sound

    def _condition(
        self, entry: Entry[Any], rule: KeyPath, index: int, condition: Condition, event: Event | None
    ) -> bool:
        path = (*rule, "when", index)
        facts, operators = self.vocabulary.facts, self.vocabulary.operators
        fact, operator = facts.get(condition.fact), operators.get(condition.op)
        sound = fact is not None or self._unknown(entry.place(*path, "fact"), condition.fact, facts, "fact")
        if operator is None:
            sound = self._report(unknown_word(entry.place(*path, "op"), condition.op, operators, "operator"))
        if fact and event and not fact.carried_by(event):
            carried = [name for name, other in facts.items() if other.carried_by(event)]
            place = entry.blame((*path, "fact"), (*rule, "on"))
            sound = self._report(
                messages.finding("fact-not-carried", place, name=fact.name, event=event.name, valid=carried)
            )
        if fact is None or operator is None:
            return False
        if operator.numbers_only and fact.type is not int:
            place = entry.blame((*path, "op"), (*path, "fact"))
            return self._report(
                messages.finding("wrong-type.operator", place, name=fact.name, op=operator.name)
            )
        value, at = condition.value, (*path, "value")
        if not operator.takes_list:
            return self._value(entry, at, path, fact, value) and sound
        if not isinstance(value, list | tuple):
            return self._report(wrong_type(entry.blame(at, (*path, "op")), "value", "array", value))
        if len(value) > _MOST_VALUES:
            return self._report(
                messages.finding("out-of-range.long", entry.place(*at), name="value", limit=_MOST_VALUES)
            )
        return (
            _every(self._value(entry, (*at, i), path, fact, item) for i, item in enumerate(value)) and sound
        )

    def _value(self, entry: Entry[Any], at: KeyPath, condition: KeyPath, fact: Fact, value: Any) -> bool:
        wanted = {int: "integer", bool: "boolean"}.get(fact.type, "string")  # type: ignore[arg-type]
        if type(value) is not (str if isinstance(fact.type, tuple) else fact.type):
            place = entry.blame(at, (*condition, "fact"), (*condition, "op"))
            return self._report(wrong_type(place, fact.name, wanted, value))
        if isinstance(fact.type, tuple):
            return value in fact.type or self._report(unknown_word(entry.place(*at), str(value), fact.type))
        widest = (min(fact.low, -LARGEST_NUMBER), max(fact.high, LARGEST_NUMBER))
        return fact.type is bool or self.number(entry, at, value, "value", widest)


def _every(checks: Iterable[bool]) -> bool:
    """Like `all`, but runs every check, since each reports its own fault."""
    return False not in list(checks)
