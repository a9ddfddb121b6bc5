"""`check --fix`: applying the mends that are certain.

tomlkit spells each new key and value, which then takes the old one's place in the text. Every other byte
stays; tomlkit's own documents cannot rename a key where it stands.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import tomlkit

from .._files import write_atomic
from .._findings import Diagnostic, Refusal
from .._load.discover import bundled_mods
from .._source import SourceFile
from .._suggest import certain
from .._text import as_toml
from .._toml import parse
from .._toml_spans import KeyPath, Range, _Scanner
from ._options import LoadRequest
from ._subject import Checked, check_mods, given_or_here, within

_MOST_PASSES = 10


@dataclass(frozen=True)
class Mend:
    """One change that was written."""

    code: str
    file: str
    line: int | None
    old: str
    new: str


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


def fix_mods(request: LoadRequest, paths: Sequence[str]) -> tuple[Checked, list[Mend]]:
    """Mend the mods under test until nothing certain is left: one mend often uncovers the next."""
    named_base = [request.base] if isinstance(request.base, str) else []
    is_own = within(given_or_here(paths) or [*request.mods, *named_base])
    is_bundled = within([] if named_base else [str(bundled_mods() / "base")])
    mends: list[Mend] = []
    checked = check_mods(request, paths)
    for _ in range(_MOST_PASSES):
        by_file: dict[SourceFile, list[Diagnostic]] = {}
        for found in checked.diagnostics:
            if found.fix and found.place and found.file and is_own(found.file) and not is_bundled(found.file):
                by_file.setdefault(found.place.file, []).append(found)
        made = [mend for file, faults in by_file.items() for mend in _fix_file(file, faults)]
        if not made:
            break
        mends += made
        checked = check_mods(request, paths)
    return checked, mends


def _fix_file(file: SourceFile, faults: list[Diagnostic]) -> list[Mend]:
    if not file.disk:
        return []
    raw = file.disk.read_bytes()
    text = raw.decode("utf-8-sig", errors="replace")
    if text.replace("\r\n", "\n") != file.text:
        return []  # Saved again since it was loaded.
    edits: dict[Range, str] = {}
    mends = []
    for mend, ranges in _plan(file, _KeyUses(text), faults):
        edits |= dict.fromkeys(ranges, mend.new)
        mends.append(mend)
    pieces, done = [], 0
    for (start, end), new in sorted(edits.items()):
        pieces += [text[done:start], new]
        done = end
    mended = "".join([*pieces, text[done:]])
    try:
        parse(SourceFile(file.path, mended))
    except Refusal:
        return []
    if mends:
        write_atomic(
            file.disk, (codecs.BOM_UTF8 if raw.startswith(codecs.BOM_UTF8) else b"") + mended.encode()
        )
    return mends


def _plan(file: SourceFile, scan: _KeyUses, faults: list[Diagnostic]) -> Iterator[tuple[Mend, list[Range]]]:
    data = parse(file)
    taken = set(scan.spans)
    seen = set()
    for fault in faults:
        assert fault.place and fault.fix
        path, on_key, new = fault.place.path, fault.place.on_key, fault.fix.value
        if not path or path not in scan.spans or (path, on_key) in seen:
            continue
        seen.add((path, on_key))
        if on_key:
            # In a patch, the key is a dotted path that ends in the misspelled word.
            head, dot, word = str(path[-1]).rpartition(".")
            renamed = f"{head}{dot}{new}"
            if not _stands_for(word, new) or (*path[:-1], renamed) in taken:
                continue
            taken.add((*path[:-1], renamed))
            ranges, spelled = scan.uses[path], tomlkit.key(renamed).as_string()
        elif (span := scan.spans[path].value) and _stands_for(_value_at(data, path), new):
            ranges, spelled = [span], tomlkit.item(new).as_string()
        else:
            continue
        old = scan.text[slice(*ranges[0])]
        if old.startswith("'") and re.fullmatch(r'"[^\'\\]*"', spelled):
            spelled = f"'{spelled[1:-1]}'"
        yield Mend(fault.code, file.path, fault.line, old, spelled), ranges


def _stands_for(old: object, new: object) -> bool:
    """A patch's place may hold an operand, or a table, rather than the value at fault."""
    if isinstance(new, str):
        return isinstance(old, str) and old != new and certain(old, [new]) == new
    if isinstance(old, str):
        return old.strip().lower().lstrip("0") == as_toml(new).lstrip("0")
    return isinstance(old, float) and old == new


def _value_at(data: Any, path: KeyPath) -> Any:
    return _value_at(data[path[0]], path[1:]) if path else data
