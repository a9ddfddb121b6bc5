"""The rows of Levels: their names and their levels."""

from modwright import Refusal

from .strings import Strings, folded
from .table import Row
from .tables import Tables
from .wording import messages

_LEVEL_COLUMNS = {"normal": "MonLvl1Ex", "nightmare": "MonLvl2Ex", "hell": "MonLvl3Ex"}


class Areas:
    def __init__(self, tables: Tables, strings: Strings) -> None:
        self.table = tables.optional("Levels")
        self._strings = strings
        self._levels: dict[str, list[int]] = {}
        self._names: dict[Row | None, tuple[str | None, str | None]] = {None: (None, None)}

    def find(self, name: str) -> list[Row]:
        """The area with this Levels `Name`; failing that, all that have this display name."""
        wanted = folded(name)
        if row := self.table.find("Name", name.strip()) or self.table.find("Name", wanted):
            return [row]
        for called in (wanted, f"the {wanted}") if wanted else ():
            if rows := [row for row in self.table if self._strings.is_called(row.text("LevelName"), called)]:
                return rows
        near = [text for row in self.table for text in self.names(row) if text]
        raise self._strings.unknown("area", name, near)

    def names(self, area: Row | None) -> tuple[str | None, str | None]:
        """Its `Name` and its display name."""
        if area and area not in self._names:
            key = area.text("Name")
            self._names[area] = key, self._strings.name(area.text("LevelName")) or key
        return self._names[area]

    def level(self, area: Row, difficulty: str) -> int:
        if difficulty not in self._levels:
            column = _LEVEL_COLUMNS[difficulty]
            if not self.table.has(column):
                raise Refusal(
                    messages.finding("d2-unreadable-table.columns", self.table.place(), names=[column])
                )
            self._levels[difficulty] = [row.number(column) for row in self.table]
        return self._levels[difficulty][area.index]

    def has_levels(self, difficulty: str) -> bool:
        return self.table.has(_LEVEL_COLUMNS[difficulty])
