"""The mod that turns an imported table into an edited one."""

import re
from collections.abc import Iterator
from pathlib import Path

from modwright import Refusal
from modwright.files import TomlFile

from .comparison import Pairing
from .matching import Data
from .wording import messages

_DEFAULTS = {"source_type": "monster", "list": [], "lists": [], "level_min": 0, "level_max": 0, "job": -1}


def patches(pairings: list[Pairing], importer: str) -> str:
    """The mod's content as TOML; empty if nothing differs. `importer` is the mod that imports the table."""
    added = {id for _, id, old, _ in pairings if old is None}

    def values(data: Data) -> Data:
        written = {key: value for key, value in data.items() if key not in ("id", "raw")}
        if "lists" in data:
            written["lists"] = [_own_id(id) if id in added else f"{importer}:{id}" for id in data["lists"]]
        return written

    # A plain copy extends its original, and so follows it when a newer table is imported.
    originals = {
        repr(values(old)): id for _, id, old, new in pairings if old and new and values(old) == values(new)
    }
    tables = []
    for kind, id, old, new in pairings:
        if new and new.get("raw", "") != (old or {}).get("raw", ""):
            raise Refusal(messages.text("raw_not_patched", id=id))
        # A list that is missing or unregistered says nothing about what it should hold.
        if kind == "drop_list" and (new is None or new["list"] is None):
            continue
        patch = {"kind": kind, "id": f"{importer}:{id}"}
        if new is None:
            tables.append(_table(("patch", 0), {**patch, "disable": True}))
        elif old is None:
            own = {key: value for key, value in values(new).items() if value != _DEFAULTS.get(key)}
            original = kind == "drop_rule" and originals.get(repr(values(new)))
            entry = {"extends": f"{importer}:{original}"} if original else own
            tables.append(_table((kind, _own_id(id)), entry))
        elif changed := dict(_changed_paths(values(old), values(new))):
            tables.append(_table(("patch", 0), {**patch, "set": changed}))
    return "\n".join(tables)


def _own_id(id: str) -> str:
    return re.sub("[-#]", "_", id)


def _changed_paths(old: Data, new: Data) -> Iterator[tuple[str, object]]:
    """A rate has a path of its own, so that another mod may change the others."""
    for key, value in new.items():
        if key in ("rates", "attempts"):
            yield from ((f"{key}.{at}", one) for at, one in enumerate(value) if one != old[key][at])
        elif value != old[key]:
            yield key, value
            if old[key] is None:
                yield "missing", False


def _table(at: tuple[str | int, ...], content: Data) -> str:
    """Each in a file of its own: every edit reads its file again, and a batch edit may make thousands."""
    return TomlFile(Path("drops.toml"), None, "").with_value(at, content).text
