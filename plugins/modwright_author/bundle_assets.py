"""The assets of a bundle, which `build` copies into a folder beside it."""

from __future__ import annotations

import hashlib
import json
import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from modwright import Content, ModPath
from modwright.files import guard_inside, guard_output


def asset_table(content: Content) -> dict[str, dict[str, Any]]:
    """By full name: where each lies in the folder of assets, and what it holds."""
    table = {}
    for name, file in content.assets.items():
        with file.open("rb") as stream:
            digest = hashlib.sha256(stream.read()).hexdigest()
        table[name] = {"path": name.replace(":", "/", 1), "size": file.size, "sha256": digest}
    return table


class AssetFolder:
    """The folder beside a bundle. Only the files that the earlier bundle lists there are ours to replace."""

    def __init__(self, bundle: Path) -> None:
        self.path = bundle.with_suffix(".assets")
        self._earlier: dict[Path, str] = {}
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            listed = json.loads(bundle.read_bytes())["assets"].values()
            self._earlier = {self.path / each["path"]: each["sha256"] for each in listed}

    def plan(self, content: Content, table: dict[str, dict[str, Any]], force: bool) -> dict[Path, ModPath]:
        """The files to copy, by target. Raises Refusal if one would replace somebody's work."""
        copies = {}
        for name, listed in table.items():
            target = self.path / listed["path"]
            guard_inside(target, self.path.parent)
            guard_output(target, partial(_holds, {listed["sha256"], self._earlier.get(target)}), force=force)
            copies[target] = content.assets[name]
        return copies

    def git_settings(self, copies: dict[Path, ModPath]) -> dict[Path, str]:
        """An SVG is text, which git on Windows would check out with CRLF, and then its hash would not fit."""
        file = self.path / ".gitattributes"
        has_text = any(path.suffix.lower() == ".svg" for path in copies)
        return {file: "* -text\n"} if has_text and not os.path.lexists(file) else {}

    def remove_unused(self, copies: dict[Path, ModPath]) -> None:
        """Delete the earlier bundle's copies that this one lacks, unless they were edited."""
        # Where letter case is ignored, a renamed file is the very one that was just written.
        kept = {str(path).casefold() for path in copies}
        for path, digest in self._earlier.items():
            is_inside = path.resolve().is_relative_to(self.path.parent.resolve() / self.path.name)
            with suppress(OSError):
                if str(path).casefold() not in kept and is_inside and _holds({digest}, path):
                    path.unlink()


def _holds(digests: set[str | None], path: Path) -> bool:
    return hashlib.sha256(path.read_bytes()).hexdigest() in digests
