"""Playing one scenario on Delve, with the real engine."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from modwright import Content, EffectError, Facts, Finding, Place, Refusal, Text, TraceLine
from modwright.files import as_toml
from modwright_delve import Adventure, tile_name

from .plan import Check, Move, Plan
from .scenario import Scenario, Situation, Start
from .wording import messages


class _Heading(NamedTuple):
    text: Text


class Playthrough:
    """Plays up to the first step that fails."""

    def __init__(self, scenario: Scenario, plan: Plan, content: Content) -> None:
        self._scenario, self._plan, self._content = scenario, plan, content
        self._facts = dict(scenario.script.facts)
        self._events: list[Any] = []
        self._place = scenario.place()
        self.findings: list[Finding] = []
        try:
            self._play()
        except EffectError as error:
            self._fail("plugin", self._place, cause=error.findings[0].message)

    @property
    def trace(self) -> list[Text]:
        """Each action, what the game did, and what became of each rule."""
        return [
            event.text if isinstance(event, _Heading) else messages.text("trace.line", line=_worded(event))
            for event in self._events
        ]

    def _fail(self, variant: str, place: Place, **values: Any) -> None:
        key = f"scenario-failed.{variant}".rstrip(".")
        self.findings.append(messages.finding(key, place, scenario=self._scenario.name, **values))

    def _play(self) -> None:
        self._start()
        for move in self._plan.moves:
            self._place = move.place
            self._step(move)
            if self.findings:
                return
        self._verify(self._plan.checks)

    def _start(self) -> None:
        facts, plan = self._facts, self._plan

        class Trial(Adventure):
            def facts(self) -> Facts:
                return {**super().facts(), **facts}

        boards = [plan.board] * (1 + plan.actions) if plan.board else []
        script = self._scenario.script
        at = _possible(script.start or Start(), plan.projection.stats["max_hp"])
        self._game = game = Trial.start(
            self._content, plan.projection, seed=script.seed, boards=boards, at=at, trace=True, log=True
        )
        self._events += [
            _Heading(messages.text("trace.start")),
            *(game.log or ()),
            *(game.kit.trace or ()),
        ]
        # One list for both, so that they stay in the order in which things happened.
        game.log = game.kit.trace = self._events
        self._note_state()

    def _step(self, move: Move) -> None:
        step = move.step
        if step.set:
            self._jump(step.set)
        self._facts |= step.facts
        for _ in range(step.times):
            if step.emit:
                self._announce(f"emit {step.emit}")
                self._game.emit(step.emit, {})
            if move.action:
                self._act(move)
            if self.findings:
                return
        self._verify(move.checks)

    def _jump(self, situation: Situation) -> None:
        self._announce(f"set {as_toml(situation.model_dump(exclude_none=True))}")
        state = self._game.state
        for name, value in _possible(situation, state.max_hp).items():
            setattr(state, name, value)

    def _act(self, move: Move) -> None:
        assert move.action
        self._announce(str(move.action))
        try:
            self._game.act(move.action)
        except EffectError:
            raise
        except Refusal as refusal:
            reason = refusal.findings[0].message
            self._events.append(messages.text("trace.refused", reason=reason))
            if not move.step.refused:
                self._fail("refused", move.place, action=str(move.action), reason=reason)
        else:
            self._note_state()
            if move.step.refused:
                self._fail("accepted", move.place, action=str(move.action))

    def _announce(self, step: str) -> None:
        self._events.append(_Heading(messages.text("trace.step", step=step)))

    def _note_state(self) -> None:
        state = self._game.state
        numbers = {name: getattr(state, name) for name in ("phase", "round", "ap", "hp", "enemy_hp")}
        self._events.append(messages.text("trace.state", **numbers))

    def _verify(self, checks: list[Check]) -> None:
        for check in checks:
            if (actual := self._observe(check.key, check.subject)) != check.value:
                what = ".".join(filter(None, (check.key, check.subject)))
                self._fail("", check.place, what=what, actual=_shown(actual), expected=_shown(check.value))

    def _observe(self, key: str, subject: str) -> object:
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
            case "fired":
                return sum(line.source == subject for line in self._firings())
            case "resources":
                return sum(command.amount for command in game.other_commands if command.resource == subject)
        return getattr(state, key)

    def _firings(self) -> Iterator[TraceLine]:
        return (event for event in self._events if isinstance(event, TraceLine) and event.outcome == "fired")


def _possible(start: Start, max_hp: int) -> dict[str, int]:
    return start.as_state() | ({"hp": min(start.hp, max_hp)} if start.hp else {})


def _worded(event: TraceLine | Text) -> Text:
    return event.describe() if isinstance(event, TraceLine) else event


def _shown(value: object) -> object:
    if isinstance(value, set):
        return as_toml([tile_name(tile) for tile in sorted(value, key=lambda tile: tile[::-1])])
    if isinstance(value, float):
        return f"{value:g}"
    return messages.text("nothing") if value is None else as_toml(value)
