"""Resurrected's conditions and ladder seasons. Expected values are worked out from the weights given here."""

import pytest

from d2_tables import SAMPLE, edit, treasure_class, with_queen
from kit import cli, cli_json
from modwright.files import diagnose
from modwright_diablo2 import Game, Killer
from modwright_diablo2.formula import FormulaError, parse

HELL = "\"cond('Difficulty', hell)\""


def chances(folder, *, quality="any", ladder=True, season=None, **asked):
    kill = Game.open([SAMPLE, folder], ladder=ladder, season=season).kill("queen", **asked)
    return {row.item: row.chance for row in kill.odds(quality=quality)}


def gated(folder, **cells):
    """With its gate open the root drops r01 1 time in 8 and r02 4 in 8; closed, r01 1 time in 4."""
    gate = treasure_class("Gate", ("r02", 1), **cells)
    return with_queen(folder, gate, treasure_class("Root", ("r01", 1), ("Gate", 4), NoDrop=3))


OPEN, CLOSED = pytest.approx({"r01": 1 / 8, "r02": 1 / 2}), pytest.approx({"r01": 1 / 4})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1+2*3", 7),
        ("(1+2)*3", 9),
        ("7-2-1", 4),
        ("-7/2", -3),
        ("2^3*2", 16),
        ("1+1==2", 1),
        ("3>=4 ? 5 : 0 ? 6 : 7", 7),
        ("min(3, max(1, 2))", 2),
        ("2147483647+1", -(2**31)),
        ("1/0", None),
        ("rand(0, 1)", None),
        ("cond('X')+1", None),
        ("cond('X')*0", 0),
    ],
)
def test_a_formula(text, value):
    assert parse(text)(lambda function, words: None) == value


@pytest.mark.parametrize(
    "text", ["", "1+", "(1", "1 2", "hell", "cond(", "1 && 1", "(" * 200, "1" * 300, "²"]
)
def test_what_is_no_formula(text):
    with pytest.raises(FormulaError):
        parse(text)


@pytest.mark.parametrize(
    ("condition", "opens", "closes"),
    [
        (HELL, {"difficulty": "hell"}, {"difficulty": "nightmare"}),
        ("cond('Desecrated')", {"killer": Killer(terror_level=9)}, {}),
        ("cond('Desecrated')==0", {}, {"killer": Killer(terror_level=9)}),
        (
            "cond('Desecrated')*cond('Difficulty',hell)",
            {"difficulty": "hell", "killer": Killer(terror_level=9)},
            {"difficulty": "hell"},
        ),
        ("cond('MonsterTestElite', minion)", {"kind": "minion"}, {}),
    ],
)
def test_a_closed_class_gives_up_its_weight(tmp_path, condition, opens, closes):
    gated(tmp_path, ConditionCalc=condition)
    assert chances(tmp_path, **opens) == OPEN
    assert chances(tmp_path, **closes) == CLOSED
    assert Game.open([SAMPLE, tmp_path]).check() == []


def test_a_closed_root_drops_nothing(tmp_path):
    with_queen(tmp_path, treasure_class("Root", ("r01", 1), ConditionCalc=HELL))
    assert (chances(tmp_path), chances(tmp_path, difficulty="hell")) == ({}, {"r01": 1})


def test_where_and_diff_tell_kills_with_one_class_apart(tmp_path):
    old = Game.open([SAMPLE, gated(tmp_path / "old")])
    new = Game.open([SAMPLE, gated(tmp_path / "new", ConditionCalc=HELL)])
    found = new.where("r02", monster="queen", kinds=["regular"])
    assert [(row.extra["difficulty"], row.chance) for row in found] == [("hell", pytest.approx(0.5))]
    assert {row["difficulty"] for row in old.diff(new)["rows"]} == {"normal", "nightmare"}


@pytest.mark.parametrize(
    ("cells", "named"),
    [
        ({"ConditionCalc": "stat('level'.accr)>9"}, "stat('level'.accr)>9"),
        ({"QuestFlagEx": 7}, "QuestFlagEx"),
    ],
)
@pytest.mark.parametrize(
    "command",
    [
        ["odds", "--monster", "queen"],
        ["simulate", "--monster", "queen", "--kills", 10],
        ["roll", "--monster", "queen"],
        ["tree", "--monster", "queen"],
        ["where", "r02"],
    ],
)
def test_what_cannot_be_evaluated_is_taken_as_met_and_said(tmp_path, command, cells, named):
    gated(tmp_path, **cells)
    assert chances(tmp_path) == OPEN
    asked = ("d2", *command, "--sample", "--tables", tmp_path)
    assert named in cli(*asked).stderr
    [assumption] = cli_json(*asked)["assumptions"]
    assert named in assumption and "Gate" in assumption


