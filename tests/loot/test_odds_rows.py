import json
import math

import pytest

from modwright_odds import ObservedRow, OddsRow, Tally, compare, print_observed, print_odds

ROWS = [
    OddsRow("rare", "=Rare", 1 / 1_234_567, 1e-6),
    OddsRow("never", "", 0, 0),
    OddsRow("half", "Half", 0.5, 0.75, extra={"base": "hlf"}),
]


@pytest.mark.parametrize(
    ("chance", "confidence", "kills"),
    [(0.5, 0.5, 1), (0.5, 0.75, 2), (0.5, 0.9, 4), (0.01, 0.5, 69), (1, 0.9, 1)],
)
def test_kills_needed(chance, confidence, kills):
    assert OddsRow("", "", chance, 0).kills_for(confidence) == kills


@pytest.mark.parametrize(("hits", "kills"), [(81, 263), (0, 20), (1, 29), (20, 20)])
def test_the_interval_ends_where_the_score_test_does(hits, kills):
    low, high = ObservedRow(ROWS[0], kills, hits, hits).interval
    assert 0 <= low <= hits / kills <= high <= 1 and low < high
    for bound in (low, high):
        assert (hits / kills - bound) ** 2 == pytest.approx(2**2 * bound * (1 - bound) / kills)


@pytest.mark.parametrize(
    ("hits", "kills", "ends"),
    [(3, 8, (134, 700)), (57, 256, (175, 279)), (0, 8, (0, 334)), (8, 8, (666, 1000))],
)
def test_the_interval_is_the_balance_labs(hits, kills, ends):
    low, high = ObservedRow(ROWS[0], kills, hits, hits).interval
    assert (math.floor(1000 * low), math.ceil(1000 * high)) == ends


def test_a_drop_without_a_row_shows(capsys):
    tally = Tally()
    for kill in (["half", "half"], [], {"half": 3, "stray": 1}, iter([])):
        tally.add(kill)
    rows = compare(ROWS, tally)
    assert [(row.exact.item, row.observed_chance, row.observed_mean, row.agrees) for row in rows] == [
        ("half", 0.5, 1.25, True), ("rare", 0, 0, True), ("stray", 0.25, 0.25, False)
    ]  # fmt: skip
    print_observed(rows, "text")
    lines = capsys.readouterr().out.splitlines()
    assert [" *" in line for line in lines[1:4]] == [False, False, True] and lines[5].startswith("*")
    assert lines[4] == "Kills simulated: 4."


def test_the_three_formats(capsys):
    def printed(rows, output_format):
        print_odds(rows, output_format, about={"level": 3})
        return capsys.readouterr().out

    data = json.loads(printed(ROWS, "json"))
    assert (data["level"], len(data["rows"])) == (3, 2)
    assert data["rows"][0] == {"item": "half", "name": "Half", "base": "hlf", "chance": 0.5, "expected": 0.75}
    lines = printed(ROWS, "csv").splitlines()
    assert lines[:2] == ["item,name,base,chance,expected", "half,Half,hlf,0.5,0.75"] and "'=Rare" in lines[2]
    assert [" ".join(line.split()) for line in printed(ROWS, "text").splitlines()[1:]] == [
        "half Half hlf 50% 1 in 2 0.75 1 4",
        "rare =Rare 0.000081% 1 in 1,234,567 0.000001 855,737 2,842,695",
    ]
    assert (printed([], "csv"), printed([], "text")) == ("item,name,chance,expected\n", "Nothing drops.\n")


def test_top_keeps_the_likeliest_and_says_how_many_there_are(capsys):
    print_odds(ROWS, "json", top=1)
    printed = capsys.readouterr()
    data = json.loads(printed.out)
    assert (data["total"], [row["item"] for row in data["rows"]]) == (2, ["half"])
    assert "1 of 2" in printed.err
