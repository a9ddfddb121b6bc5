"""Treasures and talents as the lab's options, with what a bot cannot use of each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from modwright import Content, EffectKind
from modwright.rules import COUNTER_EFFECTS, condition
from modwright_balance import Option
from modwright_treasures import SLOT_TIERS, STAT_PARAMS, TIERS

ACTIVE, GRANTS_AP, INFORMS = "active", "grants_ap", "informs"
_TELLING = {"vision", "dig", "hazard_count"}
_COMMANDS = _TELLING | {"ap", "reward_preview", "refresh", "charge", "damage_cut", "hazard_halved", "max_hp"}


def options(content: Content) -> Iterator[Option]:
    items = content.all("treasure")
    for item_id in sorted(items, key=lambda name: TIERS.index(items[name].tier)):
        yield _treasure(content, item_id)
    for node_id, node in content.all("talent").items():
        if not node.fork_group:
            yield _talent(content, node_id)
        for side in ("a", "b") if node.fork_group else ():
            effects = getattr(node, side).effects
            name = content.text("talent", node_id, f"{side}.name")
            name = name if getattr(node, side).name else f"{content.text('talent', node_id)} {side}"
            yield Option(
                f"{node_id}.{side}",
                name,
                entry=("talent", node_id),
                definition=(node_id, dict(effects)),
                fork=node_id,
                **_use(content, effects),
            )


def _is_used(effect: EffectKind, as_command: bool) -> bool:
    """A plugin's effect reaches Delve only as commands for resources that Delve has."""
    if ":" not in effect.name:
        return effect.name != "hit"
    return as_command and set(effect.writes) <= _COMMANDS


def _use(content: Content, keyed: Mapping[str, Any]) -> dict[str, Any]:
    kinds = [content.vocabulary.effects[name] for name in keyed]
    unused = tuple(k.name for k in kinds if not _is_used(k, bool(k.trigger) or "stat" in k.used_in))
    return {"unused": unused, "measurable": len(unused) < len(kinds)}


def _treasure(content: Content, item_id: str) -> Option:
    item, effects = content.get("treasure", item_id), content.vocabulary.effects
    unused = list(_use(content, item.params)["unused"])
    used = [name for name in item.params if name not in unused]
    for rule in item.rules:
        # Delve announces no event and no fact of a plugin's.
        when = condition(rule.when)
        facts = [node.value for node in when.walk() if node.op == "fact"] if when else []
        foreign = [name for name in (rule.on, *facts) if ":" in name]
        for step in rule.do:
            if step.effect in COUNTER_EFFECTS:
                continue
            usable = not foreign and _is_used(effects[step.effect], as_command=True)
            (used if usable else unused).extend(foreign or [step.effect])
    for modifier in item.modifiers:
        if modifier.stat in STAT_PARAMS:
            used.append(STAT_PARAMS[modifier.stat])
        else:
            unused.append(modifier.stat)
    writes = {resource for name in used for resource in effects[name].writes}
    tags = {
        ACTIVE: any(rule.on == "item_used" for rule in item.rules),
        GRANTS_AP: "ap" in writes,
        INFORMS: bool(writes & _TELLING),
    }
    amounts = not (item.rules or item.modifiers) and all(type(value) is int for value in item.params.values())
    plain = amounts and all(effects[name].value == "amount" for name in item.params)
    return Option(
        item_id,
        content.text("treasure", item_id),
        entry=("treasure", item_id),
        definition=(item_id, item.model_dump(mode="json", exclude={"name", "desc", "unlock"})),
        tier=item.tier if item.tier in SLOT_TIERS else None,
        unused=tuple(dict.fromkeys(unused)),
        measurable=bool(used),
        tags=frozenset(tag for tag, holds in tags.items() if holds),
        stats=dict(item.params) if plain else {},
    )


def _talent(content: Content, node_id: str) -> Option:
    """At its highest level. A socket or a workshop other than the forge does nothing by itself."""
    node = content.get("talent", node_id)
    use = _use(content, node.effects)
    if not node.effects:
        forge = node.opens == "forge"
        use = {"unused": () if forge else (node.opens or node.kind,), "measurable": forge}
    definition = (node_id, node.kind, dict(node.effects), node.cap, node.opens, node.tier)
    return Option(
        node_id, content.text("talent", node_id), entry=("talent", node_id), definition=definition, **use
    )
