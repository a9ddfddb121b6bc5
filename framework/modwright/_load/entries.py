"""Stages 5 to 7: from declared tables to merged, validated and linked entries."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .._content.entry import Entry
from .._content.model import Definition
from .._diagnostics.messages import messages
from .._plugins.calling import failure
from .declarations import Declarations
from .link import EntryLinker, Linker, link, link_references
from .merge import Inputs, Merged, Merger
from .shape import shape_of
from .validate import read_entry

if TYPE_CHECKING:
    from .operations import Operation
    from .selecting import Selector

_MOST_REPEATED = 20_000
ByKind = dict[str, dict[str, Entry[Any]]]


class Entries:
    """Every entry, by kind and full id."""

    def __init__(self, declarations: Declarations) -> None:
        self._declarations, plugins = declarations, declarations.plugins
        # Kept between reloads, so that an entry which is made again shares as before.
        self._repeated: dict[str, Any] = declarations.cache.recall("repeated", dict)
        if len(self._repeated) > _MOST_REPEATED:
            self._repeated.clear()
        self.sound: ByKind = {kind: {} for kind in plugins.kinds}
        self.damaged: ByKind = {kind: {} for kind in plugins.kinds}
        self.disabled: ByKind = {kind: {} for kind in plugins.kinds}
        self._operations: Mapping[tuple[str, str], Sequence[Operation]] = {}
        self._unmatched: dict[Selector, None] = {}
        if any(parsed.patches for _, parsed in declarations.ordered.mods):
            from .operations import collect

            self._operations, selectors = collect(declarations)
            self._unmatched = dict.fromkeys(selectors)
        models = {kind: plugins.model(kind) for kind, declared in declarations.entries.items() if declared}
        for kind, model in models.items():
            try:
                if model:
                    self._build(kind, model)
            except Exception as error:
                # A model's validators are the plugin's code.
                declarations.findings.append(
                    failure(plugins._owners["register_content_kinds", kind], kind, error)
                )
        for kind, model in models.items():
            if model:
                self._link(kind, model)
        if not declarations.ordered.unreadable:
            for selector in self._unmatched:
                declarations.findings.append(messages.finding("patch-no-effect.where", selector.place))

    def _build(self, kind: str, model: type[Definition]) -> None:
        declarations, cache = self._declarations, self._declarations.cache
        has_settings = any(mod.settings for mod in declarations.mods.values())
        rewrite = model._linker(declarations.plugins.vocabulary, has_settings)
        for entry_id, merged in Merger(declarations, kind, model, self._operations):
            entry: Entry[Any] | None = cache.get(merged.declared)
            if entry is None or entry._merged is not merged:
                entry = Entry(kind, entry_id, merged)
                if not merged.disabled_at:
                    self._validate(entry, merged, model, rewrite)
            for selector in merged.selected_by:
                self._unmatched.pop(selector, None)
            if merged.is_clean:
                cache.put(merged.declared, entry)
            if merged.disabled_at:
                self.disabled[kind][entry_id] = entry
                declarations.disabled[kind, entry_id] = merged.disabled_at
            elif entry.faults:
                self.damaged[kind][entry_id] = entry
            else:
                self.sound[kind][entry_id] = entry

    def _validate(
        self, entry: Entry[Any], merged: Merged, model: type[Definition], rewrite: EntryLinker | None
    ) -> None:
        declarations = self._declarations
        trouble = declarations.trouble()
        name = entry.id.partition(":")[2]
        data = {"name": name, "desc": name, **merged.data}
        if rewrite:
            declarations.lookups.clear()
            linker = Linker(declarations, entry, [])
            data = rewrite(data, linker)
            if linker.references:
                merged.references = linker.references
                merged.inputs = merged.inputs or Inputs()
                merged.inputs.lookups = (*merged.inputs.lookups, *declarations.lookups)
        entry.value, entry.faults = read_entry(
            model, data, entry.place, declarations.findings, self._repeated
        )
        if merged.failed_keys:
            entry.faults |= merged.failed_keys
        if entry.faults:
            unread = entry.faults - entry.value.model_fields_set
            entry._unread = {key: data[key] for key in unread if key in data}
        if declarations.trouble() != trouble:
            merged.is_clean = False

    def _link(self, kind: str, model: type[Definition]) -> None:
        shape = shape_of(model)
        refers_to_entries = shape.refers_to_entries()
        for entry in (*self.sound[kind].values(), *self.damaged[kind].values()):
            if refers_to_entries:
                link(self._declarations, entry, shape)
            if entry._merged.references:
                link_references(self._declarations, entry._merged.references)
