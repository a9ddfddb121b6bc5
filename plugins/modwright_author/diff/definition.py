"""What a release of a game takes away from the mods that were written for the last."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from modwright import Content, Finding, Game, Mod, Place, ValueType
from modwright.files import as_toml
from modwright.rules import argument_types, ruled_kinds

from ..wording import messages

# The vocabulary's tables, each with what one of its terms is called.
_NOUNS = {"events": "event", "facts": "fact", "effects": "effect", "stats": "stat", "periods": "period"}


class Losses:
    """The findings for all that mods could write in the old release of a game, and cannot in the new."""

    def __init__(self, old: Content, new: Content, old_game: Game, new_game: Game) -> None:
        self.old, self.new, self.old_game, self.new_game = old, new, old_game, new_game

    def findings(self) -> Iterator[Finding]:
        if self.old_game.id != self.new_game.id:
            yield self._finding("game", ("id",), name=self.old_game.id)
        yield from self._terms()
        yield from self._facts()
        yield from self._arguments()
        yield from self._kinds()
        yield from self._red_lines()

    def old_data(self) -> dict[str, Any]:
        """The old definition with its terms under their new names, so that a rename reads as one change."""
        data = dict(self.old_game.data)
        for table, noun in _NOUNS.items():
            key = "periods" if table == "periods" else noun
            if key in data:
                data[key] = {self._now(table, name): term for name, term in data[key].items()}
        return data

    def _now(self, table: str, name: str) -> str:
        return self.new.vocabulary.renames.get((table, name), name)

    def _place(self, path: tuple[str, ...]) -> Place:
        return self.new_game.file.toml(*path).key()

    def _finding(self, variant: str, path: tuple[str, ...], **values: Any) -> Finding:
        values.setdefault("name", ".".join(path))
        return messages.finding(f"breaking-change.{variant}", self._place(path), **values)

    def _terms(self) -> Iterator[Finding]:
        before, after = self.old.vocabulary, self.new.vocabulary
        for table, noun in _NOUNS.items():
            earlier_names = [name for of, name in before.renames if of == table]
            for name in (*getattr(before, table), *earlier_names):
                if self._now(table, name) not in getattr(after, table):
                    place, called = self.new_game.file.whole(), messages.text(f"nouns.{noun}")
                    yield messages.finding("breaking-change.term", place, noun=called, name=name)

    def _facts(self) -> Iterator[Finding]:
        for old in self.old.vocabulary.facts.values():
            new = self.new.vocabulary.facts.get(self._now("facts", old.name))
            if new is None:
                continue
            path = ("fact", new.name)
            if not _holds_all(new.value_type, old.value_type):
                yield self._narrowed(path, old.value_type, new.value_type)
            for event in self.old.vocabulary.events.values():
                successor = self.new.vocabulary.events.get(self._now("events", event.name))
                if successor and old.carried_by(event) and not new.carried_by(successor):
                    yield self._finding("not_carried", (*path, "on"), name=new.name, event=successor.name)

    def _arguments(self) -> Iterator[Finding]:
        for effect in self.old.vocabulary.effects:
            name = self._now("effects", effect)
            if name in self.new.vocabulary.effects:
                before, after = argument_types(self.old, effect), argument_types(self.new, name)
                yield from self._keys(("effect", name, "args"), before, after)

    def _kinds(self) -> Iterator[Finding]:
        lost_rules = set(ruled_kinds(self.old)) - set(ruled_kinds(self.new))
        for name, old in self.old.plugins.kinds.items():
            new = self.new.plugins.kinds.get(name)
            if new is None:
                yield self._finding("key", ("kind", name))
                continue
            if name in lost_rules:
                yield self._finding("key", ("kind", name, "rules"))
            yield from self._keys(("kind", name, "fields"), old.fields, new.fields)

    def _keys(
        self, path: tuple[str, ...], before: Mapping[str, ValueType], after: Mapping[str, ValueType]
    ) -> Iterator[Finding]:
        """A kind's fields, or an effect's arguments."""
        for key, old in before.items():
            if key not in after:
                yield self._finding("key", (*path, key))
            elif not _holds_all(after[key], old):
                yield self._narrowed((*path, key), old, after[key])
        for key, new in after.items():
            was_required = key in before and before[key].default is None
            if new.default is None and not was_required:
                yield self._finding("required", (*path, key))

    def _narrowed(self, path: tuple[str, ...], old: ValueType, new: ValueType) -> Finding:
        return self._finding("narrowed", path, old=as_toml(old.to_json()), new=as_toml(new.to_json()))

    def _red_lines(self) -> Iterator[Finding]:
        before, after = (_refusing_lines(game) for game in (self.old_game, self.new_game))
        for line in before.values():
            if "budget" in line:
                budget = line["budget"]
                names = {"effect": self._now("effects", budget["effect"])}
                line["budget"] = budget | names | {"per": self._now("periods", budget["per"])}
        for code, line in after.items():
            is_only_renamed = line in before.values()
            if not is_only_renamed and (code not in before or _is_stricter(line, before[code])):
                yield self._finding("red_line", ("red_line", code), name=code)


def narrowed_in_manifest(old: Mod, new: Mod) -> Iterator[Finding]:
    """Base's `[ranges]` and `[choices]` limit a plugin's kinds, as a definition's types limit its own."""

    def finding(table: str, key: str, was: Sequence[object], now: Sequence[object]) -> Finding:
        place, before, after = new.place.inside(table, key), as_toml(list(was)), as_toml(list(now))
        return messages.finding(
            "breaking-change.narrowed", place, name=f"{table}.{key}", old=before, new=after
        )

    for key, ends in new.manifest.ranges.items():
        old_ends = old.manifest.ranges.get(key, ends)
        if ends[0] > old_ends[0] or ends[-1] < old_ends[-1]:
            yield finding("ranges", key, old_ends, ends)
    for key, words in new.manifest.choices.items():
        old_words = old.manifest.choices.get(key, words)
        if not set(old_words) <= set(words):
            yield finding("choices", key, old_words, words)


