import pytest

from game_kit import DEFINITION, check_game, does, relic, write_base
from kit import cli, diagnostics, marked, only, patch, write_mod


def line(body, code="the-line"):
    return f'[red_line.{code}]\nreason = {{ en = "Because {{so}}.", zh-CN = "因为如此。" }}\n{body}\n'


def judged(tmp_path, body, mod, base=""):
    return check_game(tmp_path, base, line(body), mods=[write_mod(tmp_path, "pack", mod)])


ADDS_A_CARD = relic("x", 'on = "turn_start", do = [{ effect = "add_card", card = "strike" }]')


@pytest.mark.parametrize("severity", ["error", "warning"])
def test_forbid_judges_effects_and_stats(tmp_path, severity):
    body = f'kinds = ["relic"]\nforbid = ["deck", "draw"]\nseverity = "{severity}"'
    found = judged(tmp_path, body, ADDS_A_CARD + '[relic.y]\nmodifiers = [{ stat = "hand_size", add = 1 }]')
    assert [(d.code, d.severity, marked(d), d.help) for d in found] == [
        ("the-line", severity, '"add_card"', "Because {so}."),
        ("the-line", severity, '"hand_size"', "Because {so}."),
    ]


def test_no_patch_and_no_allow_gets_round_a_red_line(tmp_path):
    mod = patch("fan", 'set = { "rules.0.do.0" = { effect = "add_card", card = "strike" } }', "relic")
    found = only(judged(tmp_path, 'forbid = ["deck"]', mod, relic("fan", does("turn_start", "gain_block"))))
    assert (found.code, found.mod) == ("the-line", "pack")
    allowing = write_mod(tmp_path, "pack", ADDS_A_CARD, '[allow]\nthe-line = "please"')
    found = check_game(tmp_path, more=line('forbid = ["deck"]'), mods=[allowing])
    assert sorted(d.code for d in found) == ["cannot-allow", "the-line"]


CHEAP = 'kinds = ["relic"]\nrequire = "rarity != \'common\' or price <= 150"'


def test_require_reads_fields_with_their_defaults(tmp_path):
    mod = '[relic.a]\nprice = 150\n[relic.b]\nprice = 151\n[relic.c]\nprice = 400\nrarity = "rare"'
    found = only(judged(tmp_path, CHEAP, mod))
    assert (found.line, marked(found)) == (4, "151")
    assert 'rarity = "common", price = 151' in found.message


def test_require_blames_the_patch_that_broke_it(tmp_path):
    mod = patch("gem", 'set = { rarity = "common" }', "relic")
    found = only(judged(tmp_path, CHEAP, mod, '[relic.gem]\nprice = 400\nrarity = "rare"'))
    assert (found.mod, marked(found)) == ("pack", '"common"')


def test_require_can_read_tags(tmp_path):
    body = 'kinds = ["relic"]\nrequire = "\'cursed\' not in tags or price == 0"'
    assert len(judged(tmp_path, body, '[relic.a]\ntags = ["cursed"]\n[relic.b]')) == 1


@pytest.mark.parametrize(
    ("operation", "refused"),
    [
        ("set = { price = 1 }", True),
        ("add = { price = 1 }", True),
        ('unset = ["price"]', True),
        ('set = { rarity = "rare" }', False),
    ],
)
def test_lock_stops_patches_to_base(tmp_path, operation, refused):
    mod = patch("gem", operation, "relic") + '[relic.own]\nextends = "gem"\nprice = 7\n'
    mod += patch("own", "add = { price = 1 }", "relic")
    found = judged(tmp_path, 'kinds = ["relic"]\nlock = ["price"]', mod, "[relic.gem]\nprice = 50")
    assert [(d.code, d.mod, d.line) for d in found] == [("the-line", "pack", 4)] * refused


RARES = 'kinds = ["relic"]\ncount = { at_least = 1, at_most = 2, where = "rarity == \'rare\'" }'
RARE = '[relic.{}]\nrarity = "rare"\n'


