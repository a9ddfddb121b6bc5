"""Joining the terms on offer into a vocabulary that nothing can change."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any

from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .operators import OPERATORS
from .terms import EffectKind, Event, Fact, Lookalike, Operator, PeriodKind, Resource, Stat, Term, Vocabulary

Offer = tuple[str, Any]
"""A plugin's name, and what it returned as a term."""

# In the order of `Vocabulary`'s fields.
_TERM_TYPES = (Event, Fact, Operator, EffectKind, Resource, Stat, PeriodKind, Lookalike)
_NAMESPACED = r"[a-z][a-z0-9_]*:[a-z][a-z0-9_]*"
_Tables = Mapping[type, dict[str, Any]]


def seal(game_terms: Iterable[Offer], added_terms: Iterable[Offer], findings: list[Finding]) -> Vocabulary:
    """Join the game's own terms with the namespaced ones of other plugins. Faults go to `findings`."""
    tables: _Tables = {kind: {} for kind in _TERM_TYPES}
    tables[Operator].update({operator.name: operator for operator in OPERATORS})
    owners: dict[tuple[type, str], str] = {}

    def add(plugin: str, term: Any, *, namespaced: bool) -> None:
        kind = next((kind for kind in _TERM_TYPES if isinstance(term, kind)), None)
        if kind is None:
            findings.append(messages.finding("invalid-term.type", None, plugin=plugin, name=repr(term)))
        elif term.name in tables[kind]:
            # Two plugins of one game may both need a term, and then offer the very same.
            if namespaced or tables[kind][term.name] is not term:
                both = [owners.get((kind, term.name), "modwright"), plugin]
                findings.append(messages.finding("plugin-conflict", None, name=term.name, both=both))
        elif namespaced and not re.fullmatch(_NAMESPACED, str(term.name)):
            findings.append(messages.finding("invalid-term.name", None, plugin=plugin, name=term.name))
        else:
            tables[kind][term.name] = term
            owners[kind, term.name] = plugin

    for plugin, term in game_terms:
        add(plugin, term, namespaced=False)
    categories = {term.category for term in (*tables[Resource].values(), *tables[Stat].values())}
    categories |= tables[Lookalike].keys()
    for plugin, term in added_terms:
        add(plugin, term, namespaced=True)
    for kind in (Resource, Stat, PeriodKind, Event, Fact, EffectKind):
        for name, term in tables[kind].items():
            flaw = _flaw(term, tables, categories)
            if flaw:
                key, detail = flaw
                plugin = owners[kind, name]
                findings.append(messages.finding(key, None, plugin=plugin, name=name, detail=detail))
    written = {name: _categories(effect, tables[Resource]) for name, effect in tables[EffectKind].items()}
    return Vocabulary(*(MappingProxyType(table) for table in (*tables.values(), written)))


def _categories(effect: EffectKind, resources: Mapping[str, Resource]) -> frozenset[str]:
    written = frozenset(resources[name].category for name in effect.writes or () if name in resources)
    handlers = (effect.handler, getattr(effect.handler, "__call__", None))  # noqa: B004
    waits = any(inspect.iscoroutinefunction(h) or inspect.isasyncgenfunction(h) for h in handlers)
    return written | {"delay"} if waits else written


def _flaw(term: Term, tables: _Tables, categories: set[str]) -> tuple[str, object] | None:
    # A category of a plugin's own would be one that no red line of the game judges.
    if isinstance(term, Resource | Stat) and categories and term.category not in categories:
        return "invalid-term.category", sorted(categories)
    if isinstance(term, EffectKind):
        if not term.writes or isinstance(term.writes, str):
            return "invalid-term.writes", None
        written = [tables[Resource][name] for name in term.writes if name in tables[Resource]]
        counted = [resource.name for resource in written if resource.cap or resource.is_charge]
        # Red lines count these, so the amount must be known before play.
        if counted and "do" in term.used_in and "amount" not in term.args:
            return "invalid-term.amount", counted
    unknown = [name for kind, name in _needs(term) if name not in tables[kind]]
    return ("invalid-term.unknown", unknown) if unknown else None


def _needs(term: Term) -> list[tuple[type, str]]:
    """The other terms that it names."""
    if isinstance(term, PeriodKind):
        return [(Event, event) for event in (term.starts, *term.ends)]
    if isinstance(term, Event):
        return [(PeriodKind, period) for period in term.at_most]
    if isinstance(term, Fact) and term.on not in ("always", "battle"):
        return [(Event, event) for event in term.on]
    if not isinstance(term, EffectKind):
        return []
    needed: list[tuple[type, str]] = [(Resource, resource) for resource in term.writes]
    needed += [(Event, event) for event in term.causes]
    if term.trigger:
        needed.append((Event, term.trigger.on))
        for fact, operator, _ in term.trigger.when:
            needed += [(Fact, fact), (Operator, operator)]
    return needed
