import pytest

from delve_kit import next_battle, pinned, play, start, win_battle
from kit import codes, patch
from modwright import Refusal
from modwright_delve import Action, Adventure, on_trial
from modwright_delve.dice import Dice


def test_the_dice_are_splitmix64():
    dice = Dice(1234567)
    assert [dice.next() for _ in range(3)] == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_digging_flagging_and_the_enemys_strike():
    state = play(start(), "flag d3", "flag b2", "dig b2", "move c3").state
    assert (state.enemy_hp, state.hp, state.round, state.board.numbers) == (
        100 - 6 - 4,
        60 - 4 - 3,
        2,
        {18: 1, 9: 0},
    )


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        (["dig c3"], "opened"),
        (["flag b2", "flag b2"], "flagged"),
        (["flag d3", "dig d3"], "flagged"),
        (["dig d3", "move d3"], "move"),
        (["dig z9"], "off_board"),
        (["fresh"], "reserve"),
        (["pick 1"], "in_battle"),
        (["dance"], "unknown"),
        ([Action("dig")], "unknown"),
    ],
)
def test_refusals(actions, reason):
    with pytest.raises(Refusal) as refusal:
        play(start(), *actions)
    assert refusal.value.reason == f"cannot-act.{reason}"


def test_an_adventure_runs_from_first_battle_to_last_boss():
    game = start()
    phases = [win_battle(game).state.phase, play(game, "pick 1").state.phase, play(game, "leave").is_boss]
    assert phases == ["reward", "shop", True]
    game.state.keystones = 0
    win_battle(next_battle(next_battle(game)))
    assert (game.state.phase, game.counters) == (
        "won",
        {"adventure_cleared": 1, "boss_kill_count": 2, "vision_used": 0},
    )
    assert game.state.keystones >= 6 + 2 + 6 + 10


def test_the_shop_sells_no_healing_to_a_hero_at_full_health():
    game = play(win_battle(start()), "pick 1")
    state = game.state
    state.gp, state.hp, state.offers = 50, state.max_hp, (("heal", 5, 20),)
    with pytest.raises(Refusal, match="full health"):
        game.buy(0)
    state.hp -= 1
    game.buy(0)
    assert (state.gp, state.hp) == (30, state.max_hp)


def test_the_hero_can_fall():
    assert (
        play(start(at={"hp": 8}), "dig d3").state.phase
        == play(start(at={"hp": 3}), "stop").state.phase
        == "lost"
    )


def test_boards_start_safe_and_finds_say_nothing_of_hazards():
    content = pinned()
    boards = [Adventure.start(content, on_trial(content), seed=seed).state.board for seed in range(300)]
    assert all(board.numbers == {board.hero: 0} for board in boards)
    fewest, most = content.get("delve", "rules").hazard_range(1)
    assert {board.hazards.bit_count() for board in boards} == set(range(fewest, most + 1))
    under_finds = [board.hazards >> cell & 1 for board in boards for cell in board.finds]
    anywhere = sum(board.hazards.bit_count() / (board.width * board.height - 1) for board in boards) / len(
        boards
    )
    assert sum(under_finds) / len(under_finds) == pytest.approx(anywhere, abs=0.03)


def test_too_many_hazards_are_a_load_error():
    assert codes(overlay={"x.toml": patch("base:rules", "set = { hazards = 200 }", "delve")}) == [
        "out-of-range"
    ]


@pytest.mark.parametrize("text", ["dig c4", "use base:sky_eye a10", "use x", "pick 2", "stop"])
def test_actions_read_back_as_written(text):
    assert str(Action.parse(f" {text.upper()} ")) == text
