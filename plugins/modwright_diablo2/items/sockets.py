"""Gems, runes and jewels in sockets, and the runewords that they spell."""

from collections.abc import Sequence

from modwright import Refusal
from modwright_loot import Stream

from ..table import Row, as_code
from ..wording import messages
from ..world import World
from . import mods
from .draft import Draft
from .item import Item, Position
from .quality import Quality
from .stats import StatList

_PLAIN = (Quality.LOW, Quality.NORMAL, Quality.SUPERIOR)


def runes_of(runeword: Row) -> list[str]:
    return [as_code(code) for code in runeword.series("Rune")]


def gem_row(world: World, code: str) -> Row | None:
    return next((row for row in world.tables.optional("Gems") if row.code("code") == code), None)


def filler_stats(world: World, filler: Item, apply_type: int) -> StatList:
    """What it adds to a host with that `gemapplytype`."""
    stats = world.stats.numbered(filler.stats)
    row = gem_row(world, filler.code)
    if row is None or not 0 <= apply_type < len(mods.GEM):
        return stats
    # A gem's record has no stats and no seed, so a mod's ranges roll alike before and after saving.
    scratch = Draft(world.base(filler.code), 1, Stream(row.index))
    return world.properties.apply(row, mods.GEM[apply_type], scratch, stats)


def spelled(world: World, item: Item, *, in_any_game: bool = True) -> Row | None:
    """The runeword that the item's sockets spell; without `in_any_game`, only one that the season allows."""
    base = world.base(item.code)
    contents = [filler.code for filler in item.socketed]
    if item.quality not in _PLAIN or base.row.flag("quest") or len(contents) != item.sockets or not contents:
        return None
    for row in world.tables["Runes"]:
        allowed = row.flag("complete") and (in_any_game or world.season.allows(row))
        if allowed and runes_of(row) == contents and base.fits(row):
            return row
    return None


def insert(world: World, host: Item, fillers: Sequence[Item], stream: Stream) -> Item:
    base = world.base(host.code)
    free = max((host.sockets or 0) - len(host.socketed), 0)
    if len(fillers) > free:
        name = world.base_name(base)
        raise Refusal(messages.text("no_free_socket", name=name, free=free, wanted=len(fillers)))
    socketed = list(host.socketed)
    for filler in fillers:
        if not (kind := world.base(filler.code)).is_a("sock"):
            raise Refusal(messages.text("not_a_filler", name=world.base_name(kind)))
        position = Position(place="socket", x=len(socketed), page=0)
        socketed.append(filler.model_copy(update={"position": position}))
    host = host.model_copy(update={"socketed": tuple(socketed)})
    if not fillers or (word := spelled(world, host, in_any_game=False)) is None:
        return host
    # Rolled on a scratch item: a runeword leaves its host's own defence and durability as they are.
    stats = world.properties.apply(word, mods.RUNEWORD, Draft(base, host.level, stream))
    return host.model_copy(
        update={"runeword": world.strings.id(word.text("Name")), "runeword_stats": world.stats.named(stats)}
    )
