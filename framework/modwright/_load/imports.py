"""Running a manifest's `[[import]]`, and declaring the entries that its loader makes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .._content.mod import Mod
from .._diagnostics.findings import Finding, Refusal, errors_among
from .._diagnostics.messages import messages
from .._diagnostics.source import Place, SourceFile
from .._plugins.calling import failure
from .._plugins.imported import Imported, ImportRequest
from .._plugins.registry import resolve
from .declarations import Declarations, Declared, add_entries, unknown_kind
from .files import backslash_notes, has_unmarked_names, leaves_root, stamps_below
from .manifest import Import
from .parse import ParsedMod


@dataclass(eq=False)
class _Result:
    imported: Imported | None = None
    by_kind: dict[str, dict[str, Declared]] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    failed: bool = False


class Importer:
    """Runs the imports of one load, in load order."""

    def __init__(self, declarations: Declarations, options: Mapping[str, Any]) -> None:
        self._declarations, self._plugins, self._options = declarations, declarations.plugins, options
        self._done: dict[str, list[tuple[Mod, _Result]]] = {}

    def entries(self, mod: Mod, parsed: ParsedMod, index: int) -> dict[str, dict[str, Declared]]:
        """The entries of one import, by kind."""
        declarations, wanted = self._declarations, mod.manifest.imports[index]
        done = self._done.setdefault(wanted.loader, [])
        below = tuple(result for other, result in done if mod.builds_on(other))
        # A loader may read beside its path too, but an edit to the mod's own TOML should not run it again.
        stamps = {parts: stamp for parts, stamp in parsed.stamps.items() if parts not in parsed.files}
        stamps |= stamps_below(mod.root / wanted.path)
        key = "import", mod, index, self._plugins, below, frozenset(stamps.items())
        result: _Result | None = declarations.cache.get(key)
        if result is None or result.failed:
            result = self._run(mod, wanted, mod.place.inside("import", index), below)
        declarations.cache.put(key, result)
        declarations.findings += result.findings
        if result.failed:
            declarations.ordered.unreadable.add(mod.id)
        if result.imported:
            done.append((mod, result))
            declarations.imports.setdefault(wanted.loader, []).append(result.imported)
        return result.by_kind

    def _run(self, mod: Mod, wanted: Import, place: Place, below: tuple[_Result, ...]) -> _Result:
        result = _Result()
        try:
            self._check(mod, wanted, place)
            layers = [each.imported for each in below if each.imported]
            request = ImportRequest(
                mod.id, mod.root / wanted.path, place, self._plugins, layers, self._options
            )
            load = resolve(self._plugins._loaders[wanted.loader].load)
            result.imported = replace(load(request), mod=mod.id)
            faults = list(result.imported.findings)
        except Refusal as refusal:
            plain = [reason for reason in refusal.reasons if not isinstance(reason, Finding)]
            faults = [messages.finding("unreadable", place, cause=reason) for reason in plain]
            faults += refusal.findings
        except Exception as error:
            owner = self._plugins._owners["register_loaders", wanted.loader]
            faults = [replace(failure(owner, wanted.loader, error), place=place)]
        for fault in faults:
            if fault.place and not fault.place.file.mod:
                fault.place.file.mod = mod.id
            result.findings.append(fault if fault.place else replace(fault, place=place))
        result.failed = bool(errors_among(faults))
        self._declare(mod, place, result)
        return result

    def _check(self, mod: Mod, wanted: Import, place: Place) -> None:
        loaders, at = sorted(self._plugins._loaders), place.inside("path")
        if wanted.loader not in loaders:
            at = place.inside("loader")
            raise Refusal(
                messages.finding("unknown-loader", at, name=wanted.loader, valid=loaders, near=loaders)
            )
        if leaves_root(wanted.path):
            raise Refusal(messages.finding("path-escape", at, name=wanted.path))
        if not (mod.root / wanted.path).exists():
            near = [child.name for child in mod.root.iterdir()]
            misread = not wanted.path.isascii() and has_unmarked_names(mod.root)
            key = "path-not-found.zip_names" if misread else "path-not-found.import"
            raise Refusal(
                messages.finding(key, at, name=wanted.path, near=near, notes=backslash_notes(wanted.path))
            )

    def _declare(self, mod: Mod, place: Place, result: _Result) -> None:
        files: dict[SourceFile, SourceFile] = {}
        for entry in result.imported.entries if result.imported else ():
            if entry.kind not in self._plugins.kinds:
                result.findings.append(unknown_kind(self._plugins, entry.kind, place))
                continue
            # A row may come from a dependency's table; here it is this mod's entry, and resolves here.
            file = entry.place.file
            if file not in files:
                files[file] = replace(file, mod=mod.id)
            position = entry.place.locate()
            at = Place(files[file], () if position else None, _position=position, _finder=entry.locate)
            declared = {f"{mod.id}:{entry.id}": Declared(mod, entry.data, at)}
            add_entries(result.by_kind.setdefault(entry.kind, {}), entry.kind, declared, result.findings)
