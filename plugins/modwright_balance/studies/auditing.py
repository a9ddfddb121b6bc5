"""`check --audit`: how far the joint gate's own figures can be trusted.

- Metric selection goes by falling discrimination: the share of pairs of configurations that a metric tells
  apart. A metric is kept from 50%, unless it or its negation orders 90% of the pairs as a kept one does.
- The least seeds are the least k from which every prefix of the pool is within a tolerance of the whole
  pool's value, or gives its verdict. If k is above half the pool, the pool is too small.
- Comparability scores the modded game, the unmodded one and each other bot under min-max and ratio
  normalisation, and ranks a pair only if both agree. Flips of the verdict are counted with floors 10 points
  higher and lower, with another bot for the width, and on three fresh pools.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from ..gates.vector import Playability
from ..methods import gate, metrics
from ..reports.figures import columns, listed, percent
from ..reports.report import Part, Section
from ..wording import messages
from . import choices

TOLERANCES = (25, 50, 100, 200)


def audit(new: Playability, old: Playability) -> dict[str, Part]:
    return {
        "selection": _selection(new),
        "least_seeds": _least_seeds(new, old),
        "comparability": _comparability(new, old),
    }


def _selection(new: Playability) -> Part:
    bench = new.bench
    samples = bench.measure([*bench.scenarios().values(), *map(bench.taking, choices.tiered(bench))])
    candidates = {
        f"{field} {how}": [metrics.AGGREGATORS[how](sample.field(field)) for sample in samples]
        for field in samples[0].fields
        for how in ("mean", "max")
    }
    fates = metrics.select(candidates)
    sharpness = {name: metrics.discrimination(candidates[name]) for name in fates}
    kept = [name for name, fate in fates.items() if fate == name]
    rows = [
        [name, percent(sharpness[name]), ", ".join(other for other in fates if fates[other] == name != other)]
        for name in kept
    ]
    notes = [messages.text("metrics_kept", kept=len(kept), all=len(fates), configurations=len(samples))]
    section = Section(
        messages.text("section.selection"), columns("metric", "discrimination", "repeats"), rows, notes
    )
    return {"kept": kept, "discrimination": sharpness, "stands_for": fates}, [section]


def _least_seeds(new: Playability, old: Playability) -> Part:
    seeds, vector = new.bench.seeds, cache(new.vector)
    truth, floors = vector(seeds), old.floors()

    def least(name: str, tolerance: int) -> int:
        return gate.least_seeds(lambda k: gate.within(vector(k)[name], truth[name], tolerance), seeds)

    found = {name: {tolerance: least(name, tolerance) for tolerance in TOLERANCES} for name in truth}
    steady = gate.least_seeds(lambda k: gate.passes(vector(k), floors) == gate.passes(truth, floors), seeds)
    short = [name for name, counts in found.items() if 2 * counts[50] > seeds]
    notes = [messages.text("steady_verdict", least=steady, seeds=seeds)]
    if short or 2 * steady > seeds:
        names = [messages.text(f"component.{name}") for name in short] or [messages.text("column.verdict")]
        notes.append(messages.text("pool_too_small", names=listed(names)))
    rows = [[messages.text(f"component.{name}"), *counts.values()] for name, counts in found.items()]
    header = [*columns("component"), *(f"±{percent(tolerance)}" for tolerance in TOLERANCES)]
    data = {
        "by_tolerance": found,
        "steady_verdict": steady,
        "pool_too_small": bool(short) or 2 * steady > seeds,
    }
    return data, [Section(messages.text("section.least_seeds"), header, rows, notes)]


def _comparability(new: Playability, old: Playability) -> Part:
    bench, values, reference = new.bench, new.vector(), old.vector()
    others = [bot for bot in bench.game.bots if bot != bench.player.bot]
    vectors = {"modded": values, "unmodded": reference}
    vectors |= {bot: new.on(bench.played_by(bot)).vector() for bot in others}
    names = list(vectors)
    labels = [*(messages.text(f"column.{name}") for name in names[:2]), *map(bench.label, others)]
    table = [[vector[name] for name in values] for vector in vectors.values()]
    first, second = (metrics.scores(table, normaliser) for normaliser in ("min-max", "ratio"))
    agreed, concordance = metrics.agreed_order(first, second), metrics.concordance(first, second)

    def judge(modded: Playability, unmodded: Playability) -> bool:
        return gate.passes(modded.vector(), unmodded.floors())

    verdicts = {
        "floors": [
            gate.passes(values, gate.floors_from(reference, gate.FLOOR_SHARE + d)) for d in (-100, 100)
        ],
        "regime": [judge(replace(new, width_bot=bot), replace(old, width_bot=bot)) for bot in others],
        "pool": [
            judge(new.on(a), old.on(b)) for a, b in zip(bench.pools()[1:], old.bench.pools()[1:], strict=True)
        ],
    }
    passed = judge(new, old)
    flips = {name: {"flips": found.count(not passed), "of": len(found)} for name, found in verdicts.items()}
    notes = [messages.text("concordance", share=percent(concordance))]
    notes += [messages.text("ranks_above", higher=labels[a], lower=labels[b]) for a, b in agreed]
    notes.append(
        messages.text("flips", **{name: f"{one['flips']}/{one['of']}" for name, one in flips.items()})
    )
    rows = [[label, *row, a, b] for label, row, a, b in zip(labels, table, first, second, strict=True)]
    components = [messages.text(f"component.{name}") for name in values]
    header = [*columns("configuration"), *components, "min-max", "ratio"]
    data = {"vectors": vectors, "concordance": concordance, "flips": flips}
    ranking = [[names[a], names[b]] for a, b in agreed]
    return {**data, "agreed": ranking}, [Section(messages.text("section.comparability"), header, rows, notes)]
