import random
import re
from pathlib import Path

import pytest

import modwright
from author_kit import LAMP, TOO_WIDE
from kit import cli, cli_json, tidy, write_mod
from modwright.files import as_toml

# The lamp gives 1 AP at every second hazard tile.
PLAY = tidy("""
    [scenario.lamp]
    loadout = ["lamp"]
    game = { ap = 4, hazard_damage = 2, max_hp = 50 }
    board = ["@*.", "**."]
    steps = [
      "dig b1",
      { do = "dig a2", expect = { ap = 3 } },
    ]
    expect = { hp = 46, opened = ["A2", "a1", "b1"] }
""")


@pytest.fixture
def played(here):
    def play(text, status=1, content=LAMP):
        write_mod(here, "a", content, files={"tests/play.toml": text})
        return cli_json("test", "a", status=status)

    return play


def test_the_bundled_mods_pass_their_scenarios():
    report = cli_json("test", modwright.bundled_mods())
    assert report["passed"] >= 15 and not report["failed"]


def test_format_1_still_plays():
    assert cli_json("test", Path(__file__).with_name("formats") / "1" / "keepsake")["passed"] == 1


@pytest.mark.parametrize(
    "text", [PLAY, PLAY.replace("\n", "\r\n").encode("utf-8-sig"), PLAY.replace("dig b1", "Dig  B1")]
)
def test_a_true_scenario_passes(played, text):
    assert played(text, status=0)["passed"] == 1


def test_a_failure_points_at_the_value_and_shows_why(played):
    report = played(PLAY, content=LAMP.replace("every = 2", "every = 3"))
    (found,) = report["diagnostics"]
    assert (found["code"], found["line"], found["column"]) == ("scenario-failed", 7, 36)
    assert "`ap` is 2, but 3 was expected" in found["message"]
    assert "  hazard_hit: a:lamp rule 0 counted 2 of 3" in report["scenarios"][0]["trace"]
    assert "counted 2 of 3" in cli("test", "a", status=1).stdout
    assert "line=7," in (annotation := cli("test", "a", "--format", "github", status=1).stdout)
    assert "counted 2 of 3" in annotation


def test_each_key_of_expect_can_fail(played):
    from modwright_delve.author.keys import DelveExpected

    tiles = dict.fromkeys(("opened", "shown_hazards", "shown_safe", "shown_rewards", "glimmers"), ("c1",))
    words = {"phase": "won", "hero": "c1", "offers": ["gold"], "prices": [1]}
    wrong = (
        dict.fromkeys(DelveExpected.model_fields, 777)
        | tiles
        | words
        | {k: {"lamp": 7} for k in ("charges", "fired")}
    )
    del wrong["resources"]
    report = played(PLAY.rpartition("expect")[0] + f"expect = {as_toml(wrong)}")
    assert [found["code"] for found in report["diagnostics"]] == ["scenario-failed"] * len(wrong)


