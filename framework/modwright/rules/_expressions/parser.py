"""From text to a tree. The grammar is a small part of Python's, with `true` and `false`."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ..._diagnostics.findings import Fix
from .spelling import is_invisible, respelt, spelling_of
from .tree import COMPARISONS, KEYWORDS, Expr, ExpressionError

MAX_LENGTH = 500
MAX_NESTING = 40

_TOKEN = re.compile(
    # Chinese is written without spaces, so its "and" and "or" end a word.
    r"""[^\W且或](?:[^\W且或]|\.)*|'[^'\n]*'|"[^"\n]*"|"""
    r"===?|!==?|[<>]=|=[<>]|<>|&&|\|\||\*\*|//|[^ \t\r\n]"
)
_NAME = re.compile(r"\w+(\.\w+)?")
_FUNCTIONS = ("min", "max", "abs", "count")
# What people look for, and the message that says how it is done here.
_MISSED_FUNCTIONS = {
    **dict.fromkeys(("random", "rand", "randint", "chance"), "random"),
    **dict.fromkeys(("has", "has_tag", "has_item", "equipped"), "has"),
}
_AFTER_A_VALUE = ("", ")", ",", "*", "/", "and", "or", "if", "else", *COMPARISONS)

# How tightly each operator binds.
_CHOICE, _OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN = range(8)
_BINDING = {
    "if": _CHOICE,
    "or": _OR,
    "and": _AND,
    **dict.fromkeys((*COMPARISONS, "in", "not"), _COMPARISON),
    **dict.fromkeys("+-", _SUM),
    **dict.fromkeys("*/%", _PRODUCT),
}


# Small, since the garbage collector visits every node that is kept.
@lru_cache(maxsize=512)
def parse(text: str) -> Expr:
    """The tree of an expression. Raises ExpressionError, which is a ValueError."""
    if len(text) > MAX_LENGTH:
        raise ExpressionError("invalid-expression.long", MAX_LENGTH, len(text), limit=MAX_LENGTH)
    try:
        return _tree(text)
    except ExpressionError as error:
        fixed = respelt(text)
        # Only a text that can be read is a certain fix.
        with suppress(ExpressionError):
            if fixed != text and len(fixed) <= MAX_LENGTH and _tree(fixed):
                error.values["fix"] = Fix(fixed)
        raise


