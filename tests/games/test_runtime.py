import copy
import json

import pytest

import modwright
from game_kit import DEFINITION, FACTS, does, load_game, relic, write_base
from kit import write_mod
from modwright import Refusal, Runtime

FAN = """
[relic.fan]
tags = ["fire"]
counters = { streak = { max = 9, resets = "turn" } }
modifiers = [{ stat = "hand_size", add = 1, when = "hp < 20" }]

[[relic.fan.rules]]
on = "card_played"
when = "card_type == 'attack'"
do = [{ effect = "add_counter", counter = "streak", amount = 1 }]

[[relic.fan.rules]]
on = "card_played"
when = "self.streak >= 3 and not is_boss"
limit = { count = 1, per = "turn" }
do = [{ effect = "gain_block", amount = "min(2 * self.streak, 8) + count('fire')" }]
"""


@pytest.fixture(params=[False, True], ids=["quiet", "traced"])
def start(request, tmp_path):
    """Starts a runtime that carries all of some relics. Tracing takes another path, and both must agree."""

    def started(text, more="", loadout=None):
        content = load_game(tmp_path, text, more)
        return Runtime(content, content.all("relic") if loadout is None else loadout, trace=request.param)

    return started


def amounts(run, event, **facts):
    return [command.args["amount"] for command in run.emit(event, FACTS | facts)]


def test_counters_conditions_limits_and_tags_together(start):
    run = start(FAN)
    assert [amounts(run, "card_played") for _ in range(2)] == [[], []]
    [command] = run.emit("card_played", FACTS)
    assert f"{command.effect} {command.args} {command.source}" == "gain_block {'amount': 7} base:fan"
    assert (amounts(run, "card_played"), run.counters("fan")) == ([], {"streak": 4})
    run.emit("turn_start", FACTS)
    assert [amounts(run, "card_played") for _ in range(3)] == [[], [], [7]]
    assert [run.stat("hand_size", {"hp": hp}) for hp in (19, 20)] == [6, 5]


def test_a_computed_amount_is_cut_to_the_highest_and_left_out_below_the_lowest(start):
    run = start(relic("x", does("turn_start", "gain_block", "hp - 10")))
    assert [amounts(run, "turn_start", hp=hp) for hp in (10, 11, 30, 31)] == [[], [1], [20], [20]]


def test_an_argument_that_is_left_out_has_its_default(start):
    [command] = start(relic("x", does("turn_start", "deal_damage", 4))).emit("turn_start")
    assert command.args == {"amount": 4, "target": "one"}


def test_rules_fire_by_priority_then_loadout_order_then_their_own(start):
    def gives(amount, priority=0):
        return does("turn_start", "gain_block", amount, f"priority = {priority}")

    text = relic("a", gives(1), gives(2), gives(3, -1)) + relic("b", gives(4), gives(5, 9))
    assert amounts(start(text, loadout=["b", "a"]), "turn_start") == [5, 4, 1, 2, 3]


def test_a_duration_decays_before_the_rules_fire(start):
    begin = 'on = "card_played", do = [{ effect = "set_counter", counter = "left", amount = 3 }]'
    lasting = does("turn_start", "gain_block", "self.left")
    run = start(relic("x", begin, lasting, body='counters = { left = { max = 3, decays = "turn" } }'))
    run.emit("card_played", FACTS)
    assert [amounts(run, "turn_start") for _ in range(4)] == [[2], [1], [], []]


def test_an_outer_period_resets_those_within_it_and_a_counter_stays_in_its_range(start):
    counters = 'counters = { a = { start = 1, max = 5, resets = "turn" }, b = { max = 5 } }'
    add = '{{ effect = "add_counter", counter = "{}", amount = "hp - 40" }}'.format
    run = start(relic("x", f'on = "card_played", do = [{add("a")}, {add("b")}]', body=counters))
    run.emit("card_played", FACTS | {"hp": 99})
    assert run.counters("x") == {"a": 5, "b": 5}
    run.emit("fight_start", FACTS)
    assert run.counters("x") == {"a": 1, "b": 5}
    run.emit("card_played", FACTS | {"hp": 37})
    assert run.counters("x") == {"a": 0, "b": 2}


