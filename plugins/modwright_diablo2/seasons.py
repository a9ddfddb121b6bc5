"""What ladder seasons leave open."""

from dataclasses import dataclass

from modwright import Refusal

from .table import Row
from .tables import Tables
from .wording import messages

# The column that marks a row as ladder-only in 1.13c, by table.
_LADDER_ONLY = {"UniqueItems": "ladder", "Runes": "server"}


@dataclass(frozen=True)
class Season:
    """The kind of game that is played, and when."""

    is_ladder: bool = True
    number: int | None = None
    """None for a season later than any that the tables name."""

    def __post_init__(self) -> None:
        if self.number is not None and self.number < 1:
            raise Refusal(messages.text("bad_season"))

    def allows(self, row: Row) -> bool:
        """Whether a class, a unique, a set item or a runeword is in the game."""
        if not self.is_ladder and row.table.name in _LADDER_ONLY and row.flag(_LADDER_ONLY[row.table.name]):
            return False
        first, last = row.number("firstLadderSeason"), row.number("lastLadderSeason")
        if first <= 0:
            return True
        if self.is_ladder:
            return self.number is None or self.number >= first
        return last > 0 and (self.number is None or self.number > last)


def ladder_rows(tables: Tables) -> set[tuple[object, ...]]:
    """Each class, unique and set item that some games lack, with the cells that say which."""
    rows: set[tuple[object, ...]] = set()
    for name in ("TreasureClassEx", "UniqueItems", "SetItems"):
        for row in tables[name]:
            is_ladder_only = name in _LADDER_ONLY and row.flag(_LADDER_ONLY[name])
            first = row.number("firstLadderSeason")
            if is_ladder_only or first > 0:
                rows.add((name, row.cells[0], is_ladder_only, first, row.number("lastLadderSeason")))
    return rows
