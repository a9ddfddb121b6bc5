"""The two red lines on effects that tell hazard from safe."""

from __future__ import annotations

from collections.abc import Iterator

from modwright import Category, Content, Entry, Finding
from modwright.files import as_toml

from .behaviour import Payout
from .model import Target, Treasure
from .wording import messages

WIDEST_VISION = 3
TILE_LIMIT = "vision_tiles_per_battle"


def check_vision(
    entry: Entry[Treasure], payouts: list[Payout], content: Content, charges_known: bool
) -> Iterator[Finding]:
    item = entry.value
    # From the rules as written: one that is faulty or can never fire is still judged.
    seeing = [
        (index, ("rules", index, "do", position, "effect"), effect.effect)
        for index, rule in enumerate(item.rules)
        for position, effect in enumerate(rule.do)
        if Category.VISION in content.vocabulary.categories.get(effect.effect, ())
    ]
    _, effect_path, name = seeing[0]
    target = item.target or Target()
    size = f"{as_toml(target.width)}×{as_toml(target.height)}"
    too_wide = [("target", side) for side, length in target if length > WIDEST_VISION]
    if too_wide:
        place = entry.blame(*too_wide, effect_path)
        yield messages.finding("vision-too-wide", place, name=name, limit=WIDEST_VISION, size=size)
    passive = {i: (path, name) for i, path, name in reversed(seeing) if item.rules[i].on != "item_used"}
    for index, (path, effect) in passive.items():
        if (event := item.rules[index].on) in content.vocabulary.events:
            yield messages.finding(
                "vision-unlimited.event", entry.blame(("rules", index, "on"), path), name=effect, event=event
            )
    if passive or not charges_known:
        return
    if item.charges is None:
        yield messages.finding("vision-unlimited", entry.blame(effect_path, ("charges",)), name=name)
    elif not too_wide and "target" not in entry.faults:
        yield from _check_total(entry, payouts, content, target.width * target.height, effect_path)


def _check_total(
    entry: Entry[Treasure],
    payouts: list[Payout],
    content: Content,
    tiles: int,
    effect_path: tuple[str | int, ...],
) -> Iterator[Finding]:
    assert entry.value.charges
    uses = entry.value.charges.count
    causes: list[tuple[str | int, ...]] = []
    for payout in _refills(payouts, content):
        rule = ("rules", payout.rule)
        causes += [(*rule, "every"), (*rule, "do", payout.position), (*rule, "on"), (*rule, "when")]
        more = _earned(entry.value.charges.count, payout, content)
        if more is None:
            yield messages.finding(
                "vision-unlimited.refill", entry.blame(*causes[-2:], *causes[-4:-2]), event=payout.event
            )
            return
        uses += more
    limit = content.limits.get(TILE_LIMIT)
    if limit is not None and tiles * uses > limit:
        earned = uses - entry.value.charges.count
        place = entry.blame(*(causes if earned else ()), ("charges", "count"), ("target",), effect_path)
        key = "vision-unlimited.earned" if earned else "vision-unlimited.total"
        yield messages.finding(
            key, place, tiles=tiles, uses=uses, earned=earned, total=tiles * uses, limit=limit
        )


def tiles_shown(item: Treasure, payouts: list[Payout], content: Content) -> int:
    """The most that a legal item can show as hazard or safe in a battle."""
    categories = content.vocabulary.categories
    if not item.charges or not any(Category.VISION in categories[payout.kind.name] for payout in payouts):
        return 0
    target = item.target or Target()
    earned = sum(_earned(item.charges.count, payout, content) or 0 for payout in _refills(payouts, content))
    return target.width * target.height * (item.charges.count + earned)


def _refills(payouts: list[Payout], content: Content) -> list[Payout]:
    return [p for p in payouts if "charge" in p.kind.writes and _during_battle(p.event, content)]


def _earned(count: int, payout: Payout, content: Content) -> int | None:
    """The charges that one effect can earn in a battle; None if nothing bounds them."""
    events = _events_in_a_battle(payout, content)
    firings = None if events is None else events // payout.every
    if payout.limit:
        periods = content.limits.get("per_battle.round_start") if payout.limit.per == "round" else 1
        if periods is not None and (firings is None or payout.limit.count * periods < firings):
            firings = payout.limit.count * periods
    return None if firings is None else firings * min(payout.amount, count)


def _during_battle(event: str, content: Content) -> bool:
    """A refill at a battle's edge or outside one only restores the count that the battle starts with."""
    return content.vocabulary.events[event].in_battle and event not in ("battle_start", "battle_end")


def _events_in_a_battle(payout: Payout, content: Content) -> int | None:
    usual = content.limits.get(f"per_battle.{payout.event}")
    if usual is not None and payout.event in ("round_start", "round_end") and "round" in payout.region:
        return min(usual, sum(high - low + 1 for low, high in payout.region["round"]))
    return usual
