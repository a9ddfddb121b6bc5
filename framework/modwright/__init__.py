"""Modwright: load TOML mods, and prove that they keep the game's red lines.

A game needs `load`, `Content` and `Runtime`. The rest is for plugins, as are the submodules.
"""

from typing import TYPE_CHECKING

from ._content.content import Content
from ._content.entry import Entry
from ._content.mod import Mod
from ._diagnostics.findings import Diagnostic, Finding, Fix, LoadError, ModwrightError, Note, Refusal
from ._diagnostics.messages import Messages
from ._diagnostics.source import Place, SourceFile
from ._diagnostics.text import Text, render
from ._embedding.language import system_language
from ._load.discover import bundled_mods
from ._load.files import ModPath
from ._plugins.manager import Plugins
from ._plugins.registry import (
    BaseKeys,
    ContentKind,
    Loader,
    Subcommand,
    lazy_exports,
)
from ._vocabulary.game import Budget, Game
from ._vocabulary.terms import (
    EffectKind,
    Event,
    Fact,
    Lookalike,
    Operator,
    PeriodKind,
    Resource,
    Stat,
    Term,
    Trigger,
    Vocabulary,
)
from ._vocabulary.values import ValueType
from .hookspecs import hookimpl, hookspec
from .rules._host import Board, Category, Command, Facts, Firing, Host, RuntimeCommand, Tile

if TYPE_CHECKING:
    from ._content.model import Asset, Definition, Many, Model, Ref, Repeated, Table, empty_table
    from ._embedding.loading import load
    from ._embedding.reloader import Reloader
    from ._embedding.workspace import Workspace
    from ._load.history import Write
    from ._load.pipeline import Snapshot
    from ._load.settings import Setting
    from ._mods.change import ModChange
    from ._mods.listing import ListedMod, ModListing
    from ._mods.mod_list import ModList
    from ._plugins.imported import Imported, ImportedEntry, ImportRequest
    from ._schemas.making import model_schema, schemas
    from .game._allowance import Allowance, allowance
    from .rules._models import RuleSet
    from .rules._play.engine import Engine, EngineState
    from .rules._play.handlers import EffectError
    from .rules._play.params import Params
    from .rules._play.runtime import Runtime
    from .rules._trace import TraceLine

# Imported on first use: pydantic and the loader alone would double the start of a command that loads no mods.
_HOMES = {
    "._content.model": ("Asset", "Definition", "Many", "Model", "Ref", "Repeated", "Table", "empty_table"),
    "._embedding.loading": ("load",),
    "._embedding.reloader": ("Reloader",),
    "._embedding.workspace": ("Workspace",),
    "._load.history": ("Write",),
    "._load.pipeline": ("Snapshot",),
    "._load.settings": ("Setting",),
    "._mods.change": ("ModChange",),
    "._mods.listing": ("ListedMod", "ModListing"),
    "._mods.mod_list": ("ModList",),
    "._plugins.imported": ("Imported", "ImportedEntry", "ImportRequest"),
    ".game._allowance": ("Allowance", "allowance"),
    ".rules._models": ("RuleSet",),
    ".rules._play.engine": ("Engine", "EngineState"),
    ".rules._play.handlers": ("EffectError",),
    ".rules._play.params": ("Params",),
    "._schemas.making": ("model_schema", "schemas"),
    ".rules._play.runtime": ("Runtime",),
    ".rules._trace": ("TraceLine",),
}
__getattr__ = lazy_exports(__name__, _HOMES)

__all__ = [
    "Allowance",
    "Asset",
    "BaseKeys",
    "Board",
    "Budget",
    "Category",
    "Command",
    "Content",
    "ContentKind",
    "Definition",
    "Diagnostic",
    "EffectError",
    "EffectKind",
    "Engine",
    "EngineState",
    "Entry",
    "Event",
    "Fact",
    "Facts",
    "Finding",
    "Firing",
    "Fix",
    "Game",
    "Host",
    "ImportRequest",
    "Imported",
    "ImportedEntry",
    "ListedMod",
    "LoadError",
    "Loader",
    "Lookalike",
    "Many",
    "Messages",
    "Mod",
    "ModChange",
    "ModList",
    "ModListing",
    "ModPath",
    "Model",
    "ModwrightError",
    "Note",
    "Operator",
    "Params",
    "PeriodKind",
    "Place",
    "Plugins",
    "Ref",
    "Refusal",
    "Reloader",
    "Repeated",
    "Resource",
    "RuleSet",
    "Runtime",
    "RuntimeCommand",
    "Setting",
    "Snapshot",
    "SourceFile",
    "Stat",
    "Subcommand",
    "Table",
    "Term",
    "Text",
    "Tile",
    "TraceLine",
    "Trigger",
    "ValueType",
    "Vocabulary",
    "Workspace",
    "Write",
    "allowance",
    "bundled_mods",
    "empty_table",
    "hookimpl",
    "hookspec",
    "lazy_exports",
    "load",
    "model_schema",
    "render",
    "schemas",
    "system_language",
]
