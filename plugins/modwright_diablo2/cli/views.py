"""Pieces of output that several `d2` commands share."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from modwright import Text
from modwright.cli import language, print_csv, print_json, say
from modwright.files import diagnose

from ..checks.causes import by_cause
from ..checks.cells import cell_faults
from ..checks.drops import class_table_faults
from ..kill import Kill
from ..source import CHEST_KINDS
from ..wording import messages
from ..world import World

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


def who(sources: Sequence[Mapping[str, Any]]) -> list[list[object]]:
    """Namesakes, such as the two Diablos, get their ids where no area tells them apart."""
    ids = defaultdict(set)
    for each in sources:
        ids[each["monster_name"], each["area"]].add(each["monster"])

    def name(each: Mapping[str, Any]) -> object:
        has_namesake = each["area"] and len(ids[each["monster_name"], each["area"]]) > 1
        return f"{each['monster_name']} [{each['monster']}]" if has_namesake else each["monster_name"]

    def kind(each: Mapping[str, Any]) -> Text:
        """Among terrorized kills, those that cannot be are marked."""
        if any_terrorized and not each["terrorized"] and each["kind"] not in CHEST_KINDS:
            return messages.text("not_terrorized", kind=word(each["kind"]))
        return word(each["kind"])

    any_terrorized = any(each["terrorized"] for each in sources)
    return [
        [
            name(each),
            kind(each),
            word(each["difficulty"]),
            each["area_name"] or f"[{each['monster']}]",
            each["monster_level"],
        ]
        for each in sources
    ]


def note_shown(shown: int, total: int) -> None:
    if shown < total:
        say(messages.text("shown", shown=shown, total=total), err=True)


def heading(kill: Kill) -> Text:
    """One line that says what was killed, and how."""
    return source_line(kill.about())


def source_line(about: Mapping[str, Any]) -> Text:
    kind = word(about["kind"])
    if about["kind"] == "herald":
        kind = messages.text("herald_of_tier", tier=about["herald_tier"])
    area = messages.text("in_area", area=about["area_name"]) if about["area_name"] else ""
    words = {"kind": kind, "difficulty": word(about["difficulty"]), "area": area}
    return messages.text("heading", **{**about, **words}, how=how(about))


def how(about: Mapping[str, Any]) -> Text:
    """Who is playing, and in what kind of game. What is left at its default goes unsaid, magic find aside."""
    terror = messages.text("how_terror", level=about["terror_level"]) if about["terror_level"] else ""
    ladder = "" if about["ladder"] else messages.text("how_non_ladder")
    season = messages.text("how_season", number=about["season"]) if about["season"] else ""
    return messages.text("how", **{**about, "terror": terror, "ladder": ladder, "season": season})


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


def assumed(assumptions: Sequence[Text]) -> list[str]:
    """Say on stderr what the figures take for granted, and give the same sentences for JSON."""
    for text in assumptions:
        say(messages.text("assumed", text=text), err=True, fg="yellow")
    return [text.render(language()) for text in assumptions]
