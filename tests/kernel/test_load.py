import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import modwright
from kit import diagnostics, item, patch, plugin, rule, rules, with_plugins, write_mod

LAMP = item("lamp", "params = { dig_range_bonus = 2 }", "rare")
SWORD = item("sword", "params = { atk = 2 }")


def test_load_raises_with_every_diagnostic(tmp_path):
    with pytest.raises(modwright.LoadError, match=r"items.toml:4:12: error\[raw-stat\]") as error:
        modwright.load([write_mod(tmp_path, "bad", SWORD)])
    assert [d.code for d in error.value.diagnostics] == ["raw-stat"]


def test_a_skipped_mod_and_its_dependents_leave_no_trace(tmp_path):
    good = write_mod(tmp_path, "good", LAMP)
    soft = write_mod(tmp_path, "soft", patch("base:sky_eye", 'if_mod = "bad"\nset = { name = "x" }'))
    write_mod(tmp_path, "bad", SWORD + patch("base:morning_order", 'set = { "unlock.keystones" = 1 }'))
    write_mod(tmp_path, "child", manifest='[depends]\nbad = "*"')
    write_mod(tmp_path, "grandchild", manifest='[depends]\nchild = "*"')
    content = modwright.load([tmp_path], on_error="skip")
    assert content.skipped == ("bad", "child", "grandchild")
    assert content.fingerprint == modwright.load([good, soft]).fingerprint
    assert [d.code for d in content.diagnostics] == ["raw-stat", "dependency-skipped", "dependency-skipped"]


def test_skipping_blames_the_patch_and_not_its_victim(tmp_path):
    write_mod(tmp_path, "good", LAMP)
    write_mod(tmp_path, "meddler", patch("good:lamp", 'set = { "params.atk" = 1 }'), '[depends]\ngood = "*"')
    content = modwright.load([tmp_path], on_error="skip")
    assert (content.skipped, content.get("treasure", "good:lamp").params) == (
        ("meddler",),
        {"dig_range_bonus": 2},
    )


def test_of_two_mods_that_break_a_line_only_together_the_later_goes(tmp_path):
    for name in ("a", "b", "c"):
        write_mod(tmp_path, name, patch("base:incense_stick", 'add = { "target.width" = 1 }'))
    assert modwright.load([tmp_path], on_error="skip").skipped == ("c",)


def test_a_mod_that_only_a_broken_one_harmed_is_kept(tmp_path):
    write_mod(tmp_path, "a", SWORD + patch("base:incense_stick", 'add = { "target.width" = 2 }'))
    write_mod(tmp_path, "b", patch("base:incense_stick", 'add = { "target.width" = 1 }'))
    write_mod(tmp_path, "c", manifest='[conflicts]\na = "*"')
    content = modwright.load([tmp_path], on_error="skip")
    assert (content.skipped, content.get("treasure", "incense_stick").target.width) == (("a",), 2)


def test_mods_that_cannot_even_be_read_are_skipped_too(tmp_path):
    write_mod(tmp_path, "good", LAMP)
    write_mod(tmp_path, "torn", files={"mod.toml": "id = "})
    write_mod(tmp_path, "needy", manifest='[depends]\nabsent = "*"')
    (write_mod(tmp_path, "bare", LAMP) / "mod.toml").unlink()
    (tmp_path / "junk.zip").write_bytes(b"no")
    content = modwright.load([tmp_path, tmp_path / "nowhere"], on_error="skip")
    assert (content.skipped, list(content.mods)) == (("bare", "junk", "needy", "torn"), ["base", "good"])
    assert "path-not-found" in [d.code for d in content.diagnostics]


def test_a_fault_in_base_always_raises(tmp_path):
    with pytest.raises(modwright.LoadError):
        modwright.load(
            [write_mod(tmp_path, "good")], base=write_mod(tmp_path, "base", SWORD), on_error="skip"
        )


def test_the_fingerprint_follows_the_content_and_not_its_spelling(tmp_path):
    def fingerprint(text):
        return modwright.load([write_mod(tmp_path, "m", item("x", text))]).fingerprint

    plain = fingerprint(rules(rule("round_end", "grant_ap 1")))
    assert plain == fingerprint(
        '# c\nname = "x"\n[[treasure.x.rules]]\nevery = 1\n'
        'do = [{ amount = 1, effect = "grant_ap" }]\non = "round_end"'
    )
    assert plain != fingerprint(rules(rule("round_end", "grant_ap 2")))


