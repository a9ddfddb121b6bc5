import pytest

from delve_kit import pinned, start, win_battle
from modwright import Refusal
from modwright_delve import Adventure, State, from_camp, on_trial
from modwright_talents import Camp, Profile

SOCKETS = ("att_socket1", "att_socket2", "att_socket3")
CASKET = ("life_temper", "casket_key")
HERO = {"max_hp": 60, "atk": 4, "armor_class": 0}


def camp_with(*talents, keystones=1000, content=None):
    camp = Camp(content or pinned(), Profile(keystones=10_000))
    for talent in talents:
        camp.buy(talent)
    camp.profile.keystones = keystones
    return camp


def refused(camp, action, *args):
    before = camp.profile.model_copy(deep=True)
    with pytest.raises(Refusal) as refusal:
        getattr(camp, action)(*args)
    assert camp.profile == before
    return refusal.value.reason


def test_the_spines_gate_opens_the_moment_the_total_is_reached_free_nodes_counted():
    camp = camp_with("life_temper", "hit_temper", "forge_key")
    assert refused(camp, "buy", "life_temper") == "cannot-buy.gate"
    camp.buy("casket_key")
    camp.buy("life_temper")
    for talent in ("hit_temper", "att_socket1"):
        camp.buy(talent)
        assert refused(camp, "buy", "life_temper") == "cannot-buy.gate"
    camp.buy("wealth_path")
    camp.buy("life_temper")
    assert (camp.level("life_temper"), camp.total_level) == (3, 9)


def test_the_gate_binds_only_the_spine_and_a_full_node_takes_no_more():
    camp = camp_with(*CASKET, *["ks_refresh"] * 3)
    assert refused(camp, "buy", "ks_refresh") == "cannot-buy.maxed"


def test_a_node_waits_for_each_prerequisite_and_the_forge_key_for_none():
    camp = camp_with(keystones=0)
    assert refused(camp, "buy", "casket_key") == refused(camp, "buy", "att_socket2") == "cannot-buy.requires"
    camp.buy("forge_key")
    assert camp_with("att_socket1").why_not_buy("att_socket2") is None


def test_requires_level_opens_the_moment_it_is_reached():
    camp = camp_with(content=pinned("trail_craft"))
    for talent in (*CASKET, "hit_temper", "forge_key", "life_temper"):
        assert refused(camp, "buy", "hard_miles") == "cannot-buy.requires_level"
        camp.buy(talent)
    assert camp.why_not_buy("hard_miles") is None


def test_workshops_open_with_their_keys_and_the_codex_always():
    camp = camp_with("att_socket1")
    assert [camp.is_open(name) for name in ("forge", "casket", "codex")] == [False, False, True]
    assert refused(camp, "unlock", "trial_pick") == refused(camp, "equip", 0, None) == "workshop-locked"
    camp = camp_with("forge_key", *CASKET)
    assert camp.is_open("forge")
    assert camp.is_open("casket")


def test_a_purchase_takes_only_keystones_and_too_few_change_nothing():
    camp = camp_with(keystones=9)
    assert refused(camp, "buy", "life_temper") == "cannot-buy.keystones"
    camp.profile.keystones = 10
    camp.buy("life_temper")
    assert camp.profile == Profile(tree_nodes={"base:life_temper": 1})


def test_a_fork_unlocks_on_side_a_and_switches_for_free():
    camp = camp_with("att_socket1")
    assert (
        refused(camp, "switch", "opening_stance", "b")
        == refused(camp, "switch", "att_socket1", "b")
        == "cannot-switch"
    )
    camp.buy("opening_stance")
    assert (camp.profile.fork_sides, camp.project().talents["base:opening_stance"]) == (
        {"base:fg_posture": "a"},
        {"first_round_ap": 1},
    )
    assert refused(camp, "buy", "opening_stance") == "cannot-buy.unlocked"
    before = camp.profile.model_copy(deep=True)
    camp.switch("opening_stance", "a")
    assert camp.profile == before
    camp.switch("opening_stance", "b")
    assert (camp.profile.keystones, camp.project().talents["base:opening_stance"]) == (
        before.keystones,
        {"first_round_damage_cut": 2},
    )


