"""Reading TOML. The parser is young, so the rest of the kernel reaches it only through here."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import toml_rs

from ._findings import Finding, Refusal
from ._messages import messages
from ._source import SourceFile
from ._toml_spans import STRING

MAX_FILE_BYTES = 16 * 2**20
MAX_NESTING = 32
_LONGEST_NUMBER = 200

# As the parser's lexer sees it, in invalid text too: a quote within a bare word starts no string.
_WORD_END = r".=,\[\]{} \t#\r\n"
_STRINGS_AND_COMMENTS = re.compile(
    rf"""(?=["'#])(?:#[^\r\n]*+|(?<=[^{_WORD_END}"'])[^{_WORD_END}]++|{STRING})"""
)
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789abcdefABCDEF_", b"0" * 22)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_NOT_KEY_MARKS = bytes(set(range(256)) - set(b".=,\n"))
_CHINESE_PUNCTUATION = dict(zip("“”‘’，＝［］【】｛｝＃。", "\"\"'',=[][]{}#.", strict=True))
_SYNTAX_CAUSES = {
    "duplicate key": "duplicate",
    "escaped value": "backslash",
    "unicode value": "backslash",
    "must be quoted": "unquoted",
    "invalid float": "unquoted",
    "invalid boolean": "unquoted",
    "unclosed": "unclosed",
    "invalid basic string": "unclosed",
    "invalid literal string": "unclosed",
    "missing comma": "comma",
    "unquoted key": "key",
}


def decode(data: bytes, path: str, mod: str | None = None, disk: Path | None = None) -> SourceFile:
    """Turn a TOML file's bytes into text, or raise Refusal."""
    try:
        return SourceFile(path, data.decode("utf-8-sig").replace("\r\n", "\n"), mod, disk)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode().split("\n")
        place = SourceFile(path, mod=mod).at(len(before), len(before[-1]) + 1)
        raise Refusal(messages.finding("not-utf8", place)) from None


def parse(file: SourceFile) -> dict[str, Any]:
    """Parse a file's text, or raise Refusal."""
    structure = _STRINGS_AND_COMMENTS.sub("", file.text.removeprefix("\ufeff")).encode()
    if b"0" * _LONGEST_NUMBER in structure.translate(_DIGITS_AS_ZEROS):
        start = file.text.encode().translate(_DIGITS_AS_ZEROS).find(b"0" * _LONGEST_NUMBER)
        line = file.text.encode().count(b"\n", 0, max(start, 0)) + 1
        raise Refusal(messages.finding("syntax-error.value", file.at(line)))
    if _nests_too_deep(structure):
        raise Refusal(messages.finding("limit-exceeded.nesting", file.whole(), limit=MAX_NESTING))
    try:
        return toml_rs.loads(file.text)
    except toml_rs.TOMLDecodeError as error:
        raise Refusal(_syntax_error(file, error)) from None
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


def _nests_too_deep(structure: bytes) -> bool:
    """The parser recurses without a limit, so deep input would take the whole process down."""
    if b"." * MAX_NESTING in structure.translate(None, _NOT_KEY_MARKS):
        return True
    brackets = structure.translate(None, _NOT_BRACKETS)
    for _ in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"{}").replace(b"{}", b"")
    return b"[]" in brackets or b"{}" in brackets or brackets.count(b"[") + brackets.count(b"{") > MAX_NESTING


def _syntax_error(file: SourceFile, error: toml_rs.TOMLDecodeError) -> Finding:
    # The error's own line and column are wrong after non-ASCII text; its byte offset is right.
    offset = len(file.text.encode()[: error.pos].decode(errors="ignore"))
    position = file._position(offset, offset + 1)
    line = file.line(position.line)
    structure = _STRINGS_AND_COMMENTS.sub(lambda match: " " * len(match[0]), line)
    for column, char in enumerate(structure, 1):
        if not char.isascii() and not char.isprintable():
            return messages.finding(
                "syntax-error.invisible", file.at(position.line, column), code=f"U+{ord(char):04X}"
            )
        if char in _CHINESE_PUNCTUATION:
            place = file.at(position.line, column)
            wanted = _CHINESE_PUNCTUATION[char]
            return messages.finding("syntax-error.punctuation", place, found=char, wanted=wanted)
    if slip := re.search(r"(?P<comment>//|^\s*;)|^\s*[\w.-]+\s*(?P<colon>[:：])", structure):
        place = file.at(position.line, slip.start(slip.lastgroup or 0) + 1)
        return messages.finding(f"syntax-error.{slip.lastgroup}", place)
    detail = str(error).rpartition("\n")[2]
    cause = next((f".{name}" for words, name in _SYNTAX_CAUSES.items() if words in detail), "")
    return messages.finding(f"syntax-error{cause}", file.at(*position), detail=detail)
