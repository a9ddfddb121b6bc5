"""What the Talents page asks of the server. The page sends every purchase, and a new camp makes them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from graphlib import TopologicalSorter
from typing import Annotated, Any

from pydantic import Field

from modwright import Content, Params, Refusal
from modwright_studio import Api, Studio
from modwright_talents import VEINS, Camp, Profile, Projection, Talent

api = Api()

_PLENTY = 10**12


@api.read
def tree(
    studio: Studio,
    bought: Annotated[list[str], Field(max_length=5000)],
    on_b: list[str],
    keystones: Annotated[int, Field(ge=0, le=_PLENTY)] | None = None,
    everything: bool = False,
) -> dict[str, Any]:
    """The tree after those purchases that the camp allows; with `everything`, after all that it then can."""
    content = studio.content()
    nodes: Mapping[str, Talent] = content.all("talent")
    depths: dict[str, int] = {}
    for name in TopologicalSorter({name: node.prerequisites for name, node in nodes.items()}).static_order():
        depths[name] = max((depths[other] + 1 for other in nodes[name].prerequisites), default=0)
    purse = _PLENTY if keystones is None else keystones
    camp = Camp(content, Profile(keystones=purse))
    made: list[str] = []
    waiting = _buy(camp, [content.current_id("talent", name) for name in bought], made)
    if everything:
        # Prerequisites come first, or a long chain would take a round for each link.
        _buy(camp, [name for name in depths for _ in range(camp.level(name), nodes[name].cap)], made)
    on_b = [content.current_id("talent", name) for name in on_b]
    for name in on_b:
        with suppress(Refusal):
            camp.switch(name, "b")
    return {
        "veins": VEINS,
        "nodes": [_node(camp, name, node) | {"depth": depths[name]} for name, node in nodes.items()],
        "bought": made,
        "waiting": waiting,
        "on_b": on_b,
        "left": None if keystones is None else camp.profile.keystones,
        "spent": purse - camp.profile.keystones,
        "total_level": camp.total_level,
        "start": _start(studio, camp),
        "set_aside": content.skipped,
    }


def _buy(camp: Camp, wanted: list[str], made: list[str]) -> list[str]:
    """Buy in whatever order works, and return what never could be."""
    while True:
        waiting = []
        for name in wanted:
            try:
                camp.buy(name)
                made.append(name)
            except Refusal:
                waiting.append(name)
        if len(waiting) == len(wanted):
            return waiting
        wanted = waiting


def _node(camp: Camp, name: str, node: Talent) -> dict[str, Any]:
    content, refusal = camp.content, camp.why_not_buy(name)

    def worded(prefix: str, part: Any) -> dict[str, Any]:
        title, desc = (content.text("talent", name, prefix + key) for key in ("name", "desc"))
        effects = [_effect(content, key, value) for key, value in part.effects.items()]
        return {"name": title, "desc": "" if desc == name.partition(":")[2] else desc, "effects": effects}

    return worded("", node) | {
        "id": name,
        "icon": node.icon,
        "vein": node.vein,
        "kind": node.kind,
        "cost": node.cost,
        "cap": node.cap,
        "needs": node.prerequisites,
        "level": camp.level(name),
        "price": camp.price(name),
        "why_not": refusal and refusal.render(content.lang),
        "side": camp.side(name),
        "sides": {"a": worded("a.", node.a), "b": worded("b.", node.b)} if node.fork_group else None,
    }


def _effect(content: Content, key: str, value: Any) -> dict[str, Any]:
    kind = content.vocabulary.effects[key]
    return {"key": key, "value": value, "shape": kind.value, "summary": kind.summary}


def _start(studio: Studio, camp: Camp) -> dict[str, Any]:
    content = camp.content
    now, untrained = _projection(studio, camp), _projection(studio, Camp(content))
    workshops = {node.opens for node in content.all("talent").values() if node.opens}
    return {
        "stats": [
            {"key": key, "value": value, "gain": value - untrained.stats.get(key, 0)}
            for key, value in sorted(now.stats.items(), key=lambda pair: pair[0] != "max_hp")
        ],
        "recorded": now.recorded,
        "slots": camp.slots,
        "workshops": sorted(filter(camp.is_open, workshops)),
        "rules": list(_rules(content, now)),
    }


def _projection(studio: Studio, camp: Camp) -> Projection:
    """With the game's hero where there is one; else the tree's part alone."""
    project: Callable[[Camp], Projection] | None = studio.parts("talents").get("projection")
    return project(camp) if project else camp.project()


def _rules(content: Content, projection: Projection) -> Iterator[dict[str, Any]]:
    """Each rule key in force: its stacked total, or a line for each source where they fire one by one."""
    params = Params(content, projection.talents.values())
    for key in dict.fromkeys(key for effects in projection.talents.values() for key in effects):
        kind = content.vocabulary.effects[key]
        if not kind.trigger and kind.value in ("amount", "percent"):
            yield _effect(
                content, key, params.bonus(key) if kind.value == "amount" else params.scale(key, 100)
            )
        else:
            yield from (
                _effect(content, key, each[key]) for each in projection.talents.values() if key in each
            )
