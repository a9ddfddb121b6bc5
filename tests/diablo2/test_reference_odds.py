"""Odds on the 1.13c tables, against an independent calculator and against simulation."""

import json
import math

import pytest

from modwright_diablo2 import Killer


@pytest.fixture(scope="module")
def cases(shared):
    return json.loads((shared / "d2" / "reference-odds.json").read_text("utf-8"))["cases"]


@pytest.mark.parametrize("number", range(26))
def test_reference_case(real, cases, number):
    case = cases[number]
    killer = Killer(players=case["players"], party=case["party"], magic_find=case["magic_find"])
    kill = real.kill(
        case["monster"], kind=case["kind"], difficulty=case["difficulty"], area=case["area"], killer=killer
    )
    assert kill.about()["treasure_class"] == case["treasure_class"]
    assert kill.about()["monster_level"] == case["monster_level"]
    rows = kill.odds(quality=case["quality"], before_fallback=True)
    chance = sum(row.chance for row in rows if row.item == (case["item"] or case["base"]))
    assert chance == pytest.approx(case.get("value_by_rules", case["value"]), rel=1e-6, abs=0)


@pytest.mark.parametrize("number", [8, 9, 12, 13, 20, 24])
def test_where_lists_the_reference_case(real, cases, number):
    case = cases[number]
    killer = Killer(players=case["players"], party=case["party"], magic_find=case["magic_find"])
    rows = real.where(
        case["item"] or case["base"], killer=killer, difficulties=[case["difficulty"]], kinds=[case["kind"]]
    )
    [row] = [r for r in rows if (r.extra["monster"], r.extra["area"]) == (case["monster"], case["area"])]
    assert row.chance == pytest.approx(case.get("value_by_rules", case["value"]), rel=1e-6)
    assert [each.chance for each in rows] == sorted((each.chance for each in rows), reverse=True)


def test_only_cows_drop_the_cow_kings_set(real):
    assert {row.extra["monster"] for row in real.where("Cow King's Hide")} == {"hellbovine", "The Cow King"}


def test_a_class_can_ask_for_a_unique_by_name(real):
    [row] = real.kill("diabloclone", difficulty="hell").odds(quality="unique")
    assert (row.item, row.extra["base"], row.chance) == ("Annihilus", "cm1", 1)


@pytest.mark.parametrize("quality", ["any", "unique", "rare", "magic"])
@pytest.mark.parametrize("monster", ["mephisto", "duriel", "The Countess"])
def test_simulation_agrees_with_exact_odds(real, monster, quality):
    kills = 100_000
    rows = real.kill(monster, difficulty="hell", killer=Killer(magic_find=200)).simulate(
        kills, seed=1, quality=quality
    )
    assert all(row.exact.chance for row in rows)
    scores = [
        (row.hits - kills * p) / math.sqrt(kills * p * (1 - p))
        for row in rows
        if 20 / kills < (p := row.exact.chance) < 1
    ]
    assert max(map(abs, scores)) < 5
    assert sum(score**2 for score in scores) < len(scores) + 5 * math.sqrt(2 * len(scores))
    expected = kills * sum(row.exact.expected for row in rows)
    assert sum(row.count for row in rows) == pytest.approx(expected, abs=5 * math.sqrt(expected))
