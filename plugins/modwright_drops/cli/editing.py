"""The `drops` commands that change a game's files."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import click

from modwright import Refusal
from modwright.cli import print_json, print_table, say

from ..changes import Change, Filter
from ..dnf.script import whole
from ..editor import Editor
from ..modes import MILLION
from ..records import Balance, Pair, Record
from ..rolling import exact_factor
from ..wording import messages
from .listing import brief, headings
from .options import ATTEMPTS, ENTRY, ID, LEVELS, RATE, Command, Pattern, counts_option, stacked, with_filter
from .saving import Done, saves

_Keyed = Sequence[tuple[int | None, int]]
_WHOLE = r"-?[0-9]{1,18}"
_ROW = rf"(@[0-9]{{1,9}}|{_WHOLE})"


def _with_change(command: Command) -> Command:
    """Add the options that give a record's new values, passed as `change`."""

    @click.option(
        "--rate", "rates", type=RATE, multiple=True, help="In a million, or N%. D is one difficulty, 0-4."
    )
    @click.option(
        "--attempts", type=ATTEMPTS, multiple=True, help="Rolls per kill. P is one party size, 1-4."
    )
    @click.option("--cap", type=int, metavar="N", help="The most successes in one kill.")
    @click.option("--levels", type=LEVELS, help="The monster levels that it applies to; 0-0 for all.")
    @click.option("--job", type=int, metavar="ID", help="-1 for any.")
    @click.option(
        "--entry", "entries", type=ENTRY, multiple=True, help="The whole inline list, an entry each."
    )
    @click.option(
        "--list", "lists", type=int, multiple=True, metavar="ID", help="All its shared lists, one each."
    )
    @counts_option
    @functools.wraps(command)
    def with_values(
        rates: _Keyed,
        attempts: _Keyed,
        cap: int | None,
        levels: tuple[int, int] | None,
        job: int | None,
        entries: Sequence[tuple[int, int]],
        lists: Sequence[int],
        counts: str,
        **arguments: Any,
    ) -> Any:
        by_party = _spread(attempts, range(1, 5))
        if counts == "difficulty":
            if cap is not None:
                raise click.UsageError("With --counts difficulty there is no cap; use --attempts 4=N.")
            by_party = {difficulty + 1: count for difficulty, count in _spread(attempts, range(5)).items()}
            cap = by_party.pop(5, None)
        low, high = levels or (None, None)
        values = Change(
            rates=_spread(rates, range(5)), attempts=by_party, cap=cap, level_min=low, level_max=high
        )
        change = replace(values, job=job, entries=entries or None, lists=lists or None)
        done = command(change=change, **arguments)
        if by_party and cap is None and counts == "party":
            records = arguments["editor"].records(Filter(indexes=done.data["records"]))
            if capped := sum(record.cap < max(by_party.values()) for record in records):
                say(messages.text("capped", count=capped), err=True)
        return done

    return with_values


def _spread(given: _Keyed, keys: range) -> dict[int, int]:
    """A value without a key is for every key; one with a key wins over it, whichever comes first."""
    for_all = {key: value for its_key, value in given if its_key is None for key in keys}
    return for_all | {key: value for key, value in given if key is not None}


_retarget_options = stacked(
    click.option("--to-monster", type=int, metavar="ID", help="Make this monster the source."),
    click.option("--to-apc", type=int, metavar="ID", help="Make this AI character the source."),
    click.option("--to-item", type=int, metavar="ID", help="Make this the record's item."),
)


def _retargeted(change: Change, to_monster: int | None, to_apc: int | None, to_item: int | None) -> Change:
    if to_monster is not None and to_apc is not None:
        raise click.UsageError("A record has one source: a monster or an AI character.")
    kind, source = (1, to_apc) if to_apc is not None else (None if to_monster is None else 0, to_monster)
    return replace(change, source_type=kind, source_id=source, item=to_item)


def _required(where: Filter | None) -> Filter:
    if where is None:
        raise click.UsageError(
            "Choose records with --monster, --apc, --item, --mode, --index, --search or --all."
        )
    return where


def _did(key: str, indexes: list[int]) -> Done:
    return Done(messages.text(key, count=len(indexes), indexes=brief(indexes)), {"records": indexes})


