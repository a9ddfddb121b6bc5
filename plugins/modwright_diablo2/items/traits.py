"""What follows from a base and an item level alone."""

from ..bases import Base

CLASSES = ("ama", "sor", "nec", "pal", "bar", "dru", "ass")
"""The character classes' codes, by their number."""


def is_gear(base: Base) -> bool:
    return base.is_a("weap") or base.is_a("armo")


def wears_out(base: Base) -> bool:
    return is_gear(base) and not base.row.flag("nodurability") and base.row.number("durability") > 0


def affix_level(base: Base, ilvl: int) -> int:
    level = max(ilvl, base.level)
    half = base.level // 2
    if bonus := base.row.number("magic lvl"):
        level += bonus
    else:
        level = level - half if level < 99 - half else 2 * level - 99
    return min(max(level, 1), 99)


def socket_limit(base: Base, ilvl: int) -> int:
    """The most sockets that the base, its type and its size in the inventory allow."""
    return min(socket_allowance(base, ilvl), base.row.number("invwidth") * base.row.number("invheight"))


def socket_allowance(base: Base, ilvl: int) -> int:
    """The most sockets that the base and its type allow, whatever its size."""
    kind = base.type_row
    # Resurrected moved the two level thresholds into the table.
    if ilvl <= (kind.number("MaxSocketsLevelThreshold1") or 25):
        column = "MaxSock1"
    elif ilvl <= (kind.number("MaxSocketsLevelThreshold2") or 40):
        column = "MaxSock25"
    else:
        column = "MaxSock40"
    return max(min(base.row.number("gemsockets"), kind.number(column)), 0)


def keeps_difficulty(base: Base) -> bool:
    return base.row.flag("quest") and base.row.flag("questdiffcheck")


def plain_extra(base: Base) -> str | None:
    """The one more field that an item of normal quality has, by its name in `Item`."""
    if base.is_a("char"):
        return "charm_affix"
    if base.is_a("body") and not base.is_a("play"):
        return "monster"
    return "spell" if base.is_a("scro") or base.is_a("book") else None
