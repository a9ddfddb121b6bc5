"""The things that a mod's text can name, and the slots that hold such names."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from modwright import ValueType

TERM_TABLES = {
    "events": "event",
    "facts": "fact",
    "effects": "effect",
    "stats": "stat",
    "periods": "periods",
    "operators": "",
}
"""The tables of the vocabulary, each with its key in a game's definition."""


class Symbol(NamedTuple):
    table: str
    """One of `TERM_TABLES`, or `entry`, `kind`, `counter`, `setting`, `mod`, `code`, `argument`, `field`,
    `key` or `word`."""
    name: str
    """Of an entry, its full id."""
    owner: str = ""
    """The kind of an entry or a field, `KIND ID` for a counter, a setting's mod, an argument's effect."""


class Variable(NamedTuple):
    symbol: Symbol
    type: ValueType


@dataclass(frozen=True)
class Scope:
    """What an expression may read."""

    variables: Mapping[str, Variable]
    """As they are written, such as `self.streak`."""
    counts_tags: bool = False


@dataclass(frozen=True)
class Slot:
    """What may stand as one key or value. An empty one takes nothing that has a name."""

    table: str = ""
    names: Sequence[str] = ()
    """Those that are legal here. Entries are too many to list."""
    owner: str = ""
    kinds: tuple[str, ...] = ()
    """For an `entry`."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """What some of the names mean."""
    declares: bool = False
    """Whether a new name is given here."""
    with_disabled: bool = False
    takes_bool: bool = False
    scope: Scope | None = None
    """For an expression."""


def typed_slot(wanted: ValueType, lang: str) -> Slot:
    if wanted.kind == "ref":
        return Slot("entry", kinds=(wanted.ref,))
    labels = {word: label.render(lang) for word, label in (wanted.labels or {}).items()}
    return Slot("word", wanted.words, notes=labels, takes_bool=wanted.kind == "bool")
