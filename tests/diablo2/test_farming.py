"""Farming runs."""

import math

import pytest

from d2_tables import SAMPLE, treasure_class, with_queen
from kit import REPOSITORY, cli, cli_json
from modwright_diablo2 import Game

QUEENS = 'minutes = 1\n[[kill]]\nmonster = "queen"\ncount = 2.5\nminutes = 2\n'


def farm(folder, text, *flags, **more):
    (folder / "run.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return cli("d2", "farm", folder / "run.toml", "--sample", *flags, **more)


def test_chance_and_hours(tmp_path):
    with_queen(tmp_path, treasure_class("Root", ("r01", 1), NoDrop=99))
    [row] = Game.open([SAMPLE, tmp_path]).run(QUEENS).odds()
    missed = 0.99**2 * 0.995
    assert (row.chance, row.expected) == pytest.approx((1 - missed, 0.025))
    runs = [math.ceil(math.log(left) / math.log(missed)) for left in (0.5, 0.1)]
    assert [row.extra["runs_50"], row.extra["runs_90"]] == runs == [28, 92]
    assert [row.extra["hours_50"], row.extra["hours_90"]] == pytest.approx([1.4, 4.6])


def test_a_unique_drops_once_a_run(tmp_path):
    with_queen(tmp_path, treasure_class("Root", ("Lamplighter", 1), NoDrop=1))
    [row] = Game.open([SAMPLE, tmp_path]).run(QUEENS).odds(quality="unique")
    assert row.chance == row.expected == pytest.approx(1 - 0.5 * 0.5 * 0.75)


def test_a_run_agrees_with_rolled_runs():
    game = Game.sample()
    text = 'minutes = 1\narea = "Salt Marsh"\nkill = [{monster = "Tollkeeper"}, {kind = "chest", count = 2}]'
    [exact] = (row for row in game.run(text).odds() if row.item == "rin")
    boss, chest = game.kill("Tollkeeper"), game.kill("chest", area="Salt Marsh")
    held = 0
    for number in range(1000):
        items = [
            *boss.drops(1, number=number),
            *chest.drops(2, number=number),
            *chest.drops(3, number=number),
        ]
        held += any(item.code == "rin" for item in items)
    assert held / 1000 == pytest.approx(exact.chance, abs=0.05)


def test_format_1_and_what_overrides_what():
    stored = REPOSITORY / "tests/promises/fixtures/d2-run-1/run.toml"
    report = cli_json("d2", "farm", stored, "--sample", "--mf", 7)
    keys = (
        "monster",
        "kind",
        "difficulty",
        "area",
        "players",
        "party",
        "magic_find",
        "terror_level",
        "count",
    )
    assert (report["name"], report["minutes"]) == ("Coast run", 3)
    assert [tuple(kill[key] for key in keys) for kill in report["kills"]] == [
        ("queen", "regular", "hell", "Coast 2", 3, 2, 7, None, 1),
        ("wrecker", "champion", "nightmare", "Coast 1", 5, 1, 100, 80, 2.5),
        ("chest", "locked-chest", "hell", "Coast 2", 3, 2, 7, None, 3),
    ]


def test_a_file_as_windows_saves_it(tmp_path):
    plain = 'difficulty = "hell"\n' + QUEENS
    saved = "\ufeff" + plain.replace("hell", "Hell").replace("queen", "QUEEN").replace("\n", "\r\n")
    assert farm(tmp_path, saved).stdout == farm(tmp_path, plain).stdout != ""


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (QUEENS.replace("queen", "qween"), "run.toml:3"),
        (QUEENS.replace("count", "cuont"), "count"),
        (QUEENS.replace("2.5", "-1"), "run.toml:4"),
        (QUEENS.replace("2.5", "nan"), "run.toml:4"),
        (QUEENS + "party = 3\nplayers = 2", "party"),
        (QUEENS.replace("[[kill]]", "[kill]"), "kill"),
        ('[[kill]]\nmonster = "queen"', "minutes"),
        ("minutes = 1\n[[kill]]\ncount = 2", "monster"),
        ("format = 2\n" + QUEENS, "format"),
        ("", "kill"),
        ('[[kill]]\nmonster = "queen"\n' * 501, "500"),
        (QUEENS.encode("utf-16"), "UTF-"),
    ],
    ids=range(12),
)
def test_a_fault_is_told(tmp_path, text, told):
    assert told in farm(tmp_path, text, status=1).stderr


@pytest.mark.parametrize("area", ["Salt\xa0Marsh", "salt  marsh ", "Ｓａｌｔ\u3000Ｍａｒｓｈ"])
def test_names_as_a_web_page_or_an_input_method_gives_them(area):
    run = Game.sample().run(f'minutes = 1\nkill = [{{ monster = "ｗｒｅｃｋｅｒ", area = "{area}" }}]')
    [kill] = run.about()["kills"]
    assert (kill["monster"], kill["area"]) == ("wrecker", "Coast 2")
