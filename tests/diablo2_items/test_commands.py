import json
import shutil

import pytest

from diablo2_item_kit import edit_sample
from kit import cli, cli_json
from modwright_diablo2.game import SAMPLES

QUEEN = ("d2", "roll", "--sample", "--monster", "queen", "--difficulty", "hell")
CHARM = "4a4d1000800065006a32d61603028be106852a05c174c501192970fe03"


def item(command, *args, **options):
    return cli("d2", "item", command, "--sample", *args, **options)


def test_roll_repeats_by_seed_and_shows_what_its_json_holds():
    text = cli(*QUEEN, "--seed", 4).stdout
    assert text == cli(*QUEEN, "--seed", 4).stdout != cli(*QUEEN, "--seed", 5).stdout
    lines = [
        line["text"] for dropped in cli_json(*QUEEN, "--seed", 4)["drops"] for line in dropped["tooltip"]
    ]
    assert len(lines) > 5 and all(line in text for line in lines)


def test_roll_shows_one_quality():
    report = cli_json(*QUEEN, "--kills", 30, "--quality", "rare")
    assert report["kills"] == 30 and {dropped["kill"] for dropped in report["drops"]} <= set(range(1, 31))
    assert {dropped["tooltip"][0]["role"] for dropped in report["drops"]} == {"rare"}


def test_every_rolled_item_encodes_to_its_record():
    for dropped in cli_json(*QUEEN, "--kills", 5)["drops"]:
        assert item("encode", input=json.dumps(dropped)).stdout == dropped["record"] + "\n"


@pytest.mark.parametrize(
    "digits", [[CHARM], [CHARM.upper()], bytes.fromhex(CHARM).hex(" ").split(), [f"0x{CHARM}"], ["-"]]
)
def test_a_real_record_goes_to_json_and_back(shared, digits):
    tables = ("--tables", shared / "d2" / "1.13c")
    decoded = cli("d2", "item", "decode", *digits, *tables, input=f"\ufeff{CHARM}\r\n").stdout
    assert json.loads(decoded)["name"] == "Ocher Small Charm of Vita"
    assert cli("d2", "item", "encode", *tables, input=decoded).stdout.strip() == CHARM


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encode_reads_what_a_shell_saved(tmp_path, encoding):
    made = item("make", "jer", "--runeword", "Squall", "--format", "json", "--lang", "zh-CN").stdout
    (tmp_path / "item.json").write_bytes(made.replace("\n", "\r\n").encode(encoding))
    assert item("encode", tmp_path / "item.json").stdout.strip() == json.loads(made)["record"]


def test_input_is_limited():
    assert "1 MB" in item("encode", input=" " * (2**20 + 1), status=1).stderr


def test_encode_loses_nothing_unless_forced():
    ring = json.dumps({"code": "rin", "stats": [{"stat": "maxhp", "value": 9000}]})
    refused = item("encode", input=ring, status=1)
    assert refused.stdout == "" and "`stats.maxhp` is 9000, but would be saved as 491" in refused.stderr
    forced = item("encode", "--force", input=ring).stdout
    assert json.loads(item("decode", forced).stdout)["stats"] == [{"stat": "maxhp", "value": 491}]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "not valid JSON"),
        ("[]", "one item"),
        ('{"code": "rin", "code": "amu"}', "given twice"),
        ('{"code": "rin", "levl": 3}', "no field `levl`"),
        ('{"code": "rin", "level": "3"}', "`level` must be a whole number"),
        ('{"code": "rin", "quality": "epic"}', "low, normal, superior"),
        ('{"code": "rin", "stats": [{"stat": "maxhp"}]}', "needs a `stats.0.value`"),
        ('{"code": "rin", "position": {"place": "bank"}}', "'stored'"),
    ],
)
def test_bad_json_is_explained(text, said):
    assert said in item("encode", input=text, status=1).stderr


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["decode", "4a4", "--format", "text"], "hexadecimal"),
        (["decode", CHARM, "--format", "text"], "tables"),
        (["make", "Lamplihgter"], "`Lamplighter`"),
        (["make", "Lamplighter", "--quality", "rare"], "Lamplighter cannot have rare quality"),
        (["make", "hp1", "--quality", "magic"], "cannot have magic quality"),
        (["make", "mai", "--quality", "unique"], "cannot have unique quality"),
        (["make", "rin", "--quality", "normal"], "cannot have normal quality"),
        (["make", "rin", "--ethereal"], "cannot be ethereal"),
        (["make", "swd", "--sockets", "3", "--level", "20"], "at most 2 sockets"),
        (["make", "swd", "--runeword", "Squall"], "does not form"),
        (["make", "swd", "--runeword", "Sqall"], "`Squall`"),
        (["make", "swd", "--runeword", "Daybreak", "--insert", "gem"], "not both"),
    ],
)
def test_refusals(args, said):
    assert said in item(*args, status=1).stderr


def test_insert_takes_lists_and_repeats():
    assert item("make", "jer", "--insert", "hail, dew", "--insert", "r02").stdout.startswith("Squall\n")


def test_a_mods_name_cannot_drive_the_terminal(tmp_path):
    edit_sample(tmp_path, "UniqueItems", change={0: {"index": "\x1b[2JMoss"}})
    shown = item("make", "buc", "--quality", "unique", "--tables", tmp_path, color=True).stdout
    assert "\x1b[2J" not in shown and "\\x1b[2JMoss" in shown


def test_roll_names_every_missing_table_at_once(tmp_path):
    shutil.copytree(SAMPLES / "excel", tmp_path / "excel", ignore=shutil.ignore_patterns("Rare*", "Skills*"))
    said = cli("d2", "roll", "--tables", tmp_path / "excel", "--monster", "queen", status=1).stderr
    assert all(f"{name}.txt" in said for name in ("Skills", "RarePrefix", "RareSuffix"))


def test_far_too_many_drops_are_refused_before_any_is_rolled(monkeypatch):
    monkeypatch.delattr("modwright_diablo2.kill.Kill.drops")
    asked = ("d2", "roll", "--sample", "--monster", "queen", "--kills", 100_000, "--format", "json")
    assert "more than 50000 items" in cli(*asked, status=1).output
