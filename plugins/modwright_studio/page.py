"""What a plugin adds to the studio: pages, parts of pages, and inputs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import importlib_resources

from modwright.files import read_toml

if TYPE_CHECKING:
    from .api import Api


@dataclass(frozen=True)
class Page:
    """A page at `/NAME`.

    Its `package` holds `static/page.js` and `messages/en.toml`, whose `[text]` table has a `title`.
    `static/page.css`, `static/icon.svg` and `messages/zh-CN.toml` are used if they are there.
    """

    name: str
    package: str
    _: KW_ONLY
    api: Api | str | None = None
    """Its server functions; `"package.module:name"` delays the import until one is called."""
    order: int = 100
    """Its place in the menu. The built-in pages have 10 to 60."""
    needs: tuple[str, ...] = ()
    """The plugins without which it is left out."""
    kinds: tuple[str, ...] = ()
    """The content kinds without which it is left out, as in a game that does not use their plugin."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9_-]*", self.name):
            raise ValueError(f"a page's name takes lower-case letters, digits, - and _, not {self.name!r}")
        for needed in ("static/page.js", "messages/en.toml"):
            if not (folder_of(self.package) / needed).is_file():
                raise ValueError(f"the page {self.name} has no {needed} in {self.package}")


@dataclass(frozen=True)
class Part:
    """Something that a plugin adds to another plugin's page, which says what it must be."""

    page: str
    name: str
    value: str
    """Where it is, as `"package.module:name"`. It is imported when the page asks for it."""
    _: KW_ONLY
    order: int = 100


@dataclass(frozen=True)
class Input:
    """A flag `--NAME` of `modwright studio`, whose values a page gets from `studio.given(NAME)`."""

    name: str
    metavar: str
    help: str
    _: KW_ONLY
    repeatable: bool = False
    is_path: bool = True
    """A path must exist, is watched for changes, and may be written to."""
    opens: str | None = None
    """The page that the studio starts on when this is given and no mods are."""
    loader: str | None = None
    """The table loader that gets the values as its option in every load."""
    watched: Callable[[Path], list[Path]] | None = None
    """Narrows a large folder to the parts worth watching."""


def folder_of(package: str) -> Path:
    return Path(str(importlib_resources.files(package)))


def wording(package: str, lang: str) -> dict[str, str]:
    """A package's `[text]` table by dotted key, in English where it has no translation."""
    texts: dict[str, str] = {}
    for tag in dict.fromkeys(("en", lang)):
        file = folder_of(package) / "messages" / f"{tag}.toml"
        if file.is_file():
            texts.update(_flattened(read_toml(file.read_bytes(), str(file))[1].get("text", {}), ""))
    return texts


def _flattened(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
