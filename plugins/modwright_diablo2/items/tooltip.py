"""An item's name and tooltip, as lines that each have a colour role."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from ..table import Row, divide
from ..world import World
from . import sets, sockets
from .item import Item
from .phrases import Phrases, count_blanks, fill, words
from .quality import Quality
from .statlines import StatLines
from .stats import Known, StatList, add_up
from .totals import Wearer, stat_lists, totals


class Role(StrEnum):
    """What a line is, and so which colour it takes."""

    PLAIN = "plain"
    DULL = "dull"
    MAGIC = "magic"
    SET = "set"
    RARE = "rare"
    UNIQUE = "unique"
    CRAFTED = "crafted"
    RUNE = "rune"
    WARNING = "warning"

    @property
    def colour(self) -> str:
        """Close to the game's, for a dark background."""
        return _COLOURS[self]


_COLOURS = {
    Role.PLAIN: "#ffffff",
    Role.DULL: "#999999",
    Role.MAGIC: "#8888ff",
    Role.SET: "#22dd22",
    Role.RARE: "#ffff64",
    Role.UNIQUE: "#c7b377",
    Role.CRAFTED: "#ffa800",
    Role.RUNE: "#ffa800",
    Role.WARNING: "#ff5555",
}
_DAMAGE_KEYS = {"throw": "ItemStats1n", "one_hand": "ItemStats1l", "two_hand": "ItemStats1m"}


class Line(NamedTuple):
    """One line of a tooltip."""

    text: str
    role: Role = Role.PLAIN


