"""Short files that would cost the square of their length."""

import zipfile

import pytest

import modwright
from game_kit import check_game, load_game
from kit import codes, diagnostics, only, patch, write_mod
from modwright._load import budget

OPTIONS = {"base": False, "plugins": ["loot"]}
# 100 tables of one key, their list and the entry: 202 values.
LONG = "[item.rag]\n[treasure_class.long]\nentries = [" + '{ item = "rag" },' * 100 + "]\n"


def heirs(count):
    return "".join(f'[treasure_class.heir_{n}]\nextends = "long"\n' for n in range(count))


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(budget, "MAX_COPIED_VALUES", 1010)


def test_extends_copies_up_to_the_limit(tmp_path, small_budget):
    assert codes(write_mod(tmp_path, "fits", LONG + heirs(5)), **OPTIONS) == []
    found = only(diagnostics(write_mod(tmp_path, "over", LONG + heirs(9)), **OPTIONS))
    assert (found.code, found.line) == ("limit-exceeded", 15)


def test_patches_to_a_long_list_count_and_small_ones_do_not(tmp_path, small_budget):
    grow = patch("long", 'append = { entries = [{ item = "rag" }] }', "treasure_class")
    assert codes(write_mod(tmp_path, "lists", LONG + grow * 100), **OPTIONS) == ["limit-exceeded"]
    many = "".join(f"[item.i{n}]\n" + patch(f"i{n}", 'set = { name = "x" }', "item") for n in range(1100))
    assert codes(write_mod(tmp_path, "small", many), **OPTIONS) == []


def test_what_a_list_once_held_counts_too(tmp_path, small_budget):
    def change(operation):
        return patch("long", operation, "treasure_class")

    emptied = LONG + change("set = { entries = [] }")
    removals = change("remove = { entries = [" + '{ item = "rag", weight = 2 },' * 200 + "] }")
    assert "limit-exceeded" in codes(write_mod(tmp_path, "removes", emptied + removals), **OPTIONS)
    grown = change("append = { entries = [" + '{ item = "rag" },' * 200 + "] }")
    shrunk = LONG + grown + change('set = { entries = [{ item = "rag" }] }') + heirs(9)
    assert codes(write_mod(tmp_path, "heirs", shrunk), **OPTIONS) == ["limit-exceeded"]


def test_the_mods_of_one_zip_share_the_limit(tmp_path, small_budget):
    with zipfile.ZipFile(tmp_path / "two.zip", "w") as archive:
        for name in "ab":
            for file in write_mod(tmp_path / "loose", name, LONG + heirs(3)).iterdir():
                archive.write(file, f"{name}/{file.name}")
    assert codes(tmp_path / "loose", **OPTIONS) == []
    assert modwright.load(tmp_path / "two.zip", on_error="skip", **OPTIONS).skipped == ("b",)


def test_a_flood_of_faults_is_cut_for_that_mod_alone(tmp_path, monkeypatch):
    monkeypatch.setattr("modwright._diagnostics.findings.MAX_FINDINGS", 3)
    write_mod(tmp_path, "flood", "".join(f"[item.i{n}]\nkey = 1\n" for n in range(9)))
    write_mod(tmp_path, "other", "[item.a]\nkey = 1")
    assert codes(tmp_path, **OPTIONS) == ["unknown-key"] * 3 + ["limit-exceeded", "unknown-key"]


@pytest.mark.parametrize(
    "operation",
    [
        'set = { "entries[item=iN].weight" = 2 }',
        'add = { "entries.N.weight" = 1 }',
        'append = { entries = [{ item = "iN" }] }',
        'remove = { entries = [{ item = "iN", weight = 1 }] }',
    ],
)
def test_a_mod_may_patch_each_of_720_entries_of_a_class(tmp_path, operation):
    items = "".join(f"[item.i{n}]\n" for n in range(721))
    entries = ", ".join(f'{{ item = "i{n}" }}' for n in range(721))
    patches = "".join(patch("big", operation.replace("N", str(n)), "treasure_class") for n in range(720))
    mod = write_mod(tmp_path, "m", f"{items}[treasure_class.big]\nentries = [{entries}]\n{patches}")
    assert codes(mod, **OPTIONS) == []


def cards(count, prefix="c"):
    return "".join(f"[card.{prefix}{n}]\ncost = 1\n" for n in range(count))


def for_every_card(operation):
    return f'[[patch]]\nkind = "card"\nwhere = "cost >= 0"\n{operation}\n'


def test_a_file_that_would_fill_the_parsers_memory(tmp_path):
    dense = b"[item.a]\ntags = [" + b"1," * 4_000_000 + b"]"
    found = only(diagnostics(write_mod(tmp_path, "m", files={"a.toml": dense}), **OPTIONS))
    assert (found.code, "4000000 lines, keys and values" in found.message) == ("limit-exceeded", True)


def test_the_entries_of_a_mod(tmp_path, monkeypatch):
    monkeypatch.setattr(budget, "MAX_ENTRIES", 10)
    mods = [write_mod(tmp_path, f"m{n}", cards(5), files={"more.toml": cards(n, "d")}) for n in (5, 6)]
    found = only(check_game(tmp_path, mods=mods))
    assert (found.code, found.mod, "10 entries" in found.message) == ("limit-exceeded", "m6", True)


def test_the_entries_that_where_tests(tmp_path, monkeypatch):
    monkeypatch.setattr(budget, "MAX_WHERE_TESTS", 30)
    dearer = for_every_card("add = { cost = 1 }")
    # With base's one card, each patch tests ten.
    fits = write_mod(tmp_path, "fits", cards(9) + dearer * 3)
    assert load_game(tmp_path, mods=[fits]).get("card", "fits:c0").cost == 4
    found = only(check_game(tmp_path, mods=[write_mod(tmp_path, "over", cards(9) + dearer * 5)]))
    assert (found.code, found.line) == ("limit-exceeded", 18 + 3 * 4 + 3)


def test_what_where_copies_counts(tmp_path, small_budget):
    # 10,000 characters count as 101 values.
    wordy = for_every_card(f'set = {{ desc = "{"x" * 10_000}" }}')
    assert check_game(tmp_path, mods=[write_mod(tmp_path, "fits", cards(9) + wordy)]) == []
    found = only(check_game(tmp_path, mods=[write_mod(tmp_path, "over", cards(10) + wordy)]))
    assert (found.code, "1010 values" in found.message) == ("limit-exceeded", True)


def test_settings_times_entries(tmp_path, monkeypatch):
    monkeypatch.setattr("modwright._load.every_setting.MAX_ENTRY_CHECKS", 40)
    setting = "setting.a = { range = [1, 4], default = 1 }"
    mods = [write_mod(tmp_path, f"m{n}", cards(n), setting) for n in (10, 11)]
    found = only(check_game(tmp_path, mods=mods))
    assert (found.code, found.mod, "40 checks" in found.message) == ("limit-exceeded", "m11", True)


def test_more_combinations_than_python_will_print(tmp_path):
    settings = "".join(f"setting.s{n} = {{ range = [1, 1000000], default = 1 }}\n" for n in range(800))
    found = only(check_game(tmp_path, mods=[write_mod(tmp_path, "m", manifest=settings)]))
    assert (found.code, "256" in found.message) == ("limit-exceeded", True)
