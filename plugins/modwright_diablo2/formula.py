"""The formulas of Resurrected's condition columns, in whole numbers. None is an unknown value."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from modwright import ModwrightError

from .table import divide

Value = int | None
Ask = Callable[[str, tuple[str, ...]], Value]
"""Answers a call about the game: `cond('Difficulty', hell)` is `ask("cond", ("difficulty", "hell"))`."""
Formula = Callable[[Ask], Value]

# The game's own limit, which also bounds how deep the parser recurses.
_LONGEST = 255
_TOKEN = re.compile(r"'[^']*'|\w+|[<>=!]=|\S", re.ASCII)
_WORD = re.compile(r"'[^']*'|\w+", re.ASCII)
_WORD_SIZE = 2**32


class FormulaError(ModwrightError, ValueError):
    """Its argument is the token that cannot stand there, or "" if the formula ends too soon."""


class _Operator(NamedTuple):
    precedence: int
    apply: Callable[[int, int], Value]


_OPERATORS = {
    "==": _Operator(1, operator.eq),
    "!=": _Operator(1, operator.ne),
    "<": _Operator(1, operator.lt),
    "<=": _Operator(1, operator.le),
    ">": _Operator(1, operator.gt),
    ">=": _Operator(1, operator.ge),
    "+": _Operator(2, operator.add),
    "-": _Operator(2, operator.sub),
    "*": _Operator(3, operator.mul),
    "/": _Operator(3, lambda left, right: divide(left, right) if right else None),
    "^": _Operator(4, lambda left, right: pow(left, right, _WORD_SIZE) if right >= 0 else None),
}
_FUNCTIONS: dict[str, Callable[[int, int], int]] = {"min": min, "max": max}


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """Raises FormulaError."""
    if len(text) > _LONGEST:
        raise FormulaError(text[_LONGEST:])
    parser = _Parser(text)
    formula = parser.choice()
    parser.expect("")
    return formula


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = ["", *reversed(_TOKEN.findall(text))]

    def expect(self, token: str) -> None:
        if not self._take(token):
            raise FormulaError(self._tokens[-1])

    def choice(self) -> Formula:
        test = self._operation(1)
        if not self._take("?"):
            return test
        then = self.choice()
        self.expect(":")
        return _choice(test, then, self.choice())

    def _take(self, token: str) -> bool:
        if self._tokens[-1] != token:
            return False
        self._tokens.pop()
        return True

    def _word(self) -> str:
        if not _WORD.fullmatch(self._tokens[-1]):
            raise FormulaError(self._tokens[-1])
        return self._tokens.pop().strip("'").lower()

    def _operation(self, least: int) -> Formula:
        left = self._operand()
        while self._tokens[-1] in _OPERATORS and _OPERATORS[self._tokens[-1]].precedence >= least:
            sign = self._tokens.pop()
            right = self._operation(_OPERATORS[sign].precedence + 1)
            left = _binary(_OPERATORS[sign].apply, left, right, is_product=sign == "*")
        return left

    def _operand(self) -> Formula:
        if self._take("-"):
            return _binary(operator.sub, lambda ask: 0, self._operand())
        if self._take("("):
            inner = self.choice()
            self.expect(")")
            return inner
        name = self._word()
        if name.isascii() and name.isdigit():
            return lambda ask: int(name)
        if not self._take("("):
            raise FormulaError(name)
        if name in (*_FUNCTIONS, "rand"):
            first = self.choice()
            self.expect(",")
            second = self.choice()
            self.expect(")")
            return _binary(_FUNCTIONS[name], first, second) if name in _FUNCTIONS else lambda ask: None
        words = [self._word()]
        while self._take(",") or self._take("."):
            words.append(self._word())
        self.expect(")")
        return lambda ask: ask(name, tuple(words))


def _binary(
    apply: Callable[[int, int], Value], left: Formula, right: Formula, *, is_product: bool = False
) -> Formula:
    def evaluate(ask: Ask) -> Value:
        first, second = left(ask), right(ask)
        if first is None or second is None:
            # `*` serves as "and", which one false side settles.
            return 0 if is_product and 0 in (first, second) else None
        value = apply(first, second)
        return None if value is None else (value + _WORD_SIZE // 2) % _WORD_SIZE - _WORD_SIZE // 2

    return evaluate


def _choice(test: Formula, then: Formula, otherwise: Formula) -> Formula:
    def evaluate(ask: Ask) -> Value:
        verdict = test(ask)
        if verdict is None:
            return None
        return then(ask) if verdict else otherwise(ask)

    return evaluate
