"""`new`, `docs`, `build` and `diff` on games that are defined in TOML."""

import json
import subprocess
import sys
import tomllib
from html import unescape
from pathlib import Path

import jsonschema
import pytest
import yaml
from markdown_it import MarkdownIt

from author_game import DEFINITION, TOOLS, write_game
from kit import cli, cli_json, patch, write_mod
from manual import run_examples


def red_line(name, demand):
    return f'[red_line.{name}]\nreason = "Because."\n{demand}\n'


def test_the_guide_runs(here):
    assert run_examples("add-mods.md") == 10


@pytest.mark.parametrize("lang", ["en", "zh-CN"])
def test_a_new_game_works_as_it_is(here, monkeypatch, lang):
    cli("new", "--game", "My Game", "--lang", lang)
    host = here / "My Game" / "host.py"
    assert len(host.read_text("utf-8").splitlines()) <= 30
    played = subprocess.run([sys.executable, host], capture_output=True, text=True, check=True)
    assert played.stdout.endswith("You win.\n") and not played.stderr
    monkeypatch.chdir("My Game")
    cli("check", "--strict")
    assert cli_json("test")["passed"] == 1
    for name in "abc":
        cli("new", f"mods/{name}", "--lang", lang)
    cli("check", "--strict")
    assert cli_json("test", "mods")["passed"] == 3
    assert tomllib.loads(Path("mods/a/mod.toml").read_text("utf-8"))["game"] == "my_game"


def test_a_new_game_plays_a_chinese_mod_into_a_western_pipe(here, monkeypatch):
    cli("new", "--game", "arena")
    write_mod(here / "arena/mods", "m", patch("base:bandage", 'set = { name = "绷带" }', kind="charm"))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    played = subprocess.check_output([sys.executable, "arena/host.py"], text=True)
    assert r"\u7ef7\u5e26: heal" in played and played.endswith("You win.\n")


NO_EFFECTS = red_line("no-effects", 'forbid = ["money", "wares"]')
HARD_FIELDS = """
weight = { range = [-50, 900] }
class = { words = ["a", "b", "c"] }
icon = { asset = true }
fits = { ref = "pot", list = true }
"""


@pytest.mark.parametrize(
    ("more", "shown"),
    [
        ("", 'effect = "earn"'),
        (red_line("no-money", 'forbid = ["money"]'), 'effect = "throw_pot"'),
        (red_line("poor", 'budget = { effect = "earn", per = "day", at_most = 0 }'), 'effect = "throw_pot"'),
        (NO_EFFECTS, 'stat = "shelves"'),
        (NO_EFFECTS + red_line("no-shelves", 'forbid = ["shelves"]'), "add_counter"),
        (
            HARD_FIELDS + red_line("odd", "kinds = ['tool']\nrequire = \"weight == 77 and price > 300\""),
            "= 77",
        ),
        (red_line("few", "kinds = ['tool']\ncount = { at_most = 0, where = 'price == 100' }"), "[tool."),
    ],
)
def test_a_new_mod_keeps_the_games_red_lines(here, monkeypatch, more, shown):
    write_game(here, DEFINITION + more)
    cli("new", "a", "--base", "base")
    assert shown in Path("a/content.toml").read_text("utf-8")
    monkeypatch.chdir("a")
    cli("check", "--strict")
    assert cli_json("test")["passed"] == 1
    assert "初试身手" in cli("list", "--mods", ".", "--lang", "zh-CN").stdout
    cli("pack")


def test_a_game_with_no_room_for_an_example_still_gets_a_mod(here):
    write_game(here, DEFINITION + red_line("closed", "kinds = ['tool']\ncount = { at_most = 0 }"))
    cli("new", "a", "--base", "base")
    assert "[pot.first_try]" in Path("a/content.toml").read_text("utf-8")
    write_game(here, 'id = "bare"', content="#")
    assert "no example" in cli("new", "b", "--base", "base").stdout
    cli("check", "b", "--base", "base", "--strict")


