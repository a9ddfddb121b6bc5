"""Where a diagnostic is, as a CI service counts it."""

from __future__ import annotations

import os
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from .._diagnostics.findings import Diagnostic


class Located(NamedTuple):
    path: Path
    """Relative to the repository, else to the working folder. Absolute only on another drive."""
    member: str
    """The file's name inside `path`, if that is a zip. Its lines are not lines of `path`."""

    def label(self, diagnostic: Diagnostic) -> str:
        name = "/".join(filter(None, (self.path.as_posix(), self.member)))
        return ":".join(str(piece) for piece in (name, diagnostic.line, diagnostic.column) if piece)


class Workspace:
    """The checkout that a run reports on."""

    def __init__(self) -> None:
        self._known: dict[str, Located] = {}

    @cached_property
    def _own(self) -> Path | None:
        return _repository(Path.cwd().resolve())

    def locate(self, file: str) -> Located:
        if file not in self._known:
            path = Path(os.path.realpath(Path(file).parent), Path(file).name)
            outer = next((p for p in path.parents if p.suffix.lower() == ".zip" and p.is_file()), path)
            member = "" if outer == path else path.relative_to(outer).as_posix()
            self._known[file] = Located(self._relative(outer), member)
        return self._known[file]

    def _relative(self, path: Path) -> Path:
        # Without git, actions/checkout leaves no `.git`.
        workspace = os.environ.get("GITHUB_WORKSPACE")
        for root in (self._own or _repository(path), workspace and Path(workspace).resolve()):
            if root and path.is_relative_to(root):
                return path.relative_to(root)
        try:
            return Path(os.path.relpath(path, self._own or Path.cwd().resolve()))
        except ValueError:
            return path


def _repository(path: Path) -> Path | None:
    return next((folder for folder in (path, *path.parents) if os.path.lexists(folder / ".git")), None)
