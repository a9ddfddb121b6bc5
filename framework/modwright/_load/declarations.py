"""The list of every entry that the mods define, and the resolving of references against it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .._content.mod import Mod
from .._content.model import Asset, Ref
from .._diagnostics.findings import Finding, Fix, Note
from .._diagnostics.messages import messages
from .._diagnostics.source import Place
from .._diagnostics.suggest import certain
from .._plugins.manager import Plugins
from .assets import find_asset, split, why_unusable
from .budget import for_copies
from .cache import Cache
from .manifest import BASE, ID
from .order import Ordered

if TYPE_CHECKING:
    from .._plugins.imported import Imported

Lookup = tuple[str | Asset, str, str, str | None]
"""A kind or a type of asset, a reference as written, the mod that wrote it, and what it led to."""


@dataclass(slots=True, eq=False)
class Declared:
    """An entry as its own mod wrote it."""

    mod: Mod
    data: dict[str, Any]
    within: Place
    """The table of its kind in its file; the row, for an imported entry."""
    name: str | None = None
    """Its key in that table."""

    @property
    def imported(self) -> bool:
        return self.name is None

    @property
    def place(self) -> Place:
        return self.within if self.name is None else self.within.inside(self.name)


@dataclass
class Declarations:
    """What the stages of one pass share."""

    plugins: Plugins
    ordered: Ordered
    cache: Cache
    findings: list[Finding]
    entries: dict[str, dict[str, Declared]] = field(default_factory=dict)
    renames: dict[str, dict[str, str]] = field(default_factory=dict)
    imports: dict[str, list[Imported]] = field(default_factory=dict)
    reported: set[tuple[str, str]] = field(default_factory=set)
    """Entries that cannot be used for a reason that has been given."""
    disabled: dict[tuple[str, str], Place] = field(default_factory=dict)
    """Where each entry that is out of the game was taken out. Filled in by the merge."""

    def __post_init__(self) -> None:
        self.mods = {mod.id: mod for mod, _ in self.ordered.mods}
        self._told: set[tuple[str | None, str]] = set()
        self.lookups: list[Lookup] = []
        """The references resolved since this was last cleared. A cached result depends on them."""
        self._unresolved = 0
        self.budget = for_copies(self.findings)
        self.faulty_settings = {mod.id for mod, parsed in self.ordered.mods if parsed.has_faulty_settings}
        self._lenient = {mod.id for mod, parsed in self.ordered.mods if not parsed.sound_manifest}

    @contextmanager
    def collecting(self) -> Iterator[list[Finding]]:
        """Gather what `resolve` and `dangling` report in a list of its own."""
        outer = self.findings, self._told
        self.findings, self._told = [], set()
        try:
            yield self.findings
        finally:
            self.findings, self._told = outer

    def trouble(self) -> int:
        """It grows with every fault, reported or not. Work during which it grew must not be cached."""
        return len(self.findings) + self._unresolved

    def resolve(self, ref: Ref | Asset, text: str, place: Place) -> str:
        """The full id that a reference means in the mod that wrote it."""
        writer = self.mods[str(place.file.mod)]
        if isinstance(ref, Asset):
            return self._resolve_asset(ref, text, place, writer)
        found = self.find(ref.kind, text, writer.id)
        if found is None and not ref.required:
            return text
        owner, colon, _ = text.partition(":")
        is_bare = f"{writer.id}:{text}" == found or f"{BASE}:{text}" == found
        if is_bare or not colon or not ID.fullmatch(owner):
            return found or f"{writer.id}:{text}"
        if owner != writer.id and owner not in writer.declares and writer.id not in self._lenient:
            self._unresolved += 1
            if owner in self.mods:
                self._undeclared("undeclared-dependency", place, text, owner)
        return found or text

    def find(self, kind: str, text: str, writer: str) -> str | None:
        """The entry that a text would mean in a mod, if there is one. Nothing is reported."""
        found = self._look_up(kind, text, writer)
        self.lookups.append((kind, text, writer, found))
        return found

    def _resolve_asset(self, asset: Asset, text: str, place: Place, writer: Mod) -> str:
        found = find_asset(self.mods, asset, text, writer.id)
        self.lookups.append((asset, text, writer.id, found))
        owner, path = split(self.mods, text, writer.id)
        is_declared = owner == writer.id or owner in writer.declares or writer.id in self._lenient
        if found is None or not is_declared:
            self._unresolved += 1
        if owner in self.mods and not is_declared:
            self._undeclared("undeclared-dependency", place, text, owner)
        elif found is None and (owner in self.mods or owner not in self.ordered.unreadable):
            self.findings.append(why_unusable(self.mods, asset, text, place, self.cache))
        return found or f"{owner}:{path}"

    def _look_up(self, kind: str | Asset, text: str, writer: str) -> str | None:
        if isinstance(kind, Asset):
            return find_asset(self.mods, kind, text, writer)
        entries, renames = self.entries.get(kind, {}), self.renames.get(kind, {})
        for full_id in (f"{writer}:{text}", f"{BASE}:{text}", text):
            if full_id in renames:
                return renames[full_id]
            if full_id in entries:
                return full_id
        return None

    def still_hold(self, lookups: Iterable[Lookup]) -> bool:
        return all(self._look_up(kind, text, writer) == found for kind, text, writer, found in lookups)

    def dangling(self, kind: str, full_id: str, place: Place) -> None:
        """Report a reference to nothing, unless the cause is an earlier fault."""
        self._unresolved += 1
        owner, _, name = full_id.partition(":")
        writer = self.mods[str(place.file.mod)]
        suspects = {owner, BASE} if owner == writer.id else {owner}
        if suspects & self.ordered.unreadable or (kind, full_id) in self.reported:
            return
        if owner in self.mods:
            shown = name if owner == writer.id else full_id
            known = self.entries.get(kind, {})
            meant = self._by_name.get((kind, name))
            variant = ".name" if meant else "" if owner == writer.id else ".full"
            key = f"dangling-reference{variant}"
            self.findings.append(
                messages.finding(key, place, kind=kind, name=shown, meant=meant, near=() if meant else known)
            )
        elif owner in writer.declares:
            self.findings.append(
                messages.finding("dangling-reference.optional", place, name=full_id, other=owner)
            )
        elif writer.id not in self._lenient:
            self._undeclared("dangling-reference.mod", place, full_id, owner, self.entries.get(kind, {}))

    def _undeclared(self, key: str, place: Place, name: str, other: str, near: Collection[str] = ()) -> None:
        """One line in the manifest fixes every such reference, so the first stands for all."""
        if (place.file.mod, other) not in self._told:
            self._told.add((place.file.mod, other))
            self.findings.append(messages.finding(key, place, name=name, other=other, near=near))

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], str]:
        """Full ids by kind and displayed name, in any language."""
        named = (
            (kind, entry["name"], key if ":" in key else f"{mod.id}:{key}")
            for mod, parsed in self.ordered.mods
            for _, document in (*parsed.documents, *(locale for _, locale in parsed.locales))
            for kind, table in document.items()
            for key, entry in (table.items() if isinstance(table, dict) else ())
            if isinstance(entry, dict) and isinstance(entry.get("name"), str)
        )
        return {(kind, name): full for kind, name, full in named if full in self.entries.get(kind, ())}


def unknown_kind(
    plugins: Plugins, name: str, place: Place, taken: Mapping[str, object] | None = None
) -> Finding:
    kinds = sorted(plugins.kinds)
    near = kinds if taken is None else [*kinds, "patch"]
    sure = certain(name, near)
    fix = Fix(sure) if sure and sure not in (taken or ()) else None
    if plugins.game and "kind" in plugins.game.data:
        key = "unknown-kind.game"
    else:
        key = "unknown-kind" if kinds else "unknown-kind.none"
    return messages.finding(key, place, name=name, valid=kinds, near=near, fix=fix)


def add_entries(
    own: dict[str, Declared], kind: str, entries: Mapping[str, Declared], findings: list[Finding]
) -> None:
    for full_id, entry in entries.items():
        first = own.setdefault(full_id, entry)
        if first is not entry:
            note = Note(messages.text("first_defined"), first.place.key())
            findings.append(
                messages.finding("duplicate-id", entry.place.key(), notes=[note], kind=kind, name=full_id)
            )
