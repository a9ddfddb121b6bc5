"""Scenarios that only send events, in a game that has no Python."""

import random
import re
import subprocess
import sys
import tomllib
import types

import jsonschema
import pytest

import modwright
from author_game import DEFINITION, TOOLS, write_game
from kit import cli, cli_json, tidy, write_mod
from manual import blocks

# The third wood makes 3 puffs, so 2 * 3 + 1 gold; the limit stops the fourth.
PLAY = tidy("""
    [scenario.puffs]
    loadout = ["bellows"]
    facts = { heat = 40, fuel = "wood" }
    steps = [
      { emit = "stoked", times = 2, expect = { commands = [] } },
      { emit = "stoked", expect = { commands = [{ effect = "earn", amount = 7 }], stats = { shelves = 5 } } },
      { emit = "stoked", facts = { heat = 19 }, expect = { commands = [], stats = { shelves = 6 } } },
      { expect = { counters = { bellows = { puffs = 4 } } } },
      "dawn",
    ]
    expect = { counters = { bellows = { puffs = 0 } }, commands = [{ effect = "earn", source = "bellows" }] }
""")


@pytest.fixture
def played(here):
    def play(text, status=1, content=TOOLS, definition=DEFINITION):
        write_game(here, definition)
        write_mod(here, "a", content, files={"tests/play.toml": text})
        return cli_json("test", "a", "--base", "base", status=status)

    return play


@pytest.mark.parametrize(
    "text", [PLAY, PLAY.replace("\n", "\r\n").encode("utf-8-sig"), PLAY.replace("stoked", "fed")]
)
def test_a_true_scenario_passes(played, text):
    assert played(text, status=0)["passed"] == 1


def test_entries_come_and_go_and_ids_in_values_are_made_full(played):
    text = """
        [scenario.swap]
        loadout = ["bellows"]
        facts = { heat = 0, fuel = "wood", ware = "jug" }
        steps = [
          { emit = "stoked", expect = { stats = { shelves = 6 } } },
          { remove = "bellows", add = ["wheel"], expect = { stats = { shelves = 5 } } },
          { emit = "lit", expect = { commands = [{ effect = "throw_pot", pot = "jug", copies = 1 }] } },
          { add = "a:bellows", expect = { commands = [], counters = { bellows = { puffs = 0 } } } },
        ]
    """
    assert played(text, status=0)["passed"] == 1


def test_a_failure_shows_why_each_rule_did_or_did_not_fire(played):
    report = played(PLAY.replace("times = 2", "times = 1"))
    (found,) = report["diagnostics"]
    assert (found["code"], found["line"], found["column"]) == ("scenario-failed", 6, 44)
    assert '`commands` is [], but [{ effect = "earn", amount = 7 }] was expected' in found["message"]
    trace = report["scenarios"][0]["trace"]
    assert '> emit stoked { heat = 40, fuel = "wood" }' in trace and "self.puffs = 2" in trace[-1]


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "words"),
    [
        ("amount = 7", "amount = 8", "scenario-failed", 6, "amount = 7"),
        ("shelves = 6", "shelves = 7", "scenario-failed", 7, "`stats.shelves` is 6"),
        ("puffs = 4", "puffs = 3", "scenario-failed", 8, "`counters.bellows.puffs` is 4"),
        ('source = "bellows"', 'source = "wheel"', "scenario-failed", 11, "a:bellows"),
        ('[{ effect = "earn", amount = 7 }]', "[]", "scenario-failed", 6, "amount = 7"),
        ('["bellows"]', '["belows"]', "bad-scenario", 2, "Did you mean `bellows`"),
        ('["bellows"]', '["jug"]', "bad-scenario", 2, "kind pot"),
        ('["bellows"]', '["bellows", "bellows"]', "cannot-carry", 2, "a:bellows"),
        ('"dawn"', '"dwan"', "unknown-term", 9, "Did you mean `dawn`"),
        ('"dawn"', "{ times = 2 }", "bad-scenario", 9, "no event"),
        ('"dawn"', '{ do = "dig b1" }', "unknown-key", 9, "`emit`"),
        ('"dawn"', '{ remove = "wheel" }', "bad-scenario", 9, "not carried"),
        ("heat = 40", "haet = 40", "unknown-term", 3, "Did you mean `heat`"),
        ("heat = 40", "heat = 101", "out-of-range", 3, "100"),
        ("heat = 40", "heat = true", "wrong-type", 3, ""),
        ('"wood"', '"wod"', "unknown-term", 3, "Did you mean `wood`"),
        (', fuel = "wood"', "", "bad-scenario", 5, "the fact `fuel`"),
        ("heat = 40, ", "", "bad-scenario", 6, "the fact `heat`"),
        ('"earn", amount', '"ern", amount', "unknown-term", 6, "Did you mean `earn`"),
        ('"earn", amount', '"add_counter", amount', "bad-scenario", 6, "counters ="),
        ("amount = 7", "amont = 7", "unknown-key", 6, "Did you mean `amount`"),
        ("amount = 7", 'amount = "7"', "wrong-type", 6, ""),
        ("shelves = 6", "shelfs = 6", "unknown-term", 7, "Did you mean `shelves`"),
        ("puffs = 4", "pufs = 4", "bad-scenario", 8, "Did you mean `puffs`"),
        ("bellows = { puffs = 4 }", "wheel = {}", "bad-scenario", 8, "not carried"),
        (PLAY, '[scenario.idle]\nsteps = ["dawn"]', "bad-scenario", 1, "expects nothing"),
    ],
)
def test_a_mistake_is_named_at_its_line(played, old, new, code, line, words):
    (found,) = played(PLAY.replace(old, new))["diagnostics"]
    assert (found["code"], found["file"], found["line"]) == (code, "a/tests/play.toml", line)
    assert words in found["message"] + found["help"]
    assert re.search("[一-鿿]", cli("test", "a", "--base", "base", "--lang", "zh-CN", status=1).stdout)


