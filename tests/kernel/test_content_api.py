"""What a game's code sees of loaded content."""

import importlib
import subprocess
import sys
from importlib.metadata import entry_points

import pytest

import modwright
from kit import REPOSITORY, plugin
from modwright_loot import Item
from modwright_treasures import Treasure


def test_a_model_stands_for_its_kind():
    content = modwright.load()
    assert content.get(Treasure, "sky_eye") is content.get("treasure", "base:sky_eye") is not None
    assert content.get(Treasure, "nothing") is None
    assert content.all(Treasure) == content.all("treasure")
    assert content.entries(Treasure) == content.entries("treasure")
    assert content.find(Treasure, "Sky Eye").id == "base:sky_eye"


def test_the_model_of_a_plugin_that_is_not_loaded_is_an_unknown_kind():
    content = modwright.load(base=False, plugins=["treasures"])
    assert content.entries(Item) == {}
    with pytest.raises(modwright.Refusal, match="Item` is not a content kind"):
        content.get(Item, "x")


def test_a_model_of_two_kinds_is_refused():
    twins = plugin(register_content_kinds=[modwright.ContentKind(name, Item) for name in ("gem", "ore")])
    with pytest.raises(ValueError, match="gem and ore"):
        modwright.load(base=False, plugins=[twins]).all(Item)


def test_a_type_checker_knows_the_result(tmp_path):
    program = tmp_path / "game.py"
    program.write_text(
        "import modwright\nclass Card(modwright.Definition): ...\ncontent = modwright.load()\n"
        'reveal_type(content.get(Card, "x"))\nreveal_type(content.all(Card)["x"])\n'
        'reveal_type(content.entries(Card)["x"].value)\n',
        "utf-8",
    )
    done = subprocess.run([sys.executable, "-m", "mypy", program], cwd=REPOSITORY, capture_output=True)
    revealed = [line.split('"')[1] for line in done.stdout.decode().splitlines() if "Revealed" in line]
    assert [text.rpartition("game.")[2] for text in revealed] == ["Card | None", "Card", "Card"]


def test_every_public_exception_has_the_one_base():
    plugins = [point.module.partition(".")[0] for point in entry_points(group="modwright")]
    names = ["modwright", "modwright.cli", "modwright.files", "modwright.rules", *plugins]
    packages = [importlib.import_module(name) for name in names]
    public = [getattr(package, name) for package in packages for name in getattr(package, "__all__", ())]
    errors = {thing for thing in public if isinstance(thing, type) and issubclass(thing, BaseException)}
    assert {modwright.LoadError, modwright.Refusal} < errors
    assert [error for error in errors if not issubclass(error, modwright.ModwrightError)] == []
