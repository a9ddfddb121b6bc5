"""`check` plays all that mods can affect and no more, and blames them only for their own faults."""

import importlib
import shutil
from dataclasses import replace

import pytest

from balance_kit import DUEL, EXAMPLES, ON_DUEL, patch_mod
from kit import cli, cli_json, patch, write_mod
from modwright_balance import Lab, Run, check
from modwright_balance.bench import Bench
from modwright_balance.gates.question import Question
from modwright_balance.gates.vector import Playability
from modwright_balance.studies.checking import GATES
from modwright_delve.lab.game import Delve

WHOLE = "everything"
RARE_TIER = {("tiers", "rare"), ("playability", "dom_free")}
TRIAL_PICK = {("tiers", "common"), ("playtest", "base:trial_pick"), ("playability", "dom_free")}
PAIRS = {("playability", "emergence")}


def statuses(report):
    return {(gate["gate"], gate["subject"]): gate["status"] for gate in report.to_data()["gates"]}


@pytest.fixture
def played(monkeypatch):
    """The gates that a check of Delve does not leave out. What they find does not matter, so none plays."""
    monkeypatch.setattr(Playability, "value", lambda *_: 1000)
    monkeypatch.setattr(Playability, "count", lambda *_: 0)
    monkeypatch.setattr(Delve, "play", lambda *_: pytest.fail("a game was played"))
    for gate in Question.__subclasses__():
        monkeypatch.setattr(gate, "answer", lambda self: [self.outcome("pass", "")])

    def run(*mods, against=(), **options):
        found = statuses(check(Lab(mods, workers=1, **options), against=against))
        kept = {key for key, status in found.items() if status != "not-played"}
        return WHOLE if kept == set(found) else kept

    return run


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (patch("base:trial_pick", 'set = { "rules.0.every" = 7 }'), TRIAL_PICK | PAIRS),
        (patch("base:trial_pick", 'set = { "unlock.keystones" = 7, name = "Pick" }'), set()),
        (
            patch("base:beacon_network", 'set = { tier = "fine" }'),
            {("tiers", "fine"), ("playability", "dom_free")} | PAIRS,
        ),
        (patch("base:reserve_jar", "disable = true"), {("tiers", "common"), ("playability", "dom_free")}),
        (
            patch("base:wealth_path", 'set = { "a.effects.gp_drop_mult" = 150 }', "talent"),
            {("forks", "base:wealth_path")},
        ),
        (patch("base:rules", "add = { max_hp = 1 }", "delve"), WHOLE),
        (patch("base:rules", 'set = { "finds.0.weight" = 9 }', "delve"), WHOLE),
        (
            patch("base:rules", 'append = { picks = [{ type = "gold", amount = 1, weight = 1 }] }', "delve"),
            WHOLE,
        ),
    ],
    ids=["a rule", "a price", "a tier", "disabled", "a fork", "a number", "a drop", "a pool"],
)
def test_a_patch_leads_to_the_gates_that_it_can_affect(played, tmp_path, content, expected):
    assert played(write_mod(tmp_path, "mod", content)) == expected


def test_a_new_item_leads_to_its_tier_and_its_own_figures(played):
    assert played(EXAMPLES / "pocket_compass") == {
        ("tiers", "common"),
        ("playtest", "pocket_compass:pocket_compass"),
        ("playability", "dom_free"),
    }


def test_a_setting_counts_through_what_it_changes(played, tmp_path):
    content = patch("base:rules", 'if = "setting.hard"\nadd = { max_hp = -5 }', "delve")
    mod = write_mod(tmp_path, "mod", content, "setting.hard = { bool = true, default = false }")
    (tmp_path / "list.toml").write_text("mod.mod.settings.hard = true", "utf-8")
    assert played(mod) == set()
    assert played(mod, mod_list=tmp_path / "list.toml") == WHOLE


def test_a_release_is_compared_with_the_last_one(played, tmp_path):
    def release(folder, bonus):
        rule = '{ on = "battle_start", do = [{ effect = "grant_ap", amount = "setting.bonus" }] }'
        content = f'[treasure.late]\ntier = "rare"\nunlock = {{ keystones = 9 }}\nrules = [{rule}]'
        return write_mod(
            tmp_path / folder, "mod", content, f"setting.bonus = {{ range = [1, 2], default = {bonus} }}"
        )

    old = release("old", 1)
    assert played(release("same", 1), against=old) == set()
    assert played(release("new", 2), against=old) - PAIRS == {*RARE_TIER, ("playtest", "mod:late")}


