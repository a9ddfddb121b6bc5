"""Turning a draft of an item into new text for the files of one mod."""

from __future__ import annotations

import re
import threading
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from modwright import Content, Entry, LoadError, Mod, Refusal, Workspace, Write
from modwright.files import TomlEdits, TomlFile, same_value

from ..api import Studio
from ..history import patches_to
from ..wording import messages
from ..workspace import paths_of
from .deleting import harm_to_skipped_mods, remove_scenarios
from .drafts import Draft, changed_keys, keys_of, model_of, written
from .namesakes import differing_entries, has_namesake, spell_out
from .patches import Data, as_spelled, laid_over, own_part, patch_between
from .translations import Translations, spellings, untranslated

SCRATCH = Path(__file__).with_name("scratch")
SCRATCH_ID = "studio_draft"


def writable_mods(studio: Studio) -> list[str]:
    return [mod.id for mod in studio.content().mods.values() if studio.can_write(mod.root.disk)]


class Desk:
    """One item, as one mod sees it and may change it."""

    def __init__(self, studio: Studio, kind: str, item: str | None, into: str) -> None:
        content, writable = studio.content(), writable_mods(studio)
        if into in content.skipped:
            raise Refusal(messages.text("edit.read_only_until_fixed"))
        if into not in (writable or [SCRATCH_ID]):
            raise Refusal(messages.text("edit.not_writable", mod=into))
        self._studio, self.kind = studio, kind
        self._loading = threading.Lock()
        self._reloader: Workspace | None = None
        self._unsaved: set[Path] = set()
        self._model = model_of(content, kind)
        self.item = content.find(self.kind, item).id if item else None
        self.everything = content if writable else self._load(content.mods.values(), TomlEdits(), SCRATCH)
        self.mod = self.everything.mods[into]
        self._declaring = self._declare_dependency()
        if self._declaring:
            self.everything = self.load(self._declaring)

    @cached_property
    def current(self) -> Data:
        """The item after this mod's changes, and before those of mods that load later."""
        return written(self._entry, self.mod) | self._translations.fields if self.item else {}

    def load(self, files: TomlEdits) -> Content:
        """Every sound mod, with these files as they would be saved."""
        # It is asked at each pause in typing, so only what the draft changes is loaded again.
        with self._loading:
            if self._reloader is None:
                self._reloader = self._studio.reloader(paths_of(self.everything.mods.values()))
            for path in self._unsaved - files.keys():
                self._reloader.set_text(path, None)
            for path, file in files.items():
                self._reloader.set_text(path, file.text)
            self._unsaved = set(files)
            snapshot = self._reloader.refresh()
        if not (snapshot.ok and snapshot.content):
            raise LoadError(snapshot.diagnostics)
        return snapshot.content

    def checked(self, draft: Draft, files: TomlEdits) -> Content:
        """Like `load`, but refuses to let a bare id come to mean another entry."""
        content, entry_id = self.load(files), self.item or draft.entry_id
        harm = harm_to_skipped_mods(self._studio, files) if draft.delete else []
        if harm:
            raise LoadError(harm)
        comes_or_goes = (draft.delete or not self.item) and entry_id.startswith(f"{self.mod.id}:")
        if comes_or_goes and has_namesake(self.everything, self.mod, self.kind, entry_id.partition(":")[2]):
            redirected = [each for each in differing_entries(self.everything, content) if each != entry_id]
            if redirected:
                raise Refusal(messages.text("edit.namesake", name=entry_id.partition(":")[2], ids=redirected))
        return content

    def changed_later(self, final: Entry[Any], wanted: Data) -> bool:
        """Whether a mod that loads after this one gives the entry other values than the form has."""
        later = {mod.id for mod in self.everything.mods.values() if mod.rank > self.mod.rank}
        return bool(later & final.authors(*keys_of(self._model))) and not same_value(
            written(final, self.mod), wanted
        )

    def name_of(self, path: Path) -> str:
        return path.relative_to(str(self.mod.root.disk)).as_posix()

    def stale_keys(self, draft: Draft) -> list[str]:
        """The fields that both the form and something else have changed."""
        return [
            key
            for key in changed_keys(draft.opened, draft.value)
            if not any(
                same_value(self.current.get(key), side.get(key)) for side in (draft.opened, draft.value)
            )
        ]

    def wanted(self, draft: Draft) -> Data:
        edits = {key: draft.value.get(key) for key in changed_keys(draft.opened, draft.value)}
        return {key: value for key, value in (self.current | edits).items() if value is not None}

    def files_for(self, draft: Draft) -> TomlEdits:
        """The files that saving would change, in an order that leaves a mod that loads after each."""
        if draft.delete:
            return self._delete()
        files, wanted = TomlEdits(), self.wanted(draft)
        if not self.item:
            self._create(files, draft.new_id, untranslated(wanted))
        elif not same_value(wanted, self.current):
            files |= self._declaring
            self._patch(files, self._edit_own_table(files, untranslated(wanted)), untranslated(wanted))
        Translations(self.everything, self.mod, self.kind, self.item or draft.entry_id, files).write(wanted)
        return files

    def _delete(self) -> TomlEdits:
        """Remove the mod's own item, with what else the mod says of it; disable another's."""
        files = TomlEdits(self._declaring)
        remove_scenarios(
            files, self.mod, set(spellings(self.everything, self.mod, self.kind, self._entry.id))
        )
        if not (home := self._own_file):
            path = self._path("patches.toml")
            index = len(files.file(path).data.get("patch", ()))
            files.put(path, ("patch", index), {"kind": self.kind, "id": self.item, "disable": True})
            return files
        Translations(self.everything, self.mod, self.kind, self._entry.id, files).remove()
        patches = {(w.place.file.disk, w.place.path[:2]) for _, w in self._own_patches if w.place.path}
        for disk, at in sorted(patches, key=lambda patch: (patch[0] != home, patch[1]), reverse=True):
            # One with `where` changes other entries too.
            if files.file(Path(str(disk))).get((*at, "where")) is None:
                files.put(Path(str(disk)), at, None)
        files.put(home, (self.kind, self._entry.id.partition(":")[2]), None)
        return files

    def _create(self, files: TomlEdits, name: str, wanted: Data) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise Refusal(messages.text("edit.bad_id" if name else "edit.no_id", name=name))
        known = (*self.everything.entries(self.kind).values(), *self.everything.disabled(self.kind).values())
        own = [entry for entry in known if entry.mod.id == self.mod.id]
        if any(entry.id == f"{self.mod.id}:{name}" for entry in own):
            raise Refusal(messages.text("edit.id_taken", name=name, mod=self.mod.id))
        homes = Counter(entry.place().file.disk for entry in own if not entry.imported)
        path = (homes.most_common(1)[0][0] if homes else None) or self._path(
            f"{self.kind.removesuffix('s')}s.toml"
        )
        ordered = {key: wanted[key] for key in keys_of(self._model) if key in wanted} | wanted
        if has_namesake(self.everything, self.mod, self.kind, name):
            spell_out(files, self.everything, self.mod, self.kind, name)
        files.put(path, (self.kind, name), ordered)

    def _edit_own_table(self, files: TomlEdits, wanted: Data) -> Data:
        """Write what the item's own table can say, and return the fields that this settles."""
        entry, path = self._entry, self._own_file
        if not path:
            return {}
        parent = self._seen.entries(self.kind).get(entry.parent or "")
        inherited = written(parent, self.mod) if parent else {}
        patched = {field.partition(".")[0] for field, _ in self._own_patches}
        file, at = TomlFile.open(path), (self.kind, entry.id.partition(":")[2])
        table, settled = dict(file.get(at)), {}
        for key in changed_keys(written(entry, self.mod), wanted):
            if key not in patched:
                below = None if key in self._model.replaced_whole else inherited.get(key)
                own = own_part(table.get(key), below, wanted.get(key))
                settled[key] = laid_over(below, own)
                table[key] = as_spelled(own, table.get(key), written(entry, self.mod).get(key))
        if settled:
            files[path] = file.with_value(at, {key: v for key, v in table.items() if v is not None})
        return settled

    def _patch(self, files: TomlEdits, settled: Data, wanted: Data) -> None:
        def needed(before: Data) -> Data | None:
            below = {key: value for key, value in (before | settled).items() if value is not None}
            return patch_between(self.kind, str(self.item), below, wanted, self._patched_by_others)

        current = written(self._entry, self.mod)
        if not needed(current):
            return
        places = [write.place for _, write in sorted(self._own_patches, key=lambda pair: pair[1].order)]
        path = (places[-1].file.disk if places else None) or self._path("patches.toml")
        index, before = self._rewritable_patch(path) or (len(files.file(path).data.get("patch", ())), current)
        files.put(path, ("patch", index), needed(before))

    def _rewritable_patch(self, path: Path) -> tuple[int, Data] | None:
        """The file's last patch to the item, and the item without it, if the form could have written it.

        Saving twice then leaves one patch. One with arithmetic, selectors, `where` or `if` is its author's.
        """
        file = TomlFile.open(path)
        patches = file.data.get("patch", [])
        ours = [
            index
            for index, patch in enumerate(patches)
            if (patch["kind"], patch.get("id", self.item)) == (self.kind, self.item)
        ]
        if ours:
            with suppress(LoadError, Refusal):
                without = TomlEdits({**self._declaring, path: file.with_value(("patch", ours[-1]), None)})
                entry = self._load(self._mods_seen, without).find(self.kind, str(self.item))
                before = written(entry, self.mod)
                made = patch_between(
                    self.kind, str(self.item), before, written(self._entry, self.mod), self._patched_by_others
                )
                if same_value(made, patches[ours[-1]]):
                    return ours[-1], before
        return None

    def _declare_dependency(self) -> TomlEdits:
        owner = self.everything.entries(self.kind)[self.item].mod if self.item else self.mod
        if owner.id in (self.mod.id, "base", *self.mod.declares):
            return TomlEdits()
        file = TomlFile.open(self._path("mod.toml"))
        depends = {**file.data.get("depends", {}), owner.id: "*"}
        return TomlEdits({file.path: file.with_value(("depends",), depends)})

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
        return self._seen.find(self.kind, str(self.item))

    @property
    def _own_file(self) -> Path | None:
        """The file with the item's table, if this mod wrote it."""
        entry = self._entry
        return entry.place().file.disk if entry.mod.id == self.mod.id and not entry.imported else None

    @cached_property
    def _translations(self) -> Translations:
        return Translations(self.everything, self.mod, self.kind, str(self.item), TomlEdits())

    @cached_property
    def _own_patches(self) -> list[tuple[str, Write]]:
        return [(field, w) for field, w in patches_to(self._seen, self._entry) if w.mod == self.mod.id]

    @property
    def _patched_by_others(self) -> set[str]:
        # An index into a list that another mod has reshaped is a load error.
        authors = {key: self._entry.authors(key) for key in self.current}
        return {key for key, mods in authors.items() if mods - {self._entry.mod.id, self.mod.id}}

    def _path(self, name: str) -> Path:
        return Path(str((self.mod.root / name).disk))

    def _load(self, mods: Iterable[Mod], files: TomlEdits, *more: Path) -> Content:
        unsaved = {path: file.text for path, file in files.items()}
        return self._studio.load([*paths_of(mods), *more], overrides=unsaved)
