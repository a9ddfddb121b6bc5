"""From a key path in a file to the place that it speaks of.

The `when` of a rule is the same place whether it stands under the entry's header or in another mod's patch.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from modwright import Entry
from modwright.files import parse_path

from .modfile import ModFile
from .outline import KeyPath, Tree, as_tree, table_at, text_at, value_at
from .shapes import Shape

OPERATIONS = ("unset", "remove", "set", "append", "add", "multiply")
# An element that a patch brings has no index in the entry yet.
_NEW_ELEMENT = 10**6


@dataclass(frozen=True)
class Spot:
    """A place within an entry, or else within the file."""

    root: Shape
    data: Tree
    """The whole entry or file."""
    path: KeyPath = ()
    kind: str = ""
    """Empty outside an entry."""
    entry_id: str = ""
    """Empty for a patch that names none."""

    @cached_property
    def shape(self) -> Shape:
        return self.root.at(self.path)

    @property
    def table(self) -> Tree:
        return table_at(self.data, *self.path)

    @property
    def parent(self) -> Spot:
        return replace(self, path=self.path[:-1])

    def inside(self, *steps: str | int) -> Spot:
        return replace(self, path=(*self.path, *steps))


def spot_at(file: ModFile, path: KeyPath) -> Spot:
    if file.role == "content" and len(path) >= 2 and path[0] in file.content.kinds:
        return _entry(file, str(path[0]), str(path[1])).inside(*path[2:])
    if in_patch_operation(file, path) and path[2] != "unset":
        target = patch_target(file, path[1])
        operand = value_at(file.outline.tree, *path[:4])
        # What the patch writes beside a key, such as a new rule's event, counts as the entry's.
        written = follow(target, path[3:4])
        if path[2] in ("append", "remove") and isinstance(operand, dict):
            operand = {_shifted(step): value for step, value in operand.items()}
        rest = [_shifted(step) if n == 0 and path[2] != "set" else step for n, step in enumerate(path[4:])]
        if path[2] != "set":
            written = replace(written, data=_merged(written.data, _nested(written.path, operand)))
        return follow(written, tuple(rest))
    return Spot(file.shape, file.outline.tree, path)


def in_patch_operation(file: ModFile, path: KeyPath) -> bool:
    return file.role == "content" and len(path) > 3 and path[0] == "patch" and path[2] in OPERATIONS


def patch_target(file: ModFile, index: str | int) -> Spot:
    """The entry that a patch changes, with what the patch sets."""
    patch = table_at(file.outline.tree, "patch", index)
    kind = text_at(patch, "kind")
    if kind not in file.content.kinds:
        return Spot(Shape.of({}), {})
    entry_id = file.resolve(kind, text_at(patch, "id")) or ""
    target = Spot(file.shape.at((kind, "")), _written(file.entry(kind, entry_id)), (), kind, entry_id)
    data = target.data
    for key, value in table_at(patch, "set").items():
        data = _merged(data, _nested(follow(target, (key,)).path, value))
    return replace(target, data=data)


def follow(spot: Spot, keys: KeyPath) -> Spot:
    """Go down by keys that may each be a patch's path, such as `entries[item=ruby].weight`."""
    for key in keys:
        for step in (parse_path(key) or (key,)) if isinstance(key, str) else (key,):
            spot = spot.inside(step_within(spot, step))
    return spot


def step_within(spot: Spot, step: str | int | tuple[str, str]) -> str | int:
    if isinstance(step, tuple):
        key, wanted = step
        for index, element in spot.table.items():
            value = str(value_at(element, key))
            if wanted in (value, value.partition(":")[2]):
                return index
        return _NEW_ELEMENT
    is_index = isinstance(step, str) and step.isascii() and step.isdecimal() and len(step) < 10
    return int(step) if is_index and "array" in spot.shape.types else step


def _entry(file: ModFile, kind: str, name: str) -> Spot:
    data = table_at(file.outline.tree, kind, name)
    if "extends" in data:
        parent = file.entry(kind, file.resolve(kind, text_at(data, "extends")) or "")
        data = _merged(_written(parent), data)
    return Spot(file.shape.at((kind, name)), data, (), kind, f"{file.mod_id}:{name}")


def _written(entry: Entry[Any] | None) -> Tree:
    if entry is None:
        return {}
    is_sound = entry.disabled_at is None and not entry.faults
    tree: Tree = as_tree(entry.as_written() if is_sound else dict(entry.declared))
    return tree


def _shifted(step: str | int) -> str | int:
    return step + _NEW_ELEMENT if isinstance(step, int) else step


def _nested(path: KeyPath, value: Any) -> Any:
    for step in reversed(path):
        value = {step: value}
    return value


def _merged(below: Any, above: Any) -> Any:
    if not (isinstance(below, dict) and isinstance(above, dict)):
        return above
    return below | {key: _merged(below.get(key), value) for key, value in above.items()}
