"""Writing tables back out, for the game."""

import shutil
from pathlib import Path

from modwright import Refusal, backup_path, write_atomic

from .tables import Tables
from .wording import messages

# A fixed name, so that the next export clears away what a killed one left.
_STAGING = ".modwright-export"


def export(tables: Tables, folder: Path, everything: bool) -> dict[str, list[Path]]:
    if folder.suffix.lower() == ".txt" and not folder.is_dir():
        raise Refusal(messages.text("export_needs_folder", path=str(folder)))
    every = [tables[name] for name in tables]
    chosen = [table for table in every if everything or table.mod or table.origins] or every
    try:
        # On a disk that heeds letter case, another spelling would leave the game two files for one table.
        present = {file.name.lower(): file for file in folder.iterdir()} if folder.is_dir() else {}
        names = {Path(table.path).name: table.data for table in chosen}
        files = {present.get(name.lower(), folder / name): data for name, data in names.items()}
        old = {path: path.read_bytes() for path in files if path.exists()}
        for path in old:
            if any(Path(each).exists() and path.samefile(each) for each in tables.paths):
                raise Refusal(messages.text("overwrites_input", path=str(path)))
        changed = {path: data for path, data in files.items() if old.get(path) != data}
        # The folder may be the game's own, with tables edited by hand.
        backups = {backup_path(path): old[path] for path in changed if path in old}
        _write_together(folder, backups | changed)
    except OSError as error:
        path = error.filename2 or error.filename or folder
        raise Refusal(messages.text("cannot_export", path=str(path), cause=error.strerror)) from None
    up_to_date = [path for path in files if path not in changed]
    return {"files": list(files), "up_to_date": up_to_date, "backups": list(backups)}


def _write_together(folder: Path, files: dict[Path, bytes]) -> None:
    """All is on the disk before the first file is replaced."""
    staging = folder / _STAGING
    shutil.rmtree(staging, ignore_errors=True)
    try:
        (staging / "old").mkdir(parents=True)
        for path, data in files.items():
            write_atomic(staging / path.name, data)
        old = {path: Path(shutil.copy2(path, staging / "old")) for path in files if path.exists()}
        _move_in(staging, list(files), old)
    except Refusal as refusal:
        raise Refusal(*refusal.reasons, messages.text("nothing_exported")) from None
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _move_in(staging: Path, paths: list[Path], old: dict[Path, Path]) -> None:
    """Windows refuses to replace a table that is open in a spreadsheet. Those before it are then put back."""
    for moved, path in enumerate(paths):
        try:
            (staging / path.name).replace(path)
        except OSError:
            # Backwards, so that the backups go last, and stay if this fails too.
            for undone in reversed(paths[:moved]):
                if undone in old:
                    old[undone].replace(undone)
                else:
                    undone.unlink()
            raise
