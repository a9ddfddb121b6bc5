"""Private copies of the mods, so that saving a file during a study changes nothing in it."""

from __future__ import annotations

import shutil
import weakref
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

import modwright
from modwright import Mod, Plugins

from .variant import Source


class Snapshot:
    """Each mod is copied when it is first seen. The copies last as long as this object."""

    def __init__(self, plugins: Plugins) -> None:
        self._plugins = plugins
        self._folder = Path(mkdtemp(prefix="modwright-balance-"))
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        self._copies: dict[tuple[Path, tuple[str, ...]], str] = {}
        """By a mod's real folder, or by its zip and its place in that."""

    def of(self, source: Source) -> Source:
        """The same source, reading only copies. Raises LoadError, which names the user's own files."""
        paths = [self._copies.get((Path(path).resolve(), ()), path) for path in source.mods]
        content = modwright.load(
            paths, base=source.base, plugins=self._plugins, lang=source.lang, mod_list=source.mod_list
        )
        mods = dict(content.mods)
        if source.mod_list:
            # The list may change too, and a worker on another machine does not have it.
            values = [(mod.id, *pair) for mod in mods.values() for pair in mod.setting_values.items()]
            source = replace(source, mod_list=None, settings=tuple(values))
        base = mods.pop("base", None)
        own_base = self._copy(base) if base and isinstance(source.base, str) else source.base
        return replace(source, mods=tuple(map(self._copy, mods.values())), base=own_base)

    def _copy(self, mod: Mod) -> str:
        root = mod.root
        if root.disk and root.disk.is_relative_to(self._folder):
            return str(root.disk)
        origin = (root.disk.resolve(), ()) if root.disk else (Path(str(root.archive)).resolve(), root.parts)
        if origin not in self._copies:
            folder = self._folder / str(len(self._copies)) / mod.id
            for file in root.walk():
                copy = folder.joinpath(*file.parts[len(root.parts) :])
                copy.parent.mkdir(parents=True, exist_ok=True)
                with file.open("rb") as original, copy.open("wb") as stream:
                    shutil.copyfileobj(original, stream)
            self._copies[origin] = str(folder)
        return self._copies[origin]
