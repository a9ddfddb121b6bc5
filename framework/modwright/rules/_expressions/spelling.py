"""What an expression is meant to say where it has another language's operators, or Chinese punctuation."""

from __future__ import annotations

import re
import unicodedata

from .tree import KEYWORDS

# What people write from habit, and how it is written here.
_SPELLINGS = {
    "=": "==",
    "===": "==",
    "is": "==",
    "!==": "!=",
    "<>": "!=",
    "=>": ">=",
    "=<": "<=",
    "&&": "and",
    "&": "and",
    "||": "or",
    "|": "or",
    "!": "not",
    "//": "/",
    "?": "A if C else B",
    "≠": "!=",
    **dict.fromkeys("≥≧⩾", ">="),
    **dict.fromkeys("≤≦⩽", "<="),
    "×": "*",
    "÷": "/",
    **dict.fromkeys("−–—", "-"),
    "。": ".",
    "、": ",",
    "【": "[",
    "】": "]",
    **dict.fromkeys("‘’“”「」`", "'"),
    "且": "and",
    "或": "or",
}
# These may mean something else, or bind differently.
_UNCERTAIN = ("is", "&", "|", "!", "?")
_QUOTED = r"""('[^'\n]*'|"[^"\n]*"|[‘“「][^‘’“”「」'\n]*[’”」])"""
_WORD_OR_SIGNS = r"[A-Za-z0-9_.]+|[=!<>]+|&&|\|\||//|\S"


def spelling_of(token: str) -> str:
    """How an expression spells a token; the token itself if there is no other way."""
    plain = unicodedata.normalize("NFKC", token)
    meant = _SPELLINGS.get(token) or _SPELLINGS.get(plain) or plain
    if meant.lower() in KEYWORDS:
        return meant.lower()
    return meant if meant.isascii() else token


def is_invisible(token: str) -> bool:
    """Whether it is a mark such as the zero-width space, which comes with text copied from a web page."""
    return len(token) == 1 and unicodedata.category(token) == "Cf"


def respelt(text: str) -> str:
    """The text with each spelling fixed that is certain. Quoted words stay as they are."""
    parts = re.split(_QUOTED, text)
    for index, part in enumerate(parts):
        if index % 2 == 0:
            narrow = "".join(map(_narrow, part))
            parts[index] = re.sub(_WORD_OR_SIGNS, _fixed, narrow)
        elif not part[0].isascii():
            parts[index] = f"'{part[1:-1]}'"
    return "".join(parts)


def _narrow(character: str) -> str:
    """Only full-width forms, spaces and invisible marks: `2²` is not 22."""
    if is_invisible(character):
        return ""
    is_wide = unicodedata.east_asian_width(character) == "F" or character.isspace()
    return unicodedata.normalize("NFKC", character) if is_wide else character


def _fixed(found: re.Match[str]) -> str:
    token = found[0]
    if token in _UNCERTAIN or not (token in _SPELLINGS or token.lower() in KEYWORDS):
        return token
    meant = spelling_of(token)
    if token in ("&&", "||", "且", "或"):
        before = "" if found.string[: found.start()].endswith(" ") else " "
        after = "" if found.string[found.end() :].startswith(" ") else " "
        return before + meant + after
    return meant
