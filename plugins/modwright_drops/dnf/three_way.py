"""Merging two edits of the same drop files, record by record and number by number.

`base` is the text that both edits began with, `ours` is one result and `theirs` is the other. Comments and
layout are merged too, so neither side loses a character that the other left alone.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Literal, NamedTuple

from modwright import Refusal

from ..modes import Modes
from . import rewrite
from .entries import balance_data
from .files import DropFiles, Layout
from .pieces import Cut, Piece, cut_index, cut_table, joined, match_ids, match_records
from .script import Script
from .store import Texts
from .table import FIELDS, Table, parse_table, read_index, resolve_path

ConflictKind = Literal["number", "text", "added", "removed_by_us", "removed_by_them"]
EVERY_CONFLICT: tuple[ConflictKind, ...] = ("number", "text", "added", "removed_by_us", "removed_by_them")


class Conflict(NamedTuple):
    """Something that both sides changed, each in its own way."""

    path: str
    id: str
    """The record, list or balance entry; empty for the rest of the file."""
    kind: ConflictKind


def merge_files(
    base: Texts,
    ours: Texts,
    read_theirs: Callable[[str], str | None],
    layout: Layout,
    modes: Modes,
    ours_win: Collection[ConflictKind] = (),
) -> tuple[dict[str, str | None], list[Conflict]]:
    """The merged text of each file in `ours`, and the conflicts, which go their way unless in `ours_win`."""
    merged: dict[str, str | None] = {}
    conflicts: list[Conflict] = []
    needed_files: set[str] = set()
    # The table says which lists are still in use, and the index which files those are.
    for path in sorted(ours, key=lambda path: (path != layout.table, path != layout.list_index)):
        merge, theirs = _FileMerge(path, modes, ours_win), read_theirs(path)
        if path == layout.table:
            merged[path] = merge.table(base.get(path), ours[path], theirs)
        elif path == layout.list_index:
            needed_ids = _list_ids(merged.get(layout.table) or read_theirs(layout.table), modes)
            needed_ids -= _list_ids(ours.get(layout.table), modes)
            merged[path] = merge.index(base.get(path), ours[path], theirs, needed_ids)
            needed_files = _list_files(merged[path], layout.list_folder)
        elif ours[path] is None and path in needed_files:
            merged[path] = theirs
        else:
            merged[path] = merge.whole(base.get(path), ours[path], theirs)
        conflicts += merge.conflicts
    return merged, list(dict.fromkeys(conflicts))


def with_edit(
    files: DropFiles, before: Texts, after: Texts, layout: Layout
) -> tuple[DropFiles, list[Conflict]]:
    """Other drop files with an edit merged into them. `layout` is that of the edit's own paths."""

    def read(path: str) -> str | None:
        return files.read(files.layout.same_path(path, layout))

    merged, conflicts = merge_files(before, after, read, layout, files.modes)
    texts = {files.layout.same_path(path, layout): text for path, text in merged.items()}
    return files.with_texts(texts), conflicts


def _list_ids(table: str | None, modes: Modes) -> set[int]:
    try:
        records = parse_table(Script("", table or ""), modes).records
    except Refusal:
        return set()
    return {id for record in records for id in record.lists}


def _list_files(index: str | None, folder: str) -> set[str]:
    try:
        entries = list(read_index(Script("", index or "")))
    except Refusal:
        return set()
    return {(resolve_path(folder, written) or "").lower() for _, written, _ in entries}