@click.command("set")
@with_filter(editing=True)
@saves
@_with_change
@click.option("--times", metavar="X", help="Multiply the rates, rounding down, up to a million.")
@_retarget_options
def set_command(
    editor: Editor, where: Filter | None, change: Change, times: str | None, **target: Any
) -> Done:
    """Set the rates, counts, levels or source of the chosen records."""
    change = _retargeted(change, **target)
    if bool(change.rates) and times is not None:
        raise click.UsageError("--rate and --times exclude each other.")
    if times is None and not change.parts():
        raise click.UsageError("Say what to set, such as --rate, --attempts, --cap or --levels.")

    def multiplied(record: Record) -> Change:
        return change.scaling(record, times or "")

    if times is None:
        return _did("did_set", editor.update(_required(where), change))
    most = [whole(max(record.rates)) for record in editor.records(_required(where))]
    done = _did("did_set", editor.update(_required(where), multiplied))
    factor = exact_factor(times)
    if factor != 1 and (count := sum(rate * factor > MILLION for rate in most)):
        say(messages.text("rate_capped", count=count), err=True)
    return done


@click.command("add")
@click.option("--monster", "to_monster", type=int, metavar="ID", help="The source.")
@click.option("--apc", "to_apc", type=int, metavar="ID", help="An AI character as the source.")
@click.option("--item", "to_item", type=int, metavar="ID", help="What a direct record drops.")
@click.option("--mode", type=ID, metavar="MODE", help="[default: what --item, --entry or --list implies]")
@saves
@_with_change
def add_command(editor: Editor, change: Change, mode: int | str | None, **target: Any) -> Done:
    """Add a record at the end of the table."""
    if not change.rates:
        raise click.UsageError("A new record needs --rate.")
    number = None if mode is None else editor.mode(mode).number
    return _did("did_add", editor.add(replace(_retargeted(change, **target), mode=number)))


@click.command("copy")
@with_filter(editing=True)
@saves
@_with_change
@_retarget_options
def copy_command(editor: Editor, where: Filter | None, change: Change, **target: Any) -> Done:
    """Copy the chosen records, and give the copies any new values."""
    return _did("did_copy", editor.copy(_required(where), _retargeted(change, **target)))


@click.command("remove")
@with_filter(editing=True)
@saves
def remove_command(editor: Editor, where: Filter | None) -> Done:
    """Remove the chosen records."""
    return _did("did_remove", editor.remove(_required(where)))


@click.command("convert")
@with_filter(editing=True)
@click.option(
    "--to", "mode", type=ID, required=True, metavar="MODE", help="direct, inline, shared, or a number."
)
@click.option("--to-item", type=int, metavar="ID", help="For direct: the item.")
@click.option(
    "--list", "lists", type=int, multiple=True, metavar="ID", help="For shared: use this list, not a new one."
)
@saves
def convert_command(
    editor: Editor, where: Filter | None, mode: int | str, to_item: int | None, lists: Sequence[int]
) -> Done:
    """Give the chosen records another mode, keeping what they drop."""
    return _did("did_convert", editor.convert(_required(where), mode, item=to_item, lists=lists or None))


@dataclass(frozen=True)
class _ListEdit:
    """Changes to the rows of a list, each row named by its item or, as `@N`, by its place."""

    weights: Sequence[tuple[str, int]]
    swaps: Sequence[tuple[str, int]]
    removals: Sequence[str]
    additions: Sequence[tuple[int, int]]

    def names(self) -> list[str]:
        return [*(name for name, _ in (*self.weights, *self.swaps)), *self.removals]

    def apply(self, entries: Sequence[Pair], met: set[str]) -> list[tuple[int, int]]:
        rows = []
        for at, (item, weight) in enumerate(entries):
            names = (f"@{at}", str(item))
            met.update(names)
            if not any(name in names for name in self.removals):
                new_item = next((value for name, value in self.swaps if name in names), item)
                rows.append(
                    (new_item, next((value for name, value in self.weights if name in names), weight))
                )
        return [*rows, *self.additions]


