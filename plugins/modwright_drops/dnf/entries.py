"""A game's drop files as the entries that a mod would write in TOML."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from modwright import ImportedEntry, Place

from ..modes import Modes
from ..records import BALANCE_KEYS, Balance, Pair, Record, source_kind
from .files import DropFiles
from .script import whole
from .table import ATTEMPTS, CAP, ITEM, JOB, LEVEL_MAX, LEVEL_MIN, MODE, RATES, SOURCE_ID, list_tag

LIST_PREFIX = "list-"
_FIELD_OF_KEY = {
    "source": SOURCE_ID,
    "item": ITEM,
    "rates": RATES,
    "attempts": ATTEMPTS,
    "cap": CAP,
    "level_min": LEVEL_MIN,
    "level_max": LEVEL_MAX,
    "job": JOB,
    "mode": MODE,
}


def entries_of(files: DropFiles) -> Iterator[ImportedEntry]:
    """Rules, then lists, then balance, each in the order of its file."""
    script = files.table.script
    unregistered: dict[int, Place] = {}
    for record, span in zip(files.records, files.table.spans, strict=True):
        place = script.place(span.first)
        locate = partial(_locate, files, span.first)
        yield ImportedEntry("drop_rule", record.id, rule_data(record, files.modes), place, locate)
        unregistered |= {number: place for number in record.lists if number not in files.lists}
    for number, file in files.lists.items():
        if file.script is not None:
            data, place = {"list": list_data(file.entries or ())}, file.script.place(list_tag(file.script))
            yield ImportedEntry("drop_list", f"{LIST_PREFIX}{number}", data, place)
        elif files.index is not None:
            place = files.index.place(file.token)
            yield ImportedEntry("drop_list", f"{LIST_PREFIX}{number}", {"missing": True}, place)
    # The game passes over an id that its index lacks, which is what an empty list does.
    for number, place in unregistered.items():
        yield ImportedEntry("drop_list", f"{LIST_PREFIX}{number}", {}, place)
    for id, triple in balance_data(files.table.balance).items():
        yield ImportedEntry("drop_balance", id, triple, script.place(files.table.balance_tags[0]))


def balance_data(rows: Iterable[Balance]) -> dict[str, dict[str, int]]:
    """The triples by the ids that a mod knows them by."""
    seen: Counter[int] = Counter()
    data = {}
    for row in rows:
        seen[row[0]] += 1
        id = f"balance-{row[0]}" + (f"#{seen[row[0]]}" if seen[row[0]] > 1 else "")
        data[id] = dict(zip(BALANCE_KEYS, row, strict=True))
    return data


def rule_data(record: Record, modes: Modes) -> dict[str, Any]:
    """A record with its numbers as the game takes them: floats cut, and a count below 0 as 0."""
    mode = modes.get(record.mode)
    return {
        "source": record.source_id,
        "source_type": source_kind(record.source_type),
        "mode": mode.name if mode else record.mode,
        "item": record.item,
        "list": list_data(record.entries),
        "lists": [f"{LIST_PREFIX}{number}" for number in record.lists],
        "rates": [max(0, whole(rate)) for rate in record.rates],
        "attempts": [max(0, count) for count in record.attempts],
        "cap": max(0, record.cap),
        "level_min": record.level_min,
        "level_max": record.level_max,
        "job": record.job,
    }


def list_data(entries: Iterable[Pair]) -> list[dict[str, int]]:
    # A negative weight is reported at its token; here it would be reported a second time.
    return [{"item": item, "weight": max(0, weight)} for item, weight in entries]


def _locate(files: DropFiles, first: int, path: tuple[str | int, ...]) -> Place | None:
    field = _FIELD_OF_KEY.get(str(path[0]))
    if field is None:
        return None
    return files.table.script.place(first + field + sum(step for step in path[1:2] if isinstance(step, int)))
