"""Modwright: load TOML mods, and prove that they keep the game's red lines.

A game needs `load`, `Content` and `Engine`. The rest is for plugins, as are the submodules.
"""

from typing import TYPE_CHECKING

from ._content import Content, Entry, Mod
from ._findings import Diagnostic, Finding, Fix, LoadError, Note, Refusal
from ._host import Board, Command, Facts, Firing, Host, Tile
from ._load.discover import bundled_mods
from ._load.files import ModPath
from ._load.history import Write
from ._load.pipeline import load
from ._messages import Messages
from ._model import Definition, Many, Model, Ref, Table, empty_table
from ._plugins import Plugins
from ._registry import ContentKind, Imported, ImportedEntry, ImportRequest, Loader, Subcommand, lazy_exports
from ._source import Place, SourceFile
from ._text import Text, render, system_language
from ._vocabulary import Category, EffectKind, Event, Fact, Operator, Resource, Term, Trigger, Vocabulary
from .hookspecs import hookimpl, hookspec

if TYPE_CHECKING:
    from ._compile import RuleSet
    from ._engine import Engine, EngineState
    from ._handlers import EffectError
    from ._params import Params
    from ._schema import model_schema, schemas
    from ._trace import TraceLine

# Checking mods needs none of these.
_HOMES = {
    "._compile": ("RuleSet",),
    "._engine": ("Engine", "EngineState"),
    "._handlers": ("EffectError",),
    "._params": ("Params",),
    "._schema": ("model_schema", "schemas"),
    "._trace": ("TraceLine",),
}
__getattr__ = lazy_exports(__name__, _HOMES)

__all__ = [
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
