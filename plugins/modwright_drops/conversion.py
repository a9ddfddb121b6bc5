"""Changing a record's mode while keeping what it drops."""

from collections.abc import Callable, Sequence

from modwright import Refusal

from .changes import Change
from .dnf.files import DropFiles
from .modes import DropMode
from .records import Pair, Record
from .wording import messages

_WEIGHT_OF_ONE = 100


def conversion(
    files: DropFiles,
    record: Record,
    mode: DropMode,
    item: int | None,
    lists: Sequence[int] | None,
    share: Callable[[tuple[Pair, ...]], int],
) -> Change:
    """The change to another mode. `share` gives the id of a shared list that holds some entries."""
    if mode.reads == "lists" and (lists is not None or record.lists):
        return Change(mode=mode.number, lists=record.lists if lists is None else lists, item=item or 0)
    if mode.reads == "item" and item is not None:
        return Change(mode=mode.number, item=item)
    for number in record.lists:
        if number in files.lists and files.lists[number].entries is None:
            raise Refusal(messages.text("convert_missing", index=record.index, list=number))
    pool = files.pool(record)
    drawn = {item for item, weight in pool if weight > 0}
    if mode.reads == "item":
        if len(drawn) > 1:
            raise Refusal(messages.text("convert_which", index=record.index, count=len(drawn)))
        return Change(mode=mode.number, item=drawn.pop() if drawn else record.item)
    if not drawn and record.item:
        pool += ((record.item, _WEIGHT_OF_ONE),)
    # The balance section looks only at the item field, so an item that it names stays there.
    kept = record.item if any(row[0] == record.item for row in files.table.balance) else 0
    if mode.reads == "list":
        return Change(mode=mode.number, item=kept, entries=pool)
    return Change(mode=mode.number, item=kept, lists=[share(pool)])
