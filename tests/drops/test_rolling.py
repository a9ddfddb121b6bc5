import itertools
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from drops_support import record_odds, refusal_of, write_table
from modwright_drops import Change, Filter, Kill, Roller
from modwright_odds import compare


@pytest.fixture
def table(tmp_path, open_editor):
    return lambda *lines, after="", **reading: open_editor(write_table(tmp_path, *lines, after=after)).table(
        **reading
    )


def record(rate, attempts="1 1 1 1 1", item=10, gates="0 0 -1", mode=0):
    return f"0 1 {item} {f'{rate} ' * 5}{attempts} {gates} {mode}"


def chances(odds):
    return {row.item: row.chance for row in odds.rows}


def test_odds_equal_a_count_of_every_outcome(table):
    rules = table(
        record(400_000, "4 4 4 4 2", 0, mode=1), "[list] 7 1 8 2 9 0 7 1 5 4 [/list]", record(250_000, item=7)
    )
    hit, chance, mean = Fraction(2, 5), Counter(), Counter()
    for rolls in itertools.product([0, 1], repeat=4):
        count = min(sum(rolls), 2)
        for picks in itertools.product([7, 7, 8, 8, 5, 5, 5, 5], repeat=count):
            for extra in ([7], [], [], []):
                weight = hit ** sum(rolls) * (1 - hit) ** (4 - sum(rolls)) / 8**count / 4
                for item, copies in Counter([*picks, *extra]).items():
                    chance[item] += weight
                    mean[item] += weight * copies
    rows = rules.odds(Kill(1)).rows
    assert {row.item: row.chance for row in rows} == pytest.approx(dict(chance), rel=1e-12)
    assert {row.item: row.expected for row in rows} == pytest.approx(dict(mean), rel=1e-12)


def test_rolls_agree_with_the_odds(editor):
    rules, kill = editor.table(), Kill(103, difficulty=2, party=3)
    rows = compare(rules.odds(kill).rows, rules.simulate(kill, 5000, Random(1)))
    assert {row.exact.item for row in rows} == {5001, 5002, 5003, 6001, 6002}
    for row in rows:
        assert row.observed_chance == pytest.approx(row.exact.chance, abs=0.025)
        assert row.observed_mean == pytest.approx(row.exact.expected, abs=0.05)


def test_a_roll_succeeds_below_the_rate_and_picks_past_the_running_weight(table):
    class Loaded(Random):
        draws = iter([0.000499, 0.0005, 0, 0, 0, 0.74, 0.75])

        def random(self):
            return next(self.draws)

    rules = table(record(500, "4 4 4 4 9", 0, mode=1), "[list] 6 0 7 3 8 1 [/list]")
    assert [drop.item for drop in rules.roll(Kill(1), Loaded())] == [7, 7, 8]


@pytest.mark.parametrize(
    ("line", "mean"),
    [
        (record(9_000_000, "3 3 3 3 9"), 3), (record(-5), 0), (record(1_000_000, "3 3 3 3 0"), 0),
        (record(1_000_000, "0 1 1 1 1"), 0), (record(0, "5000 1 1 1 0", item=0), 5000),
        (record(1_000_000, mode=1) + " [list] 5 0 [/list]", 1),
    ],
)  # fmt: skip
def test_certain_cases(table, line, mean):
    rules = table(line)
    assert sum(row.expected for row in rules.odds(Kill(1)).rows) == mean
    assert sum(drop.quantity for drop in rules.roll(Kill(1), Random(0))) == mean


def test_extremes_keep_their_digits(table):
    rules = table(
        record(1, item=0, mode=1), "[list] 7 1 8 1999999999 [/list]", record(500_000, "1000 1001 1 1 1000")
    )
    assert chances(rules.odds(Kill(1)))[7] == pytest.approx(5e-16, rel=1e-9, abs=0)
    assert rules.odds(Kill(1)).rows[0].expected == pytest.approx(500)
    assert list(rules.odds(Kill(1, party=2)).not_simulated) == ["monster-1-10"]


