import json
import math
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import modwright
from delve_kit import pinned, play
from kit import REPOSITORY, item, rule, rules, write_mod
from modwright import Refusal
from modwright_delve import Adventure, State, from_camp
from modwright_talents import Camp, open_profile

FIXTURE = Path(__file__).parent / "fixtures" / "profile-1.json"


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(FIXTURE, tmp_path / "存档.json"))


def reason_for(path, content=None):
    before = path.read_bytes()
    with pytest.raises(Refusal) as refusal, open_profile(path, content or pinned()):
        pass
    assert path.read_bytes() == before
    return refusal.value.findings[0].code


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_opens_whole_however_notepad_saved_it(path, encoding):
    path.write_text(FIXTURE.read_text("utf-8"), encoding, newline="\r\n")
    content = pinned("lantern_pack", "trail_craft")
    with open_profile(path, content) as file:
        camp = Camp(content, file.profile)
        assert (camp.side("trail_pace"), camp.loadout) == (
            "b",
            ("lantern_pack:long_wick", "base:twin_loader"),
        )
        game = Adventure(content, State.from_json(file.profile.adventure))
        assert game.kit.charges("lantern_pack:long_wick") == 0
        assert play(game, "stop").state.round == 2
        file.save()
    assert json.loads(path.read_bytes()) == json.loads(FIXTURE.read_bytes())


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "damaged-profile"),
        ('{"format": 1, "keyst', "damaged-profile"),
        ("[" * 100_000, "damaged-profile"),
        ("{}", "damaged-profile"),
        ('{"format": 1, "keystones": -1}', "damaged-profile"),
        ('{"format": 1, "keystones": "9"}', "damaged-profile"),
        ('{"format": 1, "gems": 3}', "damaged-profile"),
        ('{"format": 2, "gems": 3}', "newer-profile"),
        ('{"format": 1, "tree_structure": 2}', "newer-profile"),
    ],
    ids=range(9),
)
def test_a_damaged_or_newer_file_is_refused_and_left_untouched(path, text, code):
    path.write_text(text, "utf-8")
    assert reason_for(path) == code


def test_a_profile_edited_by_hand_is_told_where_it_went_wrong(path):
    for data, line, cause in [
        (b'{\n"format": 1,\n"keystones": 5,,\n}', 3, "not valid JSON"),
        ('{"format": 1, "game": {"name": "存档"}}'.encode("gbk"), None, "UTF-8"),
    ]:
        path.write_bytes(data)
        with pytest.raises(Refusal, match=cause) as refusal, open_profile(path, pinned()):
            pass
        assert refusal.value.diagnostics()[0].line == line


def test_what_could_not_be_opened_again_is_not_saved(path):
    with open_profile(path, pinned()) as file:
        file.profile.game["diary"] = "x" * 2**24
        with pytest.raises(Refusal, match="16 MB"):
            file.save()
        file.profile.game, file.profile.keystones = {}, -1
        with pytest.raises(ValueError, match="keystones"):
            file.save()
    assert path.read_bytes() == FIXTURE.read_bytes()


@pytest.mark.parametrize("field", ["adventure", "game"])
@pytest.mark.parametrize("value", [{(1, 2): True}, {1: 2}, math.inf, math.nan, b"x", {1}, Path("x")], ids=str)
def test_what_would_come_back_changed_is_refused_with_its_path(path, field, value):
    with open_profile(path, pinned()) as file:
        setattr(file.profile, field, {"map": [0, value]})
        with pytest.raises(ValueError, match=re.escape(f"profile.{field}['map'][1] cannot be saved")):
            file.save()
    assert path.read_bytes() == FIXTURE.read_bytes()


def test_json_data_comes_back_equal_with_tuples_as_lists(path):
    with open_profile(path, pinned()) as file:
        file.profile.game["self"] = file.profile.game
        with pytest.raises(ValueError, match="holds itself"):
            file.save()
        file.profile.game = {"at": (1, 2), "名": [0.1, None, True, 2**70, {"a": "b"}]}
        file.save()
    with open_profile(path, pinned()) as file:
        assert file.profile.game == {"at": [1, 2], "名": [0.1, None, True, 2**70, {"a": "b"}]}


@pytest.mark.parametrize(
    "call",
    [
        lambda camp: camp.come_home(2.5, {}),
        lambda camp: camp.come_home(1, {"boss_kill_count": 1.0}),
        lambda camp: camp.come_home(1, {7: 1}),
        lambda camp: camp.project({"atk": 1.5}),
    ],
)
def test_a_number_that_could_not_be_saved_is_refused_at_once(path, call):
    with open_profile(path, pinned()) as file:
        camp = Camp(pinned(), file.profile)
        before = camp.profile.model_copy(deep=True)
        with pytest.raises(TypeError, match="int"):
            call(camp)
        assert camp.profile == before


