"""The twelve items, and the rules for using any item."""

import json
import re
from types import SimpleNamespace

import pytest

import modwright
from delve_kit import next_battle, pinned, play, start, win_battle
from kit import REPOSITORY, item, plugin, rule, rules, with_plugins
from modwright import Command, EffectKind, Refusal
from modwright_delve import Adventure, on_trial
from modwright_treasures import Kit


def refused(game, action):
    """The reason, after making sure that the refusal changed nothing."""
    before = game.snapshot()
    with pytest.raises(Refusal) as refusal:
        game.act(action)
    assert game.snapshot() == before
    return refusal.value.reason


def ap_by_round(game, rounds=3):
    seen = []
    for _ in range(rounds):
        seen.append(game.state.ap)
        game.stop()
    return seen


def test_morning_order_gives_ap_in_each_battles_first_round():
    game = start("morning_order")
    assert ap_by_round(game) == ap_by_round(next_battle(game)) == [5, 4, 4]
    assert ap_by_round(start()) == [4, 4, 4]


def test_twin_loader_gives_ap_in_the_first_two_rounds_and_stacks():
    assert ap_by_round(start("twin_loader")) == [5, 5, 4]
    assert ap_by_round(start("twin_loader", "morning_order")) == [6, 5, 4]


def test_wide_scout_band_makes_twelve_tiles_glimmer_not_eight():
    everywhere = {(x, y): ("gold", 1) for x in range(8) for y in range(8)}
    plain, wide = (set(start(*equip, finds=everywhere).view().finds) for equip in ((), ("wide_scout_band",)))
    assert (len(plain), wide - plain) == (8, {2, 16, 20, 34})


SNAKE = ["dig b3", "dig a3", "dig a4", "dig b4", "dig c4", "dig c5", "dig b5", "dig a5"]


def test_trial_pick_pays_before_the_digs_cost_so_the_round_goes_on():
    state = play(start("trial_pick"), *SNAKE).state
    assert (state.round, state.ap) == (2, 1)
    state = play(start(), *SNAKE).state
    assert (state.round, state.ap) == (3, 4)


def test_reserve_jar_banks_a_quarter_more():
    assert [play(start(*equip), "dig b3", "stop").state.reserve for equip in ((), ("reserve_jar",))] == [
        300,
        375,
    ]


def test_nest_forecast_tells_each_boards_count():
    game = start("nest_forecast")
    assert (start().view().hazard_count, game.view().hazard_count) == (None, 4)
    assert play(game, "stop", "fresh").view().hazard_count == 4


def test_incense_stick_shows_one_tile_once_a_battle_and_does_not_protect():
    game = play(start("incense_stick"), "use incense_stick d3")
    assert (game.view().known_hazards, game.view().known_safe) == (1 << 19, 0)
    assert refused(game, "use incense_stick a1") == "cannot-use.charges"
    assert play(game, "dig d3").state.hp == 52
    assert play(next_battle(game), "use incense_stick a1").view().known_safe == 1


def test_ranged_pick_digs_two_steps_away_but_flags_no_further():
    assert refused(start(), "dig e5") == "cannot-act.reach"
    game = start("ranged_pick")
    assert refused(game, "dig f3") == refused(game, "flag e5") == "cannot-act.reach"
    assert play(game, "dig e5").state.enemy_hp == 96


def test_beacon_network_flags_any_tile_at_the_usual_price():
    assert refused(start(), "flag h1") == "cannot-act.reach"
    state = play(start("beacon_network"), "flag h1").state
    assert (state.enemy_hp, state.ap) == (94, 3)


def test_sky_eye_shows_hazards_and_opens_the_rest_with_full_payout_once_a_level():
    game = play(start("sky_eye", "trial_pick", finds={(4, 4): ("gold", 7)}), "use sky_eye f6")
    state = game.state
    assert (game.view().known_hazards, len(game.view().numbers)) == (1 << 45, 9)
    assert (state.enemy_hp, state.gp, state.ap) == (100 - 8 * 4, 7, 4 + 1)
    assert refused(next_battle(game), "use sky_eye a1") == "cannot-use.charges"
    assert play(next_battle(game), "use sky_eye a1").counters["vision_used"] == 2


def prices(game, count):
    game.state.gp = 10_000
    paid = []
    for _ in range(count):
        before = game.state.gp
        game.refresh()
        paid.append(before - game.state.gp)
    return paid


