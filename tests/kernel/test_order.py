from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import modwright
from kit import codes, diagnostics, item, marked, only, patch, write_mod
from modwright import SourceFile
from modwright._load.sort import in_load_order

LAMP = item("lamp", "params = { dig_range_bonus = 2 }", "rare")


def test_dependencies_load_first_and_ties_go_by_id(tmp_path):
    write_mod(tmp_path, "alpha", manifest='[depends]\nzulu = ">=1,<2"')
    write_mod(tmp_path, "bravo", manifest='[optional]\nmike = "*"\nabsent = "*"')
    write_mod(tmp_path, "charlie", patch("base:sky_eye", 'if_mod = "zulu"\nset = { name = "x" }'))
    for name in ("mike", "zulu", "aaa"):
        write_mod(tmp_path, name)
    assert list(modwright.load([tmp_path]).mods) == [
        "base",
        "aaa",
        "mike",
        "bravo",
        "zulu",
        "alpha",
        "charlie",
    ]


def test_a_missing_dependency_says_what_to_install_and_nothing_cascades(tmp_path):
    content = '[treasure.x]\nextends = "lanterns:lamp"\n' + patch("lanterns:lamp", "disable = true")
    write_mod(tmp_path, "pack", content, '[depends]\nlanterns = ">=1.1"')
    write_mod(tmp_path, "top", '[treasure.y]\nextends = "pack:x"', '[depends]\npack = "*"')
    found = only(diagnostics(tmp_path))
    assert (found.code, found.mod, found.line, marked(found)) == ("missing-dependency", "pack", 4, "lanterns")
    assert "Install `lanterns`" in found.help


@pytest.mark.parametrize(
    ("table", "wanted", "expected"),
    [
        ("depends", ">=1.1,<2", []),
        ("depends", "~=1.4", ["version-mismatch"]),
        ("optional", ">=2", ["version-mismatch"]),
        ("conflicts", "<1.2", []),
        ("conflicts", "*", ["mod-conflict"]),
        ("depends", "^1.0", []),
        ("depends", "latest", ["invalid-version"]),
    ],
)
def test_version_ranges(tmp_path, table, wanted, expected):
    write_mod(tmp_path, "other", version="1.2.0")
    write_mod(tmp_path, "pack", manifest=f'[{table}]\nother = "{wanted}"')
    assert codes(tmp_path) == expected


def test_a_pre_release_fits_a_range(tmp_path):
    write_mod(tmp_path, "other", version="2.0b1")
    write_mod(tmp_path, "pack", manifest='[depends]\nother = ">=1"')
    assert codes(tmp_path) == []


def test_a_cycle_is_shown_once(tmp_path):
    for name, needs in (("a", "b"), ("b", "c"), ("c", "a"), ("d", "a")):
        write_mod(tmp_path, name, manifest=f'[depends]\n{needs} = "*"')
    found = only(diagnostics(tmp_path))
    assert (found.code, found.mod, marked(found)) == ("cycle", "c", "a")
    assert "c → a → b → c" in found.message
    assert codes(write_mod(tmp_path / "x", "own", manifest='[depends]\nown = "*"')) == ["cycle"]


def test_two_copies_are_both_named_and_a_game_keeps_the_newer(tmp_path):
    new = write_mod(tmp_path / "b", "pack", version="1.10")
    old = write_mod(tmp_path / "a", "pack", version="1.9")
    found = only(diagnostics(tmp_path))
    assert found.code == "duplicate-mod"
    assert old.as_posix() in found.message
    assert new.as_posix() in found.message
    assert modwright.load([tmp_path], on_error="skip").mods["pack"].version == "1.10"


