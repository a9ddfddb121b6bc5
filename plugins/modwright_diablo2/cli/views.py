"""Pieces of output that several `d2` commands share."""

from collections.abc import Mapping, Sequence
from typing import Any

from modwright import Text, diagnose
from modwright.cli import language, print_csv, print_json, say

from ..checks.cells import cell_faults, unmodelled_columns
from ..checks.drops import class_table_faults
from ..game import CLASS_TABLES, Game
from ..kill import Kill
from ..wording import messages

TEXT_ROWS = 30
WHO = ("monster", "kind", "difficulty", "area", "level")
"""The columns that `who` fills."""

_MOST_WARNINGS = 3


def word(kind_or_difficulty: object) -> Text:
    return messages.text(f"word_{kind_or_difficulty}")


def one_in(chance: float) -> Text:
    if not chance:
        return messages.text("never")
    return messages.text("one_in", n=f"{1 / chance:,.0f}" if chance < 0.01 else f"{1 / chance:.3g}")


def columns(*names: str) -> list[Text]:
    return [messages.text(f"column_{name}") for name in names]


def who(source: Mapping[str, object]) -> list[object]:
    # With no area to tell them apart, namesakes such as the two Diablos need their ids.
    where = source["area_name"] or f"[{source['monster']}]"
    return [
        source["monster_name"],
        word(source["kind"]),
        word(source["difficulty"]),
        where,
        source["monster_level"],
    ]


def note_shown(shown: int, total: int) -> None:
    if shown < total:
        say(messages.text("shown", shown=shown, total=total), err=True)


def heading(kill: Kill) -> Text:
    """One line that says what was killed, and how."""
    about = kill.about()
    source = kill.source
    words = {"kind": word(source.kind), "difficulty": word(source.difficulty)}
    area = messages.text("in_area", area=source.area_name) if source.area_name else ""
    return messages.text(
        "heading", **about | words | {"name": source.name, "area": area, "level": source.level}
    )


def print_records(
    records: Sequence[Mapping[str, Any]], output_format: str, about: Mapping[str, object], keys: Sequence[str]
) -> None:
    """Rows as JSON, below the keys of `about`, or as CSV, which `keys` head if there are no rows."""
    if output_format == "json":
        print_json({**about, "rows": records})
    else:
        header = list(dict.fromkeys(key for record in records for key in record)) or list(keys)
        print_csv(header, ([record.get(key) for key in header] for record in records))


def warn_of_faults(game: Game) -> None:
    """Say on stderr where the odds are not what the tables seem to promise. `d2 check` says the rest."""
    tables = game.tables
    findings = [*tables.findings, *class_table_faults(game), *cell_faults(tables["TreasureClassEx"])]
    for diagnostic in diagnose(findings[:_MOST_WARNINGS], language()):
        say(str(diagnostic), err=True, fg="yellow")
    if len(findings) > _MOST_WARNINGS:
        say(messages.text("more_faults", count=len(findings) - _MOST_WARNINGS), err=True, fg="yellow")
    unmodelled = [
        f"{name}.{(finding.message.values or {})['column']}"
        for name in (*CLASS_TABLES, "ItemRatio")
        for finding in unmodelled_columns(tables[name], ordinary_kills=True)
    ]
    if unmodelled:
        say(messages.text("unmodelled", names=unmodelled), err=True, fg="yellow")
