import json

import pytest

from d2_tables import SAMPLE, edit
from kit import REPOSITORY, cli, cli_json
from promises.pins import pin_json

BARROW = ("--mods", REPOSITORY / "mods" / "barrow_loot")
CLASSES = [["barrow_king", *BARROW], ["wight", *BARROW, "--cap", 4, "--level", 12]]
QUEEN = ["--sample", "--monster", "queen", "--quality", "unique"]
CRAB = ["--sample", "--monster", "mudcrab", "--area", "Salt Marsh"]
# The fields of an item are those of `Item`, and its stats are pinned with `d2 item make`.
WORN = ["drops[].stats", "drops[].set_stats", "drops[].totals"]
ITEMS = [["Lamplighter"], ["Ferryman's Hood"], ["jer", "--runeword", "Squall"], ["rin", "--quality", "rare"]]


@pytest.mark.parametrize(
    ("command", "runs", "options"),
    [
        ("loot odds", CLASSES, {}),
        ("loot where", [["garnet", *BARROW], ["garnet", *BARROW, "--cap", 1]], {}),
        ("loot roll", [[*each, "--kills", 50] for each in CLASSES], {"maps": ["drops[].factors"]}),
        ("loot simulate", [[*each, "--kills", 100] for each in CLASSES], {}),
        ("loot tree", [[*each, "--depth", 2] for each in CLASSES], {}),
        ("d2 check", [["--sample"]], {}),
        ("d2 odds", [QUEEN, CRAB], {}),
        ("d2 simulate", [[*QUEEN, "--kills", 100], [*CRAB, "--kills", 100]], {}),
        ("d2 roll", [["--sample", "--monster", "queen", "--kills", 20]], {"opaque": WORN}),
        ("d2 tree", [QUEEN[:3], CRAB], {}),
        ("d2 where", [["rin", "--sample"]], {}),
        ("d2 farm", [[REPOSITORY / "tests/promises/fixtures/d2-run-1/run.toml", "--sample"]], {}),
        ("d2 monsters", [["--sample"]], {}),
        ("d2 item make", [[*each, "--sample"] for each in ITEMS], {"maps": ["totals.damage"]}),
    ],
)
def test_the_keys_of_a_result(command, runs, options):
    pin_json(command, *(cli_json(*command.split(), *arguments) for arguments in runs), **options)


def test_the_keys_of_a_diff(tmp_path):
    edit(tmp_path, "TreasureClassEx", "Supplies", NoDrop=9, Item1="r03")
    edit(tmp_path, "TreasureClassEx", "Drowned Queen", Unique=1000)
    pin_json("d2 diff", cli_json("d2", "diff", SAMPLE, tmp_path, "--difficulty", "normal"))


def test_the_keys_of_an_export(tmp_path):
    cli("d2", "export", "--sample", "-o", tmp_path)
    edit(tmp_path, "TreasureClassEx", "Supplies", NoDrop=9)
    pin_json("d2 export", cli_json("d2", "export", "--sample", "-o", tmp_path, "--force"))


def test_the_keys_of_a_record():
    made = cli_json("d2", "item", "make", "Lamplighter", "--sample")
    decoded = cli_json("d2", "item", "decode", made["record"], "--sample")
    pin_json("d2 item decode", decoded, maps=["totals.damage"])
    encoded = cli("d2", "item", "encode", "--sample", "--format", "json", input=json.dumps(made))
    pin_json("d2 item encode", json.loads(encoded.stdout))
