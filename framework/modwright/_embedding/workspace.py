"""`modwright.Workspace`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from .._load.cache import Cache
from .._load.discover import Candidate, StrPath, discover
from .._load.files import stamps_below
from .._load.pipeline import Arguments, Snapshot
from .._load.settings import Chosen
from .._plugins.manager import Plugins
from .loading import Changes, snapshot_of


class Workspace:
    """Mods that are loaded again and again, as by an editor or a game that reloads while it runs.

    It takes the arguments of `load`. Use it from one thread at a time.
    """

    def __init__(
        self,
        paths: Iterable[StrPath] | StrPath = (),
        *,
        on_error: Literal["raise", "skip"] = "raise",
        base: StrPath | bool | None = True,
        plugins: Iterable[object] | Plugins | None = None,
        lang: str = "en",
        options: Mapping[str, Any] | None = None,
        overrides: Mapping[Any, str] | None = None,
        overlay: Mapping[str, str] | None = None,
        settings: Chosen | None = None,
        mod_list: StrPath | None = None,
    ) -> None:
        self._paths = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
        plugins = list(plugins) if isinstance(plugins, Iterator) else plugins
        self._arguments = Arguments(on_error, base, plugins, lang, options)
        self._texts = {Path(path).resolve(): text for path, text in (overrides or {}).items()}
        self._changes = Changes(mod_list, settings, self._texts, overlay)
        self._cache = Cache()
        self._found: tuple[list[Candidate], list[Candidate] | None] | None = None

    def set_text(self, path: StrPath, text: str | None) -> None:
        """Use unsaved text in place of a file in a mod folder, or as a new one. None goes back to disk."""
        if text is None:
            self._texts.pop(Path(path).resolve(), None)
            self._found = None
        else:
            self._texts[Path(path).resolve()] = text

    def refresh(self, *, rescan: bool = True) -> Snapshot:
        """What `load` would give now, redoing only what changed. A fault in a mod never raises.

        With `rescan=False` it takes the disk to be as it last saw it, for a caller that watches the files.
        """
        with self._cache.reloading():
            if rescan or self._found is None:
                self._found = discover(self._paths, self._cache), self._arguments.find_base(self._cache)
            mods, base = self._found
            return snapshot_of(mods, base, self._arguments, self._changes, self._cache)

    def _files(self) -> Iterator[Path]:
        """Every file that a refresh may read."""
        base = self._arguments.find_base(self._cache) or []
        for mod in (*discover(self._paths, self._cache), *base):
            if mod.root and mod.root.disk:
                yield from (mod.root.disk.joinpath(*parts) for parts in stamps_below(mod.root))
            else:
                yield (mod.root and mod.root.archive) or Path(mod.path)
        if isinstance(self._changes.mod_list, str | os.PathLike):
            yield Path(self._changes.mod_list)
