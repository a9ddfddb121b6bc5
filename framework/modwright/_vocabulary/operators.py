"""The comparisons that every game has."""

import operator
from collections.abc import Callable
from typing import Any

from .._diagnostics.messages import messages
from .terms import Operator


def _operator(name: str, test: Callable[[Any, Any], bool], **options: Any) -> Operator:
    return Operator(name, test, messages.text(f"operators.{name}"), **options)


OPERATORS = (
    _operator("==", operator.eq, numbers_only=False),
    _operator("!=", operator.ne, numbers_only=False),
    _operator("<", operator.lt),
    _operator("<=", operator.le),
    _operator(">", operator.gt),
    _operator(">=", operator.ge),
    _operator("in", lambda fact, values: fact in values, numbers_only=False, takes_list=True),
)
