"""From `[[patch]]` tables to single operations, in the order in which they apply."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from .._content.mod import Mod
from .._content.model import Ref
from .._diagnostics.findings import Finding, Note
from .._diagnostics.messages import messages
from .._diagnostics.source import Place
from .budget import for_where_tests
from .declarations import Declarations, unknown_kind
from .manifest import Patch
from .paths import Steps, as_index, parse_path, show_path
from .selecting import Selector, is_switched_on, selector
from .validate import wrong_type

_ORDER = ("unset", "remove", "set", "append", "add", "multiply", "disable")


@dataclass(frozen=True, slots=True, eq=False)
class Operation:
    name: str
    path: Steps
    value: Any
    place: Place
    mod: Mod
    where: Selector | None = None
    conditions: tuple[str, ...] = ()
    """The `if` and the `where` of its patch, as written."""


def collect(declarations: Declarations) -> tuple[dict[tuple[str, str], list[Operation]], list[Selector]]:
    """The operations that may apply to each (kind, full id), and the `where` of each patch that has one."""
    findings = declarations.findings
    operations: dict[tuple[str, str], list[Operation]] = {}
    selectors: dict[Place, Selector] = {}
    spoilt: set[Place] = set()
    budget = for_where_tests(findings)
    for mod, parsed in declarations.ordered.mods:
        own: dict[tuple[str, str], list[tuple[Place, Patch]]] = {}
        for place, patch in parsed.patches:
            if patch.if_mod and patch.if_mod not in declarations.mods:
                continue
            if patch.kind not in declarations.plugins.kinds:
                findings.append(unknown_kind(declarations.plugins, patch.kind, place.inside("kind")))
                continue
            if patch.condition is not None and not is_switched_on(declarations, mod, place, patch):
                continue
            targets = _targets(declarations, mod, place, patch, selectors)
            if patch.id is None and not budget.spend(mod, len(targets), place.inside("where")):
                # The mod fails, so none of its patches is worth the time, or a warning that it is idle.
                own.clear()
                declarations.ordered.unreadable.add(mod.id)
                break
            # With no sound operation, its `where` is never tried, and must not be said to match nothing.
            if patch.id is None and not any(_operations(mod, place, patch, [])):
                spoilt.add(place)
            for target in targets:
                own.setdefault((patch.kind, target), []).append((place, patch))
        for key, patches in own.items():
            places = tuple(selectors.get(place, place) for place, _ in patches)
            read = partial(_read, mod, patches, selectors)
            ordered, faults = declarations.cache.recall((mod, places), read)
            operations.setdefault(key, []).extend(ordered)
            findings += faults
    return operations, [where for place, where in selectors.items() if place not in spoilt]


def _targets(
    declarations: Declarations, mod: Mod, place: Place, patch: Patch, selectors: dict[Place, Selector]
) -> list[str]:
    entries = declarations.entries.get(patch.kind, {})
    if patch.id is None:
        where = selector(declarations, mod, place, patch)
        if where is None:
            return []
        selectors[place] = where
        # Like an id, it reaches only the mods that this one declares.
        reach = {mod.id, *mod.declares}
        return [entry_id for entry_id, declared in entries.items() if declared.mod.id in reach]
    target = declarations.resolve(Ref(patch.kind), patch.id, place.inside("id"))
    if target not in entries:
        declarations.dangling(patch.kind, target, place.inside("id"))
        return []
    return [target]


def _read(
    mod: Mod, patches: list[tuple[Place, Patch]], selectors: Mapping[Place, Selector]
) -> tuple[list[Operation], list[Finding]]:
    findings: list[Finding] = []
    return list(_in_order(mod, patches, selectors, findings)), findings


def _in_order(
    mod: Mod, patches: list[tuple[Place, Patch]], selectors: Mapping[Place, Selector], findings: list[Finding]
) -> Iterator[Operation]:
    """A file's patches apply top to bottom. Files have no order, so they take turns."""
    turns: Counter[object] = Counter()
    keyed = []
    for place, patch in patches:
        turns[place.file] += 1
        tie = repr(patch) if len(patches) > 1 else ""
        conditions = tuple(text for text in (patch.condition, patch.where) if text)
        for operation in _operations(mod, place, patch, findings):
            if conditions:
                operation = replace(operation, where=selectors.get(place), conditions=conditions)
            keyed.append(((turns[place.file], _ORDER.index(operation.name), tie), operation))
    setters: dict[Steps, Operation] = {}
    enclosing: dict[Steps, Operation] = {}
    for _, operation in sorted(keyed, key=lambda pair: pair[0]):
        if operation.name in ("set", "unset", "disable") and len(turns) > 1 and not operation.where:
            path = operation.path or ("disable",)
            prefixes = [path[: n + 1] for n in range(len(path))]
            rivals = [enclosing.get(path), *(setters.get(prefix) for prefix in prefixes)]
            rival = next((r for r in rivals if r and r.place.file is not operation.place.file), None)
            if rival:
                note = Note(messages.text("also_set_here"), rival.place.key())
                findings.append(
                    messages.finding(
                        "patch-duplicate", operation.place.key(), notes=[note], path=show_path(path)
                    )
                )
                continue
            setters[path] = operation
            enclosing |= dict.fromkeys(prefixes, operation)
        yield operation


def _operations(mod: Mod, place: Place, patch: Patch, findings: list[Finding]) -> Iterator[Operation]:
    unsets: dict[Steps, Place] = {}
    for index, text in enumerate(patch.unset):
        path = parse_path(text)
        if path:
            unsets.setdefault(path, place.inside("unset", index))
        else:
            findings.append(messages.finding("patch-path.syntax", place.inside("unset", index), path=text))
    for path in sorted(unsets, key=_turn):
        yield Operation("unset", path, None, unsets[path], mod)
    for name in ("remove", "set", "append", "add", "multiply"):
        for path, value, at in _flatten(name, getattr(patch, name), (), place.inside(name), findings):
            if name in ("remove", "append") and not isinstance(value, list):
                findings.append(wrong_type(at, show_path(path), "array", value))
            elif name in ("add", "multiply") and type(value) is not int:
                findings.append(wrong_type(at, f"{name}.{show_path(path)}", "integer", value))
            else:
                if name == "multiply" and 0 < value < 10:
                    findings.append(messages.finding("tiny-percent", at, percent=value, path=show_path(path)))
                yield Operation(name, path, value, at, mod)
    if patch.disable is not None:
        yield Operation("disable", (), patch.disable, place.inside("disable"), mod)


def _turn(path: Steps) -> tuple[int, int, int]:
    """Deepest first, then from a list's end, so that no removal shifts an index that is still to come."""
    index = as_index(path[-1])
    return (-len(path), 1, 0) if index is None else (-len(path), 0, -index)


def _flatten(
    name: str, table: dict[str, Any], prefix: Steps, place: Place, findings: list[Finding]
) -> Iterator[tuple[Steps, Any, Place]]:
    for key, value in table.items():
        at = place.inside(key)
        path = parse_path(key)
        if not path:
            findings.append(messages.finding("patch-path.syntax", at.key(), path=key))
        # `a.b = 1` is a path, and `a = { b = 1 }` a value, though they parse alike.
        elif (
            isinstance(value, dict)
            and value
            and not (name in ("set", "append", "remove") and at._is_inline())
        ):
            yield from _flatten(name, value, prefix + path, at, findings)
        else:
            yield prefix + path, value, at
