"""The files of a new mod, for whatever game is at hand."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from modwright import Content
from modwright.cli import LoadRequest
from modwright.files import as_toml

from ..wording import messages
from .candidates import ASSET_FILES
from .example import find_example
from .scaffold import own_template, render_template

_GAME_CHECKOUT = ".game"
"""A dot-folder, so that its files are not read as the mod's."""


def game_values(content: Content, request: LoadRequest, lang: str) -> dict[str, str]:
    """The lines by which the manifest and the workflow name the game."""
    values = {"game_key": "", "game_checkout": "", "base_input": ""}
    if content.game:
        comment = messages.text("template.mod_game").render(lang)
        values["game_key"] = f"# {comment}\ngame = {as_toml(content.game.id)}\n"
    if isinstance(request.base, str):
        values["game_checkout"] = (
            f"\n      # {messages.text('template.checkout_game').render(lang)}\n"
            "      - uses: actions/checkout@v6\n"
            "        with:\n"
            f"          repository: {unknown_repository(content)}\n"
            f"          path: {_GAME_CHECKOUT}\n"
            "          persist-credentials: false"
        )
        base = f"{_GAME_CHECKOUT}/{_within_repository(Path(request.base))}".removesuffix("/.")
        values["base_input"] = f"          base: {as_toml(base)}\n"
    return values


def unknown_repository(content: Content) -> str:
    return f"OWNER_NAME/{content.game.id if content.game else 'game'}"


def _within_repository(base: Path) -> str:
    """Base's path in the game's repository; or in its folder, if that is no repository yet."""
    base = base.resolve()
    base = base.parent if base.name.lower() == "mod.toml" else base
    for marker in (".git", "modwright.toml"):
        for folder in (base, *base.parents):
            if (folder / marker).exists():
                return base.relative_to(folder).as_posix()
    return base.name


def offered_example(content: Content, name: str, values: Mapping[str, str], lang: str) -> dict[str, str]:
    """The example files that the game's plugins give for a template."""
    files: dict[str, str] = {}
    for template in content.plugins.gather("register_templates", content=content):
        if template.name == name:
            files |= render_template(template, values, lang)
    return files


def made_example(
    content: Content, request: LoadRequest, values: Mapping[str, str], lang: str
) -> dict[str, str]:
    """An example made from the game's definition; no files if none could be found."""
    example = find_example(content, lambda mod: request.load([mod], on_error="skip"))
    if example is None:
        return {}
    files = render_template(own_template("example"), {**values, **example.template_values()}, lang)
    if example.behaviour is None:
        del files["tests/content.toml"]
    return files | {name: text for name, text in ASSET_FILES.items() if name in files["content.toml"]}


def project_file(folder: Path, base: str, values: Mapping[str, str], lang: str) -> dict[str, str]:
    """A `modwright.toml` that leads from the mod to its game."""
    try:
        path = Path(os.path.relpath(Path(base).resolve(), folder.resolve()))
    except ValueError:  # They are on two drives.
        path = Path(base).resolve()
    return render_template(own_template("project"), {**values, "base": as_toml(path.as_posix())}, lang)
