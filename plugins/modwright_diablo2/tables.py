"""A set of tables: folders laid one over another."""

from collections.abc import Iterable, Mapping
from importlib.resources.abc import Traversable
from os import PathLike
from pathlib import Path

from .columns import KEY_COLUMNS
from .table import Table

_NAMES = {f"{name.lower()}.txt": name for name in KEY_COLUMNS}


class Tables:
    """The game's tables by name. Each is read when it is first asked for."""

    def __init__(self, files: Mapping[str, Traversable | Table], folders: Iterable[Traversable] = ()) -> None:
        self._files = dict(files)
        self.folders = tuple(folders)
        """Where the tables came from, lowest first."""

    @classmethod
    def open(cls, folders: Iterable[str | PathLike[str]]) -> "Tables":
        """A later folder's files replace an earlier one's."""
        paths = [Path(folder) for folder in folders]
        files: dict[str, Traversable | Table] = {
            _NAMES[file.name.lower()]: file
            for path in paths
            for file in sorted(path.iterdir())
            if file.name.lower() in _NAMES
        }
        return cls(files, paths)

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def __getitem__(self, name: str) -> Table:
        """A table that the work cannot do without."""
        file = self._files[name]
        if not isinstance(file, Table):
            file = self._files[name] = Table(name, str(file), file.read_bytes())
        return file

    def optional(self, name: str) -> Table:
        """A table, or one with no rows if no folder has it."""
        return self[name] if name in self else Table(name, f"{name}.txt", b"")
