"""The six studies, on the example game."""

import subprocess
import sys

import pytest

import modwright
from balance_kit import patch_mod
from kit import write_mod
from modwright_balance import Axis, Setup, Streams, check, compare, explore, skill, sweep, tune

OGRE = Axis("fighter", "ogre", "health")


def wins(lab, *options, seeds=200, bot="careful", skills=(1000, 1000)):
    """Played straight on the game, without the lab's machinery."""
    setup = Setup(options=options, bot=bot, skill=skills)
    return [lab.game.play(setup, Streams("default", run)).won for run in range(seeds)]


def rows(report):
    return {(row["id"], row["status"]): row for row in report.to_data()["comparisons"]}


def statuses(report):
    return {(gate["gate"], gate["subject"]): gate["status"] for gate in report.to_data()["gates"]}


def test_the_lab_imports_no_game():
    code = "import sys, modwright_balance.cli.commands; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "modwright_delve" not in imported and "modwright_talents" not in imported


def test_compare_finds_what_is_new_changed_and_gone(duel, tmp_path):
    mod = write_mod(
        tmp_path,
        "pack",
        """
        [charm.axe]
        attack = 2
        [charm.horseshoe]
        luck = 2
        [charm.lucky_axe]
        attack = 2
        luck = 1
        [[patch]]
        kind = "charm"
        id = "base:amulet"
        set = { health = 1 }
        [[patch]]
        kind = "charm"
        id = "base:whetstone"
        set = { name = "Only Renamed" }
        [[patch]]
        kind = "charm"
        id = "base:ribbon"
        disable = true
        """,
    )
    lab = duel(mod)
    report = compare(lab, seeds=200)
    found = rows(report)
    assert {key: row["verdict"] for key, row in found.items() if key != ("base:amulet", "changed")} == {
        (None, "game"): "equivalent",
        ("base:amulet", "version"): "harder",
        ("pack:axe", "new"): "easier",
        ("pack:horseshoe", "new"): "not-measured",
        ("pack:lucky_axe", "new"): "easier",
    }
    assert found["pack:axe", "new"]["change"]["value"] == 5 * (sum(wins(lab, "pack:axe")) - sum(wins(lab)))
    assert "change" not in found["pack:horseshoe", "new"]
    assert found["pack:lucky_axe", "new"]["words"] == "makes the game easier; not measured: `luck`"
    assert report.to_data()["removed"] == ["base:ribbon"]


def test_a_change_to_the_game_itself_is_measured(duel, tmp_path):
    mod = patch_mod(tmp_path, "fighter", "ogre", "attack", 3)
    assert rows(compare(duel(mod), seeds=200))[None, "game"]["verdict"] == "harder"
    assert rows(compare(duel(), against=mod, seeds=200))[None, "game"]["verdict"] == "easier"


def test_a_game_that_is_always_won_proves_nothing(duel, tmp_path):
    lab = duel(patch_mod(tmp_path, "fighter", "ogre", "health", 5))
    row = rows(compare(lab, ids=["amulet"], seeds=200))["base:amulet", "unchanged"]
    assert (row["change"]["value"], row["saturated"], row["verdict"]) == (0, True, "undecided")
    assert row["words"] == "says nothing: all won or all lost"
    found = statuses(check(lab, only=["win-rate", "forks", "tiers"], seeds=200))
    assert (found["win-rate", "careful"], found["forks", "guard"], found["tiers", "charm"]) == (
        "fail",
        "warning",
        "warning",
    )


def test_other_metrics(duel):
    lab = duel()
    data = compare(
        lab, ids=["whetstone"], metrics=["turns", "guard"], aggregate="max", bot="reckless", seeds=100
    ).to_data()
    turns = [
        [
            lab.game.play(
                Setup(options=taken, bot="reckless", skill=(1000, 1000)), Streams("default", run)
            ).fields["turns"]
            for run in range(100)
        ]
        for taken in (("base:whetstone",), ())
    ]
    (row,) = data["metrics"]["turns"]["rows"]
    assert row["change"] == max(turns[0]) - max(turns[1])
    assert row["mean_change"]["value"] == 10 * (sum(turns[0]) - sum(turns[1]))
    assert data["metrics"]["guard"]["constant"] and not data["metrics"]["turns"]["constant"]


