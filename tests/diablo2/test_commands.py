"""The `d2` commands, on the sample."""

import csv
import io

import pytest

from d2_tables import SAMPLE, edit, kill_of, read, treasure_class, with_queen, write
from kit import cli, cli_json
from modwright_diablo2 import Game, Killer


def test_odds_json():
    report = cli_json(
        "d2", "odds", "--sample", "--monster", "Mud Crab", "--difficulty", "Hell", "--area", "salt marsh"
    )
    assert (report["treasure_class"], report["monster_level"]) == ("Mob Deep", 30)
    [gold] = [row for row in report["rows"] if row["item"] == "gld"]
    assert (gold["base"], gold["chance"], gold["expected"]) == (
        "gld",
        pytest.approx(22 / 150),
        pytest.approx(22 / 150),
    )


def test_a_unique_row_has_its_index_and_its_base():
    report = cli_json(
        "d2", "odds", "--sample", "--monster", "queen", "--kind", "quest", "--quality", "unique"
    )
    first = report["rows"][0]
    assert (first["item"], first["base"], first["chance"]) == ("Lamplighter", "swd", pytest.approx(1))


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--monster", "quen"], "`queen`"),
        (["--monster", "wrecker", "--difficulty", "hell"], "Coast 2 (Salt Marsh, 30)"),
        (["--monster", "wrecker", "--area", "Salt March"], "`Salt Marsh`"),
        (["--monster", "wrecker", "--kind", "quest"], "TreasureClass4"),
        (["--monster", "wrecker", "--kind", "superunique"], "no superunique"),
        (["--monster", "Tollkeeper", "--kind", "champion"], "--kind superunique"),
        (["--monster", "queen", "--players", "2", "--party", "3"], "party of 3"),
        (["--monster", "queen", "--strings", "nowhere"], "not a folder"),
    ],
)
def test_a_kill_that_cannot_be_says_why(flags, told):
    assert told in cli("d2", "odds", "--sample", *flags, status=1).stderr


@pytest.mark.parametrize(("item", "quality"), [("r03", "any"), ("Mossback", "unique"), ("rin", "rare")])
def test_where_agrees_with_odds(item, quality):
    game, killer = Game.sample(), Killer(players=3, party=2, magic_find=150)
    found = {
        tuple(row.extra[key] for key in ("monster", "kind", "difficulty", "area")): (row.chance, row.expected)
        for row in game.where(item, killer=killer, quality=quality)
    }
    expected = {
        asked: pytest.approx((row.chance, row.expected))
        for source in game.sources()
        for asked in [tuple(source[key] for key in ("monster", "kind", "difficulty", "area"))]
        for row in kill_of(game, *asked, killer=killer).odds(quality=quality)
        if row.item == item
    }
    assert found == expected != {}


def test_where_accepts_all_that_is_findable():
    game = Game.sample()
    qualities = {row["item"]: row["quality"] for row in game.findable()}
    assert (qualities["Mossback"], qualities["Ferryman's Hood"], qualities["r01"]) == ("unique", "set", "any")
    assert all(
        row.item == item
        for item in qualities
        for row in game.where(item, difficulties=["hell"], kinds=["quest"])
    )


def test_a_ladder_try_with_more_sides_than_a_roll_has(tmp_path):
    write(tmp_path, "ItemRatio", [row | {"Unique": 2**31 - 1} for row in read("ItemRatio")])
    assert not any(
        row.count
        for row in Game.open([SAMPLE, tmp_path]).kill("queen").simulate(100, seed=0, quality="unique")
    )


def test_where_as_text_and_csv():
    assert "The Tollkeeper" in cli("d2", "where", "r03", "--sample").stdout
    assert "超级暗金怪" in cli("d2", "where", "r03", "--sample", "--lang", "zh-CN").stdout
    rows = list(csv.DictReader(io.StringIO(cli("d2", "where", "r03", "--sample", "--format", "csv").stdout)))
    assert [row["monster"] for row in rows] == ["Tollkeeper"] * 3
    assert "Lamplighter" in cli("d2", "where", "Lamplihgter", "--sample", status=1).stderr


