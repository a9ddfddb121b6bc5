import pytest

import modwright
from game_kit import FACTS, check_game, does, load_game, relic, write_base
from kit import diagnostics, marked, only, patch, write_mod

MANIFEST = """
    [setting.bonus]
    name = "Bonus"
    range = [1, 3]
    default = 1
    [setting.hard]
    bool = true
    default = false
    [setting.mood]
    words = ["calm", "wild"]
    labels = { wild = "Wild" }
    default = "calm"
"""
GIVES = relic("x", does("turn_start", "gain_energy", "setting.bonus"), body='desc = "One more."')
BUDGET = '[red_line.energy]\nbudget = {{ effect = "gain_energy", per = "turn", at_most = {} }}\nreason = "x"'


def loaded(tmp_path, text, base="", files=None, **values):
    mod = write_mod(tmp_path, "pack", text, MANIFEST, files)
    return load_game(tmp_path, base, mods=[mod], settings={"pack": values})


def amounts(content, entry="pack:x"):
    return [
        command.args["amount"] for command in modwright.Runtime(content, [entry]).emit("turn_start", FACTS)
    ]


def test_rules_read_the_chosen_value_and_the_card_follows(tmp_path):
    usual, chosen = loaded(tmp_path, GIVES), loaded(tmp_path, GIVES, bonus=3)
    assert (amounts(usual), amounts(chosen)) == ([1], [3])
    assert usual.text("relic", "pack:x", "desc") == "One more."
    assert "3" in chosen.text("relic", "pack:x", "desc")
    assert chosen.mods["pack"].setting_values == {"bonus": 3, "hard": False, "mood": "calm"}


def test_the_values_count_in_the_fingerprint(tmp_path):
    prints = [
        loaded(tmp_path, GIVES, **values).fingerprint for values in ({}, {"hard": False}, {"hard": True})
    ]
    assert prints[0] == prints[1] != prints[2]


@pytest.mark.parametrize(
    ("values", "given"), [({}, [1]), ({"hard": True}, [1]), ({"hard": True, "mood": "wild"}, [2, 1])]
)
def test_a_rule_that_a_setting_switches_off_is_no_fault_and_not_on_the_card(tmp_path, values, given):
    when = "when = \"setting.hard and setting.mood == 'wild' and hp > 9\""
    text = relic("x", does("turn_start", "gain_block", 2, when), does("turn_start", "gain_block", 1))
    content = loaded(tmp_path, text, **values)
    assert (content.diagnostics, amounts(content)) == ((), given)
    assert content.text("relic", "pack:x", "desc").count("Block") == len(given)


def test_a_rule_that_no_value_switches_on_is_still_reported(tmp_path):
    text = relic("x", does("turn_start", "gain_block", 2, 'when = "setting.bonus > 3"'))
    assert only(loaded(tmp_path, text).diagnostics).code == "never-true"


@pytest.mark.parametrize(
    "test",
    ["setting.mood == 'wlid'", "'wlid' != setting.mood", "hp > 1 and setting.mood in ['calm', 'wlid']"],
)
def test_a_misspelt_word_of_a_setting_is_an_error(tmp_path, test):
    text = relic("x", does("turn_start", "gain_block", 2, f'when = "{test}"'))
    found = only(check_game(tmp_path, mods=[write_mod(tmp_path, "pack", text, MANIFEST)]))
    assert (found.code, found.severity) == ("unknown-term", "error")
    assert "'wlid'" in marked(found) and "Did you mean `wild`" in found.help


def test_a_settings_word_may_be_an_id(tmp_path):
    text = "[card.own]\ncost = 1\n"
    text += relic("x", does("card_played", "gain_block", 2, 'when = "card == setting.favourite"'))
    mod = write_mod(
        tmp_path, "pack", text, '[setting.favourite]\nwords = ["strike", "own"]\ndefault = "strike"'
    )
    for word, expected in (("strike", [1, 0]), ("own", [0, 1])):
        content = load_game(tmp_path, mods=[mod], settings={"pack": {"favourite": word}})
        run = modwright.Runtime(content, ["pack:x"])
        fired = [len(run.emit("card_played", FACTS | {"card": card})) for card in ("base:strike", "pack:own")]
        assert fired == expected


def test_an_amount_from_a_setting_is_a_computed_one(tmp_path):
    text = relic("x", does("turn_start", "gain_energy", "setting.n"))
    mod = write_mod(tmp_path, "pack", text, "[setting.n]\nrange = [0, 4]\ndefault = 0")
    contents = [load_game(tmp_path, mods=[mod], settings={"pack": {"n": n}}) for n in (0, 4)]
    assert [(each.diagnostics, amounts(each)) for each in contents] == [((), []), ((), [3])]


def test_a_patch_applies_only_if_its_condition_holds(tmp_path):
    text = patch("strike", 'if = "setting.hard or setting.bonus > 2"\nadd = { cost = 1 }', "card")
    choices = ({}, {"hard": True}, {"bonus": 3})
    assert [loaded(tmp_path, text, **values).get("card", "strike").cost for values in choices] == [1, 2, 2]


def test_a_setting_is_that_of_the_mod_that_wrote_the_expression(tmp_path):
    pack = write_mod(tmp_path, "pack", GIVES, MANIFEST)
    manifest = '[depends]\npack = "*"\n[setting.bonus]\nrange = [3, 3]\ndefault = 3'
    heir = write_mod(tmp_path, "heir", '[relic.y]\nextends = "pack:x"', manifest)
    assert amounts(load_game(tmp_path, mods=[pack, heir], settings={"pack": {"bonus": 2}}), "heir:y") == [2]


