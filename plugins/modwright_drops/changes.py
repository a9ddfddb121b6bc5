"""What an editor is asked: which records, and what to make of them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from modwright import Finding, Refusal

from .wording import brief, messages


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Chooses records. A record must meet every part given, and any one value of a part.

    `monsters` and `apcs` are one part. Sources and items go by id or whole name. An empty filter chooses all.
    """

    monsters: Sequence[int | str] = ()
    apcs: Sequence[int | str] = ()
    items: Sequence[int | str] = ()
    """Items that a record drops, directly or through its lists."""
    modes: Sequence[int | str] = ()
    """By number or by name."""
    indexes: Sequence[int] = ()
    search: str = ""
    """A source's or item's whole id, a record's id, or part of a source's or item's name."""

    def __str__(self) -> str:
        """The filter as it is typed on the command line."""
        parts = (self.monsters, self.apcs, self.items, self.modes, self.indexes)
        named = zip(("monster", "apc", "item", "mode", "index"), parts, strict=True)
        flags = [(flag, str(value)) for flag, values in named for value in values]
        flags += [("search", self.search)] if self.search else []
        # Double quotes are the ones that every shell knows, Windows' too.
        words = ((flag, value if re.fullmatch(r"[\w:-]+", value) else f'"{value}"') for flag, value in flags)
        return " ".join(f"--{flag} {word}" for flag, word in words) or "--all"


def has_names(where: Filter) -> bool:
    wanted = (*where.monsters, *where.apcs, *where.items, where.search)
    return any(isinstance(one, str) and one and not one.isdecimal() for one in wanted)


def nothing_matches(where: Filter, *causes: Finding) -> Refusal:
    if has_names(where) and not causes:
        return Refusal(messages.text("no_name_matches", filter=str(where), hint=messages.text("about_names")))
    return Refusal(messages.text("nothing_matches", filter=str(where)), *causes)


@dataclass(frozen=True, kw_only=True)
class Change:
    """New values for a record. What is left out stays as it is, down to its spelling."""

    source_type: int | None = None
    source_id: int | None = None
    item: int | None = None
    rates: Mapping[int, int | float] = field(default_factory=dict)
    """By difficulty, from 0 to 4."""
    times: float | str | None = None
    """In place of `rates`: multiplies all five, rounding down, up to a million."""
    attempts: Mapping[int, int] = field(default_factory=dict)
    """By party size, from 1 to 4."""
    cap: int | None = None
    level_min: int | None = None
    level_max: int | None = None
    job: int | None = None
    mode: int | str | None = None
    """By number or by name."""
    entries: Sequence[tuple[int, int]] | None = None
    """The whole inline list, as items and weights."""
    lists: Sequence[int] | None = None
    """The ids of all its shared lists."""


def parts_of(change: Change) -> frozenset[str]:
    """The parts of a record that a change touches, as `DropMode.editable` names them."""
    values = {
        "source": (change.source_type, change.source_id),
        "item": (change.item,),
        "rates": (*change.rates.values(), change.times),
        "counts": (*change.attempts.values(), change.cap),
        "levels": (change.level_min, change.level_max),
        "job": (change.job,),
        "mode": (change.mode,),
        "list": (change.entries, change.lists),
    }
    return frozenset(part for part, given in values.items() if any(value is not None for value in given))


class LockedRecords(Refusal):
    """An edit included records whose mode forbids it, so none was changed."""

    indexes: tuple[int, ...] = ()
    """The records that forbade it."""


def locked_records(modes: Mapping[int, int], working: Filter | None) -> LockedRecords:
    """`modes` has the mode of each locked index, and `working` chooses the other records."""
    refusal = LockedRecords(
        messages.finding(
            "locked-drop-record" if working else "locked-drop-record.all",
            None,
            indexes=brief(list(modes)),
            modes=brief(sorted(set(modes.values()))),
            filter=str(working),
        )
    )
    refusal.indexes = tuple(modes)
    return refusal
