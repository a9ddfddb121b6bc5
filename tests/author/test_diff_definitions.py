"""`diff` of two releases of a game: it breaks mods if one that loads on the first fails on the second."""

import shutil

import pytest

import modwright
from author_game import DEFINITION, write_game
from kit import cli, cli_json, write_mod

GAME = (
    DEFINITION
    + """
finish = { words = ["matt", "gloss"], default = "matt" }
icon = { asset = true, default = "" }

[kind.glaze]

[red_line.thrift]
reason = "Because."
budget = { effect = "earn", per = "day", at_most = 60 }

[red_line.few-pots]
reason = "Because."
kinds = ["pot"]
count = { at_most = 5 }
"""
)
NEW_LINE = '[red_line.dear]\nreason = "Because."\nkinds = ["tool"]\nrequire = "price > 0"\n'


def rule(on, when="true", do='effect = "earn", amount = 1'):
    return f'[tool.t]\nrules = [{{ on = "{on}", when = "{when}", do = [{{ {do} }}] }}]'


EARNS_20 = rule("lit", "heat > 0", 'effect = "earn", amount = 20')
THROWS = rule("lit", "heat > 0", 'effect = "throw_pot", pot = "jug"')


def releases(here, old, new):
    assert GAME.count(old) == 1
    return write_game(here / "old", GAME), write_game(here / "new", GAME.replace(old, new), version="2.0.0")


@pytest.mark.parametrize(
    ("old", "new", "named", "victim"),
    [
        ("[0, 500]", "[10, 500]", "kind.tool.fields.price", "[tool.t]\nprice = 0"),
        ('["matt", "gloss"]', '["matt"]', "kind.tool.fields.finish", "[tool.t]\nfinish = 'gloss'"),
        ("asset = true", "asset = 'sound'", "kind.tool.fields.icon", "[tool.t]\nicon = 'a.png'"),
        (", default = 100", "", "kind.tool.fields.price", "[tool.t]"),
        ("default = 100", "list = true, default = []", "kind.tool.fields.price", "[tool.t]\nprice = 1"),
        ("price = {", "cost = {", "kind.tool.fields.price", "[tool.t]\nprice = 1"),
        ("[kind.glaze]", "[kind.glaze.fields]\nhue.string = true", "kind.glaze.fields.hue", "[glaze.g]"),
        ("[kind.glaze]", "", "kind.glaze", "[glaze.g]"),
        ("[1, 20]", "[1, 10]", "effect.earn.args.amount", EARNS_20),
        (", default = 1 }", " }", "effect.throw_pot.args.copies", THROWS),
        ('["wood", "coal"]', '["wood", "peat"]', "fact.fuel", rule("stoked", "fuel == 'coal'")),
        ("[fact.heat]", '[fact.heat]\non = ["dawn", "stoked"]', "lit", EARNS_20),
        ("at_most = 60", "at_most = 59", "thrift", EARNS_20),
        ("at_most = 5 }", "at_most = 1 }", "few-pots", "[pot.p]\nsize = 1"),
        ("[kind.glaze]", NEW_LINE + "[kind.glaze]", "dear", "[tool.t]\nprice = 0"),
    ],
)
def test_what_would_refuse_a_mod_is_breaking(here, old, new, named, victim):
    before, after = releases(here, old, new)
    mod = write_mod(here / "mods", "victim", victim, files={"a.png": "a"})
    assert not modwright.load([mod], base=before, on_error="skip").skipped
    assert modwright.load([mod], base=after, on_error="skip").skipped == ("victim",)
    report = cli_json("diff", before, after, status=1)
    [found] = report["diagnostics"]
    assert report["breaking"] and found["message"].split("`")[1] == named
    assert named in cli("diff", before, after, "--lang", "zh-CN", status=1).stdout


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[0, 500]", "[0, 900]"),
        ('words = ["matt", "gloss"]', "string = true"),
        ("[kind.glaze]", "[kind.glaze.fields]\nhue = { string = true, default = '' }"),
        ("at_most = 60", "at_most = 61"),
        ("red_line.thrift", "red_line.frugal"),
        ("[kind.glaze]", NEW_LINE + 'severity = "warning"\n[kind.glaze]'),
    ],
)
def test_what_only_allows_more_is_not(here, old, new):
    said = cli("diff", *releases(here, old, new)).stdout
    assert "None breaks saves or the mods that were loaded" in said


def test_a_renamed_term_is_one_change_and_keeps_its_budget(here):
    renamed = GAME.replace("[effect.earn]", '[effect.gain]\nrenamed_from = ["earn"]')
    renamed = renamed.replace('effect = "earn"', 'effect = "gain"')
    report = cli_json("diff", write_game(here / "old", GAME), write_game(here / "new", renamed, version="2"))
    assert [detail["text"] for detail in report["changes"][1]["details"]] == [
        'effect.gain.renamed_from added: ["earn"]',
        'red_line.thrift.budget.effect: "earn" → "gain"',
    ]


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("every = [1, 999]", "every = [1, 99]", ["ranges.every"]),
        ('"attack", "armor"]', '"attack", "armor", "luck"]', []),
        (
            '"gold", "heal", "keystone", "attack", "armor"]',
            '"gold", "heal", "keystone"]',
            ["choices.reward_weight_mult"],
        ),
    ],
)
def test_the_limits_in_bases_manifest_count_too(here, old, new, named):
    before, after = (shutil.copytree(modwright.bundled_mods() / "base", here / name) for name in "ab")
    manifest = (before / "mod.toml").read_text("utf-8")
    assert old in manifest
    (after / "mod.toml").write_text(manifest.replace(old, new), "utf-8")
    report = cli_json("diff", before, after, status=len(named))
    errors = [found for found in report["diagnostics"] if found["severity"] == "error"]
    assert [found["message"].split("`")[1] for found in errors] == named


def test_a_mod_that_already_uses_the_new_release_is_no_obstacle(here):
    before, after = releases(here, "[0, 500]", "[10, 900]")
    write_mod(here / "mods", "ahead", "[tool.t]\nprice = 900")
    write_mod(here / "mods", "behind", "[tool.t]\nprice = 0")
    report = cli_json("diff", before, after, "--mods", here / "mods", status=1)
    assert [change["kind"] for change in report["changes"]] == ["mod", "game"]
    assert [found["mod"] for found in report["diagnostics"]] == ["base", "behind"]
