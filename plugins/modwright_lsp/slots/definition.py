"""The slots of a game's definition. Its names come from the text itself, which may not load yet."""

from __future__ import annotations

from ..modfile import ModFile
from ..outline import keys_at, table_at, text_at
from ..scopes import field_scope
from ..spots import Spot
from ..symbols import TERM_TABLES, Slot

_DECLARED = {key: table for table, key in TERM_TABLES.items() if key} | {"kind": "kind"}


def key_slot(file: ModFile, table: Spot) -> Slot | None:
    match table.path:
        case (str(key),) if key in _DECLARED:
            return Slot(_DECLARED[key], declares=True)
        case ("kind", str(kind), "fields"):
            return Slot("field", owner=kind, declares=True)
        case ("effect", str(effect), "args"):
            return Slot("argument", owner=effect, declares=True)
        case ("event", _, "at_most"):
            return _terms(file, "periods")
        case (*_, "labels") if "words" in table.parent.table:
            return Slot("key", _texts(table.parent, "words"))
    return None


def value_slot(file: ModFile, spot: Spot) -> Slot | None:
    match spot.path:
        case ("periods", _) | ("periods", _, "starts") | ("fact", _, "on", _) | ("effect", _, "causes", _):
            return _terms(file, "events")
        case ("kind", _, "every_resets") | ("red_line", _, "budget", "per"):
            return _terms(file, "periods")
        case ("red_line", _, "budget", "effect"):
            return _terms(file, "effects")
        case ("red_line", _, "kinds", _) | (_, _, "ref") | (_, _, "args" | "fields", _, "ref"):
            return Slot("kind", list(dict.fromkeys([*keys_at(spot.data, "kind"), *file.content.kinds])))
        case ("red_line", _, "forbid", _) | ("effect" | "stat", _, "category"):
            return Slot("word", _categories(file))
        case ("red_line", code, "lock", _):
            kinds = _judged_kinds(spot, code)
            fields = [name for kind in kinds for name in keys_at(spot.data, "kind", kind, "fields")]
            return Slot("field", list(dict.fromkeys(fields)), kinds[0] if kinds else "")
        case ("red_line", code, "require") | ("red_line", code, "count", "where"):
            return Slot(scope=field_scope(file, _judged_kinds(spot, code), with_settings=False))
        case (*_, "default"):
            return _default(spot.parent)
        case (*_, "default", int()):
            return _default(spot.parent.parent)
    return None


def _default(typed: Spot) -> Slot:
    if "ref" in typed.table:
        return Slot("entry", kinds=(text_at(typed.table, "ref"),))
    return Slot("word", _texts(typed, "words"), takes_bool="bool" in typed.table)


def _terms(file: ModFile, table: str) -> Slot:
    own = keys_at(file.outline.tree, TERM_TABLES[table])
    game = file.content.game
    # The vocabulary also holds the definition's terms as they last loaded, which may be gone by now.
    earlier = game.data.get(TERM_TABLES[table], {}) if game else {}
    from_plugins = [name for name in getattr(file.content.vocabulary, table) if name not in earlier]
    return Slot(table, list(dict.fromkeys([*own, *from_plugins])))


def _categories(file: ModFile) -> list[str]:
    found = {resource.category for resource in file.content.vocabulary.resources.values()}
    for key in ("effect", "stat"):
        for name in keys_at(file.outline.tree, key):
            found.add(text_at(file.outline.tree, key, name, "category") or name)
    return sorted(found)


def _judged_kinds(spot: Spot, code: str | int) -> list[str]:
    listed = table_at(spot.data, "red_line", code, "kinds").values()
    return [kind for kind in listed if isinstance(kind, str)] or keys_at(spot.data, "kind")


def _texts(table: Spot, key: str) -> list[str]:
    return [each for each in table_at(table.table, key).values() if isinstance(each, str)]
