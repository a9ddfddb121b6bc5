"""The public modules, and the page that lists their names."""

import ast
import importlib
import inspect
import sys
from itertools import pairwise

MODULES = {
    "modwright": "Loading mods, running their rules, and writing a plugin.",
    "modwright.rules": "The rule language: for a content kind that has rules, and for tools.",
    "modwright.files": "For a plugin that reads or writes files of its own.",
    "modwright.cli": "For a plugin's commands.",
    "modwright_odds": "For commands that print drop odds.",
    "modwright_treasures": "See [Treasures and talents in your game](hosting.md).",
    "modwright_talents": "See [Treasures and talents in your game](hosting.md).",
    "modwright_loot": "See [Treasure classes](loot.md).",
    "modwright_odds.studio": "For a plugin that adds a kind of table to the [Loot page](studio.md#loot).",
    "modwright_diablo2": "See [Diablo II](diablo2.md).",
    "modwright_diablo2.items": "See [Diablo II items](diablo2-items.md).",
    "modwright_drops": "See [Drops from Python](drop-api.md).",
    "modwright_balance": "See [Games and bots](balance-games.md).",
    "modwright_delve": "See [Delve](delve.md).",
    "modwright_author": "See [Plugins](plugins.md).",
    "modwright_studio": "See [Adding a studio page](studio-pages.md).",
}

# Classes that users are handed, and never construct.
MADE_BY_US = {
    "modwright": (
        *("Content", "Diagnostic", "EffectError", "Entry", "Finding", "Mod", "ModPath", "Params", "Place"),
        *(
            "Text",
            "TraceLine",
            "Vocabulary",
            "Write",
            "ImportRequest",
            "Game",
            "Setting",
            "ListedMod",
            "ModChange",
            "ModListing",
            "Budget",
            "RuntimeCommand",
        ),
    ),
    "modwright.rules": ("Bound", "ExpressionError"),
    "modwright.cli": ("Checked",),
    "modwright_studio": ("Job",),
    "modwright_talents": ("ProfileFile",),
    "modwright_loot": ("Spread",),
    "modwright_diablo2": ("Game", "Kill", "Run"),
    "modwright_diablo2.items": ("Items",),
    "modwright_drops": ("Drop", "DropTable", "LockedRecords", "Odds", "Record", "Saved", "SharedList"),
}


def summary(module: str, name: str) -> str:
    """The first paragraph of a name's docstring; for a constant or an alias, of the text below it."""
    thing = inspect.unwrap(getattr(importlib.import_module(module), name))
    is_defined = inspect.isclass(thing) or inspect.isfunction(thing)
    text = thing.__doc__ if is_defined and thing.__module__.startswith("modwright") else _below(module, name)
    if not text or text.startswith(f"{name}("):
        raise LookupError(f"{module}.{name} has no docstring")
    return " ".join(text.split("\n\n")[0].split()).replace("|", "\\|")


def _below(module: str, name: str) -> str | None:
    package = module.partition(".")[0]
    for each in [each for key, each in sorted(sys.modules.items()) if key.partition(".")[0] == package]:
        for node, after in pairwise(ast.parse(inspect.getsource(each)).body if name in vars(each) else ()):
            match node, after:
                case (
                    ast.Assign(targets=[ast.Name(id=found)]) | ast.AnnAssign(target=ast.Name(id=found)),
                    ast.Expr(value=ast.Constant(value=str(text))),
                ) if found == name:
                    return text
    return None


def sections() -> str:
    parts = []
    for module, about in MODULES.items():
        names = sorted(importlib.import_module(module).__all__, key=str.lower)
        marks = dict.fromkeys(MADE_BY_US.get(module, ()), " †")
        rows = (f"| `{name}`{marks.get(name, '')} | {summary(module, name)} |" for name in names)
        parts.append("\n".join([f"## `{module}`\n\n{about}\n\n| name | is |\n| --- | --- |", *rows]))
    return "\n\n".join(parts)
