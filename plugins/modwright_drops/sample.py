"""The small invented table that the plugin ships to try things on."""

import os
from collections.abc import Iterator
from pathlib import Path

import importlib_resources
from importlib_resources.abc import Traversable

from .dnf.disk import fill_folder


def copy_sample(folder: str | os.PathLike[str]) -> Path:
    """Write the sample mod into a new folder, and return the path of the text export inside it."""
    fill_folder(Path(folder), sample_files())
    return Path(folder, "export")


def sample_files() -> dict[str, bytes]:
    return dict(sorted(_files(importlib_resources.files("modwright_drops") / "samples", "")))


def _files(source: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for child in source.iterdir():
        if child.is_dir():
            yield from _files(child, f"{prefix}{child.name}/")
        else:
            yield prefix + child.name, child.read_bytes()
