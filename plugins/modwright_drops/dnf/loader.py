"""The `dnf-drops` loader.

An archive inside a mod is read as code page 950, unless `--encoding` or `load(options={"drops_encoding":
...})` says otherwise.
"""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass

from modwright import Imported, ImportRequest

from ..modes import gather_modes
from .checks import check_files, fold_missing_lists
from .entries import entries_of
from .files import DropFiles
from .names import Names
from .opening import open_store
from .store import Location, Store

LOADER = "dnf-drops"


@dataclass(frozen=True)
class ImportedTable:
    """What the loader leaves in `Imported.data`."""

    path: Location
    store: Store
    files: DropFiles
    names: Names
    covers: frozenset[str]
    """The mods whose tables this one lies over, and so takes out of play."""


def load(request: ImportRequest) -> Imported:
    store: Store = open_store(request.path, request.options.get("drops_encoding"))
    if request.below:
        store = _Overlay([store, *(imported.data.store for imported in reversed(request.below))])
    files = DropFiles(store, store.read, gather_modes(request.plugins))
    covers = frozenset(imported.mod for imported in request.below) - {request.mod}
    return Imported(
        entries=list(entries_of(files)),
        findings=fold_missing_lists(list(check_files(files, for_game=False))),
        data=ImportedTable(request.path, store, files, Names(store), covers),
    )


class _Overlay(Store):
    """Reads each file from the first store that has it, since a mod ships only the files it changed."""

    def __init__(self, stores: Sequence[Store]) -> None:
        super().__init__(stores[0].name, stores[0].encoding)
        self._stores = stores
        self._labels: dict[str, str] = {}

    def read(self, path: str) -> str | None:
        for store in self._stores:
            there = store.table_path
            if path != self.table_path:
                there = path if posixpath.dirname(store.table_path) else path.removeprefix("etc/")
            if (text := store.read(there)) is not None:
                self._labels[path] = store.label(there)
                return text
        return None

    def label(self, path: str) -> str:
        return self._labels.get(path) or super().label(path)
