"""What a release changes in play: what its entries do, and the bounds."""

from __future__ import annotations

from itertools import zip_longest
from typing import Any, NamedTuple

from modwright import Content, Entry, Text
from modwright.rules import bounds

from ..wording import messages
from .change import from_to


class RaisedBound(NamedTuple):
    """The most of an effect that any loadout can give in a period. None is no bound."""

    effect: str
    per: str
    old: int
    new: int | None
    loadout: tuple[str, ...]


def changed_sentences(old: Entry[Any], before: Content, new: Entry[Any], after: Content) -> list[Text]:
    """The sentences of the text made from an entry's rules that are not the same in both."""
    was, now = old.value.describe(old, before, after.lang), new.value.describe(new, after, after.lang)
    lost = [sentence for sentence in was if sentence not in now]
    gained = [sentence for sentence in now if sentence not in was]
    return [from_to(messages.text("labels.effect"), *pair) for pair in zip_longest(lost, gained)]


def raised_bounds(old: Content, new: Content) -> list[RaisedBound]:
    renames = new.vocabulary.renames
    before = {}
    for bound in bounds(old):
        effect = renames.get(("effects", bound.effect), bound.effect)
        before[effect, renames.get(("periods", bound.per), bound.per)] = bound.at_most
    raised = []
    for bound in bounds(new):
        was = before.get((bound.effect, bound.per), 0)
        if was is not None and (bound.at_most is None or bound.at_most > was):
            raised.append(RaisedBound(bound.effect, bound.per, was, bound.at_most, bound.loadout))
    return raised
