"""What definitions register with the kernel."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._diagnostics.messages import Messages
from ..hookspecs import hookimpl
from ._wording import messages

if TYPE_CHECKING:
    from .._content.content import Content


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_schemas(content: Content) -> dict[str, dict[str, Any]]:
    from .._schemas.making import model_schema
    from ._format import GameFile

    return {"game": {**model_schema(GameFile, content), "title": "Modwright game definition"}}
