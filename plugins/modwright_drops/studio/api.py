"""What the Independent drops page asks of the server.

Every view carries the `revision` that it was read at, and every edit must give it back.
"""

from __future__ import annotations

import posixpath
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from modwright import Refusal
from modwright.files import csv_text
from modwright_drops import Change, Editor, Filter, Kill, LockedRecords, Odds, Record
from modwright_studio import Api, Download, Draft, Studio

from . import as_mod, mod_entries, review, views
from .line_ends import with_line_ends
from .session import KeptFile, messages, opened

api = Api()

Reply = dict[str, Any]
Entries = list[tuple[int, int]]
_Level = Annotated[int, Field(ge=0)] | None


class Question(BaseModel):
    """The kill whose odds stand beside a record."""

    index: int
    whole_source: bool = False
    difficulty: int = 0
    party: int = 1
    level: _Level = None
    party_level: _Level = None
    multiplier: str = "1"
    counts: Literal["party", "difficulty"] = "party"


def _view(studio: Studio, read: Callable[[Editor], Reply]) -> Reply:
    with opened(studio) as session:
        return {"revision": session.editor.revision, **read(session.editor)}


def _edit(studio: Studio, revision: int, change: Callable[[Editor], object]) -> Reply:
    with opened(studio) as session:
        try:
            with session.editing(revision) as editor:
                result = change(editor)
        except LockedRecords as locked:
            indexes = [f"#{index}" for index in locked.indexes[:8]]
            raise Refusal(messages.text("locked", total=len(locked.indexes), indexes=indexes)) from None
        return {"result": result, "state": views.state(session, studio.lang)}


def _record(editor: Editor, index: int) -> Record:
    return editor.records(Filter(indexes=[index]))[0]


@api.read
def state(studio: Studio) -> Reply:
    with opened(studio) as session:
        session.follow_disk()
        return views.state(session, studio.lang)


@api.read
def records(studio: Studio, where: Filter | None = None) -> Reply:
    def read(editor: Editor) -> Reply:
        rows = [views.row(editor, record) for record in editor.records(where)]
        return {"rows": rows, "modes": sorted({record.mode for record in editor.records()})}

    return _view(studio, read)


@api.read
def record(studio: Studio, index: int) -> Reply:
    return _view(studio, lambda editor: views.detail(editor, _record(editor, index)))


def _odds(studio: Studio, kill: Question) -> Odds:
    with opened(studio) as session:
        chosen = _record(session.editor, kill.index)
        kind = views.SOURCE_KINDS.get(chosen.source_type, "")
        victim = Kill(
            chosen.source_id,
            source_type=kind,
            **kill.model_dump(include={"difficulty", "party", "level", "party_level"}),
        )
        rule = None if kill.whole_source else chosen.id
        return session.editor.table(counts=kill.counts).odds(victim, multiplier=kill.multiplier, rule=rule)


@api.read
def odds(studio: Studio, kill: Question) -> Reply:
    found = _odds(studio, kill)
    rows = [row.as_dict() | {"one_in": row.one_in} for row in found.rows]
    return {"rows": rows, "not_simulated": found.not_simulated, "gated": len(found.gated)}


@api.read
def odds_csv(studio: Studio, kill: Question) -> Download:
    rows = [(row.item, row.name, row.chance, row.expected) for row in _odds(studio, kill).rows]
    return Download("drop-odds.csv", csv_text(("item", "name", "chance", "expected"), rows))


@api.read
def shared_lists(studio: Studio) -> Reply:
    return _view(studio, lambda editor: {"rows": list(map(views.list_row, editor.shared_lists().values()))})


@api.read
def shared_list(studio: Studio, id: int) -> Reply:
    def read(editor: Editor) -> Reply:
        shared = editor.shared_lists().get(id)
        if shared is None:
            raise Refusal(messages.text("lists.unknown", id=id))
        rows, everything = shared.entries or (), editor.records()
        return {
            **views.list_row(shared),
            "entries": rows,
            "shares": views.shares(rows),
            "names": views.item_names(editor, (item for item, _ in rows)),
            "used_by": [views.row(editor, everything[index]) for index in shared.used_by],
        }

    return _view(studio, read)


@api.read
def balance(studio: Studio) -> Reply:
    def read(editor: Editor) -> Reply:
        rows = editor.balance()
        return {"rows": rows, "names": views.item_names(editor, (row[0] for row in rows))}

    return _view(studio, read)


@api.read
def text(studio: Studio, path: str) -> Reply:
    return _view(studio, lambda editor: {"text": editor.text(path)})


@api.read
def problems(studio: Studio) -> Reply:
    return _view(studio, lambda editor: {"diagnostics": [*editor.findings(), *editor.name_warnings]})


@api.read
def suggest(studio: Studio, kind: Literal["item", "monster", "apc"], typed: str) -> Reply:
    return _view(studio, lambda editor: {"found": views.suggestions(editor, kind, typed)})


