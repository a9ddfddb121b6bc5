"""The sentences of a card that tell of parameters, the target and charges."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from modwright import Content, render
from modwright.rules import effect_sentence

from .model import Treasure, window
from .wording import messages

_REWARDS = ("gold", "heal", "keystone", "attack", "armor")


def keyed_sentences(table: Mapping[str, Any], content: Content, lang: str) -> list[str]:
    """What a table of effects and their values does, such as `params` or a fork side's `effects`."""
    sentences = []
    for name, value in table.items():
        if isinstance(value, Mapping):
            for key, percent in value.items():
                label = messages.text(f"rewards.{key}").render(lang) if key in _REWARDS else key
                sentences.append(effect_sentence(content, name, {"key": label, "amount": percent}, lang))
        elif value:
            sentences.append(effect_sentence(content, name, {} if value is True else {"amount": value}, lang))
    return sentences


def limit_sentences(item: Treasure, content: Content, lang: str) -> list[str]:
    vocabulary, texts = content.vocabulary, []
    size = window(item, vocabulary)
    if size:
        key = "card.one_tile" if size == (1, 1) else "card.window"
        texts.append(messages.text(key, width=size[0], height=size[1]))
    else:
        kinds = [vocabulary.effects.get(effect.effect) for rule in item.rules for effect in rule.do]
        if any(kind and kind.spatial for kind in kinds):
            texts.append(messages.text("card.whole_board"))
    if item.charges and item.rules:
        period = render(vocabulary.periods[item.charges.per].text, lang)
        key = "card.one_charge" if item.charges.count == 1 else "card.charges"
        texts.append(messages.text(key, count=item.charges.count, period=period))
    return [text.render(lang) for text in texts]