def test_no_more_can_be_added_than_a_player_may_carry(played):
    text = PLAY.replace('"dawn"', '{ add = ["wheel", "tongs"] }')
    (found,) = played(text, content=TOOLS + "[tool.tongs]")["diagnostics"]
    assert (found["code"], found["line"], found["column"]) == ("cannot-carry", 9, 21)


def test_two_kinds_that_share_an_id(played):
    both = {"definition": DEFINITION + "[kind.spell]\nrules = true", "content": TOOLS + "[spell.bellows]"}
    text = '[scenario.s]\nloadout = ["bellows"]\nfacts = { heat = 0 }\nexpect = { stats = { shelves = 6 } }'
    assert "spell/bellows" in played(text, **both)["diagnostics"][0]["help"]
    assert played(text.replace("bellows", "tool/bellows"), status=0, **both)["passed"] == 1


def test_any_value_in_any_place_is_played_or_explained(played, here):
    values = ["0", "-1", "1.5", "true", '""', '"tool/"', '"jug"', "[]", "[[]]", "{}", '["wheel"]', "[{}]"]
    spots = [*re.finditer(r'"[^"]*"|\b\d+\b', PLAY), *re.finditer(r"\{[^{}]*}|\[[^][s]*]", PLAY)]
    rng = random.Random(0)
    files = {
        f"tests/{n}.toml": PLAY[: spot.start()] + rng.choice(values) + PLAY[spot.end() :]
        for n, spot in enumerate(rng.choices(spots, k=150))
    }
    write_mod(here, "a", files=files)
    report = played(PLAY)
    assert len(report["scenarios"]) == 151 and all(found["line"] for found in report["diagnostics"])


def test_the_schema_follows_the_game(here):
    schema = modwright.schemas(modwright.load(base=write_game(here)))["scenario"]
    jsonschema.Draft7Validator.check_schema(schema)
    is_valid = jsonschema.Draft7Validator(schema).is_valid
    assert is_valid(tomllib.loads(PLAY))
    wrong = {'emit = "stoked"': 'emit = "x"', "heat = 40": "heat = 101", "shelves": "x", '"earn"': '"x"'}
    for old, new in {**wrong, "amount": "x", "loadout": "board"}.items():
        assert not is_valid(tomllib.loads(PLAY.replace(old, new))), new


