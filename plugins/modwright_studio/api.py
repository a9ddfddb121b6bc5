"""The server functions of a page."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from modwright import Content, ModList, Plugins, Refusal, Text, Workspace
from modwright.cli import LoadRequest

from .jobs import Jobs
from .wording import messages

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


class Studio(Protocol):
    """The first argument of every server function."""

    lang: str
    """The reader's language: `en` or `zh-CN`."""

    plugins: Plugins
    request: LoadRequest
    """The mods, base and plugins that the command line asked for."""
    samples: bool
    """Whether no path was given, so that the studio shows the bundled mods."""
    jobs: Jobs
    memory: dict[str, Any]
    """By a page's name: what it keeps until the studio stops."""

    def content(self) -> Content:
        """The mods as they are now, with broken ones skipped. Raises LoadError if base is broken."""

    def load(self, paths: Iterable[str | os.PathLike[str]], **options: Any) -> Content:
        """`modwright.load`, with the base, plugins, inputs and language of the studio."""

    def reloader(self, paths: Iterable[str | os.PathLike[str]]) -> Workspace:
        """Like `load`, for mods that are loaded again and again."""

    def mod_list(self) -> ModList:
        """The list that `--mod-list` named, with the studio's mods."""

    def given(self, name: str) -> tuple[str, ...]:
        """The values that the command line gave for an `Input`."""

    def parts(self, page: str) -> dict[str, Any]:
        """What each `Part` of a page offers, by name, in their order."""

    def revision(self) -> str:
        """A mark that changes whenever a file under the opened paths does."""

    def cached(self, name: str, make: Callable[[], T], *question: object) -> T:
        """What `make` gives, kept under a name until a file changes or the question does."""

    def can_write(self, path: str | os.PathLike[str] | None) -> bool:
        """Whether `writable` would accept the path."""

    def writable(self, path: str | os.PathLike[str]) -> Path:
        """The path, if it lies in what the studio was opened on and is no sample. Else raises Refusal."""


@dataclass(frozen=True)
class Download:
    """A result that the browser saves as a file. Make CSV with `modwright.files.csv_text`."""

    filename: str
    data: str | bytes
    _: KW_ONLY
    media_type: str = "text/csv"


class Api:
    """The functions that a page's script may call by name.

    Each takes a `Studio`, then named arguments that are checked against their annotations. It returns JSON
    data (a `Text`, a dataclass or a model may stand anywhere in it) or a `Download`. A `Refusal` or a
    `LoadError` is shown to the user.
    """

    def __init__(self) -> None:
        self._endpoints: dict[str, Endpoint] = {}

    def read(self, function: F) -> F:
        """Offer a function that changes nothing."""
        self._endpoints[function.__name__] = Endpoint(function, writes=False)
        return function

    def write(self, function: F) -> F:
        """Offer a function that changes files. Such functions run one at a time."""
        self._endpoints[function.__name__] = Endpoint(function, writes=True)
        return function


@dataclass
class Endpoint:
    function: Callable[..., Any]
    writes: bool

    def __call__(self, studio: Studio, arguments: object) -> object:
        try:
            checked = self._model.model_validate(arguments)
        except ValidationError as error:
            raise Refusal(*map(_complaint, error.errors()[:10])) from None
        return self.function(studio, **dict(checked))

    @cached_property
    def _model(self) -> type[BaseModel]:
        hints = get_type_hints(self.function, include_extras=True)
        fields: dict[str, Any] = {
            p.name: (hints.get(p.name, Any), ... if p.default is p.empty else p.default)
            for p in list(inspect.signature(self.function).parameters.values())[1:]
        }
        return create_model("Arguments", __config__=ConfigDict(extra="forbid"), **fields)


def _complaint(fault: Mapping[str, Any]) -> Text:
    bounds, name = fault.get("ctx", {}), ".".join(map(str, fault["loc"]))
    if fault["type"].startswith("int_"):
        return messages.text("argument.whole", name=name)
    if "ge" in bounds or "le" in bounds:
        return messages.text(f"argument.{'ge' if 'ge' in bounds else 'le'}", name=name, **bounds)
    return messages.text("argument.other", name=name, cause=fault["msg"])
