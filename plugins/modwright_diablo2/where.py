"""Every source of an item."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING

from modwright import Refusal
from modwright.odds import OddsRow, ranked

from .appraisal import Result
from .bases import Base
from .inquiry import Inquiry
from .items.quality import Quality
from .kill import Killer
from .monsters import Source
from .typed_names import folded, rune_letters
from .wording import messages

if TYPE_CHECKING:
    from .game import Game

_NAMED_TABLES = (("UniqueItems", "code", Quality.UNIQUE), ("SetItems", "item", Quality.SET))
_ANY_LEVEL = 2**31


def named_items(game: "Game") -> list[Result]:
    """Every unique and set item."""
    return [
        Result(base, kind, row)
        for table, column, kind in _NAMED_TABLES
        for row in game.tables[table]
        if row.text("index") and (base := game.bases.get(row.code(column)))
    ]


def find_item(game: "Game", name: str, quality: str = "any") -> list[Result]:
    """What a code, an `index`, a rune's letter or a display name stands for: one base, or named rows."""
    named = named_items(game)
    wanted = folded(name)
    letters = dict(rune_letters(game.tables, game.bases, game.strings))
    everything = [*named, *(Result(base) for base in game.bases)]
    found = (
        ([Result(game.bases[name])] if name in game.bases else [])
        or [each for each in named if _key(each) == name]
        # Before codes in any case, or the rune `Tal` would be the base `tal`.
        or [Result(base) for letter, base in letters.items() if folded(letter) == wanted][:1]
        or [each for each in everything if folded(_key(each)) == wanted]
        or [each for each in everything if folded(game.name_of(each)) == wanted]
        or [Result(base) for base in game.bases if folded(base.row.text("name")) == wanted]
    )
    if not found:
        near = [text for each in everything for text in (_key(each), game.name_of(each))]
        raise Refusal(messages.finding("d2-no-such-name.item", None, name=name, near=[*near, *letters]))
    first = found[0]
    if first.quality:
        if quality not in ("any", first.quality.name.lower()):
            raise Refusal(messages.text("has_quality", name=name, quality=first.quality.name.lower()))
        return [each for each in found if each.quality is first.quality]
    if len(found) > 1:
        raise Refusal(messages.text("which_item", name=name, codes=[each.base.code for each in found]))
    if quality == "any":
        return found
    counted = Quality[quality.upper()]
    rows = [each for each in named if each.base is first.base and each.quality is counted]
    return [*rows, Result(first.base, counted)]


def _key(result: Result) -> str:
    return result.row.text("index") if result.row else result.base.code


class Conditions:
    """Groups the sources whose drops are judged alike, so that each group is worked out once."""

    def __init__(self, game: "Game", bases: Iterable[Base], quality: str) -> None:
        self._outcomes = game.outcomes
        self._quality = quality
        with_sets = {row.code("item") for row in game.tables["SetItems"]}
        self._bases = [base for base in bases if base.code in with_sets and quality != "unique"]
        self._set_items: dict[int, int] = {}

    def of(self, source: Source) -> Hashable:
        if self._quality == "any":
            return None
        # A monster's own row matters only in that it may open one more set.
        if source.stats_row not in self._set_items:
            self._set_items[source.stats_row] = sum(
                len(self._outcomes.candidates(base, _ANY_LEVEL, Quality.SET, source.stats_row))
                for base in self._bases
            )
        return source.level, self._set_items[source.stats_row]


def where(
    game: "Game", results: Sequence[Result], sources: Sequence[Source], killer: Killer, before_fallback: bool
) -> list[OddsRow]:
    quality = results[0].quality.name.lower() if results[0].quality else "any"
    roots = dict.fromkeys(source.treasure_class for source in sources)
    game.require_sound(roots)
    planner = killer.planner(game)
    plans = {root: planner.plan(root) for root in roots}
    inquiry = Inquiry(plans.values())
    conditions = Conditions(game, {result.base for result in results}, quality)
    questions: dict[Hashable, int] = {}
    keys = [conditions.of(source) for source in sources]
    for source, key in zip(sources, keys, strict=True):
        if key not in questions:
            questions[key] = inquiry.ask(killer.appraisal(game, source, quality, before_fallback), results)
    answers = {root: [each.tolist() for each in inquiry.answers(plan)] for root, plan in plans.items()}
    # A base asked for in unique or set quality stands for all its rows, and comes last.
    item = game.odds_row(results[0] if results[-1].row else results[-1])
    rows = []
    for source, key in zip(sources, keys, strict=True):
        chances, means = answers[source.treasure_class]
        if chances[question := questions[key]]:
            extra = {"base": item.extra["base"], **source.as_dict()}
            rows.append(OddsRow(item.item, item.name, chances[question], means[question], extra))
    return ranked(rows)
