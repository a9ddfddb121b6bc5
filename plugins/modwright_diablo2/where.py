"""Every source of an item."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from modwright import Refusal, Text
from modwright_loot import ClassNode, children_first
from modwright_odds import OddsRow, ranked

from .appraisal import Result
from .assumptions import assumptions
from .bases import Base
from .classes import ItemEntry
from .inquiry import Inquiry
from .item_names import find_item
from .items.quality import Quality
from .kill import appraisal_for, conditions, counted_quality, roller_for
from .source import Killer
from .sources import every_source, keys_of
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
    assumptions: list[Text]


def where(world: World, search: Search) -> Found:
    killer = search.killer
    sources = every_source(world, killer, search.difficulties, search.kinds, keys_of(world, search.monster))
    results = _results(world, search.item, counted_quality(search.quality))
    quality = results[0].quality.word if results[0].quality else "any"
    every_root = list(dict.fromkeys(source.treasure_class for source in sources))
    world.require_sound(every_root)
    able = _able_classes(world, every_root, {result.base for result in results})
    roots = [root for root in every_root if root in able]
    candidates = [source for source in sources if source.treasure_class in able]
    inquiry = Inquiry(roller_for(world, killer), roots)
    questions: dict[Hashable, int] = {}
    keys = [conditions(source, quality) for source in candidates]
    for source, key in zip(candidates, keys, strict=True):
        if key not in questions:
            appraisal = appraisal_for(world, source, killer, quality, search.before_fallback)
            questions[key] = inquiry.ask(appraisal, results)
    answers = dict(zip(roots, inquiry.answers(), strict=True))
    # A base asked for in unique or set quality stands for all its rows, and comes last.
    item = results[0] if results[-1].row else results[-1]
    shown, rows = world.name_of(item), []
    left_out: dict[str, float] = {}
    for source, key in zip(candidates, keys, strict=True):
        chance, mean = answers[source.treasure_class][:, questions[key]].tolist()
        if chance and source.uncertain:
            left_out[source.monster] = max(chance, left_out.get(source.monster, 0))
        elif chance:
            extra = {"base": item.base.code, **source.as_dict()}
            rows.append(OddsRow(item.key, shown, chance, mean, extra=extra))
    left_out = dict(sorted(left_out.items(), key=lambda pair: -pair[1]))
    return Found(ranked(rows), left_out, assumptions(world, sources, killer))


def _able_classes(world: World, roots: Sequence[ClassNode], bases: set[Base]) -> set[ClassNode]:
    """The classes that may drop one of these bases. The odds of any other need not be worked out."""
    wanted = set(bases)
    if world.upgrades:
        wanted.update(base for base in world.bases if bases.intersection(world.bases.tiers(base)))
    able: set[ClassNode] = set()
    for node in children_first(roots, ClassNode.children):
        for target, _ in node.entries:
            if target in able or (isinstance(target, ItemEntry) and target.base in wanted):
                able.add(node)
                break
    return able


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
