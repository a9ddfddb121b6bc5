"""Resurrected's property groups: a row of PropertyGroups stands for a draw among properties."""

from typing import NamedTuple

from modwright_loot import Stream

from ..table import Row
from .affixes import entry_at

ALL, EXACTLY, UP_TO = 0, 1, 2
"""The values of `PickMode`."""

_MEMBERS = 8
# With eight members, further draws all but surely bring nothing new.
_MOST_DRAWS = 1000


class Member(NamedTuple):
    """The columns of one of a group's properties."""

    code: str
    least_param: str
    most_param: str
    least: str
    most: str
    weight: str


def members(group: Row) -> list[Member]:
    every = (
        Member(f"Prop{n}", f"ParMin{n}", f"ParMax{n}", f"ModMin{n}", f"ModMax{n}", f"Chance{n}")
        for n in range(1, _MEMBERS + 1)
    )
    return [member for member in every if group.text(member.code)]


def draw(group: Row, least: int, most: int, stream: Stream) -> list[Member]:
    """The members that an item gets. `least` and `most`, from the cell that names the group, count draws."""
    mode = group.number("PickMode")
    if mode not in (EXACTLY, UP_TO):
        return members(group)
    pool = [(member, max(group.number(member.weight), 1)) for member in members(group)]
    drawn: list[Member] = []
    for _ in range(min(max(stream.between(least, most), 1), _MOST_DRAWS)):
        if not pool:
            break
        member = entry_at(pool, stream.roll(sum(weight for _, weight in pool)))
        if member not in drawn:
            drawn.append(member)
        if mode == EXACTLY:
            pool = [pair for pair in pool if pair[0] != member]
    return drawn
