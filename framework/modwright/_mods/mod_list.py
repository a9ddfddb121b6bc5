"""`modwright.ModList`."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from .._diagnostics.findings import LoadError, Refusal
from .._diagnostics.text import Text, as_toml
from .._embedding.choices import Choices, read_choices
from .._load.cache import Cache
from .._load.discover import Candidate, StrPath, discover
from .._load.manifest import BASE
from .._load.parse import parse_mod
from .._load.pipeline import Arguments
from .._load.settings import Setting, Value
from .._plugins.manager import Plugins
from .._toml.spans import KeyPath
from ..files import edit_lock
from ..files._disk import real
from .change import ModChange, change_between, shown
from .folders import Download, folders_of_mods, free_path, holder, moving, plan_removal
from .list_file import ListEdit
from .listing import ListedMod, ModListing, listing_of, value_label
from .wording import wording

_SWITCH_WORDS = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
# A player installs mods in any order, and then chooses between those that exclude each other.
_DEPENDS_ON_OTHERS = ("missing-dependency", "version-mismatch", "mod-conflict")


class ModList:
    """A player's list, and the mods that it chooses among: all that a menu needs.

    `file` is what the game gives `load` as `mod_list`, and the rest are as for `load`. Each call reads the
    disk afresh. An edit raises Refusal if it cannot be made, and with `dry_run` only says what it would do.
    """

    def __init__(
        self,
        file: StrPath | None,
        paths: Iterable[StrPath] | StrPath = (),
        *,
        base: StrPath | bool | None = True,
        plugins: Iterable[object] | Plugins | None = None,
        lang: str = "en",
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self._file = None if file is None else Path(file)
        self._paths = list(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths))
        plugins = list(plugins) if isinstance(plugins, Iterator) else plugins
        self._arguments = Arguments("skip", base, plugins, lang, options)

    def list(self) -> ModListing:
        """Every mod that is found. Raises LoadError for a fault in base or in a plugin."""
        return self._survey().listing

    def enable(self, *mods: str, dry_run: bool = False) -> ModChange:
        """Switch mods on, with those that they need."""
        with self._editing(dry_run) as survey:
            names = [survey.mod(name).id for name in mods]
            wanted = list(names)
            # It grows on the way.
            for name in wanted:
                needed = survey.listing.mods[name].depends
                wanted += [other for other in needed if other in survey.listing.mods and other not in wanted]
            off = [name for name in wanted if name in survey.choices.off]
            return self._write(survey, {("mod", name, "enabled"): True for name in off}, names, dry_run)

    def disable(self, *mods: str, dry_run: bool = False) -> ModChange:
        """Switch mods off. Those that need them are skipped until they are back."""
        with self._editing(dry_run) as survey:
            names = [survey.removable(name).id for name in mods]
            return self._write(survey, {("mod", name, "enabled"): False for name in names}, names, dry_run)

    def set(self, mod: str, setting: str, value: Value | None, *, dry_run: bool = False) -> ModChange:
        """Choose a setting's value, which may be text as a player types it. None goes back to the default."""
        with self._editing(dry_run) as survey:
            listed = survey.mod(mod)
            declared = listed.settings.get(setting)
            at = "mod", listed.id, "settings", setting
            if declared is None and value is None and setting in survey.choices.settings.get(listed.id, ()):
                return self._write(survey, {at: None}, [listed.id], dry_run)
            if declared is None:
                key = "no_setting" if listed.settings else "no_settings"
                raise Refusal(wording.text(key, mod=listed.id, name=setting, valid=list(listed.settings)))
            chosen = None if value is None else _typed(declared, value, self._arguments.lang)
            lang = self._arguments.lang
            label = value_label(declared, declared.default if chosen is None else chosen, lang)
            note = wording.text("set", mod=listed.name, name=declared.text("name", lang), value=label)
            subjects = [] if listed.state == "on" else [listed.id]
            return self._write(survey, {at: chosen}, subjects, dry_run, note)

    def add(self, archive: StrPath, *, force: bool = False, dry_run: bool = False) -> ModChange:
        """Check a zip, and copy it into the first folder of mods, in place of any other copy of its mods.

        Raises LoadError if it has errors that no other mod could cure, unless `force`.
        """
        folders = folders_of_mods(self._paths)
        if not folders:
            raise Refusal(wording.text("no_folder"))
        with self._editing(dry_run) as survey:
            download = Download(Path(archive), survey.cache)
            if real(archive) in (real(holder(mod)) for mod in survey.found):
                raise Refusal(wording.text("already_there", path=os.fspath(archive)))
            names = [mod.id for mod in download.mods]
            moves = plan_removal(survey.copies_of(names), folders)
            found = [*survey.without(moves), *download.found]
            after = survey.listing_with(found)
            if not force:
                _require_no_errors(after, names)
            target = free_path(folders[0] / download.file_name(), vacated=moves)
            notes = [_added(survey.listing.mods.get(name), after.mods[name], target) for name in names]
            if not dry_run:
                download.install(target, moves)
                after = self.list()
            return change_between(survey.listing, after, names, notes, moves)

    def remove(self, mod: str, *, dry_run: bool = False) -> ModChange:
        """Move every copy of a mod into `.removed` in its folder of mods. Its choices stay in the list."""
        with self._editing(dry_run) as survey:
            name = survey.removable(mod).id
            moves = plan_removal(survey.copies_of([name]), folders_of_mods(self._paths))
            after = survey.listing_with(survey.without(moves))
            with moving({} if dry_run else moves):
                return change_between(survey.listing, after, [name], [], moves)

    def _survey(self) -> _Survey:
        choices = read_choices(self._file) if self._file else Choices(Path())
        return _Survey(self._paths, choices, self._arguments)

    @contextmanager
    def _editing(self, dry_run: bool) -> Iterator[_Survey]:
        guarded = [self._file] if self._file else folders_of_mods(self._paths)[:1]
        with nullcontext() if dry_run else edit_lock(*guarded):
            yield self._survey()

    def _write(
        self,
        survey: _Survey,
        values: Mapping[KeyPath, object],
        subjects: Collection[str],
        dry_run: bool,
        *notes: Text,
    ) -> ModChange:
        if self._file is None:
            raise Refusal(wording.text("no_list"))
        edit = ListEdit(survey.choices, values)
        after = survey.listing_with(survey.found, edit.choices)
        if not dry_run:
            edit.save()
        moved = {self._file: edit.backup} if edit.backup else {}
        damage = [wording.text("rewritten")] if edit.backup else []
        return change_between(survey.listing, after, subjects, [*notes, *damage], moved)