@api.read
def differences(studio: Studio, difficulty: int = 0, party: int = 1) -> Reply:
    with opened(studio) as session:
        sources = review.changed_sources(session, difficulty, party)
        return {"revision": session.editor.revision, "files": review.differences(session), "sources": sources}


@api.read
def draft_file(studio: Studio, path: str) -> Download:
    with opened(studio) as session:
        found = session.pending[path].text if path in session.pending else session.editor.text(path)
    return Download(
        posixpath.basename(path), found.encode("utf-8", "surrogateescape"), media_type="text/plain"
    )


@api.write
def update(studio: Studio, revision: int, where: Filter, change: Change) -> Reply:
    def edit(editor: Editor) -> Reply:
        highest = [int(max(record.rates)) for record in editor.records(where)]
        editor.update(where, change)
        times = float(change.times or 1)
        return {"capped": times != 1 and sum(rate * times > views.RATE_SCALE for rate in highest)}

    return _edit(studio, revision, edit)


@api.write
def add(studio: Studio, revision: int, change: Change) -> Reply:
    return _edit(studio, revision, lambda editor: editor.add(change))


@api.write
def copy(studio: Studio, revision: int, where: Filter) -> Reply:
    return _edit(studio, revision, lambda editor: editor.copy(where))


@api.write
def remove(studio: Studio, revision: int, where: Filter) -> Reply:
    return _edit(studio, revision, lambda editor: editor.remove(where))


@api.write
def convert(
    studio: Studio,
    revision: int,
    where: Filter,
    mode: int,
    item: int | None = None,
    lists: list[int] | None = None,
) -> Reply:
    return _edit(studio, revision, lambda editor: editor.convert(where, mode, item=item, lists=lists))


@api.write
def set_list(studio: Studio, revision: int, id: int, entries: Entries) -> Reply:
    return _edit(studio, revision, lambda editor: editor.set_shared_list(id, entries))


@api.write
def add_list(studio: Studio, revision: int, name: str) -> Reply:
    return _edit(studio, revision, lambda editor: editor.add_shared_list([], name=name))


@api.write
def set_balance(studio: Studio, revision: int, rows: list[tuple[int, int, int]]) -> Reply:
    return _edit(studio, revision, lambda editor: editor.set_balance(rows))


@api.write
def set_text(studio: Studio, revision: int, path: str, typed: str) -> Reply:
    return _edit(
        studio, revision, lambda editor: editor.set_text(with_line_ends(editor.text(path), typed), path)
    )


@api.write
def travel(studio: Studio, revision: int, forward: bool) -> Reply:
    with opened(studio) as session:
        (session.editor.redo if forward else session.editor.undo)(revision=revision)
        return {"state": views.state(session, studio.lang)}


@api.write
def save(studio: Studio, revision: int) -> Reply:
    with opened(studio) as session:
        saved = session.save(revision)
        return {
            "result": [backup.name for backup in saved.backups],
            "state": views.state(session, studio.lang),
        }


@api.write
def discard(studio: Studio, revision: int) -> Reply:
    with opened(studio) as session:
        session.discard(revision)
        return {"state": views.state(session, studio.lang)}


@api.write
def restore(studio: Studio, files: dict[str, KeptFile]) -> Reply:
    """Take up the draft that a browser kept from an earlier run."""
    with opened(studio) as session:
        session.restore({**session.pending, **files})
        return views.state(session, studio.lang)


@api.write
def resolve(studio: Studio, revision: int, mine: bool) -> Reply:
    with opened(studio) as session:
        session.resolve(revision, mine=mine)
        return {"state": views.state(session, studio.lang)}


@api.read
def mod_choices(studio: Studio) -> Reply:
    imported = as_mod.importer(studio)
    return {"folders": as_mod.folders(studio), "importer": imported.mod if imported else None}


@api.write
def save_as_mod(studio: Studio, revision: int, mod_id: str, folder: str) -> Reply:
    with opened(studio) as session, session.editing(revision):
        written = as_mod.save_into(studio, session, mod_id, folder)
        return {"result": written, "state": views.state(session, studio.lang)}


@api.read
def mod_zip(studio: Studio, revision: int, mod_id: str) -> Download:
    with opened(studio) as session, session.editing(revision):
        data = as_mod.zipped(studio, session, mod_id)
    return Download(f"{mod_id}.zip", data, media_type="application/zip")


@api.read
def entries(studio: Studio) -> Reply:
    return mod_entries.catalogue(studio)


@api.read
def preview_entry(
    studio: Studio, kind: mod_entries.Kind, draft: Draft, difficulty: int = 0, party: int = 1
) -> Reply:
    return mod_entries.preview(studio, kind, draft, Kill(0, difficulty=difficulty, party=party))


@api.write
def save_entry(studio: Studio, kind: mod_entries.Kind, draft: Draft) -> Reply:
    return mod_entries.save(studio, kind, draft)
