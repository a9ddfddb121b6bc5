"""The one draft that every window of a run edits, and how it outlasts the run and changes on disk."""

from __future__ import annotations

import hashlib
import secrets
import shutil
import tempfile
import threading
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel

from modwright import Messages, Refusal
from modwright_drops import Editor, Saved, copy_sample
from modwright_studio import Studio

messages = Messages(__package__)

# An editor serves one thread at a time.
_LOCK = threading.RLock()


class KeptFile(BaseModel):
    """An unsaved file, as the browser keeps it for the next run."""

    text: str
    base: str | None
    """The digest of the saved text that it was made from; None for a new file."""


class Session:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self.id = secrets.token_hex(6)
        given = studio.given("drops")
        self.is_sample = not given
        self.source = Path(given[0]) if given else self._sample()
        self.aside: Mapping[str, KeptFile] = {}
        """A draft made from other text than is there now. It waits until the user keeps or drops it."""
        self.discard()

    def _sample(self) -> Path:
        folder = tempfile.mkdtemp(prefix="modwright-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return copy_sample(folder)

    def saved(self) -> Editor:
        """The files as they are on disk."""
        studio = self._studio
        encoding = next(iter(studio.given("encoding")), None)
        return Editor(self.source, encoding=encoding, names=studio.given("names"), plugins=studio.plugins)

    def _look_at_disk(self) -> tuple[str, object]:
        return self._studio.revision(), self.source.is_file() and self.source.stat().st_mtime_ns

    def discard(self) -> None:
        """Start again from the files on disk."""
        seen, editor = self._look_at_disk(), self.saved()
        self.editor, self._seen, self._on_disk = editor, seen, _digests(editor)

    def follow_disk(self) -> None:
        """Read the files again if another program changed them, and carry the draft over."""
        seen = self._look_at_disk()
        if seen == self._seen:
            return
        if seen[1] == self._seen[1] and _digests(self.saved()) == self._on_disk:
            self._seen = seen
            return
        kept = self.kept()
        self.discard()
        self.restore(kept)

    def kept(self) -> Mapping[str, KeptFile]:
        editor, paths = self.editor, self.editor.paths()
        return self.aside or {
            path: KeptFile(text=editor.text(path), base=self._on_disk.get(path))
            for path in editor.changed()
            if path in paths
        }

    def restore(self, kept: Mapping[str, KeptFile]) -> None:
        """Take up a kept draft, or set it aside if that would overwrite text that it never saw."""
        now, self.aside = _digests(self.editor), kept
        if all(now.get(path) in (file.base, _digest(file.text)) for path, file in kept.items()):
            with suppress(Refusal):
                self.take_up_aside()

    def take_up_aside(self, revision: int | None = None) -> None:
        editor, kept = self.editor, self.aside
        with self._step(revision):
            # A new list exists only once the index names it, and broken text would hide the index.
            for path in filter(lambda path: path.endswith(".lst") and path in editor.paths(), kept):
                editor.set_text(kept[path].text, path)
            if absent := kept.keys() - editor.paths():
                for shared in editor.shared_lists().values():
                    if shared.path in absent:
                        editor.set_shared_list(shared.id, [])
            for path, file in kept.items():
                editor.set_text(file.text, path)
        self.aside = {}

    @contextmanager
    def editing(self, revision: int) -> Iterator[Editor]:
        """One step of the history, refused whole if the view that asks for it is stale."""
        if self.aside:
            raise Refusal(messages.text("aside.first"))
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
        for path in self.editor.changed():
            self._studio.writable(self.editor.location(path))
        saved = self.editor.save(revision=revision)
        # An archive keeps no layout, so what it now holds may be spelled unlike the draft.
        self._seen, self._on_disk = self._look_at_disk(), _digests(self.saved())
        return saved


@contextmanager
def opened(studio: Studio) -> Iterator[Session]:
    with _LOCK:
        if "drops" not in studio.memory:
            studio.memory["drops"] = Session(studio)
        yield studio.memory["drops"]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def _digests(editor: Editor) -> dict[str, str]:
    return {path: _digest(editor.text(path)) for path in editor.paths()}
