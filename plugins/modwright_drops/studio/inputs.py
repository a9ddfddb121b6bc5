"""The flags that open a drop table in the studio."""

from contextlib import suppress
from pathlib import Path

from modwright_studio import Input


def _watched(source: Path) -> list[Path]:
    """A game's export can hold a million files, of which drops need two folders."""
    with suppress(OSError):
        parts = [part for part in source.iterdir() if part.name.lower() in ("etc", "list")]
        if any(part.name.lower() == "etc" for part in parts):
            return parts
    return [source]


INPUTS = [
    Input(
        "drops",
        "SOURCE",
        "An independent-drop table: an archive, a folder or a file.",
        opens="drops",
        watched=_watched,
    ),
    Input("names", "FILE", "For --drops: a CSV or TSV file of ids and names. Repeatable.", repeatable=True),
    Input("encoding", "NAME", "For --drops: the encoding of its names.", is_path=False),
]
