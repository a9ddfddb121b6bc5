"""Stage 4: list every entry that the mods define, and resolve references against that list."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from .._content import Mod
from .._findings import Finding, Fix, Note, Refusal
from .._messages import messages
from .._model import Ref
from .._plugins import Plugins, failure
from .._registry import Imported, ImportRequest, resolve
from .._source import Place, SourceFile
from .._suggest import certain
from .budget import Budget
from .files import leaves_root
from .manifest import BASE, ID_PATTERN, MAX_ID_LENGTH
from .order import Ordered
from .validate import invalid_id, wrong_type

_ID = re.compile(ID_PATTERN)


@dataclass(slots=True)
class Declared:
    """An entry as its own mod wrote it."""

    mod: Mod
    place: Place
    data: dict[str, Any]
    imported: bool = False


@dataclass
class Declarations:
    plugins: Plugins
    ordered: Ordered
    findings: list[Finding]
    entries: dict[str, dict[str, Declared]] = field(default_factory=dict)
    renames: dict[str, dict[str, str]] = field(default_factory=dict)
    imports: dict[str, list[Imported]] = field(default_factory=dict)
    reported: set[tuple[str, str]] = field(default_factory=set)
    """Entries that cannot be used for a reason that has been given."""

    def __post_init__(self) -> None:
        self.mods = {mod.id: mod for mod, _ in self.ordered.mods}
        self._told: set[tuple[str | None, str]] = set()
        self.budget = Budget(self.findings)
        self._lenient = {mod.id for mod, parsed in self.ordered.mods if not parsed.sound_manifest}

    def resolve(self, ref: Ref, text: str, place: Place) -> str:
        """The full id that a reference means in the mod that wrote it."""
        writer = self.mods[str(place.file.mod)]
        entries, renames = self.entries.get(ref.kind, {}), self.renames.get(ref.kind, {})
        for full in (f"{writer.id}:{text}", f"{BASE}:{text}"):
            if full in entries or full in renames:
                return renames.get(full, full)
        owner, colon, _ = text.partition(":")
        if not ref.required and text not in entries and text not in renames:
            return text
        if not colon or not _ID.fullmatch(owner):
            return f"{writer.id}:{text}"
        declared = owner == writer.id or owner in writer.declares or writer.id in self._lenient
        if owner in self.mods and not declared:
            self._undeclared("undeclared-dependency", place, text, owner)
        return renames.get(text, text)

    def dangling(self, kind: str, full_id: str, place: Place) -> None:
        """Report a reference to nothing, unless the cause is an earlier fault."""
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
        """One line in the manifest mends every such reference, so the first stands for all."""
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


def declare(
    ordered: Ordered, plugins: Plugins, options: Mapping[str, Any], quiet_base: bool, findings: list[Finding]
) -> Declarations:
    """With `quiet_base`, base's tables of unknown kinds are passed over: their plugin was left out."""
    declarations = Declarations(plugins, ordered, findings)
    for mod, parsed in ordered.mods:
        own: dict[str, dict[str, Declared]] = {}
        for file, document in parsed.documents:
            for kind, table in document.items():
                if kind in plugins.kinds:
                    _declare_table(declarations, own.setdefault(kind, {}), mod, file, kind, table)
                elif not (quiet_base and mod.id == BASE):
                    findings.append(unknown_kind(plugins, kind, file.toml(kind).key(), document))
                    ordered.unreadable.add(mod.id)
        # Sorted, so that how an author splits the files changes nothing.
        own = {kind: dict(sorted(entries.items())) for kind, entries in own.items()}
        for index in range(len(mod.manifest.imports)):
            _declare_import(declarations, own, mod, index, options)
        for kind, entries in own.items():
            declarations.entries.setdefault(kind, {}).update(entries)
            _declare_renames(declarations, kind, entries)
    return declarations


def unknown_kind(
    plugins: Plugins, name: str, place: Place, taken: Mapping[str, object] | None = None
) -> Finding:
    kinds = sorted(plugins.kinds)
    near = kinds if taken is None else [*kinds, "patch"]
    sure = certain(name, near)
    fix = Fix(sure) if sure and sure not in (taken or ()) else None
    return messages.finding(
        "unknown-kind" if kinds else "unknown-kind.none", place, name=name, valid=kinds, near=near, fix=fix
    )


