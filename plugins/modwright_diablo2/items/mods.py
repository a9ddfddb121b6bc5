"""Where each table keeps its mods: a property with a parameter, a least and a most."""

from collections.abc import Iterable
from typing import NamedTuple

from ..table import Row

Columns = tuple[str, str, str, str]


def _columns(patterns: str, keys: Iterable[object]) -> tuple[Columns, ...]:
    code, param, least, most = patterns.split()
    return tuple((code.format(key), param.format(key), least.format(key), most.format(key)) for key in keys)


class ModColumns(NamedTuple):
    """A list of mods in a row."""

    slots: tuple[Columns, ...]
    ends_at_gap: bool = False


AFFIX = ModColumns(_columns("mod{}code mod{}param mod{}min mod{}max", range(1, 4)), ends_at_gap=True)
UNIQUE = ModColumns(_columns("prop{} par{} min{} max{}", range(1, 13)))
SET_ITEM = ModColumns(UNIQUE.slots[:9])
SET_ITEM_BONUSES = {
    number: ModColumns(_columns("aprop{} apar{} amin{} amax{}", (f"{number}a", f"{number}b")))
    for number in range(1, 6)
}
PARTIAL_SET = {
    pieces: ModColumns(_columns("PCode{} PParam{} PMin{} PMax{}", (f"{pieces}a", f"{pieces}b")))
    for pieces in range(2, 6)
}
FULL_SET = ModColumns(_columns("FCode{} FParam{} FMin{} FMax{}", range(1, 9)))
RUNEWORD = ModColumns(_columns("T1Code{} T1Param{} T1Min{} T1Max{}", range(1, 8)), ends_at_gap=True)
GEM = tuple(
    ModColumns(_columns("{}Code {}Param {}Min {}Max", (f"{host}Mod{n}" for n in (1, 2, 3))), ends_at_gap=True)
    for host in ("weapon", "helm", "shield")
)
"""By the host's `gemapplytype`."""


class Mod(NamedTuple):
    property: Row
    param: int
    least: int
    most: int
