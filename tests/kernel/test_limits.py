"""Short files that would cost the square of their length."""

import zipfile

import pytest

import modwright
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
