"""What an effect does, and what a modifier gives, as a phrase."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from ..._vocabulary.terms import COUNTER_EFFECTS
from .._expressions.reading import number
from .._models import Effect, Modifier
from .._names import argument_range
from .amounts import limits, meaning, with_amount
from .phrases import Phrases
from .words import PLACEHOLDER, Words, spoken


def effect_phrase(phrases: Phrases, effect: Effect) -> str:
    if effect.effect in COUNTER_EFFECTS:
        return _counter_phrase(phrases, effect)
    words, name = phrases.words, effect.effect
    types = words.vocabulary.effects[name].arg_types
    args = effect.args
    computed = {}
    for key, value in args.items():
        if isinstance(value, str) and types[key].kind == "number":
            computed[key] = number(value)
    if not computed:
        return filled(words, name, args)
    if list(computed) == ["amount"]:
        allowed = argument_range(words.content, name, "amount")
        amount = computed["amount"]
        if amount.op != "const" or allowed[0] <= amount.value <= allowed[1]:
            return with_amount(phrases, lambda n: filled(words, name, args | {"amount": n}), amount, allowed)
    meanings = []
    for position, (key, value) in enumerate(computed.items()):
        args[key] = "XYZ"[position] if len(computed) <= 3 else f"X{position + 1}"
        notes = limits(phrases, value, argument_range(words.content, name, key), is_amount=key == "amount")
        meanings.append(meaning(phrases, args[key], value, notes))
    return words.say(
        "amount.where", text=filled(words, name, args), meanings=words.joined("semicolon", meanings)
    )


def filled(words: Words, effect: str, args: Mapping[str, Any]) -> str:
    """An effect's text with its arguments. Those that the text has no place for follow in brackets."""
    types = words.vocabulary.effects[effect].arg_types
    values = {name: each.default for name, each in types.items() if each.default is not None} | dict(args)
    untold = dict(args)

    def shown(name: str) -> str:
        value, value_type = values[name], types.get(name)
        is_letter = isinstance(value, str) and (value_type is None or value_type.kind == "number")
        return value if is_letter else words.value(value, value_type)

    def replacement(match: re.Match[str]) -> str:
        name, forms = match[1], match[2].split("|")[1:]
        if name not in values:
            return match[0]
        if forms:
            return forms[0] if values[name] == 1 else forms[-1]
        untold.pop(name, None)
        return shown(name)

    text = PLACEHOLDER.sub(replacement, words.effect(effect, "amount" in values))
    notes = [words.say("unworded.argument", name=spoken(name), value=shown(name)) for name in untold]
    return words.say("noted", text=text, notes=words.joined("semicolon", notes)) if notes else text


def _counter_phrase(phrases: Phrases, effect: Effect) -> str:
    name, amount = effect.args["counter"], number(effect.amount)
    literal = amount.value if amount.op == "const" else None
    if effect.effect == "set_counter":
        if literal is not None and literal <= 0:
            return phrases.say("counter.clear", counters=phrases.counter(name))
        counters = phrases.counter(name)
        return with_amount(
            phrases, lambda n: phrases.say("counter.set", amount=n, counters=counters), amount, None
        )
    if literal is not None and literal < 0:
        return phrases.say("counter.remove", amount=-literal, counters=phrases.counter(name, -literal))

    def adding(count: int | str) -> str:
        return phrases.say("counter.add", amount=count, counters=phrases.counter(name, count))

    return with_amount(phrases, adding, amount, None)


def modifier_phrases(phrases: Phrases, modifier: Modifier) -> list[str]:
    """One for its `add` and one for its `percent`, without its condition."""
    words = phrases.words
    stat = words.noun(words.vocabulary.stats, modifier.stat)

    def adding(amount: int | str) -> str:
        return words.say("modifier.add", stat=stat, amount=_signed(amount))

    def scaling(percent: int | str) -> str:
        return words.say("modifier.times", stat=stat, amount=percent)

    found = []
    if modifier.add is not None:
        found.append(with_amount(phrases, adding, number(modifier.add), None))
    if isinstance(modifier.percent, int):
        found.append(words.say("modifier.percent", stat=stat, amount=_signed(max(modifier.percent, 0) - 100)))
    elif modifier.percent is not None:
        # "×10% for each" could be read as multiplying once for each, so this always takes a letter.
        meanings = meaning(phrases, "X", number(modifier.percent), [])
        found.append(words.say("amount.where", text=scaling("X"), meanings=meanings))
    return found


def _signed(amount: int | str) -> str:
    return f"{amount:+}" if isinstance(amount, int) else f"+{amount}"
