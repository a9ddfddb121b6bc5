"""A field that is a `ref` or an `asset` names nothing when it is "", if that is its default."""

import jsonschema
import pytest

import modwright
from game_kit import check_game, load_game, write_base
from kit import cli, marked, only, patch, write_mod
from modwright_author.bundle import bundle

TOWER = """
    [kind.tower.fields]
    next = { ref = "tower", default = "" }
    icon = { asset = "picture", default = "" }
    price = { range = [0, 99], default = 10 }
"""
TOWERS = "[tower.hut]\nnext = 'fort'\n[tower.fort]\n"


def upgrades(content):
    return {name: tower.next for name, tower in content.all("tower").items()}


def test_it_may_be_left_out(tmp_path):
    content = load_game(tmp_path, TOWERS, TOWER)
    assert upgrades(content) == {"base:fort": "", "base:hut": "base:fort"}
    assert content.get("tower", content.get("tower", "fort").next) is None
    assert bundle(content)["content"]["tower"]["base:fort"]["next"] == ""
    jsonschema.validate({"tower": {"x": {"next": ""}}}, modwright.schemas(content)["content"])


def test_extends_and_patches_can_clear_it(tmp_path):
    text = "[tower.ruin]\nextends = 'hut'\nnext = ''\nicon = ''\n" + patch("hut", "set.next = ''", "tower")
    content = load_game(tmp_path, TOWERS, TOWER, [write_mod(tmp_path, "m", text)])
    assert upgrades(content) == {"base:fort": "", "base:hut": "", "m:ruin": ""}


def test_expressions_can_ask_for_it(tmp_path):
    last_is_dear = """
    [red_line.last-is-dear]
    kinds = ["tower"]
    require = "next != '' or price >= 50"
    reason = "Because."
    """
    assert "base:fort" in only(check_game(tmp_path, TOWERS, TOWER + last_is_dear)).message
    mod = write_mod(tmp_path, "m", "[[patch]]\nkind = 'tower'\nwhere = \"next == ''\"\nset.price = 60")
    content = load_game(tmp_path, TOWERS, TOWER, [mod])
    assert [content.get("tower", name).price for name in ("hut", "fort")] == [10, 60]


@pytest.mark.parametrize(
    ("fields", "text"),
    [(TOWER, "next = 'frot'"), (TOWER.replace('"tower", default = ""', '"tower"'), "next = ''")],
)
def test_other_references_must_still_lead_somewhere(tmp_path, fields, text):
    assert only(check_game(tmp_path, f"[tower.hut]\n{text}", fields)).code == "dangling-reference"


@pytest.mark.parametrize("table", ["fact.aim", "effect.raise.args.aim"])
def test_a_fact_or_an_argument_must_name_an_entry(tmp_path, table):
    found = only(check_game(tmp_path, more=f'[{table}]\nref = "card"\ndefault = ""'))
    assert (marked(found), found.message) == ('""', "only a kind's field can refer to no entry")


def test_the_commands_take_it(tmp_path):
    base = write_base(tmp_path, TOWERS, TOWER)
    cli("new", tmp_path / "fresh", "--base", base)
    cli("check", tmp_path / "fresh", "--base", base, "--strict")
    cli("docs", "--base", base, "-o", tmp_path / "reference")