@pytest.mark.parametrize(
    ("gates", "kill", "drops"),
    [
        ("0 0 -1", {"level": 99}, True), ("0 50 -1", {"level": 50}, True), ("0 50 -1", {"level": 51}, False),
        ("10 20 -1", {"level": 10}, True), ("10 20 -1", {"level": 9}, False), ("10 20 -1", {}, True),
        ("0 0 0", {}, True), ("0 0 0", {"job": 0}, True), ("0 0 0", {"job": 1}, False),
        ("0 0 -1", {"job": 1}, True), ("0 0 -1", {"source_type": "apc"}, False),
    ],
)  # fmt: skip
def test_gates(table, gates, kill, drops):
    assert bool(table(record(5, gates=gates)).odds(Kill(1, **kill)).rows) == drops


@pytest.mark.parametrize(
    ("item", "party_level", "rate"),
    [(3330, 60, 217_750), (3330, 54, 325_000), (3330, 55, 271_375), (3330, 99, 0), (3330, None, 325_000),
     (3331, 70, 32), (4, 60, 325_000)],
)  # fmt: skip
def test_balance(table, item, party_level, rate):
    after = "[dungeon drop rate balance] 3330 5 330 3331 5 500 [/dungeon drop rate balance]"
    odds = table(record(325_000, item=item), after=after).odds(Kill(1, level=50, party_level=party_level))
    assert chances(odds).get(item, 0) == rate / 1_000_000


def test_other_readings(table, editor):
    rules = table(record(1_000_000, "1 3 5 8 4"), counts="difficulty")
    assert [
        rules.odds(Kill(1, difficulty=difficulty, party=4)).rows[0].expected for difficulty in range(5)
    ] == [1, 3, 5, 8, 4]
    scaled = record_odds(editor, 1, shared_scale=100_000_000)
    assert sum(row.expected for row in scaled.rows) == pytest.approx(0.0005)


@pytest.mark.parametrize(
    ("factor", "rate"), [(0.29, 29), ("1.5", 150), (Fraction(1, 3), 33), (10**9, 10**6), (0, 0)]
)
def test_a_multiplier_is_exact_and_changes_only_the_rate(table, factor, rate):
    assert chances(table(record(100)).odds(Kill(1), multiplier=factor)).get(10, 0) == rate / 1_000_000


@pytest.mark.parametrize("factor", [-1, "x", float("nan"), "inf", "1e999999999", None])
def test_a_bad_multiplier_is_refused(table, factor):
    assert "multiplier" in refusal_of(lambda: Roller(table(), multiplier=factor))[0].message


def test_buffs_multiply_round_once_and_extend(table):
    roller = Roller(table(record(3)), multiplier=1.5)
    roller.add_buff("potion", 2, now=10, duration=10)
    roller.add_buff("potion", 2, now=15, duration=10)
    roller.add_buff("feast", 10, now=25, duration=10)
    rates = {
        now: round(roller.odds(Kill(1), now=now).rows[0].chance * 1e6) for now in (9, 10, 24, 29.5, 30, 35)
    }
    assert rates == {9: 4, 10: 9, 24: 9, 29.5: 90, 30: 45, 35: 4}
    assert roller.add_buff("potion", 2, now=30, duration=5) == 35
    refusal_of(lambda: roller.roll(Kill(1)))


def test_a_running_game_changes_its_multiplier_and_table(editor):
    roller = Roller(editor.table(), multiplier=0, seed=1)
    kill = Kill(101, source_type="apc")
    assert roller.roll(kill) == []
    roller.multiplier = 200
    assert roller.roll(kill) == [(6002, 1, "apc-101-6002")]
    editor.update(Filter(apcs=[101]), Change(item=5))
    roller.table = editor.table()
    assert roller.roll(kill) == [(5, 1, "apc-101-5")]


def test_where(editor):
    rows = editor.table().where(6002).rows
    assert [(row.extra["source_name"], row.chance) for row in rows] == [
        ("Sluice Warden", pytest.approx(1 - 0.996**2)), ("Eel Poacher", 0.005),
        ("Lantern Toad", pytest.approx(0.0025)),
    ]  # fmt: skip
