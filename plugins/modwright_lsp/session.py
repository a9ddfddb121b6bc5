"""The open documents, and the projects that they belong to."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from modwright import Diagnostic, Place, Refusal

from .document import Document, identity, path_of
from .locating import MANIFEST, PROJECT_FILE, Sources, locate, manifest_in, mod_folder, neighbours
from .modfile import ModFile, role_of
from .outline import Tree, text_at
from .project import Project

_LARGEST_FILE = 16 * 2**20


class Session:
    def __init__(self, lang: str, encoding: str = "utf-16") -> None:
        self.lang, self.encoding = lang, encoding
        self.roots: list[Path] = []
        """The editor's folders. One that is a mod or a project is loaded before any file is opened."""
        self.projects: dict[Sources, Project] = {}
        self.refusals: list[Diagnostic] = []
        """The faults of each `modwright.toml`."""
        self.documents: dict[str, Document] = {}
        """The open ones, by `identity`."""
        self._homes: dict[str, Path] = {}
        """The folder of each open document's mod."""
        self._project_of: dict[Path, Project] = {}
        self._switched_off: set[Path] = set()
        self._must_locate = True

    def put(self, uri: str, source: str, version: int) -> None:
        """A document was opened or changed."""
        path = path_of(uri)
        if path is None or path.suffix.lower() != ".toml":
            return
        key = identity(path)
        self._must_locate |= key not in self.documents or path.name.lower() == MANIFEST
        self.documents[key] = Document(uri, path, source, self.encoding, version)
        for project in self.projects.values():
            project.set_text(path, source)

    def close(self, uri: str) -> None:
        path = path_of(uri)
        if path and self.documents.pop(identity(path), None):
            self._must_locate = True
            for project in self.projects.values():
                project.set_text(path, None)

    def notice_disk(self) -> None:
        self._must_locate = True
        for project in self.projects.values():
            project.notice_disk()

    def refresh(self) -> None:
        """Take in every change so far."""
        self._locate()
        for project in self.projects.values():
            project.refresh()
        for folder, project in self._project_of.items():
            # A mod that is being edited is checked even if the player's list switches it off.
            if project.content.off and text_at(self.manifest(folder), "id") in project.content.off:
                self._must_locate |= folder not in self._switched_off
                self._switched_off.add(folder)
        if self._must_locate:
            self.refresh()

    def file(self, uri: str) -> ModFile | None:
        """An open document as a part of its mod, with what was last loaded."""
        path = path_of(uri)
        self._locate()
        key = identity(path) if path else ""
        folder = self._homes.get(key)
        if folder is None or folder not in self._project_of:
            return None
        project = self._project_of[folder]
        if not project.was_tried:
            project.refresh()
        return self.as_part(self.documents[key], folder, project)

    def as_part(self, document: Document, folder: Path, project: Project) -> ModFile | None:
        manifest = self.manifest(folder)
        role = role_of(Path(identity(document.path)).relative_to(identity(folder)).parts, manifest)
        if role is None:
            return None
        # Without a list of mods, one that is named is looked for beside this one.
        beside = partial(neighbours, folder.parent, self.manifest)
        is_alone = folder in project.sources.mods
        return ModFile(
            document, document.outline, role, manifest, project, self.lang, beside if is_alone else dict
        )

    def with_every_mod(self, file: ModFile) -> ModFile:
        """The file in a project that also has the mods which the player's list switches off."""
        if not file.content.off:
            return file
        project = self._start(replace(file.project.sources, mod_list=None))
        project.refresh()
        return replace(file, project=project)

    def files_with(self, project: Project, words: list[str]) -> Iterator[ModFile]:
        """The project's files on disk whose text holds any of some words."""
        for mod in project.content.mods.values():
            folder = mod.root.disk
            for path in mod.root.walk() if folder else ():
                if not (folder and path.disk and path.name.lower().endswith(".toml")):
                    continue
                document = self.document(path.disk)
                if any(word in document.text for word in words):
                    file = self.as_part(document, folder, project)
                    yield from [file] if file else []

    def document(self, path: Path) -> Document:
        """As it is open, or else as it is on the disk. Empty if it cannot be read."""
        known = self.documents.get(identity(path))
        if known:
            return known
        source = ""
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= _LARGEST_FILE:
                source = path.read_bytes().decode("utf-8-sig", "replace")
        return Document(path.absolute().as_uri(), path, source, self.encoding)

    def manifest(self, folder: Path) -> Tree:
        path = manifest_in(folder)
        return self.document(path).outline.tree if path else {}

    def watched(self) -> set[tuple[Path, bool]]:
        """The folders in which a change matters, and whether it does below them too."""
        folders = set()
        for project in self.projects.values():
            folders |= {(path, True) if path.is_dir() else (path.parent, False) for path in project.paths}
        for start in {*self.roots, *self._homes.values()}:
            above = [folder for folder in (start, *start.parents) if (folder / PROJECT_FILE).is_file()]
            folders.add((above[0] if above else start, False))
        return folders

    def _locate(self) -> None:
        if not self._must_locate:
            return
        self._must_locate = False
        self._homes, self.refusals, self._project_of = {}, [], {}
        starts = list(self.roots)
        for key, document in self.documents.items():
            folder = mod_folder(document.path)
            # A link may lead out of the mod, and the loader does not follow that.
            if folder and Path(key).is_relative_to(identity(folder)):
                self._homes[key] = folder
                starts.append(folder)
            elif document.path.name == PROJECT_FILE:
                starts.append(document.path.parent)
        earlier, self.projects = self.projects, {}
        for folder in dict.fromkeys(starts):
            try:
                sources = locate(folder, self.manifest)
            except Refusal as refusal:
                self.refusals += refusal.diagnostics(self.lang)
                continue
            if sources and folder in self._switched_off:
                sources = replace(sources, mod_list=None)
            if sources:
                project = self.projects.get(sources) or earlier.get(sources) or self._start(sources)
                self.projects[sources] = self._project_of[folder] = project

    def _start(self, sources: Sources) -> Project:
        project = Project(sources, self.lang)
        for document in self.documents.values():
            project.set_text(document.path, document.source)
        return project


def file_of(place: Place) -> Path | None:
    """None for a place within a zip, or at a folder."""
    path = place.file.disk or Path(os.path.abspath(place.file.path))  # noqa: PTH100 (links stay)
    with suppress(OSError, ValueError):
        return path if path.is_file() or (place.file.disk and not path.exists()) else None
    return None