def test_a_superunique_without_a_known_home(tmp_path):
    flags = ("--sample", "--tables", edit(tmp_path, "SuperUniques", "Tollkeeper", Class="wrecker"))
    report = cli_json("d2", "where", "r03", *flags)
    assert ([row["difficulty"] for row in report["rows"]], report["left_out"]) == (["normal"], ["Tollkeeper"])
    placed = cli_json("d2", "where", "r03", *flags, "--home", "Tollkeeper=Salt Marsh")
    assert sorted(row["monster_level"] for row in placed["rows"]) == [5 + 3, 19 + 3, 30 + 3]
    assert (
        "--area"
        in cli("d2", "odds", *flags, "--monster", "Tollkeeper", "--difficulty", "hell", status=1).stderr
    )


def test_monsters_and_tree():
    rows = cli_json("d2", "monsters", "salt", "--sample", "--difficulty", "hell", "--kind", "minion")["rows"]
    assert {(row["monster"], row["monster_level"]) for row in rows} == {("wrecker", 33), ("mudcrab", 33)}
    assert "Tollkeeper Runes (3 picks)" in cli("d2", "tree", "--sample", "--monster", "Tollkeeper").stdout


def test_simulate_shows_observed_beside_exact():
    flags = ("d2", "simulate", "--sample", "--monster", "Tollkeeper", "--kills", 20_000)
    report = cli_json(*flags, "--seed", 4)
    assert report == cli_json(*flags, "--seed", 4) != cli_json(*flags, "--seed", 5)
    assert all(row["observed_chance"] == pytest.approx(row["chance"], abs=0.015) for row in report["rows"])


def test_diff_names_who_moved_and_by_how_much(tmp_path):
    edit(tmp_path, "TreasureClassEx", "Runes High", Prob1=7, Item3="key", Prob3=2)
    report = cli_json("d2", "diff", SAMPLE, tmp_path, "--difficulty", "hell")
    assert [source["monster"] for source in report["sources"]] == ["Tollkeeper"]
    rows = {row["item"]: row for row in report["rows"]}
    assert (list(rows)[:2], set(rows), report["total"]) == (["key", "r03"], {"key", "r01", "r02", "r03"}, 4)
    assert (rows["key"]["old_chance"], rows["key"]["ratio"]) == (0, None)
    assert rows["r03"]["expected"] / rows["r03"]["old_expected"] == pytest.approx(7 / 16 * 8)
    assert "never" in cli("d2", "diff", SAMPLE, tmp_path).stdout
    assert cli_json("d2", "diff", SAMPLE, tmp_path, "--monster", "queen")["rows"] == []


def test_diff_sees_quality_and_is_not_fooled_by_moved_rows(tmp_path):
    write(tmp_path, "UniqueItems", read("UniqueItems")[::-1])
    assert "No odds moved" in cli("d2", "diff", SAMPLE, tmp_path).stdout
    edit(tmp_path, "TreasureClassEx", "Drowned Queen", Unique=1000)
    found = Game.sample().diff(Game.open([SAMPLE, tmp_path]), qualities=["unique"], top=3)
    assert {source["monster"] for source in found["sources"]} == {"queen"}
    assert [(row["quality"], row["ratio"] > 1.5) for row in found["rows"]] == [("unique", True)] * 3


def test_a_large_mod(tmp_path):
    chain = [treasure_class(f"C{n}", (f"C{n - 1}", 999), ("gld", 1)) for n in range(1, 1600)]
    root = treasure_class("Root", ("C1599", 1), picks=150, NoDrop=99)
    with_queen(tmp_path, treasure_class("C0", ("r03", 1)), *chain, root)
    kill = Game.open([SAMPLE, tmp_path]).kill("queen")
    means = {row.item: row.expected for row in kill.odds()}
    assert means["r03"] / sum(means.values()) == pytest.approx(0.999**1599)
    assert 1.49 < sum(means.values()) < 1.5
    assert sum(row.count for row in kill.simulate(2)) == len(
        kill.drops(0, number=0) + kill.drops(0, number=1)
    )


