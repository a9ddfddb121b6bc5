"""What git ignores in a mod's folder. It is read without git, which a modder may not have."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from modwright import Refusal, SourceFile

from .wording import messages

Spelling = Callable[[str], str]


class GitIgnore:
    """The `.gitignore` files in a mod, and those above it in its repository."""

    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        self._specs: dict[tuple[Path, Spelling], GitIgnoreSpec] = {}
        folders = (self._root, *self._root.parents)
        self._top = next((folder for folder in folders if (folder / ".git").exists()), self._root)
        if self._top != self._root and self.ignores("mod.toml"):
            # The mod is no part of that repository, so its rules say nothing of the mod's files.
            self._top = self._root

    def ignores(self, name: str) -> bool:
        """Whether git would on any system: on Windows and macOS, it takes no notice of letter case."""
        return self._ignores(self._root / name, str) or self._ignores(self._root / name, _folded)

    def _ignores(self, file: Path, spelt: Spelling) -> bool:
        # As in git, nothing below an ignored folder can be taken back.
        folders = [folder for folder in file.parents if self._top in folder.parents]
        return any(self._matches(folder, "/", spelt) for folder in folders) or self._matches(file, "", spelt)

    def _matches(self, path: Path, ending: str, spelt: Spelling) -> bool:
        # The nearest file that has a word on it decides.
        for folder in path.parents:
            name = spelt(path.relative_to(folder).as_posix() + ending)
            verdict = self._spec(folder, spelt).check_file(name).include
            if verdict is not None or folder == self._top:
                return bool(verdict)
        return False

    def _spec(self, folder: Path, spelt: Spelling) -> GitIgnoreSpec:
        if (folder, spelt) not in self._specs:
            files = (folder / ".git/info/exclude", folder / ".gitignore")
            lines = (line for file in files if file.is_file() for line in _lines(file))
            self._specs[folder, spelt] = read_patterns(map(spelt, lines))
        return self._specs[folder, spelt]


def _folded(text: str) -> str:
    # macOS stores an accent apart from its letter.
    return unicodedata.normalize("NFC", text).lower()


def _lines(file: Path) -> Iterator[str]:
    """A pattern in another encoding would match nothing, and what it is meant to hide would be published."""
    for number, line in enumerate(file.read_text("utf-8-sig", errors="replace").split("\n"), start=1):
        if "\0" in line or ("\ufffd" in line and not line.startswith("#")):
            raise Refusal(messages.finding("private-file.encoding", SourceFile(file.as_posix()).at(number)))
        yield line


def read_patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    """As in git, a line that is no pattern matches nothing."""
    return GitIgnoreSpec.from_lines(filter(_is_pattern, lines))


def _is_pattern(line: str) -> bool:
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True
