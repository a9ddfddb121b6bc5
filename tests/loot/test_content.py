"""Treasure classes in TOML: what loads, and what the commands print."""

import csv
import io

import pytest

import modwright
from kit import REPOSITORY, cli, cli_json, diagnostics, marked, write_mod
from modwright import Imported, ImportedEntry, Loader, Refusal, SourceFile
from modwright_loot import LootTable, Stream, where

BARROW = REPOSITORY / "mods" / "barrow_loot"


def faults(tmp_path, classes):
    return diagnostics(write_mod(tmp_path, "pack", f"[item.ruby]\n{classes}"), base=False)


def chain(length, picks=1):
    links = [
        f'[treasure_class.c{n}]\npicks = {picks}\nentries = [{{ class = "c{n + 1}" }}]'
        for n in range(1, length)
    ]
    return "\n".join([*links, f'[treasure_class.c{length}]\nentries = [{{ item = "ruby" }}]'])


def odds(name, *flags):
    return {
        row["item"].partition(":")[2]: row
        for row in cli_json("loot", "odds", name, "--mods", BARROW, *flags)["rows"]
    }


@pytest.mark.parametrize(
    ("body", "code", "severity", "underlined"),
    [
        ('entries = [{ item = "rubi" }]', "dangling-reference", "error", '"rubi"'),
        ('entries = [{ class = "junk" }]', "dangling-reference", "error", '"junk"'),
        ('entries = [{ item = "ruby", weight = -1 }]', "out-of-range", "error", "-1"),
        ('entries = [{ item = "ruby" }, { class = "bag" }]', "cycle", "error", '{ class = "bag" }'),
        ("entries = [{ weight = 2 }]", "missing-key", "error", "{ weight = 2 }"),
        (
            'entries = [{ item = "ruby", class = "bag" }]',
            "unknown-key",
            "error",
            '{ item = "ruby", class = "bag" }',
        ),
        ("picks = 0", "out-of-range", "error", "0"),
        ("picks = 10001", "out-of-range", "error", "10001"),
        ("quality = { unique = 1025 }", "out-of-range", "error", "1025"),
        ("picks = -1\nno_drop = 5", "loot-unused-field", "warning", "5"),
        (
            'picks = -1\nentries = [{ item = "ruby" }, { item = "ruby", weight = 3 }]',
            "loot-unreachable-entry",
            "warning",
            '{ item = "ruby", weight = 3 }',
        ),
        (
            'no_drop = 2147483647\nentries = [{ item = "ruby" }]',
            "limit-exceeded",
            "error",
            '[{ item = "ruby" }]',
        ),
    ],
)
def test_faults(tmp_path, body, code, severity, underlined):
    [fault] = faults(tmp_path, f"[treasure_class.bag]\n{body}")
    assert (fault.code, fault.severity, marked(fault)) == (code, severity, underlined)


def test_a_cycle_is_told_once_with_its_chain(tmp_path):
    closing = '{ class = "c1" }'
    [fault] = faults(tmp_path, chain(3).replace('{ item = "ruby" }', closing))
    assert fault.code == "cycle"
    assert "pack:c3 → pack:c1 → pack:c2 → pack:c3" in fault.message


def test_nesting_stops_at_64(tmp_path):
    assert faults(tmp_path, chain(64)) == []
    assert [fault.code for fault in faults(tmp_path, chain(65))] == ["limit-exceeded"]
    assert [fault.code for fault in faults(tmp_path, chain(2000))] == ["limit-exceeded"]


def test_nested_picks_stop_at_a_million(tmp_path):
    assert faults(tmp_path, chain(4, picks=100)) == []
    [fault] = faults(tmp_path, chain(6, picks=150))
    assert "3375000" in fault.message


def test_odds_of_two_picks():
    garnet = 5 / 160 * 9 / 10
    row = odds("grave_rat")["garnet"]
    assert (row["name"], row["chance"], row["expected"]) == (
        "Garnet",
        pytest.approx(1 - (1 - garnet) ** 2),
        pytest.approx(2 * garnet),
    )
    assert odds("grave_rat", "--players", 8)["garnet"]["expected"] == pytest.approx(2 * 4.5 / 70)
    assert odds("grave_rat", "--party", 8)["garnet"]["expected"] == pytest.approx(2 * 4.5 / 61)