def test_the_camp_names_equipped_items_whose_mod_is_gone(path):
    with open_profile(path, pinned()) as file:
        assert Camp(pinned(), file.profile).missing == ("lantern_pack:long_wick",)
        assert Camp(pinned("lantern_pack"), file.profile).missing == ()


def test_a_second_writer_is_refused_until_the_first_has_gone(path):
    with open_profile(path, pinned()):
        assert reason_for(path) == "profile-in-use"
    with open_profile(path, pinned()) as file:
        assert not file.is_new


KILLED = """
import os, pathlib, sys
import modwright, modwright_talents

def die(*args):
    os.kill(os.getpid(), 9)

with modwright_talents.open_profile(sys.argv[1], modwright.load(plugins=["talents"])) as file:
    file.profile.keystones = 777
    owner, step = {"written": (os, "fsync"), "flushed": (pathlib.Path, "replace"),
                   "renamed": (pathlib.Path, "unlink")}[sys.argv[2]]
    setattr(owner, step, die)
    file.save()
"""


@pytest.mark.parametrize(("moment", "keystones"), [("written", 12), ("flushed", 12), ("renamed", 777)])
def test_a_kill_in_mid_save_leaves_the_old_or_the_new_file_and_no_lock(path, moment, keystones):
    assert subprocess.run([sys.executable, "-c", KILLED, path, moment], check=False).returncode in (-9, 9)
    with open_profile(path, pinned()) as file:
        assert (file.profile.keystones, list(path.parent.glob("*.tmp"))) == (keystones, [])


def test_a_full_disk_keeps_the_old_file(path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    with open_profile(path, pinned()) as file:
        file.profile.keystones = 777
        monkeypatch.setattr(os, "fsync", full)
        with pytest.raises(Refusal, match="No space left"):
            file.save()
    assert (path.read_bytes(), list(path.parent.glob("*.tmp"))) == (FIXTURE.read_bytes(), [])


def test_removing_a_mod_and_adding_it_back_loses_nothing(path):
    with open_profile(path, pinned()) as file:
        camp = Camp(pinned(), file.profile)
        assert (camp.loadout, camp.total_level) == ((None, "base:twin_loader"), 4)
        game = play(Adventure(pinned(), State.from_json(file.profile.adventure)), "stop")
        snapshot = game.snapshot()
        camp.come_home(0, {})
        camp.buy("forge_key")
        assert from_camp(camp).loadout == ("base:twin_loader",)
        file.save()
    content = pinned("lantern_pack", "trail_craft")
    assert Adventure(content, snapshot).kit.charges("lantern_pack:long_wick") == 0
    with open_profile(path, content) as file:
        camp = Camp(content, file.profile)
        assert (camp.side("trail_pace"), camp.loadout[0], camp.total_level) == (
            "b",
            "lantern_pack:long_wick",
            6,
        )


def test_renamed_from_carries_progress_over(path, tmp_path):
    wick = item(
        "wick",
        'renamed_from = ["long_wick"]\ncharges = { count = 1, per = "level" }\n'
        + rules(rule("item_used", "grant_ap 1")),
    )
    fork = '[fork_group.g]\nrenamed_from = ["fg_pace"]\n'
    fork += '[talent.pace]\nextends = "wealth_path"\nfork_group = "g"\nrenamed_from = ["trail_pace"]'
    content = modwright.load(
        [write_mod(tmp_path, "lantern_pack", wick), write_mod(tmp_path, "trail_craft", fork)]
    )
    with open_profile(path, content) as file:
        camp = Camp(content, file.profile)
        assert (camp.side("trail_craft:pace"), camp.loadout[0]) == ("b", "lantern_pack:wick")
        assert camp.is_unlocked("wick")
        kit = Adventure(content, State.from_json(file.profile.adventure)).kit
        assert kit.charges("lantern_pack:wick") == 0


def test_a_tree_of_an_older_structure_is_discarded_after_a_backup_and_the_player_is_told(path, tmp_path):
    base = shutil.copytree(REPOSITORY / "mods/base", tmp_path / "base")
    manifest = base / "mod.toml"
    manifest.write_text(
        manifest.read_text("utf-8").replace("tree_structure = 1", "tree_structure = 2"), "utf-8"
    )
    content = modwright.load(base=base)
    with open_profile(path, content) as file:
        assert (file.profile.tree_nodes, file.profile.fork_sides, file.profile.keystones) == ({}, {}, 12)
        assert "存档.json.bak" in str(*file.notices)
        camp = Camp(content, file.profile)
        camp.come_home(0, {})
        assert from_camp(camp) == from_camp(Camp(content))
        camp.buy("life_temper")
        file.save()
    assert path.with_name("存档.json.bak").read_bytes() == FIXTURE.read_bytes()
    with open_profile(path, content) as file:
        assert (file.notices, file.profile.tree_nodes) == ([], {"base:life_temper": 1})
