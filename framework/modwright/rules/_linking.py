"""Before validation: give renamed terms today's names, make ids within rules full, and fill in settings.

Which argument is a reference depends on the effect beside it, so no `Ref` in a model can mark it.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from .._content.mod import Mod
from .._content.model import Asset
from .._diagnostics.findings import Fix
from .._load.link import EntryLinker, Linker
from .._toml.spans import KeyPath
from .._vocabulary.terms import Vocabulary
from ._expressions.parser import parse
from ._expressions.places import within
from ._expressions.rewriting import Edit, full_ids, rewritten, setting_values, words_compared
from ._expressions.tree import Expr, ExpressionError
from ._wording import messages

Table = dict[str, Any]


def rule_linker(vocabulary: Vocabulary, words: list[str]) -> EntryLinker:
    """`words` are those that call for linking."""
    mentions = re.compile("|".join(re.escape(word.rpartition(":")[2]) + r"\b" for word in words))

    def link(data: Table, linker: Linker) -> Table:
        # Few entries have any of these words, and one search of their text costs far less than a walk.
        if mentions.search(repr([data.get(key) for key in ("rules", "modifiers", "counters")])):
            return _Linking(vocabulary, mentions, linker).entry(data)
        return data

    return link


class _Linking:
    """Each method returns a changed copy. Data of the wrong shape is left for validation to report."""

    def __init__(self, vocabulary: Vocabulary, mentions: re.Pattern[str], linker: Linker) -> None:
        self.vocabulary, self.mentions, self.linker = vocabulary, mentions, linker

    def entry(self, data: Table) -> Table:
        data = dict(data)
        self.each(data, (), "rules", self.rule)
        self.each(data, (), "modifiers", self.modifier)
        self.each(data, (), "counters", self.counter)
        return data

    def each(self, table: Table, path: KeyPath, key: str, link: Callable[[Table, KeyPath], None]) -> None:
        """Link a copy of each table in a list, or in a table of tables."""
        parts = table.get(key)
        if not isinstance(parts, dict if key == "counters" else list):
            return
        copied: Any = parts.copy()
        for step in copied if isinstance(copied, dict) else range(len(copied)):
            if isinstance(copied[step], dict):
                copied[step] = dict(copied[step])
                link(copied[step], (*path, key, step))
        table[key] = copied

    def rule(self, rule: Table, path: KeyPath) -> None:
        self.term(rule, path, "on", "events")
        self.when(rule, path)
        self.each(rule, path, "do", self.effect)
        if isinstance(rule.get("limit"), dict):
            rule["limit"] = dict(rule["limit"])
            self.term(rule["limit"], (*path, "limit"), "per", "periods")

    def modifier(self, modifier: Table, path: KeyPath) -> None:
        self.term(modifier, path, "stat", "stats")
        self.when(modifier, path)
        self.expression(modifier, path, "add")
        self.expression(modifier, path, "percent")

    def counter(self, counter: Table, path: KeyPath) -> None:
        self.term(counter, path, "resets", "periods")
        self.term(counter, path, "decays", "periods")

    def when(self, owner: Table, path: KeyPath) -> None:
        self.expression(owner, path, "when")
        self.each(owner, path, "when", self.test)

    def test(self, test: Table, path: KeyPath) -> None:
        self.term(test, path, "fact", "facts")
        self.references(test, path, "value", self.kind_of(str(test.get("fact"))))

    def effect(self, effect: Table, path: KeyPath) -> None:
        self.term(effect, path, "effect", "effects")
        kind = self.vocabulary.effects.get(str(effect.get("effect")))
        if kind is None:
            self.expression(effect, path, "amount")
            return
        for name, wanted in kind.arg_types.items():
            self.references(effect, path, name, Asset(wanted.media) if wanted.kind == "asset" else wanted.ref)
            if wanted.kind == "number":
                self.expression(effect, path, name)

    def term(self, table: Table, path: KeyPath, key: str, terms: str) -> None:
        old = table.get(key)
        new = self.vocabulary.renames.get((terms, old)) if isinstance(old, str) else None
        if new:
            table[key] = new
            place = self.linker.entry.place(*path, key)
            self.linker.report(messages.finding("renamed-term", place, name=old, new=new, fix=Fix(new)))

    def references(self, table: Table, path: KeyPath, key: str, kind: str | Asset) -> None:
        def full(text: object, *steps: int) -> object:
            if not isinstance(text, str):
                return text
            place = self.linker.entry.place(*path, key, *steps)
            if isinstance(kind, Asset):
                return self.linker.asset(kind, text, place)
            return self.linker.reference(kind, text, place)

        if kind and key in table:
            value = table[key]
            table[key] = [full(v, i) for i, v in enumerate(value)] if isinstance(value, list) else full(value)

    def kind_of(self, fact: str) -> str:
        known = self.vocabulary.facts.get(self.vocabulary.renames.get(("facts", fact), fact))
        return known.ref if known else ""

    def expression(self, table: Table, path: KeyPath, key: str) -> None:
        text = table.get(key)
        if not isinstance(text, str) or not self.mentions.search(text):
            return
        try:
            tree = parse(text)
        except ExpressionError:
            return
        place = self.linker.entry.place(*path, key)
        renames = self.vocabulary.renames
        renamed = [n for n in tree.walk() if n.op == "fact" and ("facts", n.value) in renames]
        edits = [(node, renames["facts", node.value].replace(":", ".")) for node in renamed]
        for node, new in edits:
            at, fix = within(place, text, node.start, node.end), Fix(rewritten(text, edits))
            self.linker.report(messages.finding("renamed-term", at, name=node.value, new=new, fix=fix))

        def resolve(kind: str, name: str, node: Expr) -> str:
            return self.linker.reference(kind, name, within(place, text, node.start, node.end))

        # A setting is one of the mod that wrote the expression.
        mod = self.linker.declarations.mods[str(place.file.mod)]
        # As a constant, a setting would fit any word. Left as it is, the checker reports the misspelt one.
        if not _has_unknown_word(tree, mod):
            edits += self.settings(tree, mod)
            edits += full_ids(tree, self.kind_of, resolve, mod.setting_values)
        table[key] = rewritten(text, edits)

    def settings(self, tree: Expr, mod: Mod) -> list[Edit]:
        """From here on each is a constant."""
        edits = list(setting_values(tree, mod.setting_values))
        if any(mod.setting_values[node.value] != mod.settings[node.value].default for node, _ in edits):
            self.linker.entry._merged.is_changed_by_setting = True
        return edits


def _has_unknown_word(tree: Expr, mod: Mod) -> bool:
    for name, word in words_compared(tree):
        words = mod.settings[name].type.words if name in mod.settings else ()
        if words and word not in words:
            return True
    return False