def _row_and_number(name: str, example: str) -> Pattern:
    return Pattern(name, rf"{_ROW}=({_WHOLE})", lambda row, number: (row, int(number)), example)


@click.command("set-list")
@with_filter(editing=True)
@click.option(
    "--list", "list_id", type=int, metavar="ID", help="Edit this shared list, in place of a filter."
)
@click.option("--add", "additions", type=ENTRY, multiple=True, help="Add an entry at the end.")
@click.option("--weight", "weights", type=_row_and_number("ROW=WEIGHT", "3037=50"), multiple=True)
@click.option("--swap", "swaps", type=_row_and_number("ROW=ITEM", "3037=3038"), multiple=True)
@click.option("--remove", "removals", type=Pattern("ROW", _ROW, str, "3037 or @0"), multiple=True)
@saves
def set_list_command(editor: Editor, where: Filter | None, list_id: int | None, **edits: Any) -> Done:
    """Edit the inline lists of the chosen records, or one shared list.

    A ROW is an item's id, which means all its entries, or @N for the one at that place, from 0.
    """
    if (where is None) == (list_id is None):
        raise click.UsageError("Give either a filter or --list.")
    if not any(edits.values()):
        raise click.UsageError("Say what to do: --add, --weight, --swap or --remove.")
    edit, met = _ListEdit(**edits), set[str]()
    if list_id is None:
        done = _did(
            "did_set", editor.update(_required(where), lambda r: Change(entries=edit.apply(r.entries, met)))
        )
    else:
        shared = editor.shared_lists().get(list_id)
        if shared and shared.entries is None:
            raise Refusal(messages.text("edit_missing_list", list=list_id, path=shared.path))
        users = editor.set_shared_list(list_id, edit.apply((shared and shared.entries) or (), met))
        summary = messages.text(
            "did_set_list", list=list_id, count=len(users), indexes=brief(users, 100) or "-"
        )
        done = Done(summary, {"list": list_id, "records": users})
    for name in edit.names():
        if name not in met:
            raise Refusal(messages.text("not_in_list", item=name))
    return done


@click.command("add-list")
@click.option("--entry", "entries", type=ENTRY, multiple=True, required=True, help="One for each entry.")
@click.option("--name", default="list", help="For the file's name.")
@saves
def add_list_command(editor: Editor, entries: Sequence[tuple[int, int]], name: str) -> Done:
    """Make a shared list, and register it in the index."""
    list_id = editor.add_shared_list(entries, name)
    return Done(messages.text("did_add_list", list=list_id), {"list": list_id})


_TRIPLE = Pattern(
    "ITEM=THRESHOLD,SLOPE",
    rf"({_WHOLE})=({_WHOLE}),({_WHOLE})",
    lambda *texts: Balance(*map(int, texts)),
    "3330=5,330",
)


@click.command("balance")
@click.option("--set", "triples", type=_TRIPLE, multiple=True, help="Change or add an item's entry.")
@click.option("--remove", "removals", type=int, multiple=True, metavar="ITEM", help="Remove an item's entry.")
@saves
def balance_command(editor: Editor, triples: Sequence[Balance], removals: Sequence[int]) -> Done | None:
    """Show or edit the balance section, which thins out an item for parties above the monster's level."""
    rows = editor.balance()
    if not triples and not removals:
        if click.get_current_context().params["output_format"] == "json":
            print_json({"balance": [row._asdict() for row in rows]})
        else:
            named = ([item, editor.name("item", item), *numbers] for item, *numbers in rows)
            print_table(headings("item", "name", "threshold", "slope"), named)
        return None
    present, new = {row.item for row in rows}, {row.item: row for row in triples}
    for item in removals:
        if item not in present:
            raise Refusal(messages.text("not_in_balance", item=item))
    rows = [new.get(row.item, row) for row in rows if row.item not in removals]
    rows += [row for item, row in new.items() if item not in present]
    editor.set_balance(rows)
    return Done(messages.text("did_balance", count=len(rows)), {"balance": [row._asdict() for row in rows]})


COMMANDS = [
    set_command,
    add_command,
    copy_command,
    remove_command,
    convert_command,
    set_list_command,
    add_list_command,
    balance_command,
]
