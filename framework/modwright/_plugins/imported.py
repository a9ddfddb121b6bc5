"""What a loader of outside tables is given, and what it answers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .._diagnostics.findings import Finding
from .._diagnostics.source import Place
from .._load.files import ModPath
from .._toml.spans import KeyPath
from .manager import Plugins


@dataclass(frozen=True, slots=True)
class ImportedEntry:
    """An entry made from an outside table. `id` has no mod prefix; `data` is shaped like its TOML."""

    kind: str
    id: str
    data: dict[str, Any]
    place: Place
    locate: Callable[[KeyPath], Place | None] | None = None
    """Finds the cell behind a path in `data`, for findings that are finer than the row."""


@dataclass(frozen=True)
class Imported:
    """What a loader read. `data` is its own, and comes back from `Content.imports`."""

    entries: Sequence[ImportedEntry] = ()
    findings: Sequence[Finding] = ()
    data: Any = None
    mod: str = ""
    """Filled in by the kernel."""


@dataclass(frozen=True)
class ImportRequest:
    """One `[[import]]` of a manifest."""

    mod: str
    path: ModPath
    place: Place
    plugins: Plugins
    below: Sequence[Imported] = ()
    """This loader's earlier imports in the mod and its dependencies, in load order."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """What the host passed as `load(options=…)`, such as the user's `--tables`."""
