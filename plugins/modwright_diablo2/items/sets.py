"""Set bonuses: those on the pieces, and those of the set itself."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from modwright_loot import Stream

from ..table import Row
from ..world import World
from . import mods
from .draft import Draft
from .item import Item
from .quality import Quality
from .stats import StatList

_BY_OTHER_PIECE = 1


def set_of(world: World, piece: Row) -> Row | None:
    return world.tables.optional("Sets").find("index", piece.text("set"))


def pieces_beside(piece: Row) -> list[Row]:
    """Every SetItems row of its set, itself included."""
    return [row for row in piece.table if row.text("set").lower() == piece.text("set").lower()]


def awaited(piece: Row, number: int) -> Row | int | None:
    """What bonus list `number` waits for: one other piece, or a count of pieces. None if nothing would do."""
    if piece.number("add func") != _BY_OTHER_PIECE:
        return number + 1
    others = [row for row in pieces_beside(piece) if row is not piece]
    return others[number - 1] if 1 <= number <= len(others) else None


def shared_bonuses(world: World, piece: Row) -> Iterator[tuple[int, StatList]]:
    """The bonuses of the piece's set, each with the number of pieces that it needs."""
    owner, base = set_of(world, piece), world.bases.get(piece.code("item"))
    if owner is None or base is None:
        return
    size = len(pieces_beside(piece))
    lists = {pieces: columns for pieces, columns in mods.PARTIAL_SET.items() if pieces < size}
    stream = Stream(owner.index)
    # These go to the wearer, so they must not depend on what kind of item this piece is.
    wearer = replace(base, types=frozenset())
    for pieces, columns in (*lists.items(), (size, mods.FULL_SET)):
        if stats := world.properties.apply(owner, columns, Draft(wearer, 1, stream)):
            yield pieces, stats


def active_bonuses(world: World, worn: Sequence[Item]) -> Iterator[StatList]:
    """Every set bonus that wearing these items earns. A second copy of a piece is not a second piece."""
    pieces = [
        (item, row) for item in worn if item.quality is Quality.SET and (row := world.quality_row(item))
    ]
    by_set: dict[str, list[Row]] = {}
    for _, row in pieces:
        together = by_set.setdefault(row.text("set").lower(), [])
        if row not in together:
            together.append(row)
    for item, row in pieces:
        for bonus in item.set_stats:
            if _is_met(awaited(row, bonus.number), by_set[row.text("set").lower()]):
                yield world.stats.numbered(bonus.stats)
    for together in by_set.values():
        world.tables.require("Sets")
        yield from (stats for needed, stats in shared_bonuses(world, together[0]) if len(together) >= needed)


def _is_met(condition: Row | int | None, together: Collection[Row]) -> bool:
    return len(together) >= condition if isinstance(condition, int) else condition in together
