"""Every source of an item."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from modwright import Refusal
from modwright_odds import OddsRow, ranked

from .appraisal import Result
from .inquiry import Inquiry
from .item_names import find_item
from .items.quality import Quality
from .kill import Killer, appraisal_for, conditions, counted_quality, roller_for
from .wording import messages
from .world import World


class Search(NamedTuple):
    """What is looked for, and among which kills."""

    item: str
    quality: str
    killer: Killer
    difficulties: Sequence[str]
    kinds: Sequence[str]
    monster: str | None
    before_fallback: bool


class Found(NamedTuple):
    rows: list[OddsRow]
    """Best first."""
    left_out: dict[str, float]
    """The monsters that could drop it but have no known area, best first, each with a rough chance."""


def where(world: World, search: Search) -> Found:
    killer = search.killer
    sources = world.monsters.sources(search.difficulties, search.kinds, uncertain=True)
    if search.monster:
        keys = {each.key for each in world.monsters.find(search.monster)}
        sources = [source for source in sources if source.monster in keys]
    results = _results(world, search.item, counted_quality(search.quality))
    quality = results[0].quality.word if results[0].quality else "any"
    roots = list(dict.fromkeys(source.treasure_class for source in sources))
    world.require_sound(roots)
    inquiry = Inquiry(roller_for(world, killer), roots)
    questions: dict[Hashable, int] = {}
    for source in sources:
        if (key := conditions(source, quality)) not in questions:
            appraisal = appraisal_for(world, source, killer, quality, search.before_fallback)
            questions[key] = inquiry.ask(appraisal, results)
    answers = dict(zip(roots, inquiry.answers().tolist(), strict=True))
    # A base asked for in unique or set quality stands for all its rows, and comes last.
    item = results[0] if results[-1].row else results[-1]
    shown, rows = world.name_of(item), []
    left_out: dict[str, float] = {}
    for source in sources:
        chances, means = answers[source.treasure_class]
        question = questions[conditions(source, quality)]
        chance = chances[question]
        if chance and source.uncertain:
            left_out[source.monster] = max(chance, left_out.get(source.monster, 0))
        elif chance:
            extra = {"base": item.base.code, **source.as_dict()}
            rows.append(OddsRow(item.key, shown, chance, means[question], extra=extra))
    return Found(ranked(rows), dict(sorted(left_out.items(), key=lambda pair: -pair[1])))


def _results(world: World, name: str, quality: Quality | None) -> list[Result]:
    first, *_ = found = find_item(world, name)
    if first.quality:
        if quality not in (None, first.quality):
            raise Refusal(messages.text("has_quality", name=name, quality=first.quality.word))
        return found
    if len(found) > 1:
        raise Refusal(messages.text("which_item", name=name, codes=[each.base.code for each in found]))
    rows = [each for each in world.named_items if each.base is first.base and each.quality is quality]
    return [*rows, Result(first.base, quality)]
