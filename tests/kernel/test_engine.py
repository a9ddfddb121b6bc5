import pytest

import modwright
from kit import item, plugin, rule, rules, with_plugins
from modwright import Category, Command, EffectError, EffectKind, Engine, Resource, RuleSet

FACTS = {"level": 1, "hp_percent": 100, "battle": 1, "round": 1, "ap": 3, "reserve_ap": 0, "is_boss": False}


class Board:
    width = height = 2

    def is_open(self, tile):
        return False

    def is_hazard(self, tile):
        return tile == (0, 0)

    def reward(self, tile):
        return None


def engine(*bodies, terms=(), **options):
    """An engine in its first round. Each item loads alone, so that they need not be fair to each other."""
    plugins = modwright.Plugins(with_plugins(plugin(register_terms=list(terms))))
    sets = []
    for index, body in enumerate(bodies):
        content = modwright.load(overlay={"x.toml": item("x", body, "legendary")}, plugins=plugins)
        treasure = content.get("treasure", "modwright_overlay:x")
        sets.append(RuleSet(f"s{index}", treasure.rules, treasure.charges, treasure.params))
    return Engine(content, sets, **options)


def amounts(running, event, **facts):
    return [command.amount for command in running.emit(event, FACTS | facts, Board())]


@pytest.fixture(params=[False, True], ids=["quiet", "traced"])
def trace(request):
    """The engine takes a shorter path when it is not tracing, and both must agree."""
    return request.param


@pytest.mark.parametrize(
    ("condition", "rounds"),
    [
        ("== 2", [2]),
        ("!= 2", [1, 3]),
        ("< 2", [1]),
        ("<= 2", [1, 2]),
        ("> 2", [3]),
        (">= 2", [2, 3]),
        ("in [1, 3]", [1, 3]),
    ],
)
def test_operators(condition, rounds, trace):
    running = engine(rules(rule("round_start", "grant_ap 1", when=[f"round {condition}"])), trace=trace)
    assert [n for n in (1, 2, 3) if amounts(running, "round_start", round=n)] == rounds


def test_rules_fire_in_slot_order(trace):
    running = engine(*(rules(rule("round_start", f"grant_ap {n}")) for n in (2, 1, 3)), trace=trace)
    assert running.emit("round_start", FACTS) == [
        Command("ap", n, (), f"s{i}") for i, n in enumerate((2, 1, 3))
    ]


def test_every_counts_only_what_passes_and_restarts_each_battle(trace):
    running = engine(rules(rule("safe_opened", "grant_ap 1", every=3, when=["is_boss == true"])), trace=trace)
    running.emit("round_start", FACTS)
    assert [
        amounts(running, "safe_opened", is_boss=boss) for boss in (True, False, True, True, True, True)
    ] == [[], [], [], [1], [], []]
    running.emit("battle_start", FACTS)
    running.emit("round_start", FACTS)
    assert amounts(running, "safe_opened", is_boss=True) == []


@pytest.mark.parametrize(
    ("per", "refilled_by"),
    [("battle", [True, False, True]), ("level", [False, True, True]), ("adventure", [False, False, True])],
)
def test_each_charge_refills_on_its_own_period(per, refilled_by):
    running = engine(f'charges = {{ count = 1, per = "{per}" }}\n' + rules(rule("round_start", "grant_ap 1")))
    assert [amounts(running, "round_start") for _ in range(2)] == [[1], []]
    for event, refilled in zip(("battle_start", "level_start", "adventure_start"), refilled_by, strict=True):
        running.emit(event, FACTS)
        assert amounts(running, "round_start") == [1] * refilled


def test_earned_charges_stop_at_the_count():
    body = 'charges = { count = 2, per = "level" }\n' + rules(
        rule("item_used", "grant_ap 1"), rule("hazard_hit", "grant_charge 3")
    )
    running = engine(body)
    running.emit("round_start", FACTS)
    assert [bool(running.use("s0", FACTS, Board())) for _ in range(3)] == [True, True, False]
    running.emit("hazard_hit", FACTS)
    assert running.charges("s0") == 2


def test_ap_granted_outside_a_round_arrives_with_the_next(trace):
    running = engine(rules(rule("round_end", "grant_ap 2"), rule("shop_entered", "grant_ap 1")), trace=trace)
    events = ("round_start", "round_end", "shop_entered", "battle_start", "round_start", "round_start")
    assert [amounts(running, event) for event in events] == [[], [], [], [], [2, 1], []]


def test_no_stack_of_items_makes_a_round_endless(trace):
    running = engine(*[rules(rule("ap_spent", "grant_ap 5", every=6))] * 3, trace=trace)
    for _ in range(2):
        running.emit("round_start", FACTS)
        # One event gives 9 at most, the top of grant_ap's range; one round 12.
        assert [paid for _ in range(24) if (paid := amounts(running, "ap_spent"))] == [[5, 4], [3]]


