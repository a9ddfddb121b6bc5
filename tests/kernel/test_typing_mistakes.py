"""Mistakes that people make, and advice that works when it is followed."""

import pytest

import modwright
from kit import cli, codes, diagnostics, item, marked, only, patch, plugin, rule, rules, write_mod

DO = 'on = "round_end"\ndo = [{ effect = "grant_ap", amount = 1 }]'


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (item("x", f"[treasure.x.rules]\n{DO}"), "[[treasure.x.rules]]"),
        ('[patch]\nkind = "treasure"', "[[patch]]"),
        ('[item.x]\nrenamed_from = "old"', 'Write ["old"].'),
        ('[item.x]\nrenamed_from = "old, older"', "[a, b]"),
        ("[item.x]\nname = 1.10", "double quotes"),
        ('[item.x]\ndescription = "d"', "Did you mean `desc`?"),
        ('[treasure_class.x]\nentries = "ruby"', "[{ key = value }]. The keys are `item`"),
        ('[treasure.x]\nextends = "sky_eye"\ncharges = 1', "The keys are `count`, `per`."),
        (item("x", f"charges = {{ count = 1 }}\n[[treasure.x.rules]]\n{DO}"), "`battle`, `level`"),
        (patch("sky_eye", 'tier = "fine"'), "set = { tier = … }"),
        (patch("sky_eye", "multiply = { charges.count = 1.5 }"), "×1.25 is 125"),
        (patch("sky_eye", "multiply = { charges.count = 2.0 }"), "×1.25 is 125"),
        ('[[patch]]\nkind = "treasure"\nwhere = "true"\nadd = { charges.count = "a" }', "like 3"),
        (f'[treasure.x]\ntier = "fine"\n[[treasure.x.rules]]\n{DO}', "`keystones`, `requires`"),
        (item("x", "[[treasure.x.rules]]\n" + DO.replace('"round_end"', '["a", "b"]')), "a rule for each"),
        (item("x", f'[[treasure.x.rules]]\n{DO}\nwhen = "hp_percent < 50%"'), "hp * 20 / 100"),
        (item("x", f'[[treasure.x.rules]]\n{DO}\nwhen = "has(1)"'), "count('fire') > 0"),
        (patch("晨操令", "disable = true"), '"base:morning_order"'),
        (patch("Morning Order", "disable = true"), '"base:morning_order"'),
        (patch("base:nothing", "disable = true"), "modwright list treasure --mods"),
        (patch("morning_order", 'set = { "rules[on=never].every" = 2 }'), "`round_start`"),
    ],
)
def test_the_help_says_what_to_write(tmp_path, content, advice):
    assert advice in only(diagnostics(write_mod(tmp_path, "m", content))).help


def test_a_percent_sign_is_told_away(tmp_path):
    assert (
        only(diagnostics(write_mod(tmp_path, "m", '[treasure_class.x]\npicks = "50%"'))).help == "Write 50."
    )


def test_two_byte_order_marks_are_as_harmless_as_one(tmp_path):
    found = only(diagnostics(write_mod(tmp_path, "m", '\ufeff\ufeff[item.a]\nnmae = "x"')))
    assert (found.code, found.line) == ("unknown-key", 2)


def test_a_factor_written_for_a_percent_is_warned_of(tmp_path):
    content = "[treasure_class.x]\nno_drop = 900\n" + patch(
        "x", "multiply = { no_drop = 2 }", "treasure_class"
    )
    found = [each for each in diagnostics(write_mod(tmp_path, "m", content)) if each.code == "tiny-percent"]
    assert "write 200" in only(found).help


def test_an_append_of_one_table_names_the_list(tmp_path):
    content = patch("morning_order", 'append = { rules = { on = "round_end" } }')
    found = only(diagnostics(write_mod(tmp_path, "m", content)))
    assert found.message.startswith("`rules` must be an array")
    assert found.help == 'Write [{ on = "round_end" }].'


