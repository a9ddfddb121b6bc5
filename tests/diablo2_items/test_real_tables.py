"""The measured facts of the 1.13c item tables."""

import pytest

from modwright_diablo2.items import mods
from modwright_diablo2.items.properties import Properties


@pytest.mark.parametrize(
    ("name", "rows", "columns"),
    [
        ("ItemRatio", 6, 20),
        ("ItemStatCost", 359, 53),
        ("Properties", 268, 36),
        ("MagicPrefix", 669, 41),
        ("MagicSuffix", 747, 39),
        ("UniqueItems", 402, 70),
        ("SetItems", 127, 94),
        ("Sets", 32, 69),
        ("Gems", 68, 41),
        ("Runes", 169, 49),
    ],
)
def test_sizes(real, name, rows, columns):
    assert (len(real._world.tables[name]), len(real._world.tables[name].header)) == (rows, columns)


def test_small_tables(real):
    names = ("RarePrefix", "RareSuffix", "AutoMagic", "QualityItems", "LowQualityItems", "Skills")
    assert [len(real._world.tables[name]) for name in names] == [46, 155, 36, 8, 4, 357]


def test_affixes(real):
    tables = real._world.tables["MagicPrefix"], real._world.tables["MagicSuffix"]
    assert [sum(bool(row.text("Name")) for row in table) for table in tables] == [637, 741]
    assert [sum(row.flag("spawnable") for row in table) for table in tables] == [587, 576]
    assert (len(real._world.outcomes.prefixes.drawable), len(real._world.outcomes.suffixes.drawable)) == (
        501,
        466,
    )


def test_type_codes_are_cut_and_padded(real):
    staves = [row for row in real._world.tables["MagicPrefix"] if "staff" in row.series("itype")]
    rings = [row for row in real._world.tables["MagicSuffix"] if "ring " in row.series("itype")]
    assert (len(staves), len(rings)) == (9, 3)
    assert all(map(real._world.bases["sst"].fits, staves))
    assert all(map(real._world.bases["rin"].fits, rings))


def test_uniques(real):
    rows = real._world.tables["UniqueItems"].rows
    columns = ("index", "code", "enabled", "ladder")
    assert [sum(row.text(column) not in ("", "0") for row in rows) for column in columns] == [
        401,
        388,
        385,
        29,
    ]
    assert (real.items.make("Harlequin Crest").row, real.items.make("Annihilus").row) == (248, 381)
    starred = [row for row in rows for code, *_ in mods.UNIQUE.slots if row.text(code).startswith("*")]
    assert len(starred) == 13


def test_runewords(real):
    complete = [row for row in real._world.tables["Runes"] if row.flag("complete")]
    assert (len(complete), sum(row.flag("server") for row in complete)) == (78, 23)
    renamed = {row.text("Rune Name"): real._world.strings.get(row.text("Name")) for row in complete}
    assert sum(comment != name for comment, name in renamed.items()) == 7
    assert renamed["Widowmaker"] == "Grief"


def test_only_two_named_parameters_are_not_skills(real):
    properties = Properties(real._world.tables)
    cells = {
        row.text(column)
        for name in ("UniqueItems", "SetItems", "Sets", "Runes", "Gems", "MagicPrefix", "MagicSuffix")
        for column in real._world.tables[name].header
        if column.lower().startswith(("par", "apar")) or "param" in column.lower()
        for row in real._world.tables[name]
    }
    assert {cell for cell in cells if properties.parameter(cell) is None} == {"fullsetgeneric", "monsterset"}
    assert properties.parameter("teleport") == 54
    assert properties.find("Light").text("code") == "light"
