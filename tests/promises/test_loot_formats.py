"""The files in `fixtures/loot-N` are never edited: they stand for what users have stored."""

import json
from pathlib import Path

import modwright
from d2_tables import SAMPLE
from kit import cli
from modwright_diablo2 import Game
from modwright_loot import LootTable

STORED = Path(__file__).parent / "fixtures" / "loot-1"
CLASSES = "TreasureClassEx.txt"


def test_treasure_classes_open_whole():
    content = modwright.load(STORED / "mods")
    chest = content.get("treasure_class", "richer:chest")
    assert (chest.group, chest.level, chest.entries[0].mul) == (1, 5, 300)
    assert dict(chest.quality) == {"unique": 1, "set": 2, "rare": 3, "magic": 4}
    # Two picks, each 3 in 8 for a knife, which escapes both upgrades 1 time in 4.
    assert {row.item: row.expected for row in LootTable(content, "chest").odds()} == {
        "richer:knife": 3 / 16,
        "richer:dirk": 9 / 16,
        "isle:r01": 1 / 2,
    }


def test_imported_and_patched_tables_export_the_same_bytes(tmp_path):
    Game.from_mods(modwright.load(STORED / "mods")).export(tmp_path)
    assert (tmp_path / CLASSES).read_bytes() == (STORED / "exported" / CLASSES).read_bytes()


def test_an_exported_table_opens():
    rows = Game.open([SAMPLE, STORED / "exported"]).kill("queen").odds()
    assert {row.item: (row.chance, row.expected) for row in rows} == {
        "gld": (3 / 8, 3 / 8),
        "r01": (3 / 8, 5 / 8),
    }


def test_an_item_opens_as_json_and_as_a_record():
    record = json.loads((STORED / "item-1.json").read_bytes())["record"]
    assert cli("d2", "item", "encode", STORED / "item-1.json", "--sample").stdout.strip() == record
    items = Game.sample().items
    item = items.decode(bytes.fromhex(record))
    assert (items.name(item), item.code, item.level, item.sockets) == ("Squall", "jer", 99, 3)
    assert [filler.code for filler in item.socketed] == ["r03", "r01", "r02"]
