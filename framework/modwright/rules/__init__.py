"""The rule language: its models, expressions and checks. For a content kind that has rules, and for tools."""

from typing import TYPE_CHECKING

from .._plugins.registry import lazy_exports

if TYPE_CHECKING:
    from .._content.descriptions import made_text
    from .._vocabulary.terms import COUNTER_EFFECTS
    from .._vocabulary.values import LARGEST_NUMBER
    from ._bounds.search import Bound, bounds
    from ._checks.checker import TermChecker
    from ._checks.words import Judge
    from ._expressions.intervals import Spans, union
    from ._expressions.parser import parse
    from ._expressions.ranges import Region, domain
    from ._expressions.reading import condition, number
    from ._expressions.rewriting import compared_ids
    from ._expressions.tree import Expr, ExpressionError
    from ._models import (
        Charges,
        Condition,
        Counter,
        Effect,
        Limit,
        Modifier,
        Period,
        Rule,
        Ruled,
        completes,
        ruled_kinds,
    )
    from ._names import argument_types
    from ._play.facts import check_facts
    from ._text.sentences import effect_sentence

# Content without rules needs none of these.
_HOMES = {
    ".._content.descriptions": ("made_text",),
    ".._vocabulary.terms": ("COUNTER_EFFECTS",),
    ".._vocabulary.values": ("LARGEST_NUMBER",),
    "._bounds.search": ("Bound", "bounds"),
    "._checks.checker": ("TermChecker",),
    "._checks.words": ("Judge",),
    "._expressions.intervals": ("Spans", "union"),
    "._expressions.parser": ("parse",),
    "._expressions.ranges": ("Region", "domain"),
    "._expressions.reading": ("condition", "number"),
    "._expressions.rewriting": ("compared_ids",),
    "._expressions.tree": ("Expr", "ExpressionError"),
    "._models": (
        *("Charges", "Condition", "Counter", "Effect", "Limit", "Modifier", "Period", "Rule", "Ruled"),
        *("completes", "ruled_kinds"),
    ),
    "._names": ("argument_types",),
    "._play.facts": ("check_facts",),
    "._text.sentences": ("effect_sentence",),
}
__getattr__ = lazy_exports(__name__, _HOMES)

__all__ = [
    "COUNTER_EFFECTS",
    "LARGEST_NUMBER",
    "Bound",
    "Charges",
    "Condition",
    "Counter",
    "Effect",
    "Expr",
    "ExpressionError",
    "Judge",
    "Limit",
    "Modifier",
    "Period",
    "Region",
    "Rule",
    "Ruled",
    "Spans",
    "TermChecker",
    "argument_types",
    "bounds",
    "check_facts",
    "compared_ids",
    "completes",
    "condition",
    "domain",
    "effect_sentence",
    "made_text",
    "number",
    "parse",
    "ruled_kinds",
    "union",
]