def test_delves_items_can_be_sent_events_too(here):
    text = """
        [scenario.s]
        loadout = ["morning_order"]
        facts = { round = 1 }
        steps = [{ emit = "round_start", expect = { commands = [{ effect = "grant_ap", amount = 1 }] } }]
    """
    write_mod(here, "a", files={"tests/play.toml": text})
    assert cli_json("test", "a")["passed"] == 1
    write_mod(here, "a", files={"tests/play.toml": text + "    seed = 1"})
    assert "only send events" in cli("test", "a", status=1).stdout


def test_the_manuals_plugin_adds_an_action_and_an_expectation(here, play_mod):
    cli("new", "--game", "arena")
    plugin = types.ModuleType("arena")
    exec(next(text for language, text in blocks("scenarios.md") if language == "python"), vars(plugin))
    # 22 - 5 + 2 - 5 + 2
    text = '[scenario.s]\nloadout = ["bandage"]\nfacts = { hp = 22 }\nsteps = [{ hit = 5, times = 2 }]\n'
    options = {"base": "arena/base", "plugins": ["author", plugin]}
    play_mod("", text + "expect = { hp = 16 }", **options)
    with pytest.raises(pytest.fail.Exception, match="`hp` is 16, but 15"):
        play_mod("", text + "expect = { hp = 15 }", **options)


def test_no_tool_needs_delve(here):
    """Run as if only the author's plugin were installed."""
    write_game(here)
    write_mod(here, "a", TOOLS, files={"tests/play.toml": PLAY})
    (here / "modwright.toml").write_text('base = "base"', "utf-8")
    (here / "test_fixtures.py").write_text(
        tidy(f"""
            def test_them(check_mod, play_mod, assert_deterministic):
                assert [found.code for found in check_mod("[pot.vat]\\\\nsize = 9")] == ["out-of-range"]
                play_mod({TOOLS!r}, {PLAY!r})
                assert_deterministic()
        """).replace("\\\\n", "\\n"),
        "utf-8",
    )
    program = tidy("""
        import importlib.metadata, sys
        every = importlib.metadata.entry_points
        importlib.metadata.entry_points = lambda **options: [
            point for point in every(**options) if point.group != "modwright" or point.name == "author"
        ]
        import pytest
        from click.testing import CliRunner
        from modwright.cli._main import root
        for command in ("new b", "test a b", "pack a", "build a", "diff a a", "docs -o d", "schema scenario"):
            result = CliRunner().invoke(root, command.split())
            assert result.exit_code == 0, result.output
        assert pytest.main(["-q", "-p", "no:cacheprovider", "a", "test_fixtures.py"]) == 0
        print(sorted({name.partition(".")[0] for name in sys.modules if name.startswith("modwright_")}))
    """)
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert (
        "2 passed" in done.stdout and done.stdout.splitlines()[-1] == "['modwright_author', 'modwright_mods']"
    )


SETTINGS = (
    '[setting.pay]\nrange = [1, 3]\ndefault = 1\n[setting.mood]\nwords = ["calm", "wild"]\ndefault = "calm"'
)
PAID = '[tool.purse]\nrules = [{ on = "dawn", do = [{ effect = "earn", amount = "setting.pay" }] }]'


def with_settings(here, chosen, amount, status):
    scenario = f'[scenario.s]\nloadout = ["a:purse"]\nsettings = {chosen}\nsteps = ["dawn"]\n'
    scenario += f'expect.commands = [{{ effect = "earn", amount = {amount} }}]'
    write_game(here, DEFINITION)
    write_mod(here, "a", PAID, SETTINGS, files={"tests/play.toml": scenario})
    return cli_json("test", "a", "--base", "base", status=status)


@pytest.mark.parametrize(("chosen", "amount"), [("{}", 1), ("{ pay = 3 }", 3), ("{ a.pay = 2 }", 2)])
def test_a_scenario_chooses_settings(here, chosen, amount):
    assert with_settings(here, chosen, amount, 0)["passed"] == 1


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        ("{ pays = 2 }", "Did you mean `pay`"),
        ("{ pay = 4 }", "`1`, `2`, `3`"),
        ("{ pay = true }", "`1`, `2`, `3`"),
        ('{ mood = "wlid" }', "Did you mean `wild`"),
        ("{ other.pay = 2 }", "[depends]"),
    ],
)
def test_a_setting_that_no_player_could_choose_is_named(here, chosen, words):
    [found] = with_settings(here, chosen, 1, 1)["diagnostics"]
    assert found["line"] == 3 and words in found["help"]
