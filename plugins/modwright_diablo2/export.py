"""Writing tables back out, for the game."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from modwright import Refusal, SourceFile, backup_path, write_atomic

from .game import Game
from .wording import messages


def export_tables(
    game: Game,
    folder: str | PathLike[str],
    *,
    everything: bool = False,
    backed_up: Callable[[Path], object] | None = None,
) -> list[Path]:
    """Write the tables that mods brought or patched, or else `everything`, each under its own file name.

    Raises Refusal, and writes nothing, if that would replace a table that was read. Any other file that
    it changes is kept as a backup, and `backed_up` hears where.
    """
    target = Path(folder)
    tables = [game.tables[name] for name in game.tables]
    chosen = [table for table in tables if everything or table.mod or table.origins]
    # On a disk that heeds letter case, another spelling would leave the game two files for one table.
    present = {file.name.lower(): file for file in target.iterdir()} if target.is_dir() else {}
    names = (Path(table.path).name for table in chosen)
    paths = [present.get(name.lower(), target / name) for name in names]
    for path in paths:
        if path.exists() and any(Path(each).exists() and path.samefile(each) for each in game.tables.paths):
            raise Refusal(messages.text("overwrites_input", path=str(path)))
    try:
        target.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(messages.text("cannot_make_folder", path=str(target), cause=error.strerror)) from None
    for table, path in zip(chosen, paths, strict=True):
        if (backup := _back_up(path, table.data)) and backed_up:
            backed_up(backup)
        write_atomic(path, table.data)
    return paths


def _back_up(path: Path, new: bytes) -> Path | None:
    """The folder may be the game's own, with tables edited by hand."""
    try:
        if not path.is_file() or (old := path.read_bytes()) == new:
            return None
    except OSError as error:
        whole = SourceFile(str(path)).whole()
        raise Refusal(messages.finding("d2-unreadable-table", whole, cause=error.strerror)) from None
    backup = backup_path(path)
    write_atomic(backup, old)
    return backup