class Tooltip:
    def __init__(self, world: World, item: Item, wearer: Wearer) -> None:
        self._world = world
        self._item = item
        self._base = world.base(item.code)
        self._wearer = wearer
        self._name = world.strings.name
        self._phrases = Phrases(world.strings)
        self._stat_lines = StatLines(world, wearer.level)

    def lines(self) -> list[Line]:
        name, *lines = [*self.heading(), *self._figures(), *self._stats(), *self._as_filler(), *self._set()]
        # A mod's texts may hold anything, and a line must stay one line.
        lines = [Line(words(text), role) for text, role in lines]
        return [Line(words(name.text), name.role), *(line for line in lines if line.text)]

    def heading(self) -> list[Line]:
        """The item's name; then its base's, where the name does not include it."""
        item, phrases = self._item, self._phrases
        base_name = self._world.base_name(self._base)
        role = self._role()
        word = sockets.spelled(self._world, item) if item.runeword_stats is not None else None
        if word:
            key = word.text("Name")
            title = self._name(key if self._world.strings.has(key) else word.text("Rune Name") or key)
            letters = "".join(self._letter(filler.code) for filler in item.socketed)
            lines = [Line(title, Role.UNIQUE), Line(base_name, Role.DULL), Line(f"'{letters}'", Role.UNIQUE)]
        elif (own_name := self._title()) is not None:
            lines = [Line(own_name, role), Line(base_name, role)]
        else:
            lines = [Line(self._described(base_name), role)]
        if owner := item.ear.name if item.ear else item.owner:
            lines[0] = Line(phrases.own("owned", owner=owner, name=lines[0].text), lines[0].role)
        return lines

    def _role(self) -> Role:
        item = self._item
        if item.quality >= Quality.MAGIC:
            return Role[item.quality.name]
        if self._base.is_a("rune"):
            return Role.RUNE
        if self._base.row.flag("quest"):
            return Role.UNIQUE
        return Role.DULL if item.sockets or item.ethereal else Role.PLAIN

    def _letter(self, code: str) -> str:
        gem = sockets.gem_row(self._world, code)
        return self._world.strings.get(f"{code}L") or self._name(gem.text("letter") if gem else code)

    def _cell(self, table: str, index: int | None, column: str = "Name") -> str:
        row = self._world.row(table, index)
        return self._name(row.text(column)) if row else ""

    def _title(self) -> str | None:
        item = self._item
        if item.quality in (Quality.SET, Quality.UNIQUE) and (row := self._world.quality_row(item)):
            return self._name(row.text("index"))
        if item.quality in (Quality.RARE, Quality.CRAFTED):
            parts = self._cell("RarePrefix", item.rare_prefix), self._cell("RareSuffix", item.rare_suffix)
            return fill(self._phrases.game("RareFormat"), *parts)
        return None

    def _described(self, name: str) -> str:
        item, game = self._item, self._phrases.game
        match item.quality:
            case Quality.MAGIC:
                prefix = self._cell("MagicPrefix", next(iter(item.prefixes), None))
                suffix = self._cell("MagicSuffix", next(iter(item.suffixes), None))
                return fill(game("MagicFormat"), prefix, name, suffix)
            case Quality.SUPERIOR:
                return fill(game("HiqualityFormat"), game("Hiquality"), name)
            case Quality.LOW:
                return fill(game("LowqualityFormat"), self._cell("LowQualityItems", item.row), name)
        return name if item.gold is None else words(item.gold, name)

    def _figures(self) -> Iterator[Line]:
        item = self._item
        total = totals(self._world, item, self._wearer)
        if item.ear:
            yield Line(words(self._phrases.game("ModStre10b"), item.ear.level))
        if total.defense is not None:
            yield self._figure("ItemStats1h", total.defense)
        for kind, key in _DAMAGE_KEYS.items():
            if kind in total.damage:
                yield self._figure(key, *total.damage[kind], between="-")
        if item.quantity is not None:
            yield self._figure("ItemStats1i", item.quantity)
        # The game counts a thrown weapon's quantity in place of its wear.
        elif total.max_durability is not None:
            yield self._figure("ItemStats1d", item.durability or 0, total.max_durability, between="/")
        yield Line(self._stat_lines.class_only(self._base.type_row.code("Class")))
        if total.required_dexterity:
            yield self._figure("ItemStats1f", total.required_dexterity)
        if total.required_strength:
            yield self._figure("ItemStats1e", total.required_strength)
        if total.required_level > 1:
            line = self._figure("ItemStats1p", total.required_level)
            too_high = total.required_level > (self._wearer.level or total.required_level)
            yield Line(line.text, Role.WARNING) if too_high else line
        if not item.identified:
            yield Line(self._phrases.game("ItemStats1b"), Role.WARNING)

    def _figure(self, key: str, *numbers: int, between: str = "") -> Line:
        label = self._phrases.game(key)
        blanks, joined = count_blanks(label), between.join(map(str, numbers))
        if blanks == len(numbers):
            return Line(fill(label, *numbers))
        return Line(fill(label, joined) if blanks else words(label, joined))

    def _stats(self) -> Iterator[Line]:
        item = self._item
        lists = stat_lists(self._world, item)
        stats = add_up(lists)
        # Poisons from several sources last for the mean of their lengths.
        length = (Known.POISON_LENGTH, 0)
        if length in stats:
            stats[length] = divide(stats[length], sum(length in each for each in lists))
        yield from (Line(text, Role.MAGIC) for text in self._stat_lines.describe(stats))
        marks = [self._phrases.own("ethereal")] if item.ethereal else []
        if item.sockets:
            text = self._phrases.game("Socketable")
            marks.append(fill(text, item.sockets) if count_blanks(text) else f"{text} ({item.sockets})")
        yield Line(", ".join(marks), Role.MAGIC)

    def _as_filler(self) -> Iterator[Line]:
        if self._base.is_a("sock") and sockets.gem_row(self._world, self._item.code):
            for apply_type, key in enumerate(("in_weapons", "in_armor", "in_shields")):
                stats = sockets.filler_stats(self._world, self._item, apply_type)
                if texts := self._stat_lines.describe(stats):
                    yield Line(self._phrases.own(key, stats=", ".join(texts)), Role.MAGIC)

    def _set(self) -> Iterator[Line]:
        piece = self._world.quality_row(self._item) if self._item.quality is Quality.SET else None
        if piece is None:
            return
        for bonus in self._item.set_stats:
            if awaited := sets.awaited(piece, bonus.number):
                yield from self._bonus(self._world.stats.numbered(bonus.stats), awaited, Role.SET)
        owner = sets.set_of(self._world, piece)
        yield Line(self._name(owner.text("name") if owner else piece.text("set")), Role.UNIQUE)
        for pieces, stats in sets.shared_bonuses(self._world, piece):
            yield from self._bonus(stats, pieces, Role.UNIQUE)

    def _bonus(self, stats: StatList, awaited: Row | int, role: Role) -> Iterator[Line]:
        if isinstance(awaited, int):
            condition = self._phrases.own("with_pieces", count=awaited)
        else:
            condition = self._phrases.own("with_piece", name=self._name(awaited.text("index")))
        return (Line(words(text, condition), role) for text in self._stat_lines.describe(stats))
