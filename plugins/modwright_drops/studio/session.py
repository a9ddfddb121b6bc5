"""The one draft that every window of a run edits, and how it outlasts the run and changes on disk."""

from __future__ import annotations

import hashlib
import secrets
import shutil
import tempfile
import threading
import weakref
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel

from modwright import Messages, Refusal, Text
from modwright_studio import Studio

from ..dnf.disk import Saved
from ..dnf.three_way import EVERY_CONFLICT, Conflict, ConflictKind
from ..editor import Editor
from ..sample import copy_sample

messages = Messages(__package__)

# An editor serves one thread at a time.
_LOCK = threading.RLock()


class KeptFile(BaseModel):
    """An unsaved file, as the browser keeps it for the next run."""

    text: str
    base: str | None
    """The digest of the saved text that it was made from; None for a new file."""
    base_text: str | None = None
    """That text, without which the file can only be taken or left whole."""


class Session:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self.id = secrets.token_hex(6)
        given = studio.given("drops")
        self.is_sample = not given
        self.source = Path(given[0]) if given else self._sample()
        self.pending: Mapping[str, KeptFile] = {}
        """A draft that conflicts with the files as they are now. It waits until the user has chosen."""
        self.conflicts: list[Conflict] = []
        self.unreadable: Refusal | None = None
        """Why the files cannot be read now, as when they were moved. The draft lives on."""
        self.notices: list[Text] = []
        """What happened behind the user's back, until a window has shown it."""
        self._take(self._look_at_disk(), self.saved())

    def _sample(self) -> Path:
        folder = tempfile.mkdtemp(prefix="modwright-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return copy_sample(folder)

    def saved(self) -> Editor:
        """The files as they are on disk."""
        studio = self._studio
        encoding = next(iter(studio.given("encoding")), None)
        editor = Editor(self.source, encoding=encoding, names=studio.given("names"), plugins=studio.plugins)
        editor.paths()
        self.notices += editor.recovered
        return editor

    def _look_at_disk(self) -> tuple[str, object]:
        return self._studio.revision(), self.source.is_file() and self.source.stat().st_mtime_ns

    def _take(self, seen: tuple[str, object], editor: Editor) -> None:
        self.editor, self._seen, self._on_disk = editor, seen, _texts(editor)

    def follow_disk(self) -> None:
        """Read the files again if another program changed them, and merge the draft into them."""
        seen = self._look_at_disk()
        if seen == self._seen and not self.unreadable:
            return
        try:
            editor = self.saved()
        except Refusal as refusal:
            self.unreadable = refusal
            return
        was_unreadable, self.unreadable = self.unreadable, None
        on_disk, kept = _texts(editor), self.kept()
        if seen[1] == self._seen[1] and on_disk == self._on_disk and not was_unreadable:
            self._seen = seen
            return
        if gone := [path for path in self._on_disk if path not in on_disk]:
            self.notices.append(messages.text("files_gone", paths=gone[:5]))
        is_merged = any(on_disk.get(path) != self._on_disk.get(path) for path in kept)
        self._take(seen, editor)
        self.restore(kept)
        if is_merged and not self.pending:
            self.notices.append(messages.text("merged"))

    def kept(self) -> Mapping[str, KeptFile]:
        if self.pending:
            return self.pending
        before, after = self.editor.unsaved()
        return {
            path: KeptFile(text=text, base=_digest(before[path]), base_text=before[path])
            for path, text in after.items()
            if text is not None
        }

    def restore(self, kept: Mapping[str, KeptFile]) -> None:
        """Merge a kept draft into the files, unless both changed the same thing."""
        self.pending, self.conflicts = kept, []
        if not kept:
            return
        try:
            with self._step(None):
                self.conflicts = self._merge(self.editor, ())
                if self.conflicts:
                    raise Refusal(messages.text("conflict.first"))
        except Refusal:
            return
        self.pending = {}

    def _merge(self, editor: Editor, wins: Collection[ConflictKind]) -> list[Conflict]:
        before = {}
        for path, file in self.pending.items():
            now = self._on_disk.get(path)
            before[path] = now if _digest(now) == file.base else file.base_text
        return editor.merge(before, {path: file.text for path, file in self.pending.items()}, wins=wins)

    def with_pending(self) -> Editor:
        """The files as they would be if the pending draft won every conflict."""
        editor = self.saved()
        self._merge(editor, EVERY_CONFLICT)
        return editor

    def resolve(self, revision: int, *, mine: bool) -> None:
        """Merge the pending draft. Where both changed the same thing, one side wins."""
        with self._step(revision):
            self._merge(self.editor, EVERY_CONFLICT if mine else ())
        self.pending, self.conflicts = {}, []

    def discard(self, revision: int) -> None:
        """Drop every unsaved change. Undo brings it back, so a pending draft enters the history first."""
        with self.editor.step(revision=revision):
            self._merge(self.editor, EVERY_CONFLICT)
        self.pending, self.conflicts = {}, []
        self.editor.revert()

    @contextmanager
    def editing(self, revision: int) -> Iterator[Editor]:
        """One step of the history, refused whole if the view that asks for it is stale."""
        if self.pending:
            raise Refusal(messages.text("conflict.first"))
        with self._step(revision):
            yield self.editor

    @contextmanager
    def _step(self, revision: int | None) -> Iterator[None]:
        with self.editor.step(revision=revision):
            yield
            # Said now, not when the work is done: a table opened alone does not bring its lists with it.
            for path in self.editor.changed() if self.can_save else ():
                if not self._studio.can_write(self.editor.location(path)):
                    raise Refusal(messages.text("not_opened", path=path))

    @property
    def can_save(self) -> bool:
        return not self.is_sample and self._studio.can_write(self.source)

    def save(self, revision: int) -> Saved:
        if self.is_sample:
            raise Refusal(messages.text("sample_is_not_saved"))
        if self.unreadable:
            raise Refusal(*self.unreadable.reasons)
        changed = self.editor.changed()
        for path in changed:
            self._studio.writable(self.editor.location(path))
        saved = self.editor.save(revision=revision)
        # An archive keeps no layout, so what it now holds may be spelled unlike the draft.
        seen, stored = self._look_at_disk(), _texts(self.saved())
        self._on_disk |= {path: stored[path] for path in changed if path in stored}
        # Unless another program has changed some other file, which is yet to be read.
        if stored == self._on_disk:
            self._seen = seen
        return saved


@contextmanager
def opened(studio: Studio) -> Iterator[Session]:
    with _LOCK:
        if "drops" not in studio.memory:
            studio.memory["drops"] = Session(studio)
        yield studio.memory["drops"]


def _digest(text: str | None) -> str | None:
    return None if text is None else hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def _texts(editor: Editor) -> dict[str, str]:
    return {path: editor.text(path) for path in editor.paths()}