def test_sweep_and_tune_agree_with_a_full_grid(duel, tmp_path):
    grid = {
        value: 10 * sum(wins(duel(patch_mod(tmp_path, "fighter", "ogre", "health", value)), seeds=100))
        for value in range(60, 97)
    }
    lab = duel()
    swept = sweep(lab, OGRE, low=60, high=96, steps=4, seeds=100).to_data()
    assert {point["value"]: point["rate"]["value"] for point in swept["curve"]} == {
        v: grid[v] for v in (60, 72, 84, 96)
    }
    assert swept["axis"]["present"] == 77
    assert swept["phase"]["critical"] == min(value for value, rate in grid.items() if rate < 500)
    assert swept["phase"]["transition"]["width"] == sum(100 <= rate <= 900 for rate in grid.values())
    tuned = tune(lab, OGRE, low=60, high=96, win_rate=300, seeds=100).to_data()
    assert abs(grid[tuned["answer"]] - 300) == min(abs(rate - 300) for rate in grid.values())
    assert tuned["evaluations"] <= 2 + 6 and len(tuned["repeats"]) == 8
    answers = [repeat["answer"] for repeat in tuned["repeats"]]
    assert tuned["drift"] == max(answers) - min(answers)


def test_an_option_is_taken_when_its_number_is_turned(duel):
    data = sweep(duel(), Axis("charm", "ribbon", "attack"), seeds=64).to_data()
    assert (data["with"], data["axis"]["present"], data["phase"]["rising"]) == (["base:ribbon"], 0, True)


def test_a_range_is_cut_to_what_loads(duel):
    report = sweep(duel(), OGRE, low=-40, high=90, steps=2, seeds=8)
    assert report.to_data()["axis"]["low"] == 1
    assert "starts at 1" in report.html() and "out-of-range" in report.html()


def test_a_target_out_of_range_is_not_an_answer(duel, tmp_path):
    report = tune(duel(), OGRE, low=10, high=20, seeds=16, output=tmp_path / "tuned")
    assert not report.ok and report.to_data()["answer"] is None and not (tmp_path / "tuned").exists()


def test_skill(duel):
    lab = duel()
    data = skill(lab, seeds=32).to_data()
    centres = [level["centre"] for level in data["bands"]["levels"]]
    assert centres == sorted(centres) and centres[0] < centres[-1]
    assert data["layout"]["following"]["in_band"] == 12 > data["layout"]["fixed"]["in_band"]
    assert data["learning"]["learners"][1]["proficiency"][:3] == [200, 360, 488]
    needs = [1001 if need is None else need for need in data["required"]["by_pool"][0]]
    assert needs == sorted(needs) and needs[0] < needs[-1]
    lost = sum(wins(lab, seeds=32)) - sum(wins(lab, seeds=32, skills=(0, 1000)))
    assert data["bottleneck"]["gains_by_pool"][0]["guarding"]["value"] == 1000 * lost // 32


def test_a_skill_that_the_bot_never_uses_is_falsified(duel):
    roles = skill(duel(), only=["bottleneck"], bot="reckless", seeds=64).to_data()["bottleneck"]["roles"]
    assert roles == {"guarding": "falsified", "drinking": "helps"}


def test_explore(duel, tmp_path):
    (tmp_path / "own.toml").write_text('[policy.patient]\nsequence = ["guard", "strike"]\n', "utf-8")
    lab = duel()
    data = explore(lab, depth=2, policies=tmp_path / "own.toml", seeds=100).to_data()
    # Strike then any of three; guard then strike or guard, since there is no wound to heal.
    assert (data["space"]["legal"], data["space"]["bound"], data["space"]["kept"]) == (5, 9, 555)
    policies = data["policies"]["policies"]
    assert policies["watchful"]["rates"]["standard"] == 10 * sum(wins(lab, seeds=100))
    assert policies["only:guard"]["sequences"] == 1 < policies["watchful"]["sequences"]
    assert policies["only:guard"]["first_trace"] == policies["only:drink"]["first_trace"]
    assert set(policies["only:guard"]["emotion"]) == {0}
    assert "watchful" in policies["patient"]["dominated_by"]
    assert (data["policies"]["minimax"], data["policies"]["degenerate"]) == ("watchful", [])
    assert data["policies"]["player_types"]["winner"][0] == "watchful"
    assert data["options"]["charm"]["on_paper"]["base:ribbon"] == ["base:amulet"]
    assert len(data["pairs"]["contrasts"]) == 3


