"""The commands follow the game that `modwright.toml` names, and know nothing of Delve there."""

import json
import re
import tomllib

import jsonschema
import pytest

from game_kit import DEFINITION, does, relic, write_base
from kit import cli, cli_json, patch, write_mod

RED_LINE = """
    [red_line.no-deck-relics]
    kinds = ["relic"]
    forbid = ["deck"]
    reason = { en = "Only cards change the deck.", zh-CN = "只有卡牌能改变牌组。" }
"""
FAN = relic("fan", does("turn_start", "gain_block", 2))
THIEF = relic("thief", 'on = "turn_start", do = [{ effect = "add_card", card = "strike" }]')


@pytest.fixture(autouse=True)
def game(here):
    write_base(here, FAN, RED_LINE)
    (here / "mods").mkdir()
    (here / "modwright.toml").write_text('base = "base"\nmods = ["mods"]', "utf-8")


def by_name(section):
    return {row["name"]: row for row in cli_json("vocab", section)[section]}


def test_vocab_gives_the_definition_back(here):
    write_mod(here / "mods", "broken", THIEF)
    written = tomllib.loads(DEFINITION)
    assert {name: row["args"] for name, row in by_name("effects").items()} == {
        name: effect["args"] for name, effect in written["effect"].items()
    }
    assert {name: row["fields"] for name, row in by_name("kinds").items()} == {
        name: kind["fields"] for name, kind in written["kind"].items()
    }
    assert {name: row["starts"] for name, row in by_name("periods").items()} == written["periods"]
    assert by_name("stats")["hand_size"].items() >= written["stat"]["hand_size"].items()
    assert by_name("events")["card_played"]["at_most"] == {"turn": 10}
    assert by_name("facts")["card"]["value"] == {"ref": "card"}
    assert by_name("counters") == {}
    assert 'amount: 1..50, target: one|all = "one"' in cli("vocab").stdout


@pytest.mark.parametrize("command", ["vocab", "schema", "schema scenario", "list"])
def test_no_word_of_delve(command):
    shown = cli(*command.split()).stdout
    assert not re.search("treasure|talent|grant_ap|keystone|hazard", shown)


def test_explain_gives_a_declared_reason_even_while_base_breaks_that_line(here):
    write_base(here, THIEF, RED_LINE)
    page = cli_json("explain", "no-deck-relics")
    assert page["red_line"] and "Only cards change the deck." in page["explanation"]
    assert "只有卡牌能改变牌组。" in cli("explain", "no-deck-relics", "--lang", "zh-CN").stdout
    assert [
        each["code"]
        for each in cli_json("explain")["codes"]
        if each["code"] in ("no-deck-relics", "raw-stat")
    ] == ["no-deck-relics"]
    (run,) = json.loads(cli("check", "--format", "sarif", status=1).stdout)["runs"]
    assert "Only cards" in run["tool"]["driver"]["rules"][0]["help"]["text"]


def test_explain_works_while_the_definition_is_broken(here):
    write_base(here, more="[event]]")
    assert cli_json("explain", "syntax-error")["severity"] == "error"


def test_the_schemas_are_valid_and_judge_the_games_kinds(here):
    cli("schema", "-o", "out")
    schemas = {path.name.split(".")[0]: json.loads(path.read_bytes()) for path in (here / "out").iterdir()}
    for schema in schemas.values():
        jsonschema.Draft7Validator.check_schema(schema)
    content = jsonschema.Draft7Validator(schemas["content"])
    assert content.is_valid(tomllib.loads(FAN))
    for faulty in ("[card.x]\ncost = 6", "[treasure.x]", FAN.replace("gain_block", "grant_ap")):
        assert not content.is_valid(tomllib.loads(faulty))


def test_list_show_and_why(here):
    write_mod(here / "mods", "a", patch("fan", "set = { price = 5 }", kind="relic"))
    assert [row["id"] for row in cli_json("list")["entries"]] == ["base:strike", "base:fan"]
    assert cli_json("show", "relic", "fan")["price"] == 5
    assert cli_json("why", "relic", "fan", "price")["fields"]["price"][-1]["file"] == "mods/a/items.toml"


def test_the_game_uses_no_plugin_and_the_tools_still_work(here):
    assert not any(plugin["in_game"] for plugin in cli_json("plugins")["plugins"])
    write_mod(here / "mods", "a", FAN)
    assert cli_json("pack", "mods/a")["files"] == ["items.toml", "mod.toml"]
    assert cli_json("diff", "dist/a-1.0.0.zip", "mods/a")["changes"] == []
    cli("build")
    cli("check", "--locked")


def test_fix_gives_renamed_terms_their_new_names(here):
    definition = DEFINITION
    renames = {
        "event.card_played": "played",
        "fact.hp": "life",
        "effect.gain_block": "shield",
        "stat.hand_size": "hand",
    }
    for table, old in renames.items():
        definition = definition.replace(f"[{table}]\n", f'[{table}]\nrenamed_from = ["{old}"]\n')
    write_base(here, FAN, definition=definition)

    def written(event, fact, effect, stat):
        rule = does(event, effect, f"min({fact} + 1, 9)", f'when = "{fact} > 1 and  {fact} < 90"')
        own = relic("ring", rule, body=f'modifiers = [{{ stat = "{stat}", add = 1 }}]  # ours')
        change = f'set = {{ "rules.0.on" = "{event}", "rules.0.do.0.effect" = "{effect}" }}'
        return own + patch("fan", change, kind="relic")

    mod = write_mod(here / "mods", "a", written(*renames.values()))
    cli("check", "--fix", "--strict")
    assert (mod / "items.toml").read_text("utf-8") == written("card_played", "hp", "gain_block", "hand_size")
