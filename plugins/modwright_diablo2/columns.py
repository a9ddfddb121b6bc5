"""What is known about the tables' names and columns, in 1.13c and in Resurrected."""

DIFFICULTY_SUFFIXES = {"normal": "", "nightmare": "(N)", "hell": "(H)"}

# Each table, with a column that no version of it lacks.
KEY_COLUMNS = {
    "Armor": "code",
    "AutoMagic": "Name",
    "DifficultyLevels": "Name",
    "Gems": "code",
    "ItemRatio": "Unique",
    "ItemStatCost": "Stat",
    "ItemTypes": "Code",
    "Levels": "Name",
    "LowQualityItems": "Name",
    "MagicPrefix": "Name",
    "MagicSuffix": "Name",
    "Misc": "code",
    "MonStats": "Id",
    "MonType": "type",
    "Properties": "code",
    "QualityItems": "mod1code",
    "RarePrefix": "name",
    "RareSuffix": "name",
    "Runes": "Name",
    "SetItems": "index",
    "Sets": "index",
    "Skills": "skill",
    "States": "state",
    "SuperUniques": "Superunique",
    "TreasureClassEx": "Treasure Class",
    "UniqueItems": "index",
    "Weapons": "code",
}

# By table: a 1.13c column's name, and Resurrected's for it. All in lower case.
RESURRECTED_NAMES = {
    "MonStats": {
        f"treasureclass{number}{suffix}": f"treasureclass{word}{suffix}"
        for number, word in enumerate(("", "champ", "unique", "quest"), start=1)
        for suffix in ("", "(n)", "(h)")
    },
    "Levels": {"monlvl1ex": "monlvlex", "monlvl2ex": "monlvlex(n)", "monlvl3ex": "monlvlex(h)"},
    "ItemTypes": {"maxsock1": "maxsockets1", "maxsock25": "maxsockets2", "maxsock40": "maxsockets3"},
    "UniqueItems": {"enabled": "spawnable"},
    "Runes": {"rune name": "*rune name"},
}
