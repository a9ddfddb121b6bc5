import copy
import datetime

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

import modwright
from kit import cli, cli_json, diagnostics, item, marked, only, rule, rules, write_mod


def test_every_fault_comes_in_one_run(tmp_path):
    many = """
        [treasure.eye]
        tier = "epic"
        unlock = { keystones = true }
        target = { width = 5 }
        rules = [{ on = "item_used", do = [{ effect = "reveal_tiles" }, { effect = "grant_app" }] }]
    """
    write_mod(tmp_path, "one", many, '[depends]\nabsent = "*"', {"broken.toml": "[x"})
    write_mod(tmp_path, "two", item("sword", "params = { atk = 2 }"))
    assert sorted(d.code for d in diagnostics(tmp_path)) == [
        *("missing-dependency", "raw-stat", "syntax-error", "unknown-term", "unknown-term"),
        *("vision-too-wide", "vision-unlimited", "wrong-type"),
    ]


@pytest.mark.parametrize(
    ("body", "code", "text", "advice"),
    [
        ('charges = { count = "1", per = "level" }', "wrong-type", '"1"', "Write 1."),
        ('charges = { count = true, per = "level" }', "wrong-type", "true", "like 3"),
        ('charges = { count = 1, per = "Level" }', "unknown-term", '"Level"', "Did you mean `level`?"),
        ('charges = { cuont = 1, per = "level" }', "unknown-key", "cuont", "Did you mean `count`?"),
        ("charges = { count = 1 }", "missing-key", "charges", "per"),
        (
            'charges = { count = 0, per = "level" }\n' + rules(rule("round_end", "grant_ap 1")),
            "out-of-range",
            "0",
            "1 to 20",
        ),
        ("params = { rap_transfer_mult = 1.25 }", "wrong-type", "1.25", "125"),
        ("params = { dig_range = 1 }", "unknown-term", "dig_range", "Did you mean `dig_range_bonus`?"),
        ("params = { grant_ap = 1 }", "unknown-term", "grant_ap", "`do`"),
        ("params = { reward_weight_mult = { glod = 200 } }", "unknown-term", "glod", "`gold`"),
        ("params = { reward_weight_mult = 200 }", "wrong-type", "200", "= 150 }"),
        ("params = { flag_range_free = 1 }", "wrong-type", "1", "true"),
        (
            rules(rule("round_strat", "grant_ap 1")),
            "unknown-term",
            '"round_strat"',
            "Did you mean `round_start`?",
        ),
        (rules(rule("round_start", "grant_ap 10")), "out-of-range", "10", "1 to 9"),
        (rules(rule("round_start", "grant_ap")), "missing-key", '"grant_ap"', "amount"),
        (
            rules(rule("round_start", "acme:torch")),
            "unknown-term",
            '"acme:torch"',
            "Install the plugin `acme`",
        ),
        (rules(rule("round_start")), "out-of-range", "[]", "Add"),
        (
            rules(rule("shop_entered", "mine_count_preview")),
            "no-board",
            '"mine_count_preview"',
            "board_installed",
        ),
        (rules(rule("round_end", "grant_ap 1", when=["hp < 5"])), "unknown-term", '"hp"', "hp_percent"),
        (
            rules(rule("round_end", "grant_ap 1", when=["round => 5"])),
            "unknown-term",
            '"=>"',
            "Did you mean `>=`?",
        ),
        (rules(rule("round_end", "grant_ap 1", when=['round == "two"'])), "wrong-type", '"two"', "3"),
        (rules(rule("round_end", "grant_ap 1", when=["round == true"])), "wrong-type", "true", "3"),
        (rules(rule("round_end", "grant_ap 1", when=["is_boss == 1"])), "wrong-type", "1", "true"),
        (rules(rule("round_end", "grant_ap 1", when=["is_boss > false"])), "wrong-type", '">"', "=="),
        (rules(rule("round_end", "grant_ap 1", when=["round in 2"])), "wrong-type", "2", "Write [2]."),
        (rules(rule("round_end", "grant_ap 1", when=['round in [1, "2"]'])), "wrong-type", '"2"', "Write 2."),
        (
            rules(rule("level_start", "grant_ap 1", when=["round == 1"])),
            "fact-not-carried",
            '"round"',
            "`level`",
        ),
        (rules(rule("ap_spent", "grant_ap 1", every=0)), "out-of-range", "0", "1 to 999"),
        (rules(rule("battle_start", "grant_ap 1", every=2)), "never-true", "2", "a counter"),
    ],
)
def test_a_fault_is_underlined_and_its_mend_given(tmp_path, body, code, text, advice):
    found = only(diagnostics(write_mod(tmp_path, "pack", item("x", body))))
    assert (found.code, found.mod, found.line, marked(found)) == (code, "pack", 4, text)
    assert advice in found.help


@pytest.mark.parametrize(
    "when",
    [
        ["round == 0"],
        ["hp_percent > 100"],
        ["round < 2", "round != 1"],
        ["round in []"],
        ["is_boss == true", "is_boss != true"],
    ],
)
def test_a_condition_that_can_never_hold_is_a_warning(tmp_path, when):
    content = modwright.load(
        [write_mod(tmp_path, "pack", item("x", rules(rule("round_start", "grant_ap 1", when=when))))]
    )
    assert (only(content.diagnostics).code, only(content.diagnostics).severity) == ("never-true", "warning")


