"""A definition's own words, kinds and red lines: checked, and handed to the kernel as one more plugin."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from .._content.content import Content
from .._diagnostics.findings import Finding, Refusal
from .._diagnostics.messages import Messages
from .._diagnostics.text import LANGUAGES
from .._plugins.manager import Plugins
from .._plugins.registry import ContentKind
from .._vocabulary.game import Budget, Game
from .._vocabulary.terms import Term
from ..hookspecs import hookimpl
from ._check_red_lines import RedLine, read_red_lines
from ._check_terms import check_terms
from ._format import GameFile
from ._header import as_text
from ._kinds import content_kind
from ._review import Review
from ._terms import terms_of


def with_declared(plugins: Plugins, game: Game, table: GameFile) -> Plugins:
    """Raises Refusal with the definition's faults."""
    review = Review(table, game.file, plugins)
    check_terms(review)
    # Red lines read the kinds' fields, so only sound kinds can tell whether a red line is.
    kinds_are_sound = not any(f.place and f.place.path and f.place.path[0] == "kind" for f in review.findings)
    kinds = {name: content_kind(name, kind) for name, kind in table.kind.items() if kinds_are_sound}
    lines = read_red_lines(review, kinds) if kinds_are_sound else []
    if review.findings:
        raise Refusal(*review.findings)
    reasons = {line.code: as_text(line.table.reason) for line in lines}
    game = replace(game, budgets=tuple(_budgets(lines)), red_lines=reasons)
    return plugins._with_game(game, _DefinitionPlugin(table, game, kinds, lines))


def _budgets(lines: Iterable[RedLine]) -> Iterable[Budget]:
    for line in lines:
        budget = line.table.budget
        if budget:
            yield Budget(line.code, budget.effect, budget.per, budget.at_most, line.table.kinds or ())


class _DefinitionPlugin:
    def __init__(
        self, table: GameFile, game: Game, kinds: Mapping[str, ContentKind], lines: Sequence[RedLine]
    ) -> None:
        self.table, self.game, self.kinds, self.lines = table, game, kinds, lines
        self.catalogue = Messages({lang: self._codes(lang) for lang in LANGUAGES})

    def _codes(self, lang: str) -> dict[str, dict[str, str]]:
        return {
            line.code: {
                "severity": "warning" if line.table.severity == "warning" else "red-line",
                "explain": self.game.red_lines[line.code].render(lang),
                # As values, so that braces in a reason stay text.
                "message": "{what}",
                "help": "{reason}",
            }
            for line in self.lines
        }

    @hookimpl
    def register_messages(self) -> Messages:
        return self.catalogue

    @hookimpl
    def register_game_terms(self) -> Iterable[Term]:
        return terms_of(self.table)

    @hookimpl
    def register_content_kinds(self) -> Iterable[ContentKind]:
        return list(self.kinds.values())

    @hookimpl
    def check_content(self, content: Content) -> Iterable[Finding]:
        if not (self.kinds or self.lines):
            return ()
        from ._judging import Judging

        return Judging(content, self.game, self.catalogue).findings(self.table, self.lines)