def test_paid_refreshes_climb_exactly_restart_at_each_stop_and_are_never_discounted():
    game = win_battle(start(talents={"wealth_path": "b"}))
    assert prices(game, 6) == [20, 36, 65, 117, 210, 378]
    assert prices(play(game, "pick 1"), 2) == [20, 36]
    game.state.gp = 64
    assert refused(game, "refresh") == "cannot-act.gp"


def test_refresh_practice_is_stock_that_lasts_until_used_and_is_not_for_shops():
    game = win_battle(start("refresh_practice"))
    assert prices(play(game, "pick 1"), 1) == [20]
    assert prices(win_battle(play(game, "leave")), 2) == [0, 20]
    assert prices(win_battle(play(game, "pick 1")), 1) == [20]


def test_temporary_refreshes_go_first_and_do_not_carry_over():
    coin = item("coin", rules(rule("reward_offered", "grant_refresh 2")))
    game = win_battle(start("coin", "refresh_practice", content=pinned(extra=coin)))
    assert prices(game, 1) == [0]
    assert game.kit.free_refreshes == 2
    assert prices(win_battle(play(game, "pick 1", "leave")), 4) == [0, 0, 0, 20]


def test_refresh_license_gives_two_free_refreshes_in_every_shop():
    game = win_battle(start("refresh_license"))
    assert prices(game, 1) == [20]
    assert prices(play(game, "pick 1"), 3) == [0, 0, 20]
    assert prices(play(win_battle(next_battle(play(game, "leave"))), "pick 1"), 3) == [0, 0, 20]


def test_a_refresh_draws_again():
    game = win_battle(start())
    seen = {game.state.offers}
    for _ in range(5):
        prices(game, 1)
        seen.add(game.state.offers)
    assert len(seen) > 1


def test_reward_weights_change_what_is_offered():
    def healing(*equip):
        content = pinned(extra=item("bitter", "params = { reward_weight_mult = { heal = 1 } }"))
        game, count = win_battle(start(*equip, content=content)), 0
        for _ in range(60):
            game.emit("reward_offered", {})
            prices(game, 1)
            count += any(kind == "heal" for kind, _, _ in game.state.offers)
        return count

    assert healing("bitter") < healing() / 2


def test_items_work_only_through_slots_and_are_never_found_in_an_adventure():
    assert refused(start(), "use sky_eye a1") == "cannot-use.not_equipped"
    assert refused(start("trial_pick"), "use trial_pick") == "cannot-use.passive"
    game = win_battle(start("sky_eye"))
    assert not {kind for kind, _, _ in game.state.offers} & set(game.content.all("treasure"))
    assert next_battle(play(game, "pick 1", "leave")).kit.loadout == ("base:sky_eye",)


def test_use_is_refused_outside_the_digging_phase_and_open_at_any_point_within():
    game = win_battle(start("sky_eye"))
    assert refused(game, "use sky_eye a1") == "cannot-use.phase"
    assert refused(play(game, "pick 1"), "use sky_eye a1") == "cannot-use.phase"
    for digs in range(5):
        assert play(start("sky_eye"), *SNAKE[:digs], "use sky_eye g7").kit.charges("base:sky_eye") == 0


@pytest.mark.parametrize(
    ("target", "reason"), [("c3", "opened"), ("i1", "off_board"), ("a0", "off_board"), ("", "no_target")]
)
def test_a_bad_target_is_refused_recognisably_and_costs_nothing(target, reason):
    assert refused(start("sky_eye"), f"use sky_eye {target}") == f"cannot-use.{reason}"


@pytest.mark.parametrize(("centre", "count"), [("a1", 4), ("h8", 4), ("e1", 6), ("a5", 6), ("f6", 9)])
def test_a_window_is_clipped_at_the_edge_and_still_consumed(centre, count):
    game = play(start("sky_eye"), f"use sky_eye {centre}")
    assert (len(game.kit.overlay.vision), game.kit.charges("base:sky_eye")) == (count, 0)


def test_an_even_window_reaches_right_and_down():
    game = start("blasting_cap", content=pinned("lantern_pack"))
    assert game.kit.tiles("lantern_pack:blasting_cap", (4, 4)) == ((4, 4), (5, 4), (4, 5), (5, 5))


