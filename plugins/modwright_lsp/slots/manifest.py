"""The slots of `mod.toml`."""

from __future__ import annotations

from ..modfile import ModFile
from ..outline import table_at
from ..spots import Spot
from ..symbols import Slot


def key_slot(file: ModFile, table: Spot) -> Slot | None:
    plugins = file.content.plugins
    match table.path:
        case ("depends" | "optional" | "conflicts" | "load_before",):
            return Slot("mod", known_mods(file))
        case ("plugins",):
            return Slot("key", list(plugins.loaded))
        case ("allow",):
            warnings = [
                code for code, catalogue in plugins.codes.items() if catalogue.severity(code) == "warning"
            ]
            return Slot("code", warnings)
        case ("setting",):
            return Slot("setting", owner=file.mod_id, declares=True)
        case () if file.mod_id != "base":
            base_only = ("definition", "ranges", "limits", "choices")
            return Slot("key", [key for key in table.shape.keys if key not in base_only])
    return None


def value_slot(file: ModFile, spot: Spot) -> Slot | None:
    game = file.content.game
    match spot.path:
        case ("game",) if game:
            return Slot("word", [game.id])
        case ("setting", _, "default"):
            words = [word for word in table_at(spot.parent.table, "words").values() if isinstance(word, str)]
            return Slot("word", words, takes_bool="bool" in spot.parent.table)
    return None


def known_mods(file: ModFile) -> list[str]:
    names = dict.fromkeys([*file.content.mods, *file.neighbours()])
    return [name for name in names if name != file.mod_id]
