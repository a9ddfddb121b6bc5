"""The camp: the only writer of a profile's tree, casket and loadout."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from itertools import chain, repeat
from typing import Any, Literal

from modwright import Content, Refusal
from modwright_treasures import TIERS, Treasure, tier_name

from .model import Talent, gate
from .profile import Profile
from .projection import Projection, project, whole_number, whole_numbers
from .wording import messages

CASKET = "casket"


class Camp:
    """A profile under some content. What is refused raises Refusal and changes nothing.

    Each `why_not_…` gives the refusal that the action would raise, or None. A talent or a treasure is
    named as for `Content.find`, and an unknown one raises Refusal.
    """

    content: Content
    profile: Profile
    """Changed in place; saving it is the game's part."""

    def __init__(self, content: Content, profile: Profile | None = None) -> None:
        self.content, self.profile = content, profile or Profile()
        self._nodes: Mapping[str, Talent] = content.all("talent")
        self._easter_nodes = [name for name, node in self._nodes.items() if node.kind == "easter"]
        self._follow_renames()
        self._awaken()

    # The tree

    def level(self, talent: str) -> int:
        """A node's level; 0 while it is unlit."""
        return self._level(self._node(talent)[0])

    @property
    def total_level(self) -> int:
        """The levels of every node, free ones too."""
        return sum(map(self._level, self.profile.tree_nodes))

    def price(self, talent: str) -> int | None:
        """The keystones for a node's next level; None if it has none to buy."""
        talent, node = self._node(talent)
        level = self._level(talent)
        return node.cost[level] if node.kind != "easter" and level < node.cap else None

    def why_not_buy(self, talent: str) -> Refusal | None:
        """Why `buy` would be refused, if it would."""
        talent, node = self._node(talent)
        level, refuse = self._level(talent) + 1, partial(self._refuse, "talent", talent)
        if node.kind == "easter":
            return refuse("cannot-buy.easter")
        if level > node.cap:
            return refuse("cannot-buy.unlocked" if node.kind == "fork" else "cannot-buy.maxed")
        if (needed := gate(node, level)) and (total := self.total_level) < needed:
            return refuse("cannot-buy.gate", level=level, gate=needed, total=total)
        for other, needed in node.prerequisites.items():
            if self._level(other) < needed:
                key = "cannot-buy.requires_level" if other in node.requires_level else "cannot-buy.requires"
                return refuse(key, other=self.content.text("talent", other), level=needed)
        return self._away() or self._too_dear("talent", talent, node.cost[level - 1])

    def buy(self, talent: str) -> list[str]:
        """Buy a node's next level. A fork starts on side A. Returns the easter nodes that this woke."""
        talent, node = self._node(talent)
        _raise(self.why_not_buy(talent))
        level = self._level(talent)
        self.profile.keystones -= node.cost[level]
        self.profile.tree_nodes[talent] = level + 1
        if node.fork_group:
            self.profile.fork_sides[node.fork_group] = "a"
        return self._awaken()

    def side(self, talent: str) -> Literal["a", "b"] | None:
        """A fork's chosen side; None while it is locked."""
        talent, node = self._node(talent)
        if node.fork_group and self._level(talent):
            return self.profile.fork_sides.get(node.fork_group, "a")
        return None

    def switch(self, talent: str, side: Literal["a", "b"]) -> None:
        """Choose a side of an unlocked fork, for free."""
        if side not in ("a", "b"):
            raise ValueError(f"a side is 'a' or 'b', not {side!r}")
        talent, node = self._node(talent)
        if self.side(talent) is None:
            raise self._refuse("talent", talent, "cannot-switch")
        if self.side(talent) != side:
            _raise(self._away())
            self.profile.fork_sides[str(node.fork_group)] = side

    def is_open(self, workshop: str) -> bool:
        """Whether a workshop may be entered. One that has no key, such as a codex, always may."""
        keys = [name for name, node in self._nodes.items() if node.opens == workshop]
        return not keys or any(map(self._level, keys))

    # The casket

    def is_unlocked(self, treasure: str) -> bool:
        """Whether a treasure was bought, or its career counters have been reached."""
        treasure, item = self._treasure(treasure)
        return treasure in self.profile.unlocked or (
            item.unlock.keystones is None and not self._lacking(item)
        )

    def why_not_unlock(self, treasure: str) -> Refusal | None:
        """Why `unlock` would be refused, if it would."""
        treasure, item = self._treasure(treasure)
        if self.is_unlocked(treasure):
            return self._refuse("treasure", treasure, "cannot-buy.unlocked")
        if item.unlock.keystones is None:
            return self._refuse("treasure", treasure, "cannot-buy.earned", needs=self._lacking(item))
        return self._closed() or self._away() or self._too_dear("treasure", treasure, item.unlock.keystones)

    def unlock(self, treasure: str) -> None:
        """Buy a treasure with keystones."""
        treasure, item = self._treasure(treasure)
        _raise(self.why_not_unlock(treasure))
        self.profile.keystones -= item.unlock.keystones or 0
        self.profile.unlocked.append(treasure)

    @property
    def slots(self) -> tuple[str, ...]:
        """The tier of each slot that the tree has opened, lowest first."""
        lit = (name for name in self.profile.tree_nodes for _ in range(self._level(name)))
        tiers = [self._nodes[name].tier for name in lit]
        return tuple(sorted(filter(None, tiers), key=TIERS.index))

    @property
    def loadout(self) -> tuple[str | None, ...]:
        """What each slot holds. An item that is absent, or no longer fits, counts as nothing."""
        held = chain(self.profile.loadout, repeat(None))
        return tuple(
            item if item and self._fits(item, tier) else None
            for tier, item in zip(self.slots, held, strict=False)
        )

    @property
    def missing(self) -> tuple[str, ...]:
        """The full ids of equipped treasures that the content no longer has. Tell the player."""
        return tuple(item for item in self.profile.loadout if item and not self.content.get("treasure", item))

    def why_not_equip(self, slot: int, treasure: str | None) -> Refusal | None:
        """Why `equip` would be refused, if it would."""
        if refusal := self._away() or self._closed():
            return refusal
        if not 0 <= whole_number("slot", slot) < len(self.slots):
            return Refusal(messages.finding("cannot-equip.slot", None, slot=slot + 1))
        if treasure is None:
            return None
        treasure, item = self._treasure(treasure)
        if not self.is_unlocked(treasure):
            return self._refuse("treasure", treasure, "cannot-equip.locked")
        if not self._fits(treasure, self.slots[slot]):
            tiers = {"tier": tier_name(item.tier), "takes": tier_name(self.slots[slot])}
            return self._refuse("treasure", treasure, "cannot-equip.tier", **tiers)
        return None

    def equip(self, slot: int, treasure: str | None) -> None:
        """Put a treasure in `slots[slot]`, moving it if it is in another; None empties the slot."""
        _raise(self.why_not_equip(slot, treasure))
        treasure = treasure and self._treasure(treasure)[0]
        loadout = [None if held == treasure else held for held in self.profile.loadout]
        loadout += [None] * (slot + 1 - len(loadout))
        loadout[slot] = treasure
        self.profile.loadout = loadout

    # Adventures

    def project(self, *layers: Mapping[str, int]) -> Projection:
        """The start of an adventure. `layers` are the hero's base stats, then the host's bonuses."""
        loadout = dict.fromkeys(item for item in self.loadout if item)
        return project(self.content, self.profile.tree_nodes, self.profile.fork_sides, loadout, *layers)

    def come_home(self, keystones: int, counters: Mapping[str, int]) -> list[str]:
        """End the adventure in progress and bank what it earned. Returns the treasures that this unlocked."""
        keystones, counters = whole_number("keystones", keystones), whole_numbers(counters)
        if min(keystones, 0, *counters.values()) < 0:
            raise ValueError("an adventure cannot earn a negative amount")
        locked = [name for name in self.content.all("treasure") if not self.is_unlocked(name)]
        profile = self.profile
        profile.adventure = None
        profile.keystones += keystones
        profile.counters |= {
            name: profile.counters.get(name, 0) + count for name, count in counters.items() if count
        }
        earned = [name for name in locked if self.is_unlocked(name)]
        profile.unlocked += earned
        return earned

    def _level(self, name: str) -> int:
        """0 for a node whose mod is absent."""
        return min(self.profile.tree_nodes.get(name, 0), self._nodes[name].cap) if name in self._nodes else 0

    def _awaken(self) -> list[str]:
        for name in self._easter_nodes:
            needs = self._nodes[name].prerequisites.items()
            if not self._level(name) and all(self._level(other) >= level for other, level in needs):
                self.profile.tree_nodes[name] = 1
                return [name, *self._awaken()]  # One may wait for another.
        return []

    def _follow_renames(self) -> None:
        profile, current = self.profile, self.content.current_id
        levels: dict[str, int] = {}
        for name, level in profile.tree_nodes.items():
            levels[current("talent", name)] = max(level, levels.get(current("talent", name), 0))
        profile.tree_nodes = levels
        profile.fork_sides = {current("fork_group", name): side for name, side in profile.fork_sides.items()}
        profile.unlocked = list(dict.fromkeys(current("treasure", name) for name in profile.unlocked))
        profile.loadout = [name and current("treasure", name) for name in profile.loadout]

    def _node(self, talent: str) -> tuple[str, Talent]:
        entry = self.content.find("talent", talent)
        return entry.id, entry.value

    def _treasure(self, treasure: str) -> tuple[str, Treasure]:
        entry = self.content.find("treasure", treasure)
        return entry.id, entry.value

    def _fits(self, treasure: str, tier: Any) -> bool:
        item: Treasure | None = self.content.get("treasure", treasure)
        return item is not None and TIERS.index(item.tier) <= TIERS.index(tier)

    def _lacking(self, item: Treasure) -> list[object]:
        have = self.profile.counters
        needs = (item.unlock.requires or {}).items()
        return [
            messages.text(f"counters.{name}", have=have.get(name, 0), need=n)
            for name, n in needs
            if have.get(name, 0) < n
        ]

    def _away(self) -> Refusal | None:
        at_home = self.profile.adventure is None
        return None if at_home else Refusal(messages.finding("adventure-in-progress", None))

    def _closed(self) -> Refusal | None:
        return None if self.is_open(CASKET) else Refusal(messages.finding("workshop-locked", None))

    def _too_dear(self, kind: str, name: str, price: int) -> Refusal | None:
        if price <= (have := self.profile.keystones):
            return None
        return self._refuse(kind, name, "cannot-buy.keystones", price=price, have=have)

    def _refuse(self, kind: str, entry_id: str, key: str, **values: Any) -> Refusal:
        return Refusal(messages.finding(key, None, name=self.content.text(kind, entry_id), **values))


def _raise(refusal: Refusal | None) -> None:
    if refusal:
        raise refusal
