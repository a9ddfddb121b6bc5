"""`explore`: are the choices real, or is one always best?"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from modwright import Refusal

from ..lab import Bench, Lab, Sample, StrPath
from ..methods import contest, space
from ..methods.intervals import MARGIN, per_mille, verdict
from ..methods.metrics import mean, scores
from ..policy import Policy, read_policies
from ..protocol import Match, Streams
from ..reports.charts import Changes, Curve, HeatMap, Spectrum
from ..reports.report import (
    Report,
    Section,
    change_interval,
    columns,
    listed,
    percent,
    points,
    report,
    thousandths,
)
from ..running.variant import unknown
from ..wording import messages
from . import choices

PARTS = ("space", "policies", "options", "pairs")
DEPTH = 6
_MOST_TURNS = 60
Found = tuple[Any, list[Section]]


def explore(
    lab: Lab,
    *,
    parts: Sequence[str] = (),
    depth: int = DEPTH,
    cap: int = space.CAP,
    walks: int = 2000,
    policies: StrPath | None = None,
    pairs: int = choices.PAIRS,
    margin: int = MARGIN,
    seeds: int = 200,
    pool: str = "default",
    bot: str | None = None,
    taking: Sequence[str] = (),
) -> Report:
    """Count the game's action sequences, and set its policies and options against each other.

    `parts` defaults to all that the game supports. Beyond `cap` sequences, `walks` random walks stand in
    for counting. `policies` is a file of further policies. At most `pairs` pairs of options are tried.
    """
    if strange := set(parts) - set(PARTS):
        raise unknown("part", min(strange), PARTS)
    bench = Bench.of(lab, seeds, pool, bot, taking)
    studies = {
        "space": lambda: _space(bench, depth, cap, walks),
        "policies": lambda: _policies(bench, policies, margin),
        "options": lambda: _options(bench, margin),
        "pairs": lambda: _pairs(bench, pairs, margin),
    }
    possible = PARTS[:2] * bool(bench.game.actions) + PARTS[2:] * bool(choices.tiers(bench))
    if not possible or set(parts) - set(possible):
        raise Refusal(messages.text("cannot_explore", game=bench.game.name, parts=possible or "-"))
    if policies:
        _all_policies(bench, policies)  # A faulty file is refused before anything is played.
    found = {part: studies[part]() for part in possible if part in (parts or possible)}
    data = {part: figures for part, (figures, _) in found.items()}
    return report("explore", bench, data, [section for _, sections in found.values() for section in sections])


def reference_match(bench: Bench) -> Match:
    """The one game whose space is measured. It is the same in every pool."""
    return bench.game.start(bench.variant.complete(bench.setup), Streams("reference", 0))


def _space(bench: Bench, depth: int, cap: int, walks: int) -> Found:
    start, actions = reference_match(bench), bench.game.actions
    deepest = max(1, space.enumerable_depth(len(actions), cap))
    exact_depth = depth if depth <= deepest else min(deepest, DEPTH)
    found = exact = space.enumerate_space(start, exact_depth, bench.tick)
    bound = len(actions) ** depth
    data: dict[str, Any] = {
        "depth": depth,
        "bound": bound,
        "enumerable_depth": deepest,
        "sampled": depth > deepest,
    }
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


def _all_policies(bench: Bench, file: StrPath | None) -> dict[str, Policy]:
    game = bench.game
    found = {name: Policy.model_validate(dict(table)) for name, table in game.policies.items()}
    found |= read_policies(Path(file), game, reference_match(bench).facts()) if file else {}
    return found | {f"only:{action}": Policy(sequence=(action,)) for action in game.actions}


def _policies(bench: Bench, file: StrPath | None, margin: int) -> Found:
    policies, scenarios = _all_policies(bench, file), bench.scenarios()
    samples = iter(bench.measure(s.trial(policy) for policy in policies.values() for s in scenarios.values()))
    played = {name: [next(samples) for _ in scenarios] for name in policies}
    labels = {
        name: messages.text("only", action=bench.label(name[5:]))
        if name.startswith("only:")
        else bench.label(name)
        for name in policies
    }
    names, usual = list(policies), {name: found[0] for name, found in played.items()}
    rates = [[sample.rate.value for sample in found] for found in played.values()]
    beaten_by = contest.dominators({name: [s.wins for s in found] for name, found in played.items()}, margin)
    best = max(names, key=lambda name: usual[name].rate.value)
    degenerate = [
        name
        for name in names
        if name.startswith("only:")
        and (name == best or verdict(usual[name].over(usual[best]), margin) == "equivalent")
    ]
    safest, mixed = names[contest.minimax(rates)], contest.fictitious_play(rates)
    free = contest.dominance_free(sum(not others for others in beaten_by.values()), len(names))
    favourites = {kind: _ranking(usual, weights) for kind, weights in bench.game.player_types.items()}
    found = {
        name: {
            "rates": dict(zip(scenarios, row, strict=True)),
            "sequences": len({run.trace for run in usual[name].played}),
            "first_trace": usual[name].played[0].trace,
            "dominated_by": beaten_by[name],
            "emotion": _emotion(usual[name]),
        }
        for name, row in zip(names, rates, strict=True)
    }
    rows = [
        [labels[name], *map(percent, row), found[name]["sequences"], len(beaten_by[name])]
        for name, row in zip(names, rates, strict=True)
    ]
    mix = [
        messages.text("mix", name=labels[n], share=percent(s))
        for n, s in zip(names, mixed.rows, strict=True)
        if s
    ]
    notes = [
        messages.text(
            "degenerate" if degenerate else "not_degenerate", names=listed([labels[n] for n in degenerate])
        ),
        messages.text("dom_free", share=percent(free)),
        messages.text("minimax", name=labels[safest], rate=percent(min(rates[names.index(safest)]))),
        messages.text("equilibrium", mix=mix, low=percent(mixed.low), high=percent(mixed.high)),
        *(
            messages.text("favourite", kind=bench.label(k), name=labels[order[0]])
            for k, order in favourites.items()
        ),
    ]
    places = list(map(bench.label, scenarios))
    heat = list(zip(labels.values(), rates, strict=True))
    leaders = sorted(names, key=lambda name: -usual[name].rate.value)[:4]
    curves = [(labels[name], list(enumerate(_emotion(usual[name]), 1))) for name in leaders]
    charts = [
        HeatMap(messages.text("chart.policies"), messages.text("column.scenario"), places, heat),
        Curve(
            messages.text("chart.emotion"), messages.text("axis.turn"), messages.text("axis.missing"), curves
        ),
    ]
    data = {"policies": found, "dom_free": free, "degenerate": degenerate, "minimax": safest}
    header = [*columns("policy"), *places, *columns("sequences", "dominators")]
    section = Section(messages.text("section.policies"), header, rows, notes, charts)
    return {**data, "equilibrium": mixed, "player_types": favourites}, [section]


def _ranking(samples: Mapping[str, Sample], weights: Mapping[str, int]) -> list[str]:
    vectors = [[mean(sample.field(field)) for field in weights] for sample in samples.values()]
    scored = dict(zip(samples, scores(vectors, "min-max", list(weights.values())), strict=True))
    return sorted(scored, key=lambda name: -scored[name])


def _emotion(sample: Sample) -> list[int]:
    """The mean health missing after each turn. A game that has ended stays as it ended."""
    courses = [run.health_missing for run in sample.played if run.health_missing]
    turns = min(_MOST_TURNS, max(map(len, courses), default=0))
    return [
        sum(course[min(turn, len(course) - 1)] for course in courses) // len(courses) for turn in range(turns)
    ]


def _options(bench: Bench, margin: int) -> Found:
    data, sections, options = {}, [], bench.variant.options
    places = list(map(bench.label, bench.scenarios()))
    for tier, names in choices.tiers(bench).items():
        wins = choices.wins_by_scenario(bench, names)
        beaten_by = contest.dominators(wins, margin)
        rates = {name: [mean(found) for found in wins[name]] for name in names}
        on_paper = {
            name: [
                other
                for other in names
                if contest.dominates_on_paper(options[other].stats, options[name].stats)
            ]
            for name in names
        }
        free = contest.dominance_free(sum(not others for others in beaten_by.values()), len(names))
        data[tier] = {"rates": rates, "dominated_by": beaten_by, "on_paper": on_paper, "dom_free": free}
        rows = [
            [
                options[name].name,
                *map(percent, rates[name]),
                listed([options[o].name for o in beaten_by[name]]),
            ]
            for name in names
        ]
        notes = [messages.text("dom_free", share=percent(free))] * (len(names) > 1)
        notes += [
            messages.text("on_paper", name=name, others=others) for name, others in on_paper.items() if others
        ]
        title = messages.text("section.tier", tier=bench.label(tier))
        heat = [(options[name].name, rates[name]) for name in names]
        chart = HeatMap(messages.text("chart.options"), messages.text("column.scenario"), places, heat)
        sections.append(
            Section(title, [*columns("option"), *places, *columns("dominated_by")], rows, notes, [chart])
        )
    return data, sections


def _pairs(bench: Bench, most: int, margin: int) -> Found:
    names = [name for tier in choices.tiers(bench).values() for name in tier]
    found = choices.interactions(
        choices.pair_wins(bench, choices.some_pairs(bench, names, most)), bench.seeds
    )
    share = choices.emergence(found, margin)
    drawn = [(" + ".join(bench.variant.options[n].name for n in pair), one) for pair, one in found.items()]
    rows = [[name, points(one.value), change_interval(one)] for name, one in drawn if one.beyond(margin)]
    notes = [messages.text("emergence", count=len(rows), pairs=len(found), margin=f"{margin / 10:g}")]
    charts = [Changes(messages.text("chart.pairs"), drawn, margin)] * bool(drawn)
    data = {"emergence": share, "contrasts": [{"pair": pair, "contrast": one} for pair, one in found.items()]}
    return data, [
        Section(messages.text("section.pairs"), columns("pair", "change", "interval"), rows, notes, charts)
    ]
