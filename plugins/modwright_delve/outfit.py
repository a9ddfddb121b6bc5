"""How a hero sets out: from the camp, or on trial with anything at all."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from modwright import Content, Refusal
from modwright_talents import Camp, Projection, project

from .settings import settings_of
from .wording import messages

MAX_EQUIPPED = 3


def _hero(content: Content) -> dict[str, int]:
    settings = settings_of(content)
    return {"max_hp": settings.max_hp, "atk": settings.attack, "armor_class": settings.armor}


def _forge(content: Content, is_open: bool) -> dict[str, int]:
    settings = settings_of(content)
    return {"atk": settings.forge_attack, "armor_class": settings.forge_armor} if is_open else {}


def from_camp(camp: Camp) -> Projection:
    """What a profile has earned."""
    return camp.project(_hero(camp.content), _forge(camp.content, camp.is_open("forge")))


def on_trial(
    content: Content, equip: Iterable[str] = (), *, talents: Mapping[str, int | str] | None = None
) -> Projection:
    """These treasures and talents, earned or not. A talent maps to its level, or a fork to `a` or `b`.

    Raises Refusal.
    """
    if isinstance(equip, str):
        raise TypeError(f"a loadout is a list of ids, such as [{equip!r}]")
    loadout = list(dict.fromkeys(content.find("treasure", name).id for name in equip))
    if len(loadout) > MAX_EQUIPPED:
        raise Refusal(messages.finding("cannot-act.loadout", None, limit=MAX_EQUIPPED))
    levels: dict[str, int] = {}
    sides: dict[str, str] = {}
    forge = False
    for name, choice in (talents or {}).items():
        entry = content.find("talent", name)
        node = entry.value
        valid = ["a", "b"] if node.fork_group else list(map(str, range(1, node.cap + 1)))
        if str(choice) not in (*valid, "0", "1"):
            raise Refusal(
                messages.finding("cannot-act.talent", None, name=entry.id, choice=choice, valid=valid)
            )
        levels[entry.id] = 1 if choice in ("a", "b") else int(choice)
        sides |= {node.fork_group: str(choice)} if node.fork_group else {}
        forge |= node.opens == "forge" and levels[entry.id] > 0
    return project(content, levels, sides, loadout, _hero(content), _forge(content, forge))


def name_of(content: Content, projection: Projection, source: str) -> str:
    """What a player calls an equipped item or a talent: for a fork, its chosen side."""
    source = next((item for item in projection.loadout if item.endswith(f":{source}")), source)
    if content.get("treasure", source):
        return content.text("treasure", source)
    if (node := content.get("talent", source)) is None:
        return source
    for key, side in (("a", node.a), ("b", node.b)):
        if side and side.name and side.effects == projection.talents.get(source):
            return content.text("talent", source, f"{key}.name")
    return content.text("talent", source)
