"""Finding the records, or the rules, that a filter chooses."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from modwright import Refusal

from .changes import Filter
from .dnf.files import DropFiles
from .modes import Item, Modes, unknown_mode
from .records import Record, source_kind
from .rolling import DropTable
from .spelling import folded
from .wording import messages

Namer = Callable[[str, Item], str]


class _Facts(NamedTuple):
    """What a filter can ask about."""

    id: str
    source_type: str
    source: Item
    mode: Item
    items: Callable[[], Sequence[Item]]


def _things(one: _Facts) -> list[tuple[str, Item]]:
    """The kind and id of the source and of each item."""
    return [(one.source_type, one.source), *(("item", item) for item in one.items())]


def is_called(id: Item, wanted: Item) -> bool:
    """Whether an id is the one meant, with or without its mod's prefix."""
    return str(wanted) in (str(id), str(id).partition(":")[2] or None)


def select_records(files: DropFiles, name: Namer, where: Filter) -> list[Record]:
    def facts(index: int) -> _Facts:
        record = files.records[index]
        # A list record holds 0 in its item field, which means gold only where there is no list.
        direct = [record.item] if record.item or not (record.entries or record.lists) else []

        def items() -> list[int]:
            return direct + [item for item, _ in files.pool(record)]

        return _Facts(record.id, source_kind(record.source_type), record.source_id, record.mode, items)

    return [files.records[index] for index in _select(len(files.records), facts, files.modes, name, where)]


def select_rules(table: DropTable, modes: Modes, where: Filter) -> dict[int, str]:
    """The ids of the chosen rules, by index."""
    rules = list(table.rules.items())

    def facts(index: int) -> _Facts:
        id, rule = rules[index]
        return _Facts(id, rule.source_type, rule.source, rule.mode, lambda: table.items(rule=id))

    return {index: rules[index][0] for index in _select(len(rules), facts, modes, table.name, where)}


def _select(
    count: int, facts: Callable[[int], _Facts], modes: Modes, name: Namer, where: Filter
) -> Iterable[int]:
    for index in where.indexes:
        if index not in range(count):
            raise Refusal(messages.text("no_such_record", index=index, count=count))
    for mode in where.modes:
        if isinstance(mode, str) and mode not in modes:
            raise Refusal(unknown_mode(mode, modes))
    if where == Filter():
        return range(count)
    matcher = _Matcher(where, modes, name, lambda: map(facts, range(count)))
    return [index for index in sorted(set(where.indexes)) or range(count) if matcher.matches(facts(index))]


class _Matcher:
    """Holds one record at a time to all parts of a filter but its indexes."""

    def __init__(
        self, where: Filter, modes: Modes, name: Namer, everything: Callable[[], Iterable[_Facts]]
    ) -> None:
        self._modes, self._name, self._everything = modes, name, everything
        self._sources = {"monster": where.monsters, "apc": where.apcs}
        self._wanted_modes = [modes.get(mode, mode) for mode in where.modes]
        self._items = where.items
        self._text = folded(where.search.strip())
        self._names: dict[str, set[str]] = {}

    def matches(self, one: _Facts) -> bool:
        sources = self._sources.get(one.source_type, ())
        if any(self._sources.values()) and not self._is_among(one.source_type, one.source, sources):
            return False
        if self._wanted_modes and self._modes.get(one.mode, one.mode) not in self._wanted_modes:
            return False
        if self._items and not any(self._is_among("item", item, self._items) for item in one.items()):
            return False
        if not self._text or is_called(one.id, self._text):
            return True
        return any(self._has_text(kind, id) for kind, id in _things(one))

    def _has_text(self, kind: str, id: Item) -> bool:
        if is_called(id, self._text):
            return True
        return self._text in folded(self._name(kind, id) or (id if isinstance(id, str) else ""))

    def _is_among(self, kind: str, id: Item, wanted: Sequence[Item]) -> bool:
        return any(
            is_called(id, one) or (isinstance(one, str) and self._is_named(kind, id, one)) for one in wanted
        )

    def _is_named(self, kind: str, id: Item, wanted: str) -> bool:
        name = self._name(kind, id)
        if folded(name) != folded(wanted):
            return False
        # Two names may have one Simplified form, and an edit must not reach both when one was spelled out.
        return name.casefold() == wanted.casefold() or wanted.casefold() not in self._names_as_written(kind)

    def _names_as_written(self, kind: str) -> set[str]:
        if kind not in self._names:
            things = (thing for one in self._everything() for thing in _things(one))
            self._names[kind] = {
                self._name(kind, id).casefold() for its_kind, id in things if its_kind == kind
            }
        return self._names[kind]