def test_a_condition_out_of_reach_is_not_mentioned(tmp_path):
    gated(tmp_path, ConditionCalc="cond('X')")
    assert Game.open([SAMPLE, tmp_path]).kill("Tollkeeper").assumptions() == []


def test_a_broken_formula_is_found_at_its_cell(tmp_path):
    [fault] = diagnose(Game.open([SAMPLE, gated(tmp_path, ConditionCalc="1 && 1")]).check())
    assert (fault.code, "`&`" in fault.message) == ("d2-unknown-condition", True)


def test_a_closed_base_leaves_its_classes(tmp_path):
    with_queen(tmp_path, treasure_class("Root", ("r01", 1), ("r02", 3)))
    edit(tmp_path, "Misc", "Fog Rune", DropConditionCalc=HELL)
    assert chances(tmp_path) == {"r01": 1}
    assert chances(tmp_path, difficulty="hell") == pytest.approx({"r01": 0.25, "r02": 0.75})


def test_a_closed_unique_is_not_drawn(tmp_path):
    with_queen(tmp_path, treasure_class("Root", ("rin", 1), Unique=1024))
    edit(tmp_path, "UniqueItems", "Widow's Thimble", DropConditionCalc=HELL)
    assert (chances(tmp_path, quality="unique"), chances(tmp_path, quality="rare")) == ({}, {"rin": 1})
    assert chances(tmp_path, quality="unique", difficulty="hell") == {"Widow's Thimble": 1}
    game = Game.open([SAMPLE, tmp_path])
    assert [item.quality.word for item in game.kill("queen").drops(1)] == ["rare"]
    assert [item.quality.word for item in game.kill("queen", difficulty="hell").drops(1)] == ["unique"]


@pytest.mark.parametrize(
    ("last", "ladder", "season", "expected"),
    [
        (4, True, 1, CLOSED),
        (4, True, 2, OPEN),
        (4, True, 5, OPEN),
        (4, False, 1, CLOSED),
        (4, False, 4, CLOSED),
        (4, False, 5, OPEN),
        (4, False, None, OPEN),
        ("", True, None, OPEN),
        ("", False, None, CLOSED),
    ],
)
def test_a_class_of_a_season(tmp_path, last, ladder, season, expected):
    gated(tmp_path, firstLadderSeason=2, lastLadderSeason=last)
    assert chances(tmp_path, ladder=ladder, season=season) == expected


def test_a_unique_of_a_season_from_the_command_line(tmp_path):
    with_queen(tmp_path, treasure_class("Root", ("rin", 1), Unique=1024))
    edit(tmp_path, "UniqueItems", "Widow's Thimble", firstLadderSeason=2, lastLadderSeason=2)
    asked = ("d2", "odds", "--sample", "--tables", tmp_path, "--monster", "queen", "--quality", "unique")
    flags = (["--season", 1], ["--season", 2], ["--season", 2, "--no-ladder"], ["--no-ladder"])
    assert [len(cli_json(*asked, *each)["rows"]) for each in flags] == [0, 1, 0, 1]


@pytest.mark.parametrize(("cells", "drops"), [({}, True), ({"disabled": 1}, False)])
def test_a_unique_that_only_a_class_can_name(tmp_path, cells, drops):
    """As Resurrected's sunder charms are written."""
    root = treasure_class("Root", ("Widow's Thimble", 1), ("rin", 3), Unique=1024)
    with_queen(tmp_path, root)
    edit(tmp_path, "UniqueItems", "Widow's Thimble", enabled=0, firstLadderSeason=2, **cells)
    assert chances(tmp_path, quality="unique") == ({"Widow's Thimble": 0.25} if drops else {})


@pytest.mark.parametrize("entry", ["r02,cu=1024", "rin,mul=3"])
def test_an_entrys_option_that_is_left_out_is_named_with_the_odds_that_it_bears_on(tmp_path, entry):
    folder = with_queen(tmp_path, treasure_class("Root", (f'"{entry}"', 1), ('"gld,mul=512"', 1)))
    game = Game.open([SAMPLE, folder])
    said = [text.render("en") for text in game.kill("queen").assumptions()]
    assert said == [f"The odds leave out what follows the comma in `{entry}`."]
    assert game.kill("mudcrab").assumptions() == []
