"""Modwright: load TOML mods, and prove that they keep the game's red lines.

A game needs `load`, `Content` and `Engine`. The rest is for plugins, as are the submodules.
"""

from typing import TYPE_CHECKING

from ._content.content import Content, Entry, Mod
from ._content.model import Definition, Many, Model, Ref, Table, empty_table
from ._diagnostics.findings import Diagnostic, Finding, Fix, LoadError, ModwrightError, Note, Refusal
from ._diagnostics.messages import Messages
from ._diagnostics.source import Place, SourceFile
from ._diagnostics.text import Text, render, system_language
from ._load.discover import bundled_mods
from ._load.files import ModPath
from ._load.history import Write
from ._load.pipeline import load
from ._plugins.manager import Plugins
from ._plugins.registry import (
    BaseKeys,
    ContentKind,
    Imported,
    ImportedEntry,
    ImportRequest,
    Loader,
    Subcommand,
    lazy_exports,
)
from ._vocabulary.terms import (
    Category,
    EffectKind,
    Event,
    Fact,
    Operator,
    Resource,
    Term,
    Trigger,
    Vocabulary,
)
from .hookspecs import hookimpl, hookspec
from .rules._host import Board, Command, Facts, Firing, Host, Tile

if TYPE_CHECKING:
    from ._content.schema import model_schema, schemas
    from .rules._compile import RuleSet
    from .rules._engine import Engine, EngineState
    from .rules._handlers import EffectError
    from .rules._params import Params
    from .rules._trace import TraceLine

# Checking mods needs none of these.
_HOMES = {
    ".rules._compile": ("RuleSet",),
    ".rules._engine": ("Engine", "EngineState"),
    ".rules._handlers": ("EffectError",),
    ".rules._params": ("Params",),
    "._content.schema": ("model_schema", "schemas"),
    ".rules._trace": ("TraceLine",),
}
__getattr__ = lazy_exports(__name__, _HOMES)

__all__ = [
    "BaseKeys",
    "Board",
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
    "Host",
    "ImportRequest",
    "Imported",
    "ImportedEntry",
    "LoadError",
    "Loader",
    "Many",
    "Messages",
    "Mod",
    "ModPath",
    "Model",
    "ModwrightError",
    "Note",
    "Operator",
    "Params",
    "Place",
    "Plugins",
    "Ref",
    "Refusal",
    "Resource",
    "RuleSet",
    "SourceFile",
    "Subcommand",
    "Table",
    "Term",
    "Text",
    "Tile",
    "TraceLine",
    "Trigger",
    "Vocabulary",
    "Write",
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
