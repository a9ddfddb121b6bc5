"""`check`: does the game still pass its gates?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from ..bench import Bench
from ..gates.forks import forks
from ..gates.playability import playability
from ..gates.playtest import playtest
from ..gates.question import Outcome, Question, answers
from ..gates.tiers import tiers
from ..gates.vector import Playability
from ..gates.win_rate import WinRate
from ..lab import Lab, StrPath
from ..methods.intervals import MARGIN
from ..methods.sequential import ERROR_RATE
from ..reports.charts import Changes
from ..reports.figures import columns, percent
from ..reports.report import Part, Report, Section, gathered, report
from ..running.variant import Variant
from ..wording import messages, require_known
from . import auditing

GATES = ("win-rate", "forks", "tiers", "playtest", "playability")
LEAST_SEEDS = 64
SEED_SHARE = 8
"""The gates that play every option get one seed in this many."""


def check(
    lab: Lab,
    *,
    against: Iterable[StrPath] | StrPath = (),
    only: Sequence[str] = (),
    band: tuple[int, int] = (300, 700),
    margin: int = MARGIN,
    playtest_limits: Mapping[str, int] | None = None,
    full: bool = False,
    strict: bool = False,
    audit: bool = False,
    seeds: int = 2000,
    pool: str = "default",
    bot: str | None = None,
) -> Report:
    """Run the gates, or `only` some. The report is `ok` unless one fails, or with `strict` warns.

    `against` are the mods that count as unmodded. If the lab has others, only what those can affect is
    played, and only the faults that they cause count. A comparison stops once its verdict is settled.
    `full` plays every gate on every seed, and counts every fault.

    `playtest_limits` replace the game's own, by name. `audit` also measures how far the playability gate
    can be trusted. Rates are per mille.
    """
    require_known("choice", only, GATES)
    require_known("watch", playtest_limits or (), [watch.name for watch in lab.game.watches])
    new = replace(Bench.of(lab, seeds, pool, bot), sequential=not full)
    old = new.on_mods(against)
    judges_mods = not full and set(new.variant.source.mods) != set(old.variant.source.mods)
    questions: dict[str, Callable[[Bench], Iterable[Question]]] = {
        "win-rate": lambda bench: [WinRate(bench, band, margin)],
        "forks": lambda bench: forks(bench, margin),
        "tiers": lambda bench: tiers(_light(bench), old.variant, margin),
        "playtest": lambda bench: playtest(_light(bench), playtest_limits or {}),
    }

    def run(gate: str) -> list[Outcome]:
        if gate == "playability":
            return playability(*_vectors(new, old, margin), full)
        return list(answers(questions[gate](new), questions[gate](old) if judges_mods else ()))

    found = {gate: run(gate) for gate in GATES if gate in (only or GATES)}
    outcomes = [outcome for some in found.values() for outcome in some]
    counts = Counter(outcome.status for outcome in outcomes)
    ok = not counts["fail"] and not (strict and counts["warning"])
    sections = [_section(gate, some, margin) for gate, some in found.items()]
    sections = [section for section in sections if section.rows]
    option_seeds = _light(new).seeds
    data = {"option_seeds": option_seeds, "full": full, "error_rate": ERROR_RATE, "gates": outcomes}
    data["changes"], more = _scope(outcomes, new.variant, old.variant, judges_mods)
    sections += more
    if audit:
        fixed_size = _vectors(replace(new, sequential=False), replace(old, sequential=False), margin)
        data["audit"], more = gathered(auditing.audit(*fixed_size))
        sections += more
    tally = {"failed": counts["fail"], "warnings": counts["warning"], "passed": counts["pass"]}
    rest = counts["undecided"] + counts["not-measured"]
    notes = [messages.text("check_passed" if ok else "check_failed", rest=rest, **tally)]
    if counts["inherited"]:
        notes.append(messages.text("inherited", count=counts["inherited"]))
    if option_seeds != seeds and set(found) & set(GATES[2:]):
        notes.append(messages.text("option_seeds", seeds=option_seeds))
    notes.append(messages.text("error_rate_full" if full else "error_rate", rate=percent(ERROR_RATE)))
    sections.append(Section(messages.text("section.result"), notes=notes))
    return report("check", new, data, sections, ok)


def _light(bench: Bench) -> Bench:
    return bench.sized(min(bench.seeds, max(LEAST_SEEDS, bench.seeds // SEED_SHARE)))


def _vectors(new: Bench, old: Bench, margin: int) -> tuple[Playability, Playability]:
    shared = {name for name in new.variant.options if name in old.variant.options}
    return Playability(_light(new), shared, margin), Playability(_light(old), shared, margin)


def _section(gate: str, outcomes: Sequence[Outcome], margin: int) -> Section:
    played = [one for one in outcomes if one.status != "not-played"]
    rows = [
        [messages.text(f"status.{one.status}"), one.subject, one.figures.get("seeds", "-"), one.words]
        for one in played
    ]
    gaps = [(one.subject, one.figures["gap"]) for one in played if "gap" in one.figures]
    charts = [Changes(messages.text("chart.forks"), gaps, margin)] if gaps else []
    header = columns("result", "subject", "seeds", "finding")
    return Section(messages.text(f"gates.{gate}"), header, rows, charts=charts)


def _scope(outcomes: Sequence[Outcome], new: Variant, old: Variant, judges_mods: bool) -> Part:
    """What the mods change, and what was not played because they do not."""
    options = [name for name, option in new.options.items() if old.differs(option)]
    options += [name for name in old.options if name not in new.options]
    unread, every_run = new.unread_changes(old), not new.same_game(old)
    left: dict[str, dict[str, None]] = {}
    for outcome in outcomes:
        if outcome.status == "not-played":
            left.setdefault(outcome.gate, {})[outcome.subject] = None
    rows = [[messages.text(f"gates.{gate}"), ", ".join(subjects)] for gate, subjects in left.items()]
    notes = []
    if judges_mods and every_run:
        notes.append(messages.text("scope.every_run"))
    elif judges_mods:
        notes.append(
            messages.text("scope.options", names=options) if options else messages.text("scope.none")
        )
    elif rows:
        notes.append(messages.text("scope.no_mods"))
    if unread:
        notes.append(messages.text("kinds_not_measured", names=unread))
    section = Section(messages.text("section.not_played"), columns("gate", "subject"), rows, notes)
    changes = {"every_run": every_run, "options": options, "kinds_not_measured": unread}
    return changes, [section] if notes else []
