"""The GitHub Action and the pre-commit hooks."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml

from author_kit import LAMP, STALE_LOCALE, TOO_WIDE
from kit import REPOSITORY, cli, patch, write_mod

ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_bytes())


@pytest.fixture
def run_action(here, program):
    """Runs the step that checks, as the runner would, with this environment's Python."""
    step = ACTION["runs"]["steps"][-1]

    def run(status, **inputs):
        values = {
            f"inputs.{name}": inputs.get(name, spec["default"]) for name, spec in ACTION["inputs"].items()
        }
        values["steps.install.outputs.python"] = sys.executable
        env = {name: values[re.fullmatch(r"\$\{\{ (.*) }}", text)[1]] for name, text in step["env"].items()}
        command = [program("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        done = subprocess.run(command, env=os.environ | env, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout.splitlines()

    (here / ".git").mkdir()
    return run


def test_a_rule_breaking_mod_fails_with_an_annotation_on_its_line(here, run_action):
    write_mod(here / "mods", "good", LAMP)
    write_mod(here / "mods", "bad", TOO_WIDE)
    # A repository's own Python files are never imported.
    (here / "modwright.py").write_text("raise SystemExit(0)", "utf-8")
    (annotation,) = run_action(1, sarif="out.sarif")
    assert annotation.startswith("::error file=mods/bad/items.toml,line=5,endLine=5,col=20,")
    assert len(json.loads((here / "out.sarif").read_bytes())["runs"][0]["results"]) == 1


def test_inputs_reach_the_commands(here, run_action):
    write_mod(here / "my libs", "dep", LAMP, files=STALE_LOCALE)
    write_mod(here / "my mods", "a", manifest='[depends]\ndep = "*"')
    write_mod(here, "b", files={"tests/t.toml": "[scenario.s]\nexpect = { round = 2 }"})
    assert run_action(0, path="my mods\nb\n", mods="my libs", strict="true", test="false") == []
    assert "title=scenario-failed" in run_action(1, path="b")[0]
    assert run_action(1, path="my libs", strict="true")[0].startswith("::warning ")
    write_mod(here, "c", manifest='[allow]\nunused-translation = "soon"', files=STALE_LOCALE)
    assert "title=unused-translation" in run_action(1, path="c", strict="true")[0]
    assert "title=unused-translation" in run_action(0, path="c")[0]
    assert run_action(0, path="c", strict="true", **{"trust-allow": "true"}) == []
    assert run_action(1, path="c", strict="true", **{"trust-allow": "true", "ignore-allow": "true"})


def test_the_balance_check_runs_when_asked_for(here, run_action):
    write_mod(here, "cheap", patch("base:trial_pick", 'set = { "unlock.keystones" = 9 }'))
    assert "Not played" in run_action(0, path="cheap", balance="true")
    assert "Not played" not in run_action(0, path="cheap")


def test_the_workflow_of_a_new_mod_trusts_its_author(here, run_action):
    cli("new", "a")
    write_mod(here, "a", manifest='[allow]\nunused-translation = "soon"', files=STALE_LOCALE)
    workflow = yaml.safe_load((here / "a/.github/workflows/check.yml").read_bytes())
    inputs = {key: str(value) for key, value in workflow["jobs"]["check"]["steps"][-1]["with"].items()}
    assert inputs["strict"] == "True" and run_action(0, **inputs) == []


def test_actionlint_accepts_the_action_and_its_steps(here, program):
    workflows = here / ".github" / "workflows"
    workflows.mkdir(parents=True)
    (here / ".git").mkdir()
    (here / "action.yml").write_bytes((REPOSITORY / "action.yml").read_bytes())
    # actionlint reads an action's metadata only where it is used, and steps only in a workflow.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    steps = [*ACTION["runs"]["steps"], {"uses": "./", "with": dict.fromkeys(inputs, "x")}]
    jobs = {"job": {"runs-on": "ubuntu-latest", "steps": steps}}
    (workflows / "w.yml").write_text(
        yaml.dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": jobs}), "utf-8"
    )
    subprocess.run([program("actionlint")], check=True)


def test_the_hooks_are_valid_and_fail_on_a_faulty_mod(here, program):
    manifest = REPOSITORY / ".pre-commit-hooks.yaml"
    home = {"PRE_COMMIT_HOME": str(here / ".cache")}
    subprocess.run([program("pre-commit"), "validate-manifest", manifest], check=True, env=os.environ | home)
    commands = [
        [*shlex.split(hook["entry"])[1:], *hook["args"]] for hook in yaml.safe_load(manifest.read_bytes())
    ]
    for content, status in ((LAMP, 0), (TOO_WIDE, 1)):
        write_mod(here / "mods", "a", content)
        for command in commands:
            cli(*command, status=status)


def test_a_checkouts_modwright_toml_cannot_swap_the_base(here, run_action):
    base = shutil.copytree(REPOSITORY / "tests/promises/release_1/fixtures/mods/base", here / ".lax")
    (base / "more.toml").write_text(LAMP, "utf-8")
    (here / "modwright.toml").write_text('base = ".lax"', "utf-8")
    write_mod(here, "a", patch("base:lamp", 'set = { name = "Torch" }'))
    assert "base:lamp" in run_action(1, path="a")[0]
    run_action(0, path="a", **{"trust-config": "true"})


def test_the_inputs_of_a_new_mods_workflow_check_it_against_its_own_game(here, run_action):
    cli("new", "--game", ".game", "--id", "arena")
    (here / ".game/.git").mkdir()
    cli("new", ".", "--id", "a", "--base", ".game/base")
    steps = yaml.safe_load((here / ".github/workflows/check.yml").read_bytes())["jobs"]["check"]["steps"]
    inputs = {name: str(value) for name, value in steps[-1]["with"].items()}
    assert run_action(0, **inputs) == []
    scenario = here / "tests/content.toml"
    scenario.write_text(scenario.read_text("utf-8").replace("amount = 1", "amount = 2"), "utf-8")
    assert "title=scenario-failed" in run_action(1, **inputs)[0]


@pytest.mark.parametrize(
    ("content", "version", "code"),
    [
        (LAMP, "1.0.0", None),
        (LAMP + "# A remark.", "1.0.1", None),
        (LAMP + "# A remark.", "1.0.0", "version-not-raised"),
        (LAMP, "0.9.0", "version-not-raised"),
        ("", "2.0.0", "breaking-change"),
    ],
)
def test_an_update_is_compared_with_the_previous_mods(here, run_action, content, version, code):
    write_mod(here / ".accepted/mods", "a", LAMP, version="1.0.0")
    write_mod(here / "mods", "a", content, version=version)
    write_mod(here / "mods", "newcomer")
    lines = run_action(int(bool(code)), path="mods", previous=".accepted/mods", strict="true")
    assert re.findall(r"title=([\w-]+)", "".join(lines)) == [code] * bool(code)


def test_there_may_be_no_previous_mods_but_none_may_vanish(here, run_action):
    (here / ".accepted").mkdir()
    write_mod(here / "mods", "first", LAMP)
    assert run_action(0, path="mods", previous=".accepted", strict="true") == []
    write_mod(here / ".accepted", "gone")
    assert "title=breaking-change" in run_action(1, path="mods", previous=".accepted")[0]


def test_taking_an_accepted_mods_id_shows_on_a_job_that_passes(here, run_action, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    write_mod(here / "mods", "a", LAMP)
    write_mod(here / "incoming", "a", version="9")
    (notice,) = run_action(0, path="incoming", mods="mods", strict="true")
    assert notice.startswith("::notice file=incoming/a/mod.toml,line=1,")
    summary = (here / "summary.md").read_text("utf-8")
    assert "Warnings: 0" in summary and "`a` 9 takes the place of mods/a" in summary
