"""When one mod takes away what another uses, the diagnostic names both and points at the patch."""

import pytest

from kit import codes, diagnostics, marked, only, patch, write_mod

RULE = '[drop_rule.rat]\nsource = "rat"\nrates = [1, 1, 1, 1, 1]\n'
GEM = "[item.gem]\n"
NODE = 'extends = "base:ks_refresh"\n'
REFERENCES = {
    "a drop rule's item": ("item", GEM + RULE + 'item = "gem"'),
    "a drop rule's item, beside another": ("item", GEM + "[item.b]\n" + RULE + 'item = "gem"'),
    "an inline list": ("item", GEM + "[item.b]\n" + RULE + 'mode = "inline"\nlist = [{ item = "gem" }]'),
    "a shared list's item": ("item", GEM + '[drop_list.pool]\nlist = [{ item = "gem" }]'),
    "a balance row": ("item", GEM + '[drop_balance.row]\nitem = "gem"\nthreshold = 1\nslope = 1'),
    "a shared list": ("drop_list", "[drop_list.gem]\n" + RULE + 'mode = "shared"\nlists = ["gem"]'),
    "an item's elite form": ("item", GEM + '[item.b]\nelite = "gem"'),
    "an item's exceptional form": ("item", GEM + '[item.b]\nexceptional = "gem"'),
    "a class's item": ("item", GEM + '[treasure_class.c]\nentries = [{ item = "gem" }]'),
    "a class's class": (
        "treasure_class",
        GEM + '[treasure_class.gem]\nentries = [{ item = "gem" }]\n'
        '[treasure_class.c]\nentries = [{ class = "gem" }]',
    ),
    "a prerequisite": ("talent", f'[talent.gem]\n{NODE}[talent.b]\n{NODE}requires = ["gem"]'),
    "a prerequisite's level": (
        "talent",
        f"[talent.gem]\n{NODE}[talent.b]\n{NODE}requires_level = {{ gem = 1 }}",
    ),
}


@pytest.mark.parametrize("case", REFERENCES)
def test_a_reference_to_a_disabled_entry_is_the_fault_of_the_patch(tmp_path, case):
    kind, content = REFERENCES[case]
    before = codes(write_mod(tmp_path, "a", content))
    write_mod(tmp_path, "b", patch("a:gem", "disable = true", kind), '[depends]\na = "*"')
    found = only([each for each in diagnostics(tmp_path) if each.code not in before])
    assert (found.code, found.severity, found.mod, found.line) == ("dangling-reference", "error", "b", 4)
    assert [note.mod for note in found.notes] == ["a"]


@pytest.mark.parametrize("disabler", ["b", "z"])
def test_the_patch_is_at_fault_in_either_load_order(tmp_path, disabler):
    write_mod(tmp_path, "a", GEM)
    write_mod(tmp_path, "m", RULE + 'item = "a:gem"', '[depends]\na = "*"')
    write_mod(tmp_path, disabler, patch("a:gem", "disable = true", "item"), '[depends]\na = "*"')
    assert only(diagnostics(tmp_path)).mod == disabler


def test_a_mod_that_builds_on_the_one_that_disabled_it_is_at_fault_itself(tmp_path):
    write_mod(tmp_path, "a", GEM + "disable = true")
    write_mod(tmp_path, "m", RULE + 'item = "a:gem"', '[depends]\na = "*"')
    found = only(diagnostics(tmp_path))
    assert (found.mod, marked(found)) == ("m", '"a:gem"')


PILE = '[item.rag]\n[item.gem]\n[treasure_class.pile]\nentries = [{ item = "rag" }, { item = "gem" }]\n'
REWEIGH = 'set = { "entries[item=gem].weight" = 5 }'
REMOVALS = [
    'remove = { entries = [{ item = "a:gem" }] }',
    'unset = ["entries[item=gem]"]',
    'unset = ["entries.1"]',
    'set = { entries = [{ item = "a:rag" }] }',
]


def two_patches(folder, first, second, manifest=""):
    write_mod(folder, "a", PILE)
    write_mod(folder, "first", patch("a:pile", first, "treasure_class"), '[depends]\na = "*"')
    write_mod(folder, "second", patch("a:pile", second, "treasure_class"), '[depends]\na = "*"\n' + manifest)
    return diagnostics(folder)


@pytest.mark.parametrize("removal", [*REMOVALS, 'set = { "entries[item=gem].item" = "a:rag" }'])
def test_a_selector_that_misses_names_the_mod_that_removed_the_element(tmp_path, removal):
    found = only(two_patches(tmp_path, removal, REWEIGH))
    assert (found.code, found.mod, "`first`" in found.message) == ("patch-path", "second", True)
    assert [(note.mod, note.line) for note in found.notes] == [("first", 4)]


def test_arithmetic_on_a_key_that_is_gone_names_the_mod_that_removed_it(tmp_path):
    write_mod(tmp_path, "a", RULE + "item = 1\ncap = 3")
    write_mod(tmp_path, "b", patch("a:rat", 'unset = ["cap"]', "drop_rule"), '[depends]\na = "*"')
    write_mod(tmp_path, "c", patch("a:rat", "add = { cap = 1 }", "drop_rule"), '[depends]\na = "*"')
    assert "`b`" in only(diagnostics(tmp_path)).message


def test_a_selector_that_never_matched_blames_nobody(tmp_path):
    assert only(two_patches(tmp_path, REMOVALS[0], REWEIGH.replace("gem", "jade"))).notes == ()


@pytest.mark.parametrize("change", [REWEIGH, 'add = { "entries[item=gem].weight" = 5 }'])
@pytest.mark.parametrize("removal", [*REMOVALS, "disable = true"])
def test_removing_what_an_unrelated_mod_changed_is_a_conflict(tmp_path, change, removal):
    found = only(two_patches(tmp_path, change, removal))
    assert (found.code, found.mod) == ("patch-conflict", "second")
    assert [(note.mod, note.line) for note in found.notes] == [("first", 4)]
    assert two_patches(tmp_path, change, removal, 'first = "*"') == []


def test_a_patch_to_an_entry_that_an_unrelated_mod_disabled_is_a_conflict(tmp_path):
    found = only(two_patches(tmp_path, "disable = true", REWEIGH))
    assert (found.code, found.mod, found.notes[0].mod) == ("patch-conflict", "first", "second")


def test_removing_another_element_is_no_conflict(tmp_path):
    assert two_patches(tmp_path, REWEIGH, 'remove = { entries = [{ item = "a:rag" }] }') == []