def test_a_limit_counts_the_firings_that_pass_when_and_every(start):
    more = 'when = "not is_boss", every = 2, limit = { count = 2, per = "fight" }'
    run = start(relic("x", does("card_played", "gain_block", 1, more)))
    bosses = (False, True, False, False, False, False, False)
    assert [len(amounts(run, "card_played", is_boss=boss)) for boss in bosses] == [0, 0, 1, 0, 1, 0, 0]


@pytest.mark.parametrize(("resets", "expected"), [("", [1]), ('every_resets = "turn"\n', [])])
def test_the_count_of_every_lasts_unless_the_kind_names_a_period(tmp_path, resets, expected):
    definition = DEFINITION.replace("carried = 3\n", resets)
    base = write_base(tmp_path, relic("x", does("card_played", "gain_block", 1, "every = 2")), "", definition)
    run = Runtime(modwright.load(base=base), ["x"])
    run.emit("card_played", FACTS)
    run.emit("fight_start", FACTS)
    assert amounts(run, "card_played") == expected


def test_a_stat_adds_then_multiplies_and_rounds_once(start):
    text = (
        '[relic.a]\nmodifiers = [{ stat = "hand_size", percent = 150 }, { stat = "hand_size", add = -2 }]\n'
    )
    text += '[relic.b]\nmodifiers = [{ stat = "hand_size", percent = "hp" }]'
    run = start(text)
    # Rounding 4.5 before the second percent would give 6.
    assert [run.stat("hand_size", {"hp": hp}) for hp in (160, 0)] == [7, 1]
    assert run.stat("hand_size", {"hp": 200}, start=9) == 10


def test_adding_and_removing_entries(start):
    run = start(FAN + '[relic.coal]\ntags = ["fire"]', loadout=["fan"])
    run.add("coal")
    assert [amounts(run, "card_played") for _ in range(3)][-1] == [8]
    run.remove("fan")
    assert (run.loadout, amounts(run, "card_played")) == (("base:coal",), [])
    run.add("fan")
    assert run.counters("fan") == {"streak": 0}
    assert [amounts(run, "card_played") for _ in range(3)] == [[], [], []], "its limit is still used up"


@pytest.mark.parametrize(
    ("loadout", "reason"),
    [
        (["a", "a"], "cannot-carry.twice"),
        (["a", "b", "c", "d"], "cannot-carry"),
        (["strike"], "unknown-id.carried"),
        (["same"], "cannot-carry.which"),
    ],
)
def test_a_loadout_that_cannot_be_carried_is_refused(start, loadout, reason):
    text = "".join(f"[relic.{name}]\n" for name in ("a", "b", "c", "d", "same")) + "[status.same]"
    with pytest.raises(Refusal) as refusal:
        start(text, "[kind.status]\nrules = true", loadout)
    assert refusal.value.reason == reason
    assert (
        len(start(text, "[kind.status]\nrules = true", [("relic", "same"), ("status", "same")]).loadout) == 2
    )


def test_a_hosts_slips_are_named(start):
    run = start(FAN)
    with pytest.raises(ValueError, match="did you mean 'card_played'"):
        run.emit("card_plaied", FACTS)
    with pytest.raises(TypeError, match="'card_type' must be one of 'attack', 'skill'"):
        run.emit("card_played", FACTS | {"card_type": "Attack"})
    with pytest.raises(ValueError, match="without the fact 'card_type'"):
        run.emit("card_played", {})
    with pytest.raises(ValueError, match="without the fact 'hp'"):
        run.stat("hand_size")


def test_a_fact_with_a_default_may_be_left_out_and_a_list_can_be_searched(start):
    more = '[fact.moods]\nwords = ["calm", "wrath"]\nlist = true\ndefault = ["calm"]'
    run = start(relic("x", does("turn_start", "gain_block", 1, "when = \"'calm' in moods\"")), more)
    assert (amounts(run, "turn_start"), amounts(run, "turn_start", moods=["wrath"])) == ([1], [])


