"""`endless-loop`: rules that can set each other off for ever."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..._content.content import Content
from ..._content.entry import Entry
from ..._diagnostics.findings import Finding, Note
from .._models import Ruled
from .._wording import messages
from .blame import errors_or_warnings, rule_place
from .loadouts import fits
from .summary import Summary, ruled_entries, summarise

_MOST_STEPS = 20_000


class Link(NamedTuple):
    """A rule that answers one event by causing another."""

    start: str
    end: str
    summary: Summary
    position: int
    """Among the summary's rules."""
    resets: frozenset[str] | None
    """For a rule with a limit or charges: the events that give it more firings."""


def check_loops(content: Content) -> list[Finding]:
    if not _may_circle(content):
        return []
    causing = [name for name, kind in content.vocabulary.effects.items() if kind.causes]
    summaries = summarise(content, causing)
    circles = _circles(content, summaries)
    if not circles:
        return []
    findings = [_finding(content, circle) for circle in circles]
    return errors_or_warnings(content, findings, summaries, lambda some: bool(_circles(content, some)))


def _may_circle(content: Content) -> bool:
    """A quick look that takes every rule as able to fire. Most sets need no more."""
    effects = content.vocabulary.effects
    starts = {period.starts for period in content.vocabulary.periods.values()}
    limits_last = not any(starts.intersection(kind.causes) for kind in effects.values())

    causes = {name: kind.causes for name, kind in effects.items()}

    def steps(entry: Entry[Ruled]) -> tuple[tuple[str, str], ...]:
        found = []
        for rule in entry.value.rules:
            for effect in () if rule.limit and limits_last else rule.do:
                for event in causes.get(effect.effect, ()):
                    found.append((rule.on, event))
        return tuple(found)

    reach = _reach(set().union(*content.check_each("steps", ruled_entries(content), steps)))
    return any(event in ends for event, ends in reach.items())


def _circles(content: Content, summaries: Sequence[Summary]) -> list[list[Link]]:
    """One circle through each group of events that can set each other off."""
    links = _links(content, summaries)
    unlimited = _on_circles([link for link in links if link.resets is None])
    # A limit is none if the circle itself can start the limit's period again.
    return _pick(unlimited) or _pick(_without_lasting_limits(links))


def _links(content: Content, summaries: Sequence[Summary]) -> list[Link]:
    resets: dict[str, frozenset[str]] = {}
    outer: list[str] = []
    for name, period in content.vocabulary.periods.items():
        outer.append(period.starts)
        resets[name] = frozenset(outer)
    links = []
    for summary in summaries:
        earns = summary.charges and any(rule.earns for rule in summary.rules)
        for position, rule in enumerate(summary.rules):
            per = rule.pace.limit_per
            if per is None and summary.charges and rule.costs_charge and not earns:
                per = summary.charges[1]
            for event, _ in rule.causes:
                links.append(Link(rule.pace.on, event, summary, position, resets[per] if per else None))
    return links


def _reach(links: Iterable[Link | tuple[str, str]]) -> dict[str, set[str]]:
    """The events that each can lead to."""
    reach: dict[str, set[str]] = {}
    for start, end, *_ in links:
        reach.setdefault(start, set()).add(end)
    for middle, onward in reach.items():
        for ends in reach.values():
            if middle in ends:
                ends |= onward
    return reach


def _on_circles(links: list[Link]) -> list[Link]:
    reach = _reach(links)
    return [link for link in links if link.start in reach.get(link.end, ())]


def _without_lasting_limits(links: list[Link]) -> list[Link]:
    while True:
        reach = _reach(links)
        endless = {event for start, ends in reach.items() if start in ends for event in ends}
        kept = [link for link in links if link.resets is None or link.resets & endless]
        if len(kept) == len(links):
            return _on_circles(links)
        links = kept


def _pick(links: list[Link]) -> list[list[Link]]:
    reach = _reach(links)
    onward: dict[str, list[Link]] = {}
    for link in links:
        onward.setdefault(link.start, []).append(link)
    circles = []
    covered: set[str] = set()
    for event in onward:
        circle = None if event in covered else _circle_from(event, onward)
        if circle:
            circles.append(circle)
            covered |= reach[event]
    return circles


def _circle_from(event: str, onward: dict[str, list[Link]]) -> list[Link] | None:
    """The shortest that one player can carry. If the search is cut short, any will do."""
    for must_fit in (True, False):
        paths: list[list[Link]] = [[]]
        seen = set()
        for path in paths:
            for link in onward.get(path[-1].end if path else event, ()):
                carried = frozenset(each.summary for each in (*path, link)) if must_fit else frozenset()
                if (link.end, carried) in seen or not fits(carried):
                    continue
                if link.end == event:
                    return [*path, link]
                seen.add((link.end, carried))
                paths.append([*path, link])
            if len(paths) > _MOST_STEPS:
                break
        else:
            return None
    return None


def _finding(content: Content, circle: list[Link]) -> Finding:
    places = [rule_place(link.summary, [link.summary.indexes[link.position]]) for link in circle]
    last = max(reversed(places), key=content.rank)
    steps = [circle[0].start]
    notes = []
    for link, place in zip(circle, places, strict=True):
        entry_id = link.summary.entry.id
        steps += [entry_id, link.end]
        if place is not last:
            notes.append(Note(messages.text("link", id=entry_id, start=link.start, end=link.end), place))
    key = "endless-loop.restarted" if any(link.resets for link in circle) else "endless-loop"
    periods = list(content.vocabulary.periods)
    return messages.finding(
        key, last, notes=notes, circle=" → ".join(steps), per=periods[-1] if periods else "…"
    )
