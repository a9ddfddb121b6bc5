"""Faults that show in one table alone."""

import re
from collections.abc import Iterator

from modwright import Finding

from ..table import Table, as_number, is_number, unquote
from ..wording import messages

_MODS = r"(mod\d|\w+mod\d)(min|max)"
_BASE = (
    r"level|levelreq|rarity|spawnable|quest|unique|magic lvl|auto prefix|(no)?durability|(min|max)ac"
    r"|(2hand)?(min|max)dam|(min|max)misdam|req(str|dex)|stackable|(min|max|spawn)stack|hasinv|gemsockets"
    r"|gemapplytype|inv(width|height)|compactsave"
)
_AFFIX = rf"spawnable|rare|level|maxlevel|levelreq|classlevelreq|frequency|group|{_MODS}"
_SEASONS = r"(first|last)ladderseason"
_NAMED = (
    rf"enabled|spawnable|disabled|ladder|rarity|nolimit|lvl|lvl req|add func|a?(min|max)\d+[ab]?|{_SEASONS}"
)

# The number columns that bear on drops, by table.
_NUMBER_COLUMNS = {
    "Armor": _BASE,
    "AutoMagic": _AFFIX,
    "Gems": _MODS,
    "ItemRatio": r"version|uber|class specific|(unique|set|rare|magic|hiquality|normal)(divisor|min)?",
    "ItemStatCost": r"valshift|save (bits|add|param bits)",
    "ItemTypes": r"magic|rare|normal|throwable|treasureclass|rarity|maxsock\w+|varinvgfx",
    "Levels": r"act|monlvl\d?ex(\([nh]\))?",
    "MagicPrefix": _AFFIX,
    "MagicSuffix": _AFFIX,
    "Misc": _BASE,
    "MonStats": r"level(\([nh]\))?|boss|noratio|tcquestid|cannot(desecrate|herald)",
    "Properties": r"(func|set|val)\d",
    "PropertyGroups": r"pickmode|(modmin|modmax|chance)\d",
    "QualityItems": _MODS,
    "Runes": rf"complete|server|t1(min|max)\d|{_SEASONS}",
    "SetItems": _NAMED,
    "Sets": r"[pf](min|max)\d[ab]?",
    "TreasureClassEx": r"group|level|picks|unique|set|rare|magic|nodrop|prob([1-9]|10)"
    rf"|questflagex|{_SEASONS}",
    "UniqueItems": _NAMED,
    "Weapons": _BASE,
}

# Resurrected's columns about drops, with the tables in which their rule is known. Elsewhere it is not.
_RESURRECTED_COLUMNS = {
    "conditioncalc": ("TreasureClassEx",),
    "dropconditioncalc": ("Armor", "Misc", "Weapons", "SetItems", "UniqueItems"),
    "firstladderseason": ("Runes", "SetItems", "TreasureClassEx", "UniqueItems"),
    "lastladderseason": ("Runes", "SetItems", "TreasureClassEx", "UniqueItems"),
}

# Every column of these two tables is about drops, so any that is not known here may change them.
# `QuestFlag` is for Classic games, and `noAlwaysSpawn` for the Find Item skill.
_KNOWN_COLUMNS = {
    "TreasureClassEx": r"treasure class|item([1-9]|10)|sumitems|totalprob|dropchance|term|eol"
    r"|questflag|noalwaysspawn",
    "ItemRatio": r"function|eol",
}


def cell_faults(table: Table) -> Iterator[Finding]:
    """Text in number columns, and rows that are longer than the header."""
    pattern = _NUMBER_COLUMNS.get(table.name)
    columns = [name for name in table.header if pattern and re.fullmatch(pattern, name.lower())]
    positions = {table.positions[column] or 0: column for column in columns}
    for row in table:
        for position, cell in enumerate(row.cells):
            if cell and position in positions and not is_number(cell):
                if not (text := unquote(cell)) or is_number(text):
                    continue
                column = positions[position]
                place = row.place(column)
                yield messages.finding(
                    "d2-not-a-number", place, text=text, column=column, value=as_number(text)
                )
        if any(row.cells[len(table.header) :]):
            cells, width = len(row.cells), len(table.header)
            yield messages.finding("d2-ignored-cells.long_row", row.place(), cells=cells, columns=width)


def unmodelled_columns(table: Table) -> Iterator[Finding]:
    """One warning for each column that is in use and whose meaning is not modelled."""
    for column in dict.fromkeys(table.header):
        if not column or column.startswith("*") or not _is_unmodelled(table.name, column.lower()):
            continue
        if rows := [row for row in table if row.text(column).strip() not in ("", "0")]:
            place = table.place(column)
            yield messages.finding(
                "d2-unmodelled-column", place, column=column, count=len(rows), line=rows[0].line
            )


def _is_unmodelled(table: str, column: str) -> bool:
    if column in _RESURRECTED_COLUMNS:
        return table not in _RESURRECTED_COLUMNS[column]
    return table in _KNOWN_COLUMNS and not re.fullmatch(
        f"{_KNOWN_COLUMNS[table]}|{_NUMBER_COLUMNS[table]}", column
    )
