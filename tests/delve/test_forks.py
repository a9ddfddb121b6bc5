from delve_kit import next_battle, pinned, play, start, win_battle
from modwright_delve import Adventure, State


def resumed(game):
    return Adventure(game.content, State.from_json(game.snapshot().to_json()))


def test_first_strike_gives_ap_in_each_levels_first_round_only():
    game = start(talents={"opening_stance": "a"})
    seen = [
        game.state.ap,
        play(game, "stop").state.ap,
        next_battle(game).state.ap,
        next_battle(game).state.ap,
    ]
    assert seen == [5, 4, 4, 5]


def test_steady_start_cuts_every_blow_of_that_round():
    game = start(talents={"opening_stance": "b"})
    assert [play(game, action).state.hp for action in ("dig d3", "stop", "stop")] == [54, 53, 50]


def test_edge_halves_a_levels_first_hazard_and_the_limit_survives_a_save():
    game = play(start(talents={"hazard_sense": "a"}), "dig d3")
    assert game.state.hp == 56

    def loses(game):
        game = resumed(game)
        game.state.board.hero, game.state.board.hazards, game.state.board.opened = 0, 2, 1
        return game.state.hp - play(game, "dig b1").state.hp

    assert loses(game) == loses(next_battle(game)) == 8
    assert loses(next_battle(game)) == 4


def test_guard_refunds_a_levels_first_wrong_flags_and_the_limit_survives_a_save():
    game = start(talents={"hazard_sense": "b"})
    assert [play(game, f"flag {tile}").state.ap for tile in ("d3", "b2")] == [3, 3]
    game = resumed(game)
    assert [play(game, f"flag {tile}").state.ap for tile in ("b3", "b4")] == [3, 2]


def test_gather_raises_battle_drops_and_no_other_gold():
    game = play(start(talents={"wealth_path": "a"}, finds={(1, 2): ("gold", 10)}), "dig b3")
    assert win_battle(game).state.gp == 10 + 24


def test_scatter_lowers_the_price_of_goods():
    game = play(win_battle(start(talents={"wealth_path": "b"})), "pick 1")
    game.state.gp, game.state.offers = 50, (("armor", 1, 50),)
    assert play(game, "buy 1").state.gp == 50 - 42


def test_a_mods_fork_and_treasure_change_the_game_with_no_code():
    content = pinned("lantern_pack", "trail_craft")
    assert start(content=content, talents={"trail_pace": "a", "opening_stance": "a"}).state.ap == 4 + 2 + 1
    assert play(start(content=content, talents={"trail_pace": "b"}), "stop").state.hp == 58
    game = start("late_lantern", content=content, log=True)
    assert [play(game, "stop").state.ap for _ in range(6)] == [4, 4, 4, 4, 5, 5]
    assert str(game.log[-1]) == "Late Lantern: +1 AP."
