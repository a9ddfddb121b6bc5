"""The odds of one kill, exact and observed, in the shape that every loot command shares."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from ._diagnostics.messages import messages
from ._diagnostics.text import Text

__all__ = ["ObservedRow", "OddsRow", "Tally", "compare", "print_observed", "print_odds", "ranked"]

_Z_95 = 1.959963984540054
_CONFIDENCES = (50, 90)


@dataclass(frozen=True)
class OddsRow:
    """One item's computed odds."""

    item: str | int
    name: str
    chance: float
    """The chance of at least one in a kill."""
    expected: float
    """The mean count in a kill."""
    _: KW_ONLY
    extra: Mapping[str, object] = field(default_factory=dict, hash=False)
    """Further columns that one game or command adds."""

    @property
    def one_in(self) -> float:
        """The N of "1 in N"."""
        return 1 / self.chance if self.chance else math.inf

    def kills_for(self, confidence: float) -> int:
        """The fewest kills after which the item has dropped with this probability."""
        if self.chance <= 0 or not 0 < confidence < 1:
            raise ValueError("the chance must be above 0, and the confidence between 0 and 1")
        if self.chance >= confidence:
            return 1
        # Rounding first keeps an exact answer, such as 2 for 0.5 and 75%, from becoming the next one.
        return math.ceil(round(math.log1p(-confidence) / math.log1p(-self.chance), 9))

    def as_dict(self) -> dict[str, object]:
        """The row as JSON and CSV show it."""
        return {
            "item": self.item,
            "name": self.name,
            **self.extra,
            "chance": self.chance,
            "expected": self.expected,
        }


_BLANK = OddsRow("", "", 0, 0)


def ranked(rows: Iterable[OddsRow]) -> list[OddsRow]:
    """The rows that have a chance, likeliest first; ties keep their order."""
    return sorted((row for row in rows if row.chance > 0), key=lambda row: -row.chance)


@dataclass(kw_only=True)
class Tally:
    """What a run of kills dropped."""

    kills: int = 0
    hits: Counter[Hashable] = field(default_factory=Counter)
    """For each item, the kills that dropped at least one."""
    counts: Counter[Hashable] = field(default_factory=Counter)
    """For each item, how many dropped in all."""

    def add(self, dropped: Iterable[Hashable] | Mapping[Hashable, int]) -> None:
        """Count one kill, given as its items (repeats allowed) or as a count for each."""
        self.kills += 1
        if not dropped:
            return
        for item, count in (dropped if isinstance(dropped, Mapping) else Counter(dropped)).items():
            if count > 0:
                self.hits[item] += 1
                self.counts[item] += count


