"""When a bot uses an active item, and on which tile."""

from __future__ import annotations

from dataclasses import dataclass

from modwright import Content, Refusal

from ..adventure import Adventure
from ..board import cells, within
from .sight import Sight


@dataclass(frozen=True)
class Tool:
    """An active item, by what it does for its user."""

    id: str
    shows_hazards: bool
    digs: bool
    period: str | None

    @classmethod
    def of(cls, content: Content, item_id: str) -> Tool | None:
        item, effects = content.get("treasure", item_id), content.vocabulary.effects
        used = [step.effect for rule in item.rules if rule.on == "item_used" for step in rule.do]
        writes = {resource for name in used if name in effects for resource in effects[name].writes}
        period = item.charges.per if item.charges else None
        return cls(item_id, "vision" in writes, "dig" in writes, period) if used else None

    def ready(self, game: Adventure) -> bool:
        return game.kit.charges(self.id) != 0 and not game.kit.why_not_use(self.id, game.facts())

    def wanted(self, game: Adventure, stuck: bool, must_guess: bool) -> bool:
        """Vision waits for a guess, and free digs for that or their last chance. Others go at once."""
        if not self.digs:
            return must_guess or not self.shows_hazards
        state = game.state
        last_battle = game.is_boss and (self.period == "level" or state.level >= game.settings.levels)
        return must_guess or ((self.period == "battle" or last_battle) and (stuck or state.round > 1))

    def use(self, game: Adventure, sight: Sight) -> bool:
        """Returns False if the game refused."""
        try:
            game.use(self.id, target=self._target(game, sight) if game.kit.needs_target(self.id) else None)
        except Refusal:
            return False
        return True

    def _target(self, game: Adventure, sight: Sight) -> tuple[int, int]:
        view, unknown = sight.view, sight.deducer.unknown
        closed = (1 << view.width * view.height) - 1 & ~view.opened
        useful = closed & ~sight.deducer.hazards if self.digs or not self.shows_hazards else unknown
        near = view.can_dig & unknown
        # The most doubtful tiles in reach tell most about their neighbours.
        telling = min(((abs(r - 0.5), m & near) for r, m in sight.risks() if m & near), default=(0, 0))[1]

        def merit(cell: int) -> int:
            tiles = game.kit.tiles(self.id, (cell % view.width, cell // view.width))
            covered = sum(1 << y * view.width + x for x, y in tiles)
            return 2 * (covered & useful).bit_count() + (covered & near).bit_count() + bool(covered & telling)

        around = within(view.width, view.height, 2)[view.hero] & closed
        y, x = divmod(max(cells(around or closed), key=merit), view.width)
        return x, y
