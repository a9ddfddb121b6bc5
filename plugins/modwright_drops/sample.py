"""The small invented table that the plugin ships to try things on."""

import os
from collections.abc import Iterator
from pathlib import Path

import importlib_resources
from importlib_resources.abc import Traversable

from modwright import Refusal

from .dnf.store import reading, replace_files
from .wording import messages


def copy_sample(folder: str | os.PathLike[str]) -> Path:
    """Write the sample mod into a new folder, and return the path of the text export inside it."""
    target = Path(folder)
    require_empty(target)
    replace_files(dict(_files(importlib_resources.files("modwright_drops") / "samples", target)))
    return target / "export"


def require_empty(folder: Path) -> None:
    with reading(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Refusal(messages.text("export_exists", path=folder))


def _files(source: Traversable, target: Path) -> Iterator[tuple[Path, bytes]]:
    for child in source.iterdir():
        if child.is_dir():
            yield from _files(child, target / child.name)
        else:
            yield target / child.name, child.read_bytes()