@pytest.mark.parametrize(
    ("table", "key", "cells"),
    [
        ("TreasureClassEx", "Supplies", {"NoDrop": 9}),
        ("TreasureClassEx", "Runes Low", {"Prob1": 30}),
        ("TreasureClassEx", "Runes Low", {"Item1": "rin"}),
        ("MonStats", "queen", {"Level": 30}),
        ("UniqueItems", "Mossback", {"lvl": 15}),
    ],
)
def test_diff_misses_nothing_that_odds_shows(tmp_path, table, key, cells):
    games = Game.sample(), Game.open([SAMPLE, edit(tmp_path, table, key, **cells)])
    moved = set()
    for source in games[0].sources(difficulties=["normal"]):
        asked = source["monster"], source["kind"], "normal", source["area"]
        for quality in ("any", "unique", "set"):
            old, new = (
                {row.item: (row.chance, row.expected) for row in kill_of(game, *asked).odds(quality=quality)}
                for game in games
            )
            differing = (
                item
                for item in old | new
                if old.get(item, (0, 0)) != pytest.approx(new.get(item, (0, 0)), rel=1e-9)
            )
            moved |= {(source["monster"], source["kind"], source["area"], item) for item in differing}
    rows = games[0].diff(games[1], difficulties=["normal"])["rows"]
    assert {(row["monster"], row["kind"], row["area"], row["item"]) for row in rows} == moved != set()


@pytest.mark.parametrize(
    ("typed", "item"), [("Ber", "r30"), ("ist", "r24"), ("Tal", "r07"), ("Griswold’s Edge", "Griswolds Edge")]
)
def test_where_takes_names_as_players_type_them(real, typed, item):
    assert {row.item for row in real.where(typed, difficulties=["hell"], kinds=["quest"])} == {item}


def test_an_exact_code_comes_before_a_rune_and_is_named(real_tables):
    assert cli("d2", "where", "tal", "--tables", real_tables).stdout == "Nothing drops Tail.\n"


def test_csv_without_rows_keeps_its_header(tmp_path):
    edit(tmp_path, "TreasureClassEx", "Tollkeeper Runes", NoDrop=0)
    for full, empty in [
        (["where", "r03"], ["where", "r03", "--quality", "rare"]),
        (["monsters"], ["monsters", "nobody"]),
        (["diff", SAMPLE, tmp_path], ["diff", SAMPLE, SAMPLE]),
    ]:
        some, none = (
            cli("d2", *each, "--sample", "--format", "csv").stdout.splitlines() for each in (full, empty)
        )
        assert len(some) > 1
        assert none == [some[0].removesuffix(",row")]


def test_a_quoted_expansion_line_takes_no_row(tmp_path):
    first, *others = read("UniqueItems")
    write(tmp_path, "UniqueItems", [first, {"index": '"Expansion"'}, *others])
    assert Game.open([SAMPLE, tmp_path])._world.tables["UniqueItems"][1].text("index") == others[0]["index"]


@pytest.mark.parametrize(("typed", "monster"), [("countess", "The Countess"), ("MEPH", "mephisto")])
def test_a_monster_goes_by_a_part_of_its_name(real, typed, monster):
    assert real.kill(typed, difficulty="hell").about()["monster"] == monster


def test_a_part_of_several_names_lists_them():
    said = cli("d2", "odds", "--sample", "--monster", "the", status=1).stderr
    assert "The Tollkeeper" in said and "The Drowned Queen" in said


@pytest.mark.parametrize("command", [["odds"], ["simulate", "--kills", 10]])
@pytest.mark.parametrize(
    ("flags", "items"),
    [
        (["--item", "Runes"], {"r01", "r02", "r03"}),
        (["--item", "Hail", "--item", "Mossback"], {"r03", "Mossback"}),
        (["--item", "buc", "--quality", "unique"], {"Mossback"}),
    ],
)
def test_item_keeps_an_item_or_a_type(command, flags, items):
    rows = cli_json("d2", *command, "--sample", "--monster", "Tollkeeper", *flags)["rows"]
    assert {row["item"] for row in rows} == items


