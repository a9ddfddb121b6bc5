"""What else the removal of an entry touches: its mod's scenarios, and mods that are skipped for now."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from modwright import Diagnostic, LoadError, Mod, Refusal
from modwright.files import TomlEdits

from ..api import Studio


def remove_scenarios(files: TomlEdits, mod: Mod, spellings: set[str]) -> None:
    """Remove each scenario of the mod that names the entry, since it could no longer run."""
    for source in (mod.root / "tests").walk():
        if not (source.disk and source.name.lower().endswith(".toml")):
            continue
        # A file that cannot be read fails `modwright test` as it is.
        with suppress(Refusal):
            scenarios = files.file(source.disk).get(("scenario",))
            for name, scenario in scenarios.items() if isinstance(scenarios, dict) else ():
                if _names(scenario, spellings):
                    files.put(source.disk, ("scenario", name), None)


def _names(value: Any, spellings: set[str]) -> bool:
    if isinstance(value, dict):
        return any(_names(inner, spellings) for key, inner in value.items() if key not in ("name", "desc"))
    if isinstance(value, list):
        return any(_names(inner, spellings) for inner in value)
    # A step may be a sentence, such as "use sky_eye b2".
    return isinstance(value, str) and not spellings.isdisjoint(re.findall(r"[\w:]+", value))


def harm_to_skipped_mods(studio: Studio, files: TomlEdits) -> list[Diagnostic]:
    """The errors that these edits add to the mods which already have some."""

    def errors(unsaved: TomlEdits) -> list[Diagnostic]:
        try:
            studio.load(studio.request.mods, overrides={path: file.text for path, file in unsaved.items()})
        except LoadError as error:
            return [each for each in error.diagnostics if each.severity == "error"]
        return []

    if not studio.content().skipped:
        return []
    known = {(each.code, each.message) for each in errors(TomlEdits())}
    return [each for each in errors(files) if (each.code, each.message) not in known]
