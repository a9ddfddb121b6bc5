"""One finding for one cause, however many cells show it."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from modwright import Finding, Note

from ..wording import messages

_MOST_NOTES = 3

# By code or variant: the values of its message that tell one cause from another.
_CAUSES = {
    "d2-unknown-name": ("name",),
    "d2-unknown-property": ("name",),
    "d2-unknown-skill": ("name",),
    "d2-unknown-stat": ("name",),
    "d2-missing-string": ("name",),
    "d2-forward-reference": ("name",),
    "d2-drops-nothing": ("name",),
    "d2-stat-overflow": ("name",),
    "d2-unknown-condition": ("text",),
    "d2-not-a-number": ("column", "text"),
    "d2-ignored-cells.option": ("option",),
    "d2-ignored-cells.long_row": ("cells", "columns"),
}


def by_cause(findings: Iterable[Finding]) -> list[Finding]:
    """The first finding of each cause, with a count of its places and notes at the next few."""
    groups: dict[Hashable, list[Finding]] = {}
    for number, finding in enumerate(findings):
        groups.setdefault(_cause(finding) or number, []).append(finding)
    return [_merged(group) for group in groups.values()]


def _cause(finding: Finding) -> Hashable:
    keys = _CAUSES.get(finding.variant) or _CAUSES.get(finding.code)
    values = finding.message.values or {}
    if not keys or not all(key in values for key in keys):
        return None
    return finding.mod, finding.variant, *(values[key] for key in keys)


def _merged(group: list[Finding]) -> Finding:
    first, *others = group
    if not others:
        return first
    # The first finding's values go along, since "did you mean" reads its `name`.
    values = {**(first.message.values or {}), "fault": first.message, "places": len(group)}
    notes = [Note(messages.text("also_here"), each.place) for each in others[:_MOST_NOTES]]
    return replace(first, message=messages.text("in_places", **values), notes=(*first.notes, *notes))
