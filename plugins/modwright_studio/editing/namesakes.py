"""A bare id means the mod's own entry before base's, so adding or deleting one can redirect references."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from modwright import Content, Mod, Refusal
from modwright.files import TomlEdits, TomlFile
from modwright.rules import Ruled

_Path = tuple[str | int, ...]
_CARRYING_KEYS = ("loadout", "add", "remove", "source", "steps", "do")


def has_namesake(content: Content, mod: Mod, kind: str, name: str) -> bool:
    """Whether base has an entry of this id, so that a bare id in this mod could mean either."""
    known = (content.entries(kind), content.disabled(kind))
    full_id = content.current_id(kind, name)
    return mod.id != "base" and any(full_id in entries for entries in known)


def spell_out(files: TomlEdits, content: Content, mod: Mod, kind: str, name: str) -> None:
    """Give base's entry its full id in a mod's translations, patches, `extends` and scenarios."""
    full_id = f"base:{name}"
    model = content.plugins.model(kind)
    is_carried = bool(model and issubclass(model, Ruled))
    for source in mod.root.walk():
        if not (source.disk and source.name.lower().endswith(".toml")):
            continue
        try:
            file = files.file(source.disk)
        except Refusal:
            continue  # A scenario or a tool's file, which the load does not read either.
        keys: dict[_Path, str] = {}
        values: dict[_Path, str] = {}
        if source.parts[0].lower() == "locale":
            keys = {(kind, name): full_id}
        elif source.parts[0].lower() == "tests":
            keys, values = _in_scenarios(file, kind, name) if is_carried else ({}, {})
        else:
            places: list[_Path] = [(kind, entry, "extends") for entry in file.get((kind,)) or ()]
            patches = range(len(file.get(("patch",)) or ()))
            places += [("patch", n, "id") for n in patches if file.get(("patch", n, "kind")) == kind]
            values = {at: full_id for at in places if file.get(at) == name}
        edited = file.respelled(keys, values)
        if edited != file:
            files[source.disk] = edited


def _in_scenarios(file: TomlFile, kind: str, name: str) -> tuple[dict[_Path, str], dict[_Path, str]]:
    """The keys and the values that name something carried, each with its full spelling."""
    # The id, alone or after its kind, or as a later word of an action such as "use sky_eye b2".
    bare = re.compile(rf"(^|\s)({re.escape(kind)}/)?{re.escape(name)}(?!\S)")
    keys, values = {}, {}
    for table in ("defaults", "scenario"):
        for at, value in _parts(file.get((table,)), (table,)):
            key = [step for step in at if isinstance(step, str)][-1]
            if at[-3:-2] == ("expect",) and at[-2] != "stats" and bare.fullmatch(str(at[-1])):
                keys[at] = bare.sub(rf"\2base:{name}", key)
            is_event = key == "steps" and value == name
            if key in _CARRYING_KEYS and isinstance(value, str) and bare.search(value) and not is_event:
                values[at] = bare.sub(rf"\1\2base:{name}", value)
    return keys, values


def _parts(value: Any, at: _Path) -> Iterator[tuple[_Path, Any]]:
    yield at, value
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _parts(inner, (*at, step))


def differing_entries(old: Content, new: Content) -> Iterator[str]:
    for kind in old.kinds:
        after = new.entries(kind)
        for entry in old.entries(kind).values():
            other = after.get(entry.id)
            if not other or (other.parent, other.value) != (entry.parent, entry.value):
                yield entry.id
