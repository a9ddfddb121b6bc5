"""What several pages read from an entry's history."""

from __future__ import annotations

from typing import Any

from modwright import Content, Entry, Write


def patches_to(content: Content, entry: Entry[Any]) -> list[tuple[str, Write]]:
    """Each field with each patch to it, without the patches that it inherits."""
    if not entry.patched:
        return []
    parent = content.entries(entry.kind).get(entry.parent or "")
    inherited = {write.order for writes in parent.history().values() for write in writes} if parent else ()
    return [
        (field, write)
        for field, writes in entry.history().items()
        for write in writes
        if write.place.path and write.place.path[0] == "patch" and write.order not in inherited
    ]
