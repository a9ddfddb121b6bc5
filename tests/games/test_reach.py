"""`where` in a patch, and `[load_before]`."""

import pytest

import modwright
from game_kit import check_game, load_game, write_base
from kit import marked, only, patch, write_mod

RELICS = '[relic.a]\n[relic.b]\nprice = 10\ntags = ["old"]\n[relic.c]\nrarity = "rare"\n'


def where(test, operation="add = { price = 1 }", kind="relic"):
    return f'[[patch]]\nkind = "{kind}"\nwhere = "{test}"\n{operation}\n'


def prices(content):
    return {name: relic.price for name, relic in content.all("relic").items()}


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        ("rarity == 'common'", [101, 11, 100]),
        ("'old' in tags", [100, 11, 100]),
        ("price > 10", [101, 10, 101]),
    ],
)
def test_where_patches_every_entry_that_matches(tmp_path, test, expected):
    content = load_game(tmp_path, RELICS, mods=[write_mod(tmp_path, "pack", where(test))])
    assert (list(prices(content).values()), content.diagnostics) == (expected, ())
    for entry in content.entries("relic").values():
        assert entry.patched == (entry.value.price % 10 == 1)
        assert not entry.patched or entry.history()["price"][-1].mod == "pack"


def test_where_reads_a_plugins_kind(tmp_path):
    mod = write_mod(
        tmp_path, "pack", where("tier == 'common'", 'add = { "unlock.keystones" = 1 }', "treasure")
    )
    before, after = modwright.load().all("treasure"), modwright.load([mod]).all("treasure")
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {name for name, item in before.items() if item.tier == "common"} != set()


def test_an_heir_gets_the_change_once(tmp_path):
    heirs = '[relic.d]\nextends = "a"\n[relic.e]\nextends = "d"\nprice = 5\n'
    heirs += '[relic.f]\nextends = "c"\nrarity = "common"'
    content = load_game(
        tmp_path, RELICS + heirs, mods=[write_mod(tmp_path, "pack", where("rarity == 'common'"))]
    )
    assert list(prices(content).values())[3:] == [101, 6, 101]


def test_it_sees_what_earlier_mods_made_and_not_its_own_changes(tmp_path):
    first = write_mod(tmp_path, "first", patch("a", 'set = { rarity = "rare" }', "relic"))
    text = where("rarity == 'rare'", 'set = { rarity = "common" }') + where("rarity == 'rare'")
    second = write_mod(tmp_path, "second", text, '[depends]\nfirst = "*"')
    assert list(prices(load_game(tmp_path, RELICS, mods=[first, second])).values()) == [101, 10, 101]


@pytest.mark.parametrize(("manifest", "price"), [("", 100), ('[optional]\nother = "*"', 101)])
def test_it_reaches_only_the_mods_that_are_declared(tmp_path, manifest, price):
    mods = [write_mod(tmp_path, "other", "[relic.z]"), write_mod(tmp_path, "pack", where("true"), manifest)]
    assert prices(load_game(tmp_path, RELICS, mods=mods))["other:z"] == price


def test_conflicts_are_reported_as_for_any_patch(tmp_path):
    one = write_mod(tmp_path, "one", patch("c", "set = { price = 1 }", "relic"))
    two = write_mod(tmp_path, "two", where("rarity == 'rare'", "set = { price = 2 }"))
    found = only(check_game(tmp_path, RELICS, mods=[one, two]))
    assert (found.code, found.mod) == ("patch-conflict", "two")


@pytest.mark.parametrize(
    ("text", "code", "underlined"),
    [
        (where("price > 400"), "patch-no-effect", '"price > 400"'),
        (where("rarity == 'comon'"), "unknown-term", "'comon'"),
        (where("rarty == 'rare'"), "unknown-term", "rarty"),
        (where("true", 'id = "a"\nadd = { price = 1 }'), "invalid-value", '"true"'),
        ('[[patch]]\nkind = "relic"\nadd = { price = 1 }', "missing-key", "[[patch]]"),
        (where("price == 10", "add = { price = 900 }"), "out-of-range", "900"),
    ],
)
def test_a_faulty_where(tmp_path, text, code, underlined):
    found = only(check_game(tmp_path, RELICS, mods=[write_mod(tmp_path, "pack", text)]))
    assert (found.code, marked(found)) == (code, underlined)


def test_a_reload_matches_afresh(tmp_path):
    mod = write_mod(tmp_path, "pack", where("price == 10"))
    workspace = modwright.Workspace([mod], base=write_base(tmp_path, RELICS))
    for _ in range(2):
        assert workspace.refresh().diagnostics == ()
    write_base(tmp_path, RELICS.replace("10", "200"))
    assert only(workspace.refresh().diagnostics).code == "patch-no-effect"


def setting_price(tmp_path, name, price, manifest=""):
    return write_mod(tmp_path, name, patch("a", f"set = {{ price = {price} }}", "relic"), manifest)


def test_load_before_lets_the_other_mod_win_with_no_conflict(tmp_path):
    mods = [
        setting_price(tmp_path, "aaa", 1),
        setting_price(tmp_path, "zzz", 2, '[load_before]\naaa = "*"\ngone = "*"'),
    ]
    content = load_game(tmp_path, RELICS, mods=mods)
    assert (list(content.mods), prices(content)["base:a"], content.diagnostics) == (
        ["base", "zzz", "aaa"],
        1,
        (),
    )
    assert not content.mods["aaa"].builds_on(content.mods["zzz"])


@pytest.mark.parametrize(
    ("manifest", "code"),
    [
        ('[load_before]\nbase = "*"', "cycle"),
        ('[load_before]\naaa = "*"\n[depends]\naaa = "*"', "cycle"),
        ('[load_before]\naaa = ">=2"', "version-mismatch"),
    ],
)
def test_a_load_before_that_cannot_be_met_skips_its_own_mod(tmp_path, manifest, code):
    mods = [write_mod(tmp_path, "aaa"), write_mod(tmp_path, "zzz", manifest=manifest)]
    content = load_game(tmp_path, mods=mods, on_error="skip")
    assert (content.skipped, only(content.diagnostics).code) == (("zzz",), code)
