"""Changing the names and ids in an expression's text, and nothing else of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from .tree import Expr

Edit = tuple[Expr, str]
"""A node, and the text to stand in its place."""


def rewritten(text: str, edits: Iterable[Edit]) -> str:
    # The middle of a chain of comparisons is in the tree twice. Of two edits to one node, the last counts.
    by_start = {node.start: (node.end, new) for node, new in edits}
    for start in sorted(by_start, reverse=True):
        end, new = by_start[start]
        text = text[:start] + new + text[end:]
    return text


def full_ids(
    tree: Expr,
    kind_of: Callable[[str], str],
    resolve: Callable[[str, str, Expr], str],
    settings: Mapping[str, object],
) -> Iterator[Edit]:
    """An edit for each id, quoted or a setting's value, that is compared with a variable which holds one.

    `kind_of(name)` is the content kind that a variable refers to, or empty. `resolve(kind, id, node)` gives
    the full id.
    """
    for node in tree.walk():
        if node.op not in ("==", "!=", "in"):
            continue
        for side, other in (node.args, node.args[::-1]):
            kinds = [kind_of(leaf.value) for leaf in _outcomes(other) if leaf.op == "fact"]
            kind = next(filter(None, kinds), "")
            for leaf in _outcomes(side) if kind else ():
                words = _words_of(leaf, settings)
                if words is not None:
                    quoted = ", ".join(_quoted(resolve(kind, word, leaf)) for word in words)
                    yield leaf, f"[{quoted}]" if leaf.op == "list" else quoted


def _words_of(leaf: Expr, settings: Mapping[str, object]) -> list[str] | None:
    """What a constant, a list or a setting stands for; None unless that is all words."""
    if leaf.op not in ("const", "list", "setting"):
        return None
    value = settings.get(leaf.value) if leaf.op == "setting" else leaf.value
    words: list[Any] = list(leaf.value) if leaf.op == "list" else [value]
    return words if all(isinstance(word, str) for word in words) else None


def setting_values(tree: Expr, values: Mapping[str, object]) -> Iterator[Edit]:
    """An edit that puts its value in the place of each setting that has one."""
    for node in tree.walk():
        if node.op == "setting" and node.value in values:
            value = values[node.value]
            yield node, _quoted(value) if isinstance(value, str) else str(value).lower()


def words_compared(tree: Expr) -> Iterator[tuple[str, object]]:
    """Each setting's name, with each constant that it is compared with."""
    for node in tree.walk():
        if node.op not in ("==", "!=", "in"):
            continue
        for side, other in (node.args, node.args[::-1]):
            if side.op == "setting" and other.op in ("const", "list"):
                for word in other.value if other.op == "list" else (other.value,):
                    yield side.value, word


def _outcomes(expr: Expr) -> list[Expr]:
    """What a side of a comparison can turn out to be."""
    return [*_outcomes(expr.args[1]), *_outcomes(expr.args[2])] if expr.op == "if" else [expr]


def _quoted(word: str) -> str:
    return f'"{word}"' if "'" in word else f"'{word}'"


def compared_ids(tree: Expr, kind_of: Callable[[str], str]) -> list[tuple[str, str, Expr]]:
    """The entries that an expression names: the kind, the id as written, and the node that holds it.

    `kind_of(name)` is the content kind that a fact or field refers to, or empty.
    """
    found = []

    def note(kind: str, name: str, node: Expr) -> str:
        found.append((kind, name, node))
        return name

    list(full_ids(tree, kind_of, note, settings={}))
    return found
