"""What the Loot page asks of the server."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Annotated, Any

from pydantic import Field

from modwright import Finding, Messages, Refusal
from modwright.files import csv_text
from modwright_odds import ObservedRow, OddsRow
from modwright_odds.studio import Loot, Question
from modwright_studio import Api, Download, Job, Studio

Data = dict[str, Any]

api = Api()
messages = Messages(__package__)

_KILLS_SEARCHED = 300
_KILLS_SHOWN = 12
_COLUMNS = ("item", "name", "chance", "expected")


def _loot(studio: Studio, game: str) -> Loot:
    make: Callable[[Studio], Loot] | None = studio.parts("loot").get(game)
    if make is None:
        raise Refusal(messages.text("no_game", name=game))
    return studio.cached(f"loot.{game}", lambda: make(studio))


def _shown(row: OddsRow) -> Data:
    waits = {"half": row.kills_for(0.5), "most": row.kills_for(0.9)}
    return row.as_dict() | {"one_in": row.one_in, **waits}


def _csv(name: str, found: Iterable[OddsRow | ObservedRow]) -> Download:
    return Download(name, csv_text(_COLUMNS, (row.as_dict() for row in found)))


@api.read
def overview(studio: Studio) -> Data:
    games = studio.parts("loot")
    opened = [name for name, loot in games.items() if loot.has_own(studio)]
    return {"games": list(games), "game": [*opened, *games][0], "set_aside": list(studio.content().skipped)}


@api.read
def catalogue(studio: Studio, game: str) -> Data:
    loot = _loot(studio, game)
    return loot.catalogue() | {"is_sample": loot.is_sample}


@api.read
def choices(studio: Studio, kill: Question) -> Data:
    return _loot(studio, kill.game).choices(kill)


@api.read
def faults(studio: Studio) -> list[Finding]:
    return _loot(studio, "d2").faults()


@api.read
def odds(studio: Studio, kill: Question) -> Data:
    loot = _loot(studio, kill.game)
    rows = list(map(_shown, loot.odds(kill)))
    return {"about": loot.about(kill), "rows": rows, "notes": loot.notes(kill)}


@api.read
def odds_csv(studio: Studio, kill: Question) -> Download:
    return _csv("odds.csv", _loot(studio, kill.game).odds(kill))


@api.write
def simulate(studio: Studio, kill: Question, kills: Annotated[int, Field(ge=1, le=10**9)], seed: int) -> str:
    def work(job: Job) -> tuple[Data, list[ObservedRow]]:
        loot = _loot(studio, kill.game)
        rows = loot.simulate(kill, kills, seed, lambda more: job.progress(job.done + more, kills))
        return loot.about(kill), rows

    return studio.jobs.start("loot", work)


@api.read
def tally(studio: Studio, job: str) -> Data:
    about, rows = studio.jobs.result("loot", job)
    return {"about": about, "rows": [r.as_dict() | {"count": r.count, "agrees": r.agrees} for r in rows]}


@api.read
def tally_csv(studio: Studio, job: str) -> Download:
    return _csv("simulation.csv", studio.jobs.result("loot", job)[1])


@api.read
def hauls(
    studio: Studio, kill: Question, kills: int, seed: int, first: Annotated[int, Field(ge=0, le=10**6)] = 0
) -> Data:
    """The next few kills of a run that dropped anything, and how far the search for them went."""
    every, end = _loot(studio, kill.game).hauls(kill, seed, first), min(kills, first + _KILLS_SEARCHED)
    fruitful = ((number, items) for number, items in zip(range(first, end), every, strict=False) if items)
    found = list(islice(fruitful, _KILLS_SHOWN))
    return {
        "kills": [{"number": number + 1, "items": items} for number, items in found],
        "reached": found[-1][0] + 1 if len(found) == _KILLS_SHOWN else end,
    }


@api.read
def where(studio: Studio, kill: Question, item: str) -> Data:
    loot = _loot(studio, kill.game)
    rows = list(map(_shown, loot.where(kill, item)))
    return {"rows": rows, "left_out": loot.left_out(kill, item), "notes": loot.where_notes(kill, item)}


@api.read
def where_csv(studio: Studio, kill: Question, item: str) -> Download:
    return _csv("sources.csv", _loot(studio, kill.game).where(kill, item))


@api.read
def run(studio: Studio, kill: Question, toml: str) -> Data:
    about, rows = _loot(studio, kill.game).run(kill, toml)
    return about | {"rows": list(map(_shown, rows))}


@api.read
def run_csv(studio: Studio, kill: Question, toml: str) -> Download:
    return _csv("run.csv", _loot(studio, kill.game).run(kill, toml)[1])


@api.read
def run_file(studio: Studio, toml: str) -> Download:
    return Download("run.toml", toml.encode(), media_type="application/toml")


@api.read
def tree(studio: Studio, kill: Question) -> Data:
    loot = _loot(studio, kill.game)
    return {"about": loot.about(kill), "root": loot.tree(kill)}


@api.read
def tooltip(studio: Studio, item: str, quality: str = "any", level: Annotated[int, Field(ge=1)] = 99) -> Data:
    return _loot(studio, "d2").tooltip(item, quality, level)
