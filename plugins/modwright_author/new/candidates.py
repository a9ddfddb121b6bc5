"""Entries that might serve as a game's first example, the most instructive first."""

from __future__ import annotations

import keyword
import random
import re
import struct
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from modwright import Content, EffectKind, Event, ValueType
from modwright.rules import Ruled, argument_types

ENTRY_ID = "first_try"
_PICTURE, _SOUND = "assets/dot.svg", "assets/silence.wav"
ASSET_FILES = {
    _PICTURE: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 2 2"><circle r="1"/></svg>\n',
    # One 16-bit sample at 11,025 Hz, whose bytes are all ASCII.
    _SOUND: struct.pack(
        "<4sI8sIHHIIHH4sIh", b"RIFF", 38, b"WAVEfmt ", 16, 1, 1, 11025, 22050, 2, 16, b"data", 2, 0
    ).decode(),
}
_ASSETS = {None: [_PICTURE], "picture": [_PICTURE], "sound": [_SOUND]}
_PLAIN_VALUES: dict[str, tuple[Any, ...]] = {
    "bool": (False, True),
    "string": ("example",),
}
_FONT = re.compile(r"\.(ttf|otf|woff2?)$", re.IGNORECASE)
_COPIES = 20
_DRAWS = 300


class Behaviour(NamedTuple):
    """What an entry does, with the scenario that shows it."""

    keys: dict[str, Any]
    steps: list[dict[str, Any]]


def field_tables(content: Content, kind: str) -> list[dict[str, Any]]:
    """Values for a kind's own fields: the plainest, those of base's entries, then a seeded mix."""
    fields = content.plugins.kinds[kind].fields
    limits = _numbers_in_red_lines(content)
    choices = {name: _values(content, wanted, limits) for name, wanted in fields.items()}
    choices = {name: values for name, values in choices.items() if values}
    tables = [{name: values[0] for name, values in choices.items()}]
    of_base = (entry for entry in content.entries(kind).values() if entry.mod.id == "base")
    for entry in islice(of_base, _COPIES):
        tables.append({k: v for k, v in entry.as_written().items() if k not in Ruled.model_fields})
    rng = random.Random(0)
    for _ in range(_DRAWS if choices else 0):
        tables.append({name: rng.choice(values) for name, values in choices.items()})
    return list({repr(table): table for table in tables}.values())


def _numbers_in_red_lines(content: Content) -> list[int]:
    """A red line's verdict changes next to the numbers that it names."""
    red_lines = content.game.data.get("red_line", {}) if content.game else {}
    tests = [f"{line.get('require')} {line.get('count')}" for line in red_lines.values()]
    named = {int(digits) for digits in re.findall(r"\d+", " ".join(tests))}
    return sorted({sign * number + step for number in named for step in (-1, 0, 1) for sign in (1, -1)})


def _values(content: Content, wanted: ValueType, numbers: list[int]) -> list[Any]:
    """Some values of a type, its default first. None at all, for a reference to a kind with no entries."""
    values: list[Any]
    if wanted.kind == "number":
        near = [1, wanted.low, (wanted.low + wanted.high) // 2, wanted.high, *numbers]
        values = [number for number in dict.fromkeys(near) if wanted.low <= number <= wanted.high]
    elif wanted.kind == "ref":
        values = [name for name in content.entries(wanted.ref) if name.startswith("base:")][:_COPIES]
    elif wanted.kind == "asset":
        fonts = [name for name in content.assets if name.startswith("base:") and _FONT.search(name)]
        values = _ASSETS.get(wanted.media, fonts)
    else:
        values = list(_PLAIN_VALUES.get(wanted.kind, wanted.words))
    if wanted.is_list:
        values = [*([value] for value in values), []]
    return values if wanted.default is None else [wanted.default, *values]


def behaviours(content: Content) -> Iterator[Behaviour]:
    """Rules that give an effect, then modifiers, then a counter, which no red line on effects can refuse."""
    words = content.vocabulary
    starts = [period.starts for period in words.periods.values()]
    events = [event for event in words.events.values() if not event.by_use]
    # An event that the game sends by itself teaches more than one that only effects cause.
    events.sort(key=lambda event: not any(event.at_most.values()))
    effects = [kind for kind in words.effects.values() if "do" in kind.used_in and not kind.spatial]
    # The outermost period's event is the rarest, so it takes the least of a budget.
    for name in dict.fromkeys([*(event.name for event in events[:2]), *starts[:1]]):
        for effect in effects:
            yield _rule(content, words.events[name], effect)
    for stat in words.stats.values():
        change = 1 if stat.start < stat.high else -1
        if stat.low <= stat.start + change:
            steps = [{"expect": {"stats": {stat.name: stat.start + change}}}]
            yield Behaviour({"modifiers": [{"stat": stat.name, "add": change}]}, steps)
    for event in events[:1]:
        rule = {"on": event.name, "do": [{"effect": "add_counter", "counter": "seen", "amount": 1}]}
        step = {"emit": event.name, "times": 2, "expect": {"counters": {ENTRY_ID: {"seen": 2}}}}
        yield Behaviour({"counters": {"seen": {"max": 9}}, "rules": [rule]}, [step])


def _rule(content: Content, event: Event, effect: EffectKind) -> Behaviour:
    command: dict[str, Any] = {"effect": effect.name}
    for name, wanted in argument_types(content, effect.name).items():
        if wanted.kind == "number" and not wanted.is_list:
            command[name] = min(max(wanted.low, 1), wanted.high)
        elif _values(content, wanted, []):
            command[name] = _values(content, wanted, [])[0]
    fires = {"expect": {"commands": [command]}}
    condition = _condition(content, event)
    if condition is None:
        return Behaviour({"rules": [{"on": event.name, "do": [command]}]}, [{"emit": event.name, **fires}])
    when, fact, holds, fails = condition
    steps: list[dict[str, Any]] = [
        {"emit": event.name, "facts": {fact: fails}, "expect": {"commands": []}},
        {"emit": event.name, "facts": {fact: holds}, **fires},
    ]
    return Behaviour({"rules": [{"on": event.name, "when": when, "do": [command]}]}, steps)


def _condition(content: Content, event: Event) -> tuple[str, str, Any, Any] | None:
    """A `when` on one fact: its text, the fact, a value for which it holds, and one for which it fails."""
    for name, fact in content.vocabulary.facts.items():
        if not fact.carried_by(event) or fact.is_list or not name.isidentifier() or keyword.iskeyword(name):
            continue
        wanted = fact.value_type
        if wanted.kind == "bool":
            return name, name, True, False
        if wanted.kind == "number" and wanted.low < wanted.high:
            middle = (wanted.low + wanted.high) // 2
            return f"{name} <= {middle}", name, middle, middle + 1
        if len(wanted.words) > 1 and wanted.words[0].isidentifier():
            return f"{name} == '{wanted.words[0]}'", name, wanted.words[0], wanted.words[1]
    return None
