"""Rules, counters and modifiers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import ValidationError

from ..._content.content import Content
from ..._content.entry import Entry
from ..._diagnostics.suggest import nearest
from ..._load.manifest import ID
from ..._load.validate import invalid_id, unknown_key, unknown_word, wrong_type
from ..._toml.spans import KeyPath
from ..._vocabulary.terms import COUNTER_EFFECTS, EffectKind, Event
from ..._vocabulary.values import LARGEST_NUMBER, ValueType
from .._expressions.intervals import Interval
from .._expressions.ranges import Region, interval_of, region_of
from .._expressions.reading import condition, number
from .._expressions.tree import Expr
from .._expressions.types import Scope
from .._models import Condition, Counter, Effect, Modifier, Rule, Ruled
from .._names import UNKNOWN_EVENT, Names, amount_range, most_carried, range_key
from .._wording import messages
from .conditions import ConditionChecker
from .words import Judge, every

_ANY_SIGN = (-LARGEST_NUMBER, LARGEST_NUMBER)
_COUNTER_ARGUMENTS = {"counter": ValueType("string"), "amount": ValueType("number", *_ANY_SIGN)}
_MOST_ELEMENTS = 100
M = TypeVar("M", Rule, Modifier)


def _readable(entry: Entry[Any], key: str, model: type[M]) -> list[tuple[int, M]]:
    """The well-formed elements of a list that could not be read whole, each with its position."""
    tables = entry._unread.get(key) if entry.faults else None
    found = []
    for index, table in enumerate(tables[:_MOST_ELEMENTS] if isinstance(tables, list) else ()):
        with suppress(ValidationError):
            found.append((index, model.model_validate(table)))
    return found


class TermChecker(ConditionChecker):
    """Checks the terms that entries use, gathering `findings`. Each method says whether all was well."""

    def __init__(self, content: Content, judge: Judge) -> None:
        super().__init__(content, judge)
        self._most_carried = most_carried(content)
        # By the rule's identity, which is safe while the content that holds the rules is there.
        self._sound: dict[int, Region] = content._shared.setdefault(TermChecker, {})
        self._sound_effects: dict[tuple[int, str], Effect] = {}
        """By identity and event: a load makes one object of all the effects that are written alike."""

    def entry(self, entry: Entry[Ruled]) -> bool:
        """Check all that `Ruled` gives an entry: its counters, modifiers and rules."""
        sound = self.counters(entry)
        sound &= self.modifiers(entry)
        for index, rule in enumerate(entry.value.rules):
            sound &= self.rule(entry, ("rules", index), rule) is not None
        self.unread_rules(entry)
        return sound

    def unread_rules(self, entry: Entry[Ruled]) -> None:
        """Check the other rules of an entry that has no `rules` because one of them has the wrong shape."""
        for index, rule in _readable(entry, "rules", Rule):
            self.rule(entry, ("rules", index), rule)
            self._sound.pop(id(rule), None)

    def counters(self, entry: Entry[Ruled]) -> bool:
        """Check an entry's counters."""
        counters = entry.value.counters
        return not counters or every(self._counter(entry, *named) for named in counters.items())

    def modifiers(self, entry: Entry[Ruled]) -> bool:
        """Check an entry's modifiers."""
        if not (entry.value.modifiers or entry.faults):
            return True
        modifiers = [*enumerate(entry.value.modifiers), *_readable(entry, "modifiers", Modifier)]
        return every(self._modifier(entry, *numbered) for numbered in modifiers)

    def rule(self, entry: Entry[Any], path: KeyPath, rule: Rule) -> Region | None:
        """Check one rule. Returns where its condition holds; None if nowhere, or if the rule has a fault."""
        events = self.vocabulary.events
        event = events.get(rule.on)
        sound = event is not None or self._unknown(entry.place(*path, "on"), rule.on, events, "event")
        if rule.every != 1:
            sound &= self.number(entry, (*path, "every"), rule.every, "every")
            if sound and event and not event.repeats:
                place = entry.blame((*path, "every"), (*path, "on"))
                sound = self._report(messages.finding("never-true.every", place, event=event.name))
        if rule.limit:
            sound &= self.period(entry, (*path, "limit", "per"), rule.limit.per)
        names = self._names(entry, event or UNKNOWN_EVENT)
        for index, effect in enumerate(rule.do):
            if (id(effect), rule.on) in self._sound_effects:
                continue
            reported = len(self.findings)
            sound &= self._effect(entry, (*path, "do", index), effect, names)
            if sound and len(self.findings) == reported and _is_literal(effect):
                self._sound_effects[id(effect), rule.on] = effect
        if isinstance(rule.when, str) and self._reads_damaged(entry, rule.when):
            return None
        region = self._when(entry, path, rule.when, names)
        if not sound or region is None:
            return None
        self._sound[id(rule)] = region
        return region

    def _region(self, entry: Entry[Ruled], index: int) -> Region | None:
        """Like `rule`, but a rule that this load has already found sound is not checked again."""
        rule = entry.value.rules[index]
        return self._sound[id(rule)] if id(rule) in self._sound else self.rule(entry, ("rules", index), rule)

    def amounts(self, entry: Entry[Any], rule: Rule, position: int, region: Region) -> Interval:
        """The lowest and highest `amount` that an effect of a sound rule gives within a region.

        The lowest is 0 if the effect may be left out. An effect that takes no amount gives 1.
        """
        amount = (rule.do[position].__pydantic_extra__ or {}).get("amount")
        if isinstance(amount, int):
            return amount, amount
        names = self._names(entry, self.vocabulary.events[rule.on])
        return amount_range(self.content, rule, position, names, region)

    def region_within(
        self,
        entry: Entry[Any],
        event: str | None,
        when: str | Sequence[Condition],
        ranges: Mapping[str, Interval],
    ) -> Region | None:
        """Where a sound condition holds, given closer `ranges` for some facts and for `self.NAME`.

        The event of a modifier is None.
        """
        tree = condition(when)
        return region_of(tree, self._scope(entry, event, ranges)) if tree else {}

    def interval_within(
        self, entry: Entry[Any], event: str | None, value: int | str, ranges: Mapping[str, Interval]
    ) -> Interval:
        """The lowest and highest value of a sound number, given closer ranges as for `region_within`."""
        return interval_of(number(value), self._scope(entry, event, ranges), {})

    def _scope(self, entry: Entry[Any], event: str | None, ranges: Mapping[str, Interval]) -> Scope:
        names = self._names(entry, self.vocabulary.events[event] if event else None)

        def scope(variable: Expr) -> ValueType:
            closer = ranges.get(variable.key)
            return ValueType("number", *closer) if closer else names(variable)

        return scope

    def _names(self, entry: Entry[Any], event: Event | None) -> Names:
        value = entry.value
        if isinstance(value, Ruled):
            return Names(self.vocabulary.facts, event, value.counters, value.tags, self._most_carried)
        return Names(self.vocabulary.facts, event, {}, (), self._most_carried)

    def _reads_damaged(self, entry: Entry[Any], text: str) -> bool:
        """Faulty counters have been reported, and every use of them would be one more error."""
        return "counters" in entry.faults and "self" in text

    def _counter(self, entry: Entry[Ruled], name: str, counter: Counter) -> bool:
        path = ("counters", name)
        sound = bool(ID.fullmatch(name)) or self._report(invalid_id(entry.place(*path).key(), name))
        if counter.start > counter.max:
            place = entry.blame((*path, "start"), (*path, "max"))
            values: dict[str, Any] = {"name": "start", "value": counter.start, "low": 0, "high": counter.max}
            sound = self._report(messages.finding("out-of-range", place, **values))
        for key, period in (("resets", counter.resets), ("decays", counter.decays)):
            sound &= period is None or self.period(entry, (*path, key), period)
        return sound

    def _modifier(self, entry: Entry[Ruled], index: int, modifier: Modifier) -> bool:
        path, stats = ("modifiers", index), self.vocabulary.stats
        stat = stats.get(modifier.stat)
        sound = stat is not None or self._unknown(entry.place(*path, "stat"), modifier.stat, stats, "stat")
        refuse = self._judge(stat.name, frozenset({stat.category})) if stat else None
        if refuse:
            sound = self._report(refuse(entry.place(*path, "stat")))
        if modifier.add is None and modifier.percent is None:
            sound = self._report(messages.finding("missing-key.modifier", entry.place(*path)))
        names = self._names(entry, None)
        numbers = (("add", modifier.add, _ANY_SIGN), ("percent", modifier.percent, (0, LARGEST_NUMBER)))
        for key, value, allowed in numbers:
            sound &= value is None or self._amount(entry, (*path, key), value, names, allowed) is not None
        if isinstance(modifier.when, str) and self._reads_damaged(entry, modifier.when):
            return False
        return self._when(entry, path, modifier.when, names) is not None and sound

    def _effect(self, entry: Entry[Any], path: KeyPath, effect: Effect, names: Names) -> bool:
        args = effect.__pydantic_extra__ or {}
        kind, takes = None, None
        if effect.effect in COUNTER_EFFECTS:
            takes = _COUNTER_ARGUMENTS
        else:
            kind = self._kind(entry, (*path, "effect"), effect.effect, "do")
            takes = kind.arg_types if kind else None  # type: ignore[assignment]
        sound = takes is not None
        for name, value in args.items():
            if takes and name in takes:
                sound &= self._argument(entry, (*path, name), value, kind, takes[name], names)
            else:
                sound = False
                self._extra_argument(entry, (*path, name), takes)
        if takes is None:
            return False
        if args.keys() != takes.keys():
            sound &= self._none_missing(entry, path, args, takes)
        if kind is None:
            return sound and self._is_counter(entry, (*path, "counter"), args["counter"], names)
        if kind.needs_board and names.event and not names.event.in_battle:
            place = entry.blame((*path, "effect"), (*path[:-2], "on"))
            sound = self._report(messages.finding("no-board", place, name=kind.name, event=names.event.name))
        return sound

    def _extra_argument(
        self, entry: Entry[Any], path: KeyPath, takes: Mapping[str, ValueType] | None
    ) -> None:
        name, place = str(path[-1]), entry.place(*path).key()
        refuse = self._judge(name, self._suspected(name))
        if refuse:
            self._report(refuse(place))
        elif takes is not None:
            self._report(unknown_key(place, name, ["effect", *takes]))

    def _none_missing(
        self, entry: Entry[Any], path: KeyPath, args: Mapping[str, Any], takes: Mapping[str, ValueType]
    ) -> bool:
        meant = {nearest(name, takes) for name in args if name not in takes}
        missing = [name for name in takes if name not in args and takes[name].default is None]
        for name in missing:
            if name not in meant:
                place = entry.blame((*path, name), (*path, "effect"))
                self._report(messages.finding("missing-key", place, name=name))
        return not missing

    def _is_counter(self, entry: Entry[Any], path: KeyPath, name: str, names: Names) -> bool:
        if name in names.counters or "counters" in entry.faults:
            return name in names.counters
        if names.counters:
            return self._report(unknown_word(entry.place(*path), name, names.counters, "counter"))
        return self._report(messages.finding("unknown-term.no_counters", entry.place(*path), name=name))

    def _argument(
        self,
        entry: Entry[Any],
        path: KeyPath,
        value: Any,
        kind: EffectKind | None,
        wanted: ValueType,
        names: Names,
    ) -> bool:
        name = str(path[-1])
        if wanted.is_list:
            if not isinstance(value, list):
                return self._report(wrong_type(entry.place(*path), name, "array", value))
            if len(value) > _MOST_ELEMENTS:
                place = entry.place(*path)
                return self._report(
                    messages.finding("out-of-range.long", place, name=name, limit=_MOST_ELEMENTS)
                )
            return every(self._literal(entry, (*path, i), name, item, wanted) for i, item in enumerate(value))
        if wanted.kind != "number":
            return self._literal(entry, path, name, value, wanted)
        allowed: Interval = (wanted.low, wanted.high)
        if kind and self.content.ranges:
            allowed = self.content.range(range_key(kind.name, name), allowed)
        interval = self._amount(entry, path, value, names, allowed)
        if interval and kind and interval[1] < allowed[0]:
            self._report(messages.finding("never-true.amount", entry.place(*path), name=name, low=allowed[0]))
        return interval is not None

    def _amount(
        self, entry: Entry[Any], path: KeyPath, value: Any, names: Names, allowed: Interval
    ) -> Interval | None:
        name = str(path[-1])
        if not isinstance(value, str):
            return (value, value) if self._within(entry, path, value, name, *allowed) else None
        if self._reads_damaged(entry, value):
            return None
        return self._computed(entry, path, value, names, name, allowed)

    def _literal(self, entry: Entry[Any], path: KeyPath, name: str, value: Any, wanted: ValueType) -> bool:
        if wanted.kind == "number":
            return self._within(entry, path, value, name, wanted.low, wanted.high)
        if type(value) is not (bool if wanted.kind == "bool" else str):
            expected = "boolean" if wanted.kind == "bool" else "string"
            return self._report(wrong_type(entry.place(*path), name, expected, value))
        if wanted.kind == "words" and value not in wanted.words:
            return self._report(unknown_word(entry.place(*path), str(value), wanted.words))
        return True


def _is_literal(effect: Effect) -> bool:
    """Whether it has no text, which might name its entry's counters or tags."""
    return str not in map(type, (effect.__pydantic_extra__ or {}).values())
