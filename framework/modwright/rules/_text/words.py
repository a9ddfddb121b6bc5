"""One language's words: the catalogue's, and the game's own for its terms."""

from __future__ import annotations

import re
from collections import UserString
from collections.abc import Mapping, Sequence

from ..._content.content import Content
from ..._diagnostics.messages import Messages
from ..._diagnostics.text import message_language, render
from ..._vocabulary.values import ValueType

messages = Messages(__package__)

PLACEHOLDER = re.compile(r"\{([\w:]+)((?:\|[^{}|]*)*)\}")
"""`{amount}`, `{amount|card|cards}` or `{card_type|a card}`."""

# After one of these, an effect's amount reads best: `gain_block` is "gain 4 block".
_VERBS = frozenset(
    {"add", "apply", "deal", "discard", "draw", "gain", "give", "grant", "heal", "lose", "pay", "remove"}
    | {"restore", "spend", "steal", "take"}
)
_MOMENT = re.compile(r"(at|on|after|before|when|whenever|as|upon) .*|.*[时后前]", re.IGNORECASE | re.DOTALL)


def spoken(name: str) -> str:
    """A term's name as words, without a plugin's namespace."""
    return name.rpartition(":")[2].replace("_", " ").strip() or name


def is_moment(event_text: str) -> bool:
    """Whether it can open a sentence as it is ("at the end of each turn"), unlike "you lose HP"."""
    return bool(_MOMENT.fullmatch(event_text))


class Words:
    def __init__(self, content: Content, lang: str) -> None:
        self.content, self.vocabulary = content, content.vocabulary
        self.lang = lang
        self.is_english = message_language(lang) == "en"

    def say(self, key: str, /, **values: object) -> str:
        # A message shortens a long `str`, and a card must stay whole.
        whole = {name: UserString(str(value)) for name, value in values.items()}
        if values.get("period") == "天":
            # Chinese says 今天 and 明天, where other periods take 本 and 下.
            text = messages.text(key, **whole | {"period": UserString("\0")}).render(self.lang)
            return text.replace("本\0", "今天").replace("下\0", "明天").replace("\0", "天")
        return messages.text(key, **whole).render(self.lang)

    def sentence(self, text: str) -> str:
        return self.say("sentence", text=text[:1].upper() + text[1:] if self.is_english else text)

    def joined(self, key: str, parts: Sequence[str]) -> str:
        """The parts with one of the `join` texts between each two."""
        text = parts[0]
        for part in parts[1:]:
            text = self.say(f"join.{key}", first=text, second=part)
        return text

    def listed(self, last_key: str, parts: Sequence[str], key: str = "item") -> str:
        """As `joined`, with another word before the last: "a, b or c"."""
        if len(parts) == 1:
            return parts[0]
        return self.joined(last_key, [self.joined(key, parts[:-1]), parts[-1]])

    def ordinal(self, number: int) -> str:
        if 2 <= number <= 10:
            return self.say(f"ordinal.{number}")
        ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        return self.say(f"ordinal.{'th' if number % 100 in (11, 12, 13) else ending}", number=number)

    # The game's terms

    def own_text(self, term: object) -> str:
        """What the game calls a term; empty if it does not say."""
        text = getattr(term, "text", None)
        return render(text, self.lang).strip().rstrip(".。") if text else ""

    def noun(self, terms: Mapping[str, object], name: str) -> str:
        return self.own_text(terms.get(name)) or self.say("unworded.noun", name=spoken(name))

    def period(self, name: str) -> str:
        return self.noun(self.vocabulary.periods, name).removeprefix("每")

    def periods(self, name: str) -> str:
        """In the plural."""
        period = self.period(name)
        if not self.is_english:
            return period
        if re.search(r"[^aeiou]y$", period):
            return period[:-1] + "ies"
        return period + ("es" if period.endswith(("s", "x", "ch", "sh")) else "s")

    def event(self, name: str) -> str:
        """With its placeholders."""
        text = self.own_text(self.vocabulary.events.get(name))
        if text:
            return text
        for period in self.vocabulary.periods.values():
            if name == period.starts:
                return self.say("unworded.start", period=self.period(period.name))
        return self.say("unworded.event", name=spoken(name))

    def effect(self, name: str, has_amount: bool) -> str:
        """With its placeholders."""
        text = self.own_text(self.vocabulary.effects.get(name))
        if text:
            return text
        verb, _, rest = spoken(name).partition(" ")
        if not has_amount:
            return self.say("unworded.noun", name=spoken(name))
        if self.is_english and verb in _VERBS:
            return f"{verb} {{amount}} {rest}".strip()
        return self.say("unworded.effect", name=spoken(name), amount="{amount}")

    def value(self, value: object, value_type: ValueType | None) -> str:
        """A constant, as players know it: a word by its label, a reference by its entry's name."""
        if isinstance(value, list | tuple):
            items = [self.value(item, value_type) for item in value]
            return self.listed("last_item", items) if items else self.say("nothing")
        label = self.label(value, value_type)
        if label:
            return label
        if isinstance(value, bool):
            return self.say("yes" if value else "no")
        if not isinstance(value, str):
            return str(value)
        if value_type and value_type.ref:
            return self.content.text(value_type.ref, value, lang=self.lang)
        if value_type and value_type.kind == "words":
            return self.say("unworded.noun", name=spoken(value))
        return self.say("quoted", text=value)

    def label(self, value: object, value_type: ValueType | None) -> str:
        key = str(value).lower() if isinstance(value, bool) else str(value)
        label = value_type.labels.get(key) if value_type and value_type.labels else None
        return render(label, self.lang) if label else ""

    def tag(self, tag: str) -> str:
        """A game names its tags, in every language, by having a kind `tag` with an entry for each."""
        # An entry that is renamed goes on naming its tag.
        for entry_id in (*self.content.entries("tag"), *self.content.renames("tag")):
            if entry_id.partition(":")[2] == tag:
                return self.content.text("tag", entry_id, lang=self.lang)
        return self.say("unworded.noun", name=spoken(tag))