class _Survey:
    """The disk as one call found it."""

    def __init__(self, paths: list[Path], choices: Choices, arguments: Arguments) -> None:
        self.cache, self.choices, self._arguments = Cache(), choices, arguments
        self.found = discover(paths, self.cache)
        self.listing = self.listing_with(self.found)

    def listing_with(self, found: list[Candidate], choices: Choices | None = None) -> ModListing:
        return listing_of(found, choices or self.choices, self._arguments, self.cache)

    def mod(self, name: str) -> ListedMod:
        """By its id or, in any letter case, by an id or displayed name that only it has."""
        mods = self.listing.mods
        if name in mods:
            return mods[name]
        alike = [mod for mod in mods.values() if name.casefold() in (mod.id.casefold(), mod.name.casefold())]
        if len(alike) != 1:
            raise Refusal(wording.text("no_mod", name=name, valid=list(mods)))
        return alike[0]

    def removable(self, name: str) -> ListedMod:
        if self.mod(name).id == BASE:
            raise Refusal(wording.text("base"))
        return self.mod(name)

    def copies_of(self, names: Collection[str]) -> list[Candidate]:
        return [mod for mod in self.found if parse_mod(mod, self.cache).id in names]

    def without(self, moves: Collection[Path]) -> list[Candidate]:
        return [mod for mod in self.found if holder(mod) not in moves]


def _typed(setting: Setting, value: Value, lang: str) -> Value:
    if isinstance(value, str) and not setting.allows(value):
        spellings: dict[str, Value] = dict(_SWITCH_WORDS) if setting.type.kind == "bool" else {}
        spellings |= {setting.text(f"labels.{word}", lang).casefold(): word for word in setting.type.words}
        spellings |= {word.casefold(): word for word in setting.type.words}
        typed = value.strip().casefold()
        is_number = setting.type.kind == "number" and len(typed) < 20 and typed.removeprefix("-").isdecimal()
        value = int(typed) if is_number else spellings.get(typed, value)
    if not setting.allows(value):
        limits = {"low": setting.type.low, "high": setting.type.high, "valid": list(setting.type.words)}
        key = f"not_allowed.{setting.type.kind}"
        raise Refusal(wording.text(key, name=setting.name, value=as_toml(value), **limits))
    return value


def _require_no_errors(listing: ModListing, names: Collection[str]) -> None:
    errors = []
    for name in names:
        own = [found for found in listing.mods[name].diagnostics if found.severity == "error"]
        # Beside a missing or wrong dependency, the other errors may come from that alone.
        if not any(found.code in _DEPENDS_ON_OTHERS for found in own):
            errors += own
    if errors:
        raise LoadError(errors)


def _added(old: ListedMod | None, new: ListedMod, target: Path) -> Text:
    values = {"name": new.name, "version": new.version, "path": shown(target)}
    return wording.text("replaced", old=old.version, **values) if old else wording.text("added", **values)
