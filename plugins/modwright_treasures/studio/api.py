"""What the Treasures page asks of the server."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field

from modwright import Content, Entry, Messages, Refusal
from modwright_studio import Api, Draft, Editor, Studio

from ..model import Treasure, directions
from .catalogue import treasure_terms

api = Api()
messages = Messages(__package__)


def _details(content: Content, entry: Entry[Treasure]) -> dict[str, Any]:
    return {"directions": directions(entry.value, content.vocabulary)}


def _editor(studio: Studio) -> Editor:
    return Editor(studio, "treasure", _details)


@api.read
def catalogue(studio: Studio) -> dict[str, Any]:
    own = {
        "treasure_terms": treasure_terms(studio.content()),
        "playable": "trial" in studio.parts("treasures"),
    }
    return _editor(studio).catalogue() | own


@api.read
def preview(studio: Studio, draft: Draft) -> dict[str, Any]:
    return _editor(studio).preview(draft)


@api.write
def save(studio: Studio, draft: Draft) -> dict[str, Any]:
    return _editor(studio).save(draft)


@api.read
def play(
    studio: Studio,
    equip: list[str],
    moves: Annotated[list[str], Field(max_length=2000)],
    seed: Annotated[int, Field(ge=0)] = 0,
    boss: bool = False,
    draft: Draft | None = None,
) -> dict[str, Any]:
    """Play with the items as they are saved, or as they would be after saving a draft."""
    replay = studio.parts("treasures").get("trial")
    if not replay:
        raise Refusal(messages.text("no_game"))
    return dict(replay(_editor(studio).content(draft), equip, seed, boss, moves))
