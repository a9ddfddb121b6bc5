"""Running a manifest's `[[import]]`, and declaring the entries that its loader makes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .._content.content import Mod
from .._diagnostics.findings import Finding, Refusal
from .._diagnostics.messages import messages
from .._diagnostics.source import Place, SourceFile
from .._plugins.calling import failure
from .._plugins.registry import Imported, ImportRequest, resolve
from .declarations import Declarations, Declared, add_entry, unknown_kind
from .files import has_unmarked_names, leaves_root


def declare_import(
    declarations: Declarations,
    own: dict[str, dict[str, Declared]],
    mod: Mod,
    index: int,
    options: Mapping[str, Any],
) -> None:
    plugins, findings = declarations.plugins, declarations.findings
    wanted, place = mod.manifest.imports[index], mod.place.inside("import", index)
    imported = Imported()
    if wanted.loader not in plugins._loaders:
        valid = sorted(plugins._loaders)
        faults = [
            messages.finding(
                "unknown-loader", place.inside("loader"), name=wanted.loader, valid=valid, near=valid
            )
        ]
    elif leaves_root(wanted.path):
        faults = [messages.finding("path-escape", place.inside("path"), name=wanted.path)]
    elif not (path := mod.root / wanted.path).exists():
        near = [child.name for child in mod.root.iterdir()]
        misread = not wanted.path.isascii() and has_unmarked_names(mod.root)
        key = "path-not-found.zip_names" if misread else "path-not-found.import"
        faults = [messages.finding(key, place.inside("path"), name=wanted.path, near=near)]
    else:
        earlier = declarations.imports.setdefault(wanted.loader, [])
        below = [layer for layer in earlier if mod.builds_on(declarations.mods[layer.mod])]
        try:
            load = resolve(plugins._loaders[wanted.loader].load)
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
        at = Place(files[file], (), _position=entry.place.locate(), _finder=entry.locate)
        if at._position is None:
            at = replace(at, path=None)
        add_entry(
            own.setdefault(entry.kind, {}),
            entry.kind,
            f"{mod.id}:{entry.id}",
            Declared(mod, at, entry.data, True),
            findings,
        )
