"""Working out the parts of an expression that are known before play, such as those that read settings."""

from __future__ import annotations

from .operations import BINARY, UNARY
from .tree import Expr


def folded(expr: Expr) -> Expr:
    """An expression that means the same, with each operation on constants replaced by its result."""
    if not expr.args:
        return expr
    args = tuple(map(folded, expr.args))
    if expr.op == "if" and args[0].op == "const":
        return args[1] if args[0].value else args[2]
    if expr.op in ("and", "or"):
        return _folded_logic(expr, args)
    if expr.op != "test" and all(part.op in ("const", "list") for part in args):
        try:
            return Expr("const", (), _result(expr.op, args), expr.start, expr.end)
        except (TypeError, ZeroDivisionError):
            pass  # Not well typed, which is for the check to say.
    return _with_args(expr, args)


def _with_args(expr: Expr, args: tuple[Expr, ...]) -> Expr:
    return expr if args == expr.args else expr._replace(args=args)


def _result(op: str, args: tuple[Expr, ...]) -> object:
    value, *others = [part.value for part in args]
    if op in UNARY:
        return UNARY[op](value)
    for other in others:
        value = BINARY[op](value, other)
    return value


def _folded_logic(expr: Expr, args: tuple[Expr, ...]) -> Expr:
    deciding = expr.op == "or"
    for part in args:
        if part.op == "const" and part.value is deciding:
            return part
    left = tuple(part for part in args if part.op != "const") or args[:1]
    return left[0] if len(left) == 1 else _with_args(expr, left)
