"""`explore`'s policies, set against each other in every scenario.

A run's trace is the SHA-256 of its actions, and distinct traces are counted. A game that is not over after
5,000 actions is lost. A degenerate solution is a one-action policy that is the best, or equivalent to it. The
minimax policy has the best worst scenario. The equilibrium comes from 10,000 rounds of fictitious play on the
same matrix, with both bounds on its value. A player type is a set of weights on fields, each min-max
normalised across the policies.
"""

from __future__ import annotations

from collections.abc import Mapping

from ..bench import Bench, Sample
from ..methods import contest
from ..methods.intervals import verdict
from ..methods.metrics import mean, scores
from ..policy import Policy
from ..reports.charts import Curve, HeatMap
from ..reports.figures import columns, listed, percent
from ..reports.report import Part, Section
from ..wording import messages

_MOST_TURNS = 60


def contest_policies(bench: Bench, own: Mapping[str, Policy], margin: int) -> Part:
    """The game's policies, the user's `own`, and one for each single action."""
    game, scenarios = bench.game, bench.scenarios()
    single = {f"only:{action}": action for action in game.actions}
    policies = {name: Policy.model_validate(dict(table)) for name, table in game.policies.items()} | dict(own)
    labels = {name: bench.label(name) for name in policies}
    for name, action in single.items():
        policies[name], labels[name] = (
            Policy(sequence=(action,)),
            messages.text("only", action=bench.label(action)),
        )

    played = bench.measure_rows(
        {
            name: [scenario.following(policy) for scenario in scenarios.values()]
            for name, policy in policies.items()
        }
    )
    usual = {name: row[0] for name, row in played.items()}
    rates = {name: [sample.rate.value for sample in row] for name, row in played.items()}
    beaten_by = contest.dominators({name: [s.wins for s in row] for name, row in played.items()}, margin)
    found = {
        name: {
            "rates": dict(zip(scenarios, rates[name], strict=True)),
            "sequences": len({run.trace for run in sample.played}),
            "first_trace": sample.played[0].trace,
            "dominated_by": beaten_by[name],
            "emotion": _emotion(sample),
        }
        for name, sample in usual.items()
    }

    leaders = sorted(policies, key=lambda name: -rates[name][0])[:4]
    degenerate = [
        name
        for name in single
        if name == leaders[0] or verdict(usual[name].over(usual[leaders[0]]), margin) == "equivalent"
    ]
    safest, mixed = contest.minimax(rates), contest.fictitious_play([*rates.values()])
    shares = dict(zip(policies, mixed.rows, strict=True))
    free = contest.dominance_free(beaten_by.values())
    favourites = {kind: _ranking(usual, weights) for kind, weights in game.player_types.items()}
    worst_mix = dict(zip(scenarios, mixed.columns, strict=True))
    data = {
        "policies": found,
        "dom_free": free,
        "degenerate": degenerate,
        "minimax": safest,
        "equilibrium": {"policies": shares, "scenarios": worst_mix, "low": mixed.low, "high": mixed.high},
        "player_types": favourites,
    }

    mix = [
        messages.text("mix", name=labels[name], share=percent(share))
        for name, share in shares.items()
        if share
    ]
    notes = [
        messages.text(
            "degenerate" if degenerate else "not_degenerate", names=listed([labels[n] for n in degenerate])
        ),
        messages.text("dom_free", share=percent(free)),
        messages.text("minimax", name=labels[safest], rate=percent(min(rates[safest]))),
        messages.text("equilibrium", mix=mix, low=percent(mixed.low), high=percent(mixed.high)),
    ]
    for kind, order in favourites.items():
        notes.append(messages.text("favourite", kind=bench.label(kind), name=labels[order[0]]))
    places = list(map(bench.label, scenarios))
    heat = [(labels[name], row) for name, row in rates.items()]
    curves = [(labels[name], list(enumerate(_emotion(usual[name]), 1))) for name in leaders]
    charts = [
        HeatMap(messages.text("chart.policies"), messages.text("column.scenario"), places, heat),
        Curve(
            messages.text("chart.emotion"), messages.text("axis.turn"), messages.text("axis.missing"), curves
        ),
    ]
    header = [*columns("policy"), *places, *columns("sequences", "dominators")]
    rows = [
        [labels[name], *map(percent, row), found[name]["sequences"], len(beaten_by[name])]
        for name, row in rates.items()
    ]
    return data, [Section(messages.text("section.policies"), header, rows, notes, charts)]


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
