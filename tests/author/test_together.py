"""Faults that take several unrelated mods: whether `check` finds them, and whom it tells."""

from itertools import combinations

import pytest

from game_kit import does, relic, write_base
from kit import cli, cli_json, write_mod

BUDGET = '[red_line.energy]\nbudget = { effect = "gain_energy", per = "turn", at_most = 5 }\nreason = "x"'
LEVEL = "setting.n = { range = [1, 3], default = 2 }"


def giving(amount, more=""):
    return relic("x", does("turn_start", "gain_energy", amount, more))


def check(*paths, status=1):
    return cli_json("check", *paths, "--base", "base", "--strict", status=status)


@pytest.fixture
def base(here):
    write_base(here, more=BUDGET)


@pytest.mark.parametrize("owner", ["new", "old"])
def test_a_budget_crossed_only_together_and_under_a_setting_falls_on_the_submission(here, base, owner):
    for name in ("new", "old"):
        write_mod(here, name, *((giving("setting.n"), LEVEL) if name == owner else (giving(3),)))
    report = check("new", "--mods", "old")
    (found,) = report["diagnostics"]
    assert (found["code"], found["severity"], found["mod"]) == ("energy", "warning", "new")
    assert found["notes"][-1]["message"] == f"with the settings `{owner}.n = 3`"
    assert [mod["ok"] for mod in report["mods"]] == [False]


@pytest.mark.parametrize(("rising", "falling"), [*combinations("abc", 2), ("c", "a")])
def test_one_setting_may_have_to_be_high_and_another_low(here, base, rising, falling):
    texts = {rising: giving("setting.n"), falling: giving("4 - setting.n")}
    for name in "abc":
        write_mod(here / "mods", name, texts.get(name, ""), LEVEL)
    (found,) = check("mods")["diagnostics"]
    assert all(value in found["notes"][-1]["message"] for value in (f"{rising}.n = 3", f"{falling}.n = 1"))


def test_a_patch_that_is_off_by_default_still_conflicts(here, base):
    patch = '[[patch]]\nkind = "card"\nid = "strike"\nset.cost = {}\n'
    words = 'setting.mode = { words = ["a", "b", "c"], default = "a" }'
    write_mod(here, "new", patch.format(2) + "if = \"setting.mode == 'b'\"", words)
    write_mod(here, "old", patch.format(3))
    found = check("new", "--mods", "old")["diagnostics"]
    assert [(fault["code"], fault["mod"]) for fault in found] == [("patch-conflict", "new")]


def test_what_accepted_mods_do_to_each_other_is_not_held_against_a_submission(here, base):
    write_mod(here / "accepted", "a", giving("setting.n"), LEVEL)
    write_mod(here / "accepted", "b", giving(3))
    write_mod(here, "new", "", LEVEL)
    assert check("new", "--mods", "accepted", status=0)["diagnostics"] == []


def test_a_mod_that_adds_nothing_to_the_sum_is_not_blamed(here):
    write_base(here, giving(1, 'when = "hp < 10"'), BUDGET)
    write_mod(here / "mods", "a", giving(3))
    write_mod(here / "mods", "b", giving(3))
    tweak = '[[patch]]\nkind = "relic"\nid = "x"\nset = { "rules.0.when" = "hp < 20" }'
    write_mod(here / "mods", "tweak", tweak)
    assert {mod["id"]: mod["ok"] for mod in check("mods")["mods"]} == {"a": True, "b": False, "tweak": True}


def test_the_job_summary_names_the_other_mod_and_the_setting(here, base, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    write_mod(here, "new", giving("setting.n"), LEVEL)
    write_mod(here, "old", giving(3))
    cli("check", "new", "--mods", "old", "--base", "base", "--format", "github")
    summary = (here / "summary.md").read_text("utf-8")
    assert "(old/items.toml:" in summary and "`new.n = 3`" in summary


def test_a_rule_that_waits_for_a_counter_is_told_to_state_a_limit(here, base):
    def notes(more):
        rule = does("card_played", "gain_energy", 3, f'when = "self.used == 0"{more}')
        write_mod(here, "a", relic("x", rule, body="counters.used = { max = 1 }"))
        found = [fault for fault in check("a")["diagnostics"] if fault["code"] == "energy"]
        return [note["message"] for note in found[0]["notes"]]

    assert 'limit = { count = 1, per = "turn" }' in notes("")[-1]
    assert notes(', limit = { count = 2, per = "turn" }') == []
