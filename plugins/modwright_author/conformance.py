"""Trying plugins' effect handlers: one firing must always give the same commands."""

from __future__ import annotations

import gc
import os
import pickle
import random
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from types import FrameType, MappingProxyType
from typing import Any

import modwright
from modwright import Content, EffectKind, Engine, Finding, Firing, Refusal, RuleSet, Tile, ValueType
from modwright.rules import Rule

from .wording import messages

_FIRINGS = 60
_HASH_SEEDS = ("1", "2", "3", "4")
_REPLAY = "from modwright_author.conformance import _replay; _replay()"
_OUTSIDE_WORLD = {
    *("time", "time_ns", "monotonic", "monotonic_ns", "perf_counter", "perf_counter_ns", "process_time"),
    *("localtime", "sleep", "datetime.now", "datetime.utcnow", "datetime.today", "date.today"),
    *("urandom", "getpid"),
}


@dataclass(frozen=True)
class _Board:
    width: int
    height: int
    opened: frozenset[Tile]
    hazards: frozenset[Tile]
    rewards: Mapping[Tile, str]

    def is_open(self, tile: Tile) -> bool:
        return tile in self.opened

    def is_hazard(self, tile: Tile) -> bool:
        return tile in self.hazards

    def reward(self, tile: Tile) -> str | None:
        return self.rewards.get(tile)


def check_handlers(*plugins: object, base: str | bool = True) -> list[Finding]:
    """Try the handlers of some plugins (entry-point names or plugin objects; by default all installed).

    Finds those that remember earlier calls, read the clock or a random source, depend on the order of a
    set, fail, or write what their effect does not declare. Raises LoadError if a plugin does not load.
    """
    content = modwright.load(base=base, plugins=plugins or None)
    findings: list[Finding] = []
    steady: dict[str, tuple[Any, list[Firing]]] = {}
    for kind in content.vocabulary.effects.values():
        if kind.handler and ":" in kind.name:
            firings = list(_firings(kind, content))
            found = _undeclared(kind, firings, content) or _unsteady(kind, firings)
            findings += found
            if not found:
                steady[kind.name] = kind.handler, firings
    return findings + [
        messages.finding("nondeterministic-handler.process", None, name=name)
        for name in _vary_by_process(steady)
    ]


def _firings(kind: EffectKind, content: Content) -> Iterator[Firing]:
    rng = random.Random(0)
    reward_types = content.choices.get("reward_weight_mult", ("gold",))

    def number(low: int, high: int) -> int:
        return rng.randint(low, min(high, low + rng.choice((1, 10, 100))))

    def value(wanted: ValueType) -> Any:
        if wanted.is_list:
            return tuple(value(replace(wanted, is_list=False)) for _ in range(rng.randint(0, 3)))
        if wanted.kind == "number":
            return number(wanted.low, wanted.high)
        if wanted.kind == "bool":
            return rng.random() < 0.5
        return rng.choice(wanted.words or tuple(content.entries(wanted.ref)) or ("base:unknown",))

    for _ in range(_FIRINGS):
        width, height, progress = rng.randint(3, 9), rng.randint(3, 9), rng.random()
        tiles = [(x, y) for y in range(height) for x in range(width)]
        hazards = frozenset(tile for tile in tiles if rng.random() < 0.2)
        opened = frozenset(tile for tile in tiles if tile not in hazards and rng.random() < progress)
        rewards = {
            tile: rng.choice(reward_types) for tile in tiles if tile not in hazards and rng.random() < 0.3
        }
        (left, top), reach = rng.choice(tiles), rng.choice((0, 1, 9))
        window = tuple((x, y) for x, y in tiles if abs(x - left) <= reach and abs(y - top) <= reach)
        types = kind.arg_types or {"amount": ValueType("number", *kind.range)}
        args = {name: value(wanted) for name, wanted in types.items()}
        facts = {name: value(fact.value_type) for name, fact in content.vocabulary.facts.items()}
        board = _Board(width, height, opened, hazards, rewards)
        yield Firing(args if kind.args or kind.trigger else {}, facts, board, window if kind.spatial else ())


