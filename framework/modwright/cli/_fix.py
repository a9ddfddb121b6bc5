"""`check --fix`: applying the mends that are certain.

tomlkit spells each new key and value, which then takes the old one's place in the text. Every other byte
stays; tomlkit's own documents cannot rename a key where it stands.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tomlkit

from .._diagnostics.findings import Diagnostic, Refusal
from .._diagnostics.source import SourceFile
from .._diagnostics.suggest import certain
from .._diagnostics.text import as_toml
from .._load.discover import bundled_mods
from .._toml.reading import parse
from .._toml.spans import KeyPath, Range, _Scanner
from ..files import edit_lock, write_atomic
from ._options import language
from ._subject import Report, Subject

_MOST_PASSES = 10


@dataclass(frozen=True)
class Mend:
    """One change to a file."""

    code: str
    file: str
    line: int | None
    old: str
    new: str


class _Draft:
    """A file's text with the mends so far."""

    def __init__(self, path: Path) -> None:
        self.original = path.read_bytes()
        self.text = self.original.decode("utf-8-sig", errors="replace")
        self.mends: list[Mend] = []

    def save(self, path: Path) -> bool:
        """Write the text, unless the file was saved again meanwhile."""
        bom = codecs.BOM_UTF8 if self.original.startswith(codecs.BOM_UTF8) else b""
        with edit_lock(path):
            if path.read_bytes() != self.original:
                return False
            write_atomic(path, bom + self.text.encode())
        return True

    def mend(self, file: SourceFile, faults: list[Diagnostic]) -> bool:
        """Apply the mends of the faults that were found in `file`, and return whether there were any."""
        if self.text.replace("\r\n", "\n") != file.text:
            return False  # Saved again since it was loaded.
        planned = list(_plan(file, _KeyUses(self.text), faults))
        edits = {span: mend.new for mend, spans in planned for span in spans}
        pieces, done = [], 0
        for (start, end), new in sorted(edits.items()):
            pieces += [self.text[done:start], new]
            done = end
        mended = "".join([*pieces, self.text[done:]])
        try:
            parse(SourceFile(file.path, mended))
        except Refusal:
            return False
        self.text = mended
        self.mends += (mend for mend, _ in planned)
        return bool(planned)


class _KeyUses(_Scanner):
    """Finds every spelling of each key, since one table's name may stand in many headers."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.uses: dict[KeyPath, list[Range]] = {}
        self.document()

    def dotted_key(self, path: KeyPath) -> tuple[KeyPath, Range]:
        start = self.at
        full, last = super().dotted_key(path)
        depths = [index + 1 for index in range(len(path), len(full)) if isinstance(full[index], str)]
        for depth, match in zip(depths, self.key.finditer(self.text, start, self.at), strict=True):
            self.uses.setdefault(full[:depth], []).append(match.span(1))
        return full, last


def fix_mods(subject: Subject, report: Report, dry_run: bool) -> tuple[Report, list[Mend]]:
    """Returns the mends, and the report on the files as they are now on the disk."""
    drafts = _drafts(subject, report)
    mends: list[Mend] = []
    refusals: list[Diagnostic] = []
    for path, draft in drafts.items():
        try:
            if dry_run or draft.save(path):
                mends += draft.mends
        except Refusal as refusal:
            refusals += refusal.diagnostics(language())
    if mends and not dry_run:
        report = subject.check()
    return replace(report, diagnostics=report.diagnostics + refusals), mends


def count_mendable(subject: Subject, report: Report) -> int:
    """How many of the reported faults `fix_mods` would mend."""
    drafts: dict[Path, _Draft] = {}
    _mend_once(subject, report, drafts)
    return sum(len(draft.mends) for draft in drafts.values())


def _drafts(subject: Subject, report: Report) -> dict[Path, _Draft]:
    """Mend in memory until nothing certain is left, since one mend often uncovers the next."""
    drafts: dict[Path, _Draft] = {}
    for _ in range(_MOST_PASSES):
        if not _mend_once(subject, report, drafts):
            break
        report = subject.check(unsaved={path: draft.text for path, draft in drafts.items()})
    return drafts


def _mend_once(subject: Subject, report: Report, drafts: dict[Path, _Draft]) -> bool:
    by_file: dict[SourceFile, list[Diagnostic]] = {}
    for found in report.diagnostics:
        if found._fix and found.place and found.file and subject.owns(found.file):
            by_file.setdefault(found.place.file, []).append(found)
    bundled = None if isinstance(subject.request.base, str) else (bundled_mods() / "base").resolve()
    progress = False
    for file, faults in by_file.items():
        if not file.disk or bundled in file.disk.resolve().parents:
            continue
        if (draft := drafts.get(file.disk) or _Draft(file.disk)).mend(file, faults):
            drafts[file.disk], progress = draft, True
    return progress


def _plan(file: SourceFile, scan: _KeyUses, faults: list[Diagnostic]) -> Iterator[tuple[Mend, list[Range]]]:
    data = parse(file)
    taken = set(scan.spans)
    seen = set()
    for fault in faults:
        assert fault.place and fault._fix
        path, on_key, new = fault.place.path, fault.place._on_key, fault._fix.value
        if not path or path not in scan.spans or (path, on_key) in seen:
            continue
        seen.add((path, on_key))
        if on_key:
            renamed = _respelled(str(path[-1]), new)
            if not renamed or (*path[:-1], renamed) in taken:
                continue
            taken.add((*path[:-1], renamed))
            ranges, spelled = scan.uses[path], tomlkit.key(renamed).as_string()
        elif (span := scan.spans[path].value) and new == [_value_at(data, path)]:
            ranges, spelled = [span], f"[{scan.text[slice(*span)]}]"
        elif span and _stands_for(_value_at(data, path), new):
            ranges, spelled = [span], tomlkit.item(new).as_string()
        else:
            continue
        old = scan.text[slice(*ranges[0])]
        if old.startswith("'") and re.fullmatch(r'"[^\'\\]*"', spelled):
            spelled = f"'{spelled[1:-1]}'"
        yield Mend(fault.code, file.path, fault.line, old, spelled), ranges


def _respelled(key: str, new: object) -> str | None:
    """In a patch the key is a path, any step of which may be the misspelled word."""
    steps = re.finditer(r"\[.*?]|[^.\[]+", key)
    slips = [step for step in steps if not step[0].startswith("[") and _stands_for(step[0], new)]
    return f"{key[: slips[0].start()]}{new}{key[slips[0].end() :]}" if len(slips) == 1 else None


def _stands_for(old: object, new: object) -> bool:
    """A patch's place may hold an operand, or a table, rather than the value at fault."""
    if isinstance(new, str):
        return isinstance(old, str) and old != new and certain(old, [new]) == new
    if isinstance(old, str):
        text = old.strip().lower()
        return (str(int(text)) if re.fullmatch(r"-?\d{1,18}", text) else text) == as_toml(new)
    return isinstance(old, float) and old == new


def _value_at(data: Any, path: KeyPath) -> Any:
    return _value_at(data[path[0]], path[1:]) if path else data
