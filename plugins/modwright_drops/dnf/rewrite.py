"""Turning changes to records, lists and balance into new text."""

import math
from collections.abc import Iterable, Mapping, Sequence

from modwright import Refusal

from ..changes import Change, parts_of
from ..modes import MILLION, DropMode, unknown_mode
from ..records import BALANCE_KEYS, Record
from ..rolling import exact_factor
from ..wording import messages
from . import table as layout
from .files import DropFiles
from .script import INT_MAX, INT_MIN, Number, Script, whole
from .splice import Row, Splicer, block_lines, row_text
from .table import BALANCE, FIELDS, LIST, list_tag

_NEW_RECORD = (0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, -1, 0)


def update_records(files: DropFiles, changes: Mapping[int, Change]) -> str:
    """The table with each change made to the record of that index."""
    splicer = Splicer(files.table.script)
    for index, change in changes.items():
        record, span = files.records[index], files.table.spans[index]
        _check_levels(change, record.level_min, record.level_max)
        for field, value in _fields(change, record.rates).items():
            splicer.set_number(span.first + field, value)
        if parts_of(change) & {"mode", "list"}:
            _update_mode_and_list(splicer, files, index, change)
    return splicer.result()


def _update_mode_and_list(splicer: Splicer, files: DropFiles, index: int, change: Change) -> None:
    record, span = files.records[index], files.table.spans[index]
    old = files.modes[record.mode]
    new = old if change.mode is None else writable_mode(files, change.mode)
    splicer.set_number(span.first + layout.MODE, new.number or 0)
    rows = _list_rows(files, new, change, record)
    if new.reads == old.reads:
        if span.list_tag is not None and "list" in parts_of(change):
            splicer.set_rows(span.list_tag, 2 if new.reads == "list" else 1, rows)
        return
    if old.reads == "item" and span.list_tag is not None:
        raise Refusal(messages.text("stray_list", index=index))
    if new.reads != "item":
        indent = splicer.indent(span.first)[:1] + "\t"
        splicer.insert_after(span.first + FIELDS - 1, block_lines(LIST, rows), indent)
    if span.list_tag is not None:
        splicer.delete(span.list_tag, files.table.script.closers[span.list_tag])


def add_records(files: DropFiles, changes: Sequence[Change]) -> str:
    """The table with new records at its end."""
    lines = []
    for change in changes:
        mode = writable_mode(files, change.mode if change.mode is not None else _implied_mode(change))
        if change.source_id is None:
            raise Refusal(messages.text("needs_source"))
        if "structure" not in mode.editable:
            raise Refusal(messages.text("mode_not_editable", mode=mode.number))
        if {"item": change.item, "list": change.entries, "lists": change.lists}[mode.reads] is None:
            raise Refusal(messages.text(f"needs_{mode.reads}"))
        _check_levels(change, 0, 0)
        # Left at 1, the cap would quietly undo the attempts that were asked for.
        fields = {layout.CAP: max([1, *change.attempts.values()]), layout.MODE: mode.number or 0}
        given = fields | _fields(change, ())
        rows = _list_rows(files, mode, change, None)
        lines.append(row_text([given.get(field, value) for field, value in enumerate(_NEW_RECORD)]))
        lines += [f"\t{line}" for line in block_lines(LIST, rows) if mode.reads != "item"]
    splicer = Splicer(files.table.script)
    splicer.insert_after(files.table.script.closers[files.table.table_tags[-1]] - 1, lines, "\t")
    return splicer.result()


def copy_records(files: DropFiles, indexes: Iterable[int]) -> str:
    """The table with each of these records followed by its copy."""
    script, splicer = files.table.script, Splicer(files.table.script)
    for index in indexes:
        first, last, _ = files.table.spans[index]
        splicer.insert_after(
            last, [script.text[script.starts[first] : script.end(last)]], splicer.indent(first)
        )
    return splicer.result()


def remove_records(files: DropFiles, indexes: Iterable[int]) -> str:
    """The table without these records and the sections attached to them."""
    splicer = Splicer(files.table.script)
    for index in indexes:
        splicer.delete(*files.table.spans[index][:2])
    return splicer.result()


def set_balance(table: layout.Table, rows: Sequence[Row]) -> str:
    """The table with these balance triples. They fill its sections in order, the last taking the rest."""
    script, splicer = table.script, Splicer(table.script)
    rows = _checked_rows(rows, dict.fromkeys(BALANCE_KEYS, INT_MIN))
    tags = table.balance_tags
    if not tags and rows:
        splicer.insert_after(script.closers[table.table_tags[-1]], ["", *block_lines(BALANCE, rows)], "")
    for tag in tags:
        count = len(rows) if tag == tags[-1] else (script.closers[tag] - tag - 1) // 3
        splicer.set_rows(tag, 3, rows[:count])
        rows = rows[count:]
    return splicer.result()