def _tree(text: str) -> Expr:
    parser = _Parser(text)
    tree = parser.expression(_CHOICE)
    if parser.token:
        raise parser.unexpected()
    return tree


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.matches = _TOKEN.finditer(text)
        self.depth = 0
        self.token = ""
        """The next token; empty at the end."""
        self.start = self.end = 0
        self.last_end = 0
        self.advance()

    def advance(self) -> str:
        taken = self.token
        self.last_end = self.end
        match = next(self.matches, None)
        if match:
            self.token = match[0]
            self.start, self.end = match.span()
        else:
            self.token = ""
            self.start = self.end = len(self.text)
        return taken

    def expect(self, token: str) -> None:
        if self.token == token:
            self.advance()
        elif self.token:
            raise self.unexpected()
        else:
            raise self.error("missing", name=token)

    def error(self, variant: str, **values: object) -> ExpressionError:
        return ExpressionError(f"invalid-expression.{variant}", self.start, self.end, **values)

    def unexpected(self) -> ExpressionError:
        token = self.token
        if not token:
            return self.error("unfinished")
        if token in ("'", '"'):
            return self.error("quote")
        if token.isspace():
            return self.error("space")
        if is_invisible(token):
            return self.error("invisible", code=f"U+{ord(token):04X}")
        meant = spelling_of(token)
        if meant != token:
            return self.error("spelling" if token.isascii() else "wide", name=token, meant=meant)
        return self.error("unexpected", name=token)

    def expression(self, loosest: int) -> Expr:
        """An operand, and every operator after it that binds at least as tightly as `loosest`."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.error("deep", limit=MAX_NESTING)
        start = self.start
        left = self.operand(loosest)
        while _BINDING.get(self.token, -1) >= loosest:
            binding = _BINDING[self.token]
            if binding == _CHOICE:
                left = self.choice(left, start)
            elif binding == _COMPARISON:
                left = self.comparisons(left, start)
            else:
                op = self.advance()
                if op == "%" and self.token in _AFTER_A_VALUE:
                    raise ExpressionError("invalid-expression.percent", self.last_end - 1, self.last_end)
                right = self.expression(binding + 1)
                earlier = left.args if left.op == op and op in ("and", "or") else (left,)
                left = Expr(op, (*earlier, right), None, start, self.last_end)
        self.depth -= 1
        return left

    def choice(self, then: Expr, start: int) -> Expr:
        self.advance()
        condition = self.expression(_OR)
        self.expect("else")
        otherwise = self.expression(_CHOICE)
        return Expr("if", (condition, then, otherwise), None, start, self.last_end)

    def comparisons(self, left: Expr, start: int) -> Expr:
        """`a < b < c` means `a < b and b < c`."""
        links: list[Expr] = []
        while _BINDING.get(self.token) == _COMPARISON:
            # The middle is copied, so chains within chains would double the tree at each level.
            if links and any(node.op == "and" for node in left.walk()):
                raise self.error("chain")
            op = self.advance()
            if op == "not":
                self.expect("in")
            right = self.expression(_SUM)
            link = Expr("in" if op == "not" else op, (left, right), None, left.start, self.last_end)
            links.append(Expr("not", (link,), None, link.start, link.end) if op == "not" else link)
            left = right
        return links[0] if len(links) == 1 else Expr("and", tuple(links), None, start, self.last_end)

    def operand(self, loosest: int) -> Expr:
        token, start = self.token, self.start
        if token == "not" and loosest <= _NOT:
            self.advance()
            return Expr("not", (self.expression(_NOT),), None, start, self.last_end)
        if token in ("-", "+"):
            return self.signed()
        if token == "(":
            self.advance()
            inner = self.expression(_CHOICE)
            if self.token == ",":
                raise self.error("list")
            self.expect(")")
            return inner
        if token == "[":
            return Expr("list", (), self.constants(), start, self.last_end)
        if token in ("true", "false"):
            return self.leaf("const", token == "true")
        if len(token) > 1 and token[0] in "'\"":
            return self.leaf("const", token[1:-1])
        if token[:1].isascii() and token[:1].isdigit():
            if not (token.isascii() and token.isdigit()):
                raise self.error("number", name=token)
            return self.leaf("const", int(token))
        return self.name()

    def signed(self) -> Expr:
        start = self.start
        sign = self.advance()
        inner = self.expression(_SIGN)
        if sign == "+":
            return Expr("+", (Expr("const", (), 0, start, start + 1), inner), None, start, self.last_end)
        if inner.op == "const" and type(inner.value) is int:
            return Expr("const", (), -inner.value, start, self.last_end)
        return Expr("neg", (inner,), None, start, self.last_end)

    def leaf(self, op: str, value: object) -> Expr:
        leaf = Expr(op, (), value, self.start, self.end)
        self.advance()
        return leaf

    def name(self) -> Expr:
        token, start = self.token, self.start
        if token.lower() in KEYWORDS or token[:1].isdigit() or not _NAME.fullmatch(token):
            raise self.unexpected()
        owner, dot, name = token.partition(".")
        if dot and owner in ("self", "setting"):
            return self.leaf("counter" if owner == "self" else "setting", name)
        # A plugin's fact `acme:depth` is written `acme.depth`.
        fact = self.leaf("fact", token.replace(".", ":"))
        if self.token != "(":
            return fact
        if token not in _FUNCTIONS:
            missed = _MISSED_FUNCTIONS.get(token)
            key = f"invalid-expression.{missed or 'function'}"
            raise ExpressionError(key, fact.start, fact.end, name=token, near=() if missed else _FUNCTIONS)
        return self.call(token, start)

    def call(self, function: str, start: int) -> Expr:
        args = self.sequence(")")
        end = self.last_end
        if function == "count":
            if len(args) == 1 and args[0].op == "const" and isinstance(args[0].value, str):
                return Expr("count", (), args[0].value, start, end)
        elif len(args) == 1 if function == "abs" else len(args) > 1:
            return Expr(function, args, None, start, end)
        example = {"count": "count('fire')", "abs": "abs(a)"}.get(function, f"{function}(a, b)")
        raise ExpressionError("invalid-expression.arguments", start, end, name=function, example=example)

    def constants(self) -> tuple[Any, ...]:
        elements = self.sequence("]")
        for element in elements:
            if element.op != "const":
                raise ExpressionError("invalid-expression.element", element.start, element.end)
        return tuple(element.value for element in elements)

    def sequence(self, closer: str) -> tuple[Expr, ...]:
        self.advance()
        elements = []
        while self.token and self.token != closer:
            elements.append(self.expression(_CHOICE))
            if self.token != ",":
                break
            self.advance()
        self.expect(closer)
        return tuple(elements)
