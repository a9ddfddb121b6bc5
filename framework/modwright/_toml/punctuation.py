"""Retyping the punctuation of a file that was written with a Chinese input method on."""

from __future__ import annotations

import re
import unicodedata

_LOOKALIKES = dict(zip("“”‘’【】「」、。", '""\'\'[]"",.', strict=True))
_PIECE = re.compile(
    r"""
    (?P<kept>
        \"{3} (?:\\.?+|[^\\])*? (?:\"{3,5}|\Z) | '{3} .*? (?:'{3,5}|\Z)
        | "(?:\\[^\n]|[^"\\\n])*+" | '[^'\n]*+'
    )
    | [#＃] (?P<comment> [^\n]*+ )
    | [“”＂"] (?P<double> [^“”＂"\n]*+ ) [“”＂"]
    | 「 (?P<corner> [^「」"\n]*+ ) 」
    | [‘’＇'] (?P<single> [^‘’＇'\n]*+ ) [‘’＇']
    | (?P<stray> [“”＂"「‘’＇'\\] .* )
    | [^\x00-\x7f]
    """,
    re.VERBOSE | re.DOTALL,
)


def meant_by(character: str) -> str:
    """The character that was most likely meant, which is this one if there is no other."""
    return _LOOKALIKES.get(character) or unicodedata.normalize("NFKC", character)


def retyped(text: str) -> str:
    """The text with ASCII punctuation. What strings and comments say stays as it is."""
    return _PIECE.sub(_retyped_piece, text)


def _retyped_piece(piece: re.Match[str]) -> str:
    match piece.lastgroup:
        # After a loose quote or backslash, text cannot be told from structure.
        case "kept" | "stray":
            return piece[0]
        case "comment":
            return f"#{piece['comment']}"
        case "double" | "corner" as group:
            return f'"{piece[group]}"'
        case "single":
            return f"'{piece['single']}'"
    character = piece[0]
    if unicodedata.category(character) == "Cf":
        return ""
    # `2²` is not 22.
    is_wide = unicodedata.east_asian_width(character) == "F" or character.isspace()
    return meant_by(character) if is_wide or character in _LOOKALIKES else character
