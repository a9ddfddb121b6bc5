"""The `drops` commands that change records."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import click

from modwright.cli import say

from ..changes import Change, Filter, parts_of
from ..dnf.script import whole
from ..editor import Editor
from ..modes import MILLION
from ..rolling import exact_factor
from ..wording import messages
from .options import (
    ENTRY,
    ID,
    WHOLE,
    Command,
    Pattern,
    counts_option,
    repeated,
    stacked,
    subcommand,
    wholes,
    with_selection,
)
from .saving import Done, did, saves

_Keyed = Sequence[tuple[int | None, int]]


def _rate(difficulty: str | None, number: str | None, percent: str | None) -> tuple[int | None, ...]:
    return *wholes(difficulty), int(number) if number else int(Fraction(percent or 0) * MILLION / 100)


_RATE = Pattern(
    "[D=]N", rf"(?:([0-4])=)?(?:({WHOLE})|([0-9]{{1,9}}(?:\.[0-9]{{1,4}})?)%)", _rate, "250000 | 25% | 4=0"
)
_ATTEMPTS = Pattern("[P=]N", rf"(?:([0-4])=)?({WHOLE})", wholes, "2 | 4=8")
_LEVELS = Pattern("A-B", r"([0-9]{1,18})-([0-9]{1,18})", wholes, "20-40")


def _with_change(command: Command) -> Command:
    """Add the options that give a record's new values, passed as `change`."""

    @repeated("--rate", "rates", _RATE, "In a million, or N%. D is one difficulty, 0-4.")
    @repeated("--attempts", "attempts", _ATTEMPTS, "Rolls per kill. P is one party size, 1-4.")
    @click.option("--cap", type=int, metavar="N", help="The most successes in one kill.")
    @click.option("--levels", type=_LEVELS, help="The monster levels that it applies to; 0-0 for all.")
    @click.option("--job", type=int, metavar="ID", help="The only job that it applies to; -1 for any.")
    @repeated("--entry", "entries", ENTRY, "The whole inline list: repeat for each entry.")
    @repeated("--list", "lists", int, "All its shared lists: repeat for each.", "ID")
    @counts_option
    @functools.wraps(command)
    def with_values(rates: _Keyed, attempts: _Keyed, cap: int | None, counts: str, **arguments: Any) -> Any:
        levels, job, entries, lists = map(arguments.pop, ("levels", "job", "entries", "lists"))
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
            records = arguments["editor"].records(Filter(indexes=done.data["indexes"]))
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


@subcommand("set")
@with_selection
@saves
@_with_change
@click.option("--times", metavar="X", help="Multiply the rates, rounding down, up to a million.")
@_retarget_options
def set_command(editor: Editor, where: Filter, change: Change, times: str | None, **target: Any) -> Done:
    """Set the rates, counts, levels or source of the chosen records."""
    change = replace(_retargeted(change, **target), times=times)
    if change.rates and times is not None:
        raise click.UsageError("--rate and --times exclude each other.")
    if not parts_of(change):
        raise click.UsageError("Say what to set, such as --rate, --attempts, --cap or --levels.")
    factor = exact_factor(1 if times is None else times)
    highest = [whole(max(record.rates)) for record in editor.records(where)]
    done = did("did_set", editor.update(where, change))
    if factor != 1 and (count := sum(rate * factor > MILLION for rate in highest)):
        say(messages.text("rate_capped", count=count), err=True)
    return done


@subcommand("add")
@click.option("--monster", "to_monster", type=int, metavar="ID", help="The monster that drops it.")
@click.option("--apc", "to_apc", type=int, metavar="ID", help="An AI character as the source.")
@click.option("--item", "to_item", type=int, metavar="ID", help="What a direct record drops.")
@click.option(
    "--mode",
    type=ID,
    metavar="MODE",
    help="A plugin's mode.  [default: what --item, --entry or --list implies]",
)
@saves
@_with_change
def add_command(editor: Editor, change: Change, mode: int | str | None, **target: Any) -> Done:
    """Add a record at the end of the table."""
    if not change.rates:
        raise click.UsageError("A new record needs --rate.")
    return did("did_add", editor.add(replace(_retargeted(change, **target), mode=mode)))


@subcommand("copy")
@with_selection
@saves
@_with_change
@_retarget_options
def copy_command(editor: Editor, where: Filter, change: Change, **target: Any) -> Done:
    """Copy the chosen records, and give the copies any new values."""
    return did("did_copy", editor.copy(where, change=_retargeted(change, **target)))


@subcommand("remove")
@with_selection
@saves
def remove_command(editor: Editor, where: Filter) -> Done:
    """Remove the chosen records."""
    return did("did_remove", editor.remove(where))


@subcommand("convert")
@with_selection
@click.option(
    "--to", "mode", type=ID, required=True, metavar="MODE", help="direct, inline, shared, or a number."
)
@click.option("--to-item", type=int, metavar="ID", help="For direct: the item.")
@repeated("--list", "lists", int, "For shared: use this list, not a new one.", "ID")
@saves
def convert_command(
    editor: Editor, where: Filter, mode: int | str, to_item: int | None, lists: Sequence[int]
) -> Done:
    """Give the chosen records another mode, keeping what they drop."""
    return did("did_convert", editor.convert(where, mode, item=to_item, lists=lists or None))


COMMANDS = [set_command, add_command, copy_command, remove_command, convert_command]