class _FileMerge:
    def __init__(self, path: str, modes: Modes, ours_win: Collection[ConflictKind]) -> None:
        self.path, self.modes, self.ours_win = path, modes, ours_win
        self.conflicts: list[Conflict] = []

    def _ours_wins(self, id: str, kind: ConflictKind) -> bool:
        self.conflicts.append(Conflict(self.path, id, kind))
        return kind in self.ours_win

    def whole(self, base: str | None, ours: str | None, theirs: str | None) -> str | None:
        if base is not None and ours is not None and theirs is not None:
            return self._text(base, ours, theirs)
        if ours == base or _words(ours) == _words(theirs):
            return theirs
        return ours if _words(theirs) == _words(base) or self._ours_wins("", "text") else theirs

    def _text(self, base: str, ours: str, theirs: str, id: str = "", kind: ConflictKind = "text") -> str:
        if theirs == base:
            return ours
        # Another program may have laid the whole file out afresh, which changes no word.
        if ours.split() in (base.split(), theirs.split()):
            return theirs
        return ours if theirs.split() == base.split() or self._ours_wins(id, kind) else theirs

    def table(self, base: str | None, ours: str | None, theirs: str | None) -> str | None:
        if theirs == base:
            return ours
        try:
            old, mine, other = (self._parse(text) for text in (base, ours, theirs))
        except Refusal:
            return self.whole(base, ours, theirs)
        in_ours = match_records(old, mine, self.modes, follow_moves=False)
        in_theirs = match_records(old, other, self.modes, follow_moves=True)
        if mine.balance == old.balance or other.balance == old.balance:
            return self._entries(cut_table(old), cut_table(mine), cut_table(other), in_ours, in_theirs)
        # Both changed the balance: merge the rest as if only they had, then merge it entry by entry.
        rows = self._balance(old, mine, other)
        old = self._parse(rewrite.set_balance(old, mine.balance))
        text = self._entries(cut_table(old), cut_table(mine), cut_table(other), in_ours, in_theirs)
        return rewrite.set_balance(self._parse(text), rows)

    def _parse(self, text: str | None) -> Table:
        table = parse_table(Script(self.path, text or ""), self.modes)
        if table.faults:
            raise Refusal(*table.faults)
        return table

    def _balance(self, *tables: Table) -> list[tuple[int, ...]]:
        base, ours, theirs = (balance_data(table.balance) for table in tables)
        rows = []
        for id in theirs | ours:
            old, mine, row = base.get(id), ours.get(id), theirs.get(id)
            kind: ConflictKind = "removed_by_us" if mine is None else "number"
            if mine not in (old, row) and (row == old or self._ours_wins(id, kind)):
                row = mine
            if row is not None:
                rows.append(tuple(row.values()))
        return rows

    def index(self, base: str | None, ours: str | None, theirs: str | None, needed: set[int]) -> str | None:
        """`needed` are the lists that stay registered, since their records use them."""
        try:
            old, mine, other = (cut_index(Script(self.path, text or "")) for text in (base, ours, theirs))
        except Refusal:
            return self.whole(base, ours, theirs)
        kept = {str(id) for id in needed} - {piece.id for piece in mine.pieces}
        if theirs == base and not any(piece.id in kept for piece in old.pieces):
            return ours
        # Left out of the base, an entry counts as one that they added.
        old.pieces = [piece for piece in old.pieces if piece.id not in kept]
        if ours is None:
            mine.head = old.head
        return self._entries(old, mine, other, match_ids(old, mine), match_ids(old, other))

    def _entries(
        self, base: Cut, ours: Cut, theirs: Cut, in_ours: Mapping[int, int], in_theirs: Mapping[int, int]
    ) -> str:
        """`in_ours` and `in_theirs` say where each entry of `base` now stands."""
        texts = [piece.text for piece in theirs.pieces]
        for at, place in in_theirs.items():
            mine = ours.pieces[in_ours[at]] if at in in_ours else None
            texts[place] = self._entry(base.pieces[at], mine, theirs.pieces[place])

        old_places = set(in_theirs.values())
        their_new = {at: piece for at, piece in enumerate(theirs.pieces) if at not in old_places}
        twins = self._twins(ours, set(in_ours.values()), their_new)
        origins = {place: at for at, place in in_ours.items()}
        # What we added goes after the last entry before it that they still have.
        added: defaultdict[int, list[str]] = defaultdict(list)
        anchor = -1
        for place, piece in enumerate(ours.pieces):
            origin = origins.get(place)
            if origin is not None and origin in in_theirs:
                anchor = in_theirs[origin]
            elif origin is not None:
                is_changed = piece.text.split() != base.pieces[origin].text.split()
                if is_changed and self._ours_wins(piece.id, "removed_by_them"):
                    added[anchor].append(piece.text)
            elif place not in twins:
                added[anchor].append(piece.text)
            elif piece.tokens != their_new[twins[place]].tokens and self._ours_wins(piece.id, "added"):
                texts[twins[place]] = piece.text

        parts = [self._text(base.head, ours.head, theirs.head), *added[-1]]
        for place, text in enumerate(texts):
            parts += [text, *added[place]]
        return joined([*parts, self._text(base.tail, ours.tail, theirs.tail)])

    def _twins(self, ours: Cut, old_places: set[int], their_new: Mapping[int, Piece]) -> dict[int, int]:
        """Pairs of entries that both sides added: equal ones first, then those of one source and item."""
        twins: dict[int, int] = {}
        evidence: list[Callable[[Piece], object]] = [
            lambda piece: piece.tokens,
            lambda piece: piece.id.partition("#")[0],
        ]
        for key in evidence:
            taken = set(twins.values())
            candidates: defaultdict[object, list[int]] = defaultdict(list)
            for place, piece in their_new.items():
                if place not in taken:
                    candidates[key(piece)].append(place)
            for place, piece in enumerate(ours.pieces):
                if place not in old_places and place not in twins and candidates[key(piece)]:
                    twins[place] = candidates[key(piece)].pop(0)
        return twins

    def _entry(self, base: Piece, ours: Piece | None, theirs: Piece) -> str:
        if ours is None:
            if theirs.tokens != base.tokens and not self._ours_wins(base.id, "removed_by_us"):
                return theirs.text
            # Comments that they wrote beside it stay.
            if (theirs.before + theirs.after).split() == (base.before + base.after).split():
                return ""
            return theirs.before + theirs.after if theirs.after.strip() else theirs.before.rstrip(" \t")
        if ours.text == base.text:
            return theirs.text
        parts = [self._text(base.before, ours.before, theirs.before, base.id)]
        for at, versions in enumerate(zip(base.fields, ours.fields, theirs.fields, strict=True)):
            is_number = len(base.fields) > 1 and at < FIELDS
            parts.append(self._text(*versions, id=base.id, kind="number" if is_number else "text"))
        return "".join([*parts, self._text(base.after, ours.after, theirs.after, base.id)])


def _words(text: str | None) -> list[str] | None:
    return None if text is None else text.split()