def test_the_trace_says_what_fired_and_what_stopped_the_rest(tmp_path):
    run = Runtime(load_game(tmp_path, FAN), ["fan"], trace=True)
    for _ in range(4):
        run.emit("card_played", FACTS)
    assert [str(run.trace[index].describe()).removeprefix("card_played: ") for index in (0, 1, 5, 7)] == [
        "base:fan rule 0 fired: self.streak = 1",
        "base:fan rule 1 stopped: needs self.streak >= 3 and not is_boss (self.streak = 1, is_boss = false)",
        "base:fan rule 1 fired: gain_block { amount = 7 }",
        "base:fan rule 1 stopped: its limit of 1 per turn is reached",
    ]


def test_a_saved_state_follows_renames_and_keeps_an_absent_mods_counters(tmp_path):
    def loaded(text):
        return load_game(tmp_path, mods=[write_mod(tmp_path, "pack", text)] if text else [])

    def saved(run):
        return json.loads(json.dumps(run.state()))

    run = Runtime(loaded(FAN), ["pack:fan"])
    assert [amounts(run, "card_played") for _ in range(2)] == [[], []]
    without = Runtime(loaded(""), ["pack:fan"], state=saved(run))
    assert (without.loadout, without.missing) == ((), ("pack:fan",))
    without.emit("fight_start", FACTS)
    renamed = FAN.replace("relic.fan", "relic.bellows").replace("tags =", 'renamed_from = ["fan"]\ntags =')
    back = Runtime(loaded(renamed), state=saved(without))
    assert back.emit("card_played", FACTS) == [("gain_block", {"amount": 7}, "pack:bellows")]


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ({}, "format"),
        ({"format": 2}, "a newer Modwright"),
        ('{"format": 1}', "json.loads"),
        ({"format": 1, "memory": {"counters": {"a": {"b": -1}}}}, "memory.counters.a.b"),
    ],
)
def test_a_damaged_state_is_a_value_error(tmp_path, state, cause):
    with pytest.raises(ValueError, match=cause):
        Runtime(load_game(tmp_path), [], state=state)


def test_a_deep_copy_goes_on_separately(start):
    run = start(FAN)
    attack = {"card_type": "attack"}
    assert amounts(run, "card_played", **attack) + amounts(run, "card_played", **attack) == []
    ahead = copy.deepcopy({"player": run})["player"]
    assert amounts(ahead, "card_played", **attack) == [7]
    assert (run.counters("fan"), ahead.counters("fan")) == ({"streak": 2}, {"streak": 3})
    assert amounts(run, "card_played", **attack) == [7]


def test_a_state_of_format_1_resumes(tmp_path):
    state = {
        "format": 1,
        "loadout": [["relic", "base:fan"]],
        "memory": {
            "counters": {"relic/base:fan": {"streak": 3}},
            "charges": {},
            "seen": {},
            "fired": {"turn": {"relic/base:fan/1": 1}},
            "given": {},
        },
    }
    run = Runtime(load_game(tmp_path, FAN), state=state)
    assert (amounts(run, "card_played"), run.counters("fan")) == ([], {"streak": 4})


def test_switching_a_mod_off_and_on_is_no_way_to_carry_more(tmp_path):
    base = "".join(map(relic, "abc"))
    with_pack = load_game(tmp_path, base, mods=[write_mod(tmp_path, "pack", relic("x") + relic("y"))])
    without = Runtime(load_game(tmp_path, base), state=Runtime(with_pack, ["pack:x", "pack:y"]).state())
    without.add("a")
    assert without.missing == ("pack:x", "pack:y")
    without.add("b")
    assert without.missing == ("pack:x",)
    assert Runtime(with_pack, state=without.state()).loadout == ("base:a", "base:b", "pack:x")


def test_a_loadout_given_with_a_state_must_fit_too(tmp_path):
    content = load_game(tmp_path, "".join(map(relic, "abcd")))
    saved = Runtime(content, ["a", "b", "c"]).state()
    assert Runtime(content, ["d", "a", "b"], state=saved).loadout == ("base:d", "base:a", "base:b")
    with pytest.raises(Refusal, match="at most 3"):
        Runtime(content, ["d", "a", "b", "c"], state=saved)
