"""The record of what `drops apply` wrote, by which the next `apply` takes it back first.

The game's files have no room to say which mod wrote what, so the record is a JSON file beside the table or
archive. For each run it holds the mods' ids, and each changed file's text before and after.
"""

import json
import posixpath
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from modwright import Refusal

from .dnf.table import resolve_path
from .wording import messages

FORMAT = 1
# A copy of the table may have any name.
_TABLE_KEY = "table"


@dataclass(frozen=True)
class AppliedRun:
    """One `apply`. A text is None where the file did not exist."""

    mods: tuple[str, ...]
    before: dict[str, str | None]
    after: dict[str, str | None]


def record_path(table: Path) -> Path:
    return table.with_name(f"{table.name}.applied.json")


def dump_runs(runs: Sequence[AppliedRun], table_path: str) -> str:
    folder = posixpath.dirname(table_path)
    stored = []
    for run in runs:
        files = {}
        for path, before in run.before.items():
            key = _TABLE_KEY if path == table_path else posixpath.relpath(f"/{path}", f"/{folder}")
            files[key] = {"before": before, "after": run.after[path]}
        stored.append({"mods": run.mods, "files": files})
    return json.dumps({"format": FORMAT, "runs": stored}, indent=1) + "\n"


def load_runs(text: str | None, table_path: str, file: Path) -> list[AppliedRun]:
    if text is None:
        return []
    try:
        data = json.loads(text)
        if data["format"] != FORMAT:
            raise Refusal(messages.text("newer_applied_record", path=file))
        return [_load_run(run, table_path) for run in data["runs"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Refusal(messages.text("bad_applied_record", path=file)) from None


def _load_run(stored: dict[str, dict[str, dict[str, str | None]]], table_path: str) -> AppliedRun:
    run = AppliedRun(tuple(map(str, stored["mods"])), {}, {})
    for key, texts in stored["files"].items():
        path = table_path if key == _TABLE_KEY else resolve_path(posixpath.dirname(table_path), key)
        if path is None or not all(isinstance(text, str | None) for text in texts.values()):
            raise ValueError(key)
        run.before[path], run.after[path] = texts["before"], texts["after"]
    return run
