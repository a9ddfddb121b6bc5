"""The server functions of a page."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from modwright import Refusal

from .wording import messages
from .workspace import Studio

if TYPE_CHECKING:
    from collections.abc import Iterator

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Download:
    """A result that the browser saves as a file. Make CSV with `modwright.csv_text`."""

    filename: str
    data: str | bytes
    media_type: str = "text/csv"


@dataclass
class Endpoint:
    function: Callable[..., Any]
    writes: bool

    def __call__(self, studio: Studio, arguments: Mapping[str, Any]) -> object:
        try:
            checked = self._model.model_validate(arguments)
        except ValidationError as error:
            raise Refusal(*_complaints(error)) from None
        return self.function(studio, **dict(checked))

    @cached_property
    def _model(self) -> type[BaseModel]:
        hints = get_type_hints(self.function, include_extras=True)
        fields: dict[str, Any] = {
            p.name: (hints.get(p.name, Any), ... if p.default is p.empty else p.default)
            for p in list(inspect.signature(self.function).parameters.values())[1:]
        }
        return create_model("Arguments", __config__=ConfigDict(extra="forbid"), **fields)


def _complaints(error: ValidationError) -> Iterator[Any]:
    for fault in error.errors():
        bounds = fault.get("ctx", {})
        name = ".".join(map(str, fault["loc"]))
        if fault["type"].startswith("int_"):
            yield messages.text("argument.whole", name=name)
        elif "ge" in bounds or "le" in bounds:
            yield messages.text(f"argument.{'ge' if 'ge' in bounds else 'le'}", name=name, **bounds)
        else:
            yield messages.text("argument.other", name=name, cause=fault["msg"])


class Api:
    """The functions that a page's script may call by name.

    Each takes a `Studio`, then named arguments that are checked against their annotations. It returns JSON
    data (a `Text`, a `Diagnostic`, a dataclass or a model may stand anywhere in it), a `Download` or a `Job`.
    `Refusal` and `LoadError` reach the script as an error with diagnostics.
    """

    def __init__(self) -> None:
        self._endpoints: dict[str, Endpoint] = {}

    def read(self, function: F) -> F:
        """Offer a function that changes nothing."""
        self._endpoints[function.__name__] = Endpoint(function, writes=False)
        return function

    def write(self, function: F) -> F:
        """Offer a function that changes files or starts a job. Calling it needs this run's token."""
        self._endpoints[function.__name__] = Endpoint(function, writes=True)
        return function
