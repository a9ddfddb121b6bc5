"""Reading the player's list: which mods are off, and their settings. No fault in it stops a load."""

from __future__ import annotations

import re
from codecs import BOM_UTF16_LE
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .._diagnostics.findings import Finding, Refusal
from .._diagnostics.messages import messages
from .._diagnostics.source import Place, SourceFile
from .._load.copies import Copies
from .._load.discover import Candidate, StrPath, is_content_name, real_path
from .._load.files import unreadable
from .._load.manifest import BASE
from .._load.validate import unknown_key, wrong_type
from .._toml.reading import parse, read_toml

LIST_FORMAT = 1
MAX_LIST_BYTES = 2**20
_HEADER = re.compile(r"\s*\[|[^=#]*\]")
# An inline table may run over several lines, up to the next header.
_LINE = re.compile(r"[^\r\n{#]*\{[^\[\]{}]*\}[^\r\n]*|[^\r\n]+")


@dataclass
class Choices:
    """What a list says."""

    path: Path
    data: dict[str, Any] = field(default_factory=dict)
    """The file's tables; of a damaged one, the lines that could be read."""
    is_damaged: bool = False
    is_newer: bool = False
    off: set[str] = field(default_factory=set)
    settings: dict[str, dict[str, object]] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)
    """Where each mod is named."""
    findings: list[Finding] = field(default_factory=list)
    """All warnings."""


def read_choices(path: StrPath) -> Choices:
    """A file that is not there yet holds no choices."""
    try:
        with Path(path).open("rb") as stream:
            return parse_choices(Path(path), stream.read(MAX_LIST_BYTES + 1))
    except FileNotFoundError:
        return Choices(Path(path))
    except OSError as error:
        finding = _as_warning(unreadable(Path(path).as_posix(), error))
        return Choices(Path(path), is_damaged=True, findings=[finding])


def parse_choices(path: Path, saved: bytes) -> Choices:
    choices, file = Choices(path), SourceFile(path.as_posix())
    faults: list[Finding] = []
    try:
        if len(saved) > MAX_LIST_BYTES:
            limit = MAX_LIST_BYTES // 2**20
            raise Refusal(messages.finding("limit-exceeded.file", file.whole(), limit=limit))
        file, choices.data = read_toml(saved, file.path)
        root = file.toml()
    except Refusal as refusal:
        faults += refusal.findings
        choices.is_damaged, root = True, file.whole()
        if len(saved) <= MAX_LIST_BYTES:
            # PowerShell's `>` writes UTF-16, and the repair must not drop every choice.
            encoding = "utf-16" if saved.startswith(BOM_UTF16_LE) else "utf-8-sig"
            choices.data = _salvage(saved.decode(encoding, "replace"))
    _take(choices, root, faults)
    choices.findings += map(_as_warning, faults)
    return choices


def _as_warning(fault: Finding) -> Finding:
    warning = messages.finding("bad-mod-list", fault.place, cause=fault.message, advice=fault.help)
    return replace(warning, notes=fault.notes)


def _salvage(text: str) -> dict[str, Any]:
    """Read each line alone, under its header, so that a damaged line costs only its own choice."""
    data: dict[str, Any] = {}
    table: dict[str, Any] | None = data
    for line in _LINE.findall(text):
        if _HEADER.match(line):
            # What stands under a damaged header must not pass for the previous mod's.
            table = _table_under(data, _read_alone(line))
        elif table is not None and "=" in line:
            _merge(table, _read_alone(line))
    return data


def _table_under(data: dict[str, Any], header: dict[str, Any]) -> dict[str, Any] | None:
    """The table that a header names, made if need be. None unless it is a plain, sound header."""
    if not header:
        return None
    while header:
        [(key, header)] = header.items()
        if not isinstance(header, dict):
            return None
        if not isinstance(data.get(key), dict):
            data[key] = {}
        data = data[key]
    return data


def _read_alone(text: str) -> dict[str, Any]:
    with suppress(Refusal):
        return parse(SourceFile("", text))
    return {}


def _merge(table: dict[str, Any], more: Mapping[str, Any]) -> None:
    for key, value in more.items():
        if isinstance(value, dict) and isinstance(table.get(key), dict):
            _merge(table[key], value)
        else:
            table[key] = value


def _take(choices: Choices, root: Place, faults: list[Finding]) -> None:
    version = choices.data.get("format")
    choices.is_newer = type(version) is int and version > LIST_FORMAT
    if choices.is_newer:
        choices.findings.append(messages.finding("bad-mod-list.newer", root.inside("format")))
    top = _sound_keys(choices.data, {"format": int, "mod": dict}, root, faults)
    mods = top.get("mod", {})
    for name, table in _sound_keys(mods, dict.fromkeys(mods, dict), root.inside("mod"), faults).items():
        place = choices.places[name] = root.inside("mod", name).key()
        own = _sound_keys(table, {"enabled": bool, "settings": dict}, place, faults)
        if own.get("enabled") is False and name == BASE:
            choices.findings.append(messages.finding("bad-mod-list.base", place.inside("enabled")))
        elif own.get("enabled") is False:
            choices.off.add(name)
        if own.get("settings"):
            choices.settings[name] = own["settings"]


def _sound_keys(
    table: Mapping[str, Any], types: Mapping[str, type], place: Place, faults: list[Finding]
) -> dict[str, Any]:
    nouns = {int: "integer", bool: "boolean", dict: "table"}
    sound = {}
    for key, value in table.items():
        if key not in types:
            faults.append(unknown_key(place.inside(key).key(), key, list(types)))
        elif type(value) is not types[key]:
            faults.append(wrong_type(place.inside(key), key, nouns[types[key]], value))
        else:
            sound[key] = value
    return sound


def without_list_folder(found: Sequence[Candidate], path: Path) -> list[Candidate]:
    """A folder that holds the list and no mod yet would look like a mod that lacks its manifest."""
    folder = real_path(path.parent)
    kept = []
    for candidate in found:
        is_folder = [finding.code for finding in candidate.findings] == ["missing-manifest"]
        if is_folder and candidate.real_path == folder:
            names = [each.name for each in Path(folder).iterdir() if is_content_name(each.name)]
            if names == [path.name]:
                continue
        kept.append(candidate)
    return kept


def leave_out(copies: Copies, choices: Choices) -> list[Finding]:
    """Take out the mods that are off, and those that need them. Returns the warnings."""
    warnings = list(choices.findings)
    for name, place in choices.places.items():
        if name not in copies.by_id and name.lower() in copies.by_id:
            warnings.append(messages.finding("bad-mod-list.case", place, name=name, meant=name.lower()))
    off = [mod for name in choices.off for mod in copies.by_id.get(name, ())]
    left, skipped = copies.choose(off)
    copies.by_id = {name: mods for name, mods in copies.by_id.items() if name in left}
    for finding in skipped:
        values: dict[str, Any] = dict(finding.message.values or {})
        is_direct = values["name"] in choices.off
        warnings.append(
            messages.finding("dependency-skipped.off", finding.place, **values) if is_direct else finding
        )
    return warnings
