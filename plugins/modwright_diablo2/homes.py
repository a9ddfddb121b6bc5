"""Where the game's bosses and superuniques live, which no table says.

Each key is a Levels `Name`; its values are SuperUniques keys and MonStats ids.
"""

_RESIDENTS = {
    "Act 1 - Wilderness 2": ("Bishibosh",),
    "Act 1 - Wilderness 3": ("Rakanishu",),
    "Act 1 - Wilderness 4": ("Treehead WoodFist",),
    "Act 1 - Cave 1": ("Corpsefire",),
    "Act 1 - Cave 2": ("Coldcrow",),
    "Act 1 - Graveyard": ("bloodraven",),
    "Act 1 - Crypt 1 A": ("Bonebreak",),
    "Act 1 - Crypt 3 E": ("The Countess",),
    "Act 1 - Barracks": ("The Smith",),
    "Act 1 - Jail 2": ("Pitspawn Fouldog",),
    "Act 1 - Cathedral": ("Boneash",),
    "Act 1 - Catacombs 4": ("andariel",),
    "Act 1 - Tristram": ("Griswold",),
    "Act 1 - Moo Moo Farm": ("The Cow King",),
    "Act 2 - Desert 3": ("Beetleburst",),
    "Act 2 - Desert 4": ("Dark Elder",),
    "Act 2 - Sewer 1 C": ("Radament",),
    "Act 2 - Basement 3": ("Fire Eye",),
    "Act 2 - Tomb 1 Treasure": ("Leatherarm",),
    "Act 2 - Tomb 2 Treasure": ("Bloodwitch the Wild",),
    "Act 2 - Tomb 3 Treasure": ("Fangskin",),
    "Act 2 - Lair 1 Treasure": ("Coldworm the Burrower",),
    "Act 2 - Tomb Tal 1": ("Ancient Kaa the Soulless",),
    "Act 2 - Duriel's Lair": ("duriel",),
    "Act 2 - Arcane": ("The Summoner", "summoner"),
    "Act 3 - Jungle 3": ("Stormtree",),
    "Act 3 - Spider 2": ("Web Mage the Burning",),
    "Act 3 - Dungeon 2 Treasure": ("Witch Doctor Endugu",),
    "Act 3 - Sewer 1": ("Icehawk Riftwing",),
    "Act 3 - Temple 1": ("Sarina the Battlemaid",),
    "Act 3 - Travincal": ("Ismail Vilehand", "Geleb Flamefinger", "Toorc Icefist"),
    "Act 3 - Mephisto 3": ("Bremm Sparkfist", "Wyand Voidfinger", "Maffer Dragonhand", "mephisto"),
    "Act 4 - Mesa 2": ("izual",),
    "Act 4 - Lava 1": ("The Feature Creep",),
    "Act 4 - Diablo 1": ("Infector of Souls", "Lord De Seis", "Grand Vizier of Chaos", "diablo"),
    "Act 5 - Siege 1": ("Siege Boss", "Dac Farren"),
    "Act 5 - Barricade 1": ("Megaflow Rectifier", "Eyeback Unleashed", "Sharp Tooth Sayer"),
    "Act 5 - Barricade 2": ("Threash Socket",),
    "Act 5 - Ice Cave 1A": ("Frozenstein",),
    "Act 5 - Ice Cave 2": ("Bonesaw Breaker",),
    "Act 5 - Ice Cave 3A": ("Snapchip Shatter",),
    "Act 5 - Mountain Top": tuple(f"Ancient Barbarian {number}" for number in (1, 2, 3)),
    "Act 5 - Temple Entrance": ("Pindleskin",),
    "Act 5 - Temple Boss": ("Nihlathak Boss", "nihlathakboss"),
    "Act 5 - Throne Room": tuple(f"Baal Subject {wave}" for wave in range(1, 6)),
    "Act 5 - World Stone": ("baalcrab",),
    "Act 5 - Pandemonium 1": ("uberandariel",),
    "Act 5 - Pandemonium 2": ("uberduriel",),
    "Act 5 - Pandemonium 3": ("uberizual",),
}

HOMES = {resident.lower(): area for area, residents in _RESIDENTS.items() for resident in residents}

# Rows of SuperUniques that the unmodified game never spawns.
UNUSED = frozenset(
    {
        "Flamespike the Crawler",
        "Winged Death",
        "The Tormentor",
        "Taintbreeder",
        "Riftwraith the Cannibal",
        "Axe Dweller",
        "Anodized Elite",
        "Vinvear Molech",
        "Magma Torquer",
        "Blaze Ripper",
    }
)