def test_the_workflow_and_the_schemas_name_the_game(here):
    (here / "game" / ".git").mkdir(parents=True)
    write_game(here / "game" / "data")
    assert "OWNER_NAME/kiln" in cli("new", "a", "--base", "game/data/base").stdout
    steps = yaml.safe_load(Path("a/.github/workflows/check.yml").read_bytes())["jobs"]["check"]["steps"]
    assert steps[1]["with"]["repository"] == "OWNER_NAME/kiln"
    assert steps[2]["with"]["base"] == steps[1]["with"]["path"] + "/data/base"
    for name, file in (("content", "content"), ("scenario", "tests/content"), ("locale", "locale/zh-CN")):
        schema = Path(f"a/.schemas/{name}.schema.json").read_text("utf-8")
        assert '"treasure"' not in schema
        jsonschema.validate(tomllib.loads(Path(f"a/{file}.toml").read_text("utf-8")), json.loads(schema))


def test_the_reference_has_every_word_field_and_red_line(here):
    budget = red_line("thrift", 'budget = { effect = "earn", per = "day", at_most = 90 }')
    write_game(here, DEFINITION + budget, "[pot.jug]\nsize = 2\n" + TOOLS)
    for lang, row in (("en", "| `price` | 0 to 500 (default `100`) |"), ("zh-CN", "| `price` | 0 至 500")):
        files = cli_json("docs", "-o", "out", "--base", "base", "--lang", lang)["files"]
        text = "".join(Path("out", name).read_text("utf-8") for name in files)
        game = tomllib.loads(DEFINITION)
        names = [
            name for table in ("periods", "event", "fact", "effect", "stat", "kind") for name in game[table]
        ]
        assert [name for name in [*names, "thrift", "base:bellows", "fed"] if f"`{name}`" not in text] == []
        assert row in text and "90" in text and "Because." in text and "vision" not in text
        assert all(key in text for key in ("[setting.bonus]", "where =", "[load_before]"))


@pytest.mark.parametrize(
    "said",
    ["<script>x</script> *a* _b_ [c](d) ![e](f) `g` | h &amp; \\ ~~i~~", "# j", "- k", "1. l", "{{ m }}"],
)
def test_a_definitions_text_stays_text(here, said):
    quoted = json.dumps(said)
    definition = DEFINITION.replace('"Kiln"', quoted).replace("[fact.heat]", f"[fact.heat]\ndesc = {quoted}")
    write_game(here, definition + f'[red_line.x]\nreason = {quoted}\nforbid = ["money"]')
    cli("docs", "-o", "out", "--base", "base")
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for page, around in (
        ("README", "<h1>Modding @</h1>"),
        ("words", "<td>@</td>"),
        ("red-lines", "<p>@</p>"),
    ):
        text = Path(f"out/{page}.md").read_text("utf-8")
        html = markdown.render(text)
        assert around.replace("@", said) in unescape(html) and "<script>" not in html and "{{" not in text


def test_docs_replaces_only_its_own_pages(here):
    cli("docs", "-o", "out")
    cli("docs", "-o", "out")
    assert "vision-too-wide" in Path("out/red-lines.md").read_text("utf-8")
    Path("out/words.md").write_bytes(b"mine")
    Path("out/README.md").unlink()
    cli("docs", "-o", "out", status=1)
    assert Path("out/words.md").read_bytes() == b"mine" and not Path("out/README.md").exists()
    cli("docs", "-o", "out", "--force")
    assert "round_start" in Path("out/words.md").read_text("utf-8")


def built(*args):
    cli("build", *args, "--base", "base")
    bundle = json.loads(Path("dist/bundle.json").read_bytes())
    jsonschema.validate(bundle, json.loads(Path("dist/bundle.schema.json").read_bytes()))
    return bundle


