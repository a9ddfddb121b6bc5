"""Single words and numbers: the checks that rules, modifiers and keyed effects share."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from ..._content.content import Content
from ..._content.entry import Entry
from ..._diagnostics.findings import Finding
from ..._diagnostics.source import Place
from ..._diagnostics.suggest import certain
from ..._diagnostics.text import as_toml
from ..._load.validate import needs_keys, unknown_word, wrong_type
from ..._toml.spans import KeyPath
from ..._vocabulary.terms import COUNTER_EFFECTS, EffectKind
from ..._vocabulary.values import LARGEST_NUMBER
from .._host import Category
from .._wording import messages

Judge = Callable[[str, frozenset[Any]], Callable[[Place], Finding] | None]
"""A content kind's red lines. It gets a word and the categories that it writes, or seems meant to, and
answers None or a function that reports the word at a place."""


class WordChecker:
    def __init__(self, content: Content, judge: Judge) -> None:
        self.content, self.vocabulary, self._judge = content, content.vocabulary, judge
        self.findings: list[Finding] = []
        self._refusals = {name: judge(name, written) for name, written in self.vocabulary.categories.items()}

    def _report(self, finding: Finding) -> bool:
        self.findings.append(finding)
        return False

    def refusal(self, word: str) -> Callable[[Place], Finding] | None:
        """The red line that an effect kind, or a made-up word for one, crosses."""
        return self._refusals[word] if word in self._refusals else self._judge(word, self._suspected(word))

    def _suspected(self, word: str, *, read: bool = False) -> frozenset[str]:
        """The category that a made-up word suggests. This only improves a message."""
        spaced = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", word[:100]).lower()
        for lookalike in self.vocabulary.lookalikes.values():
            if re.search(rf"\b({lookalike.pattern})\b", spaced):
                return frozenset([lookalike.name] if lookalike.when_read or not read else [])
        return frozenset()

    def _made_up(self, word: str, valid: Collection[str], what: str) -> Callable[[Place], Finding] | None:
        """The red line behind an unknown word. A slip such as `grant_app` crosses none."""
        if ":" in word or certain(word, valid):
            return None
        return self._judge(word, self._suspected(word, read=what not in ("effect", "stat")))

    def _unknown(self, place: Place, word: str, valid: Collection[str], what: str) -> bool:
        refuse = self._made_up(word, valid, what)
        if refuse:
            return self._report(refuse(place))
        if not valid:
            noun = messages.text(f"nouns.{what}")
            return self._report(messages.finding("unknown-term.none", place, name=word, noun=noun))
        return self._report(unknown_word(place, word, valid, what))

    def number(
        self,
        entry: Entry[Any],
        path: KeyPath,
        value: Any,
        name: str,
        default: tuple[int, int] = (1, LARGEST_NUMBER),
    ) -> bool:
        """A whole number within the range that the game gives `name`."""
        return self._within(entry, path, value, name, *self.content.ranges.get(name, default))

    def _within(self, entry: Entry[Any], path: KeyPath, value: Any, name: str, low: int, high: int) -> bool:
        if type(value) is not int:
            return self._report(wrong_type(entry.place(*path), name, "integer", value))
        if low <= value <= high:
            return True
        values: dict[str, Any] = {"name": name, "value": as_toml(value), "low": low, "high": high}
        return self._report(messages.finding("out-of-range", entry.place(*path), **values))

    def period(self, entry: Entry[Any], path: KeyPath, name: str) -> bool:
        """One of the game's periods."""
        periods = self.vocabulary.periods
        return name in periods or self._unknown(entry.place(*path), name, periods, "period")

    def keyed(self, entry: Entry[Any], path: KeyPath, table: Mapping[str, Any], use: str) -> bool:
        """Check a table of effect kinds and their values, such as `params`."""
        sound = True
        for name, value in table.items():
            at = (*path, name)
            kind = self._kind(entry, at, name, use)
            if kind is None:
                sound = False
            elif kind.value == "switch":
                sound &= isinstance(value, bool) or self._report(
                    wrong_type(entry.place(*at), name, "boolean", value)
                )
            elif kind.value != "percent_table":
                sound &= self.number(entry, at, value, name, kind.range)
            elif isinstance(value, Mapping):
                sound &= every(
                    self._weight(entry, (*at, key), kind, key, item) for key, item in value.items()
                )
            else:
                keys = self.content.choices.get(name) or ("key",)
                sound = self._report(
                    needs_keys(entry.place(*at), name, "table", value, f"{{ {keys[0]} = 150 }}", keys)
                )
        return sound

    def _weight(self, entry: Entry[Any], path: KeyPath, kind: EffectKind, key: str, value: Any) -> bool:
        valid = self.content.choices.get(kind.name, (key,))
        if key not in valid:
            self._report(unknown_word(entry.place(*path).key(), key, valid))
        # A weight scaled to nothing takes its reward out of the pool.
        if type(value) is int and value <= 0:
            refuse = self._judge(
                f"{kind.name}.{key} = {as_toml(value)}", frozenset({Category.POOL_STRUCTURE})
            )
            if refuse:
                return self._report(refuse(entry.place(*path)))
        return self.number(entry, path, value, kind.name, kind.range) and key in valid

    def _kind(self, entry: Entry[Any], path: KeyPath, name: str, use: str) -> EffectKind | None:
        effects = self.vocabulary.effects
        kind, refuse = effects.get(name), self._refusals.get(name)
        if kind and use in kind.used_in and not refuse:
            return kind
        place = entry.place(*path) if use == "do" else entry.place(*path).key()
        if kind is None:
            valid = [n for n, other in effects.items() if use in other.used_in and not self._refusals[n]]
            self._unknown(place, name, [*valid, *COUNTER_EFFECTS] if use == "do" else valid, "effect")
        elif refuse:
            self._report(refuse(place))
        else:
            homes = [self._place_of_use(home) for home in kind.used_in]
            here = self._place_of_use(use)
            self._report(messages.finding("unknown-term.misplaced", place, name=name, homes=homes, here=here))
        return None

    def _place_of_use(self, use: str) -> object:
        """A plugin words its own under `[text.uses]`."""
        for catalogue in self.content.plugins._catalogues:
            if catalogue._find("en", ("text", "uses", use)):
                return catalogue.text(f"uses.{use}")
        return use


def every(checks: Iterable[bool]) -> bool:
    """Like `all`, but runs every check, since each reports its own fault."""
    return False not in list(checks)
