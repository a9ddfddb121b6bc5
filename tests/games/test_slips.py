"""Ordinary mistakes, in a definition or a rule, get a message that names the cause."""

import traceback

import pytest

import modwright
from game_kit import DEFINITION, check_game, does, relic, write_base
from kit import cli, diagnostics, item, marked, only, rule, rules, write_mod


def when(test):
    return relic("x", does("card_played", "gain_block", 1, f"when = '''{test} '''"))


@pytest.mark.parametrize("name", ["game.toml", "data/tide.toml"])
def test_a_definition_that_the_manifest_does_not_name(tmp_path, name):
    base = write_mod(tmp_path, "base", relic("x"), files={name: DEFINITION})
    found = only(diagnostics(base=base))
    assert found.file.endswith("mod.toml") and f'definition = "{name}"' in found.help


def test_a_brace_with_no_partner(tmp_path):
    base = write_base(tmp_path, definition=DEFINITION.replace("{amount} Block", "{amount Block"))
    assert marked(only(diagnostics(base=base))) == '"gain {amount Block"'


@pytest.mark.parametrize(
    ("args", "codes"),
    [("gold = { range = [1, 99] }", ["budget-counts-commands"]), ("all = { bool = true }", [])],
)
def test_a_budget_on_an_effect_with_no_amount(tmp_path, args, codes):
    more = f"[effect.pay.args]\n{args}\n"
    more += '[red_line.thrift]\nbudget = { effect = "pay", per = "turn", at_most = 60 }\nreason = "x"'
    assert [found.code for found in check_game(tmp_path, more=more)] == codes


def test_a_red_line_that_judges_more_kinds_than_was_meant(tmp_path):
    found = only(check_game(tmp_path, more='[red_line.cheap]\nrequire = "cost < 4"\nreason = "x"'))
    assert "`relic`" in found.notes[0].message


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("hand_size > 3", "is a stat"),
        ("card.cost > 1", "the fields of `card`"),
        ("self.price > 1", "has no counter `price`"),
        ("hp >\u30001", "not an ordinary space"),
        ("hp\u200b > 1", "invisible character here (U+200B)"),
        ("hp<5且is_boss", "`且` is not how"),
        ("mood == '狂野'", "call the word `wild`"),
    ],
)
def test_what_an_expression_cannot_read(tmp_path, test, words):
    more = '[fact.mood]\nwords = ["calm", "wild"]\nlabels.wild = { en = "Wild", zh-CN = "狂野" }'
    assert words in only(check_game(tmp_path, when(test), more)).message


@pytest.mark.parametrize(
    ("written", "fixed"),
    [
        ("hp ＞＝ ５", "hp >= 5"),
        ("min（hp，2）\u3000≥ 1", "min(hp,2) >= 1"),
        ("card_type = “attack”且is_boss == True", "card_type == 'attack' and is_boss == true"),
        ("\ufeffhp – 1 ≦ 5\u200b", "hp - 1 <= 5"),
        ("is_boss或card_type == 「attack」", "is_boss or card_type == 'attack'"),
        ("hp>1&&is_boss || said == '（A && B）'", "hp>1 and is_boss or said == '（A && B）'"),
    ],
)
def test_fix_respells_an_expression(tmp_path, written, fixed):
    base = write_base(tmp_path, when(written), "[fact.said]\nstring = true")
    cli("check", base, "--base", base, "--fix")
    assert f"{fixed} " in (base / "items.toml").read_text("utf-8")


@pytest.mark.parametrize("written", ["!is_boss == true", "hp > 2²", "hp ＞", "hp & 1"])
def test_fix_leaves_what_is_not_certain(tmp_path, written):
    base = write_base(tmp_path, when(written))
    cli("check", base, "--base", base, "--fix", status=1)
    assert written in (base / "items.toml").read_text("utf-8")


@pytest.mark.parametrize(("tag", "codes"), [("bird", []), ("brid", ["misspelt-tag"]), ("of_another_mod", [])])
def test_a_misspelt_tag(tmp_path, tag, codes):
    text = relic("hen", body='tags = ["bird"]') + when(f"count('{tag}') > 0")
    assert [found.code for found in check_game(tmp_path, text)] == codes


def test_diff_tells_of_a_changed_setting(tmp_path):
    manifest = "[setting.bonus]\nrange = [1, 3]\ndefault = {}"
    old = write_mod(tmp_path / "old", "pack", manifest=manifest.format(1))
    new = write_mod(tmp_path / "new", "pack", manifest=manifest.format(2), version="1.1.0")
    assert "bonus.default: 1 → 2" in cli("diff", old, new, "--base", write_base(tmp_path)).output


def test_a_rule_of_the_wrong_shape_hides_no_fault_of_its_siblings(tmp_path):
    body = 'modifiers = [{ stat = "hand_size", add = [] }, { stat = "hand_sise", add = 1 }]'
    three = [does("turn_strat", "gain_block"), 'on = "turn_start", do = 5', does("turn_start", "gain_blok")]
    found = check_game(tmp_path, relic("x", *three, body=body))
    assert sorted(map(marked, found)) == ['"gain_blok"', '"hand_sise"', '"turn_strat"', "5", "[]"]


def test_nor_does_it_in_a_treasure(tmp_path):
    treasure = item("x", rules('{ on = "round_start", do = 5 }', rule("hazard_hti", "grant_ap 1")))
    assert sorted(map(marked, diagnostics(write_mod(tmp_path, "a", treasure)))) == ['"hazard_hti"', "5"]


@pytest.mark.parametrize(
    ("more", "advice"),
    [
        ("[event.tide]\nat_most = 10", "{ turn = 1 }"),
        ("[effect.pay]\nargs = ['amount']", "{ amount = { range = [1, 10] } }"),
        ("[effect.pay]\nargs = { amount = [1, 50] }", "`range`"),
        ("[kind.ship]\nfields = ['price']", "{ price = { range = [0, 500] } }"),
    ],
)
def test_a_value_in_place_of_a_table_is_shown_the_table(tmp_path, more, advice):
    assert advice in only(check_game(tmp_path, more=more)).help


def test_a_kind_that_the_definition_lacks(tmp_path):
    assert "game's definition" in only(check_game(tmp_path, "[charm.bandage]")).help


def test_a_traceback_ends_with_the_help(tmp_path):
    base, mod = write_base(tmp_path), write_mod(tmp_path, "bank", relic("vault"))
    with pytest.raises(modwright.Refusal) as refused:
        modwright.Runtime(modwright.load([mod], base=base), ["vault"])
    assert "Did you mean `bank:vault`?" in traceback.format_exception(refused.value)[-1]
    with pytest.raises(modwright.LoadError) as failed:
        modwright.load([write_mod(tmp_path, "typo", "[relc.x]")], base=base)
    assert "Did you mean `relic`?" in traceback.format_exception(failed.value)[-1]


def test_a_call_for_chance_is_told_of_rolled_facts(tmp_path):
    (found,) = check_game(tmp_path, relic("x", does("turn_start", "gain_energy", 1, 'when = "random() < 3"')))
    assert "rolled fact" in found.help
