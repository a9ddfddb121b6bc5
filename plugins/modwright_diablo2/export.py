"""Writing tables back out, for the game.

The files of an export are listed in `.modwright-export.json`, and only those that are unedited are replaced
without `force`. An export that fails, as on a full disk, changes no table. One that is killed leaves each
table whole, old or new, and can be run again.
"""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from modwright import Refusal
from modwright.files import guard_inside, guard_output, recover_saves, replace_files, write_atomic

from .table import Table
from .tables import Tables
from .wording import messages

# A table has no room for a mark, so this file beside the tables says which of them an export wrote.
_RECORD = ".modwright-export.json"


def export(tables: Tables, folder: Path, everything: bool, force: bool) -> dict[str, list[Path]]:
    if folder.suffix.lower() == ".txt" and not folder.is_dir():
        raise Refusal(messages.text("export_needs_folder", path=str(folder)))
    every = [tables[name] for name in tables]
    chosen = [table for table in every if everything or table.mod or table.origins] or every
    recover_saves(folder)
    try:
        files = _targets(chosen, folder)
        old = {path: path.read_bytes() for path in files if path.exists()}
        _refuse_inputs(old, tables)
        changed = {path: data for path, data in files.items() if old.get(path) != data}
        record = _read_record(folder)
        guard_inside(folder / _RECORD, folder)
        for path in changed:
            guard_inside(path, folder)
            guard_output(path, lambda file: record.get(file.name) == _digest(file.read_bytes()), force=force)
        # With backups: the folder may be the game's own, with tables edited by hand.
        backups = replace_files(changed)
    except Refusal as refusal:
        raise Refusal(*refusal.reasons, messages.text("nothing_exported")) from None
    except OSError as error:
        path = error.filename or folder
        raise Refusal(messages.text("cannot_export", path=str(path), cause=error.strerror)) from None
    digests = record | {path.name: _digest(data) for path, data in files.items()}
    if digests != record:
        write_atomic(folder / _RECORD, json.dumps(digests, indent=1).encode())
    up_to_date = [path for path in files if path not in changed]
    return {"files": list(files), "up_to_date": up_to_date, "backups": backups}


def _targets(chosen: Iterable[Table], folder: Path) -> dict[Path, bytes]:
    # On a disk that heeds letter case, another spelling would leave the game two files for one table.
    present = {file.name.lower(): file for file in folder.iterdir()} if folder.is_dir() else {}
    by_name = {Path(table.path).name: table.data for table in chosen}
    return {present.get(name.lower(), folder / name): data for name, data in by_name.items()}


def _refuse_inputs(paths: Iterable[Path], tables: Tables) -> None:
    for path in paths:
        if any(Path(each).exists() and path.samefile(each) for each in tables.paths):
            raise Refusal(messages.text("overwrites_input", path=str(path)))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read_record(folder: Path) -> dict[str, str]:
    """Without a readable record, no file counts as an earlier export's."""
    try:
        record = json.loads((folder / _RECORD).read_bytes())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}
