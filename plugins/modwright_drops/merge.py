"""Writing what mods changed in an imported table back into a game's files.

It is a three-way merge of the imported table, the patched one and the target, so the target may have moved on
since the import.

Nothing is written in these cases, of which `force` overrides the first three:

- the target has its own change to a patched field or to a disabled record;
- a rule `extends` a record that the target has changed or removed;
- the target has a record that is not in the import, with the source and item of a rule to add, since it may
  be an earlier version of that rule;
- a patched entry is no longer in the target;
- the game's format cannot hold a value, such as an item's name.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from modwright import Content, Entry, Finding, Imported, Refusal
from modwright.files import as_toml

from .changes import Change, Filter, LockedRecords, locked_records
from .content import in_play, last_write
from .dnf.entries import LIST_PREFIX, balance_data, list_data, rule_data
from .editor import Editor
from .matching import Data, Versions, match_rules
from .modes import gather_modes
from .records import BALANCE_KEYS, SOURCE_TYPE_NUMBERS
from .wording import messages

_SCALARS = ("source_type", "source", "item", "cap", "level_min", "level_max", "job", "mode", "list", "lists")


@dataclass
class Applied:
    """The ids of the entries that changed the draft."""

    changed: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    lists: list[str] = field(default_factory=list)


class Merge:
    """Run it inside a step of the editor: a refusal may come after some of the changes are made."""

    def __init__(self, content: Content, imported: Imported, editor: Editor, force: bool) -> None:
        self.content, self.mod, self.editor, self.force = content, imported.mod, editor, force
        self.modes = gather_modes(content.plugins)
        self.originals: defaultdict[str, dict[str, Data]] = defaultdict(dict)
        for entry in imported.entries:
            self.originals[entry.kind][f"{self.mod}:{entry.id}"] = entry.data
        self.faults: list[Finding] = []
        self.warnings: list[Finding] = []
        self.applied = Applied()
        self.list_names: dict[str, str] = {}

    def run(self) -> None:
        self._merge_lists()
        self._merge_balance()
        rules = {rule.id: rule for rule in self._rules()}
        self._stop_at_faults()
        records = self.editor.records()
        target = {record.id: rule_data(record, self.modes) for record in records}
        indexes = {record.id: record.index for record in records}
        matches = match_rules(list(rules.values()), target)
        found = {id: target.pop(record) for id, record in matches.items()}
        changes, added = {}, []
        # What is left of the target came from neither the import nor these mods.
        others = {(data["source_type"], data["source"], data["item"]): id for id, data in target.items()}
        for id, old, new in rules.values():
            if old is None:
                if new and id not in found:
                    self._check_parent(id, rules, found)
                    if twin := others.get((new["source_type"], new["source"], new["item"])):
                        self._report_twin(id, twin)
                    added.append(self._change(new, {}))
                    self.applied.added.append(id)
            elif new is None:
                if id in found:
                    if found[id] != old and not self.force:
                        place = self.content.disabled("drop_rule")[id].disabled_at
                        self.faults.append(messages.finding("drop-write-back.edited", place, rule=id))
                    self.applied.removed.append(id)
            elif new != old and id not in found:
                self.faults.append(self._finding("gone", id))
            elif new != old and (merged := self._merge_rule(id, old, new, found[id])) != found[id]:
                changes[indexes[matches[id]]] = self._change(merged, found[id])
                self.applied.changed.append(id)
        self._stop_at_faults()
        self._edit(changes, [indexes[matches[id]] for id in self.applied.removed], added)

    def _report_twin(self, id: str, record: str) -> None:
        """The record may be an earlier version of the rule, from a run that left no record of itself."""
        if self.force:
            self.warnings.append(self._finding("twin_added", id, record=record))
        else:
            self.faults.append(self._finding("twin", id, record=record))

    def _check_parent(self, id: str, rules: Mapping[str, Versions], found: Mapping[str, Data]) -> None:
        """A rule that extends an imported one copies it as it was, which the target may have outgrown."""
        entries, parent = self.content.entries("drop_rule"), id
        while parent in entries and (above := entries[parent].parent):
            parent = above
        rule = rules.get(parent)
        if rule and rule.old and rule.new and found.get(parent) not in rule[1:] and not self.force:
            self.faults.append(self._finding("parent", id, parent=parent))

    def _stop_at_faults(self) -> None:
        if self.faults:
            raise Refusal(*self.faults)

    def _edit(self, changes: dict[int, Change], removed: list[int], added: list[Change]) -> None:
        try:
            if changes:
                self.editor.update(Filter(indexes=list(changes)), lambda record: changes[record.index])
            if removed:
                self.editor.remove(Filter(indexes=removed))
        except LockedRecords as locked:
            # No filter would help here: the patches choose the records.
            records = self.editor.records(Filter(indexes=locked.indexes))
            raise locked_records({record.index: record.mode for record in records}, None) from None
        self.editor.add(*added)

    def _entries(self, kind: str) -> Iterator[tuple[str, Entry[Any]]]:
        """The entries that belong to this game: the imported ones, and those of mods built on them."""
        entries, importer = self.content.entries(kind), self.content.mods[self.mod]
        return (
            (id, entries[id]) for id in in_play(self.content, kind) if entries[id].mod.builds_on(importer)
        )

    def _finding(self, variant: str, id: str, kind: str = "drop_rule", **values: Any) -> Finding:
        place = last_write(self.content.entries(kind)[id])
        return messages.finding(f"drop-write-back.{variant}", place, rule=id, **values)

    def _number(self, value: object, entry: Entry[Any], *path: str | int) -> int:
        if isinstance(value, int):
            return value
        place = entry.place(*path)
        self.faults.append(
            messages.finding("drop-write-back.not_a_number", place, value=as_toml(value), rule=entry.id)
        )
        return 0

    def _pairs(self, entry: Entry[Any]) -> list[dict[str, int]]:
        return [
            {"item": self._number(row.item, entry, "list", at, "item"), "weight": row.weight}
            for at, row in enumerate(entry.value.list)
        ]

    def _three_way(self, old: Any, new: Any, found: Any, kind: str, id: str, *path: str | int) -> Any:
        if new == old:
            return found
        if found not in (old, new) and not self.force:
            values: Data = {"old": as_toml(old), "new": as_toml(new), "found": as_toml(found)}
            key, place = ".".join(map(str, path)), self.content.entries(kind)[id].blame(path)
            self.faults.append(messages.finding("drop-write-back", place, rule=id, key=key, **values))
        return new

    def _merge_lists(self) -> None:
        for id, old in self.originals["drop_list"].items():
            entry = self.content.entries("drop_list").get(id)
            self.list_names[id] = id.partition(":")[2]
            if entry is None or (new := self._pairs(entry)) == old.get("list", []):
                continue
            shared = self.editor.shared_lists().get(_list_number(self.list_names[id]))
            if shared is None or (old.get("missing") and entry.value.missing):
                self.faults.append(self._finding("gone", id, "drop_list"))
                continue
            found = list_data(shared.entries or ())
            if self._three_way(old.get("list", []), new, found, "drop_list", id, "list") != found:
                self.editor.set_shared_list(shared.id, _rows(new))
                self.applied.lists.append(id)

    def _list_name(self, id: str) -> str:
        """A list's id in the target. One that a mod wrote gets a file, unless an earlier run gave it one."""
        if id not in self.list_names:
            name, rows = id.replace(":", "_")[-60:], _rows(self._pairs(self.content.entries("drop_list")[id]))
            lists = self.editor.shared_lists().values()
            earlier = next(
                (shared for shared in lists if shared.path.endswith(f"/{shared.id}_{name}.etc")), None
            )
            number = earlier.id if earlier else self.editor.add_shared_list(rows, name=name)
            if earlier is None or list(earlier.entries or ()) != rows:
                self.editor.set_shared_list(number, rows)
                self.applied.lists.append(id)
            self.list_names[id] = f"{LIST_PREFIX}{number}"
        return self.list_names[id]

    def _merge_balance(self) -> None:
        before = {f"{self.mod}:{id}": row for id, row in balance_data(self.editor.balance()).items()}
        originals, disabled = self.originals["drop_balance"], self.content.disabled("drop_balance")
        rows = {id: row for id, row in before.items() if id not in disabled or row != originals.get(id)}
        # An earlier run may have added these.
        others = [row for id, row in rows.items() if id not in originals or id in disabled]
        for id, entry in self._entries("drop_balance"):
            new = {key: self._number(getattr(entry.value, key), entry, key) for key in BALANCE_KEYS}
            old = originals.get(id)
            if old is None and new in others:
                others.remove(new)
            elif old is None:
                rows[id] = new
            elif old == new or new in rows.values():
                continue
            elif id in rows:
                rows[id] = {
                    key: self._three_way(old[key], new[key], found, "drop_balance", id, key)
                    for key, found in rows[id].items()
                }
            else:
                self.faults.append(self._finding("gone", id, "drop_balance"))
        if rows != before:
            self.editor.set_balance([(row["item"], row["threshold"], row["slope"]) for row in rows.values()])

    def _rules(self) -> Iterator[Versions]:
        originals, entries = self.originals["drop_rule"], dict(self._entries("drop_rule"))
        for id in originals | entries:
            entry, old = entries.get(id), originals.get(id)
            untouched = old is not None and entry is not None and not entry.patched
            yield Versions(id, old, old if untouched else self._rule_data(entry, old) if entry else None)

    def _rule_data(self, entry: Entry[Any], old: Data | None) -> Data:
        """A rule in the shape of an imported one."""
        rule = entry.value
        mode = self.modes.get(rule.mode)
        if mode and mode.number is None:
            self._number(rule.mode, entry, "mode")
        if rule.options:
            self._number(rule.options, entry, "options")
        if rule.source_type not in SOURCE_TYPE_NUMBERS and not (
            old and old["source_type"] == rule.source_type
        ):
            self._number(rule.source_type, entry, "source_type")
        return {
            "source": self._number(rule.source, entry, "source"),
            "source_type": rule.source_type,
            "mode": mode.name if mode else rule.mode,
            "item": self._number(rule.item or 0, entry, "item"),
            "list": self._pairs(entry),
            "lists": [self._list_name(id) for id in rule.lists],
            "rates": list(rule.rates),
            "attempts": list(rule.attempts),
            "cap": max(rule.attempts) if rule.cap is None else rule.cap,
            "level_min": rule.level_min,
            "level_max": rule.level_max,
            "job": -1 if rule.job is None else self._number(rule.job, entry, "job"),
        }

    def _merge_rule(self, id: str, old: Data, new: Data, found: Data) -> Data:
        merged = {
            key: self._three_way(old[key], new[key], found[key], "drop_rule", id, key) for key in _SCALARS
        }
        for key in ("rates", "attempts"):
            values = enumerate(zip(old[key], new[key], found[key], strict=True))
            merged[key] = [self._three_way(*three, "drop_rule", id, key, at) for at, three in values]
        return merged

    def _change(self, wanted: Data, found: Data) -> Change:
        new = {key: value for key, value in wanted.items() if value != found.get(key)}
        mode = self.modes.get(wanted["mode"])
        if "mode" in new and mode:
            new = {key: value for key, value in new.items() if key not in ("list", "lists")}
            new[mode.reads] = wanted[mode.reads]

        def differing(key: str, first: int) -> dict[int, int]:
            pairs = zip(wanted[key], found.get(key) or [None] * len(wanted[key]), strict=True)
            return {at: value for at, (value, was) in enumerate(pairs, first) if value != was}

        return Change(
            source_type=SOURCE_TYPE_NUMBERS.get(new.get("source_type", "")),
            source_id=new.get("source"),
            rates=differing("rates", 0),
            attempts=differing("attempts", 1),
            entries=_rows(new["list"]) if "list" in new else None,
            lists=list(map(_list_number, new["lists"])) if "lists" in new else None,
            **{
                key: new[key]
                for key in ("item", "cap", "level_min", "level_max", "job", "mode")
                if key in new
            },
        )


def _rows(entries: list[dict[str, int]]) -> list[tuple[int, int]]:
    return [(entry["item"], entry["weight"]) for entry in entries]


def _list_number(name: str) -> int:
    return int(name.removeprefix(LIST_PREFIX))