def test_odds_say_what_the_cap_holds_back(tmp_path):
    flags = ("d2", "odds", "--sample", "--tables", tmp_path, "--monster", "queen")
    with_queen(tmp_path, treasure_class("Root", ("r01", 1), picks=7, NoDrop=1))
    # One item is lost when all seven picks drop: 1 in 128.
    assert "holds back" not in cli(*flags).stderr
    with_queen(tmp_path, treasure_class("Root", ("r01", 1), picks=9))
    assert "holds back 3.00 items" in cli(*flags).stderr


def test_where_for_one_monster():
    rows = cli_json("d2", "where", "rin", "--sample", "--monster", "queen")["rows"]
    assert {row["monster"] for row in rows} == {"queen"}
    assert "item type" in cli("d2", "where", "rune", "--sample", status=1).stderr


def test_diff_of_one_item_folds_equal_changes(tmp_path, monkeypatch):
    flags = ("d2", "diff", SAMPLE, edit(tmp_path, "TreasureClassEx", "Supplies", NoDrop=9))
    rows = cli_json(*flags, "--item", "key")["rows"]
    assert rows == [row for row in cli_json(*flags)["rows"] if row["item"] == "key"]
    distinct = {(round(row["old_chance"], 9), round(row["chance"], 9)) for row in rows}
    assert len(cli(*flags, "--item", "key").stdout.splitlines()) - 2 == len(distinct) < len(rows)
    monkeypatch.setattr("modwright_diablo2.diff.MOST_ROWS", 5)
    assert "--item" in cli(*flags, "--format", "csv", status=1).stderr
    assert len(cli_json(*flags, "--top", 5)["rows"]) == 5


def test_simulate_and_monsters_as_text():
    shown = cli("d2", "simulate", "--sample", "--monster", "Tollkeeper", "--kills", 50).stdout
    assert "r03" in shown and "Kills simulated: 50." in shown
    row = cli("d2", "monsters", "Tollkeeper", "--sample", "--difficulty", "normal").stdout.splitlines()[1]
    assert " ".join(row.split()) == "Tollkeeper The Tollkeeper superunique normal [Tollkeeper] 15 Tollkeeper"


def test_diff_shows_every_item_before_any_twice(tmp_path):
    flags = ("d2", "diff", SAMPLE, edit(tmp_path, "TreasureClassEx", "Supplies", NoDrop=9))
    rows = cli_json(*flags)["rows"]
    names = list(dict.fromkeys(row["name"] for row in rows))
    shown = cli(*flags, "--top", len(names))
    lines = shown.stdout.splitlines()[2:]
    assert len(names) > 1
    assert all(name in line for name, line in zip(names, lines, strict=True))
    assert f"Lines shown: {len(names)}," in shown.stderr and f"of the {len(rows)} odds" in shown.stderr


@pytest.mark.parametrize("command", ["odds", "simulate"])
def test_a_filter_that_leaves_no_row_does_not_say_that_nothing_drops(command):
    flags = ("d2", command, "--sample", "--monster", "Mud Crab", "--item", "r03")
    assert cli(*flags).stdout.endswith("This kill never drops `r03`.\n")
    assert cli(*flags, "--quality", "set").stdout.endswith("`r03` in the quality `set`.\n")


def test_an_area_needs_no_article(real):
    assert real.kill("hellbovine", area="Secret Cow Level").about()["area"] == "Act 1 - Moo Moo Farm"


def test_the_words_of_chinese_output_can_be_typed(tmp_path):
    def odds(difficulty, kind, quality):
        run = tmp_path / "run.toml"
        kill = f'[[kill]]\nmonster = "wrecker"\narea = "Salt Marsh"\nkind = "{kind}"'
        run.write_text(f'difficulty = "{difficulty}"\nminutes = 1\n{kill}', encoding="utf-8")
        flags = ["--monster", "wrecker", "--area", "Salt Marsh", "--difficulty", difficulty, "--kind", kind]
        return [
            cli("d2", *command, "--sample", "--quality", quality).stdout
            for command in (["odds", *flags], ["farm", run])
        ]

    assert odds("地狱", "精英", "暗金") == odds("hell", "champion", "unique")