def _holds_all(new: ValueType, old: ValueType) -> bool:
    """Whether every value of the old type is one of the new."""
    if new.is_list != old.is_list:
        return False
    if (old.kind, new.kind) == ("words", "string"):
        return True
    keeps_numbers = old.kind != "number" or (new.low <= old.low and old.high <= new.high)
    keeps_words = set(old.words) <= set(new.words)
    keeps_files = new.media in (None, old.media)
    keeps_none = not (old.kind == "ref" and old.default == "" and new.default != "")
    is_alike = (new.kind, new.ref) == (old.kind, old.ref)
    return is_alike and keeps_numbers and keeps_words and keeps_files and keeps_none


def _refusing_lines(game: Game) -> dict[str, dict[str, Any]]:
    """The red lines that are errors, by code, each with only the keys that decide what it refuses."""
    return {
        code: {key: value for key, value in line.items() if key not in ("reason", "severity")}
        for code, line in game.data.get("red_line", {}).items()
        if line.get("severity") != "warning"
    }


def _is_stricter(new: Mapping[str, Any], old: Mapping[str, Any]) -> bool:
    """Whether a red line plainly refuses more. Only the mods can tell what a changed expression does."""
    gains_check = bool(new.keys() - old.keys() - {"kinds"})
    gains_kind = "kinds" in old and not ("kinds" in new and set(new["kinds"]) <= set(old["kinds"]))
    gains_word = any(set(new.get(key, ())) - set(old.get(key, ())) for key in ("forbid", "lock"))
    lowers_limit = any(_most(new, check) < _most(old, check) for check in ("budget", "count"))
    raises_minimum = new.get("count", {}).get("at_least", 0) > old.get("count", {}).get("at_least", 0)
    return gains_check or gains_kind or gains_word or lowers_limit or raises_minimum


def _most(line: Mapping[str, Any], check: str) -> float:
    most: float = line.get(check, {}).get("at_most", float("inf"))
    return most
