"""What the two checks of a definition share: reporting at a path, and looking words up."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

from .._diagnostics.findings import Finding
from .._diagnostics.source import SourceFile
from .._load.validate import unknown_word
from .._plugins.manager import Plugins
from .._toml.spans import KeyPath
from ._format import GameFile
from ._wording import messages


class Review:
    """`plugins` are those that the definition lists, without the definition's own terms."""

    def __init__(self, game: GameFile, file: SourceFile, plugins: Plugins) -> None:
        self.game, self.file, self.plugins = game, file, plugins
        self.findings: list[Finding] = []
        vocabulary = plugins.vocabulary
        self.words: dict[str, list[str]] = {
            "event": [*game.event, *vocabulary.events],
            "fact": [*game.fact, *vocabulary.facts],
            "effect": [*game.effect, *vocabulary.effects],
            "stat": [*game.stat, *vocabulary.stats],
            "period": [*game.periods, *vocabulary.periods],
            "kind": [*game.kind, *plugins.kinds],
        }

    def report(self, variant: str, path: KeyPath, *, on_key: bool = False, **values: Any) -> None:
        place = self.file.toml(*path)
        key = f"invalid-definition.{variant}"
        self.findings.append(messages.finding(key, place.key() if on_key else place, **values))

    def known(
        self, path: KeyPath, word: str, what: str, valid: Collection[str] | None = None, on_key: bool = False
    ) -> bool:
        valid = self.words[what] if valid is None else valid
        if word in valid:
            return True
        place = self.file.toml(*path).key() if on_key else self.file.toml(*path)
        if valid:
            self.findings.append(unknown_word(place, word, valid, what))
        else:
            noun = messages.text(f"nouns.{what}")
            self.findings.append(messages.finding("unknown-term.undeclared", place, name=word, noun=noun))
        return False

    def all_known(
        self, path: KeyPath, words: Iterable[str] | None, what: str, valid: Collection[str] | None = None
    ) -> bool:
        found = [self.known((*path, index), word, what, valid) for index, word in enumerate(words or ())]
        return all(found)
