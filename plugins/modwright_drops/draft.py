"""Unsaved text, its history, and the way to disk."""

import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from modwright import Refusal

from .aligning import unified_diff
from .dnf.disk import Saved
from .dnf.store import WritableStore
from .wording import messages

_State = Mapping[str, str]


class Draft:
    """A state is the text of each file that was ever edited, so undoing is going back to an earlier one."""

    def __init__(self, store: WritableStore) -> None:
        self._store = store
        self._opened: dict[str, str | None] = {}
        self._saved: dict[str, str] = {}
        self._in_step = False
        self.state: _State = {}
        self.past: list[_State] = []
        self.future: list[_State] = []
        # A random start keeps a form of another draft, or of an earlier run, from passing for current.
        self.revision = random.SystemRandom().getrandbits(40)

    def read(self, path: str) -> str | None:
        if path not in self._opened:
            self._opened[path] = self._store.read(path)
        return self.state.get(path, self._opened[path])

    def files_read(self) -> list[str]:
        return list(self._opened)

    def read_saved(self, path: str) -> str | None:
        self.read(path)
        return self._saved.get(path, self._opened[path])

    def write(self, path: str, text: str) -> None:
        """Change a file, within a step."""
        if text != self.read(path):
            self.state = {**self.state, path: text}

    def require(self, revision: int | None) -> None:
        if revision not in (None, self.revision):
            raise Refusal(messages.text("stale_revision"))

    @contextmanager
    def step(self, revision: int | None) -> Iterator[None]:
        """Whatever is written inside is one step of the history, or is dropped if an exception leaves."""
        self.require(revision)
        before, outermost = self.state, not self._in_step
        self._in_step = True
        try:
            yield
        except BaseException:
            self.state = before
            raise
        finally:
            self._in_step = not outermost
        if outermost and self.state is not before:
            self.past.append(before)
            self.future.clear()
            self.revision += 1

    def travel(self, source: list[_State], target: list[_State], revision: int | None) -> bool:
        self.require(revision)
        if not source:
            return False
        target.append(self.state)
        self.state = source.pop()
        self.revision += 1
        return True

    def changes(self) -> dict[str, str]:
        """The files that differ from the disk. Lists come before the index and table that name them."""
        texts = {path: self.read(path) for path in {*self.state, *self._saved}}
        order = sorted(texts, key=lambda path: (path == self._store.table_path, path.endswith(".lst"), path))
        return {
            path: text
            for path in order
            if (text := texts[path]) is not None and text != self.read_saved(path)
        }

    def diff(self) -> str:
        return "".join(
            f"{line}\n"
            for path, text in self.changes().items()
            for line in unified_diff(
                self._store.label(path), (self.read_saved(path) or "").splitlines(), text.splitlines()
            )
        )

    def save(self) -> Saved:
        changes = self.changes()
        saved = self._store.save(changes)
        self._saved |= changes
        return saved

    def save_as(self, paths: list[str], output: Path, *, as_folder: bool) -> Saved:
        changes = self.changes()
        others = {
            path: text for path in paths if path not in changes and (text := self.read(path)) is not None
        }
        if as_folder:
            return self._store.export(others | changes, output)
        return self._store.save_as(changes, others, output)
