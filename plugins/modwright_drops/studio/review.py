"""What saving would change: in the files' lines, and in what each source drops."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace
from typing import Any

from modwright import Refusal
from modwright_drops import DropTable, Editor, Kill

from .session import Session
from .views import SOURCE_KINDS

_FILE_HEADING = re.compile(r"^--- (.*)\n\+\+\+ \1\n", re.MULTILINE)


def differences(session: Session) -> list[dict[str, str]]:
    """For each file, what saving would change, or else what the pending draft would if it won."""
    editor = session.with_pending() if session.pending else session.editor
    parts = _FILE_HEADING.split(editor.diff())
    diffs = dict(zip((label.replace("\\", "/").lower() for label in parts[1::2]), parts[2::2], strict=True))
    found = []
    for path in editor.changed():
        found.append({"path": path, "diff": "".join(diffs[label] for label in diffs if label.endswith(path))})
    return found


def changed_sources(session: Session, difficulty: int, party: int) -> list[dict[str, Any]]:
    """Each source whose records or lists differ, with the items whose odds do. A pair is before and after."""
    if session.pending or not session.editor.changed():
        return []
    try:
        editors = session.saved(), session.editor
        before, after = map(_by_source, editors)
        return [
            {
                "source_kind": kind,
                "source_id": id,
                "source_name": session.editor.name(kind, id),
                "records": (len(before[kind, id]), len(after[kind, id])),
                "items": _moved(editors, Kill(id, source_type=kind, difficulty=difficulty, party=party)),
            }
            for kind, id in {**after, **before}
            if before[kind, id] != after[kind, id]
        ]
    except Refusal:
        # Text that is no table still has its lines to show.
        return []


def _by_source(editor: Editor) -> dict[tuple[str, int], list[object]]:
    lists, found = editor.shared_lists(), defaultdict[tuple[str, int], list[object]](list)
    for record in editor.records():
        drawn = [lists[id].entries for id in record.lists if id in lists]
        source = SOURCE_KINDS.get(record.source_type, ""), record.source_id
        found[source].append((replace(record, index=0, line=0, id=""), drawn))
    return found


def _moved(editors: tuple[Editor, Editor], kill: Kill) -> list[dict[str, Any]]:
    items = item_odds((editors[0].table(), editors[1].table()), kill)
    return [item for item in items if len(set(zip(item["chance"], item["expected"], strict=True))) > 1]


def item_odds(tables: tuple[DropTable, DropTable], kill: Kill) -> list[dict[str, Any]]:
    """Each item of a kill, with its chance and mean count before and after."""
    sides = [{row.item: row for row in table.odds(kill).rows} for table in tables]
    items = []
    for item, row in (sides[0] | sides[1]).items():
        odds = [(side[item].chance, side[item].expected) if item in side else (0, 0) for side in sides]
        chance, expected = zip(*odds, strict=True)
        items.append({"name": row.name or str(item), "chance": chance, "expected": expected})
    return items
