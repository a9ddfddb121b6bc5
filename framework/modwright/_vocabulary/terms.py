"""The types of the four vocabularies, and their sealing."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal

from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .._diagnostics.text import Text

if TYPE_CHECKING:
    from ..rules._host import Command, Firing

LARGEST_NUMBER = 1_000_000
"""The range of a number for which neither the game nor its term gives one."""

Period = Literal["battle", "level", "adventure"]
"""When charges refill."""
Use = Literal["do", "params", "stat", "rule", "fork"]


class Category(StrEnum):
    """What a resource is. Red lines judge these, so plugins cannot add one."""

    INFORMATION = "information"
    VISION = "vision"
    """Information that tells hazard from safe."""
    ACTION_RESOURCE = "action_resource"
    OPERATING_ABILITY = "operating_ability"
    COMBAT_STAT = "combat_stat"
    COMBAT_RESOLUTION = "combat_resolution"
    BOARD_FACT = "board_fact"
    POOL_STRUCTURE = "pool_structure"
    LOADOUT = "loadout"
    RANDOMNESS = "randomness"
    DELAY = "delay"


@dataclass(frozen=True)
class Resource:
    """Something in the game that commands write."""

    name: str
    category: Category
    summary: Text | str = ""


@dataclass(frozen=True)
class Event:
    """A moment that the game announces."""

    name: str
    summary: Text | str = ""
    in_battle: bool = True
    """Whether it has a board, and carries the battle's facts."""
    ap_cost: int = 0
    """The AP that a player spends to cause it once."""
    repeats: bool = True
    """Whether it can come twice before the next battle starts, so that `every` can count it."""


@dataclass(frozen=True)
class Fact:
    """A value that conditions can test."""

    name: str
    summary: Text | str = ""
    type: type[int] | type[bool] | tuple[str, ...] = int
    """`int`, `bool`, or the words it can be."""
    on: Literal["always", "battle"] | tuple[str, ...] = "battle"
    """The events that carry it."""
    low: int = 0
    high: int = LARGEST_NUMBER

    def carried_by(self, event: Event) -> bool:
        """Whether a rule on this event can test the fact."""
        if isinstance(self.on, str):
            return self.on == "always" or event.in_battle
        return event.name in self.on


@dataclass(frozen=True)
class Operator:
    """A comparison: `test(fact, value)`."""

    name: str
    test: Callable[[Any, Any], bool]
    summary: Text | str = ""
    numbers_only: bool = True
    takes_list: bool = False


@dataclass(frozen=True)
class Trigger:
    """Makes a keyed effect, such as a fork's rule key, fire like a rule."""

    on: str
    when: tuple[tuple[str, str, Any], ...] = ()
    """(fact, operator, value) triples."""
    uses_per: Period | None = None
    """If set, the key's value is the number of uses in that period, and each writes 1."""


@dataclass(frozen=True)
class EffectKind:
    """Something that content can do. It may write only the resources that it declares."""

    name: str
    writes: tuple[str, ...]
    summary: Text | str = ""
    used_in: tuple[Use, ...] = ("do",)
    args: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """In `do`: its whole-number arguments and their ranges. More `amount` is taken to be better."""
    value: Literal["amount", "percent", "switch", "percent_table"] = "amount"
    """Elsewhere: what its key takes."""
    range: tuple[int, int] = (1, LARGEST_NUMBER)
    spatial: bool = False
    """Whether it acts on the tiles of a target."""
    needs_board: bool = False
    handler: Callable[[Firing], Iterable[Command]] | None = None
    """Without one, it writes its amount (or 1) to each of its resources."""
    trigger: Trigger | None = None


Term = Event | Fact | Operator | EffectKind | Resource
"""Anything that `register_terms` may return."""


@dataclass(frozen=True)
class Vocabulary:
    """Every term that content may use. It cannot change once mods are being read."""

    events: Mapping[str, Event]
    facts: Mapping[str, Fact]
    operators: Mapping[str, Operator]
    effects: Mapping[str, EffectKind]
    resources: Mapping[str, Resource]
    categories: Mapping[str, frozenset[Category]]
    """The categories that each effect kind writes; `DELAY` too if its handler is async."""


_TERM_TYPES = (Event, Fact, Operator, EffectKind, Resource)
_NAMESPACED = r"[a-z][a-z0-9_]*:[a-z][a-z0-9_]*"


def seal(offered: Iterable[tuple[str, Any]], findings: list[Finding]) -> Vocabulary:
    """Join the built-in terms with those that plugins offer, leaving out and reporting bad ones."""
    from ..rules._terms import BUILT_IN

    tables: dict[type, dict[str, Any]] = {
        kind: {term.name: term for term in BUILT_IN if isinstance(term, kind)} for kind in _TERM_TYPES
    }
    owners: dict[tuple[type, str], str] = {}
    for plugin, term in offered:
        kind = next((kind for kind in _TERM_TYPES if isinstance(term, kind)), None)
        if kind is None:
            findings.append(messages.finding("invalid-term.type", None, plugin=plugin, name=repr(term)))
        elif term.name in tables[kind]:
            both = [owners.get((kind, term.name), "modwright"), plugin]
            findings.append(messages.finding("plugin-conflict", None, name=term.name, both=both))
        elif not re.fullmatch(_NAMESPACED, str(term.name)):
            findings.append(messages.finding("invalid-term.name", None, plugin=plugin, name=term.name))
        else:
            tables[kind][term.name] = term
            owners[kind, term.name] = plugin
    for kind in (Resource, Fact, EffectKind):
        for name in [name for owned, name in owners if owned is kind]:
            if flaw := _flaw(tables[kind][name], tables):
                key, detail = flaw
                plugin = owners[kind, name]
                findings.append(messages.finding(key, None, plugin=plugin, name=name, detail=detail))
                del tables[kind][name]
    categories = {name: _categories(effect, tables[Resource]) for name, effect in tables[EffectKind].items()}
    events, facts, operators, effects, resources = (MappingProxyType(tables[kind]) for kind in _TERM_TYPES)
    return Vocabulary(events, facts, operators, effects, resources, MappingProxyType(categories))


def _categories(effect: EffectKind, resources: Mapping[str, Resource]) -> frozenset[Category]:
    written = frozenset(Category(resources[name].category) for name in effect.writes)
    handlers = (effect.handler, getattr(effect.handler, "__call__", None))  # noqa: B004
    waits = any(inspect.iscoroutinefunction(h) or inspect.isasyncgenfunction(h) for h in handlers)
    return written | {Category.DELAY} if waits else written


def _flaw(term: Term, tables: Mapping[type, Mapping[str, Any]]) -> tuple[str, object] | None:
    needed: list[tuple[type, str]] = []
    if isinstance(term, Resource) and term.category not in list(Category):
        return "invalid-term.category", list(Category)
    if isinstance(term, Fact) and term.on not in ("always", "battle"):
        needed += [(Event, event) for event in term.on]
    if isinstance(term, EffectKind):
        if not term.writes or isinstance(term.writes, str):
            return "invalid-term.writes", None
        # The red lines count AP and charges, so the amount must be known before play.
        if "do" in term.used_in and "amount" not in term.args and {"ap", "charge"} & set(term.writes):
            return "invalid-term.amount", None
        needed += [(Resource, resource) for resource in term.writes]
        if term.trigger:
            needed.append((Event, term.trigger.on))
            for fact, operator, _ in term.trigger.when:
                needed += [(Fact, fact), (Operator, operator)]
    unknown = [name for kind, name in needed if name not in tables[kind]]
    return ("invalid-term.unknown", unknown) if unknown else None
