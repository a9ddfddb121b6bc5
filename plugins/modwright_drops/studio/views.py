"""What the page shows of a draft, as plain data."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from typing import Any

from modwright import Refusal
from modwright_drops import Editor, Record, SharedList

from ..spelling import folded
from .session import Session

SOURCE_KINDS = {0: "monster", 1: "apc"}
RATE_SCALE = 1_000_000
_SUGGESTIONS = 50


def state(session: Session, lang: str) -> dict[str, Any]:
    editor = session.editor
    try:
        counts = {"records": len(editor.records()), "lists": len(editor.shared_lists())}
    except Refusal:
        counts = None
    severities = [finding.severity for finding in (*editor.findings(), *editor.name_warnings)]
    notices, session.notices = session.notices, []
    return {
        "session": session.id,
        "revision": editor.revision,
        "name": session.source.resolve().name,
        "is_sample": session.is_sample,
        "can_save": session.can_save,
        "can_undo": editor.can_undo,
        "can_redo": editor.can_redo,
        "paths": editor.paths(),
        "changed": editor.changed(),
        "kept": {path: dict(file) for path, file in session.kept().items()},
        "pending": bool(session.pending),
        "conflicts": [conflict._asdict() for conflict in session.conflicts],
        "unreadable": session.unreadable.render(lang) if session.unreadable else None,
        "notices": notices,
        "counts": counts,
        "errors": severities.count("error"),
        "problems": len(severities),
        "modes": [
            {"number": number, "name": mode.name, "reads": mode.reads}
            for number, mode in editor.modes.items()
        ],
    }


def source_of(editor: Editor, record: Record) -> dict[str, Any]:
    kind = SOURCE_KINDS.get(record.source_type, "")
    return {
        "source_kind": kind,
        "source_id": record.source_id,
        "source_name": editor.name(kind, record.source_id),
    }


def row(editor: Editor, record: Record) -> dict[str, Any]:
    """A line of the record list."""
    item = record.entries[0][0] if record.entries else record.item
    return {
        "index": record.index,
        "line": record.line,
        **source_of(editor, record),
        "mode": record.mode,
        "item": item,
        "item_name": editor.name("item", item),
        "best": _chance(max(record.rates)),
        "entries": len(record.entries),
        "lists": record.lists,
    }


def detail(editor: Editor, record: Record) -> dict[str, Any]:
    mode, lists = editor.modes.get(record.mode), editor.shared_lists()
    pool = [*record.entries, *(p for id in record.lists if id in lists for p in lists[id].entries or ())]
    return {
        **asdict(record),
        "editable": sorted(record.editable),
        **source_of(editor, record),
        "reads": mode and mode.reads,
        # What the rates of a mode without a handler are out of is unknown.
        "chances": mode and list(map(_chance, record.rates)),
        "shares": shares(record.entries),
        "pool": list(dict.fromkeys(item for item, weight in pool if weight > 0)),
        "names": item_names(editor, [record.item, *(item for item, _ in pool)]),
        "shared": [list_row(shared) for shared in lists.values()] if mode else [],
    }


def _chance(rate: float) -> float:
    return min(1, max(0, int(rate)) / RATE_SCALE)


def list_row(shared: SharedList) -> dict[str, Any]:
    size = None if shared.entries is None else len(shared.entries)
    return {"id": shared.id, "path": shared.path, "size": size, "users": len(shared.used_by)}


def shares(entries: Sequence[tuple[int, int]]) -> list[float]:
    total = sum(weight for _, weight in entries)
    return [weight / total if total > 0 else 0 for _, weight in entries]


def item_names(editor: Editor, items: Iterable[int]) -> dict[int, str]:
    return {item: editor.name("item", item) for item in items}


def suggestions(editor: Editor, kind: str, typed: str) -> list[tuple[int, str, bool]]:
    """Ids and names that fit what was typed, those that the table already uses first.

    With each, whether what was typed is its whole name.
    """
    wanted = folded(typed.strip())
    ids = dict.fromkeys([*_used_ids(editor, kind), *editor.known_ids(kind)])
    if wanted.isdecimal():
        # A name may cost the reading of a script, so digits are matched with ids alone.
        found = (id for id in ids if str(id).startswith(wanted))
    else:
        found = (id for id in ids if wanted in folded(editor.name(kind, id)))
    names = {id: editor.name(kind, id) for id in islice(found, _SUGGESTIONS)}
    return [(id, name, bool(wanted) and folded(name) == wanted) for id, name in names.items()]


def _used_ids(editor: Editor, kind: str) -> Iterator[int]:
    for record in editor.records():
        if kind == "item":
            yield from filter(None, (record.item, *(item for item, _ in record.entries)))
        elif SOURCE_KINDS.get(record.source_type) == kind:
            yield record.source_id
