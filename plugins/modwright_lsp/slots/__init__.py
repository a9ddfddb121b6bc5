"""What may stand at each key and value. Completion offers it, and the rest reads names by it."""

from __future__ import annotations

from ..modfile import ModFile
from ..spots import Spot
from ..symbols import Slot
from . import content, definition, manifest, scenario

_BY_ROLE = {"mod": manifest, "game": definition, "scenario": scenario, "content": content, "locale": content}


def key_slot(file: ModFile, table: Spot) -> Slot:
    """For the keys of a table."""
    special: Slot | None = _BY_ROLE[file.role].key_slot(file, table)
    if special:
        return special
    if table.shape.kinds and "object" in table.shape.types:
        return Slot("entry", kinds=table.shape.kinds)
    is_entry = table.kind and not table.path
    return Slot("field" if is_entry else "key", table.shape.keys, table.kind if is_entry else "")


def value_slot(file: ModFile, spot: Spot) -> Slot:
    special: Slot | None = _BY_ROLE[file.role].value_slot(file, spot)
    if special:
        return special
    if spot.shape.kinds and "string" in spot.shape.types:
        return Slot("entry", kinds=spot.shape.kinds)
    return Slot("word", spot.shape.words, takes_bool="boolean" in spot.shape.types)
