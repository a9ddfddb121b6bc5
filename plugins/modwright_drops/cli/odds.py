"""`drops odds`, `simulate`, `roll` and `where`."""

import functools
import math
import random
import sys
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import Any

import click

from modwright import Refusal
from modwright.cli import format_option, print_json, print_table, progress, say
from modwright.odds import Tally, compare, print_observed, print_odds

from ..modes import MILLION, Item
from ..rolling import DropTable, Kill, Odds, Reading, exact_factor
from ..search import is_called
from ..wording import messages
from .options import ID, Command, Pattern, Subject, counts_option, number_or_name, stacked, with_subject

_DECIMAL = r"-?[0-9]{1,18}(?:\.[0-9]{1,18})?"
_BUFF = Pattern(
    "X@START-END",
    rf"({_DECIMAL})@({_DECIMAL})-({_DECIMAL})",
    lambda factor, start, end: (factor, float(start), float(end)),
    "2@0-1800",
)
_BATCH = 200


@dataclass(frozen=True)
class _Setting:
    """The table, and all about a kill but who dies."""

    table: DropTable
    kill: Kill
    factor: Fraction


def _with_setting(command: Command) -> Command:
    @click.option("--difficulty", type=click.IntRange(0, 4), default=0, show_default=True)
    @click.option("--party", type=click.IntRange(1, 4), default=1, show_default=True, help="Party size.")
    @click.option(
        "--level", type=click.IntRange(0), metavar="N", help="The monster's level, for level gates."
    )
    @click.option(
        "--party-level", type=click.IntRange(0), metavar="N", help="The party's highest, for balance."
    )
    @click.option("--job", type=ID, help="Apply job gates for this job. Ordinary dungeons apply none.")
    @click.option("--multiplier", default="1", metavar="X", help="Multiply every rate.")
    @click.option(
        "--buff", "buffs", type=_BUFF, multiple=True, help="Multiply too while START <= --now < END."
    )
    @click.option("--now", type=float, metavar="T", help="The time, on the clock that --buff uses.")
    @counts_option
    @click.option(
        "--shared-scale", type=click.IntRange(1), default=MILLION, metavar="N", help="Mode 2's rate scale."
    )
    @with_subject
    @functools.wraps(command)
    def prepared(
        subject: Subject,
        multiplier: str,
        buffs: Iterable[tuple[str, float, float]],
        now: float | None,
        counts: Any,
        shared_scale: int,
        **arguments: Any,
    ) -> Any:
        if buffs and now is None:
            raise click.UsageError("--buff needs --now.")
        factors = [(exact_factor(factor), start <= (now or 0) < end) for factor, start, end in buffs]
        factor = math.prod((factor for factor, active in factors if active), start=exact_factor(multiplier))
        kill = Kill(
            0, **{key: arguments.pop(key) for key in ("difficulty", "party", "level", "party_level", "job")}
        )
        if kill.party_level is not None and kill.level is None:
            say(messages.text("balance_ignored"), err=True)
        return command(
            setting=_Setting(subject.table(Reading(counts, shared_scale)), kill, factor), **arguments
        )

    return prepared


_victim_options = stacked(
    click.option("--monster", metavar="ID", help="Who is killed, by id or name."),
    click.option("--apc", metavar="ID", help="An AI character, in place of --monster."),
    click.option("--source-type", metavar="TYPE", help="What --monster names, in a game with other sources."),
)
_seed_option = click.option(
    "--seed", type=int, help="The same seed gives the same kills.  [default: a new one]"
)


def _choose(table: DropTable, kind: str, text: str, ids: Iterable[Item]) -> Item:
    """The id that a person means by an id or a name. A number stands for itself."""
    ids = list(ids)
    if isinstance(number := number_or_name(text), int) or text in ids:
        return number
    found = [id for id in ids if is_called(id, text) or table.name(kind, id).casefold() == text.casefold()]
    found = found or [id for id in ids if text.casefold() in table.name(kind, id).casefold()]
    if len(found) > 1:
        shown = [f"{id} {table.name(kind, id)}".rstrip() for id in found[:10]]
        raise Refusal(messages.text("ambiguous", name=text, ids=shown))
    if not found:
        near = [table.name(kind, id) or str(id) for id in ids]
        raise Refusal(messages.finding("unknown-id.drops", None, kind=kind, name=text, near=near))
    return found[0]


def _victim(setting: _Setting, monster: str | None, apc: str | None, source_type: str | None) -> Kill:
    if (monster is None) == (apc is None):
        raise click.UsageError("Give either --monster or --apc.")
    kind = "apc" if apc is not None else source_type or "monster"
    known = [id for its_kind, id in setting.table.sources() if its_kind == kind]
    source = _choose(setting.table, kind, monster or apc or "", known)
    if str(source) not in map(str, known):
        say(messages.text("no_such_rules", kind=kind, name=source), err=True)
    return replace(setting.kill, source=source, source_type=kind)


