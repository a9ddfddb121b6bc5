"""Modwright: load TOML mods, and prove that they keep the game's red lines.

A game needs `load`, `Content` and `Engine`. The rest is for plugins.
"""

from typing import TYPE_CHECKING

from ._conditions import Region, Spans, domain, region, union
from ._content import Content, Entry, Mod
from ._files import backup_path, csv_text, write_atomic
from ._findings import Diagnostic, Finding, Fix, LoadError, Note, Refusal, diagnose
from ._host import Board, Command, Facts, Firing, Host, Tile
from ._load.discover import bundled_mods
from ._load.files import ModPath
from ._load.history import Write
from ._load.pipeline import load
from ._load.validate import read_model, unknown_word, wrong_type
from ._messages import Messages
from ._model import Definition, Many, Model, Ref, Table, empty_table
from ._plugins import Plugins
from ._registry import ContentKind, Imported, ImportedEntry, ImportRequest, Loader, Subcommand, lazy_exports
from ._rules import Charges, Condition, Effect, Rule, completes
from ._source import Place, SourceFile
from ._suspects import suspected
from ._term_checks import Judge, TermChecker
from ._terms import UNLOCK_COUNTERS
from ._text import Text, as_toml, render, system_language
from ._toml import read_toml
from ._vocabulary import (
    LARGEST_NUMBER,
    Category,
    EffectKind,
    Event,
    Fact,
    Operator,
    Period,
    Resource,
    Term,
    Trigger,
    Vocabulary,
)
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
    "LARGEST_NUMBER",
    "UNLOCK_COUNTERS",
    "Board",
    "Category",
    "Charges",
    "Command",
    "Condition",
    "Content",
    "ContentKind",
    "Definition",
    "Diagnostic",
    "Effect",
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
    "Judge",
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
    "Period",
    "Place",
    "Plugins",
    "Ref",
    "Refusal",
    "Region",
    "Resource",
    "Rule",
    "RuleSet",
    "SourceFile",
    "Spans",
    "Subcommand",
    "Table",
    "Term",
    "TermChecker",
    "Text",
    "Tile",
    "TraceLine",
    "Trigger",
    "Vocabulary",
    "Write",
    "as_toml",
    "backup_path",
    "bundled_mods",
    "completes",
    "csv_text",
    "diagnose",
    "domain",
    "empty_table",
    "hookimpl",
    "hookspec",
    "lazy_exports",
    "load",
    "model_schema",
    "read_model",
    "read_toml",
    "region",
    "render",
    "schemas",
    "suspected",
    "system_language",
    "union",
    "unknown_word",
    "write_atomic",
    "wrong_type",
]
