"""The table, its index and its shared lists, read together."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from modwright import Finding, Refusal, SourceFile

from ..modes import MAX_JOINED_ENTRIES, Modes
from ..records import Pair, Record, SharedList
from ..wording import messages
from .script import Script
from .store import Store, Texts
from .table import Table, list_tag, parse_table, read_index, read_pairs, resolve_path

_INDEX_NAME = "independentdrop.lst"
_MAX_CHARACTERS = 8 * 2**20


class Layout(NamedTuple):
    """Which file is which."""

    table: str
    list_index: str
    list_folder: str

    def same_path(self, path: str, other: "Layout") -> str:
        """What a path of another layout is in this one. A table on its own has no `etc/` above it."""
        if path == other.table:
            return self.table
        from_table = posixpath.relpath(f"/{path}", f"/{posixpath.dirname(other.table)}")
        return resolve_path(posixpath.dirname(self.table), from_table) or path


@dataclass
class ListFile:
    """An entry of the index, and the file behind it if there is one."""

    path: str
    token: int
    script: Script | None = None
    entries: tuple[Pair, ...] | None = None


class DropFiles:
    """Raises Refusal with every fault that keeps the files from being read."""

    def __init__(
        self,
        store: Store,
        read: Callable[[str], str | None],
        modes: Modes,
        earlier: "DropFiles | None" = None,
    ) -> None:
        """What was parsed for `earlier` is used again where the text is the same."""
        self._store, self.read, self.modes = store, read, modes
        self._scripts: dict[str, Script] = dict(earlier._scripts) if earlier else {}
        self._characters = 0
        script = self._script(store.table_path)
        if script is None:
            raise no_table(store)
        self.table: Table = (
            earlier.table if earlier and earlier.table.script is script else parse_table(script, modes)
        )
        self.records = self.table.records
        self.index_path, self.list_folder = find_index(store, read)
        self.index: Script | None = None
        self.lists: dict[int, ListFile] = {}
        self.repeated_ids: list[int] = []
        """The index's tokens that register an id again."""
        faults = list(self.table.faults)
        try:
            faults += self._read_lists()
        except Refusal as refusal:
            raise Refusal(*faults, *refusal.reasons) from None
        if faults:
            raise Refusal(*faults)
        named = (self.lists[id] for record in self.records for id in record.lists if id in self.lists)
        if sum(len(file.entries or ()) for file in named) > MAX_JOINED_ENTRIES:
            place = script.file.whole()
            raise Refusal(messages.finding("out-of-range.joined", place, most=MAX_JOINED_ENTRIES))

    @property
    def layout(self) -> Layout:
        return Layout(self._store.table_path, self.index_path, self.list_folder)

    def with_texts(self, texts: Texts) -> "DropFiles":
        """These files with some of them replaced."""
        return DropFiles(self._store, lambda path: texts.get(path, self.read(path)), self.modes, self)

    def _script(self, path: str) -> Script | None:
        text = self.read(path)
        if text is None:
            return None
        self._characters += len(text)
        if self._characters > _MAX_CHARACTERS:
            place = SourceFile(self._store.label(path)).whole()
            raise Refusal(messages.finding("out-of-range.files", place, most=_MAX_CHARACTERS // 2**20))
        if path not in self._scripts or self._scripts[path].text != text:
            self._scripts[path] = Script(self._store.label(path), text)
        return self._scripts[path]

    def _read_lists(self) -> Iterator[Finding]:
        self.index = self._script(self.index_path)
        if self.index is None:
            return
        for number, written, token in read_index(self.index):
            path = resolve_path(self.list_folder, written)
            if path is None:
                yield self.index.finding("drop-path-escapes", token + 1)
            elif number in self.lists:
                self.repeated_ids.append(token)
            else:
                file = self.lists[number] = ListFile(path.lower(), token)
                try:
                    file.script = self._script(file.path)
                    if file.script is not None:
                        file.entries = read_pairs(file.script, list_tag(file.script))
                except Refusal as refusal:
                    if not refusal.findings or self._characters > _MAX_CHARACTERS:
                        raise
                    yield from refusal.findings

    def pool(self, record: Record) -> tuple[Pair, ...]:
        """A record's inline list, or what can be read of its shared ones."""
        files = (self.lists[number] for number in record.lists if number in self.lists)
        return record.entries + tuple(pair for file in files for pair in file.entries or ())

    @cached_property
    def shared_lists(self) -> dict[int, SharedList]:
        # Two ids may register one file, and then an edit through either affects the users of both.
        users: defaultdict[str, dict[int, None]] = defaultdict(dict)
        for record in self.records:
            for number in record.lists:
                if number in self.lists:
                    users[self.lists[number].path][record.index] = None
        return {
            number: SharedList(number, file.path, file.entries, tuple(users[file.path]))
            for number, file in self.lists.items()
        }


def no_table(store: Store) -> Refusal:
    return Refusal(messages.finding("no-drop-table", SourceFile(store.name).whole()))


def find_index(store: Store, read: Callable[[str], str | None]) -> tuple[str, str]:
    """The index's path, and the folder that its paths start from. Later clients keep it in `list/`."""
    folder = posixpath.dirname(store.table_path)
    beside = posixpath.join(folder, _INDEX_NAME)
    if read(beside) is None and read(f"list/{_INDEX_NAME}") is not None:
        return f"list/{_INDEX_NAME}", ""
    return beside, folder
