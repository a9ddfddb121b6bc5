"""What the camp hands to an adventure."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

from pydantic import TypeAdapter

from modwright import Content, RuleSet

from .model import Talent


@dataclass(frozen=True)
class Projection:
    """The start of an adventure, which a game saves with it, so that resuming starts alike."""

    stats: dict[str, int] = field(default_factory=dict)
    """The hero's base, plus the tree's health, plus the host's bonuses."""
    recorded: dict[str, int] = field(default_factory=dict)
    """`hit`: bought, but not added to the stats."""
    loadout: tuple[str, ...] = ()
    """The full ids of the equipped treasures, in slot order."""
    talents: dict[str, dict[str, bool | int | dict[str, int]]] = field(default_factory=dict)
    """The keyed effects of each rule node and of each fork's chosen side."""

    def rule_sets(self) -> list[RuleSet]:
        """The talents' part for a `Kit` or an `Engine`."""
        return [RuleSet(source, keyed=effects) for source, effects in self.talents.items()]

    def to_json(self) -> dict[str, Any]:
        """As JSON data, to save."""
        data: dict[str, Any] = _SAVED.dump_python(self, mode="json")
        return data

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> Projection:
        """What `to_json` gave. Raises ValueError for anything else."""
        return _SAVED.validate_python(data)


_SAVED = TypeAdapter(Projection)


def project(
    content: Content,
    levels: Mapping[str, int],
    sides: Mapping[str, str],
    loadout: Iterable[str],
    *layers: Mapping[str, int],
) -> Projection:
    """Project talent levels and the side of each fork group, with no check that they were earned.

    `layers` are added to the stats: the hero's base, the forge's bonuses, and any others of the host's.
    """
    bought: Counter[str] = Counter()
    talents: dict[str, dict[str, Any]] = {}
    for name in sorted(levels):
        node: Talent | None = content.get("talent", name)
        if node is None or (level := min(levels[name], node.cap)) < 1:
            continue
        if node.kind in ("fork", "rule"):
            side = node.b if sides.get(str(node.fork_group)) == "b" else node.a
            effects = (side or node).effects.items()
            talents[name] = {key: _at_level(content, key, value, level) for key, value in effects}
        else:
            bought.update({key: value * level for key, value in node.effects.items()})
    tree: Counter[str] = Counter()
    for key, total in bought.items():
        kind = content.vocabulary.effects[key]
        tree.update(dict.fromkeys(kind.writes, min(total, content.range(key, kind.range)[1])))
    stats = {name: min(total, content.range(name)[1]) for name, total in tree.items()}
    recorded = {"hit": stats.pop("hit")} if "hit" in stats else {}
    for layer in layers:
        stats |= {name: stats.get(name, 0) + value for name, value in whole_numbers(layer).items()}
    return Projection(dict(sorted(stats.items())), recorded, tuple(loadout), talents)


def whole_number(name: str, value: object) -> int:
    """A number from the host, refused now if a save could not hold it."""
    if not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be an int, not {value!r}")
    return int(value)


def whole_numbers(table: Mapping[str, int]) -> dict[str, int]:
    if not isinstance(table, Mapping) or not all(isinstance(name, str) for name in table):
        raise TypeError(f"expected a mapping of names to ints, not {table!r}")
    return {name: whole_number(name, value) for name, value in table.items()}


def _at_level(content: Content, key: str, value: Any, level: int) -> Any:
    def compounded(percent: int) -> int:
        return int(percent**level // 100 ** (level - 1))

    match content.vocabulary.effects[key].value:
        case "amount":
            return value * level
        case "percent":
            return compounded(value)
        case "percent_table":
            return {name: compounded(percent) for name, percent in value.items()}
    return value
