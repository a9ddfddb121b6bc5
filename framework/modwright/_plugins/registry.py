"""What plugins hand to the kernel, other than terms.

Wherever a class or function is expected, `"package.module:name"` delays its import until it is used.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar, cast

from .._diagnostics.text import Text
from .._vocabulary.values import ValueType

if TYPE_CHECKING:
    import click

    from .._content.model import Definition
    from .imported import Imported, ImportRequest

T = TypeVar("T")


def resolve(target: T | str) -> T:
    if not isinstance(target, str):
        return target
    module, _, name = target.partition(":")
    return cast(T, getattr(import_module(module), name))


def lazy_exports(package: str, modules: Mapping[str, Sequence[str]]) -> Callable[[str], Any]:
    """A package `__getattr__` that imports each name on first use. Give the names by module."""
    homes = {name: module for module, names in modules.items() for name in names}

    def fetch(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value = getattr(import_module(homes[name], package), name)
        setattr(sys.modules[package], name, value)
        return value

    return fetch


@dataclass(frozen=True)
class ContentKind:
    """A top-level table that mods may write, and the model of its entries."""

    name: str
    model: type[Definition] | str
    _: KW_ONLY
    carried: int | None = None
    """For a kind that has rules: the most that a player holds at once, no two the same."""
    every_resets: str | None = None
    """The period by which its rules' `every` counts start again; never, if None."""
    fields: Mapping[str, ValueType] = field(default_factory=dict, hash=False)
    """For a kind of a game's definition: the fields that it declares."""
    summary: Text | str = ""
    text: Text | None = None
    """What players call one."""


@dataclass(frozen=True)
class BaseKeys:
    """The keys that a plugin reads from base's `[limits]`, `[ranges]` and `[choices]`."""

    limits: Sequence[str] = ()
    ranges: Sequence[str] = ()
    choices: Sequence[str] = ()


@dataclass(frozen=True)
class Subcommand:
    """A command of `modwright`: a click command or group."""

    name: str
    command: click.Command | str
    summary: Text | str = ""


@dataclass(frozen=True)
class Loader:
    """Turns a file or folder inside a mod into entries."""

    name: str
    load: Callable[[ImportRequest], Imported] | str
