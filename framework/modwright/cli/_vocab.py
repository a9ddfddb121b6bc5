"""`modwright vocab`: the words of the game at hand."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import click

from .._content.content import Content
from .._diagnostics.messages import messages
from .._diagnostics.text import as_toml, render
from .._vocabulary.terms import COUNTER_EFFECTS, EffectKind, Event, Fact
from .._vocabulary.values import LARGEST_NUMBER, ValueType
from ..rules._names import argument_types
from ._options import LoadRequest, format_option, language, load_options, without_project_mods
from ._output import inert, print_json, print_table, say
from ._wording import wording

Row = dict[str, Any]
_SECTIONS = (
    *("events", "facts", "operators", "effects", "counter_effects"),
    *("resources", "stats", "periods", "kinds", "counters"),
)


@click.command("vocab")
@click.argument("section", required=False, type=click.Choice(_SECTIONS, case_sensitive=False))
@format_option()
@load_options
def vocab_command(section: str | None, output_format: str, request: LoadRequest) -> None:
    """List the words that mods may use, with the game's ranges."""
    tables = _tables(without_project_mods(request).load())
    if section:
        tables = {section: tables.get(section, [])}
    if output_format == "json":
        print_json(tables)
        return
    for name, rows in tables.items():
        # In a definition each effect is its own resource, which tells the reader nothing new.
        is_repeat = name == "resources" and _names(rows) == _names(tables.get("effects", []))
        if section or (rows and not is_repeat):
            say(wording.text(f"sections.{name}") if name in _SECTIONS else inert(name), bold=True)
            print_table((), ([f"  {row['name']}", *_cells(name, row), row["summary"]] for row in rows))
            say()


def _names(rows: list[Row]) -> set[str]:
    return {row["name"] for row in rows}


def _tables(content: Content) -> dict[str, list[Row]]:
    vocabulary = content.vocabulary
    tables = {
        "events": [_event(event, content) for event in vocabulary.events.values()],
        "facts": list(map(_fact, vocabulary.facts.values())),
        "operators": list(map(_row, vocabulary.operators.values())),
        "effects": [_effect(kind, content) for kind in vocabulary.effects.values()],
        "counter_effects": [
            _word(name, messages.text(f"counter_effects.{name}")) for name in COUNTER_EFFECTS
        ],
        "resources": [_row(each, category=each.category) for each in vocabulary.resources.values()],
        "stats": [
            _row(stat, category=stat.category, start=stat.start, range=[stat.low, stat.high])
            for stat in vocabulary.stats.values()
        ],
        "periods": [_row(period, starts=period.starts) for period in vocabulary.periods.values()],
        "kinds": [
            {**_word(name, kind.summary), "carried": kind.carried, "fields": _types(kind.fields or {})}
            for name, kind in content.plugins.kinds.items()
        ],
    }
    for _, lists in content.plugins._call("register_word_lists"):
        for section, words in lists.items():
            tables[section] = [_word(name, meaning) for name, meaning in words.items()]
    return tables


def _word(name: str, summary: object) -> Row:
    return {"name": name, "summary": render(summary, language())}


def _row(term: Any, **details: Any) -> Row:
    return _word(term.name, term.summary) | details


def _event(event: Event, content: Content) -> Row:
    facts = [fact.name for fact in content.vocabulary.facts.values() if fact.carried_by(event)]
    return _row(event, facts=facts, at_most=dict(event.at_most))


def _fact(fact: Fact) -> Row:
    python_type = list(fact.type) if isinstance(fact.type, tuple) else fact.type.__name__
    on = fact.on if isinstance(fact.on, str) else list(fact.on)
    return _row(fact, type=python_type, value=fact.value_type.to_json(), on=on)


def _effect(kind: EffectKind, content: Content) -> Row:
    args = _types(argument_types(content, kind.name))
    takes = {name: each.get("range") or each.get("words", []) for name, each in args.items()}
    if set(kind.used_in) - {"do"}:
        is_switch = kind.value == "switch"
        takes[kind.value] = ["true", "false"] if is_switch else list(content.range(kind.name, kind.range))
    if kind.name in content.choices:
        takes["keys"] = list(content.choices[kind.name])
    return _row(
        kind,
        used_in=list(kind.used_in),
        takes=takes,
        args=args,
        writes=list(kind.writes),
        categories=sorted(content.vocabulary.categories[kind.name]),
        causes=list(kind.causes),
    )


def _types(types: Mapping[str, ValueType]) -> dict[str, Row]:
    return {name: each.to_json() for name, each in types.items()}


def _cells(section: str, row: Row) -> list[str]:
    """What the text shows between a word and its meaning."""
    match section:
        case "events":
            limits = (wording.text("vocab.at_most", count=n, period=p) for p, n in row["at_most"].items())
            return [", ".join(map(inert, limits))]
        case "facts":
            return [_type_text(row["value"]), row["on"] if isinstance(row["on"], str) else _listed(row["on"])]
        case "effects":
            takes = {name: _listed(values) for name, values in row["takes"].items()}
            takes |= {name: _type_text(each) for name, each in row["args"].items()}
            arguments = ", ".join(f"{name}: {text}" for name, text in takes.items())
            return [_listed(row["used_in"]), _listed(row["categories"]), arguments]
        case "resources":
            return [row["category"]]
        case "stats":
            return [row["category"], f"{_listed(row['range'])} = {row['start']}"]
        case "periods":
            return [row["starts"]]
        case "kinds":
            return [", ".join(f"{name}: {_type_text(each)}" for name, each in row["fields"].items())]
    return []


def _listed(values: list[Any]) -> str:
    is_range = bool(values) and isinstance(values[0], int)
    return f"{values[0]}..{values[1]}" if is_range else ", ".join(values)


def _type_text(written: Row) -> str:
    if "range" in written:
        low, high = written["range"]
        text = f"{low}.." if high == LARGEST_NUMBER else f"{low}..{high}"
    elif "words" in written:
        text = "|".join(written["words"])
    elif "ref" in written:
        text = inert(wording.text("vocab.ref", kind=written["ref"]))
    else:
        text = "true|false" if "bool" in written else inert(wording.text(f"vocab.{next(iter(written))}"))
    text = f"[{text}]" if "list" in written else text
    return f"{text} = {as_toml(written['default'])}" if "default" in written else text
