"""Rows of odds as text, JSON or CSV.

In JSON the kill's conditions stand at the top. Odds are `rows` of `item`, `name`, `chance` and `expected`,
and `total` counts them before `--top`. A simulation adds `observed_chance`, `observed_mean`, `low` and
`high`.
"""

import math
from collections.abc import Iterable, Mapping, Sequence

from modwright import Messages, Text
from modwright.cli import print_csv, print_json, print_table, say

from .rows import ObservedRow, OddsRow, ranked

messages = Messages(__package__)

_CONFIDENCES = (50, 90)
_BLANK = OddsRow("", "", 0, 0)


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


def _say_nothing(nothing: Text | None) -> None:
    say(nothing or messages.text("nothing"))


def _note_cut(top: int | None, total: int) -> None:
    if top and top < total:
        say(messages.text("shown", shown=top, total=total), err=True)


def _print_exact(rows: Sequence[OddsRow], headings: Mapping[str, Text]) -> None:
    header = [
        *map(_heading, ("chance", "one_in", "expected")),
        *(messages.text("kills_for", percent=percent) for percent in _CONFIDENCES),
    ]
    figures = [
        [
            _percent(row.chance),
            messages.text("one_in_value", n=_decimal(row.one_in, 3)),
            _decimal(row.expected),
            *(f"{row.kills_for(percent / 100):,}" for percent in _CONFIDENCES),
        ]
        for row in rows
    ]
    _print_text(rows, header, figures, headings)


def _print_compared(rows: Sequence[ObservedRow]) -> None:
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
        say(messages.text("kills", count=f"{rows[0].kills:,}"))
    if not all(row.agrees for row in rows):
        say(messages.text("outside"))


def _print_data(
    rows: Sequence[OddsRow | ObservedRow],
    blank: OddsRow | ObservedRow,
    output_format: str,
    about: Mapping[str, object],
) -> None:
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
    return messages.text(key)


def _percent(chance: float) -> str:
    shown = _decimal(chance * 100)
    return ">99.99%" if shown == "100" and chance < 1 - 1e-12 else f"{shown}%"


def _decimal(number: float, digits: int = 4) -> str:
    """At least so many significant digits, and never an exponent."""
    places = max(0, digits - 1 - math.floor(math.log10(number))) if number > 0 else 0
    shown = f"{number:,.{places}f}"
    return shown.rstrip("0").rstrip(".") if places else shown
