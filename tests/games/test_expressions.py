import ast
from random import Random

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

import modwright
from game_kit import FACTS, check_game, does, load_game, relic, write_base
from kit import REPOSITORY, diagnostics, marked, only, patch, write_mod
from modwright.files import as_toml
from modwright.rules import ExpressionError, parse

COUNTER = "counters = { streak = { max = 9 } }"


def checked(tmp_path, when, on="card_played", **options):
    rule = does(on, "gain_energy", 1, f"when = {as_toml(when)}")
    return check_game(tmp_path, relic("x", rule, body=COUNTER), **options)


# Python is the reference for what these mean, with `//` for `/`.
@pytest.mark.parametrize(
    "text",
    [
        *("-7 / 2", "7 / -2", "-7 % 2", "7 % -2", "2 + 3 * 4", "(2 + 3) * 4", "9 - 3 - 2", "100 / 7 / 2"),
        *("- -hp", "+hp", "-hp / 7", "min(hp, 9, 3, 50)", "max(1, hp)", "abs(3 - hp)"),
        "1 if hp > 50 else 2 if hp > 30 else 3",
        "1 if 30 < hp <= 40 < 41 else 0",
        "1 if not hp > 50 and hp > 30 or is_boss else 0",
        "1 if hp not in [-1, 40,] else 0",
    ],
)
def test_an_expression_means_what_it_does_in_python(tmp_path, text):
    more = "[effect.echo]\nargs = { amount = { range = [-999, 999] } }"
    run = modwright.Runtime(load_game(tmp_path, relic("x", does("turn_start", "echo", text)), more), ["x"])
    assert run.emit("turn_start", FACTS)[0].args["amount"] == eval(text.replace("/", "//"), dict(FACTS))


@pytest.mark.parametrize(
    ("when", "code", "underlined", "advice"),
    [
        ("hp = 3", "invalid-expression", "=", "`==`"),
        ("hp > 3 && is_boss", "invalid-expression", "&&", "`and`"),
        ("hp > 3 AND is_boss", "invalid-expression", "AND", "`and`"),
        ("is_boss == True", "invalid-expression", "True", "`true`"),
        ("（hp > 3)", "invalid-expression", "（", "`(`"),
        ("hp ＞ 3", "invalid-expression", "＞", "`>`"),
        ("hp > ３", "invalid-expression", "３", "`3`"),
        ("card_type == ‘attack’", "invalid-expression", "‘", "`'`"),
        ("hp > 1.5", "invalid-expression", "1.5", "hp * 3 / 2"),
        ("card_type == 'attack", "invalid-expression", "'", ""),
        ("card_type in ('attack', 'skill')", "invalid-expression", ",", "[1, 2]"),
        ("card_type in [attack]", "invalid-expression", "attack", "quotes"),
        ("hp ** 2 > 3", "invalid-expression", "**", ""),
        ("maxx(hp, 1) > 3", "invalid-expression", "maxx", "`max`"),
        ("count(fire) > 3", "invalid-expression", "count(fire)", "count('fire')"),
        ("__import__('os')", "invalid-expression", "__import__", ""),
        ("hp > 1 and hpp > 3", "unknown-term", "hpp", "`hp`"),
        ("card_type == attack", "unknown-term", "attack", "'attack'"),
        ("card_type == 'atack'", "unknown-term", "'atack'", "`attack`"),
        ("self.streek > 3", "unknown-term", "self.streek", "`streak`"),
        ("streak > 3", "unknown-term", "streak", "self.streak"),
        ("hp", "wrong-type", "hp", "hp > 0"),
        ("hp + is_boss > 3", "wrong-type", "is_boss", ""),
        ("card_type == 3", "wrong-type", "3", ""),
        ("card_type < 'skill'", "wrong-type", "card_type", ""),
        ("hp in 3", "wrong-type", "3", ""),
        ("10 / hp > 1", "division-by-zero", "hp", "max(hp, 1)"),
        ("10 % (self.streak - 1) > 1", "division-by-zero", "self.streak - 1", ""),
        ("1 < hp * 99999999 * 99999999", "out-of-range", "hp * 99999999 * 99999999", ""),
        ("hp > 200", "never-true", '"hp > 200"', ""),
        ("hp < 9 and (hp > 20 or hp in [9, 10])", "never-true", None, ""),
        ("self.streak + 1 > 10", "never-true", None, ""),
        ("is_boss and not (is_boss or hp > 3)", "never-true", None, ""),
    ],
)
def test_a_fault_is_underlined_within_the_string(tmp_path, when, code, underlined, advice):
    found = only(checked(tmp_path, when))
    assert found.code == code
    assert underlined in (None, marked(found))
    assert advice in found.help
    assert not only(checked(tmp_path, when, lang="zh-CN")).message.isascii()


