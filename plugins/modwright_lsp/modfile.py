"""A document, seen as a part of its mod."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from modwright import Content, Entry, Mod, SourceFile
from modwright.files import is_content_name
from modwright.rules import Ruled

from .document import Document
from .locating import BASE, MANIFEST
from .outline import Outline, Tree, keys_at, text_at
from .project import Project
from .shapes import Shape

Role = Literal["mod", "game", "content", "locale", "scenario"]
"""What a file is for, by the name of its schema."""


def role_of(parts: tuple[str, ...], manifest: Tree) -> Role | None:
    """For a path within a mod. None if Modwright does not read the file."""
    name = "/".join(parts).casefold()
    if name == MANIFEST:
        return "mod"
    if name == text_at(manifest, "definition").replace("\\", "/").removeprefix("./").casefold():
        return "game"
    if not is_content_name(name.rpartition("/")[2]) or any(part.startswith(".") for part in parts):
        return None
    if name.startswith("tests/"):
        return "scenario"
    return "locale" if name.startswith("locale/") else "content"


@dataclass(eq=False)
class ModFile:
    document: Document
    outline: Outline
    role: Role
    manifest: Tree
    project: Project
    lang: str
    neighbours: Callable[[], Iterable[str]]
    """The ids of the mods that would be loaded if this one named them."""

    @property
    def content(self) -> Content:
        return self.project.content

    @cached_property
    def shape(self) -> Shape:
        return self.project.shape(self.role)

    @cached_property
    def mod_id(self) -> str:
        return text_at(self.manifest, "id")

    @property
    def mod(self) -> Mod | None:
        return self.content.mods.get(self.mod_id)

    @cached_property
    def ruled_kinds(self) -> tuple[str, ...]:
        """The kinds whose entries a player carries."""
        models = {kind: self.content.plugins.model(kind) for kind in self.content.kinds}
        return tuple(kind for kind, model in models.items() if model and issubclass(model, Ruled))

    def entry(self, kind: str, full_id: str) -> Entry[Any] | None:
        """A faulty or disabled one too."""
        content = self.content
        for entries in (content.entries(kind), content.damaged(kind), content.disabled(kind)):
            if full_id in entries:
                return entries[full_id]
        return None

    def defined_here(self, kind: str) -> list[str]:
        """The full ids in this text, which the loader lacks while it does not parse."""
        names = keys_at(self.outline.tree, kind) if self.role == "content" else []
        return [f"{self.mod_id}:{name}" for name in names]

    def resolve(self, kind: str, text: str) -> str | None:
        """The full id that a reference written here means, if there is such an entry."""
        if kind not in self.content.plugins.kinds:
            return None
        own = text if ":" in text else f"{self.mod_id}:{text}"
        if not self.outline.is_valid and own in self.defined_here(kind):
            return own
        # A half-typed id is common, and the loader would search every entry for what was meant.
        is_known = any(self.entry(kind, self.content.current_id(kind, each)) for each in (own, text))
        if self.mod is None or not is_known:
            return None
        full_id, _ = self.content.check_reference(kind, text, SourceFile("", mod=self.mod_id).whole())
        return full_id if self.entry(kind, full_id) else None

    def nameable(self, kind: str, with_disabled: bool) -> Iterator[tuple[str, str]]:
        """The entries that this mod may refer to: each full id, and how to write it. Its own come first."""
        content = self.content
        disabled = content.disabled(kind)
        owners = [self.mod_id, *sorted(self.declared - {self.mod_id, BASE}), BASE]
        prefixes = tuple(f"{owner}:" for owner in owners)
        everything = [*self.defined_here(kind), *content.entries(kind), *content.damaged(kind), *disabled]
        known = dict.fromkeys(each for each in everything if each.startswith(prefixes))
        for prefix in dict.fromkeys(prefixes):
            for full_id in [each for each in known if each.startswith(prefix)]:
                if with_disabled or full_id not in disabled:
                    yield full_id, full_id.removeprefix(f"{self.mod_id}:")

    @property
    def declared(self) -> set[str]:
        written = {*keys_at(self.manifest, "depends"), *keys_at(self.manifest, "optional")}
        return written.union(self.mod.declares if self.mod else ())
