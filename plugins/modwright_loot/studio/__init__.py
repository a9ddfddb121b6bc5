"""The Loot page: exact odds, a simulator, an item's sources and the class tree."""

from .question import Loot, Question, own_or_sample

__all__ = ["Loot", "Question", "own_or_sample"]