def test_a_fact_that_the_event_lacks(tmp_path):
    found = only(checked(tmp_path, "card_type == 'skill'", on="turn_start"))
    assert (found.code, marked(found)) == ("fact-not-carried", "card_type")
    modifier = '[relic.x]\nmodifiers = [{ stat = "hand_size", add = 1, when = "card_type == \'skill\'" }]'
    assert only(check_game(tmp_path, modifier)).code == "fact-not-carried"


def test_a_patch_that_moves_a_rule_away_from_its_fact_is_blamed(tmp_path):
    mod = write_mod(tmp_path, "pack", patch("x", 'set = { "rules.0.on" = "turn_start" }', "relic"))
    assert marked(only(checked(tmp_path, "card_type == 'skill'", mods=[mod]))) == '"turn_start"'


@pytest.mark.parametrize(("length", "codes"), [(500, []), (501, ["invalid-expression"])])
def test_the_longest_expression(tmp_path, length, codes):
    assert [d.code for d in checked(tmp_path, ("hp" + "+1" * 240 + ">300").ljust(length))] == codes


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "written",
    [
        '"card_type == \\"skill\\" and\\u0020oops"',
        "'card_type == \"skill\" and oops'",
        '"""\nis_boss and\n  oops"""',
        '"""is_boss \\\n    and oops"""',
        "\"card == 'strike' and oops\"",
    ],
)
def test_the_column_follows_every_way_to_write_a_string(tmp_path, written, line_end):
    rule = f'[[relic.x.rules]] # 规则\non = "card_played"\nwhen = {written}\n'
    text = rule + 'do = [{ effect = "gain_energy", amount = 1 }]\n'
    mod = write_mod(tmp_path, "pack", files={"items.toml": text.replace("\n", line_end).encode()})
    assert marked(only(check_game(tmp_path, mods=[mod]))) == "oops"


@pytest.mark.parametrize(
    ("effect", "code", "underlined"),
    [
        ('effect = "gain_energy", amount = 4', "out-of-range", "4"),
        ('effect = "gain_energy", amount = "4"', "out-of-range", '"4"'),
        ('effect = "gain_energy", amount = "-hp"', "never-true", '"-hp"'),
        ('effect = "gain_energy", amount = "hp > 1"', "wrong-type", "hp > 1"),
        ('effect = "gain_energy", amount = true', "wrong-type", "true"),
        ('effect = "gain_energy", amont = 1', "unknown-key", "amont"),
        ('effect = "deal_damage", amount = 1, target = "al"', "unknown-term", '"al"'),
        ('effect = "add_card", card = 1', "wrong-type", "1"),
        ('effect = "add_counter", counter = "streek", amount = -1', "unknown-term", '"streek"'),
        ('effect = "add_countre", counter = "streak", amount = -1', "unknown-term", '"add_countre"'),
    ],
)
def test_an_effects_arguments_are_typed(tmp_path, effect, code, underlined):
    found = only(check_game(tmp_path, relic("x", f'on = "turn_start", do = [{{ {effect} }}]', body=COUNTER)))
    assert (found.code, marked(found)) == (code, underlined)


@pytest.mark.parametrize(
    ("body", "underlined"),
    [
        ('counters = { a = { resets = "trun" } }', '"trun"'),
        ("counters = { a = { start = 3, max = 2 } }", "3"),
        ('modifiers = [{ stat = "handsize", add = 1 }]', '"handsize"'),
        ('modifiers = [{ stat = "hand_size" }]', '{ stat = "hand_size" }'),
        ('modifiers = [{ stat = "hand_size", percent = -1 }]', "-1"),
        ('counters = { a = { mx = 1 } }\nmodifiers = [{ stat = "hand_size", add = "self.a" }]', "mx"),
    ],
)
def test_counters_and_modifiers_are_checked(tmp_path, body, underlined):
    assert marked(only(check_game(tmp_path, f"[relic.x]\n{body}"))) == underlined


