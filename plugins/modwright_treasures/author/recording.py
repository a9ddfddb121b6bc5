"""A kit that notes each call and its result, for another engine to repeat."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

from modwright import Board, Command, Content, Facts, Host, Refusal, RuleSet, Tile

from ..kit import Kit

Call = dict[str, Any]
T = TypeVar("T")


def _rows(board: Board | None) -> list[str] | None:
    """A digit for each tile: 1 if it is open, plus 2 if it is a hazard, plus 4 if it has a reward."""
    if board is None:
        return None
    rows = []
    for y in range(board.height):
        tiles = [(x, y) for x in range(board.width)]
        digits = [board.is_open(t) + 2 * board.is_hazard(t) + 4 * bool(board.reward(t)) for t in tiles]
        rows.append("".join(map(str, digits)))
    return rows


class _Recorder:
    """Stands between the kit and its host. Calls made while a command is applied go into its `then`."""

    def __init__(self, host: Host, calls: list[Call]) -> None:
        self._host = host
        self._calls: list[Call] | None = calls
        """None while the kit is at work: the calls that it makes of itself are not the game's."""
        self._commands: list[Call] = []

    @property
    def board(self) -> Board | None:
        return self._host.board

    def record(self, call: Call, perform: Callable[[], T]) -> T:
        calls, outer_commands = self._calls, self._commands
        if calls is None:
            return perform()
        calls.append(call)
        self._calls, self._commands = None, call.get("commands", [])
        try:
            result = perform()
        except Refusal as refusal:
            call["refused"] = refusal.findings[0].code
            raise
        finally:
            self._calls, self._commands = calls, outer_commands
        if "commands" not in call:
            call["result"] = result
        return result

    def apply(self, command: Command) -> None:
        self._calls = []
        self._commands.append({**command._asdict(), "then": self._calls})
        try:
            self._host.apply(command)
        finally:
            self._calls = None


class RecordingKit(Kit):
    """It adds to `calls`. Of `others`, only the keyed effects are noted, which is all that talents have."""

    def __init__(
        self,
        content: Content,
        loadout: Iterable[str],
        host: Host,
        *,
        calls: list[Call],
        others: Iterable[RuleSet] = (),
        state: Mapping[str, Any] | None = None,
        trace: bool = False,
    ) -> None:
        items, others = list(loadout), list(others)
        self._recorder = _Recorder(host, calls)
        super().__init__(content, items, self._recorder, others=others, state=state, trace=trace)
        talents = {each.source: dict(each.keyed) for each in others}
        calls += [{"call": "new", "args": ["kit"]}, {"call": "start", "args": [items, talents, state]}]

    def _act(self, call: str, args: list[object], perform: Callable[[], None]) -> None:
        noted = {"call": call, "args": args, "board": _rows(self._recorder.board), "commands": []}
        self._recorder.record(noted, perform)

    def _ask(self, call: str, args: list[object], perform: Callable[[], T]) -> T:
        return self._recorder.record({"call": call, "args": args}, perform)

    def emit(self, event: str, facts: Facts) -> None:
        self._act("emit", [event, dict(facts)], partial(super().emit, event, facts))

    def use(self, item: str, facts: Facts, *, target: Tile | None = None) -> None:
        self._act("use", [item, dict(facts), target], partial(super().use, item, facts, target=target))

    def stat(self, name: str, facts: Facts, *, start: int | None = None) -> int:
        return self._ask("stat", [name, dict(facts), start], partial(super().stat, name, facts, start=start))

    def charges(self, source: str, *, rule_key: str | None = None) -> int | None:
        return self._ask(
            "charges", [source, rule_key or ""], partial(super().charges, source, rule_key=rule_key)
        )

    def counters(self, item: str) -> dict[str, int]:
        return self._ask("counters", [item], partial(super().counters, item))

    @property
    def free_refreshes(self) -> int:
        free = super().free_refreshes
        return self._ask("free_refreshes", [], lambda: free)

    @property
    def refresh_price(self) -> int:
        price = super().refresh_price
        return self._ask("refresh_price", [], lambda: price)

    def take_refresh(self) -> None:
        self._ask("take_refresh", [], super().take_refresh)

    def state(self) -> dict[str, Any]:
        return self._ask("state", [], super().state)
