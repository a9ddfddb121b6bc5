"""Stage 4: list every entry that the mods define."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from .._content.mod import Mod
from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .._diagnostics.source import SourceFile
from .._plugins.manager import Plugins
from .budget import for_entries
from .declarations import Declarations, Declared, add_entries, unknown_kind
from .manifest import BASE, ID, MAX_ID_LENGTH
from .validate import invalid_id, wrong_type


class _FileEntries(NamedTuple):
    by_kind: dict[str, dict[str, Declared]]
    findings: list[Finding]


def declare(declarations: Declarations, options: Mapping[str, Any], quiet_base: bool) -> None:
    """With `quiet_base`, base's tables of unknown kinds are ignored: their plugin was left out."""
    plugins, findings = declarations.plugins, declarations.findings
    if any(mod.manifest.imports for mod in declarations.mods.values()):
        from .imports import Importer

        importer = Importer(declarations, options)
    budget = for_entries(findings)
    for mod, parsed in declarations.ordered.mods:
        own: dict[str, dict[str, Declared]] = {}
        for file, document in parsed.documents:
            count = sum(len(table) for table in document.values() if isinstance(table, dict))
            if not budget.spend(mod, count, file.whole()):
                declarations.ordered.unreadable.add(mod.id)
                break
            read = partial(_read_file, mod, file, document, plugins, quiet_base and mod.id == BASE)
            in_file = declarations.cache.recall(("entries", file, mod, plugins), read)
            findings += in_file.findings
            if any(finding.code != "invalid-id" for finding in in_file.findings):
                declarations.ordered.unreadable.add(mod.id)
            for kind, entries in in_file.by_kind.items():
                add_entries(own.setdefault(kind, {}), kind, entries, findings)
        # Sorted, so that how an author splits the files changes nothing.
        own = {kind: {name: entries[name] for name in sorted(entries)} for kind, entries in own.items()}
        for index in range(len(mod.manifest.imports)):
            for kind, entries in importer.entries(mod, parsed, index).items():
                add_entries(own.setdefault(kind, {}), kind, entries, findings)
        for kind, entries in own.items():
            declarations.entries.setdefault(kind, {}).update(entries)
            _declare_renames(declarations, kind, entries)


def _read_file(
    mod: Mod, file: SourceFile, document: dict[str, Any], plugins: Plugins, quiet: bool
) -> _FileEntries:
    found = _FileEntries({}, [])
    for kind, table in document.items():
        if kind in plugins.kinds:
            found.by_kind[kind] = _read_table(mod, file, kind, table, found.findings)
        elif not quiet:
            found.findings.append(unknown_kind(plugins, kind, file.toml(kind).key(), document))
    return found


def _read_table(
    mod: Mod, file: SourceFile, kind: str, table: object, findings: list[Finding]
) -> dict[str, Declared]:
    if not isinstance(table, dict):
        findings.append(messages.finding("wrong-type.entry", file.toml(kind).key(), kind=kind))
        return {}
    loose = [key for key, value in table.items() if not isinstance(value, dict)]
    if loose:
        findings.append(messages.finding("wrong-type.entry", file.toml(kind, loose[0]).key(), kind=kind))
        # A list is one entry in double brackets. Anything else is a key of an entry that has no header.
        if not isinstance(table[loose[0]], list):
            return {}
    entries, within = {}, file.toml(kind)
    for name, data in table.items():
        if not isinstance(data, dict):
            continue
        if not ID.fullmatch(name) or len(name) > MAX_ID_LENGTH:
            key = "invalid-id.foreign" if ":" in name else "invalid-id"
            findings.append(messages.finding(key, within.inside(name).key(), name=name, kind=kind))
            if ":" in name:
                continue
        entries[f"{mod.id}:{name}"] = Declared(mod, data, within, name)
    return entries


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
            elif not ID.fullmatch(name):
                findings.append(invalid_id(at, old))
            elif old_id in entries:
                findings.append(messages.finding("invalid-rename", at, name=old))
            elif renames.setdefault(old_id, full_id) != full_id:
                findings.append(messages.finding("invalid-rename.twice", at, name=old, other=renames[old_id]))
