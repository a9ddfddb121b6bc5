"""`drops odds`, `simulate`, `roll` and `where`."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import click

from modwright import Refusal, Text
from modwright.cli import format_option, print_csv, print_json, print_table, progress, say
from modwright_odds import Tally, compare, print_observed, print_odds

from ..modes import MILLION, Item
from ..records import SOURCE_TYPE_NUMBERS
from ..rolling import Counts, DropTable, Kill, Odds, exact_factor
from ..search import is_called
from ..spelling import folded
from ..wording import messages
from .options import ID, Command, Decorator, Subject, kill_options, number_or_name, subcommand, with_subject
from .rows import headings, item_label, source_label

_BATCH = 200
_MOST_LISTED_DROPS = 500_000
_DROP_KEYS = ("kill", "item", "name", "quantity", "rule")


@dataclass(frozen=True)
class _Question:
    table: DropTable
    kill: Kill
    multiplier: float

    def odds(self) -> Odds:
        return self.table.odds(self.kill, multiplier=self.multiplier)

    def choose(self, kind: str, text: str, ids: Iterable[Item]) -> Item:
        """The id that a person means by an id, a name or part of one. A number stands for itself."""
        if isinstance(number := number_or_name(text), int) or text in (ids := list(ids)):
            return number
        names, wanted = {id: self.table.name(kind, id) for id in ids}, text.casefold()
        found = [id for id, name in names.items() if is_called(id, text) or name.casefold() == wanted]
        found = found or [id for id, name in names.items() if folded(name) == folded(text)]
        found = found or [id for id, name in names.items() if folded(text) in folded(name)]
        if len(found) > 1:
            raise Refusal(
                messages.text("ambiguous", name=text, ids=[f"{id} {names[id]}".rstrip() for id in found[:10]])
            )
        if not found:
            worded = messages.text(f"kind_{kind}") if kind in ("item", *SOURCE_TYPE_NUMBERS) else kind
            near = [name or str(id) for id, name in names.items()]
            raise Refusal(messages.finding("unknown-id.drops", None, kind=worded, name=text, near=near))
        return found[0]

    def items(self, texts: Sequence[str]) -> set[Item]:
        return {self.choose("item", text, self.table.items()) for text in texts}

    def assumptions(self, odds: Odds) -> dict[str, object]:
        """Print what the figures leave out, and return all that they assume for the JSON."""
        report_left_out(odds)
        if odds.gated:
            say(messages.text("gates_ignored", count=len(odds.gated)), err=True)
        return {
            "difficulty": self.kill.difficulty,
            "party": self.kill.party,
            "monster_level": self.kill.level,
            "party_level": self.kill.party_level,
            "job": self.kill.job,
            "multiplier": self.multiplier,
            "not_simulated": [{"rule": id, "reason": reason} for id, reason in odds.not_simulated.items()],
            "gated": odds.gated,
        }

    def introduce(self, odds: Odds, output_format: str, **sampling: int) -> dict[str, object]:
        """Print who is killed and how, and return that for the JSON."""
        kill, name = self.kill, self.table.name
        if output_format == "text":
            source = source_label(kill.source_type, kill.source, name)
            say(
                messages.text("kill_title", source=source, difficulty=kill.difficulty, party=kill.party),
                bold=True,
            )
            if sampling:
                say(messages.text("sampled", **sampling))
        who = {"source_type": kill.source_type, "source_id": kill.source}
        return {
            **who,
            "source_name": name(kill.source_type, kill.source),
            **self.assumptions(odds),
            **sampling,
        }


def report_left_out(odds: Odds) -> None:
    for id, reason in odds.not_simulated.items():
        say(messages.text("not_simulated", rule=id, reason=reason), err=True)


def _with_question(command: Command) -> Command:
    """Add the table and all about a kill but who dies, passed as `question`."""

    @kill_options
    @click.option(
        "--level", type=click.IntRange(0), metavar="N", help="The monster's level, for level gates."
    )
    @click.option(
        "--party-level", type=click.IntRange(0), metavar="N", help="The party's highest level, for balance."
    )
    @click.option("--job", type=ID, help="Apply job gates for this job. Ordinary dungeons apply none.")
    @click.option(
        "--multiplier", default="1", metavar="X", help="Multiply every rate, as an event or a buff does."
    )
    @click.option(
        "--shared-scale",
        type=click.IntRange(1),
        default=MILLION,
        metavar="N",
        help="What the rates of records with shared lists are out of, if not a million.",
    )
    @format_option("text", "json", "csv")
    @with_subject
    @functools.wraps(command)
    def asked(subject: Subject, multiplier: str, counts: Counts, shared_scale: int, **arguments: Any) -> Any:
        kill = Kill(
            0, **{key: arguments.pop(key) for key in ("difficulty", "party", "level", "party_level", "job")}
        )
        if kill.party_level is not None and kill.level is None:
            say(messages.text("balance_ignored"), err=True)
        factor = float(exact_factor(multiplier))
        table = subject.table(counts=counts, shared_scale=shared_scale)
        return command(question=_Question(table, kill, factor), **arguments)

    return asked


def _with_victim(command: Command) -> Command:
    """As `_with_question`, with who dies."""

    @click.option("--monster", metavar="ID", help="Who is killed: an id, a name or part of one.")
    @click.option("--apc", metavar="ID", help="An AI character, in place of --monster.")
    @click.option("--source-type", metavar="TYPE", help="What --monster names, in a game with other sources.")
    @_with_question
    @functools.wraps(command)
    def aimed(
        question: _Question, monster: str | None, apc: str | None, source_type: str | None, **arguments: Any
    ) -> Any:
        if (monster is None) == (apc is None):
            raise click.UsageError("Give either --monster or --apc.")
        kind = "apc" if apc is not None else source_type or "monster"
        known = [id for its_kind, id in question.table.sources() if its_kind == kind]
        source = question.choose(kind, monster or apc or "", known)
        if str(source) not in map(str, known):
            say(
                messages.text("no_such_rules", source=source_label(kind, source, question.table.name)),
                err=True,
            )
        kill = replace(question.kill, source=source, source_type=kind)
        return command(question=replace(question, kill=kill), **arguments)

    return aimed


def _kills_option(default: int, most: int) -> Decorator:
    return click.option(
        "--kills",
        type=click.IntRange(1, most),
        default=default,
        show_default=True,
        metavar="N",
        help="How many kills.",
    )


_seed_option = click.option(
    "--seed", default=0, show_default=True, metavar="N", help="The same seed gives the same kills."
)
_top_option = click.option("--top", type=click.IntRange(1), metavar="N", help="List only the likeliest N.")
_item_option = click.option("--item", "only", multiple=True, metavar="ID", help="Only this item. Repeatable.")


def _never(items: Sequence[str]) -> Text | None:
    return messages.text("never_drops", items=list(items)) if items else None


@subcommand("odds")
@_item_option
@_top_option
@_with_victim
def odds_command(question: _Question, only: Sequence[str], top: int | None, output_format: str) -> None:
    """Compute what one kill drops."""
    odds, wanted = question.odds(), question.items(only)
    rows = [row for row in odds.rows if not only or row.item in wanted]
    print_odds(
        rows, output_format, about=question.introduce(odds, output_format), top=top, nothing=_never(only)
    )


@subcommand("simulate")
@_kills_option(10_000, 10**12)
@_seed_option
@_item_option
@_top_option
@_with_victim
def simulate_command(
    question: _Question, kills: int, seed: int, only: Sequence[str], top: int | None, output_format: str
) -> None:
    """Roll many kills, and set what dropped beside the exact odds."""
    odds, wanted, dice, tally = question.odds(), question.items(only), Random(seed), Tally()
    with progress(messages.text("column.kill"), kills) as advance:
        while batch := min(_BATCH, kills - tally.kills):
            question.table.simulate(question.kill, batch, dice, multiplier=question.multiplier, tally=tally)
            advance(batch)
    rows = [row for row in compare(odds.rows, tally) if not only or row.exact.item in wanted]
    about = question.introduce(odds, output_format, kills=kills, seed=seed)
    print_observed(rows, output_format, about=about, top=top, nothing=_never(only))


@subcommand("roll")
@_kills_option(1, 100_000)
@_seed_option
@_with_victim
def roll_command(question: _Question, kills: int, seed: int, output_format: str) -> None:
    """Roll a kill, and show what drops and which rule gave it."""
    table, dice, drops = question.table, Random(seed), []
    for number in range(1, kills + 1):
        for item, quantity, rule in table.roll(question.kill, dice, multiplier=question.multiplier):
            drops.append((number, item, table.name("item", item), quantity, rule))
        if len(drops) > _MOST_LISTED_DROPS:
            raise Refusal(messages.text("too_many_drops", most=_MOST_LISTED_DROPS))
    about = question.introduce(question.odds(), output_format, kills=kills, seed=seed)
    if output_format == "json":
        print_json({**about, "drops": [dict(zip(_DROP_KEYS, drop, strict=True)) for drop in drops]})
    elif output_format == "csv":
        print_csv(_DROP_KEYS, drops)
    elif drops:
        print_table(headings(*_DROP_KEYS), drops)
    else:
        say(messages.text("nothing_dropped"))


@subcommand("where")
@_top_option
@_with_question
@click.argument("item")
def where_command(question: _Question, item: str, top: int | None, output_format: str) -> None:
    """List every source of ITEM, an id or a name, best first."""
    table, kill, [chosen] = question.table, question.kill, question.items([item])
    odds = table.where(chosen, kill=kill, multiplier=question.multiplier)
    if output_format == "text":
        label = item_label(chosen, table.name)
        say(messages.text("where_title", item=label, difficulty=kill.difficulty, party=kill.party), bold=True)
    worded = {key: messages.text(f"column.{key}") for key in ("source_type", "source_id", "source_name")}
    about, nothing = question.assumptions(odds), messages.text("no_source")
    print_odds(odds.rows, output_format, about=about, top=top, headings=worded, nothing=nothing)


COMMANDS = [odds_command, simulate_command, roll_command, where_command]
