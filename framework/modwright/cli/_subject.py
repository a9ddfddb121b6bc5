"""Checking some mods (PATH) while others (`--mods`) only load beside them."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from .._content import Content, Mod
from .._findings import Diagnostic, LoadError
from .._load.discover import MANIFEST, discover
from .._load.files import is_clutter
from .._load.parse import parse_mod
from ._options import LoadRequest


@dataclass(frozen=True)
class Checked:
    """A load, as it concerns the mods under test."""

    content: Content | None
    """None if there are errors."""
    mods: tuple[Mod, ...]
    """The mods under test, in load order."""
    diagnostics: tuple[Diagnostic, ...]
    """Every error, and the warnings that involve a mod under test."""
    allowed: tuple[Diagnostic, ...]
    hidden: int
    """The number of warnings that involve only other mods."""


def check_mods(request: LoadRequest, paths: Sequence[str] = ()) -> Checked:
    """Load `paths` with the request's mods. A mod in `paths` takes the place of another copy in those.

    With no paths it is the working folder if that is a mod, and otherwise every mod is under test.
    """
    paths = given_or_here(paths)
    is_own = within(paths) if paths else lambda file: True
    outcome = _load(request, paths)
    if paths and request.mods and any(d.code == "duplicate-mod" for d in outcome.diagnostics):
        outcome = _load(_without_copies(request, paths), paths)

    def concerns(diagnostic: Diagnostic) -> bool:
        files = [part.file for part in (diagnostic, *diagnostic.notes) if part.file]
        return diagnostic.severity == "error" or not files or any(map(is_own, files))

    content = outcome if isinstance(outcome, Content) else None
    mods = tuple(mod for mod in content.mods.values() if is_own(str(mod.root))) if content else ()
    shown = tuple(filter(concerns, outcome.diagnostics))
    allowed = tuple(filter(concerns, outcome.allowed))
    return Checked(content, mods, shown, allowed, len(outcome.diagnostics) - len(shown))


def given_or_here(paths: Sequence[str]) -> Sequence[str]:
    return paths or (["."] if Path(MANIFEST).is_file() else [])


def mod_root(path: str) -> Path:
    """A manifest stands for its folder."""
    return Path(path).parent if Path(path).name.lower() == MANIFEST else Path(path)


def within(paths: Sequence[str]) -> Callable[[str], bool]:
    """A test of whether a file lies under one of the paths, by either spelling of a link."""
    spellings = (os.path.abspath, os.path.realpath)
    roots = [(spell, spell(mod_root(path))) for path in paths for spell in spellings]
    return cache(lambda file: any(_is_found_from(root, Path(spell(file))) for spell, root in roots))


def _is_found_from(root: str, file: Path) -> bool:
    # A project often holds its virtual environment, and with it the bundled base.
    return file.is_relative_to(root) and not any(
        is_clutter(part) or part == "site-packages" for part in file.relative_to(root).parts
    )


def _load(request: LoadRequest, paths: Sequence[str]) -> Content | LoadError:
    try:
        return request.load(paths)
    except LoadError as error:
        return error


def _without_copies(request: LoadRequest, paths: Sequence[str]) -> LoadRequest:
    own = {parse_mod(found).id for found in discover(paths)}
    others = [found for found in discover(request.mods) if parse_mod(found).id not in own]
    kept = (str(found.root.archive) if found.root and found.root.archive else found.path for found in others)
    return replace(request, mods=tuple(kept))
