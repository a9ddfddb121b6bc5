"""The grammar of the drop table, of its index of shared lists, and of a list file."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from modwright import Finding, Refusal

from ..modes import EDITABLE_WITHOUT_HANDLER, Modes
from ..records import SOURCE_TYPES, Balance, Pair, Record, source_kind
from ..wording import messages
from .script import Number, Script, whole

TABLE, BALANCE, LIST = "[independent drop]", "[dungeon drop rate balance]", "[list]"

FIELDS = 17
SOURCE_TYPE, SOURCE_ID, ITEM, RATES, ATTEMPTS, CAP = 0, 1, 2, 3, 8, 12
LEVEL_MIN, LEVEL_MAX, JOB, MODE = 13, 14, 15, 16


class Span(NamedTuple):
    """The tokens of a record: its first, its last, and its `[list]` tag if it has one."""

    first: int
    last: int
    list_tag: int | None


@dataclass
class Table:
    """A parsed table. It is whole only if it has no `faults`."""

    script: Script
    records: list[Record] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    balance: list[Balance] = field(default_factory=list)
    table_tags: list[int] = field(default_factory=list)
    balance_tags: list[int] = field(default_factory=list)
    unknown_tags: list[int] = field(default_factory=list)
    """The sections that hold values and that the classic server does not know."""
    faults: list[Finding] = field(default_factory=list)


def parse_table(script: Script, modes: Modes) -> Table:
    """Read a table, going on after a fault so that all of them are told at once."""
    return _TableReader(script, modes).read()


class _TableReader:
    def __init__(self, script: Script, modes: Modes) -> None:
        self.script, self.modes = script, modes
        self.table = Table(script)
        self.seen: Counter[str] = Counter()

    def read(self) -> Table:
        script, table, token = self.script, self.table, 0
        while token < len(script):
            tag = script.texts[token]
            if tag not in (TABLE, BALANCE):
                token = self._pass_over(token, len(script), known=False) + 1
                continue
            try:
                if tag == TABLE:
                    table.table_tags.append(token)
                    self._read_records(token + 1, _closer(script, token, len(script)))
                else:
                    table.balance_tags.append(token)
                    table.balance += [(item, gap, slope) for item, gap, slope in read_rows(script, token, 3)]
            except Refusal as refusal:
                table.faults += refusal.findings
            token = script.closers.get(token, len(script)) + 1
        if not table.table_tags:
            table.faults.append(self._no_table())
        return table

    def _no_table(self) -> Finding:
        for token in self.script.tags:
            if self.script.texts[token].lower().replace("_", " ") == TABLE:
                return self.script.finding("no-drop-table.misspelt", token)
        return messages.finding("no-drop-table.no_section", self.script.file.whole())

    def _pass_over(self, tag: int, stop: int, *, known: bool) -> int:
        """The last token of a section that is only kept. Without a closing tag it runs to the next tag."""
        script = self.script
        last = script.closers.get(tag, stop)
        if last >= stop:
            last = script.next_tag(tag) - 1
        if script.texts[tag] in ("[/list]", "[/independent drop]", "[/dungeon drop rate balance]"):
            self.table.faults.append(script.finding("unclosed-drop-section.never_opened", tag))
        elif not known and any(kind != "tag" for kind in script.kinds[tag : last + 1]):
            self.table.unknown_tags.append(tag)
        return last

    def _read_records(self, token: int, stop: int) -> None:
        script = self.script
        while token < stop:
            run_end = script.next_tag(token - 1)
            try:
                token = self._read_run(token, run_end, stop)
            except Refusal as refusal:
                self.table.faults += refusal.findings
                token = run_end
                while token < stop and script.kinds[token] == "tag":
                    token = script.closers.get(token, script.next_tag(token) - 1) + 1

    def _read_run(self, start: int, run_end: int, stop: int) -> int:
        """Read the records up to the next tag, and the sections that follow the last of them."""
        if start == run_end:
            return self._pass_over(start, stop, known=False) + 1
        numbers = self.script.numbers(start, run_end)
        if len(numbers) % FIELDS:
            suspect = start + _first_misaligned(numbers)
            raise Refusal(self.script.finding("short-drop-record", suspect, left=len(numbers) % FIELDS))
        for at in range(0, len(numbers), FIELDS):
            last = self._read_record(start + at, numbers[at : at + FIELDS], stop)
        return last + 1

    def _read_record(self, first: int, numbers: list[Number], stop: int) -> int:
        script = self.script
        fields = [number if type(number) is int else whole(number) for number in numbers]
        mode = self.modes.get(fields[MODE])
        wants_list = mode is not None and mode.reads != "item"
        last, list_tag, kept = first + FIELDS - 1, None, []
        while (tag := last + 1) < stop and script.kinds[tag] == "tag":
            if script.texts[tag] == LIST and list_tag is None:
                last, list_tag = _closer(script, tag, stop), tag
                if wants_list:
                    continue
            last = self._pass_over(tag, stop, known=mode is None)
            kept.append(script.text[script.starts[tag] : script.end(last)])

        entries: tuple[Pair, ...] = ()
        lists: tuple[int, ...] = ()
        if mode is None:
            entries = _pairs_if_any(script, list_tag)
        elif wants_list and list_tag is None:
            raise Refusal(script.finding("short-drop-record.no_list", first + MODE))
        elif list_tag is not None and mode.reads == "list":
            entries = read_pairs(script, list_tag)
        elif list_tag is not None and mode.reads == "lists":
            lists = tuple(row[0] for row in read_rows(script, list_tag, 1))

        source_type, source_id, item = fields[:RATES]
        name = f"{source_kind(source_type)}-{source_id}-{item}"
        self.seen[name] += 1
        self.table.spans.append(Span(first, last, list_tag))
        self.table.records.append(
            Record(
                index=len(self.table.records),
                id=name if self.seen[name] == 1 else f"{name}#{self.seen[name]}",
                line=script.line(first),
                source_type=source_type,
                source_id=source_id,
                item=item,
                rates=tuple(numbers[RATES:ATTEMPTS]),
                attempts=tuple(fields[ATTEMPTS:CAP]),
                cap=fields[CAP],
                level_min=fields[LEVEL_MIN],
                level_max=fields[LEVEL_MAX],
                job=fields[JOB],
                mode=fields[MODE],
                entries=entries,
                lists=lists,
                raw="\n".join(kept),
                editable=mode.editable if mode else EDITABLE_WITHOUT_HANDLER,
            )
        )
        return last


def _first_misaligned(numbers: list[Number]) -> int:
    """Where a number probably went missing or crept in. Lines mean nothing, so only the values can tell."""
    for at in range(0, len(numbers), FIELDS):
        if numbers[at] not in SOURCE_TYPES:
            return max(0, at - FIELDS)
        if at + MODE >= len(numbers) or not 0 <= numbers[at + MODE] <= 9:
            break
    return at


def _closer(script: Script, tag: int, stop: int) -> int:
    closer = script.closers.get(tag, stop)
    if closer >= stop:
        raise Refusal(script.finding("unclosed-drop-section", tag, closer=f"[/{script.texts[tag][1:]}"))
    return closer


def read_rows(script: Script, tag: int, width: int) -> list[list[int]]:
    """The numbers of a closed section, so many to a row."""
    numbers = [whole(number) for number in script.numbers(tag + 1, _closer(script, tag, len(script)))]
    if len(numbers) % width:
        code = "odd-drop-list" if width == 2 else "odd-drop-list.balance"
        raise Refusal(script.finding(code, tag, count=len(numbers)))
    return [numbers[at : at + width] for at in range(0, len(numbers), width)]


def read_pairs(script: Script, tag: int) -> tuple[Pair, ...]:
    return tuple((item, weight) for item, weight in read_rows(script, tag, 2))


def _pairs_if_any(script: Script, tag: int | None) -> tuple[Pair, ...]:
    """An unknown mode's list may hold anything; if it reads as pairs, a search should find its items."""
    try:
        return () if tag is None else read_pairs(script, tag)
    except Refusal:
        return ()


def list_tag(script: Script) -> int:
    """The `[list]` of a shared list's file."""
    for token in script.tags:
        if script.texts[token] == LIST:
            return token
    raise Refusal(messages.finding("short-drop-record.no_list_in_file", script.file.whole()))


def read_index(script: Script) -> Iterator[tuple[int, str, int]]:
    """Each id of a `.lst` file with its path as written, and the id's token."""
    for token in range(0, len(script), 2):
        [number] = script.numbers(token, token + 1)
        if script.kinds[token + 1 : token + 2] != ["string"]:
            raise Refusal(script.finding("odd-drop-list.index", token))
        yield whole(number), script.texts[token + 1][1:-1], token


def resolve_path(folder: str, written: str) -> str | None:
    """An index's path from the root, or None if it leaves the root."""
    written = written.replace("\\", "/")
    path = posixpath.normpath(posixpath.join(folder, written))
    return None if re.match(r"/|\.\.(/|\Z)", path) or ":" in path else path