def test_every_line_typed_with_the_input_method_on_is_reported_at_once(tmp_path):
    lines = [
        "[item.酒]",
        "name = “酒”",
        'desc = "好，酒" # 好，',
        "n = ２５",
        "t = 普通",
        '名称 = "酒"',
        "a = [1，2]",
    ]
    found = diagnostics(write_mod(tmp_path, "m", "\n".join(lines)))
    words = ["bare key", "`“`", "`２`", "no quotes", "bare key", "`，`"]
    assert [(d.line, d.column) for d in found] == [(1, 7), (2, 8), (4, 5), (5, 5), (6, 1), (7, 7)]
    assert all(word in d.message for word, d in zip(words, found, strict=True))


@pytest.mark.parametrize("present", [True, False])
def test_one_undeclared_mod_is_one_error(tmp_path, present):
    if present:
        write_mod(tmp_path, "gems", "[item.a]\n[item.b]")
    write_mod(tmp_path, "mine", "".join(patch(f"gems:{n}", "disable = true", "item") for n in "ab"))
    assert only(diagnostics(tmp_path)).line == 3


def test_a_line_that_two_mods_cross_together_shows_both(tmp_path):
    for name in "ab":
        write_mod(tmp_path, name, patch("morning_order", 'add = { "rules.0.do.0.amount" = 5 }'))
    found = only(diagnostics(tmp_path))
    (note,) = found.notes
    assert (found.mod, note.mod, note.line) == ("b", "a", 4)
    assert "base:morning_order" in note.message


def test_a_base_among_the_mods_is_told_its_flag(tmp_path):
    assert "--base" in only(diagnostics(write_mod(tmp_path, "base"), base=False)).help


def test_a_message_that_lacks_a_value_is_its_plugins_failure():
    wording = modwright.Messages({"en": {"acme-big": {"severity": "error", "message": "{id} has {hp}"}}})
    acme = plugin(check_content=lambda content: [wording.finding("acme-big", None, id="troll")])
    found = only(diagnostics(base=False, plugins=[acme]))
    assert found.code == "plugin-failed"
    assert "acme-big needs hp" in found.message


def test_a_game_hears_of_a_mistyped_kind_and_can_name_what_is_gone(tmp_path):
    write_mod(tmp_path, "swords", "[x", manifest='name = "Big Swords"')
    content = modwright.load(tmp_path, on_error="skip")
    assert [content.mod_names[mod] for mod in content.skipped] == ["Big Swords"]
    assert content.text("treasure", "swords:claymore") == "swords:claymore"
    for ask in (content.all, lambda kind: content.get(kind, "sky_eye")):
        with pytest.raises(modwright.Refusal, match="`treasures` is not a content kind"):
            ask("treasures")


def test_usage_errors_lead_to_the_right_flag(tmp_path, monkeypatch):
    assert "--mods PATH" in cli("list", "treasure", "my_mod", status=2).stderr
    assert "--format" in cli("list", "--fromat", status=2).stderr
    assert "--mods" not in cli("list", "--monster", status=2).stderr
    monkeypatch.chdir(write_mod(tmp_path, "here"))
    assert "--mods ." in cli("list").stderr
    assert cli("list", "--mods", ".").stderr == cli("check").stderr == ""


def test_many_warnings_of_one_code_are_folded_in_text(tmp_path):
    texts = "".join(f'[item.gone_{n}]\nname = "x"\n' for n in range(14))
    mod = write_mod(tmp_path, "m", files={"locale/de.toml": texts})
    assert codes(mod) == ["unused-translation"] * 14
    shown = cli("check", mod).stdout
    assert shown.count("warning[") == 10
    assert "4 more of `unused-translation`" in shown


@pytest.mark.parametrize("value", ["true", "1.5", "[1]", "99999999"])
def test_a_wrong_amount_is_named_as_it_was_written(tmp_path, value):
    mod = write_mod(tmp_path, "m", item("x", rules(rule("round_start", f"grant_ap {value}"))))
    assert only(diagnostics(mod)).message.startswith("`amount` ")


@pytest.mark.parametrize("figure", ["2,5", "1,000", "1 000 000", "1.000,5", "50%", "1:30"])
def test_a_number_as_people_write_it(tmp_path, figure):
    found = only(diagnostics(write_mod(tmp_path, "m", f"[treasure_class.x]\nno_drop = {figure} # note")))
    assert (found.message, marked(found)) == (f"`{figure}` is not a number in TOML", figure)
