"""Lining up two versions of a long file, in time that grows in step with its length."""

from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher

_WINDOW = 2000
_CONTEXT = 2


def differing(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[range, range]]:
    """Each stretch of `old` that is not in `new`, with the stretch that takes its place."""
    at, to, old_end, new_end = 0, 0, len(old), len(new)
    while old_end and new_end and old[old_end - 1] == new[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
    while True:
        while at < old_end and to < new_end and old[at] == new[to]:
            at, to = at + 1, to + 1
        if (at, to) == (old_end, new_end):
            return
        # difflib's time grows with the square of what it is given, so it gets a window at a time.
        windows = old[at : min(at + _WINDOW, old_end)], new[to : min(to + _WINDOW, new_end)]
        steps = SequenceMatcher(None, *windows).get_opcodes()
        if steps[-1][0] != "equal" and len(steps) > 1:
            steps.pop()  # Its partners may lie beyond the window.
        for kind, old_start, old_stop, new_start, new_stop in steps:
            if kind != "equal":
                yield range(at + old_start, at + old_stop), range(to + new_start, to + new_stop)
        at, to = at + old_stop, to + new_stop


def unified_diff(label: str, old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    """The lines of a unified diff."""
    hunks: list[list[tuple[range, range]]] = []
    for gone, come in differing(old, new):
        if not hunks or gone.start - hunks[-1][-1][0].stop > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append((gone, come))
    if hunks:
        yield from (f"--- {label}", f"+++ {label}")
    for hunk in hunks:
        at = start = max(0, hunk[0][0].start - _CONTEXT)
        stop = min(len(old), hunk[-1][0].stop + _CONTEXT)
        shifts = hunk[0][1].start - hunk[0][0].start, hunk[-1][1].stop - hunk[-1][0].stop
        yield f"@@ -{_span(start, stop)} +{_span(start + shifts[0], stop + shifts[1])} @@"
        for gone, come in hunk:
            yield from (f" {line}" for line in old[at : gone.start])
            yield from (f"-{old[line]}" for line in gone)
            yield from (f"+{new[line]}" for line in come)
            at = gone.stop
        yield from (f" {line}" for line in old[at:stop])


def _span(start: int, stop: int) -> str:
    return f"{start + (stop > start)},{stop - start}"