@pytest.mark.parametrize(("most", "codes"), [(3, []), (2, ["energy"])])
def test_a_budget_must_hold_for_every_value(tmp_path, most, codes):
    found = check_game(tmp_path, "", BUDGET.format(most), [write_mod(tmp_path, "pack", GIVES, MANIFEST)])
    assert [(d.code, d.severity) for d in found] == [(code, "error") for code in codes]
    assert all("`pack.bonus = 3`" in d.notes[-1].message for d in found)


def test_a_dependent_must_hold_for_every_value_of_its_dependency(tmp_path):
    pack = write_mod(tmp_path, "pack", GIVES, MANIFEST)
    more = write_mod(tmp_path, "more", relic("y", does("turn_start", "gain_energy")), '[depends]\npack = "*"')
    assert load_game(tmp_path, "", BUDGET.format(3), [pack, more], on_error="skip").skipped == ("more",)


def test_a_patch_that_is_off_is_judged_too_in_delve(tmp_path):
    text = patch("incense_stick", 'if = "setting.hard"\nset = { target = { width = 5 } }')
    assert only(diagnostics(write_mod(tmp_path, "pack", text, MANIFEST))).code == "vision-too-wide"


@pytest.mark.parametrize(("high", "codes"), [(256, []), (257, ["limit-exceeded"])])
def test_the_limit_on_combinations(tmp_path, high, codes):
    mod = write_mod(tmp_path, "pack", manifest=f"[setting.n]\nrange = [1, {high}]\ndefault = 1")
    assert [d.code for d in check_game(tmp_path, mods=[mod])] == codes


@pytest.mark.parametrize("values", [{"bonus": 4}, {"bonus": True}, {"bonus": "2"}, {"gone": 1}])
def test_a_value_that_is_not_allowed_gives_way_and_the_others_stand(tmp_path, values):
    content = loaded(tmp_path, GIVES, hard=True, **values)
    assert only(content.diagnostics).code == "ignored-setting"
    assert content.mods["pack"].setting_values == {"bonus": 1, "hard": True, "mood": "calm"}


def test_settings_are_translated(tmp_path):
    files = {"locale/zh-CN.toml": '[setting.bonus]\nname = "加成"\n[setting.mood]\nlabels.calm = "平静"'}
    settings = loaded(tmp_path, GIVES, files=files).mods["pack"].settings
    assert [settings["bonus"].text(lang=lang) for lang in ("en", "zh_cn")] == ["Bonus", "加成"]
    assert [settings["mood"].text(f"labels.{word}", "zh-CN") for word in ("calm", "wild")] == ["平静", "Wild"]
    assert (settings["hard"].text(), list(settings["bonus"].choices)) == ("hard", [1, 2, 3])


@pytest.mark.parametrize(
    ("right", "wrong", "underlined"),
    [
        ("range = [1, 3]", "", "bonus"),
        ("range = [1, 3]", "rnage = [1, 3]", "rnage"),
        ("range = [1, 3]", "range = [3, 1]", "[3, 1]"),
        ("default = 1", "default = 4", "4"),
        ("default = 1", "default = true", "true"),
        ('default = "calm"', 'default = "clam"', '"clam"'),
        ('"calm", "wild"', '"calm", "wild", "it\'s"', '"it\'s"'),
    ],
)
def test_a_faulty_setting_is_one_error(tmp_path, right, wrong, underlined):
    mod = write_mod(tmp_path, "pack", GIVES, MANIFEST.replace(right, wrong))
    assert marked(only(check_game(tmp_path, mods=[mod]))) == underlined


@pytest.mark.parametrize(
    ("text", "underlined", "advice"),
    [
        (GIVES.replace("setting.bonus", "setting.bonus + setting.bnous"), "setting.bnous", "`bonus`"),
        (GIVES.replace("setting.bonus", "1 + setting.hard"), "setting.hard", ""),
        (patch("strike", 'if = "setting.hrad"\nadd = { cost = 1 }', "card"), "setting.hrad", "`hard`"),
        (patch("strike", 'if = "cost > 1"\nadd = { cost = 1 }', "card"), "cost", "`where`"),
    ],
)
def test_a_faulty_use_is_underlined(tmp_path, text, underlined, advice):
    found = only(check_game(tmp_path, mods=[write_mod(tmp_path, "pack", text, MANIFEST)]))
    assert marked(found) == underlined
    assert advice in found.help


def test_a_reload_follows_the_settings(tmp_path):
    mod = write_mod(tmp_path, "pack", GIVES, MANIFEST)
    workspace = modwright.Workspace([mod], base=write_base(tmp_path, more=BUDGET.format(3)))
    assert amounts(workspace.refresh().content) == [1]
    write_mod(tmp_path, "pack", GIVES, MANIFEST.replace("default = 1", "default = 2  "))
    assert amounts(workspace.refresh().content) == [2]
    write_mod(tmp_path, "pack", GIVES + relic("y", does("turn_start", "gain_energy")), MANIFEST)
    assert only(workspace.refresh().diagnostics).code == "energy"


def test_an_undeclared_mod_is_one_error_in_a_mod_with_settings(tmp_path):
    other = write_mod(tmp_path, "other", "[card.x]\ncost = 1")
    pack = write_mod(tmp_path, "pack", patch("other:x", "set = { cost = 2 }", "card"), MANIFEST)
    assert only(check_game(tmp_path, mods=[other, pack])).code == "undeclared-dependency"
