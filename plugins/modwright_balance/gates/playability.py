"""The `playability` gate: each component of the vector keeps most of the unmodded game's value."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ..methods import gate
from ..reports.figures import listed, percent, points
from ..wording import messages
from .question import Outcome, Status, not_played
from .vector import Playability

GATE = "playability"


def playability(new: Playability, old: Playability, full: bool) -> list[Outcome]:
    judge = _whole if full else _as_needed
    outcomes = [judge(name, new, old) for name in old.components if name in new.components]
    at_risk = [one for one in outcomes if one.figures.get("floor")]
    if tightest := min(at_risk, key=lambda one: one.figures["margin"], default=None):
        words = listed([tightest.words, messages.text("gate.tightest")])
        marked = tightest._replace(words=words, figures={**tightest.figures, "tightest": True})
        outcomes[outcomes.index(tightest)] = marked
    return outcomes


def _as_needed(name: str, new: Playability, old: Playability) -> Outcome:
    now, before = new.reads(name), old.reads(name)
    if now == before:
        return not_played(GATE, name)
    unchanged = [part for part in now if now[part] == before.get(part)]
    if unchanged and now.keys() == before.keys():
        return _by_parts(name, new, old, [part for part in now if part not in unchanged], unchanged)
    if not gate.floor_from(old.value(name)):
        words = messages.text("gate.floorless", what=messages.text(f"component.{name}"))
        return Outcome(GATE, name, "pass", words, {"floor": 0})
    return _whole(name, new, old)


def _by_parts(
    name: str, new: Playability, old: Playability, changed: Sequence[Hashable], unchanged: Sequence[Hashable]
) -> Outcome:
    """The unchanged parts count alike on both sides, so they are played only if the verdict turns on them."""

    def falls_short(count: int, before: int) -> bool:
        def short_with(others: int) -> bool:
            return new.share(name, count + others) < gate.floor_from(old.share(name, before + others))

        # The more of the others count, the less a loss weighs.
        return count < before and (short_with(len(unchanged)) or short_with(old.count(name, unchanged)))

    count, before = new.count(name, changed), old.count(name, changed)
    status: Status = "pass"
    if falls_short(count, before):
        again = falls_short(new.fresh().count(name, changed), old.fresh().count(name, changed))
        status = "fail" if again else "warning"
    figures = {"count": count, "before": before, "of": len(changed)}
    words = messages.text(f"gate.{name}_parts", what=messages.text(f"component.{name}"), **figures)
    if status != "pass":
        words = messages.text("gate.under_floor", words=words, share=percent(gate.FLOOR_SHARE))
    return Outcome(GATE, name, status, words, figures)


def _whole(name: str, new: Playability, old: Playability) -> Outcome:
    value, floor = new.value(name), gate.floor_from(old.value(name))
    status: Status = "pass"
    if value < floor:
        again = new.fresh().value(name) < gate.floor_from(old.fresh().value(name))
        status = "fail" if again else "warning"
    figures = {"value": value, "floor": floor}
    margin = gate.margin(value, floor)
    key, what = "gate.floor" if floor else "gate.no_floor", messages.text(f"component.{name}")
    words = messages.text(key, what=what, margin=points(margin), **figures)
    return Outcome(GATE, name, status, words, {**figures, "margin": margin, "tightest": False})
