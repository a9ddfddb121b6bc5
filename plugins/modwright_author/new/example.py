"""A first entry for any game, found by loading candidates until one keeps all of its red lines."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from modwright import Content, Diagnostic
from modwright.files import as_toml
from modwright.rules import Ruled

from .candidates import ASSET_FILES, ENTRY_ID, Behaviour, behaviours, field_tables

_MOST_TRIES = 25


class Example(NamedTuple):
    kind: str
    fields: Mapping[str, Any]
    behaviour: Behaviour | None
    """None for a kind that has no rules."""

    def template_values(self) -> dict[str, str]:
        keys = dict(self.behaviour.keys if self.behaviour else {})
        rules = keys.pop("rules", [])
        steps = self.behaviour.steps if self.behaviour else []
        header = f"\n[[{self.kind}.{ENTRY_ID}.rules]]\n"
        return {
            "kind": self.kind,
            "entry": ENTRY_ID,
            "keys": _lines({**self.fields, **keys}) + "".join(header + _lines(rule) for rule in rules),
            "steps": "".join(f"  {as_toml(step)},\n" for step in steps),
        }


def _lines(table: Mapping[str, Any]) -> str:
    return "".join(as_toml({key: value})[2:-2] + "\n" for key, value in table.items())


def find_example(content: Content, load_with: Callable[[Path], Content]) -> Example | None:
    """None if no kind can take another entry. `load_with` loads one more mod, and skips broken ones."""
    with tempfile.TemporaryDirectory() as scratch:
        judge = _Judge(Path(scratch), content, load_with)
        plain = None
        # The kind with the most entries is likely the one that modders come for.
        by_size = sorted(content.kinds, key=lambda kind: -len(content.entries(kind)))
        for kind in sorted(by_size, key=lambda kind: not _has_rules(content, kind)):
            if plain and not _has_rules(content, kind):
                break
            fields = _legal_fields(judge, kind, field_tables(content, kind))
            if fields is None:
                continue
            plain = plain or Example(kind, fields, None)
            for behaviour in behaviours(content) if _has_rules(content, kind) else ():
                if not judge.faults(kind, [fields | behaviour.keys]):
                    return Example(kind, fields, behaviour)
        return plain


def _has_rules(content: Content, kind: str) -> bool:
    model = content.plugins.model(kind)
    return model is not None and issubclass(model, Ruled)


def _legal_fields(judge: _Judge, kind: str, tables: list[dict[str, Any]]) -> dict[str, Any] | None:
    if not judge.faults(kind, tables[:1]):
        return tables[0]
    # One load sifts them all. A red line on a count may blame any of them, so each is then tried alone.
    blamed = {fault.line for fault in judge.faults(kind, tables)}
    lines = sorted(range(1, len(tables) + 1), key=lambda line: line in blamed)
    for line in lines[:_MOST_TRIES]:
        if not judge.faults(kind, [tables[line - 1]]):
            return tables[line - 1]
    return None


class _Judge:
    """Loads entries as a mod of their own."""

    def __init__(self, folder: Path, content: Content, load_with: Callable[[Path], Content]) -> None:
        self._folder, self._load_with = folder, load_with
        self._known = set(map(str, content.diagnostics))
        (folder / "mod.toml").write_text('id = "modwright_example"\nversion = "1.0.0"\n', "utf-8")
        for name, text in ASSET_FILES.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text, "utf-8")

    def faults(self, kind: str, entries: list[dict[str, Any]]) -> list[Diagnostic]:
        """The errors and warnings that these entries bring. The Nth entry stands on line N."""
        lines = [f"{kind}.e{index} = {as_toml(entry)}\n" for index, entry in enumerate(entries)]
        (self._folder / "content.toml").write_text("".join(lines), "utf-8")
        return [found for found in self._load_with(self._folder).diagnostics if str(found) not in self._known]
