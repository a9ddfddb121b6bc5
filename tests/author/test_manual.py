"""The manual names every hook, term and code, and the examples on the author's pages run."""

import inspect
import re
import subprocess
import types

import pytest
import yaml

import modwright
from kit import REPOSITORY, cli, write_mod
from manual import blocks, run_examples
from modwright_treasures import UNLOCK_COUNTERS
from scenario_kit import scenario_keys

PAGES = {page.name: page.read_text("utf-8") for page in (REPOSITORY / "docs").glob("*.md")}


def absent(names, text):
    return sorted(name for name in names if f"`{name}`" not in text)


def test_every_hook_is_listed_with_its_arguments():
    modules = [modwright.hookspecs, *modwright.Plugins().gather("register_hookspecs")]
    hooks = [hook for module in modules for hook in vars(module).values() if hasattr(hook, "modwright_spec")]
    signatures = {f"{hook.__name__}({', '.join(inspect.signature(hook).parameters)})" for hook in hooks}
    assert signatures == set(re.findall(r"(?m)^- `(.*?)`: ", PAGES["api.md"]))


def test_every_term_is_in_the_manual():
    words = modwright.Plugins().vocabulary
    terms = [*words.events, *words.facts, *words.operators, *words.effects, *words.resources]
    assert absent([*terms, *UNLOCK_COUNTERS], "".join(PAGES.values())) == []


def test_every_code_is_in_the_manual():
    assert absent(modwright.Plugins().codes, "".join(PAGES.values())) == []


def test_every_key_of_a_scenario_and_input_of_the_action_is_in_the_manual():
    keys = scenario_keys(modwright.load())
    tables = ("Script", "Step", "Situation", "Expected")
    assert absent({key for table in tables for key in keys[table]}, PAGES["scenarios.md"]) == []
    assert absent(yaml.safe_load((REPOSITORY / "action.yml").read_bytes())["inputs"], PAGES["ci.md"]) == []


@pytest.mark.parametrize("page", ["bundle.md", "engines.md"])
def test_the_examples_print_what_the_page_shows(here, page):
    assert run_examples(page)


def test_the_workflow_and_the_hook_configuration_are_valid(here, program):
    checking, reviewing, hooks, scanning = (text for language, text in blocks("ci.md") if language == "yaml")
    for workflow in (checking, reviewing, scanning):
        subprocess.run([program("actionlint"), "-"], input=workflow, text=True, check=True)
    offered = {hook["id"] for hook in yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_bytes())}
    assert {hook["id"] for hook in yaml.safe_load(hooks)["repos"][0]["hooks"]} == offered


def test_the_examples_of_the_hooks_make_a_working_plugin(here, monkeypatch, assert_deterministic):
    owl = types.ModuleType("owl")
    source = "".join(text for language, text in blocks("plugins.md") if language == "python")
    exec(source, vars(owl))
    installed = modwright.Plugins([*modwright.Plugins().loaded, owl])
    monkeypatch.setattr("modwright.cli._options.Plugins", lambda: installed)
    # Left to itself, `check` looks the game's plugins up among the entry points.
    monkeypatch.setattr("modwright.cli.LoadRequest._plugins_for_load", lambda request: installed)
    imports = '[[import]]\nloader = "owl-perches"\npath = "perches.txt"'
    for folder, height in (("old", 3), ("new", 2), ("bad", 4)):
        oak = f'[perch.oak]\nheight = {height}\nguards = ["sky_eye"]'
        write_mod(here / folder, "a", oak, imports, {"perches.txt": "Barn\n"})
    assert cli("perches", "--mods", "old").stdout.split() == ["perch", "height", "a:oak", "3", "a:Barn", "1"]
    assert "Owls would fall." in cli("diff", "old", "new", status=1).stdout
    assert "owl-too-high" in cli("check", "bad", status=1).stdout
    assert_deterministic(owl)
