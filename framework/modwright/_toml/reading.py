"""Reading TOML. The parser is young, so the rest of the kernel reaches it only through here."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import toml_rs

from .._diagnostics.findings import Finding, Refusal
from .._diagnostics.messages import messages
from .._diagnostics.source import SourceFile
from .errors import syntax_errors
from .spans import STRINGS_AND_COMMENTS

MAX_FILE_BYTES = 16 * 2**20
MAX_NESTING = 32
MAX_PARTS = 4_000_000
_LONGEST_NUMBER = 200

_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789abcdefABCDEF_", b"0" * 22)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_NOT_KEY_MARKS = bytes(set(range(256)) - set(b".=,\n"))


def decode(data: bytes, path: str, mod: str | None = None, disk: Path | None = None) -> SourceFile:
    """Turn a TOML file's bytes into text, or raise Refusal."""
    try:
        return SourceFile(path, data.decode("utf-8").lstrip("\ufeff").replace("\r\n", "\n"), mod, disk)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode("utf-8-sig").split("\n")
        place = SourceFile(path, mod=mod).at(len(before), len(before[-1]) + 1)
        raise Refusal(messages.finding("not-utf8", place)) from None


def parse(file: SourceFile) -> dict[str, Any]:
    """Parse a file's text, or raise Refusal."""
    structure = STRINGS_AND_COMMENTS.sub("", file.text).encode()
    if b"0" * _LONGEST_NUMBER in structure.translate(_DIGITS_AS_ZEROS):
        start = file.text.encode().translate(_DIGITS_AS_ZEROS).find(b"0" * _LONGEST_NUMBER)
        line = file.text.encode().count(b"\n", 0, max(start, 0)) + 1
        raise Refusal(messages.finding("syntax-error.value", file.at(line)))
    if _has_too_many_parts(structure):
        raise Refusal(messages.finding("limit-exceeded.parts", file.whole(), limit=MAX_PARTS))
    if _nests_too_deep(structure):
        raise Refusal(messages.finding("limit-exceeded.nesting", file.whole(), limit=MAX_NESTING))
    try:
        return toml_rs.loads(file.text)
    except toml_rs.TOMLDecodeError as error:
        raise Refusal(*syntax_errors(file, error.pos, str(error).rpartition("\n")[2])) from None
    except ValueError:
        raise Refusal(messages.finding("syntax-error.value", file.whole())) from None


def read_toml(data: bytes, path: str, mod: str | None = None) -> tuple[SourceFile, dict[str, Any]]:
    """Read TOML that is not content, such as a scenario, under the same limits and messages."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(too_large(SourceFile(path, mod=mod)))
    file = decode(data, path, mod)
    return file, parse(file)


def too_large(file: SourceFile) -> Finding:
    return messages.finding("limit-exceeded.file", file.whole(), limit=MAX_FILE_BYTES // 2**20)


def _has_too_many_parts(structure: bytes) -> bool:
    """The parser takes up to 200 bytes for each, and ends the process if it runs out of memory."""
    return len(structure) > MAX_PARTS and sum(map(structure.count, b"\n=.,[{")) > MAX_PARTS


def _nests_too_deep(structure: bytes) -> bool:
    """The parser recurses without a limit, so deep input would take the whole process down."""
    if b"." * MAX_NESTING in structure.translate(None, _NOT_KEY_MARKS):
        return True
    brackets = structure.translate(None, _NOT_BRACKETS)
    for _ in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"{}").replace(b"{}", b"")
    return b"[]" in brackets or b"{}" in brackets or brackets.count(b"[") + brackets.count(b"{") > MAX_NESTING
