"""The red lines that follow from what a talent's effect writes."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from modwright import Category, Finding, Place, Vocabulary
from modwright.rules import Judge
from modwright_treasures import red_line

from .wording import messages

_TREE_STATS = {"max_hp", "hit"}
_COMBAT = {Category.COMBAT_STAT, Category.COMBAT_RESOLUTION}
_FORGE_WORDS = r"(?i)atk|attack|armou?r|defen[cs]e|(^|_)(ac|def)($|_)|攻击|护甲"


def tree_line(word: str, categories: frozenset[Category]) -> Callable[[Place], Finding] | None:
    """The lines that hold on every node, for a word that is not an effect kind."""
    if "archetype" in word.lower():
        return _reporting("archetype-in-tree", word)
    if Category.COMBAT_STAT in categories and re.search(_FORGE_WORDS, word):
        return _reporting("tree-combat-stat", word)
    return red_line(word, categories - _COMBAT)


def judge(vocabulary: Vocabulary, stat_refusal: str | None) -> Judge:
    """The lines for one place in the tree. `stat_refusal` is the finding for health or accuracy there."""
    rule_keys = [name for name, kind in vocabulary.effects.items() if "fork" in kind.used_in]

    def judged(word: str, categories: frozenset[Category]) -> Callable[[Place], Finding] | None:
        kind = vocabulary.effects.get(word)
        if kind is None or "archetype" in word:
            return tree_line(word, categories)
        stats = {name for name in kind.writes if vocabulary.resources[name].category == Category.COMBAT_STAT}
        if stats - _TREE_STATS:
            return _reporting("tree-combat-stat", word)
        if stats and stat_refusal:
            return _reporting(stat_refusal, word, keys=rule_keys)
        return red_line(word, categories - _COMBAT)

    return judged


def _reporting(key: str, word: str, **values: Any) -> Callable[[Place], Finding]:
    return lambda place: messages.finding(key, place, name=word, **values)