def test_with_nothing_on_the_board_to_show_an_item_is_greyed_out():
    game = start("dowsing_rod", "incense_stick", content=pinned("lantern_pack"))
    assert (
        game.kit.why_not_use("lantern_pack:dowsing_rod", game.facts()).reason == "cannot-use.nothing_anywhere"
    )
    assert game.kit.why_not_use("base:incense_stick", game.facts()) is None


def test_with_nothing_at_one_spot_only_that_click_is_refused():
    game = start(
        "dowsing_rod", content=pinned("lantern_pack"), finds={(7, 7): ("gold", 9), (0, 7): ("heal", 2)}
    )
    assert refused(game, "use lantern_pack:dowsing_rod a1") == "cannot-use.nothing_here"
    view = play(game, "use lantern_pack:dowsing_rod f7").view()
    assert (view.finds, view.known_hazards, view.known_safe) == ({63: ("gold", 9)}, 0, 0)
    assert refused(game, "use lantern_pack:dowsing_rod g7") == "cannot-use.nothing_here"


def test_a_use_runs_its_handler_once_and_a_refused_one_leaves_no_trace():
    calls = []
    gift = EffectKind(
        "acme:gift", ("refresh",), handler=lambda firing: calls.append(1) or [Command("refresh", 1)]
    )
    body = 'charges = { count = 1, per = "level" }\n' + rules(rule("item_used", "acme:gift"))
    content = modwright.load(
        overlay={"x.toml": item("x", body)}, plugins=with_plugins(plugin(register_terms=[gift]))
    )
    play(start("x", content=content), "use x")
    assert calls == [1]
    game = start("dowsing_rod", content=pinned("lantern_pack"), trace=True)
    assert (refused(game, "use dowsing_rod a1"), game.kit.trace) == ("cannot-use.nothing_anywhere", [])


def test_a_kit_is_saved_as_json_and_only_a_resumed_one_passes_over_an_unknown_item():
    game = play(start("incense_stick"), "use incense_stick d3")
    saved = json.loads(json.dumps(game.kit.state()))
    kit = Kit(pinned(), ["gone:lamp", "incense_stick"], game, state=saved)
    assert (kit.loadout, kit.charges("incense_stick"), kit.overlay.vision) == (
        ("base:incense_stick",),
        0,
        {(3, 2)},
    )
    assert (kit.missing, game.kit.missing) == (("gone:lamp",), ())
    with pytest.raises(Refusal, match="mornig_order"):
        Kit(pinned(), ["base:mornig_order"], game)
    with pytest.raises(ValueError, match="engine"):
        Kit(pinned(), [], game, state={})


def test_a_tile_may_be_a_list_but_must_be_two_ints():
    game = start("incense_stick")
    for wrong in ("d3", (3.0, 2), (3, 2, 1), 3):
        with pytest.raises(TypeError, match="a tile is two ints"):
            game.kit.use("incense_stick", game.facts(), target=wrong)
    board = SimpleNamespace(width=8, height=8, is_open={(0, 0)}.__contains__)
    kit = Kit(pinned(), ["incense_stick"], SimpleNamespace(board=board), state=game.kit.state())
    kit.use("incense_stick", game.facts(), target=[3, 2])
    assert kit.overlay.vision == {(3, 2)}


def test_a_loadout_is_not_one_string():
    with pytest.raises(TypeError, match=re.escape("['base:sky_eye']")):
        Kit(pinned(), "base:sky_eye", start())
    with pytest.raises(TypeError, match=re.escape("['sky_eye']")):
        on_trial(pinned(), "sky_eye")


@pytest.mark.parametrize(("fact", "value"), [("round", "2"), ("ap", None), ("is_boss", "false")])
def test_a_fact_of_the_wrong_type_is_refused_at_first_and_while_tracing(fact, value):
    game = start()
    kit, wrong = Kit(pinned(), ["sky_eye"], game), {**game.facts(), fact: value}
    for attempt in (kit.emit, kit.emit, kit.why_not_use, kit.use):
        with pytest.raises(TypeError, match=f"the fact '{fact}'"):
            attempt("round_start" if attempt == kit.emit else "sky_eye", wrong)
    kit.emit("round_start", game.facts())
    kit.trace = []
    with pytest.raises(TypeError, match=f"the fact '{fact}'"):
        kit.emit("round_start", wrong)


