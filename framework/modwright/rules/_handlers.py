"""Calling effect handlers, and holding them to what their effect declares."""

from __future__ import annotations

from collections.abc import Callable
from types import MappingProxyType
from typing import NamedTuple

from .._diagnostics.findings import Refusal
from .._diagnostics.messages import messages
from ._compile import Step
from ._host import Board, Command, Facts, Firing, Tile


class EffectError(Refusal):
    """A plugin's handler failed, or returned a command outside its effect's declaration."""


class _ReadOnlyBoard(NamedTuple):
    width: int
    height: int
    is_open: Callable[[Tile], bool]
    is_hazard: Callable[[Tile], bool]
    reward: Callable[[Tile], str | None]


def _view(board: Board | None) -> Board:
    if board is None:
        return _ReadOnlyBoard(0, 0, lambda tile: False, lambda tile: False, lambda tile: None)
    # Lambdas, because a bound method would hand over the board itself.
    asks = (lambda t: board.is_open(t), lambda t: board.is_hazard(t), lambda t: board.reward(t))
    return _ReadOnlyBoard(board.width, board.height, *asks)


def call_handler(
    step: Step, source: str, facts: Facts, board: Board | None, target: tuple[Tile, ...] | None
) -> list[Command]:
    kind, view = step.kind, _view(board)
    tiles: tuple[Tile, ...] = ()
    if kind.spatial:
        tiles = (
            tuple((x, y) for y in range(view.height) for x in range(view.width)) if target is None else target
        )
    amount = step.args.get("amount")
    if kind.handler is None:
        return [Command(resource, amount or 1, tiles, source) for resource in kind.writes]
    try:
        commands = list(kind.handler(Firing(step.args, MappingProxyType(facts), view, tiles)))
    except Exception as error:
        raise _error("", step, cause=f"{type(error).__name__}: {error}") from error
    for command in commands:
        if not isinstance(command, Command) or type(command.amount) is not int:
            raise _error(".type", step, command=repr(command))
        if command.resource not in kind.writes:
            raise _error(".resource", step, resource=command.resource, declared=kind.writes)
        if not all(tile in tiles for tile in command.tiles):
            raise _error(".tiles", step)
    # The red lines counted on these amounts.
    for resource in ("ap", "charge"):
        written = [command.amount for command in commands if command.resource == resource]
        if written and (min(written) < 0 or sum(written) > (amount or 0)):
            raise _error(".amount", step, resource=resource, amount=amount)
    return [Command(command.resource, command.amount, tuple(command.tiles), source) for command in commands]


def _error(variant: str, step: Step, **values: object) -> EffectError:
    return EffectError(messages.finding(f"effect-refused{variant}", None, name=step.kind.name, **values))  # type: ignore[arg-type]
