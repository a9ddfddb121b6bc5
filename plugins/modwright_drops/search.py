"""Finding the records, or the rules, that a filter chooses."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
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
    sources = {"monster": where.monsters, "apc": where.apcs}
    wanted_modes = [modes.get(mode, mode) for mode in where.modes]
    text = folded(where.search.strip())

    @cache
    def names_as_written(kind: str) -> set[str]:
        names = set()
        for one in map(facts, range(count)):
            names |= {name(kind, id).casefold() for its_kind, id in _things(one) if its_kind == kind}
        return names

    def is_named(kind: str, id: Item, wanted: str) -> bool:
        its_name = name(kind, id)
        if folded(its_name) != folded(wanted):
            return False
        # Two names may have one Simplified form, and an edit must not reach both when one was spelled out.
        return its_name.casefold() == wanted.casefold() or wanted.casefold() not in names_as_written(kind)

    def is_among(kind: str, id: Item, wanted: Sequence[Item]) -> bool:
        return any(is_called(id, one) or (isinstance(one, str) and is_named(kind, id, one)) for one in wanted)

    def mentions(one: _Facts) -> bool:
        return is_called(one.id, text) or any(
            is_called(id, text) or text in folded(name(kind, id) or (id if isinstance(id, str) else ""))
            for kind, id in _things(one)
        )

    def is_chosen(one: _Facts) -> bool:
        return (
            (
                not any(sources.values())
                or is_among(one.source_type, one.source, sources.get(one.source_type, ()))
            )
            and (not wanted_modes or modes.get(one.mode, one.mode) in wanted_modes)
            and (not where.items or any(is_among("item", item, where.items) for item in one.items()))
            and (not text or mentions(one))
        )

    if where == Filter():
        return range(count)
    return [index for index in sorted(set(where.indexes)) or range(count) if is_chosen(facts(index))]
