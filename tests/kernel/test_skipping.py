"""`on_error="skip"`: a broken mod costs no healthy one."""

import random
import shutil

import pytest

import modwright
from kit import patch, write_defined_base, write_mod

PLUGINS = modwright.Plugins(["loot"])
BASE = '[item.rag]\n[treasure_class.pile]\nentries = [{ item = "rag" }, { item = "gem" }]\n[item.gem]\n'
FAULTS = [
    "[item.x",
    "[item.x]\nslip = 1",
    '[item.x]\nelite = "nothing"',
    "[itme.x]",
    patch("gem", "disable = true", "item"),
    patch("pile", 'set = { "entries[item=rag].weight" = -1 }', "treasure_class"),
    patch("pile", 'append = { entries = [{ class = "pile" }] }', "treasure_class"),
]
CHANGES = [
    "[item.own]",
    patch("pile", 'add = { "entries[item=gem].weight" = 2 }', "treasure_class"),
    patch("pile", 'remove = { entries = [{ item = "gem" }] }', "treasure_class"),
    patch("pile", 'add = { "entries.0.weight" = 1 }', "treasure_class"),
    patch("pile", 'add = { "upgrade.elite" = 600 }', "treasure_class"),
]


@pytest.fixture
def skip(tmp_path):
    base = write_mod(tmp_path / "game", "base", BASE)
    return lambda *paths: modwright.load(paths, base=base, plugins=PLUGINS, on_error="skip")


@pytest.mark.parametrize("broken", ["a", "z"])
@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("clash", ['[conflicts]\n{} = "*"', '[optional]\n{} = ">=2"'])
def test_a_clash_with_a_broken_mod_costs_nothing(tmp_path, skip, broken, fault, clash):
    content = skip(write_mod(tmp_path, "m", "", clash.format(broken)), write_mod(tmp_path, broken, fault))
    assert (list(content.mods), content.skipped) == (["base", "m"], (broken,))
    assert {found.mod for found in content.diagnostics} == {broken}


@pytest.mark.parametrize("order", ["abc", "cba", "bac", "acb"])
def test_a_conflict_with_a_mod_that_lost_its_own_conflict_costs_nothing(tmp_path, skip, order):
    first, middle, last = order
    write_mod(tmp_path / "mods", first, manifest=f'[conflicts]\n{middle} = "*"')
    write_mod(tmp_path / "mods", middle, manifest=f'[conflicts]\n{last} = "*"')
    write_mod(tmp_path / "mods", last)
    assert skip(tmp_path / "mods").skipped == (middle,)


@pytest.mark.parametrize(
    ("fault", "manifest", "code"),
    [("[item.x", "", "syntax-error"), ("", '[depends]\nabsent = "*"', "missing-dependency")],
)
def test_an_older_copy_loads_when_the_newer_is_broken(tmp_path, skip, fault, manifest, code):
    write_mod(tmp_path / "mods/old", "m", "[item.old]", version="1.0")
    write_mod(tmp_path / "mods/new", "m", fault, manifest, version="2.0")
    write_mod(tmp_path / "mods", "any", manifest='[depends]\nm = "*"')
    write_mod(tmp_path / "mods", "picky", manifest='[depends]\nm = ">=2"')
    content = skip(tmp_path / "mods")
    assert (list(content.mods), content.skipped) == (["base", "m", "any"], ("picky",))
    assert content.mods["m"].version == "1.0"
    in_newer = [found.code for found in content.diagnostics if "/new/" in found.file]
    assert sorted(in_newer) == sorted([code, "duplicate-mod"])


def test_an_older_copy_loads_when_the_newer_needs_a_broken_mod(tmp_path, skip):
    write_mod(tmp_path / "mods/old", "m", version="1.0")
    write_mod(tmp_path / "mods/new", "m", manifest='[depends]\nlib = "*"', version="2.0")
    write_mod(tmp_path / "mods", "lib", "[item.x")
    content = skip(tmp_path / "mods")
    assert (content.mods["m"].version, content.skipped) == ("1.0", ("lib",))


