"""The server's half of an entry form, for any content kind."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from modwright import Content, Diagnostic, Entry, LoadError, Refusal
from modwright.rules import made_text

from ..api import Studio
from ..pictures import picture_of
from ..wording import messages
from .desk import SCRATCH_ID, Desk, writable_mods
from .drafts import Draft, keys_of, model_of, written
from .patches import Data
from .terms import form_fields, form_terms, rule_keys
from .translations import languages, untranslated


def description(content: Content, kind: str, entry_id: str, lang: str | None = None) -> str:
    """What players read; nothing where that would only be the id."""
    desc = content.text(kind, entry_id, "desc", lang)
    return "" if desc == entry_id.partition(":")[2] else desc


class Editor:
    """Lists, previews and saves the entries of one kind. `details` adds a page's own keys to each card."""

    def __init__(
        self, studio: Studio, kind: str, details: Callable[[Content, Entry[Any]], Data] | None = None
    ) -> None:
        self._studio, self._kind, self._details = studio, kind, details

    def catalogue(self) -> Data:
        """Every entry's card, and where a draft can be saved."""
        content = self._studio.content()
        model = model_of(content, self._kind)
        fields = form_fields(content, self._kind, model)
        return {
            "kind": self._kind,
            "keys": rule_keys(model),
            "fields": fields,
            "terms": form_terms(content, fields),
            "items": [self._card(content, entry) for entry in content.entries(self._kind).values()],
            "languages": languages(content),
            "writable": writable_mods(self._studio),
            "scratch": SCRATCH_ID,
            "set_aside": content.skipped,
        }

    def preview(self, draft: Draft) -> Data:
        """What saving would write, and what `modwright check` would then say."""
        desk = self._desk(draft)
        answer: Data = {"current": desk.current, "stale": desk.stale_keys(draft), "files": []}
        answer |= {"into": draft.into, "shown": {}}
        entry_id = desk.item or draft.entry_id
        try:
            files = desk.files_for(draft)
            answer["files"] = [
                {"name": f"{desk.mod.id}/{desk.name_of(path)}", "diff": file.diff()}
                for path, file in files.items()
            ]
            content = desk.checked(draft, files)
            found = list(content.diagnostics)
            if not draft.delete:
                entry = content.find(self._kind, entry_id)
                answer["shown"] = self._texts(content, entry_id)
                answer["card"] = self._card(content, entry)
                answer["changed_later"] = desk.changed_later(entry, untranslated(desk.wanted(draft)))
        except LoadError as error:
            found = list(error.diagnostics)
        except Refusal as refusal:
            found = refusal.diagnostics(self._studio.lang)
        old = {(each.code, each.message) for each in desk.everything.diagnostics}
        own = [each for each in found if (each.code, each.message) not in old or entry_id in each.message]
        return answer | {"diagnostics": own, "fields": [self._field(each, entry_id) for each in own]}

    def save(self, draft: Draft) -> Data:
        """Write the draft, unless it is stale or has errors. Call it from an `api.write` function."""
        studio = self._studio
        revision, desk = studio.revision(), Desk(studio, self._kind, draft.item, draft.into)
        if stale := desk.stale_keys(draft):
            raise Refusal(messages.text("edit.stale", fields=stale))
        files = desk.files_for(draft)
        # The desk's places, such as a patch's index, hold only for the text that it loaded.
        if studio.revision() != revision:
            raise Refusal(messages.text("edit.changed_while_saving", file=desk.mod.id))
        desk.checked(draft, files)
        for path in files:
            studio.writable(path)
        files.save()
        for path, file in files.items():
            if path.name == "patches.toml" and not file.text.strip():
                path.unlink()
        return {"id": desk.item or draft.entry_id, "files": list(map(desk.name_of, files))}

    def content(self, draft: Draft | None) -> Content:
        """The mods as they would be after saving a draft."""
        if draft is None:
            return self._studio.content()
        desk = self._desk(draft)
        return self._studio.cached("_.draft", lambda: desk.load(desk.files_for(draft)), self._kind, draft)

    def _texts(self, content: Content, entry_id: str) -> dict[str, str]:
        """What players see in each language, by the name of the form's box."""
        texts = {"desc": description(content, self._kind, entry_id)}
        for tag in languages(content):
            texts[f"name@{tag}"] = content.text(self._kind, entry_id, "name", tag)
            texts[f"desc@{tag}"] = description(content, self._kind, entry_id, tag)
        return texts

    def _desk(self, draft: Draft) -> Desk:
        question = (self._kind, draft.item, draft.into)
        return self._studio.cached("_.desk", lambda: Desk(self._studio, *question), *question)

    def _card(self, content: Content, entry: Entry[Any]) -> Data:
        keys = keys_of(type(entry.value))
        parent = content.entries(entry.kind).get(entry.parent or "")
        inherited = parent.authors(*keys) if parent else frozenset()
        card = {
            "id": entry.id,
            "mod": entry.mod.id,
            "name": content.text(entry.kind, entry.id),
            "desc": description(content, entry.kind, entry.id),
            "made": made_text(content, entry.kind, entry.id),
            "changed_by": sorted(entry.authors(*keys) - inherited - {entry.mod.id}),
            "value": written(entry, entry.mod),
            "picture": picture_of(content, entry),
        }
        return card | self._details(content, entry) if self._details else card

    def _field(self, diagnostic: Diagnostic, entry_id: str) -> str | None:
        """The dotted path in the form that a diagnostic points at."""
        mod, _, name = entry_id.partition(":")
        match diagnostic.place and diagnostic.place.path:
            case (self._kind, found, *inner) if (diagnostic.mod, found) == (mod, name):
                return ".".join(map(str, inner))
            case ("patch", _, "set", *inner):
                return ".".join(map(str, inner))
        return None
