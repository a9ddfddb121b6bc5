"""What the Content page asks of the server."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field

from modwright import Content
from modwright.rules import ruled_kinds

from ..api import Api, Studio
from ..editing.drafts import Draft
from ..editing.editor import Editor
from .trial import Step, send_events

api = Api()


@api.read
def kinds(studio: Studio) -> list[dict[str, Any]]:
    """The game's own kinds first, then the plugins' that have entries, then the rest."""
    content = studio.content()
    declared = list(content.game.data.get("kind", ())) if content.game else []
    others = sorted(set(content.kinds) - set(declared), key=lambda kind: (not content.entries(kind), kind))
    return [
        {"name": kind, "label": content.plugins.kinds[kind].text or kind, "count": len(content.entries(kind))}
        for kind in (*declared, *others)
    ]


@api.read
def catalogue(studio: Studio, kind: str) -> dict[str, Any]:
    content = studio.content()
    found = Editor(studio, kind).catalogue()
    playable = "counters" in found["keys"]
    return found | {"kinds": kinds(studio), "playable": playable, "carriable": _carriable(content)}


@api.read
def preview(studio: Studio, kind: str, draft: Draft) -> dict[str, Any]:
    return Editor(studio, kind).preview(draft)


@api.write
def save(studio: Studio, kind: str, draft: Draft) -> dict[str, Any]:
    return Editor(studio, kind).save(draft)


@api.read
def send(
    studio: Studio,
    kind: str,
    item: str,
    steps: Annotated[list[Step], Field(max_length=500)],
    facts: dict[str, Any],
    others: Annotated[list[str], Field(max_length=100)],
    draft: Draft | None = None,
) -> dict[str, Any]:
    """Send events to an entry as it is saved, or as a draft would leave it. `others` are `KIND/ID`."""
    loadout = [(kind, item)]
    for other in others:
        other_kind, _, other_id = other.partition("/")
        loadout.append((other_kind, other_id))
    return send_events(Editor(studio, kind).content(draft), loadout, steps, facts)


def _carriable(content: Content) -> list[tuple[str, str]]:
    return [
        (f"{kind}/{entry_id}", f"{content.text(kind, entry_id)} ({entry_id})")
        for kind in ruled_kinds(content)
        for entry_id in content.entries(kind)
    ]