def _about(setting: _Setting, kill: Kill, odds: Odds, output_format: str) -> dict[str, object]:
    """Print what the figures assume, and return it for the JSON."""
    name = setting.table.name(kill.source_type, kill.source)
    if output_format == "text":
        who = f"{kill.source_type} {kill.source} {name}".rstrip()
        say(messages.text("kill_title", source=who, difficulty=kill.difficulty, party=kill.party), bold=True)
    multiplier = float(min(setting.factor, Fraction(sys.float_info.max)))
    return {**asdict(kill), "source_name": name, "multiplier": multiplier, **_caveats(odds)}


def _caveats(odds: Odds) -> dict[str, object]:
    report_left_out(odds)
    if odds.gated:
        say(messages.text("gates_ignored", count=len(odds.gated)), err=True)
    left_out = [{"rule": id, "reason": reason} for id, reason in odds.not_simulated.items()]
    return {"not_simulated": left_out, "gated": odds.gated}


def report_left_out(odds: Odds) -> None:
    for id, reason in odds.not_simulated.items():
        say(messages.text("not_simulated", rule=id, reason=reason), err=True)


@click.command("odds")
@_victim_options
@format_option("text", "json", "csv")
@_with_setting
def odds_command(setting: _Setting, output_format: str, **victim: str | None) -> None:
    """Compute what one kill drops."""
    kill = _victim(setting, **victim)
    odds = setting.table.odds(kill, setting.factor)
    print_odds(odds.rows, output_format, about=_about(setting, kill, odds, output_format))


@click.command("simulate")
@_victim_options
@click.option("--kills", type=click.IntRange(1), default=10_000, show_default=True)
@_seed_option
@format_option("text", "json", "csv")
@_with_setting
def simulate_command(
    setting: _Setting, kills: int, seed: int | None, output_format: str, **victim: str | None
) -> None:
    """Roll many kills, and set what dropped beside the exact odds."""
    kill, seed = _victim(setting, **victim), random.getrandbits(32) if seed is None else seed
    odds, dice, tally = setting.table.odds(kill, setting.factor), random.Random(seed), Tally()
    with progress(messages.text("column.kill"), kills) as advance:
        while batch := min(_BATCH, kills - tally.kills):
            setting.table.simulate(kill, batch, dice, setting.factor, tally)
            advance(batch)
    about = _about(setting, kill, odds, output_format)
    if output_format == "text":
        say(messages.text("sampled", kills=kills, seed=seed))
    print_observed(compare(odds.rows, tally), output_format, about={**about, "kills": kills, "seed": seed})


@click.command("roll")
@_victim_options
@click.option("--kills", type=click.IntRange(1, 100_000), default=1, show_default=True)
@_seed_option
@format_option()
@_with_setting
def roll_command(
    setting: _Setting, kills: int, seed: int | None, output_format: str, **victim: str | None
) -> None:
    """Roll a kill, and show what drops and which rule gave it."""
    kill, seed = _victim(setting, **victim), random.getrandbits(32) if seed is None else seed
    table, dice = setting.table, random.Random(seed)
    drops = [
        {"kill": number, "item": item, "name": table.name("item", item), "quantity": quantity, "rule": rule}
        for number in range(1, kills + 1)
        for item, quantity, rule in table.roll(kill, dice, setting.factor)
    ]
    about = _about(setting, kill, table.odds(kill, setting.factor), output_format)
    if output_format == "json":
        print_json({**about, "kills": kills, "seed": seed, "drops": drops})
        return
    say(messages.text("sampled", kills=kills, seed=seed))
    if drops:
        print_table(
            [messages.text(f"column.{key}") for key in drops[0]], (list(drop.values()) for drop in drops)
        )
    else:
        say(messages.text("nothing_dropped"))


@click.command("where")
@click.option("--item", "item_option", metavar="ID", help="The same as ITEM.")
@format_option("text", "json", "csv")
@_with_setting
@click.argument("item", required=False)
def where_command(setting: _Setting, item: str | None, item_option: str | None, output_format: str) -> None:
    """List every source of ITEM, an id or a name, best first."""
    if (item is None) == (item_option is None):
        raise click.UsageError("Name one item.")
    chosen = _choose(setting.table, "item", item or item_option or "", setting.table.items())
    odds = setting.table.where(chosen, setting.kill, setting.factor)
    kill = {"difficulty": setting.kill.difficulty, "party": setting.kill.party}
    if output_format == "text":
        name = f"{chosen} {setting.table.name('item', chosen)}".rstrip()
        say(messages.text("where_title", item=name, **kill), bold=True)
    headings = {key: messages.text(f"column.{key}") for key in ("source_type", "source", "source_name")}
    print_odds(odds.rows, output_format, about={**kill, **_caveats(odds)}, headings=headings)


COMMANDS = [odds_command, simulate_command, roll_command, where_command]
