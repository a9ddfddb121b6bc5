"""Stage 5: each entry becomes its parent's final value, then its own fields, then its patches."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any

from .._content.model import Definition, Ref
from .._diagnostics.findings import Note, Refusal
from .._diagnostics.messages import messages
from .._diagnostics.source import Place
from .budget import Charge, size
from .declarations import Declarations, Declared, Lookup
from .history import History, Write
from .shape import shape_of
from .validate import MERGE_KEYS, wrong_type

if TYPE_CHECKING:
    from .operations import Operation
    from .paths import Steps
    from .selecting import Selector

MAX_EXTENDS_DEPTH = 2000
_MERGE_KEYS = frozenset(MERGE_KEYS)


@dataclass(slots=True)
class Inputs:
    """What went into a merged entry beside its own table. It is made again when one of these changes."""

    parent: Merged | None = None
    operations: Sequence[Operation] = ()
    lookups: Sequence[Lookup] = ()
    charges: Sequence[Charge] = ()


@dataclass(slots=True, eq=False)
class Merged:
    """An entry's final table, before validation."""

    declared: Declared
    data: dict[str, Any]
    history: History | None = None
    """None while the entry is exactly as declared, which most are."""
    overriding: tuple[Merged, Write, frozenset[str]] | None = None
    """What an heir's history is made from, if it is ever asked for."""
    parent: str | None = None
    depth: int = 0
    size: int = 0
    """Counted when it is first extended."""
    disabled_at: Place | None = None
    enabled_by: tuple[Write, ...] = ()
    failed_keys: frozenset[str] = frozenset()
    """Keys that a refused patch meant to change; judging them as they stand would mislead."""
    selected_by: Sequence[Selector] = ()
    """The `where` of each patch that it matched."""
    reached_by: frozenset[Place] = frozenset()
    """The operations of such patches that its value holds, also through `extends`."""
    is_changed_by_setting: bool = False

    steps: int = 0
    """How many steps of the merge made it, its ancestors' included."""
    inputs: Inputs | None = None
    """None if it was made from its own table alone."""
    is_clean: bool = True
    """Whether it was made with no finding, so that it may be cached."""

    references: Sequence[tuple[str, str, Place]] = ()
    """The kind, full id and place of those that its model's own linker found."""
    targets: Sequence[tuple[str, str]] | None = None
    """What its `Ref` fields lead to, once all were found to be in the game."""

    def full_history(self) -> History:
        declared = self.declared
        if self.history is None and self.overriding:
            parent, write, whole = self.overriding
            self.history = _overridden_history(parent.data, parent.full_history(), write, whole)
        return self.history or History((Write("define", declared.place, self.data, (declared.mod.rank, 0)),))