@dataclass(frozen=True)
class ObservedRow:
    """One item's sampled odds beside its exact ones."""

    exact: OddsRow
    kills: int
    hits: int
    """The kills that dropped at least one."""
    count: int
    """How many dropped in all."""

    @property
    def observed_chance(self) -> float:
        """The share of the kills that dropped at least one."""
        return self.hits / self.kills

    @property
    def observed_mean(self) -> float:
        """The mean count in a kill."""
        return self.count / self.kills

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the chance, which stays sound for items seen seldom or never."""
        square = _Z_95**2
        middle = (self.hits + square / 2) / (self.kills + square)
        spread = self.hits * (1 - self.observed_chance) + square / 4
        reach = _Z_95 * math.sqrt(spread) / (self.kills + square)
        return (middle - reach if self.hits else 0.0, middle + reach if self.hits < self.kills else 1.0)

    @property
    def agrees(self) -> bool:
        """Whether the exact chance lies within the interval."""
        low, high = self.interval
        return low <= self.exact.chance <= high

    def as_dict(self) -> dict[str, object]:
        """The row as JSON and CSV show it."""
        low, high = self.interval
        return {
            **self.exact.as_dict(),
            "observed_chance": self.observed_chance,
            "observed_mean": self.observed_mean,
            "low": low,
            "high": high,
        }


def compare(
    rows: Iterable[OddsRow], tally: Tally, *, key: Callable[[OddsRow], Hashable] = lambda row: row.item
) -> list[ObservedRow]:
    """Set a tally beside the exact rows; `key` gives the item under which a row was tallied.

    An item that dropped without having a row gets one with no chance, so that the mismatch shows.
    """
    if tally.kills < 1:
        raise ValueError("the tally holds no kills")
    exact = {key(row): row for row in ranked(rows)}
    for item in tally.hits:
        if item not in exact:
            exact[item] = OddsRow(item if isinstance(item, int) else str(item), "", 0.0, 0.0)
    return [
        ObservedRow(row, tally.kills, tally.hits[item], tally.counts[item]) for item, row in exact.items()
    ]


def print_odds(
    rows: Iterable[OddsRow],
    output_format: str,
    *,
    about: Mapping[str, object] | None = None,
    top: int | None = None,
    headings: Mapping[str, Text] | None = None,
    nothing: Text | None = None,
) -> None:
    """Print the rows that have a chance as `text`, `json` or `csv`: all, or the likeliest `top`.

    `about` adds keys to the JSON, and `headings` words the text's columns for the keys of `extra`.
    With no rows the text says that nothing drops; for filtered rows, give what is true as `nothing`.
    """
    every = ranked(rows)
    if output_format == "text" and not every:
        _say_nothing(nothing)
    elif output_format == "text":
        _print_exact(every[:top], headings or {})
    else:
        _print_data(every[:top], _BLANK, output_format, {**(about or {}), "total": len(every)})
    _note_cut(top, len(every))


def print_observed(
    rows: Iterable[ObservedRow],
    output_format: str,
    *,
    about: Mapping[str, object] | None = None,
    top: int | None = None,
    nothing: Text | None = None,
) -> None:
    """Print sampled odds beside exact ones. The arguments are those of `print_odds`."""
    every = list(rows)
    if output_format == "text" and not every:
        _say_nothing(nothing)
    elif output_format == "text":
        _print_compared(every[:top])
    else:
        blank = ObservedRow(_BLANK, 1, 0, 0)
        _print_data(every[:top], blank, output_format, {**(about or {}), "total": len(every)})
    _note_cut(top, len(every))


# The printers import the command line when called, so that a game which only computes odds never loads it.


def _say_nothing(nothing: Text | None) -> None:
    from .cli import say

    say(nothing or messages.text("odds_nothing"))


def _note_cut(top: int | None, total: int) -> None:
    from .cli import say

    if top and top < total:
        say(messages.text("odds_shown", shown=top, total=total), err=True)


def _print_exact(rows: Sequence[OddsRow], headings: Mapping[str, Text]) -> None:
    header = [
        *map(_heading, ("chance", "one_in", "expected")),
        *(messages.text("odds_kills_for", percent=percent) for percent in _CONFIDENCES),
    ]
    figures = [
        [
            _percent(row.chance),
            messages.text("odds_one_in_value", n=_decimal(row.one_in, 3)),
            _decimal(row.expected),
            *(f"{row.kills_for(percent / 100):,}" for percent in _CONFIDENCES),
        ]
        for row in rows
    ]
    _print_text(rows, header, figures, headings)


def _print_compared(rows: Sequence[ObservedRow]) -> None:
    from .cli import say

    header = [_heading(key) for key in ("exact", "observed", "interval", "exact_mean", "observed_mean")]
    figures = [
        [
            _percent(row.exact.chance),
            _percent(row.observed_chance),
            " - ".join(map(_percent, row.interval)) + ("  " if row.agrees else " *"),
            _decimal(row.exact.expected),
            _decimal(row.observed_mean),
        ]
        for row in rows
    ]
    _print_text([row.exact for row in rows], header, figures, {})
    if rows:
        say(messages.text("odds_kills", count=f"{rows[0].kills:,}"))
    if not all(row.agrees for row in rows):
        say(messages.text("odds_outside"))


def _print_data(
    rows: Sequence[OddsRow | ObservedRow],
    blank: OddsRow | ObservedRow,
    output_format: str,
    about: Mapping[str, object],
) -> None:
    from .cli import print_csv, print_json

    records = [row.as_dict() for row in rows]
    if output_format == "json":
        print_json({**about, "rows": records})
    else:
        print_csv(list(blank.as_dict()), records)


def _print_text(
    rows: Sequence[OddsRow],
    header: Sequence[Text],
    figures: Sequence[Sequence[object]],
    worded: Mapping[str, Text],
) -> None:
    from .cli import print_table

    headings: list[object] = [_heading("item")]
    labels: list[list[object]] = [[row.item for row in rows]]
    if any(row.name and row.name != str(row.item) for row in rows):
        headings.append(_heading("name"))
        labels.append([row.name for row in rows])
    for key in dict.fromkeys(
        key for row in rows for key, value in row.extra.items() if value not in (None, "")
    ):
        headings.append(worded.get(key, key.replace("_", " ")))
        labels.append([row.extra.get(key) for row in rows])
    body = ([*(column[at] for column in labels), *numbers] for at, numbers in enumerate(figures))
    print_table([*headings, *header], body, right=range(len(headings), len(headings) + len(header)))


def _heading(key: str) -> Text:
    return messages.text(f"odds_{key}")


def _percent(chance: float) -> str:
    shown = _decimal(chance * 100)
    return ">99.99%" if shown == "100" and chance < 1 - 1e-12 else f"{shown}%"


def _decimal(number: float, digits: int = 4) -> str:
    """At least so many significant digits, and never an exponent."""
    places = max(0, digits - 1 - math.floor(math.log10(number))) if number > 0 else 0
    shown = f"{number:,.{places}f}"
    return shown.rstrip("0").rstrip(".") if places else shown
