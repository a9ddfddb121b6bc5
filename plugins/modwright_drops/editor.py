"""The editing model behind the command line and the workbench."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

from modwright import Finding, Plugins, Refusal, Text

from .changes import Change, Filter, locked_records, nothing_matches, parts_of
from .conversion import conversion
from .dnf import rewrite
from .dnf.checks import check_files
from .dnf.disk import Saved
from .dnf.entries import entries_of
from .dnf.files import DropFiles, Layout, find_index, no_table
from .dnf.names import Names
from .dnf.opening import open_store
from .dnf.table import resolve_path
from .dnf.three_way import Conflict, ConflictKind, merge_files
from .draft import Draft
from .modes import MILLION, DropMode, gather_modes
from .records import Balance, Record, SharedList
from .rolling import Counts, DropTable
from .search import select_records
from .wording import messages

_StrPath = str | os.PathLike[str]


class Editor:
    """A draft of a game's drop files: a table, an export folder or a `.pvf` archive.

    Records and text are two views of the one draft, with one history. An edit is made whole or raises
    `Refusal`, and nothing reaches the disk before `save`. While the text cannot be parsed, `findings`
    says why and whatever needs records raises `Refusal`. Use an editor from one thread at a time.

    `step`, `undo`, `redo` and `save` take the `revision` at which a view was read, and refuse if the draft
    has moved on. A value equal to the present one keeps its spelling, so a form may send back all it showed.
    """

    def __init__(
        self,
        source: _StrPath,
        *,
        encoding: str | None = None,
        names: _StrPath | Sequence[_StrPath] | None = None,
        plugins: Plugins | None = None,
    ) -> None:
        """`names` are CSV or TSV files of ids and names, for a source that lacks the item scripts."""
        self._source = Path(source)
        self._store = open_store(self._source, encoding)
        self._modes = gather_modes(plugins)
        sheets = [names] if isinstance(names, str | os.PathLike) else names or ()
        self._names = Names(self._store, map(Path, sheets))
        self._draft = Draft(self._store)
        self._parsed: tuple[object, DropFiles] | None = None
        self._tables: dict[tuple[Counts, int], DropTable] = {}
        if self._draft.read(self._store.table_path) is None:
            raise no_table(self._store)

    def _parse(self, read: Callable[[str], str | None]) -> DropFiles:
        return DropFiles(self._store, read, self._modes, self._parsed[1] if self._parsed else None)

    @property
    def _files(self) -> DropFiles:
        if self._parsed is None or self._parsed[0] is not self._draft.state:
            self._parsed, self._tables = (self._draft.state, self._parse(self._draft.read)), {}
        return self._parsed[1]

    # Reading

    @property
    def modes(self) -> Mapping[int, DropMode]:
        """The modes that a record can be given, by number."""
        return {key: mode for key, mode in self._modes.items() if isinstance(key, int)}

    def records(self, where: Filter | None = None) -> list[Record]:
        """The records that a filter chooses, in file order."""
        return select_records(self._files, self.name, where or Filter())

    def shared_lists(self) -> Mapping[int, SharedList]:
        """The lists of the index, by id."""
        return dict(self._files.shared_lists)

    def balance(self) -> list[Balance]:
        """The balance section's triples of item, threshold and slope."""
        return list(self._files.table.balance)

    def name(self, kind: str, id: int | str) -> str:
        """The name of an `item`, a `monster` or an `apc`; empty if it is unknown."""
        return self._names.get(kind, id) if isinstance(id, int) else ""

    def known_ids(self, kind: str) -> list[int]:
        """The ids of a kind that the game's indexes or the names sheet hold. No script is read."""
        return self._names.ids(kind)

    @property
    def name_warnings(self) -> list[Finding]:
        """A warning, once a name was asked for that the encoding cannot decode."""
        return list(self._names.findings)

    @property
    def recovered(self) -> list[Text]:
        """What reading the files did about a save that was cut short: finished it, or undid it."""
        return list(self._store.recovered)

    def findings(self) -> list[Finding]:
        """What would break the game's loader, and warnings."""
        try:
            findings = list(check_files(self._files))
            for path, text in self._draft.changes().items():
                findings += self._store.unstorable(path, text or "")
            return findings
        except Refusal as refusal:
            if len(refusal.findings) < len(refusal.reasons):
                raise
            return refusal.findings

    def table(self, *, counts: Counts = "party", shared_scale: int = MILLION) -> DropTable:
        """The draft as rules, for odds and rolls, under the records' ids. `drop_table` has the options."""
        # Listing and editing need no models, and defining them is a good part of a command's start-up.
        from .model import DropBalance, DropList, DropRule

        files, reading = self._files, (counts, shared_scale)
        if reading not in self._tables:
            if negative := [found for found in check_files(files) if found.variant == "out-of-range.weight"]:
                raise Refusal(*negative)
            data: dict[str, dict[str, object]] = {"drop_rule": {}, "drop_list": {}, "drop_balance": {}}
            for entry in entries_of(files):
                data[entry.kind][entry.id] = entry.data
            self._tables[reading] = DropTable(
                {id: DropRule.model_validate(rule) for id, rule in data["drop_rule"].items()},
                {id: DropList.model_validate(pool) for id, pool in data["drop_list"].items()},
                map(DropBalance.model_validate, data["drop_balance"].values()),
                self._modes,
                self.name,
                *reading,
            )
        return self._tables[reading]

    # The text view

    def paths(self) -> list[str]:
        """The files of the draft: the table first, then the index and the shared lists."""
        paths = [self._store.table_path, find_index(self._store, self._draft.read)[0]]
        try:
            paths += [file.path for file in self._files.lists.values()]
        except Refusal:
            # The file to fix may be a list, and the index may be past reading.
            paths += self._draft.files_read()
        return [path for path in dict.fromkeys(paths) if self._draft.read(path) is not None]

    def text(self, path: str | None = None) -> str:
        """One of `paths` as text; the table unless another is named."""
        return self._draft.read(self._own_path(path)) or ""

    def set_text(self, text: str, path: str | None = None) -> None:
        """Replace a file's text, even by text that cannot be parsed yet."""
        with self.step():
            self._draft.write(self._own_path(path), text)

    def _own_path(self, path: str | None) -> str:
        if path is not None and path not in self.paths():
            raise Refusal(messages.text("no_such_file", path=path))
        return path or self._store.table_path

    # Editing

    def update(self, where: Filter, change: Change | Callable[[Record], Change]) -> list[int]:
        """Change the chosen records, alike or each in its own way. Returns their indexes."""
        with self.step():
            records = self._chosen(where)
            changes = {record.index: change(record) if callable(change) else change for record in records}
            _require_editable(where, records, lambda record: parts_of(changes[record.index]))
            self._write_table(rewrite.update_records(self._files, changes))
        return list(changes)

    def add(self, *records: Change) -> list[int]:
        """Add records, each with a source and an item, entries or lists. Returns their indexes."""
        with self.step():
            first = len(self._files.records)
            if records:
                self._grow_table(rewrite.add_records(self._files, records), len(records))
        return list(range(first, first + len(records)))

    def copy(self, where: Filter, *, change: Change | None = None) -> list[int]:
        """Put a copy after each chosen record, and change the copies. Returns their indexes."""
        with self.step():
            records, change = self._chosen(where), change or Change()
            _require_editable(where, records, lambda _: parts_of(change) | {"structure"})
            indexes = [record.index for record in records]
            self._grow_table(rewrite.copy_records(self._files, indexes), len(indexes))
            copies = [index + earlier for earlier, index in enumerate(indexes, 1)]
            if parts_of(change):
                self.update(Filter(indexes=copies), change)
        return copies

    def remove(self, where: Filter) -> list[int]:
        """Remove the chosen records. Returns the indexes that they had."""
        with self.step():
            records = self._chosen(where)
            _require_editable(where, records, lambda _: {"structure"})
            self._write_table(rewrite.remove_records(self._files, [record.index for record in records]))
        return [record.index for record in records]

    def convert(
        self, where: Filter, mode: int | str, *, item: int | None = None, lists: Sequence[int] | None = None
    ) -> list[int]:
        """Give records another mode, by name or number. They drop what they did, unless told otherwise.

        A list of several items needs `item` to become direct. Without `lists`, becoming shared makes a new
        list of what each record dropped. Returns the indexes of the records chosen.
        """
        with self.step():
            files, records = self._files, self._chosen(where)
            target = rewrite.writable_mode(files, mode)
            if "mode" not in target.editable:
                raise Refusal(messages.text("mode_not_editable", mode=mode))
            for key, given in (("item", item), ("lists", lists)):
                if given is not None and target.reads != key:
                    raise Refusal(messages.text(f"mode_has_no_{key}", mode=target.name))
            _require_editable(where, records, lambda _: {"mode"})
            share = cache(self._list_maker("list"))
            changes = {
                record.index: conversion(files, record, target, item, lists, share)
                for record in records
                if record.mode != target.number or item is not None or lists is not None
            }
            self._write_table(rewrite.update_records(self._files, changes))
        return [record.index for record in records]

    def set_shared_list(self, id: int, entries: Sequence[tuple[int, int]]) -> list[int]:
        """Replace a shared list's entries, making its file if that is missing.

        Returns the indexes of the records that this affects.
        """
        with self.step():
            files = self._files
            if id not in files.lists:
                raise Refusal(messages.text("no_such_list", list=id))
            path, script = files.lists[id].path, files.lists[id].script
            if script is None:
                self._draft.write(path, rewrite.new_list(entries, files.table.script.newline))
            else:
                self._draft.write(path, rewrite.set_list(script, entries))
        return list(files.shared_lists[id].used_by)

    def add_shared_list(self, entries: Sequence[tuple[int, int]], *, name: str = "list") -> int:
        """Make a list's file and register it. Returns its id, which no record names yet."""
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,60}", name):
            raise Refusal(messages.text("bad_list_name", name=name))
        with self.step():
            return self._list_maker(name)(entries)

    def _list_maker(self, name: str) -> Callable[[Sequence[tuple[int, int]]], int]:
        """A conversion may make a thousand lists, so the files are not parsed again between them."""
        files, draft = self._files, self._draft
        folder = posixpath.join(posixpath.dirname(self._store.table_path), "independentdrop")
        newline = (files.index or files.table.script).newline
        last = max([0, *files.lists, *(number for record in files.records for number in record.lists)])
        places = ((id, f"{folder}/{id}_{name.lower()}.etc") for id in count(last + 1))

        def make(entries: Sequence[tuple[int, int]]) -> int:
            id, path = next(place for place in places if draft.read(place[1]) is None)
            written = posixpath.relpath(f"/{path}", f"/{files.list_folder}")
            draft.write(path, rewrite.new_list(entries, newline))
            index = rewrite.register_list(draft.read(files.index_path), id, written, newline)
            draft.write(files.index_path, index)
            return id

        return make

    def set_balance(self, rows: Sequence[tuple[int, int, int]]) -> None:
        """Replace the balance section's triples, adding the section if there is none."""
        with self.step():
            self._write_table(rewrite.set_balance(self._files.table, rows))

    def merge(
        self,
        before: Mapping[str, str | None],
        after: Mapping[str, str | None],
        *,
        wins: Collection[ConflictKind] = (),
    ) -> list[Conflict]:
        """Make here the edit that turned the texts `before` into `after`, record by record.

        Where the draft has another change to the same thing, that stays, unless the kind of conflict is in
        `wins`. Returns every conflict. Texts go by path, and None is a file that does not exist.
        """
        layout = Layout(self._store.table_path, *find_index(self._store, self._draft.read))
        for path in after:
            if resolve_path("", path) != path:
                raise Refusal(messages.text("no_such_file", path=path))
        with self.step():
            texts, conflicts = merge_files(before, after, self._draft.read, layout, self._modes, wins)
            for path, text in texts.items():
                self._draft.write(path, text)
        return conflicts

    def _chosen(self, where: Filter) -> list[Record]:
        records = self.records(where)
        if not records:
            raise nothing_matches(where, *self._names.findings)
        return records

    def _write_table(self, text: str) -> None:
        self._draft.write(self._store.table_path, text)

    def _grow_table(self, text: str, added: int) -> None:
        """A section with no closing tag runs on, and would swallow a record put after it."""
        expected = len(self._files.records) + added
        self._write_table(text)
        if len(self._files.records) != expected:
            raise Refusal(messages.text("swallowed"))

    # History

    @property
    def revision(self) -> int:
        """Rises with every edit, undo and redo. Two editors do not share numbers."""
        return self._draft.revision

    @property
    def can_undo(self) -> bool:
        """Whether there is a step to go back."""
        return bool(self._draft.past)

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone step."""
        return bool(self._draft.future)

    def step(self, *, revision: int | None = None) -> AbstractContextManager[None]:
        """`with editor.step():` makes several edits one step of the history, and all or nothing.

        Given the `revision` that a view was read at, it is refused if the draft has moved on, as are `undo`,
        `redo` and `save`.
        """
        return self._draft.step(revision)

    def undo(self, *, revision: int | None = None) -> bool:
        """Go back a step, also past a save. Returns whether there was one."""
        return self._draft.travel(self._draft.past, self._draft.future, revision)

    def redo(self, *, revision: int | None = None) -> bool:
        """Make the last undone step again. Returns whether there was one."""
        return self._draft.travel(self._draft.future, self._draft.past, revision)

    # Saving

    def changed(self) -> list[str]:
        """The paths whose text differs from what is saved."""
        return list(self._draft.changes())

    def unsaved(self) -> tuple[dict[str, str | None], dict[str, str | None]]:
        """The texts of the `changed` files as saved and as they are now, which `merge` takes."""
        after = self._draft.changes()
        return {path: self._draft.read_saved(path) for path in after}, after

    def revert(self) -> None:
        """Go back to the saved files, as one step that can be undone."""
        with self.step():
            self._draft.revert()

    def location(self, path: str) -> Path:
        """The file on disk that saving one of `paths` or `changed` writes; for an archive, that."""
        return self._store.location(path if path in self.changed() else self._own_path(path))

    def diff(self) -> str:
        """What `save` would change, as a unified diff."""
        return self._draft.diff()

    def exported(self) -> dict[str, bytes]:
        """The draft as a text export: each file's bytes, by its path."""
        files = self._draft.exported(self.paths())
        return {path: data for path, data in files.items() if data is not None}

    def save(
        self,
        output: _StrPath | None = None,
        *,
        revision: int | None = None,
        guard: bool = False,
        force: bool = False,
    ) -> Saved:
        """Write the draft over its source, or as a copy to `output`. Every file replaced is backed up.

        Refused if the source changed on disk, or if the draft has an error that the saved files lack.
        A folder as `output` gets a text export of all the drop files. A new name means a folder if it ends
        in a slash, or if it has no suffix and the source is a folder. With `guard`, as on the command line,
        a copy replaces only an earlier copy that nobody has changed, unless `force`.
        """
        self._draft.require(revision)
        if errors := _errors(self._files):
            try:
                known = _errors(self._parse(self._draft.read_saved))
            except Refusal:
                known = errors
            if new := Counter(error.variant for error in errors) - Counter(error.variant for error in known):
                raise Refusal(*(error for error in errors if error.variant in new))
        if output is None or os.path.realpath(output) == os.path.realpath(self._source):
            return self._draft.save()
        target, slashed = Path(output), os.fspath(output).endswith(("/", os.sep))
        as_folder = slashed or target.is_dir() or (self._source.is_dir() and not target.suffix)
        return self._draft.save_as(self.paths(), target, as_folder=as_folder, guard=guard, force=force)


def _errors(files: DropFiles) -> list[Finding]:
    return [finding for finding in check_files(files) if finding.severity == "error"]


def _require_editable(where: Filter, records: Sequence[Record], parts: Callable[[Record], Set[str]]) -> None:
    locked = {record.index: record.mode for record in records if not parts(record) <= record.editable}
    if locked:
        modes = sorted({record.mode for record in records} - set(locked.values()))
        raise locked_records(locked, replace(where, modes=modes) if modes else None)
