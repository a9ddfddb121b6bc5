"""Changes to talents, as a player would put them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from modwright import Finding, Mod, Text
from modwright.files import as_toml
from modwright_author import Change, from_to
from modwright_treasures import TIERS, tier_name

from .wording import messages


def check_structure(old: Mod, new: Mod) -> Iterator[Finding]:
    if new.manifest.limits.get("tree_structure", 0) > old.manifest.limits.get("tree_structure", 0):
        yield messages.finding("breaking-change.tree", new.place.inside("limits", "tree_structure"))


def describe(old: Any, new: Any) -> Iterator[Change]:
    before, after = len(old.cost) or 1, len(new.cost) or 1
    if before != after:
        harm = messages.text("harm.cap", cap=after) if after < before else ""
        yield Change("cost", from_to(_label("cap"), before, after), breaks=harm)
    if old.cost[:after] != new.cost[:before] or after > before:
        yield _change("cost", old, new, lambda cost: " / ".join(map(str, cost)))
    lowered = old.tier and (not new.tier or TIERS.index(new.tier) < TIERS.index(old.tier))
    yield _change("tier", old, new, tier_name, "socket" if lowered else "")
    yield _change("kind", old, new, str, "fork" if "fork" in (old.kind, new.kind) else "")
    yield _change("fork_group", old, new, str, "side" if old.fork_group and new.fork_group else "")
    yield _change("requires", old, new, list)
    yield from _effects("effects", old.effects, new.effects)
    for side in ("a", "b"):
        if (was := getattr(old, side)) and (now := getattr(new, side)):
            label = messages.text("labels.side", name=now.name or side)
            texts = [
                _change(key, was, now, as_toml)
                for key in ("name", "desc")
                if getattr(was, key) != getattr(now, key)
            ]
            for change in (*texts, *_effects(side, was.effects, now.effects)):
                yield Change(side, messages.text("changes.within", label=label, change=change.text))


def _change(key: str, old: Any, new: Any, word: Callable[[Any], object], harm: str = "") -> Change:
    values = (getattr(model, key) for model in (old, new))
    text = from_to(_label(key), *(word(value) if value else None for value in values))
    return Change(key, text, breaks=messages.text(f"harm.{harm}") if harm else "")


def _effects(key: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[Change]:
    for name in {**old, **new}:
        if old.get(name) != new.get(name):
            values = (_amount(name, table[name]) if name in table else None for table in (old, new))
            # A plugin's key stands as it is written.
            label = name if ":" in name else messages.text(f"effects.{name}")
            yield Change(key, from_to(label, *values))


def _amount(name: str, value: Any) -> object:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {percent}%" for key, percent in value.items())
    if isinstance(value, bool):
        return messages.text("yes" if value else "no")
    return f"{value}%" if name.endswith("_mult") else value


def _label(key: str) -> Text:
    return messages.text(f"labels.{key}")
