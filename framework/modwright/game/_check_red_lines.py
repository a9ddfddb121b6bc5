"""The mistakes in a definition's red lines. None may pass, since it would turn its red line off."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .._diagnostics.findings import Note
from .._diagnostics.suggest import certain
from .._plugins.registry import ContentKind
from .._toml.spans import KeyPath
from ..rules._expressions.places import reported
from ..rules._expressions.tree import ExpressionError
from ..rules._models import Ruled
from ._fields import FieldTest
from ._format import CountTable, RedLineTable
from ._kinds import field_types, model_of
from ._review import Review
from ._wording import messages

_CODE = re.compile(r"[a-z][a-z0-9_-]{0,99}")
_CHECKS = ("forbid", "require", "budget", "count", "lock")


@dataclass
class RedLine:
    """A declared red line, ready to judge content."""

    code: str
    table: RedLineTable
    kinds: tuple[str, ...]
    require: dict[str, FieldTest] = field(default_factory=dict)
    """By kind."""
    where: dict[str, FieldTest] = field(default_factory=dict)


def read_red_lines(review: Review, own_kinds: Mapping[str, ContentKind]) -> list[RedLine]:
    lines = [_Reader(review, own_kinds, code).read() for code in review.game.red_line]
    _check_category_spellings(review)
    return lines


class _Reader:
    def __init__(self, review: Review, own_kinds: Mapping[str, ContentKind], code: str) -> None:
        self.review, self.own_kinds, self.code = review, own_kinds, code
        self.table = review.game.red_line[code]
        self.path: KeyPath = ("red_line", code)

    def read(self) -> RedLine:
        review, table, path = self.review, self.table, self.path
        if not _CODE.fullmatch(self.code):
            review.report("code", path, on_key=True, name=self.code)
        elif self.code == "text" or review.plugins._has_code(self.code):
            review.report("code_taken", path, on_key=True, name=self.code)
        if all(getattr(table, key) is None for key in _CHECKS):
            review.report("empty", path, on_key=True, valid=_CHECKS)
        review.all_known((*path, "kinds"), table.kinds, "kind")
        kinds = tuple(kind for kind in table.kinds or self.usual_kinds() if kind in review.words["kind"])
        line = RedLine(self.code, table, kinds)
        if table.forbid or table.budget:
            self.check_have_rules(kinds)
        review.all_known((*path, "forbid"), table.forbid, "category", _categories(review))
        if table.budget:
            self.check_budget(table.budget.effect, table.budget.per)
        if table.require is not None:
            line.require = self.tests((*path, "require"), table.require, kinds)
        if table.count:
            self.check_count(table.count)
        if table.count and table.count.where is not None:
            line.where = self.tests((*path, "count", "where"), table.count.where, kinds)
        if table.lock and kinds:
            review.all_known((*path, "lock"), table.lock, "field", self.keys_of(kinds))
        return line

    def usual_kinds(self) -> list[str]:
        review, table = self.review, self.table
        if table.forbid or table.budget:
            return [kind for kind in review.words["kind"] if self.has_rules(kind)]
        if not self.own_kinds:
            review.report("no_kinds", self.path, on_key=True)
        return list(self.own_kinds)

    def has_rules(self, kind: str) -> bool:
        model = model_of(self.own_kinds, self.review.plugins, kind)
        return model is not None and issubclass(model, Ruled)

    def check_have_rules(self, kinds: tuple[str, ...]) -> None:
        # A list may name kinds for its other checks, but one that has no rules at all judges nothing.
        if self.table.kinds and kinds and not any(map(self.has_rules, kinds)):
            self.review.report("no_rules", (*self.path, "kinds"), kinds=kinds)

    def check_budget(self, effect: str, per: str) -> None:
        review = self.review
        in_rules = [name for name, kind in review.plugins.vocabulary.effects.items() if "do" in kind.used_in]
        review.known((*self.path, "budget", "effect"), effect, "effect", [*review.game.effect, *in_rules])
        review.known((*self.path, "budget", "per"), per, "period")

    def check_count(self, count: CountTable) -> None:
        if count.at_least is None and count.at_most is None:
            self.review.report("empty_count", (*self.path, "count"))
        elif count.at_most is not None and (count.at_least or 0) > count.at_most:
            self.review.report("count_order", (*self.path, "count", "at_least"))

    def tests(self, path: KeyPath, text: str, kinds: tuple[str, ...]) -> dict[str, FieldTest]:
        tests = {}
        for kind in kinds:
            model = model_of(self.own_kinds, self.review.plugins, kind)
            if model is None:
                continue
            declared = self.own_kinds.get(kind) or self.review.plugins.kinds[kind]
            try:
                tests[kind] = FieldTest(text, field_types(declared, model))
            except ExpressionError as error:
                finding = reported(error, self.review.file.toml(*path), text)
                if len(kinds) > 1:
                    finding = replace(finding, notes=(Note(messages.text("for_kind", kind=kind)),))
                self.review.findings.append(finding)
                break
        return tests

    def keys_of(self, kinds: tuple[str, ...]) -> list[str]:
        keys: dict[str, None] = {}
        for kind in kinds:
            model = model_of(self.own_kinds, self.review.plugins, kind)
            for name, info in model.model_fields.items() if model else ():
                keys[info.alias or name] = None
        return list(keys)


def _categories(review: Review) -> list[str]:
    game, vocabulary = review.game, review.plugins.vocabulary
    found = {effect.category or name for name, effect in game.effect.items()}
    found |= {stat.category or name for name, stat in game.stat.items()}
    found |= {resource.category for resource in vocabulary.resources.values()}
    found |= {stat.category for stat in vocabulary.stats.values()}
    return sorted(found)


def _check_category_spellings(review: Review) -> None:
    """Categories are the game's own words, so a misspelt one would be a new one that nothing forbids."""
    game = review.game
    forbidden = {word for line in game.red_line.values() for word in line.forbid or ()}
    forbidden &= set(_categories(review))
    for table, terms in (("effect", game.effect), ("stat", game.stat)):
        for name, term in terms.items():
            if term.category is None or term.category in forbidden:
                continue
            meant = certain(term.category, forbidden) or _one_letter_off(term.category, forbidden)
            if meant:
                review.report("category", (table, name, "category"), name=term.category, meant=meant)


def _one_letter_off(word: str, candidates: set[str]) -> str | None:
    """As `defense` is from `defence`. Short words that differ so, like `gold` and `hold`, are two words."""
    for candidate in sorted(candidates):
        if len(word) == len(candidate) > 5 and sum(a != b for a, b in zip(word, candidate, strict=True)) == 1:
            return candidate
    return None
