"""What git ignores in a mod's folder. It is read without git, which a modder may not have."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from pathspec import GitIgnoreSpec


class GitIgnore:
    """The `.gitignore` files in a mod, and those above it in its repository."""

    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        self._specs: dict[Path, GitIgnoreSpec] = {}
        folders = (self._root, *self._root.parents)
        self._top = next((folder for folder in folders if (folder / ".git").exists()), self._root)
        if self._top != self._root and self.ignores("mod.toml"):
            # The mod is no part of that repository, so its rules say nothing of the mod's files.
            self._top = self._root

    def ignores(self, name: str) -> bool:
        """As in git, nothing below an ignored folder can be taken back."""
        file = self._root / name
        folders = [folder for folder in file.parents if self._top in folder.parents]
        return any(self._matches(folder, "/") for folder in folders) or self._matches(file, "")

    def _matches(self, path: Path, ending: str) -> bool:
        # The nearest file that has a word on it decides.
        for folder in path.parents:
            verdict = self._spec(folder).check_file(path.relative_to(folder).as_posix() + ending).include
            if verdict is not None or folder == self._top:
                return bool(verdict)
        return False

    def _spec(self, folder: Path) -> GitIgnoreSpec:
        if folder not in self._specs:
            lines = []
            for file in (folder / ".git/info/exclude", folder / ".gitignore"):
                if file.is_file():
                    lines += file.read_text("utf-8-sig", errors="surrogateescape").splitlines()
            self._specs[folder] = read_patterns(lines)
        return self._specs[folder]


def read_patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    """As in git, a line that is no pattern matches nothing."""
    return GitIgnoreSpec.from_lines(filter(_is_pattern, lines))


def _is_pattern(line: str) -> bool:
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True