def test_params_add_multiply_round_once_and_stay_in_range():
    both = "params.dig_range_bonus = 3\nparams.rap_transfer_mult = 125\n"
    first = both + "params.reward_weight_mult = { gold = 1, heal = 1000 }"
    second = both + "params.reward_weight_mult = { heal = 500 }\nparams.light_radius_bonus = 4"
    params = engine(first, second).params
    assert (
        params.bonus("light_radius_bonus"),
        params.bonus("dig_range_bonus"),
        params.bonus("shop_refresh_bonus"),
    ) == (4, 4, 0)
    assert params.scale("rap_transfer_mult", 7) == 10
    assert params.scale("rap_transfer_mult", 3) == 4  # Rounding twice would give 3.
    assert [
        params.weight("reward_weight_mult", *case)
        for case in (("gold", 30), ("gold", 0), ("heal", 2), ("armor", 7))
    ] == [1, 0, 20, 7]


def test_the_trace_says_what_fired_and_what_stopped_the_rest():
    once = 'charges = { count = 1, per = "level" }\n' + rules(rule("round_start", "grant_ap 1"))
    running = engine(
        rules(
            rule("round_start", "grant_ap 2", when=["level == 1", "round <= 1"]),
            rule("round_start", "grant_ap 1", every=3),
        ),
        once,
        trace=True,
    )
    running.emit("round_start", FACTS)
    running.trace.clear()
    running.emit("round_start", FACTS | {"round": 2})
    assert [str(line.describe()) for line in running.trace] == [
        "round_start: s0 rule 0 stopped: needs round <= 1, but it is 2",
        "round_start: s0 rule 1 counted 2 of 3",
        "round_start: s1 rule 0 stopped: no charges left",
    ]


def test_a_hosts_slips_are_named(trace):
    running = engine(rules(rule("round_start", "grant_ap 1", when=["round == 1"])), trace=trace)
    with pytest.raises(ValueError, match="'round_stat' is not an event"):
        running.emit("round_stat", FACTS)
    with pytest.raises(ValueError, match="without the fact 'round'"):
        running.emit("round_start", {})


def test_a_condition_on_a_plugins_fact_that_the_game_lacks_does_not_hold(trace):
    body = rules(rule("round_start", "grant_ap 1", when=["acme:depth != 2"]))
    running = engine(body, terms=[modwright.Fact("acme:depth")], trace=trace)
    assert (amounts(running, "round_start"), amounts(running, "round_start", **{"acme:depth": 1})) == (
        [],
        [1],
    )


def gift(handler, writes=("acme:torch",), **options):
    return [
        Resource("acme:torch", Category.OPERATING_ABILITY),
        EffectKind("acme:gift", writes, handler=handler, args={"amount": (1, 9)}, **options),
    ]


def meddle(firing):
    firing.board.width = 9


def rewrite(firing):
    firing.facts["ap"] = 9


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        (gift(lambda firing: [Command("atk", 1)]), "effect-refused.resource"),
        (gift(lambda firing: [Command("vision", 0, firing.tiles)], spatial=True), "effect-refused.resource"),
        (
            gift(lambda firing: [Command("vision", 0, ((0, 0),))], ("vision",), spatial=True),
            "effect-refused.tiles",
        ),
        (gift(lambda firing: [Command("ap", 1)] * 2, ("ap",)), "effect-refused.amount"),
        (gift(lambda firing: [Command("acme:torch", 0.5)]), "effect-refused.type"),
        (gift(meddle), "effect-refused"),
        (gift(rewrite), "effect-refused"),
    ],
)
def test_a_handler_is_held_to_its_declaration_and_costs_nothing(terms, reason):
    running = engine(
        'charges = { count = 1, per = "level" }\n' + rules(rule("item_used", "acme:gift 1")), terms=terms
    )
    with pytest.raises(EffectError, match="acme:gift") as error:
        running.use("s0", dict(FACTS), Board(), [(1, 1)])
    assert (error.value.reason, running.charges("s0")) == (reason, 1)


@pytest.mark.parametrize(("fan_out", "most"), [(1, 16), (3, 2001)])
def test_a_cascade_is_bounded(fan_out, most):
    running = engine(rules(rule("hazard_hit", "acme:gift 1")), terms=gift(None), trace=True)

    class Host:
        board = None
        applied = 0

        def apply(self, command):
            self.applied += 1
            for _ in range(fan_out):
                running.dispatch("hazard_hit", FACTS, self)

    for _ in range(2):
        host = Host()
        running.dispatch("hazard_hit", FACTS, host)
        assert 16 <= host.applied <= most
    assert running.trace[-1].outcome == "cascade"
