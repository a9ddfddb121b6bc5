"""What the Balance page asks of the server."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any
from xml.etree import ElementTree

from pydantic import Field

import modwright_balance as balance
from modwright import Content, Entry, Messages, Refusal
from modwright_balance import Axis, Lab, Report
from modwright_studio import Api, Download, Job, Studio

from ..reports.report import note_left_out
from ..studies.sides import paths_of, sides

api = Api()
messages = Messages(__package__)

Seeds = Annotated[int, Field(ge=1, le=100_000)]


@api.read
def choices(studio: Studio) -> dict[str, Any]:
    content = studio.content()
    with _lab(studio) as lab:
        game = lab.game
    usual = game.difficulty
    owners = dict.fromkeys([*([(usual.kind, usual.id)] if usual else []), *(o.entry for o in game.options)])
    entries = (content.entries(kind).get(content.current_id(kind, name)) for kind, name in owners)
    return {
        "bots": [(name, game.label(name)) for name in game.bots],
        "mods": [name for name in content.mods if name != "base"],
        "options": [{"id": option.id, "name": option.name} for option in game.options],
        "entries": [found for entry in entries if entry and (found := _numbers(content, entry))["numbers"]],
        "difficulty": usual,
        "set_aside": content.skipped,
    }


@api.write
def compare(
    studio: Studio,
    seeds: Seeds,
    bot: str | None = None,
    mod: str | None = None,
    only: str | None = None,
    everything: bool = False,
) -> str:
    """Every mod against base alone or, with `mod`, that one against the rest."""
    content = studio.content()
    if mod and mod not in content.mods:
        raise Refusal(messages.text("no_mod", name=mod))
    chosen, ids = sides(content, [mod] if mod else content.mods), [only] if only else []

    def study(lab: Lab) -> Report:
        found = balance.compare(
            lab, against=chosen.against, ids=ids, everything=everything, seeds=seeds, bot=bot
        )
        note_left_out(found, chosen.left_out)
        return found

    about = {
        "study": "compare",
        "subject": only or mod,
        "seeds": seeds,
        "bot": bot,
        "also": [mod, everything],
    }
    return _start(studio, study, about, chosen.mods)


@api.write
def sweep(
    studio: Studio,
    kind: str,
    id: str,
    path: str,
    seeds: Seeds,
    steps: Annotated[int, Field(ge=2, le=200)],
    low: int | None = None,
    high: int | None = None,
    bot: str | None = None,
) -> str:
    axis = Axis(kind, id, path)

    def study(lab: Lab) -> Report:
        return balance.sweep(lab, axis, low=low, high=high, steps=steps, seeds=seeds, bot=bot)

    about = {
        "study": "sweep",
        "subject": f"{id} {path}",
        "seeds": seeds,
        "bot": bot,
        "also": [kind, low, high, steps],
    }
    return _start(studio, study, about)


@api.read
def runs(studio: Studio) -> list[dict[str, Any]]:
    """The running studies and the kept reports, newest first."""
    jobs = [job for job in studio.jobs.of("balance") if job.state in ("running", "done")]
    return [{"id": job.id, "state": job.state, "about": job.about} for job in reversed(jobs)]


@api.read
def report(studio: Studio, run: str) -> dict[str, Any]:
    found, revision = studio.jobs.result("balance", run)
    outline = found.outline(studio.lang)
    for section in outline["sections"]:
        section["charts"] = [_tree(ElementTree.fromstring(svg)) for svg in section["charts"]]
    return {**outline, "outdated": revision != studio.revision()}


@api.read
def export(studio: Studio, run: str) -> Download:
    found, _ = studio.jobs.result("balance", run)
    return Download(f"balance-{found.study}.html", found.html(studio.lang), media_type="text/html")


def _start(
    studio: Studio, study: Callable[[Lab], Report], about: dict[str, Any], mods: list[str] | None = None
) -> str:
    revision = studio.revision()

    def work(job: Job) -> tuple[Report, str]:
        with _lab(studio, mods, progress=job.progress) as lab:
            return study(lab), revision

    return studio.jobs.start("balance", work, about | {"revision": revision})


def _lab(studio: Studio, mods: list[str] | None = None, **watching: Any) -> Lab:
    request = studio.request
    paths = paths_of(studio.content().mods.values()) if mods is None else mods
    return Lab(
        paths,
        base=request.base,
        plugins=request.plugin_names,
        mod_list=request.mod_list,
        lang=studio.lang,
        **watching,
    )


def _numbers(content: Content, entry: Entry[Any]) -> dict[str, Any]:
    values = ((path, writes[-1].value) for path, writes in entry.history().items())
    return {
        "kind": entry.kind,
        "id": entry.id,
        "name": content.text(entry.kind, entry.id),
        # Bots are given what they play with, so a price changes nothing.
        "numbers": [(path, n) for path, n in values if type(n) is int and not path.startswith("unlock.")],
    }


def _tree(element: ElementTree.Element) -> list[Any]:
    """A picture as data, because the page may not parse markup."""
    return [element.tag.rpartition("}")[2], element.attrib, element.text, list(map(_tree, element))]
