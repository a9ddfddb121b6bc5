"""A loaded mod."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from .._diagnostics.source import Place

if TYPE_CHECKING:
    from .._load.files import ModPath
    from .._load.manifest import Manifest
    from .._load.settings import Setting


@dataclass(frozen=True, eq=False)
class Mod:
    """A loaded mod."""

    id: str
    version: str
    manifest: Manifest = field(repr=False)
    root: ModPath = field(repr=False)
    place: Place = field(repr=False)
    """Its manifest."""
    rank: int
    """Its place in the load order, from 0."""
    declares: frozenset[str]
    """The mods it may refer to, present or not."""
    _closure: int = field(repr=False)
    settings: Mapping[str, Setting] = field(repr=False)
    """The options that it offers players, by name."""
    setting_values: Mapping[str, int | bool | str] = field(repr=False)
    """The value that each has in this load."""

    @cached_property
    def sha256(self) -> str:
        """A hash of its TOML, imported tables and assets, which zipping or other line endings leave alone."""
        from .digest import mod_digest

        return mod_digest(self.root, (each.path for each in self.manifest.imports), self.assets.values())

    @property
    def assets(self) -> Mapping[str, ModPath]:
        """Its own files that it names as assets, by path, even in a patch that does not apply."""
        files: Mapping[str, ModPath] = vars(self)["_find_assets"]()
        return files

    def _follow(self, root: ModPath, find_assets: Callable[[], Mapping[str, ModPath]]) -> None:
        """Take a newer listing of the same files."""
        vars(self)["_find_assets"] = find_assets
        if root is not self.root:
            vars(self)["root"] = root
            vars(self).pop("sha256", None)

    def builds_on(self, other: Mod) -> bool:
        """Whether `other` is this mod or one it loads after by its own choice, directly or not."""
        return bool(self._closure >> other.rank & 1)

    def _overrides(self, other: Mod) -> bool:
        """Whether one of the two has said that this mod comes later, so that its patches may win."""
        return self.builds_on(other) or self.id in other.manifest.load_before
