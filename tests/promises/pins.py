"""Snapshots of what is promised. Each line of a snapshot is one promise, so an addition changes no line.

`MODWRIGHT_PIN=1 python dev.py test tests/promises` records additions. It never drops a line.
"""

import os
from pathlib import Path

FOLDER = Path(__file__).parent
JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "list", dict: "object"}


def pin(name, promises):
    path = FOLDER / f"{name}.txt"
    offered = set(promises)
    assert offered, f"nothing to pin for {name}"
    pinned = set(path.read_text("utf-8").splitlines()) if path.exists() else set()
    assert not pinned - offered, f"{name} no longer offers:\n" + "\n".join(sorted(pinned - offered))
    if os.environ.get("MODWRIGHT_PIN"):
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(f"{line}\n" for line in sorted(offered)), "utf-8", newline="\n")
    else:
        added = "\n".join(sorted(offered - pinned))
        assert not added, f"If {name} is to offer these for ever, run with MODWRIGHT_PIN=1:\n{added}"


def pin_json(command, *documents, maps=(), opaque=()):
    """Pin the keys and types in what `modwright COMMAND --format json` printed, over one or more runs.

    Paths look like `rows[].chance`. Those in `maps` have data for keys, written `*`. Those in `opaque`
    hold something that is pinned elsewhere, or is the user's own.
    """

    def shape(path, value):
        if path:
            yield f"{path}: {JSON_TYPES.get(type(value), 'null')}"
        if path in opaque:
            return
        if isinstance(value, list):
            for element in value:
                yield from shape(f"{path}[]", element)
        elif isinstance(value, dict):
            for key, member in value.items():
                yield from shape(f"{path}.{'*' if path in maps else key}".lstrip("."), member)

    assert all(isinstance(document, dict) for document in documents)
    lines = (line for document in documents for line in shape("", document))
    pin(f"json/{command.replace(' ', '_')}", lines)
