"""Expressions, counters, limits, tags and modifiers on treasures work, and get round no red line."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import modwright
from delve_kit import pinned, play, start, win_battle
from kit import codes, diagnostics, item, only, plugin, with_plugins, write_mod
from modwright import Engine, Refusal, RuleSet, Stat
from modwright_delve import Adventure, State


def rule(on, *effects, when="", more=""):
    """An effect is `name`, `name amount`, or `+counter amount` or `=counter amount`."""
    do = []
    for effect in effects:
        name, _, amount = effect.partition(" ")
        keys = f'effect = "{name}"'
        if name[0] in "+=":
            keys = f'effect = "{"add" if name[0] == "+" else "set"}_counter", counter = "{name[1:]}"'
        if amount:
            keys += f", amount = {amount}" if amount.lstrip("-").isdigit() else f', amount = "{amount}"'
        do.append(f"{{ {keys} }}")
    parts = [f'on = "{on}"', when and f'when = "{when}"', more, f"do = [{', '.join(do)}]"]
    return f"{{ {', '.join(filter(None, parts))} }}"


def body(*rules, counters="", more=""):
    return f"{more}\ncounters = {{ {counters} }}\nrules = [{', '.join(rules)}]\n"


def limit(count, per):
    return f'limit = {{ count = {count}, per = "{per}" }}'


def modifier(text):
    return f"modifiers = [{{ {text} }}]\n"


def judged(folder, text):
    return codes(write_mod(folder, "m", item("x", text, "rare")))


EYE = 'charges = { count = 1, per = "battle" }\ntarget = { width = 3, height = 3 }'
LOOK = rule("item_used", "reveal_tiles")
N = "n = { max = 9 }"


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("raw-stat", modifier('stat = "attack", add = 2')),
        ("raw-stat", modifier('stat = "max_hp", percent = "100 + level"')),
        ("raw-stat", body(rule("round_start", "add_attack self.n"), counters=N)),
        ("randomness", body(rule("round_start", "grant_ap 1", when="roll <= 50"))),
        ("randomness", body(rule("round_start", "grant_ap random(3)"))),
        ("vision-unlimited", body(rule("item_used", "reveal_tiles", "+n -1", when="self.n > 0"), counters=N)),
        ("vision-unlimited", body(LOOK, rule("safe_opened", "grant_charge self.n"), counters=N, more=EYE)),
        (
            "vision-unlimited",
            body(LOOK, rule("round_end", "grant_charge 1", more=limit(3, "battle")), more=EYE),
        ),
        (
            "vision-unlimited",
            body(LOOK, rule("ap_spent", "grant_charge 1", more=limit(1, "round")), more=EYE),
        ),
        ("ap-loop", body(rule("ap_spent", "grant_ap min(level, 1)"))),
        ("ap-loop", body(rule("ap_spent", "grant_ap 1 + level", more="every = 2"))),
        ("ap-loop", body(rule("ap_spent", "+n 1"), rule("safe_opened", "grant_ap self.n"), counters=N)),
        ("ap-loop", body(rule("item_used", "grant_ap 1", "=n 0", when="self.n == 0"), counters=N)),
        ("ap-loop", body(rule("ap_spent", "grant_ap 1", more=limit(20, "round")))),
        ("ap-loop", body(rule("ap_spent", "grant_ap 1", more=limit(999, "battle")))),
        ("ap-loop", body(rule("item_used", "grant_ap 6", more=limit(2, "round")))),
        (
            "ap-loop",
            body(
                *(
                    rule("ap_spent", "grant_ap 1", when=f"round == {n}", more=limit(12, "battle"))
                    for n in (1, 2)
                )
            ),
        ),
        (
            "ap-loop",
            body(
                rule("ap_spent", "grant_ap 1", "=n 1", when="self.n == 0", more="every = 2"),
                rule("ap_spent", "grant_ap 1", "=n 0", when="self.n == 1", more="every = 2"),
                counters=N,
            ),
        ),
    ],
)
def test_the_new_forms_are_no_way_round_a_red_line(tmp_path, code, text):
    assert judged(tmp_path, text) == [code]


@pytest.mark.parametrize(
    "text",
    [
        body(rule("ap_spent", "grant_ap 1", more=limit(3, "round"))),
        body(rule("ap_spent", "grant_ap 1", more=limit(20, "battle"))),
        body(rule("item_used", "grant_ap 1", more=limit(1, "round"))),
        body(rule("item_used", "grant_ap 9", more=limit(1, "round"))),
        body(rule("item_used", "grant_refresh 1", more=limit(1, "level"))),
        body(rule("ap_spent", "grant_ap min(level, 2)", more="every = 3")),
        body(LOOK, rule("ap_spent", "grant_charge 1", more=limit(2, "battle")), more=EYE),
        modifier('stat = "dig_range", add = 2, when = "hp_percent < 50"'),
    ],
)
def test_within_the_lines_they_pass(tmp_path, text):
    assert judged(tmp_path, text) == []


@pytest.mark.parametrize(("category", "code"), [("combat_stat", "raw-stat"), ("vision", "vision-unlimited")])
def test_a_plugins_stat_is_judged_by_its_category(tmp_path, category, code):
    mod = write_mod(tmp_path, "m", item("x", modifier('stat = "acme:might", add = 1')))
    assert codes(mod, plugins=with_plugins(plugin(register_terms=[Stat("acme:might", category)]))) == [code]


def gives(amount="1", **options):
    return rule("round_end", f"grant_refresh {amount}", **options)


COUNTS = rule("hazard_hit", "+n 1")
PLAIN = body(gives())
BETTER_AND_WORSE = [
    (body(gives("1 + 1")), PLAIN),
    (body(gives("1 + level")), PLAIN),
    (body(gives("2 if level <= 99 else 0")), PLAIN),
    (body(gives(2, when="level + battle <= 99")), PLAIN),
    (body(gives(2, when="self.n == 0"), counters=N), PLAIN),
    (body(gives("2 + self.n"), COUNTS, counters=N), PLAIN),
    (body(gives(2, more=limit(1, "round"))), PLAIN),
    (body(gives(2, more=limit(9999, "battle"))), PLAIN),
    (body(gives(2, more="priority = 5"), more='tags = ["odd"]'), PLAIN),
    (body(gives(2, when="count('odd') >= 1"), more='tags = ["odd"]'), PLAIN),
    (PLAIN, body(gives(when="self.n > 2"), COUNTS, counters=N)),
    (PLAIN, body(gives(more=limit(2, "level")))),
    (body(gives(3)), body(gives("min(self.n, 3)"), COUNTS, counters=N)),
    (body(gives(more=limit(3, "battle"))), body(gives(more=limit(2, "battle")))),
    (
        body(gives(2, when="self.n > 2"), COUNTS, counters=N),
        body(gives(when="self.k>2"), rule("hazard_hit", "+k 1"), counters="k = { max = 9 }"),
    ),
    (modifier('stat = "dig_range", add = 3'), "params = { dig_range_bonus = 2 }"),
    ("params = { dig_range_bonus = 2 }", modifier('stat = "dig_range", add = 2, when = "level == 2"')),
    (PLAIN, PLAIN + modifier('stat = "glimmer_tiles", add = -4')),
    (PLAIN, PLAIN + modifier('stat = "glimmer_tiles", percent = 50, when = "level == 2"')),
]
UNDECIDED = [
    (body(gives(2, when="self.n > 2"), COUNTS, counters=N), PLAIN),
    (body(gives("self.n"), COUNTS, counters=N), PLAIN),
    (body(gives(2, more=limit(2, "battle"))), PLAIN),
    (body(gives(2, when="count('odd') >= 2"), more='tags = ["odd"]'), PLAIN),
    (body(gives(2)) + modifier('stat = "glimmer_tiles", add = -4'), PLAIN),
    (modifier('stat = "dig_range", add = 3, when = "level == 2"'), "params = { dig_range_bonus = 2 }"),
    (
        body(gives(when="self.n > 2"), COUNTS, counters=N),
        body(gives(when="self.n > 3"), rule("flag_placed", "+n 1"), counters=N),
    ),
    (body(gives(when="count('odd') == 0")), body(gives(2), more='tags = ["odd"]')),
]


def pair(first, second):
    return diagnostics(base=False, overlay={"x.toml": item("a", first) + item("b", second)})


def pair_in_delve(first, second):
    return diagnostics(overlay={"x.toml": item("a", first, "rare") + item("b", second, "rare")})


@pytest.mark.parametrize(("better", "worse"), BETTER_AND_WORSE)
def test_they_are_no_way_round_dominance(better, worse):
    for first, second, weak in ((better, worse, "b"), (worse, better, "a")):
        found = only(pair_in_delve(first, second))
        assert (found.code, found.message.split("`")[1]) == ("dominated", f"modwright_overlay:{weak}")


@pytest.mark.parametrize(("first", "second"), UNDECIDED)
def test_where_dominance_cannot_be_decided_nothing_is_said(first, second):
    assert pair_in_delve(first, second) == []


def test_a_copy_counts_whatever_it_counts():
    counting = body(gives("self.n"), COUNTS, counters=N)
    assert "does exactly what" in only(pair(counting, counting)).message


def test_an_item_does_not_dominate_itself():
    count = rule("board_installed", "mine_count_preview")
    twice = body(count, rule("board_installed", "mine_count_preview", when="self.n > 0"), COUNTS, counters=N)
    assert pair(twice, PLAIN) == []


def test_a_rule_that_this_game_never_fires_makes_no_error():
    late = body(gives(), rule("round_start", "grant_ap 1", when="level == 3"))
    assert [found.code for found in pair_in_delve(late, body(gives(2)))] == ["never-true"]


designs = st.lists(
    st.builds(
        rule,
        st.just("round_end"),
        st.sampled_from(
            ["grant_refresh 1", "grant_refresh 2", "grant_refresh self.n", "grant_refresh 1 + self.n"]
        ),
        st.sampled_from(["+n 0", "+n 0", "+n 1", "+n -1", "=n 2"]),
        when=st.sampled_from(["", "", "round <= 2", "self.n < 2", "self.n > 0", "self.n < round"]),
        more=st.sampled_from(["", "", limit(1, "battle"), limit(2, "battle"), limit(1, "round")]),
    ),
    min_size=1,
    max_size=2,
)


@given(st.lists(designs, min_size=2, max_size=8))
@settings(max_examples=60)
def test_an_item_called_dominated_never_pays_more_in_play(designs):
    texts = [body(*rules, counters="n = { max = 3, start = 1 }") for rules in designs]

    def paid(text):
        content = modwright.load(base=False, overlay={"x.toml": item("x", text)})
        engine = Engine(content, [RuleSet.of(content.find("treasure", "x"), content)])
        rounds = (
            engine.emit("round_start", {}) + engine.emit("round_end", {"round": n}) for n in range(1, 8)
        )
        return list(itertools.accumulate(sum(command.amount for command in commands) for commands in rounds))

    written = "".join(item(f"x{number}", text) for number, text in enumerate(texts))
    for found in diagnostics(base=False, overlay={"x.toml": written}):
        if found.code == "dominated":
            weak, strong = (paid(texts[int(name[-1])]) for name in found.message.split("`")[1:4:2])
            assert all(more >= less for more, less in zip(strong, weak, strict=True))


def equipped(text, **options):
    return start("x", content=pinned(extra=item("x", text, "rare")), **options)


def test_a_bonus_lasts_two_rounds_and_survives_a_save():
    reach = modifier('stat = "dig_range", add = 1, when = "self.n > 0"')
    game = equipped(body(rule("hazard_hit", "=n 2"), counters='n = { decays = "round" }', more=reach))
    with pytest.raises(Refusal):
        game.act("dig a3")
    play(game, "dig d3", "dig a3")
    game = Adventure(game.content, State.from_json(game.snapshot().to_json()))
    assert game.kit.counters("x") == {"n": 2}
    assert [play(game, "stop").dig_range for _ in range(2)] == [2, 1]


def test_a_modifier_shares_the_range_of_its_parameter():
    assert (
        equipped("params = { dig_range_bonus = 3 }\n" + modifier('stat = "dig_range", add = 4')).dig_range
        == 5
    )


def test_a_drawback_takes_the_glimmers_away():
    finds = {(1, 2): ("gold", 5)}
    assert len(start(finds=finds).view().finds) == 1
    assert equipped(PLAIN + modifier('stat = "glimmer_tiles", add = -99'), finds=finds).view().finds == {}


def test_a_shops_free_refreshes_follow_the_heros_health():
    game = equipped(modifier('stat = "shop_refreshes", add = "(100 - hp_percent) / 25"'), at={"hp": 15})
    win_battle(game).state.offers = (("gold", 1, 0),)
    assert play(game, "pick 1").kit.free_refreshes == 3


def test_an_active_item_with_a_limit_is_greyed_out_once_it_is_reached():
    game = play(equipped(body(rule("item_used", "grant_ap 1", more=limit(1, "round")))), "use x")
    assert (game.state.ap, bool(game.kit.why_not_use("x", game.facts()))) == (5, True)
    assert play(game, "stop", "use x").state.ap == 5


def test_an_item_that_only_counts_does_nothing(tmp_path):
    assert judged(tmp_path, body(COUNTS, counters=N)) == ["no-effect"]


@pytest.mark.parametrize(("stat", "most"), [("dig_range", 4), ("glimmer_tiles", 40), ("shop_refreshes", 9)])
def test_a_modifier_may_not_promise_more_than_play_gives(tmp_path, stat, most):
    def found(amount):
        text = item("x", modifier(f'stat = "{stat}", add = {amount}'), tier="rare")
        return codes(write_mod(tmp_path / str(amount), "m", text))

    assert "out-of-range" not in found(most)
    assert found(most + 1) == ["out-of-range"]