def test_a_whole_level_with_talents_a_reward_and_a_shop(played):
    text = """
        [scenario.to_the_boss]
        talents = { opening_stance = "a" }
        board = ["@..."]
        steps = [
          { expect = { ap = 5 } },
          { do = "dig b1", expect = { phase = "reward", offers = ["gold"], gp = 0 } },
          { do = "pick 1", expect = { phase = "shop", prices = [7], gp = 10 } },
          "buy 1",
          { do = "leave", expect = { battle = 2, ap = 4, gp = 3, keystones = 5 } },
          "dig b1",
        ]
        expect = { phase = "won" }

        [defaults.game]
        levels = 1
        battles = 2
        ap = 4
        attack = 9
        enemy_hp = 1
        boss_hp_percent = 100
        battle_gp = 0
        battle_keystones = 0
        picks = [{ type = "gold", amount = 10 }]
        goods = [{ type = "keystone", amount = 5, price = 7 }]
    """
    pinned = '[[patch]]\nkind = "talent"\nid = "opening_stance"\nset = { "a.effects.first_round_ap" = 1 }'
    assert played(text, status=0, content=pinned)["passed"] == 1


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "words"),
    [
        ('"dig b1"', '"dig c2"', "scenario-failed", 6, "refused `dig c2`: c2 is"),
        ('"dig a2",', '"dig a2", refused = true,', "scenario-failed", 7, "should have refused"),
        ('"dig b1"', '"excavate b1"', "cannot-act", 6, "excavate"),
        ('"dig b1"', "{ times = 2 }", "bad-scenario", 6, "no action"),
        ('"dig b1"', '{ emit = "round_start" }', "bad-scenario", 6, "no loaded plugin"),
        ('"dig b1"', "5", "wrong-type", 6, ""),
        ('["lamp"]', '["Lamp"]', "bad-scenario", 2, "Write `lamp`"),
        ('["lamp"]', '["lampp"]', "bad-scenario", 2, "Did you mean `lamp`"),
        ('["lamp"]', '["lamp", "sky_eye", "trial_pick", "reserve_jar"]', "cannot-act", 2, "3"),
        ('loadout = ["lamp"]', "talents = { life_temper = 99 }", "cannot-act", 2, "99"),
        ("max_hp", "maxhp", "unknown-key", 3, "Did you mean `max_hp`"),
        ("ap = 4", "ap = 0", "out-of-range", 3, ""),
        ("ap = 4", "hazards = 900", "bad-scenario", 3, "cannot be set up"),
        ("@*.", "o*.", "bad-scenario", 4, "exactly one @"),
        ("**.", "**", "bad-scenario", 4, "2 tiles"),
        ("**.", "*x.", "bad-scenario", 4, "`x`"),
        ("steps = [", 'finds = { z9 = "gold" }\nsteps = [', "bad-scenario", 5, "not on"),
        ("{ ap = 3 }", "{ app = 3 }", "unknown-key", 7, "Did you mean `ap`"),
        ("{ ap = 3 }", "{ fired = { sky_eye = 0 } }", "bad-scenario", 7, "not in this scenario"),
        ('"A2"', '"2,1"', "bad-scenario", 9, "not a tile"),
        (PLAY, '[scenario.idle]\nsteps = ["stop"]', "bad-scenario", 1, "expects nothing"),
        (PLAY, "format = 2\nnew_key = 1", "bad-scenario", 1, "newer"),
        ("[scenario.lamp]", "[scenario.lamp", "syntax-error", 1, ""),
    ],
)
def test_a_mistake_is_named_at_its_line(played, old, new, code, line, words):
    (found,) = played(PLAY.replace(old, new))["diagnostics"]
    assert (found["code"], found["file"], found["line"]) == (code, "a/tests/play.toml", line)
    assert words in found["message"] + found["help"]


def test_a_file_that_notepad_renamed_is_not_passed_over(here):
    write_mod(here, "a", LAMP, files={"tests/play.toml.txt": PLAY})
    assert "ends in .txt" in cli("test", "a", status=1).stdout


def test_a_mod_is_played_without_its_neighbours_but_with_what_is_given(here):
    write_mod(here / "mods", "a", LAMP, files={"tests/play.toml": PLAY})
    nerf = '[[patch]]\nkind = "treasure"\nid = "a:lamp"\nset = { "rules.0.every" = 9 }'
    write_mod(here / "mods", "nerf", nerf, '[depends]\na = "*"')
    assert cli_json("test", "mods")["passed"] == 1
    assert cli_json("test", "mods/a", "--mods", "mods/nerf", status=1)["failed"] == 1
    assert cli_json("test", "mods/nerf", "--mods", "mods/a")["scenarios"] == []


def test_choosing_scenarios_by_name(played):
    played(PLAY + "[scenario.other]\nexpect = { round = 2 }")
    assert [each["name"] for each in cli_json("test", "a", "-k", "LAMP")["scenarios"]] == ["lamp"]
    cli("test", "a", "-k", "nothing", status=1)


