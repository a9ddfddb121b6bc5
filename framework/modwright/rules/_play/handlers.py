"""Calling effect handlers, and holding them to what their effect declares."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from ..._diagnostics.findings import Refusal
from ..._vocabulary.terms import EffectKind, Resource
from .._host import Board, Command, Facts, Firing, Tile
from .._wording import messages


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
    kind: EffectKind,
    args: Mapping[str, Any],
    facts: Facts,
    board: Board | None,
    target: tuple[Tile, ...] | None,
    resources: Mapping[str, Resource],
) -> list[Command]:
    view = _view(board)
    tiles: tuple[Tile, ...] = ()
    if kind.spatial:
        tiles = _every_tile(view) if target is None else target
    amount = args.get("amount")
    if kind.handler is None:
        return [Command(resource, 1 if amount is None else amount, tiles) for resource in kind.writes]
    try:
        commands = list(kind.handler(Firing(MappingProxyType(args), MappingProxyType(facts), view, tiles)))
    except Exception as error:
        raise _error("", kind, cause=f"{type(error).__name__}: {error}") from error
    _require_declared(kind, commands, tiles)
    _require_within_amount(kind, commands, amount, resources)
    return [Command(command.resource, command.amount, tuple(command.tiles)) for command in commands]


def _every_tile(board: Board) -> tuple[Tile, ...]:
    return tuple((x, y) for y in range(board.height) for x in range(board.width))


def _require_declared(kind: EffectKind, commands: list[Command], tiles: tuple[Tile, ...]) -> None:
    for command in commands:
        if not isinstance(command, Command) or type(command.amount) is not int:
            raise _error(".type", kind, command=repr(command))
        if command.resource not in kind.writes:
            raise _error(".resource", kind, resource=command.resource, declared=kind.writes)
        if not all(tile in tiles for tile in command.tiles):
            raise _error(".tiles", kind)


def _require_within_amount(
    kind: EffectKind, commands: list[Command], amount: int | None, resources: Mapping[str, Resource]
) -> None:
    """The red lines counted on what the rule's `amount` says of capped resources and charges."""
    for resource in (name for name in kind.writes if resources[name].cap or resources[name].is_charge):
        written = [command.amount for command in commands if command.resource == resource]
        if written and (min(written) < 0 or sum(written) > (amount or 0)):
            raise _error(".amount", kind, resource=resource, amount=amount)


def _error(variant: str, kind: EffectKind, **values: Any) -> EffectError:
    return EffectError(messages.finding(f"effect-refused{variant}", None, name=kind.name, **values))