def test_a_game_that_may_read_settings_or_offer_its_options_as_rewards_plays_everything(
    played, tmp_path, monkeypatch
):
    monkeypatch.setattr(Delve, "reads_settings", True)
    assert (
        played(write_mod(tmp_path, "mod", manifest="setting.hard = { bool = true, default = false }"))
        == WHOLE
    )
    monkeypatch.setattr(Delve, "isolated", False)
    assert played(EXAMPLES / "pocket_compass") == WHOLE


def test_content_that_the_game_never_reads_is_named_and_not_played():
    data = check(Lab(EXAMPLES.parent / "mods" / "ogre_drops", workers=1)).to_data()
    assert {gate["status"] for gate in data["gates"]} == {"not-played"}
    assert data["ok"] and "drop_rule" in data["changes"]["kinds_not_measured"]


def test_delve_keeps_its_word_that_an_item_changes_only_the_runs_that_take_it():
    labs = Lab(workers=1), Lab([EXAMPLES / "golden_hourglass", EXAMPLES / "pocket_compass"], workers=1)
    for taken in ([], ["sky_eye"], ["refresh_practice", "wealth_path.a"]):
        plain, modded = (Bench.of(lab, 4, "default", None, taken) for lab in labs)
        assert plain.identity == modded.identity and plain.sample() == modded.sample()


@pytest.mark.parametrize(
    "content",
    [
        "[charm.axe]\nattack = 5",
        "[charm.thread]\nhealth = 1",
        patch("base:ribbon", "set = { health = 30 }", "charm"),
        patch("base:amulet", "disable = true", "charm"),
        patch("base:low_guard", "set = { health = 12 }", "charm"),
        patch("base:ogre", "set = { attack = 9 }", "fighter"),
    ],
)
def test_it_fails_what_the_full_check_fails_and_leaves_out_only_what_is_unchanged(duel, tmp_path, content):
    lab = duel(write_mod(tmp_path, "mod", content))
    quick, full, base = (
        check(lab, seeds=800),
        check(lab, seeds=800, full=True),
        check(duel(), only=GATES[:4], seeds=800, full=True),
    )
    failed = [{key for key, status in statuses(one).items() if status == "fail"} for one in (quick, full)]
    assert failed[0] == failed[1]

    def figures(report, key):
        return [
            gate["figures"] for gate in report.to_data()["gates"] if (gate["gate"], gate["subject"]) == key
        ]

    for key in (key for key, status in statuses(quick).items() if status == "not-played"):
        if key[0] == "playability":
            (found,) = figures(full, key)
            assert found["floor"] == found["value"] * 8 // 10
        else:
            assert figures(full, key) == figures(base, key)


@pytest.mark.parametrize(
    ("equals", "weaklings", "status"), [(1, 0, "fail"), (1, 9, "fail"), (5, 0, "pass"), (5, 4, "pass")]
)
def test_a_loss_in_one_tier_is_weighed_against_the_others(
    duel, tmp_path, monkeypatch, equals, weaklings, status
):
    """Base has three undominated charms, and a new one beats Ribbon. Another tier has u `equals` on top.

    So (u + 1)/(u + 2) of the value is left: two thirds with one, and six sevenths with five.
    """
    by_scenario = {"axe": (1000, 0), "ribbon": (500, 0), "amulet": (0, 1000), "whetstone": (0, 1000)}
    by_scenario["equal"] = (1000, 1000)
    adapter = importlib.import_module("modwright_duel.lab")
    plain_option = adapter._option

    def play(_, setup, streams):
        name = "".join(setup.options).partition(":")[2].rstrip("0123456789")
        standard, clumsy = by_scenario.get(name, (0, 0))
        return Run(streams.seed(name) % 1000 < (standard if setup.skill[0] == 1000 else clumsy), {})

    def option(charm_id, *rest):
        made = plain_option(charm_id, *rest)
        return replace(made, tier="other") if charm_id.startswith("lib:") else made

    monkeypatch.setattr(adapter.DuelGame, "play", play)
    monkeypatch.setattr(adapter, "_option", option)
    names = [*(f"equal{n}" for n in range(equals)), *(f"weak{n}" for n in range(weaklings))]
    lib = write_mod(tmp_path, "lib", "".join(f"[charm.{name}]\nhealth = 1\n" for name in names))
    lab = duel(lib, write_mod(tmp_path, "mod", "[charm.axe]\nattack = 1"))
    for full in (False, True):
        report = check(lab, against=lib, only=["playability"], margin=100, seeds=64, full=full)
        (found,) = (gate for gate in report.to_data()["gates"] if gate["subject"] == "dom_free")
        assert found["status"] == status
        assert full or found["figures"] == {"before": 3, "count": 2, "of": 3}


