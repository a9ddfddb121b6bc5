"""A bare id means the mod's own entry before base's, so adding or deleting one can redirect references."""

from __future__ import annotations

from collections.abc import Iterator

from modwright import Content, Mod, Refusal
from modwright.files import TomlEdits


def has_namesake(content: Content, mod: Mod, kind: str, name: str) -> bool:
    """Whether base has an entry of this id, so that a bare id in this mod could mean either."""
    known = (content.entries(kind), content.disabled(kind))
    full_id = content.current_id(kind, name)
    return mod.id != "base" and any(full_id in entries for entries in known)


def spell_out(files: TomlEdits, mod: Mod, kind: str, name: str) -> None:
    """Give base's entry its full id in a mod's translations, patches and `extends`."""
    full_id = f"base:{name}"
    for source in mod.root.walk():
        if not (source.disk and source.name.lower().endswith(".toml")):
            continue
        try:
            file = files.file(source.disk)
        except Refusal:
            continue  # A scenario or a tool's file, which the load does not read either.
        keys: dict[tuple[str | int, ...], str] = {}
        places: list[tuple[str | int, ...]] = []
        if source.parts[0].lower() == "locale":
            keys = {(kind, name): full_id}
        else:
            places += [(kind, entry, "extends") for entry in file.get((kind,)) or ()]
            patches = range(len(file.get(("patch",)) or ()))
            places += [("patch", n, "id") for n in patches if file.get(("patch", n, "kind")) == kind]
        edited = file.respelled(keys, {at: full_id for at in places if file.get(at) == name})
        if edited != file:
            files[source.disk] = edited


def differing_entries(old: Content, new: Content) -> Iterator[str]:
    for kind in old.kinds:
        after = new.entries(kind)
        for entry in old.entries(kind).values():
            other = after.get(entry.id)
            if not other or (other.parent, other.value) != (entry.parent, entry.value):
                yield entry.id
