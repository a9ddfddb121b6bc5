"""`check`: does the game still pass its gates?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ..bench import Bench
from ..lab import Lab, StrPath
from ..methods.intervals import MARGIN
from ..reports.charts import Changes
from ..reports.figures import columns
from ..reports.report import Report, Section, gathered, report
from ..wording import messages, require_known
from . import auditing, gates
from .playability import Playability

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
    strict: bool = False,
    audit: bool = False,
    seeds: int = 2000,
    pool: str = "default",
    bot: str | None = None,
) -> Report:
    """Run the gates, or `only` some. The report is `ok` unless one fails, or with `strict` warns.

    `against` are the mods that count as unmodded. `playtest_limits` replace the game's own, by name.
    `audit` also measures how far the playability gate can be trusted. Rates are per mille.
    """
    require_known("choice", only, GATES)
    require_known("watch", playtest_limits or (), [watch.name for watch in lab.game.watches])
    bench = Bench.of(lab, seeds, pool, bot)
    light = bench.sized(min(seeds, max(LEAST_SEEDS, seeds // SEED_SHARE)))
    old = light.on_mods(against)
    shared = {name for name in bench.variant.options if name in old.variant.options}
    vectors = Playability(light, shared, margin), Playability(old, shared, margin)
    runs = {
        "win-rate": gates.win_rate(bench, band),
        "forks": gates.forks(bench, margin),
        "tiers": gates.tiers(light, old, margin),
        "playtest": gates.playtest(light, playtest_limits or {}),
        "playability": gates.playability(*vectors),
    }
    found = {name: list(runs[name]) for name in GATES if name in (only or GATES)}
    outcomes = [outcome for some in found.values() for outcome in some]
    counts = Counter(outcome.status for outcome in outcomes)
    ok = not counts["fail"] and not (strict and counts["warning"])
    sections = [_section(name, some, margin) for name, some in found.items() if some]
    data = {"option_seeds": light.seeds, "gates": outcomes}
    if audit:
        data["audit"], more = gathered(auditing.audit(*vectors))
        sections += more
    tally = {"failed": counts["fail"], "warnings": counts["warning"], "passed": counts["pass"]}
    rest = counts["undecided"] + counts["not-measured"]
    notes = [messages.text("check_passed" if ok else "check_failed", rest=rest, **tally)]
    if light.seeds != seeds and set(found) & set(GATES[2:]):
        notes.append(messages.text("option_seeds", seeds=light.seeds))
    sections.append(Section(messages.text("section.result"), notes=notes))
    return report("check", bench, data, sections, ok)


def _section(name: str, outcomes: Sequence[gates.Outcome], margin: int) -> Section:
    rows = [[messages.text(f"status.{one.status}"), one.subject, one.words] for one in outcomes]
    gaps = [(one.subject, one.figures["gap"]) for one in outcomes if "gap" in one.figures]
    charts = [Changes(messages.text("chart.forks"), gaps, margin)] if gaps else []
    return Section(
        messages.text(f"gates.{name}"), columns("result", "subject", "finding"), rows, charts=charts
    )
