"""Telling an archive, an export folder and a lone table apart."""

from pathlib import Path

from modwright import Refusal

from ..modes import gather_modes
from ..wording import messages
from .disk import reading
from .files import DropFiles
from .folder import FolderStore
from .store import CLASSIC_STARTS, OTHER_CONTAINERS, Location, WritableStore

_ARCHIVE_STARTS = (*CLASSIC_STARTS, *OTHER_CONTAINERS)


def open_store(source: Location, encoding: str | None = None) -> WritableStore:
    """The store behind a path. An archive is known by its first bytes too, since backups are renamed."""
    with reading(source):
        if source.is_dir():
            return FolderStore(_root_above(source), encoding)
        if not source.is_file():
            raise Refusal(messages.text("no_such_source", path=source))
        with source.open("rb") as stream:
            is_archive = source.name.lower().endswith(".pvf") or stream.read(16).startswith(_ARCHIVE_STARTS)
    if is_archive:
        # Only archives need NumPy, which takes longer to import than a table does to read.
        from .packed import ArchiveStore

        return ArchiveStore(source, encoding)
    root = _root_above(source.parent)
    return FolderStore(root, encoding, table=source, in_etc=root != source.parent)


def table_file(source: Path) -> Path:
    """The file whose lock stands for all the drop files, whichever way they were named."""
    with reading(source):
        if not source.is_dir():
            return source
    store = FolderStore(_root_above(source), None)
    return store.location(store.table_path)


def read_files(source: str, encoding: str | None) -> DropFiles:
    store = open_store(Path(source), encoding)
    return DropFiles(store, store.read, gather_modes())


def _root_above(folder: Location) -> Location:
    """The game's root, if this is its `etc` folder."""
    if isinstance(folder, Path) and folder.name in ("", "..") and folder.resolve().name.lower() == "etc":
        return folder.resolve().parent
    return folder.parent if folder.name.lower() == "etc" else folder
