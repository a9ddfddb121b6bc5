"""How a rule's sentence opens: its limit, event, `every` and condition."""

from __future__ import annotations

import re

from .._expressions.tree import Expr
from .._models import Limit
from .idioms import Line
from .phrases import Phrases, comparison
from .words import PLACEHOLDER, Words, is_moment

_EACH = re.compile(r"\beach (?=\w)|^每(?=[个场次回轮局])")


def opening(phrases: Phrases, line: Line) -> str:
    """Such as "once per fight, when you lose HP, if your HP is below 20"."""
    words = phrases.words
    template = words.event(line.on)
    event, tests = _event(words, template, line.tests)
    limit = words.say("rule.only_once") if line.is_once else line.limit and _limit(words, line.limit)
    if line.every > 1:
        text = _counted(phrases, line, event, tests, is_moment(template))
    else:
        if not is_moment(template):
            text = words.say("rule.when" if limit else "rule.whenever", event=event)
        else:
            text = _any_one(words, event) if limit else event
        if tests:
            text = words.say("rule.if", opening=text, test=phrases.all_of(tests))
    return words.say("rule.limited", limit=limit, opening=text) if limit else text


def _event(words: Words, template: str, tests: list[Expr]) -> tuple[str, list[Expr]]:
    """The event's text with the tests that fit its placeholders ("you play an Attack"), and the others."""
    rest = list(tests)

    def replacement(match: re.Match[str]) -> str:
        fact = words.vocabulary.facts.get(match[1])
        if fact is None:
            return match[0]
        for test in rest:
            values = _allowed_values(test, fact.name)
            if values:
                rest.remove(test)
                return words.listed("last_choice", [words.value(value, fact.value_type) for value in values])
        return match[2].removeprefix("|") or words.noun(words.vocabulary.facts, fact.name)

    return PLACEHOLDER.sub(replacement, template), rest


def _allowed_values(test: Expr, fact: str) -> list[object]:
    """The values that a test lets a fact have, if it only lists them."""
    if test.op == "or":
        choices = [_allowed_values(part, fact) for part in test.args]
        return [value for values in choices for value in values] if all(choices) else []
    if test.op not in ("==", "in"):
        return []
    left, _, right = comparison(test) if test.op == "==" else (test.args[0], "in", test.args[1])
    if left.op != "fact" or left.value != fact or right.op not in ("const", "list"):
        return []
    return list(right.value) if right.op == "list" else [right.value]


def _counted(phrases: Phrases, line: Line, event: str, tests: list[Expr], at_moment: bool) -> str:
    words = phrases.words
    ordinal = words.ordinal(line.every)
    values = {"ordinal": ordinal, "test": phrases.all_of(tests) if tests else ""}
    if not at_moment:
        key = "every" if not tests else "every_where" if _is_about_event(words, tests) else "every_while"
        text = words.say(f"rule.{key}", event=event, **values)
    elif not tests and len(_EACH.findall(event)) == 1:
        text = _EACH.sub(f"every {ordinal} " if words.is_english else f"每第{ordinal}", event)
    else:
        key = "every_moment_if" if tests else "every_moment"
        text = words.say(f"rule.{key}", event=_any_one(words, event), **values)
    if line.every_resets:
        return words.say("rule.within", period=words.period(line.every_resets), opening=text)
    return text


def _is_about_event(words: Words, tests: list[Expr]) -> bool:
    """Whether a test reads a fact of the event itself, of which "while" cannot be said."""
    facts = [node.value for test in tests for node in test.walk() if node.op == "fact"]
    return any(not isinstance(words.vocabulary.facts[name].on, str) for name in facts)


def _any_one(words: Words, moment: str) -> str:
    """ "At the end of a turn" for "at the end of each turn", where the rule will not fire at each."""
    if not words.is_english:
        return re.sub(r"^每[个场次]?(?![当一])", "", moment)
    moment = re.sub(r"\beach (?=[aeio])", "an ", moment, count=1)
    return re.sub(r"\beach (?!of\b)", "a ", moment, count=1)


def _limit(words: Words, limit: Limit) -> str:
    key = {1: "once", 2: "twice"}.get(limit.count, "times")
    return words.say(f"rule.{key}", count=limit.count, period=words.period(limit.per))
