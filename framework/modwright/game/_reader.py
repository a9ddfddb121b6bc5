"""Reading a definition, and handing it to the kernel as one more plugin."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from .._content.content import Content
from .._diagnostics.findings import Finding, Refusal
from .._diagnostics.messages import Messages
from .._diagnostics.source import SourceFile
from .._diagnostics.text import LANGUAGES
from .._load.validate import read_model
from .._plugins.manager import Plugins
from .._plugins.registry import ContentKind
from .._vocabulary.game import EVERY_PLUGIN, Budget, Game
from .._vocabulary.terms import Term
from ..hookspecs import hookimpl
from ._check_red_lines import RedLine, read_red_lines
from ._check_terms import check_terms
from ._format import FORMAT, GameFile
from ._kinds import content_kind
from ._review import Review
from ._terms import as_text, terms_of
from ._wording import messages


def read_definition(
    file: SourceFile, data: dict[str, Any], plugins_for: Callable[[Sequence[str]], Plugins]
) -> Plugins:
    """The game's plugins with its definition among them. Raises Refusal with the definition's faults."""
    if type(data.get("format")) is int and data["format"] > FORMAT:
        raise Refusal(messages.finding("newer-format", file.toml("format"), known=FORMAT))
    findings: list[Finding] = []
    table, _ = read_model(GameFile, data, file.toml, findings)
    _refuse_if(findings)
    plugins = plugins_for(table.plugins)
    _refuse_if(list(_missing_plugins(table, file, plugins)) or plugins._import_faults)
    review = Review(table, file, plugins)
    check_terms(review)
    # Red lines read the kinds' fields, so only sound kinds can tell whether a red line is.
    kinds_are_sound = not any(f.place and f.place.path and f.place.path[0] == "kind" for f in review.findings)
    kinds = {name: content_kind(name, kind) for name, kind in table.kind.items() if kinds_are_sound}
    lines = read_red_lines(review, kinds) if kinds_are_sound else []
    _refuse_if(review.findings)
    reasons = {line.code: as_text(line.table.reason) for line in lines}
    name = as_text(table.name) if table.name else table.id
    game = Game(table.id, name, table.plugins, tuple(_budgets(lines)), reasons, data, file)
    return plugins._with_game(game, _DefinitionPlugin(table, game, kinds, lines))


def _refuse_if(findings: Sequence[Finding]) -> None:
    if findings:
        raise Refusal(*findings)


def _missing_plugins(table: GameFile, file: SourceFile, plugins: Plugins) -> Iterable[Finding]:
    for index, name in enumerate(table.plugins):
        place = file.toml("plugins", index)
        if name == EVERY_PLUGIN or name in plugins.loaded:
            continue
        if name not in plugins._installed:
            yield messages.finding("missing-plugin.game", place, name=name, near=plugins._installed)
        elif not plugins._import_faults:
            yield messages.finding("missing-plugin.left_out", place, mod=table.id, name=name)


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
