"""For a content kind that has on / when / do rules: their models, and checks against the vocabularies."""

from .._vocabulary.terms import LARGEST_NUMBER, Period
from ._conditions import Region, Spans, domain, union
from ._rules import Charges, Condition, Effect, Rule, completes
from ._suspects import suspected
from ._term_checks import Judge, TermChecker
from ._terms import UNLOCK_COUNTERS

__all__ = [
    "LARGEST_NUMBER",
    "UNLOCK_COUNTERS",
    "Charges",
    "Condition",
    "Effect",
    "Judge",
    "Period",
    "Region",
    "Rule",
    "Spans",
    "TermChecker",
    "completes",
    "domain",
    "suspected",
    "union",
]