def test_any_number_of_workers_stops_at_the_same_seeds(duel, tmp_path):
    mod = write_mod(
        tmp_path, "mod", "[charm.axe]\nattack = 5\n" + patch("base:ogre", "add = { health = 1 }", "fighter")
    )
    with duel(mod, workers=2) as two:
        data = check(two, only=GATES[:4], seeds=800).to_data()
    assert data == check(duel(mod), only=GATES[:4], seeds=800).to_data()
    assert data["gates"][0]["figures"]["seeds"] < 800


@pytest.fixture
def flawed(duel_installed, tmp_path):
    """Checks mods on a duel with a tyrant, an uneven fork, too low a win rate and a figure over its limit."""
    base = shutil.copytree(DUEL / "base", tmp_path / "base")
    text = (base / "duel.toml").read_text("utf-8").replace("health = 9", "health = 16")
    (base / "duel.toml").write_text(
        text.replace("health = 3", "health = 8", 1).replace("attack = 1\n", "health = 1\n"), "utf-8"
    )

    def run(content=None, only=GATES[:4], **options):
        mods = [] if content is None else [write_mod(tmp_path, "mod", content)]
        lab = Lab(mods, base=base, plugins=["duel"], workers=1)
        return check(
            lab, only=only, band=(700, 900), playtest_limits={"guarding": 100}, seeds=1600, **options
        )

    return run


FLAWS = [("win-rate", "careful"), ("forks", "guard"), ("tiers", "charm"), ("playtest", "base:ribbon")]
HARMLESS = patch("base:ogre", "set = { potions = 1 }", "fighter")
"""The ogre never drinks, but the lab cannot know that."""


def test_base_answers_for_its_own_faults_and_a_harmless_mod_does_not(flawed):
    assert [statuses(flawed())[key] for key in FLAWS] == ["fail", "fail", "fail", "warning"]
    report = flawed(HARMLESS, strict=True)
    assert report.ok and {statuses(report)[key] for key in FLAWS} == {"inherited"}
    assert "the unmodded game has this fault too" in report.html()
    assert not flawed(HARMLESS, full=True).ok


@pytest.mark.parametrize(
    "content", ["[charm.thread]\nhealth = 1", patch("base:amulet", "add = { health = -1 }", "charm")]
)
def test_a_mod_may_join_a_flawed_tier_or_mend_it_in_part(flawed, content):
    report = flawed(content)
    assert report.ok and statuses(report)["tiers", "charm"] == "inherited"


@pytest.mark.parametrize(
    ("content", "flaw"),
    [
        (patch("base:ogre", "add = { health = 8 }", "fighter"), FLAWS[0]),
        (patch("base:ogre", "set = { health = 20 }", "fighter"), FLAWS[0]),
        (patch("base:high_guard", "add = { health = 8 }", "charm"), FLAWS[1]),
        (patch("base:low_guard", "add = { health = 12 }", "charm"), FLAWS[1]),
        (patch("base:amulet", "add = { health = 20 }", "charm"), FLAWS[2]),
        (patch("base:ribbon", "set = { attack = 9 }", "charm"), FLAWS[2]),
    ],
    ids=["harder still", "too easy", "more uneven", "the other side", "a worse tyrant", "another tyrant"],
)
def test_a_fault_of_base_is_no_cover_for_a_worse_one(flawed, content, flaw):
    report = flawed(content, only=flaw[:1])
    assert not report.ok and statuses(report)[flaw] == "fail"


@pytest.mark.parametrize("flag", [(), ("--mods",)])
def test_the_report_says_what_was_not_played_and_why(duel_installed, tmp_path, flag):
    mod = write_mod(tmp_path, "mod", "[charm.thread]\nhealth = 1")
    words = ("balance", "check", *flag, mod, "--seeds", 512, *ON_DUEL)
    said = " ".join(cli(*words).stdout.split())
    assert "Not played gate what Win rate careful Forks guard" in said
    assert "only the runs that take `mod:thread`" in said and "about 4.6% of checks" in said
    assert "未试玩" in cli(*words, "--lang", "zh-CN").stdout
    assert "not-played" not in {gate["status"] for gate in cli_json(*words, "--full")["gates"]}


def test_the_report_says_why_nothing_was_left_out(duel, tmp_path):
    report = check(duel(patch_mod(tmp_path, "fighter", "ogre", "potions", 1)), seeds=8)
    assert report.to_data()["changes"]["every_run"] and "Nothing was left out" in report.html()