def test_a_degenerate_game_is_named(duel, tmp_path):
    lab = duel(patch_mod(tmp_path, "fighter", "hero", "health", 900))
    assert explore(lab, only=["policies"], seeds=100).to_data()["policies"]["degenerate"] == ["only:strike"]


def test_sampling_takes_over_beyond_the_cap(duel):
    exact, sampled = (
        explore(duel(), only=["space"], depth=8, max_sequences=cap).to_data()["space"] for cap in (3**8, 3**5)
    )
    assert (exact["sampled"], sampled["sampled"], sampled["calibration"]["depth"]) == (False, True, 5)
    assert sampled["legal"] == pytest.approx(exact["legal"], rel=0.1)


def test_the_duel_passes_its_check_and_its_audit_runs(duel):
    report = check(duel(), seeds=512, strict=True, audit=True)
    assert report.ok
    assert statuses(report)["tiers", "base:clover"] == "not-measured"
    audit = report.to_data()["audit"]
    assert set(audit["least_seeds"]["by_tolerance"]["entropy"].values()) == {1}
    assert audit["comparability"]["flips"]["pool"] == {"flips": 0, "of": 3}
    assert "drink max" not in audit["selection"]["kept"] and audit["selection"]["kept"]


@pytest.mark.parametrize(
    ("content", "failed"),
    [
        ('[[patch]]\nkind = "charm"\nid = "base:low_guard"\nset = { health = 8 }', ("forks", "guard")),
        ("[charm.a]\nattack = 5\n[charm.b]\nattack = 5\nhealth = 1", ("tiers", "charm")),
        ("[charm.a]\nattack = 5", ("playability", "dom_free")),
        ('[[patch]]\nkind = "fighter"\nid = "base:ogre"\nset = { attack = 9 }', ("playability", "width")),
    ],
)
def test_each_gate_can_fail(duel, tmp_path, content, failed):
    report = check(duel(write_mod(tmp_path, "bad", content)), only=failed[:1], seeds=800)
    assert not report.ok and statuses(report)[failed] == "fail"


def test_a_playtest_warning_fails_only_when_strict(duel):
    lenient, strict = (
        check(duel(), only=["playtest"], playtest_limits={"guarding": 100}, strict=s, seeds=64)
        for s in (False, True)
    )
    assert set(statuses(lenient).values()) == {"warning"} and lenient.ok and not strict.ok


def test_progress_and_cancelling(duel):
    seen = []
    compare(duel(progress=lambda *counts: seen.append(counts)), ids=["amulet"], seeds=50)
    assert seen == sorted(seen) and seen[-1] == (100, 100)
    stops = [InterruptedError]

    def stop_once(done, _):
        if done and stops:
            raise stops.pop()

    lab = duel(progress=stop_once)
    with pytest.raises(InterruptedError):
        compare(lab, ids=["amulet"], seeds=50)
    assert (
        compare(lab, ids=["amulet"], seeds=50).to_data()
        == compare(duel(), ids=["amulet"], seeds=50).to_data()
    )


def test_an_option_is_left_out_of_its_own_baseline(duel, tmp_path):
    lab = duel(write_mod(tmp_path, "pack", "[charm.axe]\nattack = 2"))
    plain, taken = (
        rows(compare(lab, taking=taking, seeds=64))["pack:axe", "new"] for taking in ((), ["axe"])
    )
    assert taken == plain and taken["verdict"] == "easier"


def test_a_number_that_never_comes_into_play_is_not_measured(duel):
    potions = Axis("fighter", "ogre", "potions")
    assert not sweep(duel(), potions, seeds=8).to_data()["measured"]
    assert sweep(duel(), steps=2, seeds=8).to_data()["measured"]
    assert "Not measured" in tune(duel(), potions, seeds=8).html()


def test_counting_stops_before_memory_runs_out(duel, monkeypatch):
    monkeypatch.setattr("modwright_balance.methods.space.MOST_STATES", 4)
    with pytest.raises(modwright.Refusal, match="more than 4 states"):
        explore(duel(), only=["space"], depth=5)