def test_the_bundle_carries_the_game_and_parsed_rules(here):
    write_game(
        here, DEFINITION + red_line("thrift", 'budget = { effect = "earn", per = "day", at_most = 90 }')
    )
    bundle = built(write_mod(here, "a", TOOLS))
    game, tools = bundle["game"], bundle["rules"]["tool"]
    assert game["periods"] == [{"name": "day", "starts": "dawn"}, {"name": "firing", "starts": "lit"}]
    assert game["events"]["stoked"] == {"at_most": {"firing": 4}, "facts": ["heat", "fuel", "windy"]}
    assert game["facts"]["windy"] == {"bool": True, "default": False}
    assert game["stats"]["shelves"] == {"category": "shelves", "start": 5, "range": [1, 10]}
    assert game["budgets"] == [{"code": "thrift", "effect": "earn", "per": "day", "at_most": 90, "kinds": []}]
    assert (game["kinds"]["tool"]["carried"], game["renames"]) == (2, {"events": {"fed": "stoked"}})
    assert tools["a:bellows"]["rules"][1] == {
        "on": "stoked",
        "when": ["and", [">=", ["counter", "puffs"], 3], ["not", ["fact", "windy"]]],
        "every": 1,
        "priority": 0,
        "limit": {"count": 1, "per": "firing"},
        "do": [
            {"effect": "earn", "args": {}, "computed": {"amount": ["+", ["*", 2, ["counter", "puffs"]], 1]}}
        ],
    }
    assert tools["a:wheel"]["rules"][0]["do"][0]["args"] == {"pot": "base:jug", "copies": 1}
    assert tools["a:bellows"]["modifiers"] == [
        {"stat": "shelves", "when": ["<", ["fact", "heat"], 20], "add": 1, "percent": 100}
    ]


TILL = '[tool.till]\ndesc = "Two coins."\nrules = [{ on = "lit", do = [{ effect = "earn", amount = 2 }] }]\n'


def test_the_bundle_has_both_texts_and_says_which_is_true(here):
    write_game(here, content=TILL)
    card = built()["text"]["en"]["tool"]["base:till"]["desc"]
    assert card["shown"] == card["written"] == "Two coins." and "earn 2 gold" in card["made"]
    bundle = built(write_mod(here, "a", patch("till", 'set = { "rules.0.do.0.amount" = 3 }', "tool")))
    text = bundle["text"]
    assert "earn 3 gold" in bundle["content"]["tool"]["base:till"]["desc"]
    card = text["en"]["tool"]["base:till"]["desc"]
    assert card["written"] == "Two coins." and card["shown"] == card["made"] and "earn 3 gold" in card["made"]
    assert "获得 3 金币" in text["zh-CN"]["tool"]["base:till"]["desc"]["shown"]


def test_diff_words_a_rule_change_and_names_the_bounds_that_rise(here):
    write_game(here)
    old = write_mod(here / "old", "a", TILL + "price = 5")
    new = write_mod(here / "new", "a", TILL.replace("= 2", "= 3") + "price = 6", version="1.1.0")
    report = cli_json("diff", old, new, "--base", "base")
    price, effect = (
        detail["text"] for detail in sorted(report["changes"][1]["details"], key=lambda d: d["field"])
    )
    assert price == "price: 5 → 6"
    assert ["earn 2 gold" in effect.partition("→")[0], "earn 3 gold" in effect.partition("→")[2]] == [
        True,
        True,
    ]
    # Three firings a day.
    assert report["bounds"] == [
        {"effect": "earn", "per": "day", "old": 6, "new": 9, "loadout": ["a:till"]},
        {"effect": "earn", "per": "firing", "old": 2, "new": 3, "loadout": ["a:till"]},
    ]
    assert "6 → 9" in cli("diff", old, new, "--base", "base").stdout
    assert cli_json("diff", new, old, "--base", "base")["bounds"] == []


def test_diff_of_two_definitions_names_what_mods_lose(here):
    old = write_game(here / "old")
    text = DEFINITION.replace("[1, 20]", "[1, 30]").replace("fact.heat", "fact.warmth").replace('"fed"', "")
    report = cli_json("diff", old, write_game(here / "new", text, version="2.0.0"), status=1)
    assert [found["message"].split("`")[1] for found in report["diagnostics"]] == ["fed", "heat"]
    (game,) = [change for change in report["changes"] if change["kind"] == "game"]
    assert "effect.earn.args.amount.range: [1, 20] → [1, 30]" in [each["text"] for each in game["details"]]
    kept = DEFINITION.replace("[fact.heat]", '[fact.warmth]\nrenamed_from = ["heat"]')
    assert not cli_json("diff", old, write_game(here / "new", kept, version="2.0.0"))["breaking"]


def test_diff_sees_a_kind_that_is_gone(here):
    old = write_game(here / "old", DEFINITION + "[kind.glaze]", "[glaze.blue]")
    report = cli_json("diff", old, write_game(here / "new", content="#", version="2.0.0"), status=1)
    assert [found["message"].split("`")[1] for found in report["diagnostics"]] == ["kind.glaze", "base:blue"]
