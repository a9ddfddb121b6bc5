"""Pieces of output that several `d2` commands share."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from modwright import Text
from modwright.cli import language, print_csv, print_json, say
from modwright.files import diagnose

from ..checks.causes import by_cause
from ..checks.cells import cell_faults, unmodelled_columns
from ..checks.drops import class_table_faults
from ..kill import Kill
from ..wording import messages
from ..world import CLASS_TABLES, World

TEXT_ROWS = 30
WHO = ("monster", "kind", "difficulty", "area", "level")
"""The columns that `who` fills."""

_MOST_WARNINGS = 3
_MOST_NAMES = 5


def word(kind_or_difficulty: object) -> Text:
    return messages.text(f"word_{kind_or_difficulty}")


def one_in(chance: float) -> Text:
    if not chance:
        return messages.text("never")
    return messages.text("one_in", n=f"{1 / chance:,.0f}" if chance < 0.01 else f"{1 / chance:.3g}")


def columns(*names: str) -> list[Text]:
    return [messages.text(f"column_{name}") for name in names]


def who(sources: Sequence[Mapping[str, Any]]) -> list[list[object]]:
    """Namesakes, such as the two Diablos, get their ids where no area tells them apart."""
    ids = defaultdict(set)
    for each in sources:
        ids[each["monster_name"], each["area"]].add(each["monster"])

    def name(each: Mapping[str, Any]) -> object:
        has_namesake = each["area"] and len(ids[each["monster_name"], each["area"]]) > 1
        return f"{each['monster_name']} [{each['monster']}]" if has_namesake else each["monster_name"]

    return [
        [
            name(each),
            word(each["kind"]),
            word(each["difficulty"]),
            each["area_name"] or f"[{each['monster']}]",
            each["monster_level"],
        ]
        for each in sources
    ]


def some_of(names: Sequence[str]) -> object:
    """The first few names and a count of the rest, as a message's value."""
    if len(names) <= _MOST_NAMES:
        return list(names)
    return messages.text("names_and_more", names=list(names[:_MOST_NAMES]), count=len(names) - _MOST_NAMES)


def note_shown(shown: int, total: int) -> None:
    if shown < total:
        say(messages.text("shown", shown=shown, total=total), err=True)


def heading(kill: Kill) -> Text:
    """One line that says what was killed, and how."""
    about = kill.about()
    words = {key: word(about[key]) for key in ("kind", "difficulty")}
    area = messages.text("in_area", area=about["area_name"]) if about["area_name"] else ""
    return messages.text("heading", **about | words | {"area": area})


def print_records(
    records: Sequence[Mapping[str, Any]], output_format: str, about: Mapping[str, object], keys: Sequence[str]
) -> None:
    """Rows as JSON, below the keys of `about`, or as CSV, which `keys` head if there are no rows."""
    if output_format == "json":
        print_json({**about, "rows": records})
    else:
        print_csv(keys, records)


def warn_of_faults(world: World) -> None:
    """Say on stderr where the odds are not what the tables seem to promise. `d2 check` says the rest."""
    tables = world.tables
    findings = by_cause(
        [*tables.findings, *class_table_faults(world), *cell_faults(tables["TreasureClassEx"])]
    )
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
