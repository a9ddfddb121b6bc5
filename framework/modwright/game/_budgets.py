"""Budgets: no legal loadout may give more of an effect than the definition allows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from .._content.content import Content
from .._diagnostics.findings import Finding, Note
from .._diagnostics.source import Place
from .._diagnostics.text import Text
from .._load.manifest import BASE
from .._vocabulary.game import Budget
from ..rules._bounds.blame import errors_or_warnings, rule_place
from ..rules._bounds.counting import Timetable
from ..rules._bounds.search import Bound, Search
from ..rules._bounds.shares import Index
from ..rules._bounds.summary import Summary, summarise
from ..rules._expressions.reading import condition
from ._wording import messages

_MOST_NOTES = 8

Report = Callable[[str, Place, Text], Finding]
"""Makes the finding of a red line, given its code, a place and what happened."""


def check_budgets(content: Content, budgets: Sequence[Budget], report: Report) -> Iterator[Finding]:
    causing = [name for name, kind in content.vocabulary.effects.items() if kind.causes]
    summaries = summarise(content, [*causing, *(budget.effect for budget in budgets)])
    index = Index(summaries)
    for budget in budgets:
        yield from _uncounted(content, budget)
        yield from _check(content, index, summaries, budget, report)


def _uncounted(content: Content, budget: Budget) -> Iterator[Finding]:
    """A number under another name would leave the budget all but off."""
    arguments = content.vocabulary.effects[budget.effect].arg_types
    numbers = [name for name, wanted in arguments.items() if wanted.kind == "number"]
    if content.game and numbers and "amount" not in arguments:
        place = content.game.file.toml("red_line", budget.code, "budget", "effect")
        yield messages.finding("budget-counts-commands", place, effect=budget.effect, names=numbers)


def _check(
    content: Content, index: Index, summaries: list[Summary], budget: Budget, report: Report
) -> list[Finding]:
    timetable = Timetable(content)

    def worst(search: Search) -> Bound | None:
        bound = search.bound(budget.per, enough=budget.at_most)
        return bound if bound.at_most is None or bound.at_most > budget.at_most else None

    def may_cross(some: list[Summary]) -> bool:
        return worst(Search(timetable, Index(some), budget.effect, budget.kinds)) is not None

    search = Search(timetable, index, budget.effect, budget.kinds)
    bound = worst(search)
    if bound is None:
        return []
    finding = _finding(content, budget, bound, report)
    if finding.severity == "warning":
        return [finding]
    return errors_or_warnings(content, [finding], summaries, may_cross)


def _indexes(summary: Summary, effect: str) -> Sequence[int]:
    """The rules that give the effect; if none does, those that set others off."""
    numbered = list(zip(summary.indexes, summary.rules, strict=True))
    giving = [index for index, rule in numbered if effect in dict(rule.gives)]
    return giving or [index for index, rule in numbered if rule.causes]


def _to_change(content: Content, places: dict[str, Place]) -> Place:
    """The last mod's place. Of one mod's entries, the first gives most."""
    last = max(places.values(), key=content.rank)
    mods = [content.mods[str(place.file.mod)] for place in places.values()]
    if all(map(content.mods[str(last.file.mod)].builds_on, mods)):
        return last
    # Among unrelated mods, one that only adjusts an entry may add nothing to the sum.
    added = [place for name, place in places.items() if name.partition(":")[0] == place.file.mod != BASE]
    return max(added, key=content.rank, default=last)


def _finding(content: Content, budget: Budget, bound: Bound, report: Report) -> Finding:
    places = {each.entry.id: rule_place(each, _indexes(each, budget.effect)) for each in bound._summaries}
    last = _to_change(content, places)
    key = "over_budget" if bound.is_reached else "over_budget_unproved"
    values = {"effect": budget.effect, "per": budget.per, "limit": budget.at_most, "sum": bound.as_sum()}
    what = messages.text("unbounded" if bound.at_most is None else key, total=bound.at_most, **values)
    notes = []
    for name, part in list(bound.parts.items())[:_MOST_NOTES]:
        if places[name] is not last:
            text = messages.text(
                "sets_off" if part == 0 else "gives", id=name, part="∞" if part is None else part
            )
            notes.append(Note(text, places[name]))
    for each in bound._summaries[:_MOST_NOTES]:
        notes += _unlimited_counting(each, budget)
    return replace(report(budget.code, last, what), notes=tuple(notes))


def _unlimited_counting(summary: Summary, budget: Budget) -> list[Note]:
    """A rule that a counter holds back seems limited to its author, but not to a bound."""
    entry = summary.entry
    for index, counted in zip(summary.indexes, summary.rules, strict=True):
        test = condition(entry.value.rules[index].when)
        waits = test is not None and any(node.op == "counter" for node in test.walk())
        if waits and counted.pace.limit is None and budget.effect in dict(counted.gives):
            text = messages.text("needs_limit", id=entry.id, per=budget.per)
            return [Note(text, entry.place("rules", index, "when"))]
    return []
