"""Programs frozen with PyInstaller: the example game with no flags, and the stand-alone `modwright`."""

import json
import os
import shutil
import subprocess
import sys
import urllib.request

import pytest

from kit import REPOSITORY, cli_json, write_mod

readers = pytest.importorskip("PyInstaller.archive.readers")
CARAVAN = REPOSITORY / "examples" / "caravan"
# Nothing may lead a frozen program to this Python or its packages.
BARE = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL_ENV"))}


def freeze(folder, script):
    subprocess.run([sys.executable, "-m", "PyInstaller", script], cwd=folder, check=True, capture_output=True)
    return folder / "dist" / script.stem / (script.stem + (".exe" if os.name == "nt" else ""))


def run(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), env=BARE, capture_output=True, input=b"", **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout.decode(errors="replace")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    program = freeze(tmp_path_factory.mktemp("game"), CARAVAN / "play.py")
    for folder in ("base", "mods"):
        shutil.copytree(CARAVAN / folder, program.parent / folder)
    return program


@pytest.fixture(scope="module")
def tool(tmp_path_factory):
    script = REPOSITORY / "framework/modwright/_pyinstaller/standalone.py"
    return freeze(tmp_path_factory.mktemp("tool"), script)


def test_the_game_plays_as_it_does_unfrozen_with_the_mods_beside_it(game, tmp_path):
    played = run(game, "--seed", 1, cwd=tmp_path)
    assert "Stop 1" in played
    assert played == run(sys.executable, CARAVAN / "play.py", CARAVAN / "mods", "--seed", 1)
    write_mod(game.parent / "mods", "cheat", "[card.free]\ntype = 'attack'\ncost = -1")
    assert "The mod cheat has errors" in run(game, cwd=tmp_path)


def test_the_game_carries_no_tool_and_no_path_of_its_makers(game):
    names = [*readers.pkg_archive_contents(game), *os.listdir(game.parent / "_internal")]  # noqa: PTH208
    packages = {name.partition(".")[0].partition("-")[0] for name in names}
    assert {"modwright", "caravan"} <= packages
    assert packages & {"pytest", "_pytest", "flask", "werkzeug", "numpy"} == set()
    assert list(game.parent.rglob("direct_url.json")) == []


def test_the_tool_does_an_authors_whole_loop(tool, tmp_path):
    for command in ("new a", "check a --strict", "test a", "pack a", "diff dist/a-0.1.0.zip a", "build a"):
        run(tool, *command.split(), cwd=tmp_path)
    assert "用法" in run(tool, "check", "--help", "--lang", "zh-CN")


def test_the_tool_carries_the_godot_add_on(tool, tmp_path):
    (tmp_path / "project.godot").touch()
    run(tool, "godot", "install", tmp_path)
    assert cli_json("godot", "install", tmp_path)["written"] == []


@pytest.mark.parametrize(
    "command", ["schema", "vocab", "d2 odds --sample --monster Tollkeeper", "list --base caravan"]
)
def test_the_tool_answers_as_the_installed_one_does(tool, command, monkeypatch):
    monkeypatch.chdir(REPOSITORY / "examples")
    words = command.replace("caravan", "caravan/base").split()
    assert json.loads(run(tool, *words, "--format", "json")) == cli_json(*words)


def test_the_tool_starts_workers(tool):
    command = "balance", "compare", REPOSITORY / "examples/pocket_compass", "--seeds", 4, "--workers", 2
    assert json.loads(run(tool, *command, "--format", "json"))["seeds"] == 4


def test_the_tool_serves_the_studio(tool):
    command = [tool, "studio", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, env=BARE, stdout=subprocess.PIPE) as studio:
        try:
            origin = studio.stdout.readline().decode().partition("/#")[0]
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            assert b"<html" in fetch(origin).read()
            assert b"export" in fetch(f"{origin}/static/studio.js").read()
        finally:
            studio.terminate()
