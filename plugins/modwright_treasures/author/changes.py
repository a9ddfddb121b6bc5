"""Changes to treasures, as a player would put them. What they do is told by the text made from them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from modwright import Text
from modwright_author import Change, from_to

from ..model import TIERS, tier_name
from .wording import messages


def describe(old: Any, new: Any) -> Iterator[Change]:
    raised = TIERS.index(new.tier) > TIERS.index(old.tier)
    yield _change("tier", old, new, tier_name, "tier" if raised else "")
    yield _change("unlock", old, new, _unlock)


def _change(key: str, old: Any, new: Any, word: Callable[[Any], object], harm: str = "") -> Change:
    values = (getattr(model, key) for model in (old, new))
    text = from_to(_label(key), *(word(value) if value else None for value in values))
    return Change(key, text, breaks=messages.text(f"harm.{harm}") if harm else "")


def _unlock(unlock: Any) -> object:
    if unlock.keystones is not None:
        return messages.text("keystones", count=unlock.keystones)
    return [messages.text(f"counters.{name}", count=count) for name, count in unlock.requires.items()]


def _label(key: str) -> Text:
    return messages.text(f"labels.{key}")
