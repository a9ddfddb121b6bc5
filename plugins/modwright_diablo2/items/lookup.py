"""The rows behind an item's numbers."""

from functools import cached_property

from modwright import Refusal

from ..bases import Base
from ..table import Row
from ..wording import messages
from ..world import World
from .item import Item
from .properties import Properties
from .quality import Quality
from .stats import StatTable

_QUALITY_TABLES = {
    Quality.LOW: "LowQualityItems",
    Quality.SUPERIOR: "QualityItems",
    Quality.SET: "SetItems",
    Quality.UNIQUE: "UniqueItems",
}


class Lookup:
    """A record may come from other tables than these, so a row that is not there is None."""

    def __init__(self, world: World) -> None:
        self.tables, self.bases, self.strings = world.tables, world.bases, world.strings
        self.outcomes, self.base_name = world.outcomes, world.base_name
        self.properties = Properties(world.tables)

    @cached_property
    def stats(self) -> StatTable:
        return StatTable(self.tables["ItemStatCost"])

    def base(self, code: str) -> Base:
        if base := self.bases.get(code):
            return base
        raise Refusal(messages.text("no_such_base", code=code))

    def row(self, table: str, index: int | None) -> Row | None:
        if index is None or table not in self.tables or not 0 <= index < len(self.tables[table]):
            return None
        return self.tables[table][index]

    def quality_row(self, item: Item) -> Row | None:
        table = _QUALITY_TABLES.get(item.quality)
        return self.row(table, item.row) if table else None

    def affix_rows(self, item: Item) -> list[Row]:
        """Its prefixes, its suffixes and its automagic affix."""
        tables = {"MagicPrefix": item.prefixes, "MagicSuffix": item.suffixes, "AutoMagic": (item.automagic,)}
        return [row for table, rows in tables.items() for index in rows if (row := self.row(table, index))]
