"""The two sides on which some mods are measured against the rest."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from modwright import Content, Mod


class Sides(NamedTuple):
    mods: list[str]
    """The paths of the side that has the measured mods."""
    against: list[str]
    left_out: list[str]
    """The ids of the mods that neither side has."""


def sides(content: Content, measured: Collection[str]) -> Sides:
    """A mod that needs a measured one cannot load without it, so it is left out of both sides.

    On one side alone, what it does would be credited to the measured mods.
    """
    gone = set(measured) - {"base"}
    left_out = []
    for mod in content.mods.values():
        if mod.id not in gone and gone & mod.manifest.depends.keys():
            gone.add(mod.id)
            left_out.append(mod.id)
    kept = [mod for mod in content.mods.values() if mod.id not in left_out]
    return Sides(paths_of(kept), paths_of(mod for mod in kept if mod.id not in gone), left_out)


def paths_of(mods: Iterable[Mod]) -> list[str]:
    return [str(mod.root.disk or mod.root.archive) for mod in mods if mod.id != "base"]
