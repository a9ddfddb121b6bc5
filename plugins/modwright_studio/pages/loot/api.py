"""What the Loot page asks of the server."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Literal

from pydantic import Field

from modwright import Finding, csv_text
from modwright.odds import ObservedRow, OddsRow
from modwright_studio import Api, Download
from modwright_studio.jobs import Job
from modwright_studio.workspace import Workspace

from .classes import ClassLoot, authored
from .diablo import DiabloLoot, imports_tables
from .question import Data, Loot, Question

api = Api()

_KILLS_SEARCHED = 300
_KILLS_SHOWN = 12
_COLUMNS = ("item", "name", "chance", "expected")


def _diablo(studio: Workspace) -> DiabloLoot:
    return studio.cached("loot.d2", lambda: DiabloLoot(studio))


def _loot(studio: Workspace, game: str) -> Loot:
    return _diablo(studio) if game == "d2" else studio.cached("loot.toml", lambda: ClassLoot(studio))


def _shown(row: OddsRow) -> Data:
    waits = {"half": row.kills_for(0.5), "most": row.kills_for(0.9)}
    return row.as_dict() | {"one_in": row.one_in, **waits}


def _csv(name: str, found: Iterable[OddsRow | ObservedRow]) -> Download:
    rows = [row.as_dict() for row in found]
    columns = list(dict.fromkeys(key for row in rows for key in row) or _COLUMNS)
    return Download(name, csv_text([columns, *([row.get(key) for key in columns] for row in rows)]))


@api.read
def overview(studio: Workspace) -> Data:
    content = studio.content()
    has_own_classes = not studio.samples and authored(content)
    has_own_tables = studio.tables or imports_tables(content)
    return {
        "game": "toml" if has_own_classes and not has_own_tables else "d2",
        "set_aside": list(content.skipped),
    }


@api.read
def catalogue(studio: Workspace, game: Literal["d2", "toml"]) -> Data:
    loot = _loot(studio, game)
    return loot.catalogue() | {"is_sample": loot.is_sample}


@api.read
def choices(studio: Workspace, kill: Question) -> Data:
    return _loot(studio, kill.game).choices(kill)


@api.read
def faults(studio: Workspace) -> list[Finding]:
    return _diablo(studio).faults


@api.read
def odds(studio: Workspace, kill: Question) -> Data:
    loot = _loot(studio, kill.game)
    return {"about": loot.about(kill), "rows": list(map(_shown, loot.odds(kill)))}


@api.read
def odds_csv(studio: Workspace, kill: Question) -> Download:
    return _csv("odds.csv", _loot(studio, kill.game).odds(kill))


@api.write
def simulate(
    studio: Workspace, kill: Question, kills: Annotated[int, Field(ge=1, le=10**9)], seed: int
) -> str:
    def work(job: Job) -> tuple[Data, list[ObservedRow]]:
        loot = _loot(studio, kill.game)
        rows = loot.simulate(kill, kills, seed, lambda more: job.progress(job.done + more, kills))
        return loot.about(kill), rows

    return studio.jobs.start("loot", work)


@api.read
def tally(studio: Workspace, job: str) -> Data:
    about, rows = studio.jobs.result("loot", job)
    return {"about": about, "rows": [r.as_dict() | {"count": r.count, "agrees": r.agrees} for r in rows]}


@api.read
def tally_csv(studio: Workspace, job: str) -> Download:
    return _csv("simulation.csv", studio.jobs.result("loot", job)[1])


@api.read
def hauls(
    studio: Workspace, kill: Question, kills: int, seed: int, first: Annotated[int, Field(ge=0)] = 0
) -> Data:
    """The next few kills of a run that dropped anything, and how far the search for them went."""
    haul, end = _loot(studio, kill.game).haul(kill, seed), min(kills, first + _KILLS_SEARCHED)
    fruitful = ((number, items) for number in range(first, end) if (items := haul(number)))
    found = list(islice(fruitful, _KILLS_SHOWN))
    return {
        "kills": [{"number": number + 1, "items": items} for number, items in found],
        "reached": found[-1][0] + 1 if len(found) == _KILLS_SHOWN else end,
    }


@api.read
def where(studio: Workspace, kill: Question, item: str) -> Data:
    loot = _loot(studio, kill.game)
    return {"rows": list(map(_shown, loot.where(kill, item))), "left_out": loot.left_out(kill)}


@api.read
def where_csv(studio: Workspace, kill: Question, item: str) -> Download:
    return _csv("sources.csv", _loot(studio, kill.game).where(kill, item))


@api.read
def tree(studio: Workspace, kill: Question) -> Data:
    loot = _loot(studio, kill.game)
    return {"about": loot.about(kill), "root": loot.tree(kill)}


@api.read
def tooltip(
    studio: Workspace, item: str, quality: str = "any", level: Annotated[int, Field(ge=1)] = 99
) -> Data:
    return _diablo(studio).tooltip(item, quality, level)
