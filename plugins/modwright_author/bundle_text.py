"""The texts of a bundle: translations, and card text as written and as made from rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from modwright import Content
from modwright.rules import made_text

LANGUAGES = ("en", "zh-CN")
_NO_LANGUAGE = "zxx"
Json = dict[str, Any]


def card_texts(content: Content, data: Json) -> Json:
    """By language, kind, id and field: the text to show, the one made from rules, and the written one.

    Each such `desc` in `data` becomes the one to show, so that no reader gets one that a patch outdated.
    """
    texts: Json = {}
    languages = sorted({*LANGUAGES, *content.translations})
    for kind, name, field, table in _descs(data):
        follows_fields = "desc" in table and table["desc"] != content.text(kind, name, field, _NO_LANGUAGE)
        english = made_text(content, kind, name, "en", field)
        if not (follows_fields or english):
            continue
        for lang in languages:
            card = {"shown": content.text(kind, name, field, lang)}
            card["made"] = english if lang == "en" else made_text(content, kind, name, lang, field)
            translated = content.translations.get(lang, {}).get((kind, name, field))
            written = card["shown"] if card["shown"] != card["made"] else translated or table.get("desc")
            # An entry with no text of its own has its id for one.
            if written and written != name.partition(":")[2]:
                card["written"] = written
            texts.setdefault(lang, {}).setdefault(kind, {}).setdefault(name, {})[field] = card
        table["desc"] = content.text(kind, name, field, _NO_LANGUAGE)
    return texts


def _descs(data: Json) -> Iterator[tuple[str, str, str, Json]]:
    """Where card text may stand: in an entry, or in one of its tables."""
    for kind, entries in data.items():
        for name, entry in entries.items():
            yield kind, name, "desc", entry
            for key, value in list(entry.items()):
                if isinstance(value, dict):
                    yield kind, name, f"{key}.desc", value


def translations(content: Content, lang: str) -> Json:
    """Inherited and regional texts are filled in, so that an engine needs one look-up."""
    family = lang.partition("-")[0]
    related = [texts for tag, texts in content.translations.items() if tag.partition("-")[0] == family]
    table: Json = {}
    for kind, field in {(kind, field) for texts in related for kind, _, field in texts}:
        for name in content.entries(kind):
            text = content.text(kind, name, field, lang)
            if text != content.text(kind, name, field, _NO_LANGUAGE):
                table.setdefault(kind, {}).setdefault(name, {})[field] = text
    return table
