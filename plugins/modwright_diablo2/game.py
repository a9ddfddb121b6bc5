"""The one entry to a set of tables."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from modwright import Content, Finding, Text
from modwright_odds import OddsRow

from .appraisal import Result
from .assumptions import assumptions
from .chests import CHEST
from .diff import Diff, Scope
from .export import export
from .farming import Run
from .kill import Kill
from .seasons import Season
from .source import DIFFICULTIES, Killer
from .sources import every_source, is_chest, one_source
from .tables import Tables
from .where import Search, where
from .world import Folder, World

if TYPE_CHECKING:
    from .items.api import Items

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
        season: int | None = None,
    ) -> Game:
        """Read folders of tables; a later folder's files replace an earlier one's.

        `homes` places superuniques and bosses in areas, which no table does. Without `ladder`, what needs a
        ladder game never appears. With no `season`, it is later than any that the tables name.
        """
        return cls(World(Tables.open(tables), tuple(strings), lang, homes, Season(ladder, season)))

    @classmethod
    def sample(cls, *, lang: str = "en", ladder: bool = True, season: int | None = None) -> Game:
        """A tiny made-up game that comes with Modwright."""
        return cls.open([SAMPLES], lang=lang, ladder=ladder, season=season)

    @classmethod
    def from_mods(
        cls,
        content: Content,
        *,
        strings: Iterable[Folder] = (),
        homes: Mapping[str, str] | None = None,
        ladder: bool = True,
        season: int | None = None,
    ) -> Game:
        """The tables that the mods import, with every patch written into them.

        To lay them over the game's own, load with `options={"d2-tables": [folder]}`.
        """
        from .patches import patched_tables

        patched = patched_tables(content)
        return cls(
            World(
                patched.tables, tuple(strings), content.lang, homes, Season(ladder, season), patched.upgrades
            )
        )

    @cached_property
    def items(self) -> Items:
        """Makes, describes, reads and writes finished items."""
        from .items.api import Items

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
        """A monster and an area go by id or by display name. With no `kind`, the name decides it.

        The monster `chest` stands for an area's chests.
        """
        killer = killer or Killer()
        return Kill(self._world, one_source(self._world, monster, kind, difficulty, area, killer), killer)

    def run(self, toml: str, *, path: str = "run.toml") -> Run:
        """A farming run, from the text of its file. Faults are told as those of a file at `path`."""
        from .run_file import read_run

        return read_run(self._world, toml.encode("utf-8", "replace"), path, {})

    def monster(self, name: str) -> dict[str, Any]:
        """Who a name means: `monster`, `monster_name`, and the difficulties it is `scaled_in` by area."""
        if is_chest(self._world, name):
            return {
                "monster": CHEST,
                "monster_name": self._world.chests.name,
                "scaled_in": list(DIFFICULTIES),
            }
        monsters = self._world.monsters
        found = monsters.find(name)[0]
        scaled_in = list(filter(found.scales, DIFFICULTIES))
        return {"monster": found.key, "monster_name": monsters.name_of(found), "scaled_in": scaled_in}

    def sources(
        self,
        *,
        difficulties: Sequence[str] = DIFFICULTIES,
        kinds: Sequence[str] = (),
        killer: Killer | None = None,
    ) -> list[dict[str, Any]]:
        """Every monster that has a class, as each kind that it spawns as in each area; and the chests."""
        sources = every_source(self._world, killer or Killer(), difficulties, kinds)
        return [source.as_dict() for source in sources if not source.uncertain]

    def left_out(self, *, difficulties: Sequence[str] = DIFFICULTIES, kinds: Sequence[str] = ()) -> list[str]:
        """The monsters that `sources` and `where` leave out for want of an area. `diff` counts them."""
        sources = every_source(self._world, Killer(), difficulties, kinds)
        return list(dict.fromkeys(source.monster for source in sources if source.uncertain))

    def assumptions(self, *, killer: Killer | None = None) -> list[Text]:
        """What the figures of `where` and `diff` take for granted."""
        killer = killer or Killer()
        return assumptions(self._world, every_source(self._world, killer, DIFFICULTIES), killer)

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
        new: Game,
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
