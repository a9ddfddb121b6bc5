"""The slots of a scenario file. A plugin marks the ids among its own keys with `Ref`."""

from __future__ import annotations

from ..modfile import ModFile
from ..spots import Spot
from ..symbols import Slot, typed_slot
from .content import argument_names, effect_named, owner_and_key

_SETUPS = ("Setup", "Script", "Step")


def key_slot(file: ModFile, table: Spot) -> Slot | None:
    if table.shape.model == "ExpectedCommand":
        effect = effect_named(file, table.table)
        return Slot("argument", ["effect", *argument_names(file, effect), "source"], effect)
    match table.parent.shape.model, table.path[-1:]:
        case model, ("facts",) if model in _SETUPS:
            return Slot("facts", list(file.content.vocabulary.facts))
        case "Expected", ("stats",):
            return Slot("stats", list(file.content.vocabulary.stats))
        case "Expected", ("counters",):
            return carried(file)
    if table.path[-2:-1] == ("counters",) and table.parent.parent.shape.model == "Expected":
        return _counters(file, str(table.path[-1]))
    return None


def value_slot(file: ModFile, spot: Spot) -> Slot | None:
    vocabulary = file.content.vocabulary
    owner, key = owner_and_key(spot)
    match owner.shape.model, key:
        case ("Setup" | "Script", "loadout") | ("Step", "add" | "remove") | ("ExpectedCommand", "source"):
            return carried(file)
        case "Step", "emit":
            return Slot("events", list(vocabulary.events))
        case "Script", "steps" if not is_action(spot):
            return Slot("events", list(vocabulary.events))
        case "ExpectedCommand", "effect":
            return Slot("effects", spot.shape.words)
        case "ExpectedCommand", _:
            effect = vocabulary.effects.get(effect_named(file, owner.table))
            wanted = effect.arg_types.get(key) if effect else None
            return typed_slot(wanted, file.lang) if wanted else None
    if owner.path[-1:] == ("facts",) and key in vocabulary.facts:
        return typed_slot(vocabulary.facts[key].value_type, file.lang)
    return None


def is_action(spot: Spot) -> bool:
    """Whether this is the text of a game's own action, in which any word but the first may be an id."""
    step = spot.parent if spot.path[-1:] == ("do",) else spot
    return step.shape.model == "Step" and "do" in step.shape.keys


def carried(file: ModFile) -> Slot:
    return Slot("entry", kinds=file.ruled_kinds)


def _counters(file: ModFile, name: str) -> Slot | None:
    given_kind, _, name = name.rpartition("/")
    for kind in [given_kind] if given_kind in file.ruled_kinds else file.ruled_kinds:
        full_id = file.resolve(kind, name)
        entry = file.content.entries(kind).get(full_id or "")
        if entry:
            return Slot("counter", list(entry.value.counters), f"{kind} {full_id}")
    return None
