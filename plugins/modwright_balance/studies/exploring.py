"""`explore`: are the choices real, or is one always best?

- space: the legal action sequences, counted breadth first on one reference seed. `kept` is their number over
  actions ** depth. Beyond the cap they are estimated by Knuth's random walks, calibrated against an exact
  count at depth 6 or less. The entropies, in millibits, are of the first action, action frequency, end state
  and outcome.
- policies: each policy in each scenario; see `policies.py`.
- options: each tier's items in each scenario, and which dominate which.
- pairs: a pair is emergent if the interval of (both - a - b + neither) lies wholly beyond the margin.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from modwright import Refusal

from ..bench import Bench
from ..lab import Lab, StrPath
from ..methods import contest, space
from ..methods.intervals import MARGIN, per_mille
from ..methods.metrics import mean
from ..policy import read_policies
from ..protocol import Match, Streams
from ..reports.charts import Changes, HeatMap, Spectrum
from ..reports.figures import change_interval, columns, listed, margin_text, percent, points, thousandths
from ..reports.report import Part, Report, Section, gathered, report
from ..wording import messages, require_known
from . import choices
from .policies import contest_policies

PARTS = ("space", "policies", "options", "pairs")
DEPTH = 6


def explore(
    lab: Lab,
    *,
    only: Sequence[str] = (),
    depth: int = DEPTH,
    max_sequences: int = space.MAX_SEQUENCES,
    walks: int = 2000,
    policies: StrPath | None = None,
    max_pairs: int = choices.MAX_PAIRS,
    margin: int = MARGIN,
    seeds: int = 200,
    pool: str = "default",
    bot: str | None = None,
    taking: Sequence[str] = (),
) -> Report:
    """Count the game's action sequences, and set its policies and options against each other.

    `only` chooses parts; the default is all that the game supports. Beyond `max_sequences`, `walks` random
    walks stand in for counting. `policies` is a file of further policies.
    """
    require_known("choice", only, PARTS)
    bench = Bench.of(lab, seeds, pool, bot, taking)
    possible = PARTS[:2] * bool(bench.game.actions) + PARTS[2:] * bool(choices.tiers(bench))
    if not possible or not {*only, *(["policies"] if policies else [])} <= set(possible):
        raise Refusal(messages.text("cannot_explore", game=bench.game.name, parts=possible or "-"))
    own = read_policies(Path(policies), bench.game, reference_match(bench).facts()) if policies else {}
    studies = {
        "space": lambda: _space(bench, depth, max_sequences, walks),
        "policies": lambda: contest_policies(bench, own, margin),
        "options": lambda: _options(bench, margin),
        "pairs": lambda: _pairs(bench, max_pairs, margin),
    }
    data, sections = gathered({part: studies[part]() for part in possible if part in (only or possible)})
    return report("explore", bench, data, sections)


def reference_match(bench: Bench) -> Match:
    """The one game whose space is measured. It is the same in every pool."""
    return bench.game.start(bench.player, Streams("reference", 0))


def _space(bench: Bench, depth: int, cap: int, walks: int) -> Part:
    start, actions = reference_match(bench), bench.game.actions
    deepest = max(1, space.enumerable_depth(len(actions), cap))
    exact_depth = depth if depth <= deepest else min(deepest, DEPTH)
    found = exact = space.enumerate_space(start, exact_depth, bench.tick)
    bound = len(actions) ** depth
    data: dict[str, Any] = {"depth": depth, "bound": bound, "enumerable_depth": deepest}
    data["sampled"] = depth > deepest
    if depth > deepest:
        random = Streams(bench.pool, 0).random("walk")
        trial, found = (space.sample_space(start, d, walks, random, bench.tick) for d in (exact_depth, depth))
        errors = {
            "leaves": space.calibration_error(trial.leaves, exact.leaves),
            "health": space.calibration_error(trial.mean_health_missing, exact.mean_health_missing),
        }
        data["calibration"] = {"depth": exact_depth, **errors}
        shown = {name: percent(error) for name, error in errors.items()}
        how = messages.text("sampled", walks=walks, deepest=deepest, depth=exact_depth, **shown)
    else:
        data["states"] = len(found.end_states)
        how = messages.text("states", states=f"{len(found.end_states):,}")
    kept, entropies = per_mille(found.leaves, bound), found.entropies()
    data |= {"legal": found.leaves, "kept": kept, "entropy": entropies}
    counts = {"legal": f"{found.leaves:,}", "bound": f"{bound:,}", "kept": percent(kept)}
    rows = [[messages.text(f"entropy.{name}"), thousandths(value)] for name, value in entropies.items()]
    chart = Spectrum(
        messages.text("chart.actions"), [(bench.label(a), found.actions[a] // found.walks) for a in actions]
    )
    notes = [messages.text("space", depth=depth, **counts), how]
    return data, [Section(messages.text("section.space"), columns("entropy", "bits"), rows, notes, [chart])]


def _options(bench: Bench, margin: int) -> Part:
    data, sections, options = {}, [], bench.variant.options
    scenarios = list(bench.scenarios())
    places = list(map(bench.label, scenarios))
    for tier, names in choices.tiers(bench).items():
        wins = choices.wins_by_scenario(bench, names)
        beaten_by = contest.dominators(wins, margin)
        rates = {name: [mean(found) for found in wins[name]] for name in names}
        stats = {name: options[name].stats for name in names}
        on_paper = {a: [b for b in names if contest.dominates_on_paper(stats[b], stats[a])] for a in names}
        free = contest.dominance_free(beaten_by.values())
        named = {name: dict(zip(scenarios, row, strict=True)) for name, row in rates.items()}
        data[tier] = {"rates": named, "dominated_by": beaten_by, "on_paper": on_paper, "dom_free": free}
        heat = [(options[name].name, rates[name]) for name in names]
        rows = [
            [label, *map(percent, row), listed([options[other].name for other in others])]
            for (label, row), others in zip(heat, beaten_by.values(), strict=True)
        ]
        notes = [messages.text("dom_free", share=percent(free))] if len(names) > 1 else []
        notes += [
            messages.text("on_paper", name=name, others=others) for name, others in on_paper.items() if others
        ]
        title = messages.text("section.tier", tier=bench.label(tier))
        chart = HeatMap(messages.text("chart.options"), messages.text("column.scenario"), places, heat)
        sections.append(
            Section(title, [*columns("option"), *places, *columns("dominated_by")], rows, notes, [chart])
        )
    return data, sections


def _pairs(bench: Bench, most: int, margin: int) -> Part:
    found = choices.interactions(bench, choices.pairs(bench, choices.tiered(bench), most), margin)
    share = choices.emergence(found, margin)
    drawn = [(" + ".join(bench.variant.options[n].name for n in pair), one) for pair, one in found.items()]
    rows = [[name, points(one.value), change_interval(one)] for name, one in drawn if one.beyond(margin)]
    notes = [messages.text("emergence", count=len(rows), pairs=len(found), margin=margin_text(margin))]
    charts = [Changes(messages.text("chart.pairs"), drawn, margin)] if drawn else []
    data = {"emergence": share, "contrasts": [{"pair": pair, "contrast": one} for pair, one in found.items()]}
    return data, [
        Section(messages.text("section.pairs"), columns("pair", "change", "interval"), rows, notes, charts)
    ]
