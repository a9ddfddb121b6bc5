import pytest

from diablo2_item_kit import edit_sample, over_sample
from modwright.files import diagnose
from modwright_diablo2.items.checks import check_items, check_names


def faults(game):
    return diagnose(
        [
            *check_items(game._world),
            *check_names(game._world),
        ]
    )


def test_the_sample_is_clean(sample):
    assert faults(sample) == []


def test_the_real_tables_are_clean(real):
    assert [str(fault) for fault in faults(real)] == []


TWIN = {"itype1": "axe", "Rune1": "r01", "Rune2": "r02", "Rune3": ""}


@pytest.mark.parametrize(
    ("table", "row", "cells", "code", "said"),
    [
        ("UniqueItems", 1, {"prop2": "dmg-fier"}, "d2-unknown-property", "dmg-fire"),
        ("Properties", 0, {"func1": 30}, "d2-unknown-property", "function 30"),
        ("Properties", 0, {"stat1": "strenght"}, "d2-unknown-stat", "strength"),
        ("MagicPrefix", 1, {"mod1code": ""}, "d2-property-after-gap", "ends at `mod1code`"),
        ("UniqueItems", 1, {"par4": "Flaree"}, "d2-unknown-skill", "`Flare`"),
        ("UniqueItems", 1, {"par4": 99}, "d2-unknown-skill", "`99`"),
        ("UniqueItems", 0, {"max2": 492}, "d2-stat-overflow", "only -20 to 491"),
        ("MagicSuffix", 7, {"mod1min": -101}, "d2-stat-overflow", "value -101"),
        ("UniqueItems", 0, {"index": "mossback"}, "d2-missing-string", "`mossback`"),
        ("Runes", 0, {"Rune2": "r09"}, "d2-impossible-runeword", "`r09`"),
        ("Runes", 1, {"itype1": "helm"}, "d2-impossible-runeword", "3 sockets"),
        ("Runes", 1, TWIN, "d2-impossible-runeword", "earlier row"),
    ],
)
def test_a_fault_is_a_warning_on_its_line(tmp_path, table, row, cells, code, said):
    edit_sample(tmp_path, table, change={row: cells})
    (fault,) = faults(over_sample(tmp_path))
    assert (fault.code, fault.severity, fault.line) == (code, "warning", row + 2)
    assert fault.file.endswith(f"{table}.txt") and said in fault.message + fault.help


def test_what_is_no_fault(tmp_path):
    changes = {0: {"prop1": "*ac%", "max2": 491}, 1: {"enabled": 0, "prop1": "x"}}
    edit_sample(tmp_path, "UniqueItems", change=changes)
    assert faults(over_sample(tmp_path)) == []