PIECES = {
    "a": [
        LAMP,
        '[treasure.torch]\nextends = "lamp"\ntier = "rare"\n',
        patch("base:trial_pick", f"append = {{ {rules(rule('shop_entered', 'grant_ap 1')).strip()} }}"),
        patch("base:morning_order", 'multiply = { "unlock.keystones" = 155 }'),
    ],
    "b": [
        item("glow", "params = { dig_range_bonus = 2 }", "rare"),
        patch("base:trial_pick", f"append = {{ {rules(rule('round_end', 'grant_ap 1')).strip()} }}"),
        patch("base:morning_order", 'add = { "unlock.keystones" = 3 }'),
        patch("base:sky_eye", 'set = { name = "B" }'),
    ],
    "c": [
        patch("base:sky_eye", 'set = { name = "C" }'),
        patch("a:lamp", 'if_mod = "a"\nset = { name = "C" }'),
    ],
}
OWN_FILES = [
    patch("base:twin_loader", 'multiply = { "unlock.keystones" = 133 }'),
    patch("base:twin_loader", 'multiply = { "unlock.keystones" = 77 }'),
    patch("base:twin_loader", 'add = { "unlock.keystones" = 7 }'),
    *(
        patch("base:twin_loader", f"append = {{ {rules(rule(on, 'grant_ap 1')).strip()} }}")
        for on in ("round_end", "level_start")
    ),
]


def shuffled_load(seed, extra):
    dice = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for name, pieces in PIECES.items():
            files = {}
            for piece in dice.sample(pieces + extra * (name == "b"), len(pieces + extra * (name == "b"))):
                key = f"{dice.choice(['', 'x/', '子/'])}{dice.randrange(3)}.toml"
                files[key] = files.get(key, "") + piece
            files |= {f"own{dice.random()}.toml": piece for piece in OWN_FILES if name == "c"}
            paths.append(write_mod(Path(folder, str(dice.random())), name, files=files))
        dice.shuffle(paths)
        content = modwright.load(paths, on_error="skip")
        said = sorted((d.code, d.mod, d.message) for d in diagnostics(*paths))
        return content.fingerprint, list(content.mods), list(content.all("treasure")), content.skipped, said


@given(st.integers(1, 10**6), st.sampled_from([[], [SWORD]]))
@settings(max_examples=15)
def test_shuffling_files_and_arguments_changes_nothing(seed, extra):
    assert shuffled_load(seed, extra) == shuffled_load(0, extra)


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (patch("morning_order", 'set = { "rules.0.do.0.effect" = "mine_count_preview" }'), 4),
        (patch("nest_forecast", 'set = { "rules.0.do.0" = "gold" }'), 4),
        (patch("trial_pick", 'unset = ["rules.0.do.0.effect"]'), 4),
        (patch("ks_refresh", 'set = { kind = "stat" }', "talent"), 4),
        ('[talent.q]\nextends = "ks_refresh"\nkind = "stat"', 3),
    ],
)
def test_a_value_of_base_that_a_mod_made_wrong_is_that_mods_fault(tmp_path, content, line):
    write_mod(tmp_path, "m", content)
    write_mod(tmp_path, "z", patch("morning_order", 'add = { "unlock.keystones" = 1 }'))
    assert [(d.mod, d.line) for d in diagnostics(tmp_path)] == [("m", line)]
    assert modwright.load([tmp_path], on_error="skip").skipped == ("m",)


@pytest.mark.parametrize("use", ['[treasure.y]\nextends = "a:sword"', patch("a:sword", "disable = false")])
def test_whoever_brings_a_disabled_template_into_play_answers_for_it(tmp_path, use):
    write_mod(tmp_path, "a", SWORD + "disable = true")
    write_mod(tmp_path, "b", use, '[depends]\na = "*"')
    assert modwright.load([tmp_path], on_error="skip").skipped == ("b",)


def test_a_harmless_patch_to_a_value_that_another_mod_broke_is_not_blamed(tmp_path):
    write_mod(tmp_path, "a", patch("sky_eye", 'set = { "charges.count" = 9 }'))
    write_mod(tmp_path, "z", patch("sky_eye", 'set = { "target.height" = 2 }'))
    assert [d.mod for d in diagnostics(tmp_path)] == ["a"]
    assert modwright.load([tmp_path], on_error="skip").skipped == ("a",)


def test_skipping_finds_the_mod_behind_an_error_that_names_none(tmp_path):
    def check_content(content):
        if content.get("treasure", "m:lamp"):
            raise KeyError("cannot cope with lamps")

    for name in "amz":
        write_mod(tmp_path, name, LAMP * (name == "m"))
    plugins = with_plugins(plugin(check_content=check_content))
    assert modwright.load([tmp_path], on_error="skip", plugins=plugins).skipped == ("m",)


def test_two_mods_may_patch_each_other(tmp_path):
    for name, other in ("ab", "ba"):
        own = item("x", rules(rule("round_end" if name == "a" else "level_start", "grant_ap 1")))
        write_mod(
            tmp_path, name, own + patch(f"{other}:x", f'if_mod = "{other}"\nset = {{ name = "{name}" }}')
        )
    assert [modwright.load([tmp_path]).get("treasure", f"{name}:x").name for name in "ab"] == ["b", "a"]
