"""What is wrong with drop files that could be read."""

from collections.abc import Iterator, Sequence

from modwright import Finding

from ..modes import MAX_ATTEMPTS
from ..records import SOURCE_TYPES, Pair, Record
from ..wording import messages
from .files import DropFiles
from .script import Script
from .table import ATTEMPTS, LEVEL_MIN, MODE, Span, list_tag

_CLASSIC_MODES = (0, 1, 2)
_REPLACING_MODE = 5
_MOST_MISSING = 3


def check_files(files: DropFiles, *, for_game: bool = True) -> Iterator[Finding]:
    """With `for_game`, a mode that no game is known to load is an error; a mod may still carry it."""
    table = files.table
    for tag in table.unknown_tags:
        code = "unknown-drop-section" if table.script.kinds[tag] == "tag" else "unknown-drop-section.untagged"
        yield table.script.finding(code, tag)
    for record, span in zip(table.records, table.spans, strict=True):
        yield from _check_record(files, record, span, for_game)
    if files.index is not None:
        for token in files.repeated_ids:
            yield files.index.finding("missing-drop-list.repeated", token)
        for number, file in files.lists.items():
            if file.script is None:
                users = len(files.shared_lists[number].used_by)
                yield files.index.finding("missing-drop-list", file.token + 1, list=number, count=users)
            else:
                yield from _negative_weights(file.script, list_tag(file.script), file.entries or ())


def fold_missing_lists(findings: list[Finding]) -> list[Finding]:
    """A partial export lacks a hundred lists, and a warning for each would bury everything else."""
    missing = [finding for finding in findings if finding.variant == "missing-drop-list"]
    if len(missing) <= _MOST_MISSING:
        return findings
    others = [finding for finding in findings if finding.variant != "missing-drop-list"]
    return [*others, messages.finding("missing-drop-list.many", missing[0].place, count=len(missing))]


def _check_record(files: DropFiles, record: Record, span: Span, for_game: bool) -> Iterator[Finding]:
    script = files.table.script
    if record.source_type not in SOURCE_TYPES:
        yield script.finding("idle-drop-rule.source_type", span.first)
    if record.level_min > record.level_max:
        low, high = record.level_min, record.level_max
        yield script.finding("drop-level-gate", span.first + LEVEL_MIN, low=low, high=high)
    if record.mode not in files.modes:
        variant = "replacing" if record.mode == _REPLACING_MODE else "unloadable" if for_game else "kept"
        yield script.finding(f"unknown-drop-mode.{variant}", span.first + MODE)
        return
    if record.mode not in _CLASSIC_MODES and for_game:
        yield script.finding(
            "unknown-drop-mode.plugin", span.first + MODE, mode=files.modes[record.mode].name
        )
    if max(record.attempts) > MAX_ATTEMPTS and (record.item or record.entries or record.lists):
        yield script.finding("idle-drop-rule.attempts", span.first + ATTEMPTS, most=MAX_ATTEMPTS)
    if span.list_tag is not None:
        yield from _negative_weights(script, span.list_tag, record.entries)
        for at, number in enumerate(record.lists, span.list_tag + 1):
            if number not in files.lists:
                yield script.finding("missing-drop-list.unregistered", at)


def _negative_weights(script: Script, tag: int, entries: Sequence[Pair]) -> Iterator[Finding]:
    for row, (_, weight) in enumerate(entries):
        if weight < 0:
            yield script.finding("out-of-range.weight", tag + 2 + 2 * row)