class Merger:
    """Merges the entries of one kind."""

    def __init__(
        self,
        declarations: Declarations,
        kind: str,
        model: type[Definition],
        operations: Mapping[tuple[str, str], Sequence[Operation]],
    ) -> None:
        self.declarations, self.kind, self.model, self.operations = declarations, kind, model, operations
        self.declared = declarations.entries[kind]
        self.findings = declarations.findings
        self.shape = shape_of(model)
        self._keys_with_refs = {key for key, shape in self.shape.fields.items() if shape.has_refs}
        self.done: dict[str, Merged | None] = {}

    def __iter__(self) -> Iterator[tuple[str, Merged]]:
        for entry_id, declared in self.declared.items():
            if entry_id not in self.done:
                if "extends" in declared.data:
                    self._merge_with_ancestors(entry_id)
                else:
                    self.done[entry_id] = self._merge(entry_id, None)
            merged = self.done[entry_id]
            if merged:
                yield entry_id, merged
            else:
                self.declarations.reported.add((self.kind, entry_id))

    def _merge_with_ancestors(self, entry_id: str) -> None:
        # A loop, not recursion: a chain can be longer than Python's stack.
        chain: dict[str, str | None] = {}
        current: str | None = entry_id
        while current in self.declared and current not in self.done and current not in chain:
            chain[current] = self._parent(current)
            current = chain[current]
        if current in chain:
            self._report_cycle(list(chain)[list(chain).index(current) :])
        for child, parent in reversed(chain.items()):
            sound = parent is None or self.done.get(parent)
            self.done[child] = self._merge(child, parent) if sound else None

    def _parent(self, entry_id: str) -> str | None:
        """The parent's full id; "" if `extends` is at fault."""
        declared = self.declared[entry_id]
        written = declared.data.get("extends")
        if written is None:
            return None
        place = declared.place.inside("extends")
        if not isinstance(written, str):
            self.findings.append(wrong_type(place, "extends", "string", written))
            return ""
        parent = self.declarations.resolve(Ref(self.kind), written, place)
        if parent not in self.declared:
            self.declarations.dangling(self.kind, parent, place)
        return parent

    def _report_cycle(self, loop: list[str]) -> None:
        start = loop.index(max(loop, key=lambda entry_id: (self.declared[entry_id].mod.rank, entry_id)))
        loop = [*loop[start:], *loop[: start + 1]]
        place = self.declared[loop[0]].place.inside("extends")
        self.findings.append(messages.finding("cycle.extends", place, loop=" → ".join(loop)))

    def _merge(self, entry_id: str, parent_id: str | None) -> Merged | None:
        declarations, declared = self.declarations, self.declared[entry_id]
        parent = self.done[parent_id] if parent_id else None
        operations = self.operations.get((self.kind, entry_id), ())
        cached = declarations.cache.get(declared)
        if cached and self._is_current(cached._merged, parent, operations):
            unchanged: Merged = cached._merged
            return unchanged
        lookups, charges = declarations.lookups, declarations.budget.charges
        lookups.clear()
        charges.clear()
        trouble = declarations.trouble()
        merged = self._own_table(declared)
        if parent and not self._inherit(merged, parent):
            return None
        merged.parent = parent_id
        if operations:
            self._patch(entry_id, merged, operations)
        if parent or operations or lookups:
            merged.inputs = Inputs(parent, operations, tuple(lookups), tuple(charges))
        merged.is_clean = declarations.trouble() == trouble and not merged.failed_keys
        return merged

    def _is_current(self, merged: Merged, parent: Merged | None, operations: Sequence[Operation]) -> bool:
        inputs = merged.inputs
        if inputs is None:
            return parent is None and not operations
        return (
            inputs.parent is parent
            and inputs.operations == operations
            and self.declarations.still_hold(inputs.lookups)
            and self.declarations.budget.spend_again(inputs.charges)
        )

    def _own_table(self, declared: Declared) -> Merged:
        merged = Merged(declared, declared.data)
        if not _MERGE_KEYS.isdisjoint(declared.data):
            merged.data = {key: value for key, value in declared.data.items() if key not in _MERGE_KEYS}
            disable, place = declared.data.get("disable", False), declared.place.inside("disable")
            if not isinstance(disable, bool):
                self.findings.append(wrong_type(place, "disable", "boolean", disable))
            merged.disabled_at = place if disable is True else None
        if not self._keys_with_refs.isdisjoint(merged.data):
            merged.data = self.shape.qualify(merged.data, declared.place, self.declarations.resolve)
        return merged

    def _inherit(self, merged: Merged, parent: Merged) -> bool:
        """False if that would pass a limit."""
        declared, whole = merged.declared, self.model.replaced_whole
        place = declared.place.inside("extends")
        # Made now for a parent, so that a long chain is never made by recursion.
        parent.size = parent.size or max(size(parent.data), parent.full_history().nodes())
        if not self.declarations.budget.spend(declared.mod, parent.size, place):
            return False
        if parent.depth == MAX_EXTENDS_DEPTH:
            self.findings.append(messages.finding("limit-exceeded.extends", place, limit=MAX_EXTENDS_DEPTH))
            return False
        merged.depth, merged.steps = parent.depth + 1, parent.steps + 1
        merged.failed_keys, merged.reached_by = parent.failed_keys, parent.reached_by
        write = Write("define", declared.place, merged.data, (declared.mod.rank, merged.steps))
        merged.data, merged.overriding = _overridden(parent.data, merged.data, whole), (parent, write, whole)
        return True

    def _patch(self, entry_id: str, merged: Merged, operations: Sequence[Operation]) -> None:
        from .patch import Patcher

        history, inherited = merged.full_history(), merged.steps
        switched: Operation | None = None
        applied = []
        budget = self.declarations.budget
        for operation in _selected(merged, operations):
            # A `where` copies one value into many entries, as `extends` does.
            if operation.where and not budget.spend(operation.mod, size(operation.value), operation.place):
                merged.failed_keys |= {str(operation.path[0]) if operation.path else operation.name}
                break
            applied.append(operation)
            # Two mods may patch each other, and then one's patch comes before the entry that it changes.
            merged.steps += 1
            order = (max(operation.mod.rank, merged.declared.mod.rank), merged.steps)
            if operation.name == "disable":
                if (
                    switched
                    and switched.value != operation.value
                    and not operation.mod._overrides(switched.mod)
                ):
                    self._report_conflict("patch-conflict", entry_id, operation, switched)
                switched = operation
                merged.enabled_by = (Write("disable", operation.place, operation.value, order),)
                merged.disabled_at = operation.place if operation.value else None
            elif operation.path[0] in _MERGE_KEYS:
                self.findings.append(
                    messages.finding("patch-path.fixed", operation.place.key(), path=operation.path[0])
                )
            else:
                patcher = Patcher(self.declarations, entry_id, operation, order, inherited)
                try:
                    merged.data, history = patcher.apply(merged.data, history, self.shape, operation.path)
                except Refusal as refusal:
                    self.findings += refusal.findings
                    merged.failed_keys |= {str(operation.path[0])}
        if applied:
            merged.history = history
            merged.reached_by |= {operation.place for operation in applied if operation.where}
        if switched and switched.value:
            self._report_lost_patches(entry_id, switched, applied)

    def _report_lost_patches(
        self, entry_id: str, disable: Operation, operations: Sequence[Operation]
    ) -> None:
        """Disabling an entry undoes other mods' changes to it, whichever loads first."""
        told = set()
        for operation in operations:
            related = operation.mod._overrides(disable.mod) or disable.mod._overrides(operation.mod)
            if operation.name != "disable" and not related and operation.mod not in told:
                told.add(operation.mod)
                self._report_conflict("patch-conflict.disabled", entry_id, disable, operation)

    def _report_conflict(self, key: str, entry_id: str, winner: Operation, loser: Operation) -> None:
        note = Note(messages.text("overridden_here"), loser.place)
        who: dict[str, Any] = {"winner": winner.mod.id, "loser": loser.mod.id, "entry": entry_id}
        self.findings.append(messages.finding(key, winner.place, notes=[note], path="disable", **who))