@pytest.mark.parametrize(
    ("mod", "underlined"),
    [
        (RARE.format("b") + "[relic.plain]", None),
        (RARE.format("b") + RARE.format("c"), '"rare"'),
        (patch("a", "disable = true", "relic"), "true"),
        (patch("a", 'set = { rarity = "common" }', "relic"), '"common"'),
    ],
)
def test_count_blames_the_mod_that_crosses_it(tmp_path, mod, underlined):
    found = judged(tmp_path, RARES, mod, RARE.format("a"))
    assert [(d.mod, marked(d)) for d in found] == ([("pack", underlined)] if underlined else [])


def test_too_few_in_base_itself_is_the_definitions_line(tmp_path):
    assert only(judged(tmp_path, RARES, "[relic.plain]")).file.endswith("game.toml")


@pytest.mark.parametrize(
    ("body", "underlined", "meant"),
    [
        ('forbid = ["dek"]', '"dek"', "deck"),
        ('forbids = ["deck"]', "forbids", "forbid"),
        ('kinds = ["relics"]\nforbid = ["deck"]', '"relics"', "relic"),
        ('kinds = ["card"]\nforbid = ["deck"]', '["card"]', None),
        ('kinds = ["relic"]\nrequire = "pirce < 5"', "pirce", "price"),
        ('kinds = ["relic"]\nrequire = "rarity != \'comon\'"', "'comon'", "common"),
        ('kinds = ["relic"]\nrequire = "price"', "price", None),
        ('kinds = ["card"]\nlock = ["cots"]', '"cots"', "cost"),
        ('budget = { effect = "gain_enrgy", per = "turn", at_most = 3 }', '"gain_enrgy"', "gain_energy"),
        ('budget = { effect = "gain_energy", per = "trun", at_most = 3 }', '"trun"', "turn"),
        ('forbid = ["deck"]\nseverity = "warn"', '"warn"', "warning"),
        ("count = {}", "{}", None),
        ('kinds = ["relic"]', "the-line", None),
    ],
)
def test_a_misspelling_never_turns_a_red_line_off(tmp_path, body, underlined, meant):
    found = only(check_game(tmp_path, more=line(body)))
    assert (found.severity, marked(found)) == ("error", underlined)
    assert meant is None or f"Did you mean `{meant}`?" in found.help


@pytest.mark.parametrize("category", ["defense", "Defence", "defnce"])
def test_a_misspelt_category_does_not_escape_its_red_line(tmp_path, category):
    more = f'[effect.shield]\ncategory = "{category}"\n' + line('forbid = ["defence"]')
    assert marked(only(check_game(tmp_path, more=more))) == f'"{category}"'


def test_a_red_line_cannot_take_over_another_code(tmp_path):
    assert (
        marked(only(check_game(tmp_path, more=line('forbid = ["deck"]', "unknown-term")))) == "unknown-term"
    )


def test_a_definition_can_judge_a_plugins_kind(tmp_path):
    body = 'kinds = ["treasure"]\nforbid = ["operating_ability"]\nrequire = "tier != \'rare\'"'
    item = '[treasure.x]\ntier = "rare"\nunlock = { keystones = 1 }\nparams = { dig_range_bonus = 1 }'
    definition = 'plugins = ["treasures"]\n' + DEFINITION.replace("is_boss", "is_elite")
    base = write_base(tmp_path, more=line(body), definition=definition)
    assert [d.code for d in diagnostics(write_mod(tmp_path, "pack", item), base=base)] == ["the-line"] * 2


def test_explain_prints_the_reason(tmp_path):
    base = write_base(tmp_path, more=line('forbid = ["deck"]'))
    assert "Because {so}." in cli("explain", "the-line", "--base", base).output
    assert "因为如此。" in cli("explain", "the-line", "--base", base, "--lang", "zh-CN").output
