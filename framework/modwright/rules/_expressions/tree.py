"""An expression, parsed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..._diagnostics.findings import ModwrightError
from ..._diagnostics.text import Text

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
KEYWORDS = frozenset({"and", "or", "not", "in", "if", "else", "true", "false"})
VARIABLES = ("fact", "counter", "setting", "count")
"""The leaves whose value is known only in play."""

LARGEST_VALUE = 2**53
"""Every engine that reads JSON holds whole numbers exactly up to here."""


class Expr(NamedTuple):
    """One node of an expression.

    Leaves have a `value`: `const` (a number, bool or word), `list` (a tuple of those), `fact`, `counter`,
    `setting` (a name) and `count` (a tag). The others have `args`: `+ - * / % neg`, the comparisons, `in`,
    `and or not`, `min max abs`, `if` (condition, then, else) and `test` (the plugin's operator in `value`).
    """

    op: str
    args: tuple[Expr, ...] = ()
    value: Any = None
    start: int = 0
    """Its first character in the text, from 0."""
    end: int = 0

    @property
    def key(self) -> str:
        """A variable as it is written: `hp`, `self.streak`, `setting.hard` or `count('fire')`."""
        if self.op == "fact":
            return str(self.value)
        if self.op == "count":
            return f"count({self.value!r})"
        return f"{'self' if self.op == 'counter' else 'setting'}.{self.value}"

    def walk(self) -> Iterator[Expr]:
        """This node and all below it, in the order written."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.args)

    def to_json(self) -> Any:
        """A constant as itself; any other node as a list that starts with its `op`."""
        if self.op == "const":
            return self.value
        if self.op == "list":
            return ["list", *self.value]
        head = [self.op] if self.value is None else [self.op, self.value]
        return head + [part.to_json() for part in self.args]


class ExpressionError(ModwrightError, ValueError):
    """A fault at a stretch of an expression. `key` and `values` are those of its message."""

    def __init__(self, key: str, start: int, end: int, **values: object) -> None:
        super().__init__(key, start, end)
        self.key, self.start, self.end = key, start, end
        self.values = values

    def __str__(self) -> str:
        from .._wording import messages

        message: Text = messages.finding(self.key, None, **self.values).message  # type: ignore[arg-type]
        return f"{message} (at character {self.start + 1})"
