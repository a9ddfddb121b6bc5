"""An entry's sentences: its modifiers, rules, counters and tags, in that order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..._content.content import Content
from ..._vocabulary.terms import COUNTER_EFFECTS
from .._expressions.reading import condition
from .._models import Counter, Effect, Modifier, RuleSet
from .._names import Names, most_carried
from .effects import effect_phrase, filled, modifier_phrases
from .idioms import Duration, Line, outline
from .openings import opening
from .phrases import Phrases, conjuncts
from .words import Words


def effect_sentence(content: Content, effect: str, args: Mapping[str, Any], lang: str) -> str:
    """One effect as a sentence, from its term's `text`: for a model's `describe`."""
    words = Words(content, lang)
    return words.sentence(filled(words, effect, args))


def rule_sentences(content: Content, rule_set: RuleSet, lang: str) -> list[str]:
    """Whole sentences that say all that the rules, counters, modifiers and tags do."""
    return _Teller(Words(content, lang), rule_set).sentences()


class _Teller:
    def __init__(self, words: Words, rule_set: RuleSet) -> None:
        self.words, self.say, self.rule_set = words, words.say, rule_set
        self.vocabulary = words.vocabulary
        self.told = outline(rule_set, words.vocabulary)

    def sentences(self) -> list[str]:
        told, words = self.told, self.words
        texts = [self._modifier(modifier) for modifier in told.modifiers]
        texts += [self._rule(line) for line in told.lines]
        texts += [self._counter(name, counter) for name, counter in told.counters.items()]
        tags = [words.tag(tag) for tag in dict.fromkeys(self.rule_set.tags)]
        if tags:
            texts.append(self.say("tag" if len(tags) == 1 else "tags", tags=words.joined("item", tags)))
        return [words.sentence(text) for text in texts if text]

    def _phrases(self, event: str | None) -> Phrases:
        rule_set, vocabulary = self.rule_set, self.vocabulary
        scope = Names(
            vocabulary.facts,
            vocabulary.events[event] if event else None,
            rule_set.counters,
            rule_set.tags,
            most_carried(self.words.content),
        )
        return Phrases(self.words, scope, self.told.counters, rule_set.tags)

    def _modifier(self, modifier: Modifier) -> str:
        phrases = self._phrases(None)
        gains = modifier_phrases(phrases, modifier)
        if not gains:
            return ""
        is_computed = isinstance(modifier.add, str) or isinstance(modifier.percent, str)
        text = self.words.joined("semicolon" if is_computed else "last_item", gains)
        tests = conjuncts(condition(modifier.when))
        if not tests:
            return text
        return self.say(
            "modifier.while_first" if is_computed else "modifier.while", text=text, test=phrases.all_of(tests)
        )

    def _rule(self, line: Line) -> str:
        phrases = self._phrases(line.on)
        effects = self._effects(phrases, line.effects, line.on)
        if line.cost:
            name, amount = line.cost
            counters = phrases.counter(name, amount)
            has_duration = any(isinstance(effect, Duration) for effect in line.effects)
            key = "counter.spend_then" if has_duration else "counter.spend"
            effects = self.say(key, amount=amount, counters=counters, effects=effects)
        text = self.say("rule.whole", opening=opening(phrases, line), effects=effects)
        if not line.priority:
            return text
        order = self.say("rule.early" if line.priority > 0 else "rule.late", priority=line.priority)
        return self.say("noted", text=text, notes=order)

    def _effects(self, phrases: Phrases, effects: Sequence[Effect | Duration], event: str) -> str:
        texts = []
        for effect in effects:
            if isinstance(effect, Duration):
                texts.append(self._duration(phrases, effect, event))
            else:
                texts.append(effect_phrase(phrases, effect))
        if all(map(self._is_plain, effects)):
            return self.words.listed("last_effect", texts, "comma")
        # "Then" keeps one effect's "for each" from seeming to cover its neighbour, and shows the order.
        return self.words.joined("then", texts)

    def _is_plain(self, effect: Effect | Duration) -> bool:
        if isinstance(effect, Duration) or effect.effect in COUNTER_EFFECTS:
            return False
        return not isinstance(effect.amount, str)

    def _duration(self, phrases: Phrases, duration: Duration, event: str) -> str:
        words, counter = self.words, duration.counter
        period = str(counter.decays)
        values = {"period": words.period(period), "periods": words.periods(period)}
        if duration.effects:
            count = duration.length - 1
            effects = self._effects(phrases, duration.effects, event)
            key = "lasting.next_start" if count == 1 else "lasting.next_starts"
            text = self.say(key, effects=effects, count=count, **values)
        else:
            gains = [gain for modifier in duration.modifiers for gain in modifier_phrases(phrases, modifier)]
            if self._comes_within(event, period):
                key = {1: "this", 2: "next"}.get(duration.length, "many")
            else:
                key = "until_next" if duration.length == 1 else "until"
            values |= {"bonus": words.listed("last_item", gains), "ordinal": words.ordinal(duration.length)}
            text = self.say(f"lasting.{key}", count=duration.length, **values)
        notes = []
        if counter.resets and duration.length > 1:
            notes.append(self.say("lasting.ends", period=words.period(counter.resets)))
        outer = self._decaying(counter)[1:]
        if outer and duration.length > 1:
            notes.append(
                self.say("lasting.ticks", outer=words.joined("period", outer), period=values["period"])
            )
        return self.say("noted", text=text, notes=words.joined("semicolon", notes)) if notes else text

    def _comes_within(self, event: str, period: str) -> bool:
        return (
            event == self.vocabulary.periods[period].starts or period in self.vocabulary.events[event].at_most
        )

    def _decaying(self, counter: Counter) -> list[str]:
        """The periods whose start takes 1 off, innermost first: an outer one starts those within it too."""
        names = list(self.vocabulary.periods)
        if not counter.decays:
            return []
        first = names.index(counter.resets) + 1 if counter.resets else 0
        return [self.words.period(name) for name in reversed(names[first : names.index(counter.decays) + 1])]

    def _counter(self, name: str, counter: Counter) -> str:
        words = self.words
        notes = []
        if counter.start:
            notes.append(self.say("counter.start", start=counter.start))
        if counter.resets:
            notes.append(self.say("counter.resets", period=words.period(counter.resets)))
        decaying = self._decaying(counter)
        if decaying:
            notes.append(self.say("counter.decays", periods=words.joined("period", decaying)))
        phrases = self._phrases(None)
        if "max" in counter.model_fields_set:
            text = self.say("counter.holds", max=counter.max, counters=phrases.counter(name, counter.max))
        else:
            text = self.say("counter.keeps", counters=phrases.counter(name)) if notes else ""
        return self.say("noted", text=text, notes=words.joined("semicolon", notes)) if notes else text
