import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from delve_kit import PINNED
from kit import REPOSITORY, cli, cli_json, write_mod

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def play(tmp_path):
    mod = write_mod(tmp_path, "pinned", PINNED)

    def run(keys, *args, status=0):
        return cli(
            "play", "--mods", mod, "--profile", tmp_path / "p.json", *args, input=keys, status=status
        ).output

    return run


def test_equip_tries_an_item_without_touching_the_profile(play, tmp_path):
    shown = play("sq", "--equip", "morning_order", "--talent", "opening_stance=A", "--seed", 1, "--trace")
    assert "Round 1   AP 6" in shown
    assert "needs round == 1, but it is 2" in shown
    assert not list(tmp_path.glob("p.json*"))


def test_camp_then_an_adventure_that_resumes_and_can_be_given_up(play, tmp_path):
    # Life Temper, the casket's key, a socket; then the casket's first item, into the slot.
    shown = play(" jjj jj l l gsqq", "--seed", 1)
    profile = json.loads((tmp_path / "p.json").read_bytes())
    assert (profile["keystones"], profile["loadout"]) == (0, ["base:incense_stick"])
    assert "You 62/65" in shown
    shown = play("j gqq")
    assert "frozen" in shown
    assert "Round 2   AP 4   Reserve 4" in shown
    play("xyq")
    assert json.loads((tmp_path / "p.json").read_bytes())["adventure"] is None


def test_the_refresh_upgrades_two_entrances_write_one_ledger(play, tmp_path):
    lit = {"base:life_temper": 1, "base:casket_key": 1}
    (tmp_path / "p.json").write_text(json.dumps({"format": 1, "keystones": 45, "tree_nodes": lit}), "utf-8")
    # The casket's last row, then the node on the tree, twice.
    assert "costs 45 keystones; you have 0" in play("lk hjjjj  q")
    assert json.loads((tmp_path / "p.json").read_bytes())["tree_nodes"] == {**lit, "base:ks_refresh": 2}


def test_piped_bytes_in_any_encoding_are_only_unknown_keys(play):
    assert "Round 2" in play("罗盘".encode("gbk") + b"gsqq")


def test_a_lost_adventure_returns_to_camp(play, tmp_path):
    shown = play("g" + "s" * 20 + " ", "--lang", "zh-CN")
    assert "你倒下了" in shown
    assert "营地" in shown.rpartition("你倒下了")[2]
    assert json.loads((tmp_path / "p.json").read_bytes())["adventure"] is None


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("hp", "x"),
        ("ap", 0),
        ("streams", {}),
        ("board.width", 10**9),
        ("board.finds", {"-1": ["gold", 1]}),
        ("board.numbers", {"17": 9}),
        ("kit.refreshes.paid", -1),
        ("kit.overlay.vision", [[10**12, 0]]),
        ("projection.talents", {"base:x": {"dig_range_bonus": {"a": 1}}}),
    ],
)
def test_a_damaged_adventure_is_refused_and_left_alone(play, tmp_path, path, value):
    profile = json.loads((REPOSITORY / "tests/talents/fixtures/profile-1.json").read_bytes())
    *tables, key = path.split(".")
    reduce(getitem, tables, profile["adventure"])[key] = value
    (tmp_path / "p.json").write_text(text := json.dumps(profile), "utf-8")
    assert "bad-save" in play("g", status=1)
    assert (tmp_path / "p.json").read_text("utf-8") == text


def test_a_run_is_recorded_and_replayed(play, tmp_path):
    run = tmp_path / "run.json"
    play("k ll1sq", "--equip", "sky_eye", "--seed", 3, "--record", run)
    assert "> use base:sky_eye" in play("", "--replay", run)
    assert (
        "Pass the same --mods"
        in cli(
            "play",
            "--replay",
            run,
            "--mods",
            write_mod(tmp_path, "pinned", PINNED.replace("ap = 4", "ap = 3")),
            status=1,
        ).stderr
    )
    edited = json.loads(run.read_bytes())
    edited["projection"]["talents"] = {"base:x": {"gp_drop_mult": {"a": 1}}}
    for text, said in (("[]", "bad-save"), ("{\n\n,", "run.json:3:1"), (json.dumps(edited), "bad-save")):
        run.write_text(text, "utf-8")
        assert said in play("", "--replay", run, status=1)


def test_a_recording_never_overwrites_anything_else(play, tmp_path):
    (tmp_path / "notes.txt").write_text("mine", "utf-8")
    assert "not a recording" in play("gsqq", "--record", tmp_path / "p.json", "--force", status=1)
    assert "--force" in play("gsqq", "--record", tmp_path / "notes.txt", status=1)
    assert (tmp_path / "notes.txt").read_text("utf-8") == "mine"
    for _ in range(2):
        play("sq", "--equip", "sky_eye", "--record", tmp_path / "run.json")
    play("sq", "--equip", "sky_eye", "--record", tmp_path / "notes.txt", "--force")
    play("", "--replay", tmp_path / "notes.txt")


def test_a_player_who_left_a_mod_out_is_told(play, tmp_path):
    (tmp_path / "p.json").write_text('{"format": 1, "unlocked": ["lantern_pack:bedroll"]}', "utf-8")
    assert "`lantern_pack`" in play("q")
    (tmp_path / "p.json").write_text('{"format": 1, "loadout": ["base:withdrawn"]}', "utf-8")
    assert "no longer in the game: `base:withdrawn`" in play("q")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_recording_of_format_1_still_replays(tmp_path, encoding):
    run = tmp_path / "录像.json"
    run.write_text((FIXTURES / "recording-1.json").read_text("utf-8"), encoding, newline="\r\n")
    result = cli_json("play", "--replay", run, "--mods", FIXTURES / "recorded_rules")
    # Its 19 actions win both battles of level 1, and take the pick after each.
    assert [result[key] for key in ("ok", "actions", "phase", "level", "hp")] == [True, 19, "battle", 2, 57]
    assert result["outcome"] == "5399cc1995a1d07e840b4858a5381d740fca246240dbb368f4a0137a0cbf1c4f"


def test_a_recording_whose_mod_is_absent_says_so(play, tmp_path):
    run = tmp_path / "run.json"
    play("sq", "--mods", REPOSITORY / "mods/lantern_pack", "--equip", "late_lantern", "--record", run)
    shown = play("", "--replay", run, status=1)
    assert ("lantern_pack:late_lantern" in shown, "Pass the same --mods" in shown) == (True, True)


def test_mistakes_on_the_command_line(play):
    assert "Did you mean `base:sky_eye`?" in play("", "--equip", "skyeye", status=1)
    assert "`a`, `b`" in play("", "--talent", "wealth_path=c", status=1)
    assert "no-game" in cli("play", "--no-base", status=1).stderr
    assert "Late Lantern" in play("", "--mods", REPOSITORY / "mods/lantern_pack", "--equip", "late_lantern")


def test_a_broken_mod_stops_its_author_but_not_a_player_with_a_mod_list(play, tmp_path):
    broken = "--mods", write_mod(tmp_path, "cracked", "[treasure")
    mod_list = "--mod-list", tmp_path / "list.toml"
    assert "Skipped because of errors: `cracked`" in play("q", *broken, *mod_list)
    assert "syntax-error" in play("q", *broken, status=1)
    assert "syntax-error" in play("q", *broken, *mod_list, "--equip", "sky_eye", status=1)