def test_one_file_can_be_named(here):
    write_mod(here, "a", LAMP, files={"tests/play.toml": PLAY, "tests/wrong.toml": PLAY.replace("46", "1")})
    assert [each["file"] for each in cli_json("test", "a/tests/play.toml")["scenarios"]] == [
        "a/tests/play.toml"
    ]


def test_a_mod_that_does_not_load_is_not_played(played):
    assert [found["code"] for found in played(PLAY, content=TOO_WIDE)["diagnostics"]] == ["vision-too-wide"]


def test_pytest_runs_the_same_scenarios(here, capsys):
    write_mod(here / "libs", "dep", LAMP)
    both = PLAY + PLAY.replace("scenario.lamp", "scenario.wrong").replace("46", "45")
    write_mod(
        here,
        "a",
        manifest='[depends]\ndep = "*"',
        files={"tests/play.toml": both.replace('"lamp"', '"dep:lamp"')},
    )
    flags = ["-q", "-p", "no:cacheprovider", "--rootdir", "."]
    assert pytest.main([*flags, "a", "--modwright-mods=libs"]) == 1
    report = capsys.readouterr().out
    assert "1 failed, 1 passed" in report and "play.toml:18:17" in report and "> dig b1" in report
    assert pytest.main([*flags, "a"]) == 1
    assert "missing-dependency" in capsys.readouterr().out


def test_a_broken_mod_does_not_hide_the_scenarios_of_the_others(here):
    write_mod(here, "a", LAMP, files={"tests/play.toml": PLAY.replace("46", "1")})
    write_mod(here, "b", TOO_WIDE, files={"tests/play.toml": PLAY})
    report = cli_json("test", ".", status=1)
    assert [found["code"] for found in report["diagnostics"]] == ["vision-too-wide", "scenario-failed"]
    assert (report["passed"], report["failed"], report["skipped"]) == (0, 1, ["b"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PLAY + "#" * 256 * 1024, "at most 256 KiB"),
        ("".join(f"[scenario.s{n}]\n" for n in range(1001)), "at most 1000 scenarios"),
        (PLAY.replace('"dig b1",', '{ do = "stop", times = 100 },' * 10), "1001 actions"),
    ],
    ids=["size", "scenarios", "actions"],
)
def test_input_past_a_limit_is_refused(played, text, words):
    (found,) = played(text)["diagnostics"]
    assert found["code"] == "bad-scenario" and words in found["message"]


def test_any_value_in_any_place_is_played_or_explained(played, here):
    values = ["0", "-1", "1.5", "true", '""', '"use"', '"pick 0"', '"dig z99"', "[]", "[[]]", "{}", '["@"]']
    spots = list(re.finditer(r'"[^"]*"|\b\d+\b|\{[^{}]*}|\[".*]', PLAY))
    rng = random.Random(0)
    files = {
        f"tests/{n}.toml": PLAY[: spot.start()] + rng.choice(values) + PLAY[spot.end() :]
        for n, spot in enumerate(rng.choices(spots, k=60))
    }
    write_mod(here, "a", files=files)
    report = played(PLAY)
    assert len(report["scenarios"]) == 61 and all(found["line"] for found in report["diagnostics"])


def test_an_adventure_can_expect_counters_and_stats(played):
    lamp = LAMP.replace("}] }]", '}] }, { on = "hazard_hit", do = [COUNT] }]') + tidy("""
        counters = { hits = { max = 5 } }
        modifiers = [{ stat = "glimmer_tiles", add = "self.hits" }]
    """)
    lamp = lamp.replace("COUNT", '{ effect = "add_counter", counter = "hits", amount = 1 }')
    text = PLAY.replace("ap = 4,", "ap = 4, glimmer_tiles = 3,")
    text = text.replace("hp = 46", "counters = { lamp = { hits = 2 } }, stats = { glimmer_tiles = 5 }")
    assert played(text, status=0, content=lamp)["passed"] == 1
    assert "`counters.a:lamp.hits` is 2" in str(played(text.replace("hits = 2", "hits = 1"), content=lamp))
