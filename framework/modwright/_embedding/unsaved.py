"""Mods, and files of mods, that are not on the disk: an editor's unsaved text, or a tool's trial patch."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from .._load.discover import MANIFEST, Candidate
from .._load.files import is_clutter, with_texts
from .._load.parse import ParsedMod

OVERLAY = "modwright_overlay"


class UnsavedTexts:
    def __init__(self, overrides: Mapping[Any, str]) -> None:
        self._by_folder: dict[str, dict[str, str]] = {}
        """For each folder above a text, its path from there."""
        for path, text in overrides.items():
            file = Path(path).resolve()
            for folder in file.parents:
                below = self._by_folder.setdefault(os.path.normcase(folder), {})
                below[file.relative_to(folder).as_posix()] = text

    def applied_to(self, candidate: Candidate) -> Candidate:
        if not (self._by_folder and candidate.root and not candidate.root.archive):
            return candidate
        texts = self._by_folder.get(os.path.normcase(candidate.real_path), {})
        # An editor may hold a file that the loader would ignore on disk.
        texts = {name: text for name, text in texts.items() if not any(map(is_clutter, name.split("/")))}
        return replace(candidate, root=with_texts(candidate.root, texts)) if texts else candidate


def overlay_mod(texts: Mapping[str, str], mods: Mapping[str, ParsedMod]) -> Candidate:
    others = [f'{name} = "*"' for name, mod in mods.items() if mod.sound_manifest and name.isidentifier()]
    manifest = "\n".join([f'id = "{OVERLAY}"', 'version = "0"', "[optional]", *others])
    return Candidate(OVERLAY, with_texts(OVERLAY, {**texts, MANIFEST: manifest}))
