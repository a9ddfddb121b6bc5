"""The slots of entries, patches and translations."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from modwright import allowance, render
from modwright.rules import COUNTER_EFFECTS

from ..modfile import ModFile
from ..outline import Tree, keys_at, text_at
from ..scopes import carried_facts, counter_owner, event_of, field_scope, rule_scope
from ..spots import Spot
from ..symbols import TERM_TABLES, Slot, typed_slot
from .manifest import known_mods


def key_slot(file: ModFile, table: Spot) -> Slot | None:
    if table.kind:
        return _entry_key(file, table)
    match table.path:
        case ():
            return Slot("kind", table.shape.keys)
        case (str(kind),) if kind in file.content.kinds:
            return Slot("entry", kinds=(kind,), declares=file.role == "content", with_disabled=True)
        case ("setting",) if file.role == "locale":
            return Slot("setting", keys_at(file.manifest, "setting"), file.mod_id)
    return None


def value_slot(file: ModFile, spot: Spot) -> Slot | None:
    if spot.kind:
        return _entry_value(file, spot)
    kind = text_at(spot.parent.table, "kind")
    match spot.path:
        case ("patch", _, "kind"):
            return Slot("kind", file.content.kinds)
        case ("patch", _, "id"):
            return Slot("entry", kinds=(kind,) if kind else file.content.kinds, with_disabled=True)
        case ("patch", _, "if_mod"):
            return Slot("mod", known_mods(file))
        case ("patch", _, "if"):
            return Slot(scope=field_scope(file, [], with_settings=True))
        case ("patch", _, "where"):
            return Slot(scope=field_scope(file, [kind], with_settings=True))
    return None


def argument_names(file: ModFile, effect: str) -> list[str]:
    if effect in COUNTER_EFFECTS:
        return ["counter", "amount"]
    kind = file.content.vocabulary.effects.get(effect)
    return list(kind.args) if kind else []


def effect_named(file: ModFile, table: Tree) -> str:
    name = text_at(table, "effect")
    return file.content.vocabulary.renames.get(("effects", name), name)


def owner_and_key(spot: Spot) -> tuple[Spot, str]:
    """The table that holds a value, or the array that it is in, and the key of that."""
    if spot.path and isinstance(spot.path[-1], int):
        spot = spot.parent
    return spot.parent, str(spot.path[-1]) if spot.path else ""


def _entry_key(file: ModFile, table: Spot) -> Slot | None:
    shape = table.shape
    if shape.model == "Effect":
        effect = effect_named(file, table.table)
        return Slot("argument", ["effect", *argument_names(file, effect)], effect)
    if table.path == ("counters",) and table.kind in file.ruled_kinds:
        return Slot("counter", owner=counter_owner(table), declares=True)
    if not shape.vocabulary:
        return None
    for lists in file.content.plugins.gather("register_word_lists"):
        if shape.vocabulary in lists:
            notes = {word: render(note, file.lang) for word, note in lists[shape.vocabulary].items()}
            return Slot("key", shape.keys, notes=notes)
    return Slot("effects", _permitted(file, table, "effects", shape.keys))


def _entry_value(file: ModFile, spot: Spot) -> Slot | None:
    if spot.path == ("extends",):
        return Slot("entry", kinds=(spot.kind,), with_disabled=True)
    owner, key = owner_and_key(spot)
    model = owner.shape.model
    is_element = bool(spot.path) and isinstance(spot.path[-1], int)
    if (model, key) in (("Rule", "when"), ("Modifier", "when"), ("Modifier", "add"), ("Modifier", "percent")):
        return Slot() if is_element else Slot(scope=rule_scope(file, owner))
    if model == "Effect":
        return _effect_value(file, owner, key)
    if model == "Condition":
        return _condition_value(file, owner, key)
    vocabulary = spot.shape.vocabulary
    if vocabulary == "stats":
        return Slot("stats", _permitted(file, spot, "stats", file.content.vocabulary.stats))
    if vocabulary in TERM_TABLES:
        return Slot(vocabulary, list(getattr(file.content.vocabulary, vocabulary)))
    if not owner.path and key == "tags" and is_element:
        return Slot("word", known_tags(file))
    field = None if owner.path else file.content.plugins.kinds[spot.kind].fields.get(key)
    return typed_slot(field, file.lang) if field and field.is_list == is_element else None


def _effect_value(file: ModFile, effect: Spot, key: str) -> Slot:
    vocabulary = file.content.vocabulary
    if key == "effect":
        event = vocabulary.events.get(event_of(file, effect) or "")
        has_board = event is None or event.in_battle
        usable = [
            name
            for name, kind in vocabulary.effects.items()
            if "do" in kind.used_in and (has_board or not kind.needs_board)
        ]
        counting = COUNTER_EFFECTS if keys_at(effect.data, "counters") else ()
        return Slot("effects", [*_permitted(file, effect, "effects", usable), *counting])
    name = effect_named(file, effect.table)
    if name in COUNTER_EFFECTS and key == "counter":
        return Slot("counter", keys_at(effect.data, "counters"), counter_owner(effect))
    wanted = vocabulary.effects[name].arg_types.get(key) if name in vocabulary.effects else None
    if not name:
        # A selector, or a table to remove, may give an argument without its effect.
        possible = [each.arg_types[key] for each in vocabulary.effects.values() if key in each.arg_types]
        wanted = possible[0] if len({each.ref for each in possible}) == 1 and possible[0].ref else None
    if wanted and (wanted.kind != "number" or wanted.is_list):
        return typed_slot(wanted, file.lang)
    return Slot(scope=rule_scope(file, effect)) if wanted or key == "amount" else Slot()


def _condition_value(file: ModFile, condition: Spot, key: str) -> Slot:
    vocabulary = file.content.vocabulary
    fact = vocabulary.facts.get(text_at(condition.table, "fact"))
    if key == "fact":
        return Slot("facts", carried_facts(file, condition))
    if key == "op":
        is_number = fact is None or fact.value_type.kind == "number"
        return Slot(
            "operators", [n for n, op in vocabulary.operators.items() if is_number or not op.numbers_only]
        )
    return typed_slot(fact.value_type, file.lang) if fact else Slot()


def _permitted(file: ModFile, spot: Spot, table: str, names: Iterable[str]) -> list[str]:
    """Those of some effects or stats that cross no red line of this kind."""
    vocabulary = file.content.vocabulary
    forbidden = allowance(file.content, spot.kind).forbidden
    model = file.content.plugins.model(spot.kind)
    written: Any = spot.data
    permitted = []
    for name in names:
        categories = [vocabulary.stats[name].category] if table == "stats" else vocabulary.categories[name]
        if (
            forbidden.isdisjoint(categories)
            and model
            and model.may_use(name, str(spot.path[0]), written, vocabulary)
        ):
            permitted.append(name)
    return permitted


def known_tags(file: ModFile) -> list[str]:
    tags: set[str] = set()
    for kind in file.ruled_kinds:
        for entry in file.content.entries(kind).values():
            tags.update(entry.value.tags)
    for token in file.outline.whole.tokens:
        if token.path[2:3] == ("tags",) and len(token.path) == 4 and token.quote:
            tags.add(token.text)
    return sorted(tags - {""})