def _declare_table(
    declarations: Declarations, own: dict[str, Declared], mod: Mod, file: SourceFile, kind: str, table: object
) -> None:
    findings = declarations.findings
    if not isinstance(table, dict) or not all(isinstance(entry, dict) for entry in table.values()):
        loose = (
            next((k for k, v in table.items() if not isinstance(v, dict)), None)
            if isinstance(table, dict)
            else None
        )
        place = file.toml(kind) if loose is None else file.toml(kind, loose)
        findings.append(messages.finding("wrong-type.entry", place.key(), kind=kind))
        declarations.ordered.unreadable.add(mod.id)
        if loose is None or not isinstance(table, dict) or not isinstance(table[loose], list):
            return
    for name, data in table.items():
        if not isinstance(data, dict):
            continue
        place = Place(file, (kind, name))
        full_id = f"{mod.id}:{name}"
        if not _ID.fullmatch(name) or len(name) > MAX_ID_LENGTH:
            key = "invalid-id.foreign" if ":" in name else "invalid-id"
            findings.append(messages.finding(key, place.key(), name=name, kind=kind))
            if ":" in name:
                continue
        _add(own, kind, full_id, Declared(mod, place, data), findings)


def _add(own: dict[str, Declared], kind: str, full_id: str, entry: Declared, findings: list[Finding]) -> None:
    if (first := own.setdefault(full_id, entry)) is not entry:
        note = Note(messages.text("first_defined"), first.place.key())
        findings.append(
            messages.finding("duplicate-id", entry.place.key(), notes=[note], kind=kind, name=full_id)
        )


def _declare_import(
    declarations: Declarations,
    own: dict[str, dict[str, Declared]],
    mod: Mod,
    index: int,
    options: Mapping[str, Any],
) -> None:
    plugins, findings = declarations.plugins, declarations.findings
    wanted, place = mod.manifest.imports[index], mod.place.inside("import", index)
    imported = Imported()
    if wanted.loader not in plugins.loaders:
        valid = sorted(plugins.loaders)
        faults = [
            messages.finding(
                "unknown-loader", place.inside("loader"), name=wanted.loader, valid=valid, near=valid
            )
        ]
    elif leaves_root(wanted.path):
        faults = [messages.finding("path-escape", place.inside("path"), name=wanted.path)]
    elif not (path := mod.root / wanted.path).exists():
        near = [child.name for child in mod.root.iterdir()]
        faults = [
            messages.finding("path-not-found.import", place.inside("path"), name=wanted.path, near=near)
        ]
    else:
        earlier = declarations.imports.setdefault(wanted.loader, [])
        below = [layer for layer in earlier if mod.builds_on(declarations.mods[layer.mod])]
        try:
            load = resolve(plugins.loaders[wanted.loader].load)
            imported = replace(load(ImportRequest(mod.id, path, place, plugins, below, options)), mod=mod.id)
            earlier.append(imported)
            faults = list(imported.findings)
        except Refusal as refusal:
            plain = [reason for reason in refusal.reasons if not isinstance(reason, Finding)]
            faults = [
                messages.finding("unreadable", place, cause=reason) for reason in plain
            ] + refusal.findings
        except Exception as error:
            owner = plugins._owners["register_loaders", wanted.loader]
            faults = [replace(failure(owner, wanted.loader, error), place=place)]
    for fault in faults:
        if fault.place and not fault.place.file.mod:
            fault.place.file.mod = mod.id
        findings.append(fault if fault.place else replace(fault, place=place))
        if fault.severity == "error":
            declarations.ordered.unreadable.add(mod.id)
    files: dict[SourceFile, SourceFile] = {}
    for entry in imported.entries:
        if entry.kind not in plugins.kinds:
            findings.append(unknown_kind(plugins, entry.kind, place))
            continue
        # A row may come from a dependency's table; here it is this mod's entry, and resolves here.
        file = entry.place.file
        if file not in files:
            files[file] = replace(file, mod=mod.id)
        at = Place(files[file], (), position=entry.place.locate(), finder=entry.locate)
        if at.position is None:
            at = replace(at, path=None)
        _add(
            own.setdefault(entry.kind, {}),
            entry.kind,
            f"{mod.id}:{entry.id}",
            Declared(mod, at, entry.data, True),
            findings,
        )


def _declare_renames(declarations: Declarations, kind: str, entries: dict[str, Declared]) -> None:
    renames, findings = declarations.renames.setdefault(kind, {}), declarations.findings
    for full_id, entry in entries.items():
        if "renamed_from" not in entry.data:
            continue
        old_names, place = entry.data["renamed_from"], entry.place.inside("renamed_from")
        if not isinstance(old_names, list):
            findings.append(wrong_type(place, "renamed_from", "array", old_names))
            continue
        for index, old in enumerate(old_names):
            at = place.inside(index)
            if not isinstance(old, str):
                findings.append(wrong_type(at, "renamed_from", "string", old))
                continue
            name = old.removeprefix(f"{entry.mod.id}:")
            old_id = f"{entry.mod.id}:{name}"
            if ":" in name:
                findings.append(messages.finding("invalid-rename.foreign", at, name=old))
            elif not _ID.fullmatch(name):
                findings.append(invalid_id(at, old))
            elif old_id in entries:
                findings.append(messages.finding("invalid-rename", at, name=old))
            elif renames.setdefault(old_id, full_id) != full_id:
                findings.append(messages.finding("invalid-rename.twice", at, name=old, other=renames[old_id]))
