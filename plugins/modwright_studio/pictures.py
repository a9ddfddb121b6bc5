"""Showing the pictures that content names."""

from __future__ import annotations

import base64
from typing import Any

from modwright import Content, Entry

_TYPES = {
    "png": "png",
    "jpg": "jpeg",
    "jpeg": "jpeg",
    "webp": "webp",
    "bmp": "bmp",
    "svg": "svg+xml",
}


def picture_of(content: Content, entry: Entry[Any]) -> str | None:
    """The first of an entry's own fields that names a picture."""
    for _, value in entry.value:
        if isinstance(value, str) and _suffix(value) in _TYPES and value in content.assets:
            return value
    return None


def data_url(content: Content, name: str) -> str | None:
    """For an `img` element alone, where an SVG can run no script. None if it is no picture."""
    file = content.asset(name)
    if _suffix(file.name) not in _TYPES:
        return None
    return f"data:image/{_TYPES[_suffix(file.name)]};base64,{base64.b64encode(file.read_bytes()).decode()}"


def _suffix(name: str) -> str:
    return name.rpartition(".")[2].lower()
