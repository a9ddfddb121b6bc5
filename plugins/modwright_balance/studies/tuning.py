"""`tune`: which value gives the win rate I want?

The crossing is the last value, from the easy end, whose win rate reaches the target; bisection finds it in at
most 2 + ceil(log2(range)) evaluations. The answer is the crossing or the next value, whichever is nearer the
target, and is confirmed on fresh seeds. Drift is the spread of the answers over four pools, each at n and n/2
seeds. Resolution is the run of values whose interval holds the target, up to 12 on each side.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..bench import Bench
from ..lab import Lab, StrPath
from ..methods.crossing import Span, resolution
from ..methods.intervals import per_mille
from ..protocol import Axis
from ..reports.figures import columns, percent, rate_interval, span_text
from ..reports.report import Report, Section, report
from ..running.variant import patch_text
from ..wording import messages
from .dial import dial
from .saving import files_to_save, save_patch

RESOLUTION_REACH = 12
"""The most values that are tried on each side of the answer."""


def tune(
    lab: Lab,
    axis: Axis | None = None,
    *,
    win_rate: int = 500,
    low: int | None = None,
    high: int | None = None,
    seeds: int = 400,
    pool: str = "default",
    bot: str | None = None,
    taking: Sequence[str] = (),
    output: StrPath | None = None,
    force: bool = False,
) -> Report:
    """Bisect for the value whose win rate is nearest `win_rate` (per mille), and say how firm it is.

    `output` is a TOML file or a mod folder in which to save the answer as a patch. Outside a mod, a file
    that holds anything but patches is refused, unless `force`.
    """
    turned = dial(Bench.of(lab, seeds, pool, bot, taking), axis, low, high)
    if output is not None:
        files_to_save(turned, turned.low, Path(output), force)  # A bad place is refused before the search.
    bench, response, target = turned.bench, turned.response(), win_rate
    answer, title = response.solve(target), messages.text("section.tuned", axis=turned.label)
    data = {"axis": turned.to_data(), "target": target, "answer": answer, "files": []}
    if answer is None:
        ends = {
            end: percent(response(value)) for end, value in (("first", turned.low), ("last", turned.high))
        }
        missed = messages.text(
            "out_of_range", target=percent(target), low=turned.low, high=turned.high, **ends
        )
        missed = messages.text("axis_idle") if turned.idle((turned.low, turned.high)) else missed
        return report("tune", bench, data, [Section(title, notes=[*turned.notes, missed])], ok=False)

    evaluations, grid = len(response.seen), turned.high - turned.low + 1
    reversals = response.reversals(response.cross(target) or 0, target)
    reach = Span(max(turned.low, answer - RESOLUTION_REACH), min(turned.high, answer + RESOLUTION_REACH))
    alike = resolution(lambda value: turned.sample(value).rate, answer, target, reach)
    rate, confirmed = (turned.on(fresh).sample(answer).rate for fresh in (bench, bench.fresh()))
    repeats = [
        {"pool": other.pool, "seeds": count, "answer": turned.on(other.sized(count)).response().solve(target)}
        for other in bench.pools()
        for count in (seeds, max(1, seeds // 2))
    ]
    answers = [found for repeat in repeats if isinstance(found := repeat["answer"], int)]
    drift, cost = max(answers) - min(answers), per_mille(evaluations, grid)
    data |= {"rate": rate, "fresh_rate": confirmed, "resolution": alike, "reversals": reversals}
    data |= {"drift": drift, "repeats": repeats, "evaluations": evaluations, "cost": cost}
    data["patch"] = patch_text(turned.axis, "set", answer)

    rates = {"rate": percent(rate.value), "interval": rate_interval(rate), "fresh": percent(confirmed.value)}
    notes = [*turned.notes, messages.text("answer", path=turned.axis.path, value=answer, **rates)]
    key = "resolution" if rate.holds(target) else "too_coarse"
    notes.append(messages.text(key, span=span_text(alike), target=percent(target)))
    if reversals:
        notes.append(messages.text("reversals", values=reversals))
    notes.append(messages.text("cost", evaluations=evaluations, grid=grid))
    if output is not None:
        data["files"] = saved = [file.as_posix() for file in save_patch(turned, answer, Path(output), force)]
        notes.append(messages.text("saved", path=saved[-1]))
    chart = turned.curve(
        "search", response.seen, markers=[(answer, messages.text("marker.answer", value=answer))]
    )
    rows = [["-" if cell is None else cell for cell in repeat.values()] for repeat in repeats]
    drifted = [messages.text("drift", drift=drift)]
    sections = [
        Section(title, notes=notes, charts=[chart]),
        Section(messages.text("section.drift"), columns("pool", "seeds", "answer"), rows, drifted),
    ]
    return report("tune", bench, data, sections)
