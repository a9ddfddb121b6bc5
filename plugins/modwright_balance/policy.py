"""A policy maps what a player sees to an action: a fixed sequence, or a decision tree."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from modwright import Finding, Many, Model, Place, Refusal, Table
from modwright.files import read_model, read_toml

from .protocol import Game, Match, Setup, Streams
from .wording import messages

MAX_STEPS = 5000
MOST_POLICIES = 100
"""In one file: each is set against every other."""
_OPERATORS: Mapping[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Test(Model):
    fact: str
    op: Literal["==", "!=", "<", "<=", ">", ">="]
    value: int


class Branch(Model):
    when: Many[Test] = ()
    do: str


class Policy(Model):
    sequence: Many[str] = ()
    """Actions taken in turn, round and round. An illegal one is a pass."""
    rules: Many[Branch] = ()
    """The first whose conditions hold and whose action is legal is taken."""
    default: str | None = None

    def choose(self, match: Match, step: int, passing: str) -> str:
        legal = match.legal()
        facts = match.facts() if any(rule.when for rule in self.rules) else {}
        for rule in self.rules:
            if rule.do in legal and all(_OPERATORS[t.op](facts[t.fact], t.value) for t in rule.when):
                return rule.do
        wanted = self.sequence[step % len(self.sequence)] if self.sequence else self.default
        return wanted if wanted and wanted in legal else passing if passing in legal else legal[0]


class PolicyFile(Model):
    policy: Table[Policy]


class Played(NamedTuple):
    """A run, with its course if a policy played it."""

    won: bool
    fields: Mapping[str, int]
    trace: str = ""
    """The SHA-256 of its actions."""
    health_missing: tuple[int, ...] = ()
    """After each turn."""


def follow(policy: Policy, game: Game, setup: Setup, streams: Streams) -> Played:
    """A game that is not over after MAX_STEPS counts as lost."""
    match = game.start(setup, streams)
    taken: list[str] = []
    missing = []
    while match.won is None and len(taken) < MAX_STEPS:
        turn = match.turn
        taken.append(policy.choose(match, len(taken), game.actions[-1]))
        match.act(taken[-1])
        if match.turn != turn or match.won is not None:
            missing.append(match.health_missing)
    trace = sha256(" ".join(taken).encode()).hexdigest()
    return Played(bool(match.won), dict(match.fields()), trace, tuple(missing))


def read_policies(path: Path, game: Game, facts: Mapping[str, int]) -> dict[str, Policy]:
    file, data = read_toml(path.read_bytes(), path.as_posix())
    findings: list[Finding] = []
    read, _ = read_model(PolicyFile, data, file.toml, findings)
    if not findings:
        if len(read.policy) > MOST_POLICIES:
            raise Refusal(messages.text("too_many_policies", path=path.as_posix(), most=MOST_POLICIES))
        for name, policy in read.policy.items():
            findings += _faults(policy, file.toml("policy", name), game, facts)
    if findings:
        raise Refusal(*findings)
    return dict(read.policy)


def _faults(policy: Policy, place: Place, game: Game, facts: Mapping[str, int]) -> Iterator[Finding]:
    def unknown(variant: str, name: str, valid: Collection[str], *path: str | int) -> Iterator[Finding]:
        if name not in valid:
            at = place.inside(*path)
            yield messages.finding(f"unknown-term.{variant}", at, name=name, valid=list(valid), near=valid)

    if bool(policy.sequence) == bool(policy.rules or policy.default):
        yield messages.finding("missing-key.policy", place)
    for index, action in enumerate(policy.sequence):
        yield from unknown("action", action, game.actions, "sequence", index)
    if policy.default is not None:
        yield from unknown("action", policy.default, game.actions, "default")
    for index, rule in enumerate(policy.rules):
        yield from unknown("action", rule.do, game.actions, "rules", index, "do")
        for number, test in enumerate(rule.when):
            yield from unknown("seen", test.fact, facts, "rules", index, "when", number, "fact")