@pytest.mark.parametrize(
    ("manifest", "code"),
    [
        ('id = "Pack"\nversion = "1"', "invalid-id"),
        ('id = "pack"', "missing-key"),
        ('version = "1"', "missing-key"),
        ('id = "pack"\nversion = 1.0', "wrong-type"),
        ('id = "pack"\nversion = "one"', "invalid-version"),
        ('id = "pack"\nversion = "1"\nformat = 2\nfuture = true', "newer-format"),
        ('id = "pack"\nversion = "1"\nauthor = ["x"]', "unknown-key"),
        ('id = "pack"\nversion = "1"\ndepends = ["x"]', "wrong-type"),
        ('id = "pack"\nversion = "1"\n[treasure.x]\ntier = "rare"', "unknown-key"),
        ('id = "pack"\nversion = "1"\n[ranges]\ngrant_ap = [1, 99]', "base-only"),
        ('id = "pack"\nversion = "1"\n[limits]\nvision_tiles_per_battle = 99', "base-only"),
        ('id = "pack"\nversion = "1"\n[plugins]\nacme = "*"', "missing-plugin"),
        ('id = "pack"\nversion = "1"\n[plugins]\ntreasures = ">=99"', "version-mismatch"),
        ('id = "pack"\nversion = "1"\n[allow]\nraw-stat = "please"', "cannot-allow"),
        ('id = "pack"\nversion = "1"\n[allow]\nno-slot = " "', "cannot-allow"),
        ('id = "pack"\nversion = "1"\n[[import]]\nloader = "nope"\npath = "x"', "unknown-loader"),
    ],
)
def test_manifest_faults(tmp_path, manifest, code):
    assert codes(write_mod(tmp_path, "pack", LAMP, files={"mod.toml": manifest})) == [code]


def test_a_broken_manifest_is_not_also_a_missing_mod(tmp_path):
    write_mod(tmp_path, "folder", LAMP, files={"mod.toml": 'id = "lamps"\nversion = "1'})
    write_mod(tmp_path, "pack", patch("lamps:lamp", "disable = true"), '[depends]\nlamps = ">=1"')
    assert [(d.code, d.mod) for d in diagnostics(tmp_path)] == [("syntax-error", "lamps")]


def test_a_mod_may_allow_its_own_warning(tmp_path):
    relic = item("relic", "params = { dig_range_bonus = 1 }", "legendary")
    content = modwright.load([write_mod(tmp_path, "pack", relic, '[allow]\nno-slot = "for later"')])
    assert not content.diagnostics
    assert [(d.code, d.allowed) for d in content.allowed] == [("no-slot", "for later")]


def test_a_mod_refers_only_to_what_it_declares(tmp_path):
    write_mod(tmp_path, "lamps", LAMP)
    write_mod(tmp_path, "middle", manifest='[depends]\nlamps = "*"')
    write_mod(tmp_path, "pack", patch("lamps:lamp", 'set = { name = "x" }'), '[depends]\nmiddle = "*"')
    found = only(diagnostics(tmp_path))
    assert (found.code, marked(found)) == ("undeclared-dependency", '"lamps:lamp"')


@given(st.sets(st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef"), st.booleans())))
def test_any_tangle_gets_an_order_and_only_real_cycles_are_reported(steps):
    file = SourceFile("mod.toml")
    graph = {name: {} for name in "abcdef"}
    for name, then, soft in sorted(steps):
        graph[name][then] = file.toml("patch", 0, "if_mod") if soft else file.toml("depends", then)
    hard = {name: {then for then, at in graph[name].items() if at.path[0] == "depends"} for name in graph}
    findings = []
    order = list(in_load_order(graph, findings))
    assert sorted(order) == list("abcdef")
    try:
        TopologicalSorter(hard).prepare()
    except CycleError:
        assert findings
        for finding in findings:
            loop = str(finding.message).rpartition(": ")[2].split(" → ")
            assert loop[0] == loop[-1]
            assert all(then in hard[name] for name, then in pairwise(loop))
    else:
        assert not findings
        assert all(order.index(then) < order.index(name) for name in hard for then in hard[name])
