"""`test --export` and `build --portable`: content for an engine that is not Python."""

import json

from acme_install import EXAMPLE
from game_kit import does, relic, write_base
from kit import cli, write_mod

SCENARIOS = """
    [scenario.right]
    loadout = ["drum"]
    facts = { hp = 40 }
    steps = [{ emit = "turn_start", expect = { commands = [{ effect = "gain_block" }] } }]

    [scenario.wrong]
    loadout = ["drum"]
    facts = { hp = 40 }
    steps = [{ emit = "turn_start", expect = { commands = [] } }]
"""


def drum(folder):
    mod = write_mod(
        folder,
        "pack",
        relic("drum", does("turn_start", "gain_block", "hp / 10")),
        "",
        {"tests/a.toml": SCENARIOS},
    )
    return [mod, "--base", write_base(folder)]


def test_passing_scenarios_become_calls_with_whole_commands(here):
    assert "suite/suite.json: 1." in cli("test", *drum(here), "--export", "suite", status=1).output
    (scenario,) = json.loads((here / "suite" / "suite.json").read_bytes())["scenarios"]
    command = {"effect": "gain_block", "args": {"amount": 4}, "source": "pack:drum"}
    assert (scenario["mod"], scenario["file"], scenario["name"]) == ("pack", "a.toml", "right")
    assert scenario["calls"][:3] == [
        {"call": "new", "args": ["runtime"]},
        {"call": "add", "args": ["pack:drum", "relic"]},
        {"call": "emit", "args": ["turn_start", {"hp": 40}], "commands": [command]},
    ]
    assert "pack:drum" in json.loads((here / "suite" / scenario["bundle"]).read_bytes())["rules"]["relic"]


def test_it_replaces_only_its_own_files(here):
    args = ["test", *drum(here), "-k", "right", "--export", here]
    (here / "suite.json").write_text("mine", "utf-8")
    assert "--force" in cli(*args, status=1).output
    assert (here / "suite.json").read_text("utf-8") == "mine"
    cli(*args, "--force")
    cli(*args)


def test_a_plugins_handler_is_refused_by_name(acme, here):
    for command in (["build", "--portable"], ["test", "--export", "suite"]):
        done = acme.modwright(*command, EXAMPLE / "torch_pack", cwd=here, status=1)
        assert "needs-python" in done.stdout + done.stderr
        assert "uses `acme:gather_kindling`" in done.stdout + done.stderr
        assert not list(here.iterdir())
