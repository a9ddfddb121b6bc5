"""The JSON Schema of a game's scenarios."""

from __future__ import annotations

from typing import Any

from modwright import Content, model_schema

from .keys import file_model
from .runner import player_of


def scenario_schema(content: Content) -> dict[str, Any]:
    return model_schema(file_model(player_of(content).keys), content) | {"title": "Modwright scenarios"}
