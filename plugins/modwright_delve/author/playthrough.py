"""Playing a scenario as an adventure of Delve."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from modwright import EffectError, Facts, Finding, Place, Refusal, TraceLine
from modwright.files import as_toml, read_model
from modwright_author import Check, Playthrough, ScenarioKeys
from modwright_treasures import Kit, RecordingKit

from ..actions import Action, tile_name
from ..adventure import Adventure
from ..outfit import MAX_EQUIPPED, on_trial
from ..settings import Settings, settings_of
from .board import read_board, read_tile
from .keys import DelveExpected, DelveSetup, DelveStep, Situation, Start
from .wording import messages

_TILE_SETS = ("opened", "shown_hazards", "shown_safe", "shown_rewards", "glimmers")


class DelvePlaythrough(Playthrough):
    keys = ScenarioKeys(DelveSetup, DelveStep, DelveExpected)

    def check_setup(self) -> None:
        self._pin_numbers()
        self._actions: dict[Place, Action] = {}
        loadout = []
        for index, name in enumerate(self.script.loadout):
            loadout.append(self.entry_id(name, self.place("loadout", index), "treasure"))
        talents = {}
        for name, choice in self.script.talents.items():
            talents[self.entry_id(name, self.place("talents", name).key(), "talent")] = choice
        self._in_play = [*loadout, *talents]
        if self.is_sound:
            with self.reporting_at(self.place("talents" if len(loadout) <= MAX_EQUIPPED else "loadout")):
                self._projection = on_trial(self.content, loadout, talents=talents)
        self._board = read_board(self)
        self._check_facts(self.script.facts, self.place("facts"))

    def _pin_numbers(self) -> None:
        """Pinned numbers go through the same checks as a patch."""
        pins = self.script.game
        if not pins:
            return
        findings: list[Finding] = []
        numbers = settings_of(self.content).model_dump() | pins
        read_model(Settings, numbers, lambda *path: self.place("game", *path), findings)
        if findings:
            raise Refusal(*findings)
        patch = f'[[patch]]\nkind = "delve"\nid = "base:rules"\nset = {as_toml(pins)}'
        self.patch_content(patch, self.place("game"))

    def check_step(self, step: Any, place: Place) -> None:
        if step.do is not None:
            with self.reporting_at(place.inside("do")):
                action = Action.parse(step.do)
                if action.item:
                    action = action._replace(item=self.entry_id(action.item, place.inside("do"), "treasure"))
                self._actions[place] = action
        elif step.refused or (step.times > 1 and not step.emit):
            key = "refused" if step.refused else "times"
            self.report(messages.finding("bad-scenario.no_action", place.inside(key).key()))
        for key in ("add", "remove"):
            if getattr(step, key):
                self.report(messages.finding("bad-scenario.events_only", place.inside(key).key(), name=key))
        if step.emit is not None:
            self._is_plugins(step.emit, self.content.vocabulary.events, place.inside("emit"))
        self._check_facts(step.facts, place.inside("facts"))

    def _check_facts(self, values: Mapping[str, object], place: Place) -> None:
        facts = self.content.vocabulary.facts
        for name, value in values.items():
            if self._is_plugins(name, facts, place.inside(name).key()):
                self.read_value(name, facts[name].value_type, value, place.inside(name), ranged=False)

    def _is_plugins(self, name: str, terms: Collection[str], place: Place) -> bool:
        """Delve's own events and facts follow from play, so only an outside plugin's may be named."""
        outside = [term for term in terms if ":" in term]
        if name not in outside:
            self.report(messages.finding("bad-scenario.term", place, name=name, near=outside))
        return name in outside

    def checks(self, key: str, value: Any, place: Place) -> list[Check]:
        if key in ("charges", "fired", "resources"):
            return [
                Check((key, self._subject(key, name, place.inside(name).key())), count, place.inside(name))
                for name, count in value.items()
            ]
        if key == "counters":
            checks = []
            for name, counters in value.items():
                item = self._subject(key, name, place.inside(name).key())
                if item:
                    checks += self.counter_checks("treasure", item, counters, place.inside(name), label=item)
            return checks
        if key == "commands":
            self.report(messages.finding("bad-scenario.events_only", place.key(), name=key))
        elif key in _TILE_SETS:
            value = {read_tile(self, name, place.inside(index)) for index, name in enumerate(value)}
        elif key == "hero":
            value = {read_tile(self, value, place)}
        return super().checks(key, value, place)

    def _subject(self, key: str, name: str, place: Place) -> str:
        if key == "resources":
            self._is_plugins(name, self.content.vocabulary.resources, place)
            return name
        entry = self.entry_id(name, place, "treasure", *(["talent"] if key == "fired" else []))
        # Otherwise "it fired 0 times" would pass for an item that was never equipped.
        if entry and entry not in self._in_play and all(self._in_play):
            self.report(messages.finding("bad-scenario.absent", place, name=entry))
        return entry

    def start(self) -> None:
        facts, script = self.facts, self.script

        make_kit = Kit if self.calls is None else partial(RecordingKit, calls=self.calls)

        class Trial(Adventure):
            _make_kit = staticmethod(make_kit)

            def facts(self) -> Facts:
                return {**super().facts(), **facts}

        actions = sum(step.times for step in script.steps)
        boards = [self._board] * (1 + actions) if self._board else []
        at = _possible(script.start or Start(), self._projection.stats["max_hp"])
        self._game = game = Trial.start(
            self.content, self._projection, seed=script.seed, boards=boards, at=at, trace=True, log=True
        )
        self.log += [*(game.log or ()), *(game.kit.trace or ())]
        # One list for both, so that they stay in the order in which things happened.
        game.log = game.kit.trace = self.log
        self._note_state()

    def play_step(self, step: Any, place: Place) -> None:
        if step.set:
            self._jump(step.set)
        for _ in range(step.times):
            if step.emit:
                self.announce(f"emit {step.emit}")
                self._game.emit(step.emit, {})
            if step.do is not None:
                self._act(self._actions[place], step.refused, place.inside("do"))
            if self.failures:
                return

    def _jump(self, situation: Situation) -> None:
        self.announce(f"set {as_toml(situation.model_dump(exclude_none=True))}")
        state = self._game.state
        for name, value in _possible(situation, state.max_hp).items():
            setattr(state, name, value)

    def _act(self, action: Action, must_be_refused: bool, place: Place) -> None:
        named: dict[str, Any] = {"scenario": self.name, "action": str(action)}
        self.announce(str(action))
        try:
            self._game.act(action)
        except EffectError:
            raise
        except Refusal as refusal:
            reason = refusal.findings[0].message
            self.log.append(messages.text("trace.refused", reason=reason))
            if not must_be_refused:
                self.failures.append(
                    messages.finding("scenario-failed.refused", place, reason=reason, **named)
                )
        else:
            self._note_state()
            if must_be_refused:
                self.failures.append(messages.finding("scenario-failed.accepted", place, **named))

    def _note_state(self) -> None:
        state = self._game.state
        numbers = {name: getattr(state, name) for name in ("phase", "round", "ap", "hp", "enemy_hp")}
        self.log.append(messages.text("trace.state", **numbers))
        if self.calls is not None:
            self._game.kit.state()

    def observe(self, check: Check) -> object:
        key, subject = check.path[0], check.path[-1]
        game = self._game
        state, board, overlay = game.state, game.state.board, game.kit.overlay
        match key:
            case "granted_ap":
                return state.tally.get("granted_ap", 0)
            case "reserve_ap":
                return state.reserve / 100
            case "hero":
                return {board.tile(board.hero)}
            case "opened":
                return set(filter(board.is_open, map(board.tile, range(board.width * board.height))))
            case "shown_hazards" | "shown_safe":
                return {tile for tile in overlay.vision if board.is_hazard(tile) == (key == "shown_hazards")}
            case "shown_rewards":
                return set(overlay.previews)
            case "glimmers":
                return set(map(board.tile, game.view().finds))
            case "hazard_count":
                return overlay.hazard_count
            case "free_refreshes":
                return game.kit.free_refreshes
            case "refresh_price":
                return game.kit.refresh_price
            case "offers":
                return tuple(kind for kind, _, _ in state.offers)
            case "prices":
                return tuple(map(game.price, range(len(state.offers))))
            case "charges":
                return game.kit.charges(subject)
            case "counters":
                return game.kit.counters(check.path[1])[subject]
            case "stats":
                start = game.settings.glimmer_tiles if subject == "glimmer_tiles" else None
                return game.kit.stat(subject, game.facts(), start=start)
            case "fired":
                return sum(line.outcome == "fired" and line.source == subject for line in self._rule_lines())
            case "resources":
                return sum(command.amount for command in game.other_commands if command.resource == subject)
        return getattr(state, key)

    def _rule_lines(self) -> list[TraceLine]:
        return [line for line in self.log if isinstance(line, TraceLine)]

    def show(self, value: object) -> object:
        if isinstance(value, set):
            return as_toml([tile_name(tile) for tile in sorted(value, key=lambda tile: tile[::-1])])
        return f"{value:g}" if isinstance(value, float) else super().show(value)


def _possible(start: Start, max_hp: int) -> dict[str, int]:
    return start.as_state() | ({"hp": min(start.hp, max_hp)} if start.hp else {})
