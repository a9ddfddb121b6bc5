"""One game with its mods, kept loaded."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import modwright
from modwright import Content, Diagnostic, Entry, Workspace

from .locating import Sources
from .shapes import Shape


class Project:
    def __init__(self, sources: Sources, lang: str) -> None:
        self.sources = sources
        self.diagnostics: tuple[Diagnostic, ...] = ()
        self._workspace = Workspace(
            sources.mods, base=sources.base or True, lang=lang, mod_list=sources.mod_list
        )
        self.was_tried = False
        self._content: Content | None = None
        self._is_stale = self._must_rescan = True
        self._shapes: dict[str, Shape] = {}
        self._shapes_made_for: tuple[object, object] = (None, None)

    @property
    def content(self) -> Content:
        """The last that could be loaded, so that a half-typed definition takes no help away."""
        return self._content or _no_game()

    @property
    def is_loaded(self) -> bool:
        return self._content is not None

    @property
    def paths(self) -> Iterable[Path]:
        return [path for path in (*self.sources.mods, self.sources.base, self.sources.mod_list) if path]

    def set_text(self, path: Path, text: str | None) -> None:
        self._workspace.set_text(path, text)
        self._is_stale = True

    def notice_disk(self) -> None:
        self._is_stale = self._must_rescan = True

    def refresh(self) -> None:
        if not self._is_stale:
            return
        snapshot = self._workspace.refresh(rescan=self._must_rescan)
        self._is_stale = self._must_rescan = False
        self.was_tried = True
        self.diagnostics = snapshot.diagnostics
        self._content = snapshot.content or self._content

    def has_errors(self, entry: Entry[Any]) -> bool:
        """Whether an error lies in the entry, in what it extends, or in a patch to it."""
        places = [entry.place()]
        if entry.patched:
            places += [write.place for writes in entry.history().values() for write in writes]
        tables = {(place.file.path, (place.path or ())[:2]) for place in places}
        errors = [found.place for found in self.diagnostics if found.severity == "error" and found.place]
        return any((place.file.path, (place.path or ())[:2]) in tables for place in errors)

    def shape(self, name: str) -> Shape:
        """Of a whole file, by the name of its schema."""
        content = self.content
        made_for = (content.plugins, content.mods.get("base"))
        # Each edit of these two files outdates the schemas of the others, but never their own.
        if made_for != self._shapes_made_for:
            self._shapes = {key: shape for key, shape in self._shapes.items() if key in ("game", "mod")}
            self._shapes_made_for = made_for
        if name not in self._shapes:
            made = modwright.schemas(content, from_plugins=name in ("game", "scenario"))
            self._shapes |= {key: Shape.of(schema) for key, schema in made.items()}
        return self._shapes.get(name) or Shape.of({})


@cache
def _no_game() -> Content:
    return modwright.load(base=False, plugins=[])
