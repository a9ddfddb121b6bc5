"""A mod may change Delve's own numbers, but never in silence."""

import pytest

from kit import cli, codes, diagnostics, marked, only, patch, write_mod


def changed(folder, operations):
    return diagnostics(write_mod(folder, "m", patch("base:rules", operations, "delve")))


@pytest.mark.parametrize(
    ("operations", "words"),
    [
        ("set = { attack = 500 }", "`attack` from 4 to 500"),
        ("set = { forge_attack = 99 }", "`forge_attack` from 0 to 99"),
        ("add = { hazards = -18 }", "`hazards` from 19 to 1"),
        ("multiply = { enemy_hp = 50 }", "`enemy_hp` from 124 to 62"),
        ('set = { "picks[type=attack].amount" = 50 }', "`picks.3.amount` from 1 to 50"),
        (
            'append = { finds = [{ type = "attack", amount = 50 }] }',
            '{ type = "attack", amount = 50 } to `finds`',
        ),
        ('remove = { picks = [{ type = "gold" }] }', "amount = 25, weight = 30 } from `picks`"),
    ],
)
def test_a_change_is_a_warning_that_names_the_field_and_both_values(tmp_path, operations, words):
    found = only(changed(tmp_path, operations))
    assert (found.code, found.severity, found.mod, found.line) == ("game-numbers-changed", "warning", "m", 4)
    assert words in found.message
    cli("check", tmp_path)
    cli("check", tmp_path, "--strict", status=1)


def test_a_pool_that_is_cut_short_reports_what_it_lost(tmp_path):
    found = changed(tmp_path, 'set = { finds = [{ type = "gold", amount = 4, weight = 5 }] }')
    assert sorted("heal" in d.message for d in found) == [False, True]


@pytest.mark.parametrize("operations", ['set = { name = "Deep Delve" }', "set = { attack = 4 }"])
def test_a_patch_that_changes_no_number_is_silent(tmp_path, operations):
    assert changed(tmp_path, operations) == []


def test_each_change_is_laid_to_the_mod_that_made_it(tmp_path):
    write_mod(tmp_path, "a", patch("base:rules", 'set = { attack = 9, "picks.0.amount" = 99 }', "delve"))
    write_mod(tmp_path, "b", patch("base:rules", 'set = { armor = 9, "picks.1.amount" = 99 }', "delve"))
    assert [d.mod for d in diagnostics(tmp_path)] == ["a", "a", "b", "b"]


def test_taking_the_numbers_out_is_a_change_too(tmp_path):
    assert only(changed(tmp_path, "disable = true")).code == "game-numbers-changed"


def test_a_board_with_no_hazards_is_out_of_range(tmp_path):
    found = only(changed(tmp_path, "set = { hazards = 0 }"))
    assert (found.code, found.severity, marked(found)) == ("out-of-range", "error", "0")


def test_a_total_conversion_may_allow_it(tmp_path):
    allow = '[allow]\ngame-numbers-changed = "A total conversion."'
    assert codes(write_mod(tmp_path, "m", patch("base:rules", "set = { attack = 9 }", "delve"), allow)) == []
