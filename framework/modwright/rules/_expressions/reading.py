"""The tree of whatever a mod may write as a condition or a number."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .folding import folded
from .parser import parse
from .tree import COMPARISONS, Expr

if TYPE_CHECKING:
    from .._models import Condition


def condition(when: str | Sequence[Condition]) -> Expr | None:
    """The tree of a `when` in either form; None if it is empty, or is plainly true."""
    if isinstance(when, str):
        tree = folded(parse(when))
        return None if tree.op == "const" and tree.value is True else tree
    tests = tuple(map(tree_of_test, when))
    if len(tests) > 1:
        return Expr("and", tests)
    return tests[0] if tests else None


def number(value: int | str) -> Expr:
    """The tree of a number, or of an expression that stands for one."""
    return folded(parse(value)) if isinstance(value, str) else Expr("const", value=value)


def tree_of_test(test: Condition) -> Expr:
    fact, op, value = test.fact, test.op, test.value
    sides = (Expr("fact", value=fact), Expr("list" if isinstance(value, tuple) else "const", value=value))
    return Expr(op, sides) if op in (*COMPARISONS, "in") else Expr("test", sides, op)