def test_the_cap_starves_the_last_entry():
    uncapped = 1 - (7 / 8) ** 2
    room = 1 - 0.8**5 - 5 * 0.8**4 * 0.2
    assert odds("barrow_king")["barrow_crown"]["chance"] == pytest.approx(uncapped)
    assert odds("barrow_king", "--cap", 4)["barrow_crown"]["chance"] == pytest.approx(uncapped * room)


def test_the_level_upgrades_the_class_and_the_class_its_items():
    assert "star_knife" not in odds("wight", "--level", 11)
    assert odds("wight", "--level", 12)["star_knife"]["expected"] == pytest.approx(2 * 4 / 60 * 32 / 1024)
    assert "star_knife" in odds("elder_wight", "--level", 1)


def test_a_patch_moves_the_odds(tmp_path):
    patch = '[[patch]]\nkind = "treasure_class"\nid = "barrow_loot:gems"\nset = { "entries.1.weight" = 9 }'
    mod = write_mod(tmp_path, "richer", patch, '[depends]\nbarrow_loot = "*"')
    assert odds("gems", "--mods", mod)["moonstone"]["chance"] == 0.5


def test_simulate_counts_the_kills_that_roll_shows():
    flags = ("barrow_king", "--mods", BARROW, "--kills", 300, "--seed", 5, "--cap", 4)
    drops = cli_json("loot", "roll", *flags)["drops"]
    kills = [[each["item"] for each in drops if each["kill"] == kill] for kill in range(1, 301)]
    rows = cli_json("loot", "simulate", *flags)["rows"]
    assert len(rows) == 5
    for row in rows:
        assert row["observed_chance"] == sum(row["item"] in kill for kill in kills) / 300
        assert row["observed_mean"] == sum(kill.count(row["item"]) for kill in kills) / 300


def test_a_game_rolls_from_its_own_stream():
    table = LootTable(modwright.load([BARROW]), "barrow_king", cap=1)
    # The first roll of 50 is 37: past no_drop (10) and the coins (20), so a gem.
    [dropped] = table.roll(Stream(12345))
    assert (dropped.item, dropped.factors.unique) == ("barrow_loot:garnet", 800)


def test_where_ranks_the_classes_that_drop_an_item():
    rows = where(modwright.load([BARROW]), "barrow_crown", cap=1)
    assert [(row.extra["treasure_class"], row.chance) for row in rows] == [
        ("barrow_loot:regalia", 1 / 8),
        ("barrow_loot:barrow_king", pytest.approx(0.2**5 * (1 - (7 / 8) ** 2))),
    ]


def test_text_csv_and_chinese():
    assert "1 in 10" in cli("loot", "odds", "gems", "--mods", BARROW).stdout
    assert "月长石" in cli("loot", "odds", "gems", "--mods", BARROW, "--lang", "zh-CN").stdout
    rows = csv.DictReader(
        io.StringIO(cli("loot", "odds", "gems", "--mods", BARROW, "--format", "csv").stdout)
    )
    assert [(row["name"], float(row["chance"])) for row in rows] == [("Garnet", 0.9), ("Moonstone", 0.1)]


def test_tree():
    tree = cli_json("loot", "tree", "barrow_king", "--mods", BARROW, "--depth", 2)["tree"]
    hoard, regalia = tree["entries"]
    assert (hoard["turns"], regalia["turns"], regalia["entries"][0]["share"]) == (1, 2, 1 / 8)
    assert "entries" not in hoard["entries"][1]
    assert "12.50% Barrow Crown" in cli("loot", "tree", "barrow_king", "--mods", BARROW).stdout


def test_refusals():
    assert "barrow_loot:wight" in cli("loot", "odds", "barrow_loot:wigt", "--mods", BARROW, status=1).stderr
    assert (
        "party of 3"
        in cli("loot", "odds", "wight", "--mods", BARROW, "--players", 2, "--party", 3, status=1).stderr
    )
    with pytest.raises(Refusal, match="cap is 0"):
        LootTable(modwright.load([BARROW]), "wight", cap=0)


