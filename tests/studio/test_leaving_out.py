"""Each plugin brings its own pages, and takes only those away with it."""

import json
import subprocess
import sys

import pytest

from kit import cli
from modwright import Plugins

FIRST_CALLS = {
    "mods": "overview",
    "content": "kinds",
    "treasures": "catalogue",
    "talents": "tree",
    "loot": "overview",
    "drops": "state",
    "balance": "choices",
}

ARGUMENTS = {"talents": {"bought": [], "on_b": []}}

# Runs where the named packages cannot be imported, as if their folders were gone.
WITHOUT = """
import json, sys
gone = sys.argv[1].split()
sys.modules.update({f"modwright_{name}": None for name in gone})
import modwright
from importlib.metadata import entry_points
plugins = modwright.Plugins(entry_points(group="modwright").names - set(gone))
"""


def run_without(gone, script):
    done = subprocess.run([sys.executable, "-c", WITHOUT + script, gone], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_studio_runs_with_every_other_plugin_gone():
    script = """
from modwright.cli import LoadRequest
from modwright_studio.app import create_app, find_pages
from modwright_studio.guard import Guard
from modwright_studio.workspace import Workspace
guard = Guard(80)
studio = Workspace(plugins, LoadRequest((), False, tuple(plugins.loaded)))
client = create_app(studio, guard).test_client()
answer = client.post("/api/mods/overview", json={}, headers={"X-Studio-Token": guard.token})
print(json.dumps([answer.status_code, list(find_pages(plugins))]))
"""
    others = " ".join(name for name in Plugins().loaded if name != "studio")
    status, pages = run_without(others, script)
    assert status == 200
    assert set(pages) & FIRST_CALLS.keys() == {"mods", "content"}


def test_mods_load_with_the_studio_gone():
    script = 'print(len(modwright.load(plugins=plugins).entries("treasure")))'
    assert run_without("studio", script) == 12


def test_offering_pages_imports_no_flask():
    script = """
for hook in ("pages", "parts", "inputs"):
    assert plugins.gather(f"register_studio_{hook}")
print(json.dumps("flask" in sys.modules))
"""
    assert run_without("", script) is False


@pytest.mark.parametrize("gone", ["loot", "diablo2", "drops", "balance"])
def test_a_plugin_takes_only_its_own_page(serve, gone):
    running = serve(plugins=[name for name in Plugins().loaded if name != gone])
    for page, function in FIRST_CALLS.items():
        assert running.fetch(f"/api/{page}/{function}", ARGUMENTS.get(page, {}))[0] == (
            404 if page == gone else 200
        ), page
    if gone != "loot":
        games = {"diablo2": ["toml", "rules"], "drops": ["d2", "toml"], "balance": ["d2", "toml", "rules"]}
        assert running.call("loot/overview")["games"] == games[gone]


def test_without_delve_items_are_edited_but_not_played(serve):
    running = serve(plugins=["studio", "treasures"])
    assert running.call("treasures/catalogue")["playable"] is False
    assert "No loaded plugin" in running.refusal("treasures/play", equip=[], moves=[])


def test_a_flag_needs_its_plugin(tmp_path):
    refused = cli("studio", "--plugin", "loot", "--drops", tmp_path, "--no-browser", status=1)
    assert "`--drops` belongs to a plugin that is not loaded" in refused.output
