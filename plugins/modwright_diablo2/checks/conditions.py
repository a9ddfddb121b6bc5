"""Faults of Resurrected's conditions and seasons."""

from collections.abc import Iterator

from modwright import Finding

from ..formula import FormulaError, Value, parse
from ..gates import CONDITION_COLUMNS
from ..scene import Scene
from ..table import Row, Table
from ..wording import messages

# For this kill, every question that is understood at all has an answer.
_PLAIN_KILL = Scene("normal", "regular", "", is_boss=False, in_terror_zone=False, herald_tier=0)


def condition_faults(table: Table) -> Iterator[Finding]:
    column = CONDITION_COLUMNS.get(table.name)
    for row in table if column and table.has(column) else ():
        if column and row.text(column).strip():
            yield from _formula_faults(row, column)
    for row in table if table.has("lastLadderSeason") else ():
        if row.flag("lastLadderSeason") and not row.flag("firstLadderSeason"):
            yield messages.finding("d2-ignored-cells.last_season", row.place("lastLadderSeason"))


def _formula_faults(row: Row, column: str) -> Iterator[Finding]:
    text, place = row.text(column).strip(), row.place(column)
    answers: list[Value] = []

    def ask(function: str, words: tuple[str, ...]) -> Value:
        answers.append(_PLAIN_KILL.ask(function, words))
        return answers[-1]

    try:
        value = parse(text)(ask)
    except FormulaError as error:
        variant = "token" if error.args[0] else "end"
        yield messages.finding(f"d2-unknown-condition.{variant}", place, text=text, token=error.args[0])
        return
    if value is None or None in answers:
        yield messages.finding("d2-unknown-condition", place, text=text)
