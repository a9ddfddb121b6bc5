"""Holding merged content to a definition: its words, and its declared red lines."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._content.content import Content
from .._content.entry import Entry
from .._diagnostics.findings import Finding
from .._diagnostics.messages import Messages
from .._diagnostics.source import Place, SourceFile
from .._diagnostics.text import Text, as_toml
from .._load.manifest import BASE
from .._toml.spans import KeyPath
from .._vocabulary.game import Game
from ..rules._checks.checker import TermChecker
from ..rules._expressions.places import within
from ..rules._models import Ruled, ruled_kinds
from ._check_red_lines import RedLine
from ._fields import FieldTest
from ._format import CountTable, GameFile, Typed
from ._wording import messages


class Judging:
    def __init__(self, content: Content, game: Game, catalogue: Messages) -> None:
        self.content, self.game, self.catalogue = content, game, catalogue

    def findings(self, table: GameFile, lines: Sequence[RedLine]) -> Iterator[Finding]:
        yield from self.references(table, lines)
        ruled = ruled_kinds(self.content)
        for kind in self.content.kinds:
            own_lines = [line for line in lines if kind in line.kinds]
            has_own_rules = kind in table.kind and kind in ruled
            if own_lines or has_own_rules:
                yield from self.entries(kind, own_lines, has_own_rules)
        for line in lines:
            if line.table.count:
                yield from self.count(line, line.table.count)
        if self.game.budgets:
            from ._budgets import check_budgets

            yield from check_budgets(self.content, self.game.budgets, self.report)

    def report(self, code: str, place: Place, what: Text) -> Finding:
        return self.catalogue.finding(code, place, what=what, reason=self.game.red_lines[code])

    def crossed(self, line: RedLine, place: Place, key: str, **values: Any) -> Finding:
        return self.report(line.code, place, messages.text(key, **values))

    def entries(self, kind: str, lines: Sequence[RedLine], has_own_rules: bool) -> Iterator[Finding]:
        # A plugin checks the rules of its own kinds.
        checker = TermChecker(self.content, self.judge(lines)) if has_own_rules else None

        def check(entry: Entry[Any]) -> tuple[Finding, ...]:
            found: list[Finding] = []
            if checker:
                checker.findings = found
                checker.entry(entry)
            for line in lines:
                if line.table.forbid and (checker is None or line.table.severity == "warning"):
                    found += self.forbidden(line, entry)
                if line.require:
                    found += self.unmet(line, entry, line.require[kind])
                if line.table.lock and entry.patched and entry.mod.id == BASE:
                    found += self.unlocked(line, entry, line.table.lock)
            return tuple(found)

        entries = (*self.content.entries(kind).values(), *self.content.damaged(kind).values())
        for found in self.content.check_each(("definition", kind), entries, check):
            yield from found

    def judge(self, lines: Sequence[RedLine]) -> Callable[[str, frozenset[str]], Any]:
        """A refused word is checked no further, and is not offered as a choice."""
        refusing = [line for line in lines if line.table.forbid and line.table.severity == "error"]

        def refusal(word: str, categories: frozenset[str]) -> Callable[[Place], Finding] | None:
            for line in refusing:
                crossed = sorted(categories.intersection(line.table.forbid or ()))
                if crossed:
                    values = {"name": word, "category": crossed[0], "kinds": line.kinds}
                    return lambda place: self.crossed(line, place, "forbidden", **values)
            return None

        return refusal

    def forbidden(self, line: RedLine, entry: Entry[Any]) -> Iterator[Finding]:
        vocabulary, forbid = self.content.vocabulary, line.table.forbid or ()
        if not isinstance(entry.value, Ruled):
            return
        uses: list[tuple[KeyPath, str, frozenset[str]]] = []
        for index, rule in enumerate(entry.value.rules):
            for position, effect in enumerate(rule.do):
                written = vocabulary.categories.get(effect.effect, frozenset())
                uses.append((("rules", index, "do", position, "effect"), effect.effect, written))
        for index, modifier in enumerate(entry.value.modifiers):
            stat = vocabulary.stats.get(modifier.stat)
            if stat:
                uses.append((("modifiers", index, "stat"), stat.name, frozenset({stat.category})))
        for name in entry.value.rule_set(entry.id).keyed if not entry.faults else ():
            uses.append(((), name, vocabulary.categories.get(name, frozenset())))
        for path, word, written in uses:
            for category in sorted(written.intersection(forbid))[:1]:
                values = {"name": word, "category": category, "kinds": line.kinds}
                yield self.crossed(line, entry.place(*path), "forbidden", **values)

    def unmet(self, line: RedLine, entry: Entry[Any], test: FieldTest) -> Iterator[Finding]:
        if entry.faults.isdisjoint(test.fields) and not test.holds(entry.value):
            values = ", ".join(
                f"{name} = {as_toml(value)}" for name, value in test.values(entry.value).items()
            )
            # Of fields written together the last named is blamed: in "A or B" it is usually at fault.
            place = entry.blame(*[(name,) for name in reversed(test.fields)])
            yield self.crossed(line, place, "unmet", id=entry.id, require=test.text, values=values)

    def unlocked(self, line: RedLine, entry: Entry[Any], locked: Sequence[str]) -> Iterator[Finding]:
        history = entry._merged.full_history()
        for name in locked:
            by_mod = {write.mod: write for write in history.child(name).standing() if write.mod != BASE}
            for write in by_mod.values():
                yield self.crossed(line, write.place, "locked", name=name, kind=entry.kind)

    def count(self, line: RedLine, count: CountTable) -> Iterator[Finding]:
        content = self.content
        counted: list[Entry[Any]] = []
        passed_over: list[Entry[Any]] = []
        for kind in line.kinds:
            test = line.where.get(kind)
            for entry in content.entries(kind).values():
                (counted if test is None or test.holds(entry.value) else passed_over).append(entry)
        what = messages.text(
            "entries_where" if count.where else "entries", kinds=line.kinds, where=count.where
        )
        values = {"entries": what, "count": len(counted)}
        if count.at_most is not None and len(counted) > count.at_most:
            places = sorted((self.deciding(line, entry) for entry in counted), key=content.rank)
            # One finding for each mod that goes past the limit.
            for place in {place.file.mod: place for place in reversed(places[count.at_most :])}.values():
                yield self.crossed(line, place, "too_many", limit=count.at_most, **values)
        if len(counted) < (count.at_least or 0) and all(map(content.is_complete, line.kinds)):
            place = self.emptying(line, passed_over)
            yield self.crossed(line, place, "too_few", limit=count.at_least, **values)

    def emptying(self, line: RedLine, passed_over: Sequence[Entry[Any]]) -> Place:
        """The last patch that took an entry out of a count; the red line, if base alone falls short."""
        content = self.content
        places = [self.deciding(line, entry) for entry in passed_over if entry.patched]
        for kind in line.kinds:
            places += [entry.disabled_at for entry in content.disabled(kind).values() if entry.disabled_at]
        patches = [place for place in places if place._is_patch() and place.file.mod != BASE]
        if not patches or any(error.code == line.code for error in content.errors_alone(BASE)):
            return self.game.file.toml("red_line", line.code, "count")
        return max(patches, key=content.rank)

    def deciding(self, line: RedLine, entry: Entry[Any]) -> Place:
        """The write that made an entry count, or not."""
        test = line.where.get(entry.kind)
        places = [entry.place(), *(write.place for write in entry._merged.enabled_by)]
        if test:
            places.append(entry.blame(*[(name,) for name in test.fields]))
        return max(reversed(places), key=self.content.rank)

    def references(self, table: GameFile, lines: Sequence[RedLine]) -> Iterator[Finding]:
        """The entries that the definition itself names must be there."""
        file = self.game.file
        for kind, entry_id, place in (*_default_ids(table, file), *_compared_ids(lines, file)):
            _, findings = self.content.check_reference(kind, entry_id, place)
            yield from findings


def _default_ids(table: GameFile, file: SourceFile) -> Iterator[tuple[str, str, Place]]:
    """The kind, id and place of each entry that is the default of a fact, an argument or a field."""
    typed: dict[KeyPath, Typed] = {("fact", name): fact for name, fact in table.fact.items()}
    for name, effect in table.effect.items():
        typed |= {("effect", name, "args", key): each for key, each in effect.args.items()}
    for name, kind in table.kind.items():
        typed |= {("kind", name, "fields", key): each for key, each in kind.fields.items()}
    for path, each in typed.items():
        if each.ref and each.default:
            for entry_id in each.default if each.is_list else [each.default]:
                yield each.ref, entry_id, file.toml(*path, "default")


def _compared_ids(lines: Sequence[RedLine], file: SourceFile) -> Iterator[tuple[str, str, Place]]:
    """Likewise for each entry that a red line's `require` or `where` names."""
    for line in lines:
        for keys, tests in ((("require",), line.require), (("count", "where"), line.where)):
            written = file.toml("red_line", line.code, *keys)
            for test in tests.values():
                for kind, entry_id, node in test.ids:
                    yield kind, entry_id, within(written, test.text, node.start, node.end)
