"""Stage 7: every reference must lead to an entry that is in the game."""

from __future__ import annotations

from collections.abc import Mapping

from .._content.content import Entry
from .._diagnostics.findings import Note
from .._diagnostics.messages import messages
from .declarations import Declarations
from .shape import Shape


def link(
    declarations: Declarations,
    entry: Entry[object],
    shape: Shape,
    disabled: Mapping[str, Mapping[str, Entry[object]]],
) -> None:
    for ref, target, path in shape.references(entry._merged.data):
        gone = disabled.get(ref.kind, {}).get(target)
        switch = gone.disabled_at if gone else None
        if not ref.required or (target in declarations.entries.get(ref.kind, ()) and not switch):
            continue
        place = entry.place(*path)
        if path[-1] == target:
            place = place.key()
        if not switch:
            declarations.dangling(ref.kind, target, place)
            continue
        ranks = [declarations.mods[str(at.file.mod)].rank for at in (place, switch)]
        if ranks[1] > ranks[0]:
            key, place, note = "dangling-reference.disables", switch, Note(messages.text("used_here"), place)
        else:
            key, note = "dangling-reference.disabled", Note(messages.text("disabled_here"), switch)
        declarations.findings.append(messages.finding(key, place, notes=[note], name=target, id=entry.id))
