"""The one entry to a set of tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from modwright import Content, Finding
from modwright_odds import OddsRow

from .appraisal import Result
from .diff import Diff, Scope
from .export import export
from .items.api import Items
from .kill import Kill, Killer
from .monsters import DIFFICULTIES
from .tables import Tables
from .where import Search, where
from .world import Folder, World

SAMPLES = Path(__file__).parent / "samples"
DIFF_QUALITIES = ("any", "unique", "set")


class Game:
    """A set of tables whose monsters can be killed. Whatever a user can get wrong raises Refusal.

    Make one with `open`, `sample` or `from_mods`. Plain data has the keys of the commands' JSON.
    """

    def __init__(self, _world: World, /) -> None:
        self._world = _world

    @classmethod
    def open(
        cls,
        tables: Iterable[Folder],
        *,
        strings: Iterable[Folder] = (),
        lang: str = "en",
        homes: Mapping[str, str] | None = None,
        ladder: bool = True,
    ) -> "Game":
        """Read folders of tables; a later folder's files replace an earlier one's.

        `homes` places superuniques and bosses in areas, which no table does. Without `ladder`, the uniques
        and runewords that need a ladder game never appear.
        """
        return cls(World(Tables.open(tables), tuple(strings), lang, homes, ladder))

    @classmethod
    def sample(cls, *, lang: str = "en") -> "Game":
        """A tiny made-up game that comes with Modwright."""
        return cls.open([SAMPLES], lang=lang)

    @classmethod
    def from_mods(
        cls,
        content: Content,
        *,
        strings: Iterable[Folder] = (),
        homes: Mapping[str, str] | None = None,
        ladder: bool = True,
    ) -> "Game":
        """The tables that the mods import, with every patch written into them.

        To lay them over the game's own, load with `options={"d2-tables": [folder]}`.
        """
        from .patches import patched_tables

        patched = patched_tables(content)
        return cls(World(patched.tables, tuple(strings), content.lang, homes, ladder, patched.upgrades))

    @cached_property
    def items(self) -> Items:
        """Makes, describes, reads and writes finished items."""
        return Items(self._world)

    def check(self) -> list[Finding]:
        """All the faults of the tables."""
        from .checks.everything import check_world

        return check_world(self._world)

    def kill(
        self,
        monster: str,
        *,
        kind: str | None = None,
        difficulty: str = "normal",
        area: str | None = None,
        killer: Killer | None = None,
    ) -> Kill:
        """A monster and an area go by id or by display name. With no `kind`, the name decides it."""
        source = self._world.monsters.source(monster, kind, difficulty, area)
        return Kill(self._world, source, killer or Killer())

    def monster(self, name: str) -> dict[str, Any]:
        """Who a name means: `monster`, `monster_name`, and the difficulties it is `scaled_in` by area."""
        monsters = self._world.monsters
        found = monsters.find(name)[0]
        scaled_in = list(filter(found.scales, DIFFICULTIES))
        return {"monster": found.key, "monster_name": monsters.name_of(found), "scaled_in": scaled_in}

    def sources(
        self, *, difficulties: Sequence[str] = DIFFICULTIES, kinds: Sequence[str] = ()
    ) -> list[dict[str, Any]]:
        """Every monster that has a treasure class, as each kind that it spawns as, in each of its areas."""
        return [source.as_dict() for source in self._world.monsters.sources(difficulties, kinds)]

    def left_out(self, *, difficulties: Sequence[str] = DIFFICULTIES, kinds: Sequence[str] = ()) -> list[str]:
        """The monsters that `sources` and `where` leave out for want of an area. `diff` counts them."""
        sources = self._world.monsters.sources(difficulties, kinds, uncertain=True)
        return list(dict.fromkeys(source.monster for source in sources if source.uncertain))

    def findable(self) -> list[dict[str, Any]]:
        """The `item`, `name` and `quality` of all that `where` can look for."""
        world = self._world
        found: dict[str, dict[str, Any]] = {}
        for each in [*world.named_items, *map(Result, world.bases)]:
            quality = each.quality.word if each.quality else "any"
            found.setdefault(each.key, {"item": each.key, "name": world.name_of(each), "quality": quality})
        return list(found.values())

    def where(
        self,
        item: str,
        *,
        killer: Killer | None = None,
        quality: str = "any",
        difficulties: Sequence[str] = DIFFICULTIES,
        kinds: Sequence[str] = (),
        monster: str | None = None,
        before_fallback: bool = False,
    ) -> list[OddsRow]:
        """Every source of an item, best first. The item goes by code, `index` or display name."""
        search = Search(item, quality, killer or Killer(), difficulties, kinds, monster, before_fallback)
        return where(self._world, search).rows

    def diff(
        self,
        new: "Game",
        *,
        killer: Killer | None = None,
        qualities: Sequence[str] = DIFF_QUALITIES,
        difficulties: Sequence[str] = DIFFICULTIES,
        monster: str | None = None,
        items: Sequence[str] = (),
        top: int | None = None,
        advance: Callable[[int], object] | None = None,
    ) -> dict[str, Any]:
        """Whose odds differ in `new`: their `total`, the `sources`, and `rows` with the largest change first.

        `advance` hears of progress, in thousandths of the whole.
        """
        scope = Scope(killer or Killer(), qualities, difficulties, monster, items)
        return Diff(self._world, new._world, scope, advance).as_dict(top)

    def export(
        self, folder: Folder, *, everything: bool = False, force: bool = False
    ) -> dict[str, list[Path]]:
        """Write the tables that mods brought or patched; with no mods or with `everything`, all of them.

        Gives the `files` of the export, those of them that were `up_to_date`, and the `backups` of what it
        replaced. Without `force` it replaces only what an earlier export wrote. If it raises Refusal, it has
        changed nothing.
        """
        return export(self._world.tables, Path(folder), everything, force)