@pytest.mark.parametrize("last", ["life_temper", "hit_temper", "att_socket3"])
def test_the_easter_node_wakes_for_free_only_when_everything_holds(last):
    order = [
        "forge_key",
        "life_temper",
        "casket_key",
        "hit_temper",
        *SOCKETS[:2],
        *["ks_refresh"] * 3,
        *["life_temper", "hit_temper"] * 2,
    ]
    camp = camp_with(*order, *(name for name in ("life_temper", "hit_temper", "att_socket3") if name != last))
    assert (camp.level("ley_resonance"), refused(camp, "buy", "ley_resonance")) == (0, "cannot-buy.easter")
    price = camp.price(last)
    assert (camp.buy(last), camp.profile.keystones) == (["base:ley_resonance"], 1000 - price)
    assert camp.project(HERO).stats["max_hp"] == 60 + 4 * 5 + 5


def test_the_projection_adds_its_layers_and_records_hit_without_injecting_it():
    camp = camp_with("life_temper", "hit_temper", "att_socket1", "hazard_sense", "wealth_path", "life_temper")
    projection = camp.project(HERO, {"atk": 2, "armor_class": 1}, {"atk": 1})
    assert (projection.stats, projection.recorded) == ({"max_hp": 70, "atk": 7, "armor_class": 1}, {"hit": 1})
    assert list(projection.talents.values()) == [{"hazard_damage_halved": 1}, {"gp_drop_mult": 120}]


def test_delve_supplies_the_forges_bonuses_once_it_is_open():
    assert from_camp(camp_with("forge_key")).stats == {"max_hp": 60, "atk": 6, "armor_class": 1}


def test_a_new_profile_starts_exactly_as_with_no_tree():
    assert from_camp(Camp(pinned())) == on_trial(pinned())
    assert Camp(pinned()).project(HERO).stats == HERO


def test_a_new_and_a_resumed_adventure_get_the_same_projection():
    camp = camp_with(*CASKET, "ks_refresh", "att_socket1", "hazard_sense")
    camp.unlock("trial_pick")
    camp.equip(0, "trial_pick")
    game = Adventure.start(camp.content, from_camp(camp))
    camp.profile.adventure = game.snapshot().to_json()
    assert State.from_json(camp.profile.adventure).projection == game.state.projection == from_camp(camp)


def test_the_refresh_upgrade_stacks_with_the_item():
    assert win_battle(start("refresh_practice", talents={"ks_refresh": 2})).kit.free_refreshes == 3


def test_treasures_unlock_by_keystones_or_by_career():
    camp = camp_with(*CASKET, keystones=34)
    camp.unlock("trial_pick")
    assert [refused(camp, "unlock", name) for name in ("trial_pick", "twin_loader", "sky_eye")] == [
        *("cannot-buy.unlocked", "cannot-buy.keystones", "cannot-buy.earned")
    ]
    assert camp.come_home(5, {"adventure_cleared": 3, "boss_kill_count": 3}) == [
        "base:ranged_pick",
        "base:refresh_license",
    ]
    assert camp.come_home(0, {"boss_kill_count": 1, "vision_used": 9}) == ["base:sky_eye"]
    assert camp.profile.keystones == 34 - 10 + 5


def test_slots_come_from_sockets_and_take_their_tier_or_lower():
    assert [camp_with(*SOCKETS[:n]).slots for n in (0, 1, 3)] == [(), ("common",), ("common", "fine", "rare")]
    camp = camp_with(*CASKET, *SOCKETS[:2])
    assert refused(camp, "equip", 0, "trial_pick") == "cannot-equip.locked"
    for name in ("trial_pick", "twin_loader"):
        camp.unlock(name)
    assert refused(camp, "equip", 0, "twin_loader") == "cannot-equip.tier"
    assert refused(camp, "equip", 2, "trial_pick") == "cannot-equip.slot"
    camp.equip(0, "trial_pick")
    camp.equip(1, "trial_pick")
    assert camp.loadout == (None, "base:trial_pick")


def test_the_loadout_and_the_tree_are_frozen_during_an_adventure():
    camp = camp_with(*CASKET, "att_socket1", "wealth_path")
    camp.unlock("trial_pick")
    camp.profile.adventure = {}
    attempts = [
        ("equip", 0, "trial_pick"),
        ("buy", "att_socket2"),
        ("switch", "wealth_path", "b"),
        ("unlock", "reserve_jar"),
    ]
    assert {refused(camp, *attempt) for attempt in attempts} == {"adventure-in-progress"}
    camp.come_home(0, {})
    camp.equip(0, "trial_pick")
