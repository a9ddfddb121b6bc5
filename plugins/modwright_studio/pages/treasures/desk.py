"""Turning a draft of an item into new text for the files of one mod."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from modwright import Content, Entry, LoadError, Mod, Refusal, Write
from modwright_studio.workspace import Workspace, paths_of
from modwright_treasures import Treasure

from .catalogue import written
from .patches import Data, laid_over, own_part, patch_between
from .toml_edit import TomlFile, same, value_at
from .wording import messages

KIND = "treasure"
SCRATCH = Path(__file__).with_name("scratch")
SCRATCH_ID = "studio_draft"

Files = dict[Path, TomlFile]


class Draft(BaseModel):
    """The form's state."""

    item: str | None = None
    """The full id of the item being edited; None for a new one."""
    new_id: str = ""
    into: str
    """The mod that takes the change."""
    opened: Data = {}
    """The item as the form found it. Only what differs from this is written."""
    value: Data = {}


def writable_mods(studio: Workspace) -> list[str]:
    return [mod.id for mod in studio.content().mods.values() if studio.can_write(mod.root.disk)]


class Desk:
    """One item, as one mod sees it and may change it."""

    def __init__(self, studio: Workspace, item: str | None, into: str) -> None:
        content, writable = studio.content(), writable_mods(studio)
        if into in content.skipped:
            raise Refusal(messages.text("read_only_until_mended"))
        if into not in (writable or [SCRATCH_ID]):
            raise Refusal(messages.text("not_writable", mod=into))
        self._studio = studio
        self.item = content.find(KIND, item).id if item else None
        self.everything = content if writable else self._load(content.mods.values(), {}, SCRATCH)
        self.mod = self.everything.mods[into]
        self._declaring = self._declare_dependency()
        if self._declaring:
            self.everything = self.load(self._declaring)

    @cached_property
    def current(self) -> Data:
        """The item after this mod's changes, and before those of mods that load later."""
        return written(self._entry) if self.item else {}

    def load(self, files: Files) -> Content:
        """Every sound mod, with these files as they would be saved."""
        return self._load(self.everything.mods.values(), files)

    def stale_keys(self, draft: Draft) -> list[str]:
        """The fields that both the form and something else have changed."""
        return [
            key
            for key in _changed(draft.opened, draft.value)
            if not any(same(self.current.get(key), side.get(key)) for side in (draft.opened, draft.value))
        ]

    def wanted(self, draft: Draft) -> Data:
        edits = {key: draft.value.get(key) for key in _changed(draft.opened, draft.value)}
        return {key: value for key, value in (self.current | edits).items() if value is not None}

    def files_for(self, draft: Draft) -> Files:
        """The files that saving would change."""
        wanted, files = self.wanted(draft), Files()
        if not self.item:
            self._create(files, draft.new_id, wanted)
        elif not same(wanted, self.current):
            files |= self._declaring
            self._patch(files, self._edit_own_table(files, wanted), wanted)
        return files

    def _create(self, files: Files, name: str, wanted: Data) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise Refusal(messages.text("bad_id" if name else "no_id", name=name))
        known = (*self.everything.entries(KIND).values(), *self.everything.disabled(KIND).values())
        own = [entry for entry in known if entry.mod.id == self.mod.id]
        if any(entry.id == f"{self.mod.id}:{name}" for entry in own):
            raise Refusal(messages.text("id_taken", name=name, mod=self.mod.id))
        homes = Counter(entry.place().file.disk for entry in own if not entry.imported)
        path = (homes.most_common(1)[0][0] if homes else None) or self._path("treasures.toml")
        ordered = {key: wanted[key] for key in Treasure.model_fields if key in wanted} | wanted
        files[path] = TomlFile.open(path).with_value((KIND, name), ordered)

    def _edit_own_table(self, files: Files, wanted: Data) -> Data:
        """Write what the item's own table can say, and return the fields that this settles."""
        entry = self._entry
        path = entry.place().file.disk
        if entry.mod.id != self.mod.id or entry.imported or not path:
            return {}
        parent = self._seen.entries(KIND).get(entry.parent or "")
        inherited = written(parent) if parent else {}
        patched = {field.partition(".")[0] for field, _ in self._own_patches}
        file, at = TomlFile.open(path), (KIND, entry.id.partition(":")[2])
        table, settled = dict(value_at(file.data, at)), {}
        for key in _changed(self.current, wanted):
            if key not in patched:
                below = None if key in Treasure.replaced_whole else inherited.get(key)
                table[key] = own_part(table.get(key), below, wanted.get(key))
                settled[key] = laid_over(below, table[key])
        if settled:
            files[path] = file.with_value(at, {key: v for key, v in table.items() if v is not None})
        return settled

    def _patch(self, files: Files, settled: Data, wanted: Data) -> None:
        def needed(before: Data) -> Data | None:
            below = {key: value for key, value in (before | settled).items() if value is not None}
            return patch_between(str(self.item), below, wanted, self._patched_by_others)

        if not needed(self.current):
            return
        places = [write.place for _, write in sorted(self._own_patches, key=lambda pair: pair[1].order)]
        path = (places[-1].file.disk if places else None) or self._path("patches.toml")
        file = files.get(path) or TomlFile.open(path)
        index, before = self._rewritable_patch(path) or (len(file.data.get("patch", ())), self.current)
        files[path] = file.with_value(("patch", index), needed(before))

    def _rewritable_patch(self, path: Path) -> tuple[int, Data] | None:
        """The file's last patch to the item, and the item without it, if the form could have written it.

        Saving twice then leaves one patch. One with arithmetic or selectors is its author's, and stays.
        """
        file = TomlFile.open(path)
        patches = file.data.get("patch", [])
        ours = [index for index, patch in enumerate(patches) if patch["id"] == self.item]
        if ours:
            with suppress(LoadError, Refusal):
                without = {**self._declaring, path: file.with_value(("patch", ours[-1]), None)}
                before = written(self._load(self._mods_seen, without).find(KIND, str(self.item)))
                made = patch_between(str(self.item), before, self.current, self._patched_by_others)
                if same(made, patches[ours[-1]]):
                    return ours[-1], before
        return None

    def _declare_dependency(self) -> Files:
        owner = self.everything.entries(KIND)[self.item].mod if self.item else self.mod
        if owner.id in (self.mod.id, "base", *self.mod.declares):
            return {}
        file = TomlFile.open(self._path("mod.toml"))
        depends = {**file.data.get("depends", {}), owner.id: "*"}
        return {file.path: file.with_value(("depends",), depends)}

    @property
    def _mods_seen(self) -> list[Mod]:
        mods = self.everything.mods
        return [mod for mod in mods.values() if mod.rank <= mods[self.mod.id].rank]

    @cached_property
    def _seen(self) -> Content:
        if len(self._mods_seen) < len(self.everything.mods):
            with suppress(LoadError):
                return self._load(self._mods_seen, self._declaring)
        return self.everything

    @property
    def _entry(self) -> Entry[Any]:
        return self._seen.find(KIND, str(self.item))

    @cached_property
    def _patches(self) -> list[tuple[str, Write]]:
        """Each field with the patches to it, without those that it inherits."""
        parent = self._seen.entries(KIND).get(self._entry.parent or "")
        inherited = {w.order for writes in parent.history().values() for w in writes} if parent else set()
        return [
            (field, write)
            for field, writes in self._entry.history().items()
            for write in writes
            if write.place.path and write.place.path[0] == "patch" and write.order not in inherited
        ]

    @property
    def _own_patches(self) -> list[tuple[str, Write]]:
        return [(field, write) for field, write in self._patches if write.mod == self.mod.id]

    @property
    def _patched_by_others(self) -> set[str]:
        # An index into a list that another mod has reshaped is a load error.
        authors = {key: self._entry.authors(key) for key in self.current}
        return {key for key, mods in authors.items() if mods - {self._entry.mod.id, self.mod.id}}

    def _path(self, name: str) -> Path:
        return Path(str((self.mod.root / name).disk))

    def _load(self, mods: Iterable[Mod], files: Files, *more: Path) -> Content:
        unsaved = {path: file.text for path, file in files.items()}
        return self._studio.load([*paths_of(mods), *more], overrides=unsaved)


def _changed(old: Data, new: Data) -> list[str]:
    return [key for key in {**new, **old} if not same(old.get(key), new.get(key))]
