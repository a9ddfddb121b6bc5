"""The mod that turns an imported table into an edited one."""

import re
from collections.abc import Iterator
from typing import Any

import tomlkit
from tomlkit.items import Item

from modwright import Refusal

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
            tables.append(_table("[[patch]]", {**patch, "disable": True}))
        elif old is None:
            own = {key: value for key, value in values(new).items() if value != _DEFAULTS.get(key)}
            original = kind == "drop_rule" and originals.get(repr(values(new)))
            tables.append(
                _table(f"[{kind}.{_own_id(id)}]", {"extends": f"{importer}:{original}"} if original else own)
            )
        elif changed := dict(_changed_paths(values(old), values(new))):
            tables.append(_table("[[patch]]", {**patch, "set": changed}))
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


def _table(header: str, values: Data) -> str:
    return "".join(
        [f"{header}\n", *(f"{key} = {_inline(value).as_string()}\n" for key, value in values.items())]
    )


def _inline(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(member) for key, member in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    plain: Item = tomlkit.item(value)
    return plain
