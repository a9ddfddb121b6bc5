"""`check --audit`: how far the joint gate's own figures can be trusted."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from typing import Any

from ..methods import gate, metrics
from ..reports.report import Section, columns, listed, percent
from ..wording import messages
from . import choices
from .playability import Playability

TOLERANCES = (25, 50, 100, 200)
Found = tuple[dict[str, Any], Section]


def audit(new: Playability, old: Playability) -> tuple[dict[str, Any], list[Section]]:
    parts = {
        "metrics": _selection(new),
        "seeds": _least_seeds(new, old),
        "comparability": _comparability(new, old),
    }
    return {name: data for name, (data, _) in parts.items()}, [section for _, section in parts.values()]


def _selection(new: Playability) -> Found:
    bench = new.bench
    names = [name for tier in choices.tiers(bench).values() for name in tier]
    samples = bench.measure([*bench.scenarios().values(), *map(bench.taking, names)])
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
    return {"kept": kept, "discrimination": sharpness, "stands_for": fates}, section


def _least_seeds(new: Playability, old: Playability) -> Found:
    seeds, vector = new.bench.seeds, cache(new.vector)
    truth, floors = vector(seeds), gate.floors_from(old.vector())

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
    data = {"least": found, "steady_verdict": steady, "pool_too_small": bool(short) or 2 * steady > seeds}
    return data, Section(messages.text("section.least_seeds"), header, rows, notes)


def _anew(measured: Playability, **changes: Any) -> Playability:
    return replace(measured, _wins_at={}, **changes)


def _comparability(new: Playability, old: Playability) -> Found:
    bench, values, reference = new.bench, new.vector(), old.vector()
    others = [bot for bot in bench.game.bots if bot != bench.bot]
    vectors = {"modded": values, "unmodded": reference}
    vectors |= {bot: _anew(new, bench=bench.played_by(bot)).vector() for bot in others}
    names = list(vectors)
    labels = [*(messages.text(f"column.{name}") for name in names[:2]), *map(bench.label, others)]
    table = [[vector[name] for name in values] for vector in vectors.values()]
    first, second = (metrics.scores(table, normaliser) for normaliser in ("min-max", "ratio"))
    agreed, concordance = metrics.agreed_order(first, second), metrics.concordance(first, second)

    def judge(**changes: Any) -> bool:
        new_side, old_side = (_anew(side, **changes) for side in (new, old))
        return gate.passes(new_side.vector(), gate.floors_from(old_side.vector()))

    verdicts = {
        "floors": [
            gate.passes(values, gate.floors_from(reference, gate.FLOOR_SHARE + d)) for d in (-100, 100)
        ],
        "regime": [judge(width_bot=bot) for bot in others],
        "pool": [
            gate.passes(_anew(new, bench=a).vector(), gate.floors_from(_anew(old, bench=b).vector()))
            for a, b in zip(bench.pools()[1:], old.bench.pools()[1:], strict=True)
        ],
    }
    passed = gate.passes(values, gate.floors_from(reference))
    flips = {name: {"flips": found.count(not passed), "of": len(found)} for name, found in verdicts.items()}
    notes = [messages.text("concordance", share=percent(concordance))]
    notes += [messages.text("ranks_above", higher=labels[a], lower=labels[b]) for a, b in agreed]
    notes.append(
        messages.text("flips", **{name: f"{one['flips']}/{one['of']}" for name, one in flips.items()})
    )
    rows = [[label, *row, a, b] for label, row, a, b in zip(labels, table, first, second, strict=True)]
    header = [
        *columns("configuration"),
        *(messages.text(f"component.{name}") for name in values),
        "min-max",
        "ratio",
    ]
    data = {"vectors": vectors, "concordance": concordance, "flips": flips}
    ranking = [[names[a], names[b]] for a, b in agreed]
    return {**data, "agreed": ranking}, Section(messages.text("section.comparability"), header, rows, notes)