def set_list(script: Script, entries: Sequence[Row]) -> str:
    """A shared list's file with these entries."""
    splicer = Splicer(script)
    splicer.set_rows(list_tag(script), 2, _checked_pairs(entries))
    return splicer.result()


def new_list(entries: Sequence[Row], newline: str) -> str:
    return newline.join(["#PVF_File", "", *block_lines(LIST, _checked_pairs(entries)), ""])


def register_list(index: str | None, number: int, path: str, newline: str) -> str:
    """The index with one more entry."""
    text = f"#PVF_File{newline}{newline}" if index is None else index
    gap = "" if not text or text.endswith(("\n", "\r")) else newline
    return f"{text}{gap}{_checked('list', number, 0)}{newline}`{path}`{newline}"


def _implied_mode(change: Change) -> int:
    return 1 if change.entries is not None else 2 if change.lists is not None else 0


def writable_mode(files: DropFiles, key: int | str) -> DropMode:
    """The mode of that number or name, if a game's table can hold it."""
    mode = files.modes.get(key)
    if mode is None and isinstance(key, str):
        raise Refusal(unknown_mode(key, files.modes))
    if mode is None or mode.number is None:
        raise Refusal(messages.text("mode_not_editable", mode=key))
    return mode


def _fields(change: Change, old_rates: Sequence[Number]) -> dict[int, Number]:
    """The values that a change gives, by field."""
    given = [
        (layout.SOURCE_ID, "source_id", change.source_id, INT_MIN),
        (layout.ITEM, "item", change.item, INT_MIN),
        (layout.CAP, "cap", change.cap, 0),
        (layout.LEVEL_MIN, "level_min", change.level_min, 0),
        (layout.LEVEL_MAX, "level_max", change.level_max, 0),
        (layout.JOB, "job", change.job, -1),
    ]
    fields: dict[int, Number] = {
        field: _checked(name, value, low) for field, name, value, low in given if value is not None
    }
    if change.source_type is not None:
        fields[layout.SOURCE_TYPE] = _checked("source_type", change.source_type, 0, 1)
    if change.times is not None:
        if change.rates:
            raise Refusal(messages.text("rates_or_times"))
        factor = exact_factor(change.times)
        for field, rate in enumerate(old_rates, layout.RATES):
            old, new = (min(MILLION, max(0, math.floor(whole(rate) * by))) for by in (1, factor))
            # A rate that would act as it did keeps its spelling.
            fields[field] = rate if new == old else new
    for difficulty, rate in change.rates.items():
        field = layout.RATES + _checked("difficulty", difficulty, 0, 4)
        # A form sends back the rates that it showed, floats and all.
        if not old_rates or rate != old_rates[difficulty]:
            fields[field] = _checked("rate", rate, 0)
    for party, count in change.attempts.items():
        fields[layout.ATTEMPTS + _checked("party", party, 1, 4) - 1] = _checked("attempts", count, 0)
    return fields


def _check_levels(change: Change, low: int, high: int) -> None:
    low = low if change.level_min is None else _checked("level_min", change.level_min, 0)
    high = high if change.level_max is None else _checked("level_max", change.level_max, 0)
    if "levels" in parts_of(change) and low > high:
        raise Refusal(messages.finding("drop-level-gate", None, low=low, high=high))


def _list_rows(files: DropFiles, mode: DropMode, change: Change, record: Record | None) -> Sequence[Row]:
    """What the record's `[list]` is to hold."""
    for key, given in (("list", change.entries), ("lists", change.lists)):
        if given is not None and mode.reads != key:
            raise Refusal(messages.text(f"mode_has_no_{key}", mode=mode.name))
    if mode.reads != "lists":
        return _checked_pairs(change.entries or ())
    rows = _checked_rows([[number] for number in change.lists or ()], {"list": INT_MIN})
    for number in change.lists or ():
        if number not in files.lists and not (record and number in record.lists):
            raise Refusal(messages.text("no_such_list", list=number))
    return rows


def _checked_pairs(entries: Sequence[Row]) -> Sequence[Row]:
    return _checked_rows(entries, {"item": INT_MIN, "weight": 0})


def _checked_rows(rows: Sequence[Row], lowest: Mapping[str, int]) -> Sequence[Row]:
    if any(len(row) != len(lowest) for row in rows):
        raise Refusal(messages.text("bad_row", columns=list(lowest)))
    return [
        [_checked(name, value, lowest[name]) for name, value in zip(lowest, row, strict=True)] for row in rows
    ]


def _checked(name: str, value: object, low: int, high: int = INT_MAX) -> int:
    if type(value) is not int or not low <= value <= high:
        raise Refusal(messages.text("bad_value", name=name, value=str(value), low=low, high=high))
    return value
