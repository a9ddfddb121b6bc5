"""What `check` and the author's commands print and write, and the names that CI and pytest users type."""

import inspect
import json
import shutil
from pathlib import Path

import pytest
import yaml

import modwright
from author_kit import LAMP, STALE_LOCALE
from kit import REPOSITORY, cli_json, write_mod
from modwright_author import pytest_plugin
from promises.pins import pin, pin_json
from scenario_kit import scenario_keys

KEEPSAKE = REPOSITORY / "tests" / "author" / "formats" / "1" / "keepsake"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_check(here):
    write_mod(here / "accepted", "a")
    write_mod(
        here / "pr", "a", LAMP.replace("tier", "teir"), '[allow]\nunused-translation = "x"', STALE_LOCALE
    )
    (here / "pr" / "junk.zip").write_bytes(b"")
    report = cli_json("check", "pr", "--mods", "accepted", "--fix", status=1)
    pin_json("check", report, opaque=["diagnostics[]"])


def test_new():
    pin_json("new", cli_json("new", "a"), cli_json("new", "b", "--action", "org/modwright@v1"))


def test_docs():
    pin_json("docs", cli_json("docs", "-o", "reference"))


def test_test(here):
    write_mod(here, "broken", "x")
    pin_json("test", cli_json("test", KEEPSAKE, "broken", "--trace", status=1), opaque=["diagnostics[]"])


def test_pack():
    pin_json("pack", cli_json("pack", KEEPSAKE))


def test_build():
    pin_json("build", cli_json("build", KEEPSAKE, modwright.bundled_mods() / "lantern_pack"))
    tables = ["order", "renames", "renames.*", "effects", "ranges", "limits", "choices"]
    tables += ["translations" + ".*" * depth for depth in range(4)]
    tables += [f"game.{name}" for name in ("name", "events", "facts", "effects", "stats", "kinds", "renames")]
    tables += ["game.events.*.at_most", "game.effects.*.args", "game.kinds.*.fields", "rules", "rules.*"]
    tables += ["rules.*.*.rules[].do[].args", "rules.*.*.rules[].do[].computed", "rules.*.*.counters"]
    tables += ["text", "text.*", "text.*.*", "text.*.*.*"]
    tables += ["game.keys", "game.keys.*.effect.args", "game.resources", "treasures", "talents"]
    opaque = ["content", "rules.*.*.keyed[]", *(f"talents.*.{key}[]" for key in ("effects", "a", "b"))]
    pin_json("bundle", json.loads(Path("dist/bundle.json").read_bytes()), maps=tables, opaque=opaque)


def test_diff(here):
    items = shutil.copytree(KEEPSAKE, here / "new") / "items.toml"
    items.write_text(items.read_text("utf-8").replace("common", "fine"), "utf-8")
    pin_json("diff", cli_json("diff", KEEPSAKE, "new", status=1), opaque=["diagnostics[]"])


def test_the_keys_of_a_scenario():
    models = ("ScenarioFile", "Script", "Step", "Situation", "Expected")
    keys = scenario_keys(modwright.load())
    tables = zip(("", "scenario.*.", "steps[].", "set.", "expect."), models, strict=True)
    pin("scenario_keys", (prefix + key for prefix, model in tables for key in keys[model]))


def test_the_action_and_the_hooks():
    action = yaml.safe_load((REPOSITORY / "action.yml").read_bytes())
    hooks = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_bytes())
    promises = [f"action input {name}" for name in action["inputs"]]
    promises += (f"action output {name}" for name in action["outputs"])
    # The default Python must be free to move on.
    del action["inputs"]["python-version"]
    promises += (f"action default {name} = {spec['default']!r}" for name, spec in action["inputs"].items())
    pin("ci", promises + [f"pre-commit hook {hook['id']}: {hook['entry']}" for hook in hooks])


def test_the_pytest_plugin(request):
    promises = []

    class Parser:
        def getgroup(self, name):
            return self

        def addoption(self, name, **details):
            promises.append(f"option {name}")

        def addini(self, name, summary, **details):
            promises.append(f"setting {name}")

    pytest_plugin.pytest_addoption(Parser())
    for name, value in vars(pytest_plugin).items():
        if hasattr(value, "__wrapped__"):
            for argument in inspect.signature(request.getfixturevalue(name)).parameters.values():
                promises.append(f"fixture {name}: {argument.name}, {argument.kind.description}")
    pin("pytest_plugin", promises)
