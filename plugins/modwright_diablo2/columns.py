"""What is known about the tables' names and columns, in 1.13c and in Resurrected."""

DIFFICULTY_SUFFIXES = {"normal": "", "nightmare": "(N)", "hell": "(H)"}

# Each table, with the columns that no version of it lacks. The first is the one that names a row.
NEEDED_COLUMNS = {
    "Armor": ("code", "type", "level"),
    "AutoMagic": ("Name",),
    "DifficultyLevels": ("Name",),
    "Gems": ("code",),
    "ItemRatio": ("Unique", "Set", "Rare", "Magic"),
    "ItemStatCost": ("Stat",),
    "ItemTypes": ("Code", "Equiv1"),
    "Levels": ("Name",),
    "LowQualityItems": ("Name",),
    "MagicPrefix": ("Name",),
    "MagicSuffix": ("Name",),
    "Misc": ("code", "type", "level"),
    "MonStats": ("Id", "Level", "TreasureClass1"),
    "MonType": ("type",),
    "Properties": ("code",),
    "PropertyGroups": ("code", "PickMode", "Prop1"),
    "QualityItems": ("mod1code",),
    "RarePrefix": ("name",),
    "RareSuffix": ("name",),
    "Runes": ("Name",),
    "SetItems": ("index", "item"),
    "Sets": ("index",),
    "Skills": ("skill",),
    "States": ("state",),
    "SuperUniques": ("Superunique", "Class", "TC"),
    "TreasureClassEx": ("Treasure Class", "Picks", "NoDrop", "Item1", "Prob1"),
    "UniqueItems": ("index", "code"),
    "Weapons": ("code", "type", "level"),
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
