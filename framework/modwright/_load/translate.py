"""`locale/` files: translations of the entries' names and descriptions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from .._content.entry import Entry
from .._content.mod import Mod
from .._content.model import Ref
from .._diagnostics.messages import messages
from .._diagnostics.source import Place, SourceFile
from .declarations import Declarations, unknown_kind
from .languages import language_tag
from .manifest import BASE, MOD_TEXTS, SETTING
from .shape import Shape, shape_of
from .validate import unknown_key, wrong_type

Texts = dict[tuple[str, str, str], str]
"""By kind, full id and dotted field."""
Translations = dict[str, Texts]
"""By language tag."""

_TEXT_KEYS = ("name", "desc")


def read_translations(
    declarations: Declarations, entries: Mapping[str, Mapping[str, Entry[Any]]], quiet_base: bool
) -> Translations:
    """Later mods win. Text for an entry that is not there harms nobody, so it is only a warning."""
    translations: Translations = {}
    for mod, parsed in declarations.ordered.mods:
        for language, (file, document) in parsed.locales:
            if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", language):
                declarations.findings.append(
                    messages.finding("ignored-file.language", file.whole(), name=language)
                )
                continue
            texts = translations.setdefault(language_tag(language), {})
            in_file = _cached_texts(declarations, mod, file, document, quiet_base and mod.id == BASE)
            for key, text in in_file.items():
                kind, entry_id, field = key
                entry = entries[kind].get(entry_id)
                if entry is None or not entry.patched or not _outdated(entry, field, mod, declarations.mods):
                    texts[key] = text
    return translations


def _cached_texts(
    declarations: Declarations, mod: Mod, file: SourceFile, document: dict[str, Any], quiet: bool
) -> Texts:
    key = "translations", file, mod, declarations.plugins
    texts: Texts
    texts, lookups = declarations.cache.get(key) or ({}, None)
    if lookups is None or not declarations.still_hold(lookups):
        trouble = declarations.trouble()
        declarations.lookups.clear()
        texts = _read_file(declarations, file, document, quiet)
        lookups = tuple(declarations.lookups) if declarations.trouble() == trouble else None
    declarations.cache.put(key, (texts, lookups))
    return texts


def _read_file(declarations: Declarations, file: SourceFile, document: dict[str, Any], quiet: bool) -> Texts:
    plugins, findings = declarations.plugins, declarations.findings
    texts: Texts = {}
    for kind, table in document.items():
        if kind in MOD_TEXTS and not isinstance(table, dict):
            if not isinstance(table, str):
                findings.append(wrong_type(file.toml(kind), kind, "string", table))
            continue
        if kind not in plugins.kinds:
            if not quiet and kind != SETTING:
                findings.append(unknown_kind(plugins, kind, file.toml(kind).key(), document))
            continue
        if not isinstance(table, dict):
            findings.append(messages.finding("wrong-type.entry", file.toml(kind).key(), kind=kind))
            continue
        model = plugins.model(kind)
        if model is None:
            continue
        for name, fields in table.items():
            place = file.toml(kind, name)
            entry_id = _entry(declarations, kind, name, place)
            if entry_id:
                for field, text in _texts(declarations, fields, shape_of(model), place, name):
                    texts[kind, entry_id, field] = text
    return texts


def _outdated(entry: Entry[Any], field: str, translator: Mod, mods: Mapping[str, Mod]) -> bool:
    """Whether a mod unknown to the translator has rewritten the text, so that this translates the old one."""
    writes = entry._merged.full_history().at(tuple(field.split("."))).writes
    return bool(writes) and not translator.builds_on(mods[writes[-1].mod])


def _entry(declarations: Declarations, kind: str, name: str, place: Place) -> str | None:
    entry_id = declarations.resolve(Ref(kind), name, place.key())
    if entry_id in declarations.entries.get(kind, ()):
        return entry_id
    known = len(declarations.findings)
    declarations.dangling(kind, entry_id, place.key())
    declarations.findings[known:] = [
        replace(
            messages.finding("unused-translation", place.key(), kind=kind, name=name), _near=finding._near
        )
        for finding in declarations.findings[known:]
        if finding.variant != "dangling-reference.optional"
    ]
    return None


def _texts(
    declarations: Declarations, table: Any, shape: Shape, place: Place, name: str
) -> Iterator[tuple[str, str]]:
    if not isinstance(table, dict):
        declarations.findings.append(wrong_type(place, name, "table", table))
        return
    valid = [key for key, inner in shape.fields.items() if key in _TEXT_KEYS or "name" in inner.fields]
    for key, value in table.items():
        at = place.inside(key)
        if key not in valid:
            declarations.findings.append(unknown_key(at.key(), key, valid))
        elif key not in _TEXT_KEYS:
            yield from (
                (f"{key}.{field}", text)
                for field, text in _texts(declarations, value, shape.child(key), at, key)
            )
        elif isinstance(value, str):
            yield key, value
        else:
            declarations.findings.append(wrong_type(at, key, "string", value))
