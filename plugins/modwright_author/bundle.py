"""The bundle: merged content as one JSON document, for engines that are not Python."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from modwright import Content, EffectKind
from modwright.files import as_toml, read_toml

from .bundle_assets import asset_table
from .bundle_game import definition, parsed_rules
from .bundle_text import card_texts, translations

FORMAT = 1
_LOCK_HEADER = "# Written by `modwright build`; verified by `modwright check --locked`.\n"


def bundle(content: Content) -> dict[str, Any]:
    """The same content gives the same data, whatever the machine, paths or language."""
    data = content.to_data()
    used = set(_words(data))
    texts = card_texts(content, data)
    return {
        **dict(content.plugins.gather("register_bundle_tables", content=content)),
        "format": FORMAT,
        "fingerprint": content.fingerprint,
        "mods": [
            {"id": mod.id, "version": mod.version, "name": mod.manifest.name or mod.id, "sha256": mod.sha256}
            for mod in content.mods.values()
        ],
        "content": data,
        "order": {kind: list(entries) for kind, entries in data.items()},
        "renames": {kind: dict(content.renames(kind)) for kind in data if content.renames(kind)},
        "translations": {lang: translations(content, lang) for lang in content.translations},
        "effects": {
            name: _effect(content, kind) for name, kind in content.vocabulary.effects.items() if name in used
        },
        "ranges": {name: list(bounds) for name, bounds in content.ranges.items()},
        "limits": dict(content.limits),
        "choices": {name: list(words) for name, words in content.choices.items()},
        "game": definition(content),
        "rules": parsed_rules(content),
        "text": texts,
        "assets": asset_table(content),
    }


def lock_text(content: Content) -> str:
    """The lock file, in the format that `check --locked` reads."""
    lines = [_LOCK_HEADER + "format = 1"]
    for mod in content.mods.values():
        keys = {"id": mod.id, "version": mod.version, "sha256": mod.sha256}
        lines += ["", "[[mod]]", *(f"{key} = {as_toml(value)}" for key, value in keys.items())]
    return "\n".join(lines) + "\n"


def is_bundle(path: Path) -> bool:
    data = json.loads(path.read_bytes())
    return isinstance(data, dict) and data.keys() >= {"format", "fingerprint", "mods", "content", "order"}


def is_lock(path: Path) -> bool:
    # One with git's conflict marks in it is ours too: building again is how they are resolved.
    text = path.read_text("utf-8-sig")
    return text.startswith(_LOCK_HEADER) or read_toml(text.encode(), str(path))[1].keys() == {"format", "mod"}


def json_text(data: object) -> str:
    return json.dumps(data, indent=2, sort_keys=True, ensure_ascii=False) + "\n"


def _words(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        yield from data
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from _words(item)
    elif isinstance(data, str):
        yield data


def _effect(content: Content, kind: EffectKind) -> dict[str, Any]:
    categories = sorted(map(str, content.vocabulary.categories[kind.name]))
    effect: dict[str, Any] = {"writes": list(kind.writes), "categories": categories, "spatial": kind.spatial}
    if trigger := kind.trigger:
        when = [dict(zip(("fact", "op", "value"), condition, strict=True)) for condition in trigger.when]
        effect["trigger"] = {key: value for key, value in asdict(trigger).items() if value} | {"when": when}
    return effect