def test_a_misspelt_key_is_not_also_a_missing_one_or_a_red_line(tmp_path):
    text = '[treasure.x]\nteir = "fine"\nunlock = { keystones = 1 }\nchargs = { count = 1, per = "level" }\n'
    found = diagnostics(write_mod(tmp_path, "pack", text + rules(rule("item_used", "reveal_tiles"))))
    assert [(d.code, d._fix.value) for d in found] == [("unknown-key", "tier"), ("unknown-key", "charges")]


def test_a_key_with_a_default_can_be_mended_too(tmp_path):
    found = only(
        diagnostics(write_mod(tmp_path, "pack", item("x", 'Name = "X"\nparams = { dig_range_bonus = 1 }')))
    )
    assert found._fix.value == "name"


def test_a_key_that_slid_under_a_later_header_is_explained(tmp_path):
    text = item(
        "x", '[[treasure.x.rules]]\non = "round_end"\ndo = [{ effect = "grant_ap", amount = 1 }]\nname = "X"'
    )
    assert "Move it up" in only(diagnostics(write_mod(tmp_path, "pack", text))).help


def test_columns_count_characters_and_carets_count_cells(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = 'treasure.x = { name = "灯笼", tier = "epic", unlock = { keystones = 1 } }'
    write_mod(tmp_path, "pack", files={"道具.toml": b"\xef\xbb\xbf" + line.encode() + b"\r\n"})
    (found,) = cli_json("check", "pack", status=1)["diagnostics"]
    assert (found["file"], found["line"], found["column"]) == ("pack/道具.toml", 1, line.index('"epic"') + 1)
    shown = cli("check", "pack", status=1).stdout.splitlines()
    assert shown[2] == f"1 | {line}"
    assert shown[3] == "  | " + " " * (line.index('"epic"') + 2) + "^^^^^^"


def test_a_mods_text_cannot_drive_the_terminal_or_a_runner(tmp_path):
    hostile = r'"\u001b[2J\n::error::x ##[group]y \u202e"'
    output = cli(
        "check", write_mod(tmp_path, "pack", item("x", f"{hostile} = 1")), status=1, color=True
    ).output
    output += cli(
        "list", "--mods", write_mod(tmp_path, "pack", item("x", f"name = {hostile}")), color=True
    ).output
    assert "\x1b[2J" not in output
    assert "\u202e" not in output
    assert "##[" not in output
    assert not any(line.lstrip().startswith("::") for line in output.splitlines())


def test_chinese_changes_the_words_and_nothing_else(tmp_path):
    mod = write_mod(tmp_path, "pack", item("x", "params = { atk = 2 }"))
    english, chinese = (
        cli_json("check", mod, "--lang", lang, status=1)["diagnostics"][0] for lang in ("en", "zh_CN")
    )
    assert "战斗属性" in chinese.pop("message")
    assert chinese.pop("help") != english["help"]
    assert chinese.items() <= english.items()


GOOD = {
    "treasure": {
        "x": {
            "extends": "sky_eye",
            "renamed_from": ["y"],
            "unlock": {"requires": {"vision_used": 1}},
            "charges": {"count": 1, "per": "battle"},
            "target": {"width": 2},
            "params": {"reward_weight_mult": {"gold": 200}, "dig_range_bonus": 1},
            "rules": [
                {"on": "item_used", "do": [{"effect": "safe_dig"}]},
                {
                    "on": "ap_spent",
                    "every": 30,
                    "when": [{"fact": "round", "op": "in", "value": [1]}],
                    "do": [{"effect": "grant_charge", "amount": 1}],
                },
            ],
        }
    },
    "fork_group": {"g": {}},
    "talent": {
        "f": {
            "extends": "wealth_path",
            "fork_group": "g",
            "cost": [1],
            "requires_level": {"life_temper": 2},
            "a": {"effects": {"gp_drop_mult": 110}},
        },
        "s": {"vein": "spine", "kind": "stat", "cost": [1, 2], "effects": {"hit": 1}, "requires": ["f"]},
    },
    "patch": [
        {
            "kind": "treasure",
            "id": "trial_pick",
            "unset": ["desc"],
            "set": {"rules.0.every": 9},
            "add": {"unlock.keystones": 1},
        },
        {
            "kind": "talent",
            "id": "att_socket2",
            "append": {"requires": ["s"]},
            "remove": {"requires": ["att_socket1"]},
        },
    ],
}
NONSENSE = [
    True,
    0,
    -1,
    10**30,
    1.5,
    float("nan"),
    "",
    "x",
    "a:b",
    "灯",
    [],
    [[]],
    [{}],
    ["x"],
    {},
    {"x": {}},
    datetime.date(2020, 1, 1),
]


def spots(node):
    for step, value in (
        node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    ):
        yield node, step
        yield from spots(value)


@given(st.data())
@settings(max_examples=250)
def test_nonsense_anywhere_gives_our_own_words_and_a_line(data):
    document = copy.deepcopy(GOOD)
    for _ in range(data.draw(st.integers(0, 2))):
        node, step = data.draw(st.sampled_from(list(spots(document))))
        value = data.draw(st.sampled_from([None, *NONSENSE]))
        if value is None:
            del node[step]
        else:
            node[step] = copy.deepcopy(value)
    found = diagnostics(overlay={"x.toml": tomlkit.dumps(document)})
    assert bool(found) <= (document != GOOD)
    for diagnostic in found:
        assert diagnostic.code != "plugin-failed", diagnostic.message
        assert diagnostic.line, diagnostic
        assert diagnostic.mod == "modwright_overlay", diagnostic
        assert "Input should" not in diagnostic.message
