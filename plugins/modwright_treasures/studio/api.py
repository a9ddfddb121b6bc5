"""What the Treasures page asks of the server."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field

from modwright import Content, Diagnostic, LoadError, Refusal
from modwright_studio import Api, Studio

from .catalogue import card, form_terms, written
from .desk import KIND, SCRATCH_ID, Desk, Draft, writable_mods
from .toml_edit import same
from .translations import languages, untranslated
from .wording import messages

api = Api()


@api.read
def catalogue(studio: Studio) -> dict[str, Any]:
    content = studio.content()
    return {
        "items": [card(content, entry) for entry in content.entries(KIND).values()],
        "terms": form_terms(content),
        "languages": languages(content),
        "writable": writable_mods(studio),
        "scratch": SCRATCH_ID,
        "set_aside": content.skipped,
        "playable": "trial" in studio.parts("treasures"),
    }


@api.read
def preview(studio: Studio, draft: Draft) -> dict[str, Any]:
    """What saving would write, and what `modwright check` would then say."""
    desk = _desk(studio, draft.item, draft.into)
    answer: dict[str, Any] = {"current": desk.current, "stale": desk.stale_keys(draft), "files": []}
    entry_id = desk.item or draft.entry_id
    try:
        files = desk.files_for(draft)
        answer["files"] = [
            {"name": f"{desk.mod.id}/{desk.name_of(path)}", "diff": file.diff()}
            for path, file in files.items()
        ]
        content = desk.load(files)
        found = list(content.diagnostics)
        if not draft.delete:
            entry = content.find(KIND, entry_id)
            wanted = untranslated(desk.wanted(draft))
            answer |= {"card": card(content, entry), "changed_later": not same(written(entry), wanted)}
    except LoadError as error:
        found = list(error.diagnostics)
    except Refusal as refusal:
        found = refusal.diagnostics(studio.lang)
    old = {(each.code, each.message) for each in desk.everything.diagnostics}
    own = [each for each in found if (each.code, each.message) not in old or entry_id in each.message]
    return answer | {"diagnostics": own, "fields": [_field(each, entry_id) for each in own]}


@api.write
def save(studio: Studio, draft: Draft) -> dict[str, Any]:
    revision, desk = studio.revision(), Desk(studio, draft.item, draft.into)
    if stale := desk.stale_keys(draft):
        raise Refusal(messages.text("stale", fields=stale))
    files = desk.files_for(draft)
    # The desk's places, such as a patch's index, hold only for the text that it loaded.
    if studio.revision() != revision:
        raise Refusal(messages.text("changed_while_saving", file=desk.mod.id))
    desk.load(files)
    for path in files:
        studio.writable(path)
    files.save()
    return {"id": desk.item or draft.entry_id, "files": list(map(desk.name_of, files))}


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

    def drafted(draft: Draft) -> Content:
        desk = _desk(studio, draft.item, draft.into)
        return studio.cached("treasures.draft", lambda: desk.load(desk.files_for(draft)), draft)

    return dict(replay(drafted(draft) if draft else studio.content(), equip, seed, boss, moves))


def _desk(studio: Studio, item: str | None, into: str) -> Desk:
    return studio.cached("treasures.desk", lambda: Desk(studio, item, into), item, into)


def _field(diagnostic: Diagnostic, entry_id: str) -> str | None:
    """The dotted path in the form that a diagnostic points at."""
    mod, _, name = entry_id.partition(":")
    match diagnostic.place and diagnostic.place.path:
        case ("treasure", found, *inner) if (diagnostic.mod, found) == (mod, name):
            return ".".join(map(str, inner))
        case ("patch", _, "set", *inner):
            return ".".join(map(str, inner))
    return None
