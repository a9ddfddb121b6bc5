"""Applying one patch operation. Nothing is changed in place: entries share data with their parents."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from .._content.model import freeze
from .._diagnostics.findings import Note, Refusal
from .._diagnostics.messages import messages
from .._diagnostics.text import as_toml
from .declarations import Declarations
from .history import History, Write, child_value
from .operations import Operation
from .paths import Selector, Steps, as_index, show_path
from .shape import Shape

_LARGEST_RESULT = 2**63 - 1
_FREE_VALUES = 32
# A patch copies a list's pointers, where `extends` copies values that must each be validated and kept.
_POINTERS_PER_VALUE = 10
Node = tuple[Any, History]


@dataclass
class Patcher:
    declarations: Declarations
    entry_id: str
    operation: Operation
    order: tuple[int, int]
    inherited: int
    """The merge step at which this entry's own patches began."""

    def apply(self, data: Any, history: History, shape: Shape, steps: Steps) -> Node:
        """The container after the operation at `steps` below it. Raises Refusal."""
        self._spend(_breadth(data, history))
        step = self._step(data, history, shape, steps[0])
        old, part, inner = child_value(data, step), history.child(step), shape.child(step)
        name = self.operation.name
        if old is None and shape.fields and step not in shape.fields and name != "set":
            raise self._refusal("key", name=step, near=shape.fields)
        if old is None and name == "unset":
            if not part.writes:
                self._warn("patch-no-effect.unset")
            return data, history
        if old is None:
            old = shape.defaults.get(str(step))
        unchanged = part
        if len(steps) > 1:
            is_list = isinstance(steps[1], Selector) or (steps[1].isdecimal() and not inner.fields)
            new, part = self.apply(([] if is_list else {}) if old is None else old, part, inner, steps[1:])
        elif name == "unset" and isinstance(data, list):
            return self._keep(data, history, [index for index in range(len(data)) if index != step])
        else:
            self._spend(_breadth(old, part) * (len(self.operation.value) if name == "remove" else 1))
            if name == "remove":
                new, part = self._remove(old, part, inner, self._kind_at(data, str(step), shape))
            else:
                new, part = getattr(self, f"_{name}")(old, part, inner)
        if part is unchanged:
            return data, history
        data = data.copy()
        if new is None:
            del data[step]
        else:
            data[step] = new
        return data, history.with_part(step, part)

    def _spend(self, values: int) -> None:
        budget, operation = self.declarations.budget, self.operation
        cost = values // _POINTERS_PER_VALUE
        if values > _FREE_VALUES and not budget.spend(operation.mod, cost, operation.place):
            raise Refusal

    def _step(self, data: Any, history: History, shape: Shape, step: str | Selector) -> str | int:
        if isinstance(data, dict) and isinstance(step, str):
            return shape.qualify_key(step, self.operation.place, self.declarations.resolve)
        if not isinstance(data, list):
            raise self._refusal("not_inside", step=show_path((step,)), value=as_toml(data))
        if isinstance(step, Selector):
            return self._select(data, history, shape.child(0), step)
        index = as_index(step)
        if index is None:
            raise self._refusal("list", step=step)
        movers = list(_reshaping(history))
        if index < len(data):
            movers += [write for write in history.child(index).writes[:1] if write.operation == "set"]
        for write in movers:
            if self._unrelated(write):
                note = Note(messages.text("list_changed_here"), write.place)
                raise self._refusal("moved", other=write.mod, notes=[note])
        if index >= len(data):
            raise self._refusal("index", index=step, count=len(data))
        return index

    def _select(self, data: list[Any], history: History, element: Shape, selector: Selector) -> int:
        """The index of the one element that a selector matches."""
        key, field = selector.key, element.child(selector.key)
        wanted = field.qualify(selector.value, self.operation.place, self.declarations.resolve)
        default = element.defaults.get(key)

        def texts(items: Any) -> list[str | None]:
            """Each element's field, spelt as a selector would have it."""
            tables = items if isinstance(items, list) else ()
            values = [item.get(key, default) if isinstance(item, dict) else None for item in tables]
            return [value if isinstance(value, str) or value is None else as_toml(value) for value in values]

        def bare(ids: list[str | None]) -> list[str | None]:
            return [text and text.partition(":")[2] for text in ids] if field.ref else ids

        present = texts(data)
        if wanted not in present:
            # A bare name that is neither the patcher's nor base's still picks out an element.
            present, sought = bare(present), selector.value
        else:
            sought = wanted
        chosen = [index for index, text in enumerate(present) if text == sought] or [
            index
            for index, item in enumerate(data)
            if self._holds_entry(item, history.child(index), element, key, selector.value)
        ]
        count = len(chosen)
        if count == 1:
            return chosen[0]
        values: dict[str, Any] = {"key": key, "name": selector.value, "count": count}
        if count:
            raise self._refusal("many", **values)
        self._spend(sum(len(write.value) for write in history.writes if isinstance(write.value, list)))
        changes = [(old.value, new) for old, new in pairwise(history.writes)]
        for part in history.parts.values():
            changes += [([{key: old.value}], new) for old, new in pairwise(part.child(key).writes)]
        for before, write in sorted(changes, key=lambda change: change[1].order, reverse=True):
            held = texts(before)
            if write.place._is_patch() and (wanted in held or selector.value in bare(held)):
                note = Note(messages.text("removed_here"), write.place)
                raise self._refusal("removed", other=write.mod, notes=[note], **values)
        near = [text for text in present if text]
        raise self._refusal("selector", near=near, valid=near[:12] or "-", **values)

    def _kind_at(self, table: object, key: str, shape: Shape) -> str:
        return shape.kind_at(table, key, self.declarations.plugins.vocabulary)

    def _holds_entry(self, table: object, history: History, shape: Shape, key: str, text: object) -> bool:
        kind = self._kind_at(table, key, shape)
        return bool(kind) and self._is_same_entry(kind, text, child_value(table, key), history.child(key))

    def _is_same_entry(self, kind: str, text: object, held: object, history: History) -> bool:
        """Whether the patch's text and a value name one entry, whatever their prefixes and renames."""
        if not (isinstance(text, str) and isinstance(held, str) and history.writes):
            return False
        find = self.declarations.find
        entry_id = find(kind, held, history.writes[-1].mod)
        if entry_id is None:
            return False
        owner = entry_id.partition(":")[0]
        return entry_id == (find(kind, text, self.operation.mod.id) or find(kind, text, owner))

    def _write(self, value: Any, operation: str | None = None) -> Write:
        name = operation or self.operation.name
        return Write(name, self.operation.place, value, self.order, self.operation.conditions)

    def _qualified(self, shape: Shape) -> Any:
        return shape.qualify(self.operation.value, self.operation.place, self.declarations.resolve)

    def _unset(self, old: Any, history: History, shape: Shape) -> Node:
        self._report_conflicts(old, None, history)
        return None, history.replaced(self._write(None))

    def _set(self, old: Any, history: History, shape: Shape) -> Node:
        new = self._qualified(shape)
        self._report_conflicts(old, new, history)
        return new, history.replaced(self._write(new))

    def _append(self, old: Any, history: History, shape: Shape) -> Node:
        old = self._list([] if old is None else old)
        added = self._qualified(shape)
        place = self.operation.place
        parts: dict[str | int, History] = {
            len(old) + i: History((Write("set", place.inside(i), v, self.order, self.operation.conditions),))
            for i, v in enumerate(added)
        }
        new = old + added
        return new, History((*history.writes, self._write(new)), {**history.parts, **parts})

    def _remove(self, old: Any, history: History, shape: Shape, kind: str) -> Node:
        """`kind` is that of the entries in a list of ids."""
        old = self._list([] if old is None else old)
        element = shape.child(0)
        patterns, defaults = self._qualified(shape), element.defaults
        has_written_ids = bool(element.kind_named or (kind and not shape.has_refs))

        def is_match(pattern: Any, index: int) -> bool:
            item = old[index]
            if has_written_ids:
                pattern = self._spelt_as(item, history.child(index), element, kind, pattern)
            return _matches(pattern, item, defaults)

        # If another mod took it out first, the author got what they asked for.
        earlier = [write.value for write in history.writes if isinstance(write.value, list)]
        for pattern in patterns:
            if any(is_match(pattern, index) for index in range(len(old))):
                continue
            self._spend(len(old) + sum(map(len, earlier)))
            if not any(_matches(pattern, item, defaults) for version in earlier for item in version):
                self._warn("patch-no-effect", value=as_toml(pattern))
        kept = [index for index in range(len(old)) if not any(is_match(each, index) for each in patterns)]
        return (old, history) if len(kept) == len(old) else self._keep(old, history, kept)

    def _spelt_as(self, item: Any, history: History, shape: Shape, kind: str, pattern: Any) -> Any:
        """The pattern, with the item's spelling of each entry that both name."""
        if not isinstance(pattern, dict):
            return item if self._is_same_entry(kind, pattern, item, history) else pattern
        return {
            key: item[key] if self._holds_entry(item, history, shape, key, value) else value
            for key, value in pattern.items()
        }

    def _keep(self, old: list[Any], history: History, kept: list[int]) -> Node:
        for index in sorted(set(range(len(old))).difference(kept)):
            self._report_conflicts(old[index], None, history.child(index), "patch-conflict.removed")
        new = [old[index] for index in kept]
        parts: dict[str | int, History] = dict.fromkeys(range(len(old)), History())
        parts |= {index: history.child(source) for index, source in enumerate(kept)}
        return new, History((*history.writes, self._write(new, "remove")), parts)

    def _add(self, old: Any, history: History, shape: Shape) -> Node:
        return self._computed(old, history, lambda number: number + self.operation.value)

    def _multiply(self, old: Any, history: History, shape: Shape) -> Node:
        return self._computed(old, history, lambda number: number * self.operation.value // 100)

    def _computed(self, old: Any, history: History, compute: Callable[[int], int]) -> Node:
        if isinstance(old, list) and old and all(type(number) is int for number in old):
            each = [self._computed(number, history.child(i), compute) for i, number in enumerate(old)]
            parts = dict(history.parts)
            parts.update(enumerate(part for _, part in each))
            return [number for number, _ in each], History(history.writes, parts)
        if old is None and history.writes and history.writes[-1].place._is_patch():
            remover = history.writes[-1]
            note = Note(messages.text("removed_here"), remover.place)
            raise self._refusal("unset", other=remover.mod, notes=[note])
        new = compute(self._number(old))
        if abs(new) > _LARGEST_RESULT:
            raise self._refusal("overflow")
        return new, History((*history.writes, self._write(new)))

    def _number(self, old: Any) -> int:
        if type(old) is not int:
            raise self._refusal("absent") if old is None else self._refusal("not_number", value=as_toml(old))
        return old

    def _list(self, old: Any) -> list[Any]:
        if not isinstance(old, list):
            raise self._refusal("not_list", value=as_toml(old))
        return old

    def _unrelated(self, write: Write) -> bool:
        """Whether it is a patch by a mod that this one could not know of."""
        other = self.declarations.mods[write.mod]
        return write.place._is_patch() and not self.operation.mod._overrides(other)

    def _report_conflicts(self, old: Any, new: Any, history: History, key: str = "patch-conflict") -> None:
        if _same(old, new):
            return
        for write in history.writes[::-1]:
            if write.order[1] > self.inherited and self._unrelated(write):
                note = Note(messages.text("overridden_here"), write.place)
                self._warn(
                    key,
                    notes=[note],
                    winner=self.operation.mod.id,
                    loser=write.mod,
                    entry=self.entry_id,
                )
                return
            if write.operation in ("define", "set", "unset"):
                break
        for step, part in history.parts.items():
            self._report_conflicts(child_value(old, step), child_value(new, step), part, key)

    def _warn(self, key: str, **values: Any) -> None:
        finding = messages.finding(key, self.operation.place, path=show_path(self.operation.path), **values)
        self.declarations.findings.append(finding)

    def _refusal(self, variant: str, /, **values: Any) -> Refusal:
        operation = self.operation
        values |= {"path": show_path(operation.path), "id": self.entry_id, "operation": operation.name}
        return Refusal(messages.finding(f"patch-path.{variant}", operation.place.key(), **values))


def _breadth(data: Any, history: History) -> int:
    parts = max(len(data) if isinstance(data, dict | list) else 1, len(history.parts))
    # Writes are only pointed to, which costs little.
    return parts + len(history.writes) // 10


def _reshaping(history: History) -> Iterator[Write]:
    """The writes that shortened or reordered a list, back to the last one that defined it anew."""
    writes = history.writes
    for index in range(len(writes) - 1, -1, -1):
        write, before = writes[index], writes[index - 1].value if index else None
        old, new = (value if isinstance(value, list) else [] for value in (before, write.value))
        held = set(map(freeze, new)) if write.operation == "set" and old else ()
        moved = bool(held) and any(a != b and freeze(a) in held for a, b in zip(old, new, strict=False))
        if moved or write.operation == "remove" or len(new) < len(old):
            yield write
        if write.operation in ("define", "set"):
            return


def _same(a: Any, b: Any) -> bool:
    return type(a) is type(b) and a == b


def _matches(pattern: Any, item: Any, defaults: dict[str, Any]) -> bool:
    if isinstance(pattern, dict) and isinstance(item, dict):
        return all(_matches(value, item.get(key, defaults.get(key)), {}) for key, value in pattern.items())
    return _same(pattern, item)
