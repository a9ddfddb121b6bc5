"""What saving would change: in the files' lines, and in what each source drops."""

from __future__ import annotations

import difflib
import re
from collections import defaultdict
from dataclasses import replace
from typing import Any

from modwright import Refusal
from modwright_drops import Editor, Kill

from .session import Session
from .views import SOURCE_KINDS

_FILE_HEADING = re.compile(r"^--- (.*)\n\+\+\+ \1\n", re.MULTILINE)


def differences(session: Session) -> list[dict[str, str]]:
    """For each file, what saving would change, or else what taking up the draft that is set aside would."""
    editor = session.editor
    if not session.aside:
        diffs = _FILE_HEADING.split(editor.diff())
        labels = [label.replace("\\", "/").lower() for label in diffs[1::2]]
        return [
            {
                "path": path,
                "diff": "".join(d for at, d in zip(labels, diffs[2::2], strict=True) if at.endswith(path)),
            }
            for path in editor.changed()
        ]
    found = []
    for path, file in session.aside.items():
        now = editor.text(path) if path in editor.paths() else ""
        lines = difflib.unified_diff(now.splitlines(), file.text.splitlines(), path, path, n=2, lineterm="")
        found.append({"path": path, "diff": "\n".join(lines)})
    return found


def changed_sources(session: Session, difficulty: int, party: int) -> list[dict[str, Any]]:
    """Each source whose records or lists differ, with the items whose odds do. A pair is before and after."""
    if session.aside or not session.editor.changed():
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
    sides = [{row.item: row for row in editor.table().odds(kill).rows} for editor in editors]
    moved = []
    for item, row in (sides[0] | sides[1]).items():
        odds = [(side[item].chance, side[item].expected) if item in side else (0, 0) for side in sides]
        if odds[0] != odds[1]:
            chance, expected = zip(*odds, strict=True)
            moved.append({"name": row.name or str(item), "chance": chance, "expected": expected})
    return moved
