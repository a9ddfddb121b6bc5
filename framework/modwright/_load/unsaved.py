"""Mods, and files of mods, that are not on the disk: an editor's unsaved text, or a tool's trial patch."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from .discover import MANIFEST, Candidate
from .files import with_texts
from .parse import ParsedMod

OVERLAY = "modwright_overlay"


def unsaved(candidate: Candidate, overrides: Mapping[Any, str]) -> Candidate:
    if not (overrides and candidate.root and candidate.root.disk):
        return candidate
    folder = candidate.root.disk.resolve()
    files = {Path(path).resolve(): text for path, text in overrides.items()}
    texts = {
        file.relative_to(folder).as_posix(): text
        for file, text in files.items()
        if file.is_relative_to(folder)
    }
    return replace(candidate, root=with_texts(candidate.root, texts))


def overlay_mod(texts: Mapping[str, str], mods: Mapping[str, ParsedMod]) -> Candidate:
    others = [f'{name} = "*"' for name, mod in mods.items() if mod.sound_manifest and name.isidentifier()]
    manifest = "\n".join([f'id = "{OVERLAY}"', 'version = "0"', "[optional]", *others])
    return Candidate(OVERLAY, with_texts(OVERLAY, {**texts, MANIFEST: manifest}))
