"""Writing what mods changed in an imported table back into a game's files.

It is a three-way merge of the imported table, the patched one and the target, so the target may have moved on
since the import, and applying the same mods twice changes nothing more.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from modwright import Content, Entry, Finding, Imported, Place, Refusal, as_toml

from .changes import Change, Filter, LockedRecords
from .content import imports_in_play, in_play
from .dnf.entries import LIST_PREFIX, balance_ids, rule_data
from .editor import Editor
from .matching import Versions, match_records
from .modes import gather_modes
from .records import SOURCE_TYPES, Balance
from .wording import messages

_Data = dict[str, Any]
_TYPE_NUMBERS = {name: number for number, name in SOURCE_TYPES.items()}
_SCALARS = ("source_type", "source", "item", "cap", "level_min", "level_max", "job", "mode", "list", "lists")


@dataclass(frozen=True)
class Applied:
    """The ids of the entries that changed the draft."""

    changed: tuple[str, ...]
    added: tuple[str, ...]
    removed: tuple[str, ...]
    lists: tuple[str, ...]


def write_back(
    content: Content, editor: Editor, *, force: bool = False, revision: int | None = None
) -> Applied:
    """Make the mods' changes to their imported table in a draft, as one step of its history.

    The rules and balance of mods that build on the importing one are added, with the lists they use. Raises
    Refusal, changing nothing, where the draft has its own change to a field; with `force` the mods win.
    """
    imports = imports_in_play(content)
    if not imports:
        raise Refusal(messages.text("no_import"))
    if len(imports) > 1:
        raise Refusal(messages.text("several_imports", mods=[imported.mod for imported in imports]))
    with editor.step(revision):
        return _Merge(content, imports[0], editor, force).run()


class _Merge:
    def __init__(self, content: Content, imported: Imported, editor: Editor, force: bool) -> None:
        self.content, self.mod, self.editor, self.force = content, imported.mod, editor, force
        self.modes = gather_modes(content.plugins)
        self.originals: defaultdict[str, dict[str, _Data]] = defaultdict(dict)
        for entry in imported.entries:
            self.originals[entry.kind][f"{self.mod}:{entry.id}"] = entry.data
        self.faults: list[Finding] = []
        self.changed_lists: list[str] = []
        self.list_names: dict[str, str] = {}

    def run(self) -> Applied:
        self._merge_lists()
        self._merge_balance()
        rules = list(self._rules())
        self._stop_at_faults()
        matches = match_records(rules, self.editor.records(), lambda record: rule_data(record, self.modes))
        changes: dict[int, Change] = {}
        changed, added, removed = [], [], []
        for rule in rules:
            record = matches.get(rule.id)
            found = rule_data(record, self.modes) if record else None
            if rule.old is None:
                added += [] if record else [rule]
            elif rule.new is None and record:
                if found != rule.old and not self.force:
                    place = self.content.disabled("drop_rule")[rule.id].disabled_at
                    self.faults.append(messages.finding("drop-write-back.edited", place, rule=rule.id))
                removed.append(rule.id)
            elif rule.new is not None and rule.new != rule.old:
                if record is None or found is None:
                    self.faults.append(
                        messages.finding("drop-write-back.gone", self._place(rule.id), rule=rule.id)
                    )
                elif (merged := self._merge_rule(rule.id, rule.old, rule.new, found)) != found:
                    changes[record.index] = self._change(merged, found)
                    changed.append(rule.id)
        self._stop_at_faults()
        self._edit(changes, [matches[id].index for id in removed], [rule.new for rule in added if rule.new])
        return Applied(
            tuple(changed), tuple(rule.id for rule in added), tuple(removed), tuple(self.changed_lists)
        )

    def _stop_at_faults(self) -> None:
        if self.faults:
            raise Refusal(*self.faults)

    def _edit(self, changes: dict[int, Change], removed: list[int], added: list[_Data]) -> None:
        try:
            if changes:
                self.editor.update(Filter(indexes=list(changes)), lambda record: changes[record.index])
            if removed:
                self.editor.remove(Filter(indexes=removed))
        except LockedRecords as locked:
            # No filter would help here: the patches choose the records.
            records = self.editor.records(Filter(indexes=locked.indexes))
            raise LockedRecords({record.index: record.mode for record in records}, None) from None
        self.editor.add(*(self._change(rule, {}) for rule in added))

    def _entries(self, kind: str) -> Iterator[tuple[str, Entry[Any]]]:
        """The entries that belong to this game: the imported ones, and those of mods built on them."""
        entries, importer = self.content.entries(kind), self.content.mods[self.mod]
        return (
            (id, entries[id]) for id in in_play(self.content, kind) if entries[id].mod.builds_on(importer)
        )

    def _place(self, id: str, *path: str | int, kind: str = "drop_rule") -> Place:
        entry = self.content.entries(kind)[id]
        return entry.blame(path) if path else entry.blame(*((key,) for key in type(entry.value).model_fields))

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
            values: _Data = {"old": as_toml(old), "new": as_toml(new), "found": as_toml(found)}
            key, place = ".".join(map(str, path)), self._place(id, *path, kind=kind)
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
                place = self._place(id, "list", kind="drop_list")
                self.faults.append(messages.finding("drop-write-back.gone", place, rule=id))
                continue
            found = [pair._asdict() for pair in shared.entries or ()]
            if self._three_way(old.get("list", []), new, found, "drop_list", id, "list") != found:
                self.editor.set_shared_list(shared.id, _rows(new))
                self.changed_lists.append(id)

    def _list_name(self, id: str) -> str:
        """A list's id in the target. One that a mod wrote gets a file, unless an earlier run gave it one."""
        if id not in self.list_names:
            name, rows = id.replace(":", "_")[-60:], _rows(self._pairs(self.content.entries("drop_list")[id]))
            lists = self.editor.shared_lists().values()
            earlier = next(
                (shared for shared in lists if shared.path.endswith(f"/{shared.id}_{name}.etc")), None
            )
            number = earlier.id if earlier else self.editor.add_shared_list(rows, name)
            if earlier is None or list(earlier.entries or ()) != rows:
                self.editor.set_shared_list(number, rows)
                self.changed_lists.append(id)
            self.list_names[id] = f"{LIST_PREFIX}{number}"
        return self.list_names[id]

    def _merge_balance(self) -> None:
        before = self.editor.balance()
        rows = {f"{self.mod}:{id}": row for id, row in zip(balance_ids(before), before, strict=True)}
        for id in self.content.disabled("drop_balance"):
            rows.pop(id, None)
        for id, entry in self._entries("drop_balance"):
            new = Balance(
                self._number(entry.value.item, entry, "item"), entry.value.threshold, entry.value.slope
            )
            old = self.originals["drop_balance"].get(id)
            if old == new._asdict() or new in rows.values():
                continue
            if old is None:
                rows[id] = new
            elif id in rows:
                keys = zip(Balance._fields, new, rows[id], strict=True)
                rows[id] = Balance(
                    *(self._three_way(old[key], to, at, "drop_balance", id, key) for key, to, at in keys)
                )
            else:
                place = self._place(id, kind="drop_balance")
                self.faults.append(messages.finding("drop-write-back.gone", place, rule=id))
        if list(rows.values()) != before:
            self.editor.set_balance(list(rows.values()))

    def _rules(self) -> Iterator[Versions]:
        originals, entries = self.originals["drop_rule"], dict(self._entries("drop_rule"))
        for id in originals | entries:
            entry, old = entries.get(id), originals.get(id)
            untouched = old is not None and entry is not None and not entry.patched
            yield Versions(id, old, old if untouched else self._rule_data(entry, old) if entry else None)

    def _rule_data(self, entry: Entry[Any], old: _Data | None) -> _Data:
        """A rule in the shape of an imported one."""
        rule = entry.value
        mode = self.modes.get(rule.mode)
        if mode and mode.number is None:
            self._number(rule.mode, entry, "mode")
        if rule.options:
            self._number(rule.options, entry, "options")
        if rule.source_type not in _TYPE_NUMBERS and not (old and old["source_type"] == rule.source_type):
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

    def _merge_rule(self, id: str, old: _Data, new: _Data, found: _Data) -> _Data:
        merged = {
            key: self._three_way(old[key], new[key], found[key], "drop_rule", id, key) for key in _SCALARS
        }
        for key in ("rates", "attempts"):
            values = enumerate(zip(old[key], new[key], found[key], strict=True))
            merged[key] = [self._three_way(*three, "drop_rule", id, key, at) for at, three in values]
        return merged

    def _change(self, wanted: _Data, found: _Data) -> Change:
        new = {key: value for key, value in wanted.items() if value != found.get(key)}
        mode = self.modes.get(wanted["mode"])
        if "mode" in new and mode:
            new = {key: value for key, value in new.items() if key not in ("list", "lists")}
            new[mode.reads] = wanted[mode.reads]

        def differing(key: str, first: int) -> dict[int, int]:
            pairs = zip(wanted[key], found.get(key) or [None] * len(wanted[key]), strict=True)
            return {at: value for at, (value, was) in enumerate(pairs, first) if value != was}

        return Change(
            source_type=_TYPE_NUMBERS.get(new.get("source_type", "")),
            source_id=new.get("source"),
            rates=differing("rates", 0),
            attempts=differing("attempts", 1),
            mode=(mode.number if mode else new["mode"]) if "mode" in new else None,
            entries=_rows(new["list"]) if "list" in new else None,
            lists=list(map(_list_number, new["lists"])) if "lists" in new else None,
            **{key: new[key] for key in ("item", "cap", "level_min", "level_max", "job") if key in new},
        )


def _rows(entries: list[dict[str, int]]) -> list[tuple[int, int]]:
    return [(entry["item"], entry["weight"]) for entry in entries]


def _list_number(name: str) -> int:
    return int(name.removeprefix(LIST_PREFIX))
