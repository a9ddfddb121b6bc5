"""PyInstaller finds our hooks here, through the entry point group `pyinstaller40`."""

from __future__ import annotations

from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path


def packages() -> dict[str, Path]:
    """Modwright's top-level packages and every plugin's, each with its folder or file."""
    names = {"modwright"}
    for point in entry_points(group="modwright"):
        names.add(point.module.partition(".")[0])
        listed = point.dist.read_text("top_level.txt") if point.dist else None
        names.update((listed or "").split())
    homes = {}
    for name in sorted(names):
        spec = find_spec(name)
        if spec and spec.origin:
            file = Path(spec.origin)
            homes[name] = file.parent if spec.submodule_search_locations else file
    return homes


def hook_folders() -> list[str]:
    """This folder, and any of its name in a plugin."""
    folders = (home / "_pyinstaller" for home in packages().values())
    return [str(folder) for folder in folders if folder.is_dir()]