def test_the_list_form_means_the_same_as_its_expression(tmp_path):
    listed = 'when = [{ fact = "hp", op = "<", value = 9 }, { fact = "card", op = "in", value = ["strike"] }]'
    written = "when = \"hp < 9 and card in ['strike']\""
    rules = [does("card_played", "gain_energy", 1, when) for when in (listed, written)]
    run = modwright.Runtime(load_game(tmp_path, relic("x", *rules)), ["x"])
    moments = [{"hp": 8}, {"hp": 9}, {"hp": 8, "card": "other:strike"}]
    assert [len(run.emit("card_played", FACTS | moment)) for moment in moments] == [2, 0, 0]


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.text())
def test_any_string_parses_or_has_a_fault_within_it(text):
    try:
        assert 0 <= parse(text).start < len(text)
    except ExpressionError as error:
        assert 0 <= error.start <= error.end <= len(text)
        assert str(error)


PIECES = "hp is_boss card card_type self.streak 'attack' 'strike' count('a') 0 7 true ( ) ( ) [ ] , + - * / %"
PIECES += " == != < >= in not and or if else min( abs( . ' 生 setting.x"
HOSTILE = [
    *(
        "(" * 500,
        "-" * 499 + "1",
        "not " * 120 + "is_boss",
        "9" * 500,
        "1<" * 240 + "hp",
        "hp*" * 160 + "1>0",
    ),
    "(1<" * 38 + "hp" + "<9)" * 38,
    "(hp>1 if " * 24 + "is_boss" + " else hp<9)" * 24,
    "is_boss or(hp>1 and(" * 18 + "true" + "))" * 18,
    "",
]


def test_any_expression_loads_and_runs_or_has_a_finding_with_its_column(tmp_path):
    rng = Random(3)
    texts = HOSTILE + [" ".join(rng.choices(PIECES.split(), k=rng.randint(1, 7))) for _ in range(1200)]
    entries = {}
    for n, text in enumerate(texts):
        entries[f"w{n}"] = does("card_played", "gain_energy", 1, f"when = {as_toml(text)}")
        entries[f"a{n}"] = does("card_played", "gain_energy", text)

    def base(names):
        return write_base(tmp_path, "".join(relic(name, entries[name], body=COUNTER) for name in names))

    found = diagnostics(base=base(entries))
    assert all(
        d.code != "plugin-failed" and d.source_line.startswith("rules") and d.column > 9 for d in found
    )
    sound = entries.keys() - {d.place.path[1] for d in found if d.severity == "error"}
    content = modwright.load(base=base(sound))
    fired = [modwright.Runtime(content, [name]).emit("card_played", FACTS) for name in sound]
    assert 10 < sum(map(bool, fired)) < len(sound)


def test_no_text_reaches_eval_exec_or_compile():
    sources = [*(REPOSITORY / "framework").rglob("*.py"), *(REPOSITORY / "plugins").rglob("*.py")]
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    called = {
        node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    }
    assert called & {"eval", "exec", "compile"} == set()


def test_a_test_that_was_sound_on_one_event_is_judged_again_on_another(tmp_path):
    when = 'when = [{ fact = "card_type", op = "==", value = "skill" }]'
    rules = [does(event, "gain_energy", 1, when) for event in ("card_played", "turn_start")]
    found = only(check_game(tmp_path, relic("x", *rules)))
    assert (found.code, found.place.path[2:4]) == ("fact-not-carried", ("rules", 1))


def test_an_effect_that_was_sound_in_one_entry_is_judged_again_in_another(tmp_path):
    rule = does("card_played", "gain_energy", "1 + self.streak")
    found = only(check_game(tmp_path, relic("a", rule, body=COUNTER) + relic("b", rule)))
    assert (found.code, found.place.path[1]) == ("unknown-term", "b")


def test_a_faulty_effect_is_reported_wherever_it_is_repeated(tmp_path):
    rule = does("card_played", "gain_energy", 99)
    found = check_game(tmp_path, relic("a", rule) + relic("b", rule))
    assert [(each.code, each.place.path[1]) for each in found] == [
        ("out-of-range", "a"),
        ("out-of-range", "b"),
    ]