def test_a_plugin_adds_a_table_format(tmp_path):
    def load(request):
        file = SourceFile(str(request.path), request.path.read_text())
        rows = [line.split() for line in file.text.splitlines()]
        entries = [{"item": item, "weight": int(weight)} for item, weight in rows]
        items = [ImportedEntry("item", item, {}, file.at(line)) for line, (item, _) in enumerate(rows, 1)]
        return Imported(
            [*items, ImportedEntry("treasure_class", "Old Chest", {"entries": entries}, file.at(1))]
        )

    class Lists:
        @modwright.hookimpl
        def register_loaders(self):
            return [Loader("lists", load)]

    manifest = '[[import]]\nloader = "lists"\npath = "chest.txt"'
    mod = write_mod(tmp_path, "pack", manifest=manifest, files={"chest.txt": "Rope 3\nMap 1\n"})
    table = LootTable(modwright.load([mod], base=False, plugins=["loot", Lists()]), "Old Chest")
    assert [(row.item, row.chance) for row in table.odds()] == [("pack:Rope", 0.75), ("pack:Map", 0.25)]


def test_simulate_rolls_fewer_kills_of_a_huge_class_unless_told(tmp_path):
    text = '[item.ruby]\n[treasure_class.heap]\npicks = 10000\nentries = [{ item = "ruby" }]'
    flags = ("loot", "simulate", "heap", "--mods", write_mod(tmp_path, "pack", text))
    assert "Kills simulated: 1,000." in cli(*flags).stdout
    assert cli_json(*flags, "--cap", 2)["kills"] == 100_000
    assert cli_json(*flags, "--kills", 3)["kills"] == 3


@pytest.mark.parametrize("kills", [5, 63, 64])
def test_few_kills_are_simulated_as_they_roll(kills):
    table = LootTable(modwright.load([BARROW]), "barrow_king", cap=4)
    dropped = [each.item for number in range(kills) for each in table.drops(7, number=number)]
    means = {row.exact.item: row.as_dict()["observed_mean"] for row in table.simulate(kills, seed=7)}
    assert means == {item: dropped.count(item) / kills for item in means}


def test_one_item_and_its_classes():
    assert list(odds("grave_rat", "--item", "Garnet")) == ["garnet"]
    report = cli_json("loot", "where", "Garnet", "--mods", BARROW)
    assert {row["treasure_class"]: row["chance"] for row in report["rows"]}["barrow_loot:gems"] == 0.9
    assert "loot where" in cli("loot", "odds", "Garnet", "--mods", BARROW, status=1).stderr


def test_many_cycles_through_one_class_are_told_once(tmp_path):
    tangle = chain(40).replace(" }]", ' }, { class = "c1" }]')
    assert [fault.code for fault in faults(tmp_path, tangle)] == ["cycle"]


def test_what_a_roll_shows_and_what_a_plan_holds_are_limited(monkeypatch):
    monkeypatch.setattr("modwright_loot.cli._MOST_SHOWN", 10)
    flags = ("barrow_king", "--mods", BARROW)
    assert "loot simulate" in cli("loot", "roll", *flags, "--kills", 20, status=1).stderr
    monkeypatch.setattr("modwright_loot.plan._MOST_VARIANTS", 1)
    assert "factors" in cli("loot", "odds", *flags, status=1).stderr


def test_roll_as_text_names_what_its_json_holds():
    flags = ("loot", "roll", "gems", "--mods", BARROW, "--kills", 3)
    lines = [f"Kill {drop['kill']}: {drop['name']}" for drop in cli_json(*flags)["drops"]]
    assert cli(*flags).stdout.splitlines()[1:] == lines != []


def test_an_item_that_never_drops_is_not_told_as_no_drops(tmp_path):
    mod = write_mod(tmp_path, "pack", f"[item.ruby]\n[item.opal]\n{chain(1)}")
    for command in ("odds", "simulate"):
        said = cli("loot", command, "c1", "--item", "opal", "--mods", mod).stdout
        assert said.endswith("This kill never drops `pack:opal`.\n")
    assert cli("loot", "where", "opal", "--mods", mod).stdout.endswith("No class drops this item.\n")
