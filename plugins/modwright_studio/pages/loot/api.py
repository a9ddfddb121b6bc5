"""What the Loot page asks of the server."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Annotated, Literal

from pydantic import Field

from modwright import Finding, Messages, Refusal, csv_text
from modwright.odds import OddsRow
from modwright_studio import Api, Download, Job, Studio

from .classes import ClassLoot, authored
from .diablo import DiabloLoot, imports_tables
from .question import Advance, Data, Loot, Question

api = Api()
messages = Messages(__package__)

_QUICK_KILLS = 10_000
_KILLS_SEARCHED = 300
_KILLS_SHOWN = 12
_RUNS_KEPT = 8
_COLUMNS = ("item", "name", "chance", "expected")


def _diablo(studio: Studio) -> DiabloLoot:
    return studio.cached("loot.d2", lambda: DiabloLoot(studio))


def _loot(studio: Studio, game: str) -> Loot:
    return _diablo(studio) if game == "d2" else studio.cached("loot.toml", lambda: ClassLoot(studio))


def _shown(row: OddsRow) -> Data:
    waits = {"half": row.kills_for(0.5), "most": row.kills_for(0.9)}
    return row.as_dict() | {"one_in": row.one_in, **waits}


def _csv(name: str, rows: Iterable[Mapping[str, object]]) -> Download:
    rows = list(rows)
    columns = list(dict.fromkeys(key for row in rows for key in row) or _COLUMNS)
    return Download(name, csv_text([columns, *([row.get(key) for key in columns] for row in rows)]))


@api.read
def overview(studio: Studio) -> Data:
    content = studio.content()
    has_own_classes = not studio.samples and authored(content)
    has_own_tables = studio.tables or imports_tables(content)
    return {
        "game": "toml" if has_own_classes and not has_own_tables else "d2",
        "set_aside": list(content.skipped),
        "quick_kills": _QUICK_KILLS,
    }


@api.read
def catalogue(studio: Studio, game: Literal["d2", "toml"]) -> Data:
    loot = _loot(studio, game)
    return loot.catalogue() | {"is_sample": loot.is_sample}


@api.read
def choices(studio: Studio, kill: Question) -> Data:
    return _loot(studio, kill.game).choices(kill)


@api.read
def faults(studio: Studio) -> list[Finding]:
    return _diablo(studio).faults


@api.read
def odds(studio: Studio, kill: Question) -> Data:
    loot = _loot(studio, kill.game)
    return {"about": loot.about(kill), "rows": list(map(_shown, loot.odds(kill)))}


@api.read
def odds_csv(studio: Studio, kill: Question) -> Download:
    return _csv("odds.csv", (row.as_dict() for row in _loot(studio, kill.game).odds(kill)))


def _simulate(studio: Studio, kill: Question, kills: int, seed: int, advance: Advance) -> Data:
    loot = _loot(studio, kill.game)
    rows = loot.simulate(kill, kills, seed, advance)
    # Kept for export, since a long run is not worth making twice.
    runs = studio.memory.setdefault("loot", [])
    runs[:] = [((studio.lang, kill, kills, seed), rows), *runs[: _RUNS_KEPT - 1]]
    return {
        "about": loot.about(kill),
        "rows": [row.as_dict() | {"count": row.count, "agrees": row.agrees} for row in rows],
    }


@api.read
def simulate(
    studio: Studio, kill: Question, kills: Annotated[int, Field(ge=1, le=_QUICK_KILLS)], seed: int
) -> Data:
    return _simulate(studio, kill, kills, seed, lambda _: None)


@api.write
def start_simulation(
    studio: Studio, kill: Question, kills: Annotated[int, Field(ge=1, le=10**9)], seed: int
) -> Job:
    def work(job: Job) -> Data:
        return _simulate(studio, kill, kills, seed, lambda more: job.progress(job.done + more, kills))

    return studio.start(work)


@api.read
def simulation_csv(studio: Studio, kill: Question, kills: int, seed: int) -> Download:
    for asked, rows in studio.memory.get("loot", []):
        if asked == (studio.lang, kill, kills, seed):
            return _csv("simulation.csv", (row.as_dict() for row in rows))
    raise Refusal(messages.text("simulator.forgotten"))


@api.read
def hauls(
    studio: Studio, kill: Question, kills: int, seed: int, first: Annotated[int, Field(ge=0)] = 0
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
def where(studio: Studio, kill: Question, item: str) -> Data:
    loot = _loot(studio, kill.game)
    return {"rows": list(map(_shown, loot.where(kill, item))), "left_out": loot.left_out(kill)}


@api.read
def where_csv(studio: Studio, kill: Question, item: str) -> Download:
    return _csv("sources.csv", (row.as_dict() for row in _loot(studio, kill.game).where(kill, item)))


@api.read
def tree(studio: Studio, kill: Question) -> Data:
    loot = _loot(studio, kill.game)
    return {"about": loot.about(kill), "root": loot.tree(kill)}


@api.read
def tooltip(studio: Studio, item: str, quality: str = "any", level: Annotated[int, Field(ge=1)] = 99) -> Data:
    return _diablo(studio).tooltip(item, quality, level)