def test_items_that_set_each_other_off_come_to_an_end():
    pump = item("pump", rules(rule("ap_spent", "grant_ap 1", every=2)))
    pump += item("well", rules(rule("ap_spent", "grant_ap 2", every=3)))
    game = play(start("pump", "well", content=pinned(extra=pump)), "dig b3")
    # Together they give back 7 AP for 6, so only the cap of 12 granted in a round ends it: 4 + 12 actions.
    rounds = [play(game, f"move {'cb'[n % 2]}3").state.round for n in range(15)]
    assert rounds == [1] * 14 + [2]


def test_a_combined_item_is_usable_if_any_effect_has_something():
    both = item(
        "both",
        'charges = { count = 1, per = "level" }\n'
        + rules(rule("item_used", "preview_rewards", "grant_ap 1")),
    )
    assert play(start("both", content=pinned(extra=both)), "use modwright_overlay:both").state.ap == 5


def test_spatial_effects_come_before_ap_whatever_the_written_order(monkeypatch):
    applied, apply = [], Adventure.apply
    monkeypatch.setattr(
        Adventure, "apply", lambda game, command: (applied.append(command.resource), apply(game, command))
    )
    game = play(start("blasting_cap", content=pinned("lantern_pack")), "use lantern_pack:blasting_cap a5")
    assert (applied, game.kit.charges("lantern_pack:blasting_cap")) == (["dig", "ap"], 1)


def test_using_costs_no_ap_and_changes_no_price():
    game = play(start("incense_stick"), "use incense_stick d3")
    assert [game.state.ap, play(game, "flag d3").state.ap, play(game, "dig b3").state.ap] == [4, 3, 2]


@pytest.mark.parametrize("how", ["fresh", "cleared", "battle"])
def test_the_overlay_dies_with_its_board_and_nothing_is_refunded(how):
    game = play(
        start("long_wick", content=pinned("lantern_pack"), rows=["@.*", "oo*"]),
        "use lantern_pack:long_wick c1",
    )
    assert game.kit.overlay.vision
    win_battle(game) if how == "battle" else play(
        game, *(["stop", "fresh"] if how == "fresh" else ["dig b1"])
    )
    assert (game.kit.overlay.vision, game.kit.charges("lantern_pack:long_wick")) == (frozenset(), 0)


def test_what_battle_start_shows_survives_the_first_board():
    early = item("early", rules(rule("battle_start", "mine_count_preview")))
    game = start("early", content=pinned(extra=early))
    assert (game.view().hazard_count, play(game, "stop", "fresh").view().hazard_count) == (4, None)


def test_a_spent_item_is_whole_again_in_the_next_adventure():
    content = pinned("lantern_pack")
    game = play(
        start("blasting_cap", content=content), *(f"use lantern_pack:blasting_cap {t}" for t in ("a5", "g2"))
    )
    assert refused(next_battle(next_battle(game)), "use lantern_pack:blasting_cap a5") == "cannot-use.charges"
    assert start("blasting_cap", content=content).kit.charges("lantern_pack:blasting_cap") == 2


def test_the_vision_limit_holds_in_a_battle_longer_than_the_load_assumed():
    body = 'charges = { count = 1, per = "battle" }\ntarget = { width = 3, height = 3 }\n'
    lens = item(
        "lens",
        body + rules(rule("item_used", "reveal_tiles"), rule("round_start", "grant_charge 1", every=10)),
        "fine",
    )
    game = start("lens", content=pinned(extra=lens), at={"hp": 999, "max_hp": 999})
    for _ in range(3):
        play(game, "use modwright_overlay:lens f6", *["stop"] * 10)
    assert refused(game, "use modwright_overlay:lens f6") == "cannot-use.limit"


def test_the_same_actions_replay_bit_for_bit():
    def states():
        game = start("sky_eye", "trial_pick", "incense_stick")
        return [
            play(game, action).snapshot().to_json()
            for action in ("use sky_eye f6", *SNAKE, "use incense_stick h1", "stop")
        ]

    assert states() == states()


def test_the_boards_code_has_no_line_about_treasures():
    source = (REPOSITORY / "plugins/modwright_delve/board.py").read_text("utf-8")
    assert not re.search(r"(?i)treasure|overlay|\bkit\b|charge|loadout|vision", source)
