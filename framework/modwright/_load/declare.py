"""Stage 4: list every entry that the mods define."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._content.content import Mod
from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .._diagnostics.source import Place, SourceFile
from .._plugins.manager import Plugins
from .declarations import Declarations, Declared, add_entry, unknown_kind
from .imports import declare_import
from .manifest import BASE, ID, MAX_ID_LENGTH
from .order import Ordered
from .validate import invalid_id, wrong_type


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
            declare_import(declarations, own, mod, index, options)
        for kind, entries in own.items():
            declarations.entries.setdefault(kind, {}).update(entries)
            _declare_renames(declarations, kind, entries)
    return declarations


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
        if not ID.fullmatch(name) or len(name) > MAX_ID_LENGTH:
            key = "invalid-id.foreign" if ":" in name else "invalid-id"
            findings.append(messages.finding(key, place.key(), name=name, kind=kind))
            if ":" in name:
                continue
        add_entry(own, kind, full_id, Declared(mod, place, data), findings)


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
