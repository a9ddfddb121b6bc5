"""One pass through the stages, from parsed mods to judged content."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._content.content import Content, Entry
from .._diagnostics.findings import Finding
from .._diagnostics.source import Place
from .._plugins.calling import failure
from .._plugins.manager import Plugins
from .base_keys import check_base_keys
from .culprit import to_their_culprits
from .declare import declare
from .link import Linker, link, link_references
from .merge import Merger
from .operations import collect
from .order import order
from .parse import ParsedMod
from .shape import shape_of
from .translate import read_translations
from .validate import read_model


def assemble(
    mods: Mapping[str, ParsedMod],
    plugins: Plugins,
    options: Mapping[str, Any],
    quiet_base: bool,
    tried: dict[tuple[ParsedMod, ...], list[Finding]],
) -> tuple[Content, list[Finding]]:
    """`tried` keeps the errors of smaller sets for the whole load, which may take many passes."""
    findings: list[Finding] = []
    declarations = declare(order(mods, plugins, findings), plugins, options, quiet_base, findings)
    operations = collect(declarations)
    entries: dict[str, dict[str, Entry[Any]]] = {kind: {} for kind in plugins.kinds}
    damaged: dict[str, dict[str, Entry[Any]]] = {kind: {} for kind in plugins.kinds}
    disabled: dict[str, dict[str, Entry[Any]]] = {kind: {} for kind in plugins.kinds}
    references: list[tuple[str, str, Place]] = []
    for kind in [kind for kind, declared in declarations.entries.items() if declared]:
        if not (model := plugins.model(kind)):
            continue
        try:
            rewrite = model._linker(plugins.vocabulary)
            for entry_id, merged in Merger(declarations, kind, model, operations):
                entry: Entry[Any] = Entry(kind, entry_id, merged)
                if merged.disabled_at:
                    disabled[kind][entry_id] = entry
                    declarations.disabled[kind, entry_id] = merged.disabled_at
                    continue
                name = entry_id.partition(":")[2]
                data = {"name": name, "desc": name, **merged.data}
                if rewrite:
                    data = rewrite(data, Linker(declarations, entry, references))
                entry.value, entry.faults = read_model(model, data, entry.place, findings)
                if merged.failed_keys:
                    entry.faults |= merged.failed_keys
                (damaged if entry.faults else entries)[kind][entry_id] = entry
        except Exception as error:
            # A model's validators are the plugin's code.
            findings.append(failure(plugins._owners["register_content_kinds", kind], kind, error))
    for kind in entries:
        if (entries[kind] or damaged[kind]) and (model := plugins.model(kind)) and shape_of(model).has_refs:
            for entry in (*entries[kind].values(), *damaged[kind].values()):
                link(declarations, entry, shape_of(model))
    link_references(declarations, references)

    def errors_of(names: tuple[str, ...]) -> list[Finding]:
        copies = tuple(mods[name] for name in names)
        if copies not in tried:
            _, found = assemble({name: mods[name] for name in names}, plugins, options, quiet_base, tried)
            tried[copies] = [finding for finding in found if finding.severity == "error"]
        return tried[copies]

    translations = read_translations(declarations, entries, quiet_base)
    content = Content(declarations, entries, damaged, disabled, translations, errors_of)
    known = len(plugins._findings)
    if "base" in content.mods and not quiet_base:
        findings += check_base_keys(content.mods["base"], plugins)
    for plugin, finding in plugins._call("check_content", content=content):
        wrong = TypeError(f"{finding!r} is not a Finding")
        findings.append(finding if isinstance(finding, Finding) else failure(plugin, "check_content", wrong))
    # A model that failed to import stays failed, so its finding stays too.
    findings += plugins._findings
    del plugins._findings[known:]
    return content, to_their_culprits(findings, content)
