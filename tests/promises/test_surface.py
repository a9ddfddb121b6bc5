import importlib
import inspect
import runpy

import pytest

import modwright
from kit import REPOSITORY, cli_json
from modwright.cli._main import root
from promises import surface
from promises.pins import pin

API = runpy.run_path(str(REPOSITORY / "docs" / "api.py"))


@pytest.mark.parametrize("name", API["MODULES"])
def test_the_python_api(name):
    module = importlib.import_module(name)
    made_by_us = API["MADE_BY_US"].get(name, ())
    assert set(made_by_us) <= set(module.__all__)
    offered = (
        line
        for each in module.__all__
        for line in surface.of_object(each, getattr(module, each), constructed=each not in made_by_us)
    )
    pin(f"api/{name}", offered)


def test_every_module_that_exports_names_is_pinned():
    exporting = {
        ".".join(path.relative_to(REPOSITORY / home).with_suffix("").parts).removesuffix(".__init__")
        for home in ("framework", "plugins")
        for path in (REPOSITORY / home).rglob("*.py")
        if "\n__all__" in path.read_text("utf-8")
    }
    assert exporting == set(API["MODULES"])


def test_the_hooks():
    callers = vars(modwright.Plugins()._manager.hook)
    specs = {name: inspect.signature(caller.spec.function) for name, caller in callers.items()}
    pin(
        "hooks",
        (line for name, spec in specs.items() for line in (name, *(f"{name}: {p}" for p in spec.parameters))),
    )


def test_the_commands_and_their_flags():
    pin("commands", (line for each in surface.commands(root) for line in surface.of_command(*each)))


def test_the_words_that_mods_and_programs_use():
    content = modwright.load()
    words = [f"{section} {row['name']}" for section, rows in cli_json("vocab").items() for row in rows]
    words += [f"code {page['code']} {page['severity']}" for page in cli_json("explain")["codes"]]
    words += [f"plugin {row['name']}" for row in cli_json("plugins")["plugins"]]
    words += [f"{kind} {entry_id}" for kind in content.kinds for entry_id in content.all(kind)]
    pin("words", words)


def test_the_keys_of_each_file_format():
    schemas = modwright.schemas(modwright.load())
    pin("schemas", (line for name, schema in schemas.items() for line in surface.of_schema(schema, name)))


def test_every_command_has_help_and_pinned_json():
    lacking = []
    for name, command in surface.commands(root):
        options = [each for each in command.params if each.param_type_name == "option"]
        lacking += [f"{name} {each.opts[0]}: help" for each in options if not each.help]
        prints_json = any("--format" in each.opts for each in options)
        if (
            prints_json
            and not (REPOSITORY / "tests/promises/json" / f"{name.replace(' ', '_')}.txt").exists()
        ):
            lacking.append(f"{name}: no test calls pin_json for it")
    assert lacking == []