def test_a_mod_that_another_repairs_is_not_broken(tmp_path, skip):
    write_mod(tmp_path / "mods", "a", '[item.x]\nelite = "nothing"')
    write_mod(tmp_path / "mods", "fix", patch("a:x", 'unset = ["elite"]', "item"), '[depends]\na = "*"')
    write_mod(tmp_path / "mods", "z", "[item.x]\nslip = 1")
    assert skip(tmp_path / "mods").skipped == ("z",)


def test_an_empty_folder_of_mods_is_no_fault_but_a_missing_one_is_told(tmp_path, skip):
    (tmp_path / "mods").mkdir()
    (tmp_path / "mods/README.txt").write_text("Put mods here.", "utf-8")
    assert skip(tmp_path / "mods").diagnostics == ()
    assert [found.code for found in skip(tmp_path / "mdos").diagnostics] == ["path-not-found"]


def random_manifest(dice, name, names):
    lines = []
    for table, wanted in (("conflicts", "*"), ("optional", dice.choice(["*", ">=2"])), ("depends", "*")):
        others = [other for other in names if other != name and dice.random() < 0.12]
        lines += [f"[{table}]", *(f'{other} = "{wanted}"' for other in others)]
    return "\n".join(lines)


@pytest.mark.parametrize("seed", [*range(60), 351])
def test_skipping_gives_the_same_content_as_never_having_had_the_broken_mods(tmp_path, skip, seed):
    dice = random.Random(seed)
    names = dice.sample("abcdefgh", 7)
    for name in names[:5]:
        write_mod(tmp_path / "mods", name, dice.choice(CHANGES), random_manifest(dice, name, names))
    # Two more mods, and a newer copy of one that is there already.
    for name in names[4:]:
        files = {"fault.toml": dice.choice(FAULTS[:4])}
        manifest = random_manifest(dice, name, names)
        write_mod(tmp_path / "mods/broken", name, dice.choice(CHANGES + FAULTS[4:]), manifest, files, "3")
    with_them = skip(tmp_path / "mods")
    shutil.rmtree(tmp_path / "mods/broken")
    without = skip(tmp_path / "mods")
    assert list(with_them.mods) == list(without.mods)
    assert with_them.fingerprint == without.fingerprint
    # And none of the others was skipped without need.
    kept = [tmp_path / "mods" / name for name in without.mods if name != "base"]
    for name in without.skipped:
        with pytest.raises(modwright.LoadError):
            modwright.load([*kept, tmp_path / "mods" / name], base=tmp_path / "game/base", plugins=PLUGINS)


@pytest.mark.parametrize("user", ["a", "z"])
def test_a_mod_that_needs_the_older_copy_loads_when_the_newer_clashes(tmp_path, skip, user):
    content = skip(
        write_mod(tmp_path / "old", "lib"),
        write_mod(tmp_path / "new", "lib", manifest='conflicts.other = "*"', version="2.0.0"),
        write_mod(tmp_path, "other"),
        write_mod(tmp_path, user, manifest='depends.lib = "^1"'),
    )
    assert {name: mod.version for name, mod in content.mods.items()} == dict.fromkeys(
        ["base", "lib", "other", user], "1.0.0"
    )


def test_a_mod_that_is_over_a_count_by_itself_costs_no_other_its_place(tmp_path):
    definition = 'id = "g"\nkind.card = {}\nred_line.few = { count = { at_most = 3 }, reason = "Few." }'
    base = write_defined_base(tmp_path / "game", definition)
    mods = [
        write_mod(tmp_path, "a", "[card.own]"),
        write_mod(tmp_path, "big", "".join(f"[card.c{number}]\n" for number in range(5))),
        write_mod(tmp_path, "d", "[card.own]"),
        write_mod(tmp_path, "c", manifest='conflicts.big = "*"'),
        write_mod(tmp_path, "e", manifest='conflicts.d = "*"'),
    ]
    healthy = modwright.load([mod for mod in mods if mod.name != "big"], base=base, on_error="skip")
    assert list(healthy.mods) == ["base", "a", "c", "d"]
    assert list(modwright.load(mods, base=base, on_error="skip").mods) == list(healthy.mods)
