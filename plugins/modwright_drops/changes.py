"""What an editor is asked: which records, and what to make of them."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from modwright import Refusal

from .dnf.script import whole
from .modes import MILLION
from .records import Record
from .rolling import Factor, exact_factor
from .wording import messages


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Change:
    """New values for a record. What is left out stays as it is, down to its spelling."""

    source_type: int | None = None
    source_id: int | None = None
    item: int | None = None
    rates: Mapping[int, int | float] = field(default_factory=dict)
    """By difficulty, from 0 to 4."""
    attempts: Mapping[int, int] = field(default_factory=dict)
    """By party size, from 1 to 4."""
    cap: int | None = None
    level_min: int | None = None
    level_max: int | None = None
    job: int | None = None
    mode: int | None = None
    entries: Sequence[tuple[int, int]] | None = None
    """The whole inline list, as items and weights."""
    lists: Sequence[int] | None = None
    """The ids of all its shared lists."""

    def scaling(self, record: Record, factor: Factor) -> "Change":
        """This change, with a record's rates multiplied, rounding down, up to a million."""
        rates = {}
        for difficulty, rate in enumerate(record.rates):
            old, new = (
                min(MILLION, max(0, math.floor(whole(rate) * by))) for by in (1, exact_factor(factor))
            )
            # A rate that would act as it did keeps its spelling.
            rates[difficulty] = rate if new == old else new
        return replace(self, rates=rates)

    def parts(self) -> frozenset[str]:
        """The parts of a record that this touches, as `DropMode.editable` names them."""
        values = {
            "source": (self.source_type, self.source_id),
            "item": (self.item,),
            "rates": self.rates.values(),
            "counts": (*self.attempts.values(), self.cap),
            "levels": (self.level_min, self.level_max),
            "job": (self.job,),
            "mode": (self.mode,),
            "list": (self.entries, self.lists),
        }
        return frozenset(part for part, given in values.items() if any(value is not None for value in given))


class StaleRevision(Refusal):
    """The draft changed after the caller last read it."""

    def __init__(self) -> None:
        super().__init__(messages.text("stale_revision"))


class LockedRecords(Refusal):
    """An edit included records whose mode forbids it, so none was changed."""

    def __init__(self, locked: Mapping[int, int], working: Filter | None) -> None:
        self.indexes = tuple(locked)
        self.working = working
        """The filter that chooses only the others; None if there are none."""
        shown = ", ".join(map(str, self.indexes[:8])) + ("…" if len(locked) > 8 else "")
        modes = ", ".join(map(str, sorted(set(locked.values()))))
        code = "locked-drop-record" if working else "locked-drop-record.all"
        super().__init__(messages.finding(code, None, indexes=shown, modes=modes, filter=str(working)))
