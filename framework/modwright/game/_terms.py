"""From a checked definition's tables to terms."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .._content.model import freeze
from .._diagnostics.text import Text
from .._load.manifest import BASE
from .._vocabulary.terms import EffectKind, Event, Fact, PeriodKind, Resource, Stat, Term
from .._vocabulary.values import LARGEST_NUMBER, ValueType
from ._format import FactTable, GameFile, Renamable, Typed
from ._header import Wording, as_text


def optional_text(wording: Wording | None) -> Text | None:
    return None if wording is None else as_text(wording)


def kinds_given(typed: Typed) -> list[str]:
    """The keys by which a table states its type. There must be just one."""
    given = {"range": typed.range, "words": typed.words, "bool": typed.is_bool, "ref": typed.ref}
    given |= {"string": typed.string, "asset": typed.asset}
    return [key for key, value in given.items() if value or value == ""]


def full_id(name: str) -> str:
    """An id in the definition means base's entry."""
    return name if ":" in name else f"{BASE}:{name}"


def value_type(typed: Typed) -> ValueType:
    [key] = kinds_given(typed)
    kind: Any = "number" if key == "range" else key
    low, high = typed.range or (0, LARGEST_NUMBER)
    default = freeze(typed.default)
    if default and (typed.ref or typed.asset):
        default = tuple(map(full_id, default)) if typed.is_list else full_id(default)
    return ValueType(
        kind,
        low,
        high,
        words=typed.words or (),
        ref=typed.ref or "",
        is_list=typed.is_list,
        default=default,
        labels={word: as_text(label) for word, label in typed.labels.items()} or None,
        summary=optional_text(typed.desc) or "",
        text=optional_text(typed.text),
        media=None if isinstance(typed.asset, bool) else typed.asset,
    )


def terms_of(game: GameFile) -> Iterator[Term]:
    for name, period in game.period_tables().items():
        yield PeriodKind(name, period.starts, **_wording(period))
    for name, event in game.event.items():
        yield Event(name, at_most=event.at_most, **_wording(event))
    for name, fact in game.fact.items():
        yield _fact(name, fact)
    for name, effect in game.effect.items():
        # With a resource of its own name, it is judged like a plugin's effect.
        yield Resource(name, effect.category or name, optional_text(effect.desc) or "")
        args = {key: value_type(typed) for key, typed in effect.args.items()}
        yield EffectKind(name, (name,), args=args, causes=effect.causes, **_wording(effect))
    for name, stat in game.stat.items():
        low, high = stat.range
        yield Stat(name, stat.category or name, start=stat.start, low=low, high=high, **_wording(stat))


def _fact(name: str, table: FactTable) -> Fact:
    given = value_type(table)
    python_types: dict[str, Any] = {"number": int, "bool": bool, "words": given.words}
    return Fact(
        name,
        type=python_types.get(given.kind, str),
        on=table.on or "always",
        low=given.low,
        high=given.high,
        ref=given.ref,
        is_list=given.is_list,
        default=given.default,
        labels=given.labels,
        **_wording(table),
    )


def _wording(table: Renamable) -> dict[str, Any]:
    summary = optional_text(table.desc) or ""
    return {"summary": summary, "text": optional_text(table.text), "renamed_from": table.renamed_from}
