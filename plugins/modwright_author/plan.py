"""From a scenario as written to one that can be played: ids, tiles and actions are checked first."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from modwright import Content, Finding, Place, Refusal, Tile
from modwright.files import unknown_word, wrong_type
from modwright_delve import Action, Minefield, on_trial

from .scenario import Expected, Scenario, Step
from .wording import messages

_WIDEST_BOARD = 26
_MOST_ACTIONS = 1000
_MOST_FAULTS = 20
_TILE_SETS = ("opened", "shown_hazards", "shown_safe", "shown_rewards", "glimmers")


@dataclass(frozen=True)
class Check:
    """One expected value. `subject` is the id, for a key that is a table."""

    key: str
    subject: str
    value: object
    place: Place


@dataclass(frozen=True)
class Move:
    step: Step
    action: Action | None
    checks: list[Check]
    place: Place


class Plan:
    """A scenario that is known to be sound. Raises Refusal with its first faults otherwise."""

    def __init__(self, scenario: Scenario, content: Content, mod: str) -> None:
        self._content, self._mod = content, mod
        self._findings: list[Finding] = []
        script, at = scenario.script, scenario.place
        self.loadout = [self._id(name, at("loadout", i), "treasure") for i, name in enumerate(script.loadout)]
        talents = {
            self._id(name, at("talents", name).key(), "talent"): v for name, v in script.talents.items()
        }
        self._in_play = [*self.loadout, *talents]
        if not self._findings:
            with self._placing(at("talents" if len(self.loadout) <= 3 else "loadout")):
                self.projection = on_trial(content, self.loadout, talents=talents)
        self.board = self._board(scenario)
        self._facts(script.facts, at("facts"))
        self.moves = [self._move(step, at("steps", index)) for index, step in enumerate(script.steps)]
        self.actions = sum(step.times for step in script.steps)
        if self.actions > _MOST_ACTIONS:
            self._fault("long", at("steps").key(), count=self.actions, most=_MOST_ACTIONS)
        self.checks = self._checks(script.expect, at("expect"))
        asserts = self.checks or any(move.checks or move.step.refused for move in self.moves)
        if not (asserts or self._findings):
            self._fault("empty", at(), name=scenario.name)
        if self._findings:
            raise Refusal(*self._findings)

    def _fault(self, variant: str, place: Place, **values: Any) -> None:
        self._findings.append(messages.finding(f"bad-scenario.{variant}", place, **values))
        if len(self._findings) >= _MOST_FAULTS:
            raise Refusal(*self._findings)

    @contextmanager
    def _placing(self, place: Place) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._findings += (replace(finding, place=place) for finding in refusal.findings)

    def _id(self, name: str, place: Place, *kinds: str) -> str:
        """As in content: a bare id is the mod's own entry, else base's."""
        content = self._content
        for full_id in [name] if ":" in name else [f"{self._mod}:{name}", f"base:{name}"]:
            for kind in kinds:
                if content.get(kind, full_id):
                    return content.current_id(kind, full_id)
        known = {
            entry.id.removeprefix(f"{self._mod}:").removeprefix("base:"): entry
            for kind in kinds
            for entry in content.entries(kind).values()
        }
        shown = (short for short, e in known.items() if name in (e.value.name, content.text(e.kind, e.id)))
        if meant := next(shown, None):
            self._fault("name", place, name=name, meant=meant)
        else:
            self._fault("id", place, kind="/".join(kinds), name=name, near=list(known))
        return ""

    def _tile(self, name: str, place: Place) -> Tile:
        if not (match := re.fullmatch(r"([a-z])([1-9][0-9]?)", name.strip().lower())):
            self._fault("tile", place, name=name)
            return 0, 0
        return ord(match[1]) - ord("a"), int(match[2]) - 1

    def _board(self, scenario: Scenario) -> Minefield | None:
        script, at = scenario.script, scenario.place
        rows = ["".join(row.lower().split()) for row in script.board or ()]
        known = len(self._findings)
        for index, row in enumerate(rows):
            if odd := sorted(set(row) - set(".*o@")):
                self._fault("mark", at("board", index), marks=odd)
            elif len(row) != len(rows[0]) or len(row) > _WIDEST_BOARD:
                self._fault("row", at("board", index), width=len(row), most=_WIDEST_BOARD)
        if rows and "".join(rows).count("@") != 1:
            self._fault("hero", at("board"))
        finds = {}
        for name, reward in script.finds.items():
            x, y = self._tile(name, at("finds", name).key())
            finds[x, y] = reward, 1
            if y >= len(rows) or x >= len(rows[0]):
                self._fault("find", at("finds", name).key(), name=name)
        return Minefield.drawn(rows, finds=finds) if rows and len(self._findings) == known else None

    def _facts(self, values: Mapping[str, object], place: Place) -> None:
        facts = {name: fact for name, fact in self._content.vocabulary.facts.items() if ":" in name}
        for name, value in values.items():
            at = place.inside(name)
            if not (fact := facts.get(name)):
                self._fault("term", at.key(), name=name, near=facts)
            elif isinstance(fact.type, tuple):
                self._findings += [] if value in fact.type else [unknown_word(at, str(value), fact.type)]
            elif type(value) is not fact.type:
                self._findings.append(
                    wrong_type(at, name, "integer" if fact.type is int else "boolean", value)
                )

    def _move(self, step: Step, place: Place) -> Move:
        acted_at = place.inside("emit" if step.do is None else "do")
        action = None
        if step.do is not None:
            with self._placing(acted_at):
                action = Action.parse(step.do)
        elif step.refused or (step.times > 1 and not step.emit):
            self._fault("no_action", place.inside("refused" if step.refused else "times").key())
        if action and action.item:
            action = action._replace(item=self._id(action.item, acted_at, "treasure"))
        events = [name for name in self._content.vocabulary.events if ":" in name]
        if step.emit is not None and step.emit not in events:
            self._fault("term", place.inside("emit"), name=step.emit, near=events)
        self._facts(step.facts, place.inside("facts"))
        return Move(step, action, self._checks(step.expect, place.inside("expect")), acted_at)

    def _checks(self, expected: Expected | None, place: Place) -> list[Check]:
        checks: list[Check] = []
        for key, value in expected or ():
            at = place.inside(key)
            if isinstance(value, dict):
                checks += (
                    Check(key, self._subject(key, name, at.inside(name).key()), count, at.inside(name))
                    for name, count in value.items()
                )
            elif key in _TILE_SETS and value is not None:
                checks.append(Check(key, "", {self._tile(n, at.inside(i)) for i, n in enumerate(value)}, at))
            elif value is not None:
                checks.append(Check(key, "", {self._tile(value, at)} if key == "hero" else value, at))
        return checks

    def _subject(self, key: str, name: str, place: Place) -> str:
        if key == "resources":
            resources = [resource for resource in self._content.vocabulary.resources if ":" in resource]
            if name not in resources:
                self._fault("term", place, name=name, near=resources)
            return name
        entry = self._id(name, place, "treasure", *(["talent"] if key == "fired" else []))
        # Otherwise "it fired 0 times" would pass for an item that was never equipped.
        if entry and entry not in self._in_play and all(self._in_play):
            self._fault("absent", place, name=entry)
        return entry
