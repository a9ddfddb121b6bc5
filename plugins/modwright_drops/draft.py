"""Unsaved text, its history, and the way to disk."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from modwright import Refusal
from modwright.files import edit_lock, guard_inside

from .aligning import unified_diff
from .applied import AppliedRun, dump_runs, load_runs, record_path
from .dnf.disk import Contents, Saved, reading, save_files
from .dnf.output import save_output
from .dnf.store import TABLE_PATH, WritableStore, changed_on_disk
from .wording import messages

_State = Mapping[str, str | None]

# The record of applied mods is undone and saved with the files, under a key that no game's path can be.
_APPLIED = ":applied"


class Draft:
    """A state is the text of each file that was ever edited, so undoing is going back to an earlier one."""

    def __init__(self, store: WritableStore) -> None:
        self._store = store
        self._opened: dict[str, str | None] = {}
        self._saved: dict[str, str | None] = {}
        self._in_step = False
        self.state: _State = {}
        self.past: list[_State] = []
        self.future: list[_State] = []
        # A random start keeps a form of another draft, or of an earlier run, from passing for current.
        self.revision = random.SystemRandom().getrandbits(40)

    def read(self, path: str) -> str | None:
        return self.read_at(self.state, path)

    def read_at(self, state: _State, path: str) -> str | None:
        if path not in self._opened:
            self._opened[path] = self._read_applied() if path == _APPLIED else self._store.read(path)
        return state.get(path, self._opened[path])

    def files_read(self) -> list[str]:
        return [path for path in self._opened if path != _APPLIED]

    def read_saved(self, path: str) -> str | None:
        return self.read_at(self._saved, path)

    def write(self, path: str, text: str | None) -> None:
        """Change a file or, with None, remove it; within a step."""
        if text != self.read(path):
            self.state = {**self.state, path: text}

    @property
    def applied_file(self) -> Path:
        return record_path(self._store.location(self._store.table_path))

    def applied_runs(self) -> list[AppliedRun]:
        return load_runs(self.read(_APPLIED), self._store.table_path, self.applied_file)

    def set_applied_runs(self, runs: Sequence[AppliedRun]) -> None:
        self.write(_APPLIED, dump_runs(runs, self._store.table_path))

    def _read_applied(self) -> str | None:
        file = self.applied_file
        with reading(file):
            return file.read_bytes().decode("utf-8-sig", "replace") if file.exists() else None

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

    def differing(self, state: _State) -> list[str]:
        """The files that differ from another state. Lists come before the index and table that name them."""
        paths = {*self.state, *state} - {_APPLIED}
        order = sorted(paths, key=lambda path: (path == self._store.table_path, path.endswith(".lst"), path))
        return [path for path in order if self.read(path) != self.read_at(state, path)]

    def changes(self) -> dict[str, str | None]:
        """The files that differ from the disk."""
        return {path: self.read(path) for path in self.differing(self._saved)}

    def revert(self) -> None:
        for path in list(self.state):
            self.write(path, self.read_saved(path))

    def diff(self) -> str:
        lines: list[str] = []
        for path, text in self.changes().items():
            old, new = (self.read_saved(path) or "").splitlines(), (text or "").splitlines()
            lines += unified_diff(self._store.label(path), old, new)
        return "".join(f"{line}\n" for line in lines)

    def save(self) -> Saved:
        changes, store = self.changes(), self._store
        applied = self.read(_APPLIED)
        has_applied = applied != self.read_saved(_APPLIED)
        if not changes and not has_applied:
            return Saved()
        # Held from the check that nothing changed on disk until the files are replaced.
        with edit_lock(store.location(store.table_path)), edit_lock(*set(map(store.location, changes))):
            files = dict(store.in_place(changes))
            if has_applied:
                if self._read_applied() != self.read_saved(_APPLIED):
                    raise changed_on_disk(str(self.applied_file))
                guard_inside(self.applied_file, self.applied_file.parent)
                files[self.applied_file] = _encoded(applied)
            saved = save_files(files)
            store.saved_in_place(changes)
        self._saved |= {**changes, _APPLIED: applied}
        return saved

    def exported(self, paths: list[str]) -> dict[str, bytes | None]:
        """The files of a text export, by their paths in it."""
        return self._store.exported({path: self.read(path) for path in paths} | self.changes())

    def save_as(self, paths: list[str], output: Path, *, as_folder: bool, guard: bool, force: bool) -> Saved:
        changes, store = self.changes(), self._store
        files: Contents
        if as_folder:
            files = {output / name: data for name, data in self.exported(paths).items()}
            role, table = "folder", output / TABLE_PATH
        elif output.resolve() in {store.location(path).resolve() for path in paths}:
            return self._save_over_own_file(output)
        else:
            role, data = store.as_one_file(changes, output)
            files, table = {output: data}, output
        if role != "list":
            files = {**files, record_path(table): _encoded(self.read(_APPLIED))}
        with edit_lock(table):
            return save_output(files, output, role, force=force) if guard else save_files(files)

    def _save_over_own_file(self, output: Path) -> Saved:
        for path in self.changes():
            if self._store.location(path).resolve() != output.resolve():
                raise Refusal(messages.text("other_drop_file", changed=self._store.label(path), path=output))
        return self.save()


def _encoded(text: str | None) -> bytes | None:
    return None if text is None else text.encode()
