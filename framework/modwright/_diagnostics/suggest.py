"""Did you mean."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection

_MOST_COMPARED = 400
_OPERATOR_SPELLINGS = {
    "=": "==", "eq": "==", "===": "==", "<>": "!=", "ne": "!=", "≠": "!=", "lt": "<", "gt": ">",
    "=<": "<=", "le": "<=", "lte": "<=", "≤": "<=", "=>": ">=", "ge": ">=", "gte": ">=", "≥": ">=",
}  # fmt: skip


def nearest(word: str, candidates: Collection[str]) -> str | None:
    """The candidate that `word` most likely stands for."""
    from difflib import get_close_matches

    plain = _plain(word)[:200]
    by_plain = {_plain(candidate): candidate for candidate in sorted(candidates, reverse=True)}
    if plain in by_plain:
        return by_plain[plain]
    # A wrong or missing namespace: `ruby` for `gems:ruby`.
    bare = plain.rpartition(":")[2]
    same_name = [c for p, c in by_plain.items() if p.rpartition(":")[2] == bare]
    if same_name:
        return same_name[-1]
    if ":" not in plain:
        by_plain = {p.rpartition(":")[2]: candidate for p, candidate in by_plain.items()}
    pool = list(by_plain)
    if len(pool) > _MOST_COMPARED:
        pairs = {plain[i : i + 2] for i in range(len(plain))}
        pool = sorted(pool, key=lambda c: -sum(pair in c for pair in pairs))[:_MOST_COMPARED]
    close = get_close_matches(plain, pool, n=1, cutoff=0.7)
    # An abbreviation, either way: `description` and `desc`.
    close = close or [
        c for c in pool if min(len(c), len(plain)) > 3 and (c.startswith(plain) or plain.startswith(c))
    ]
    return by_plain[close[0]] if close else None


def certain(word: str, candidates: Collection[str]) -> str | None:
    """The only candidate that differs by case, separators, or one typo."""
    plain = _plain(word)
    same = [c for c in candidates if _plain(c) == plain]
    typos = same or [c for c in candidates if len(plain) > 3 and _is_one_typo(plain, _plain(c))]
    return typos[0] if len(typos) == 1 else None


def _plain(word: str) -> str:
    word = unicodedata.normalize("NFKC", word).casefold().strip()
    return _OPERATOR_SPELLINGS.get(word) or word.replace("_", "").replace("-", "").replace(" ", "")


def _is_one_typo(a: str, b: str) -> bool:
    """A letter dropped, added or swapped with its neighbour. A replaced letter may be another word."""
    at = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    swapped = a[at : at + 2] == b[at : at + 2][::-1] and a[at + 2 :] == b[at + 2 :]
    return swapped or a[at + 1 :] == b[at:] or a[at:] == b[at + 1 :]