def _selected(merged: Merged, operations: Sequence[Operation]) -> Iterator[Operation]:
    """The operations to apply. A `where` sees the entry as the mods before its own left it."""
    inherited = merged.reached_by
    for _, group in groupby(operations, key=lambda operation: operation.mod):
        own = list(group)
        selectors = dict.fromkeys(operation.where for operation in own)
        matched = dict.fromkeys(where for where in selectors if where and where.matches(merged.data))
        merged.selected_by = (*merged.selected_by, *matched)
        for operation in own:
            if operation.where is None or (
                operation.where in matched
                and (operation.place not in inherited or _writes(merged.declared.data, operation.path))
            ):
                yield operation


def _writes(table: Any, path: Steps) -> bool:
    """Whether an entry's own table gives the value at a path, rather than inheriting it."""
    for step in path:
        if not isinstance(table, dict):
            break
        if step not in table:
            return False
        table = table[step]
    return True


def _overridden(data: dict[str, Any], own: dict[str, Any], whole: frozenset[str]) -> dict[str, Any]:
    """Tables merge, unless they are in `whole`; anything else is replaced."""
    merged = {**data, **own}
    for key, value in own.items():
        if isinstance(value, dict) and isinstance(data.get(key), dict) and key not in whole:
            merged[key] = _overridden(data[key], value, frozenset())
    return merged


def _overridden_history(
    data: dict[str, Any], history: History, write: Write, whole: frozenset[str]
) -> History:
    parts = dict(history.parts)
    for key, value in write.value.items():
        if isinstance(value, dict) and isinstance(data.get(key), dict) and key not in whole:
            parts[key] = _overridden_history(data[key], history.child(key), write._inside(key), frozenset())
        else:
            parts[key] = history.child(key).replaced(write._inside(key))
    earlier = tuple(each for each in history.writes if each.operation != "extend")
    extend = Write("extend", write.place, _overridden(data, write.value, whole), write.order)
    return History((*earlier, extend), parts)