def _undeclared(kind: EffectKind, firings: list[Firing], content: Content) -> list[Finding]:
    """Whatever the engine would refuse in play."""
    # An event that goes to one entry comes first, since only that one has tiles.
    events = sorted(content.vocabulary.events.values(), key=lambda event: not event.by_use)
    for firing in firings if events else ():
        rule = Rule.model_validate({"on": events[0].name, "do": [{"effect": kind.name, **firing.args}]})
        engine = Engine(content, [RuleSet("trial", (rule,))])
        try:
            if events[0].by_use:
                engine.use("trial", firing.facts, firing.board, firing.tiles)
            else:
                engine.emit(rule.on, firing.facts, firing.board)
        except Refusal as refusal:
            return refusal.findings
    return []


def _unsteady(kind: EffectKind, firings: list[Firing]) -> list[Finding]:
    with _outside_calls() as calls:
        first = _answers(kind.handler, firings)
    if calls:
        return [
            messages.finding("nondeterministic-handler.outside", None, name=kind.name, calls=sorted(calls))
        ]
    backwards = _answers(kind.handler, reversed(firings))[::-1]
    doubled = _answers(kind.handler, (firing for firing in firings for _ in range(2)))
    for again in (backwards, doubled[::2], doubled[1::2]):
        for one, other in zip(first, again, strict=True):
            if one != other:
                return [
                    messages.finding("nondeterministic-handler", None, name=kind.name, one=one, other=other)
                ]
    return []


def _answers(handler: Any, firings: Iterable[Firing]) -> list[str]:
    answers = []
    for args, facts, board, tiles in firings:
        try:
            answers.append(
                repr(list(handler(Firing(MappingProxyType(args), MappingProxyType(facts), board, tiles))))
            )
        except Exception as error:
            answers.append(repr(error))
    return answers


@contextmanager
def _outside_calls() -> Iterator[set[str]]:
    """Note calls to clocks and random sources. Repetition alone would miss a rare roll or a slow clock."""
    calls: set[str] = set()
    # Hypothesis and profilers time the garbage collector, which may start inside any handler.
    bystanders = {getattr(callback, "__code__", None) for callback in gc.callbacks}

    def notice(frame: FrameType, event: str, function: Any) -> None:
        if frame.f_code in bystanders:
            return
        if event == "call" and frame.f_globals.get("__name__", "").startswith("numpy.random"):
            calls.add("numpy.random")
        elif event == "c_call" and frame.f_globals.get("__name__") != "logging":
            name = function.__qualname__
            if name in _OUTSIDE_WORLD or isinstance(function.__self__, random.Random):
                calls.add(".".join(filter(None, (function.__module__, name))))

    previous: Callable[..., Any] | None = sys.getprofile()
    sys.setprofile(notice)
    try:
        yield calls
    finally:
        sys.setprofile(previous)


def _vary_by_process(trials: Mapping[str, tuple[Any, list[Firing]]]) -> list[str]:
    """Python orders a set of strings differently in each process, so only other processes can show that."""
    sendable = {}
    for name, trial in trials.items():
        # A lambda or a local function cannot be sent.
        with suppress(pickle.PicklingError, AttributeError, TypeError):
            sendable[name] = pickle.dumps(trial)
    if not sendable:
        return []
    answers = []
    for seed in _HASH_SEEDS:
        env = os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-c", _REPLAY]
        done = subprocess.run(command, input=pickle.dumps(sendable), env=env, capture_output=True, check=True)
        answers.append(pickle.loads(done.stdout))
    return [name for name in sendable if any(each.get(name) != answers[0].get(name) for each in answers)]


def _replay() -> None:
    out, sys.stdout = sys.stdout.buffer, sys.stderr
    answers = {}
    for name, trial in pickle.load(sys.stdin.buffer).items():
        with suppress(ImportError, AttributeError):
            answers[name] = _answers(*pickle.loads(trial))
    pickle.dump(answers, out)
