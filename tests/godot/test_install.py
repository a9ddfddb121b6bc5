"""`modwright godot install`."""

import hashlib
import json

import pytest

from godot_kit import ADD_ON
from kit import cli, cli_json
from promises.pins import pin_json


@pytest.fixture
def project(tmp_path):
    (tmp_path / "游戏 one").mkdir()
    (tmp_path / "游戏 one" / "project.godot").write_text("config_version=5\n", "utf-8")
    return tmp_path / "游戏 one"


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def as_if_installed_earlier(project, files):
    folder = project / "addons" / "modwright"
    folder.mkdir(parents=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    (folder / ".installed.json").write_text(json.dumps({"format": 1, "files": hashes}), "utf-8")
    return folder


def test_it_copies_the_add_on_and_then_has_nothing_to_do(project):
    first = cli_json("godot", "install", project)
    copied = contents(project / "addons" / "modwright")
    del copied[".installed.json"]
    assert copied == contents(ADD_ON)
    assert sorted(first["written"]) == sorted(copied)
    assert sorted(path.name for path in project.iterdir()) == ["addons", "project.godot"]
    assert "up to date" in cli("godot", "install", project / "project.godot").stdout


def test_an_update_replaces_and_removes_its_own_files_only(project):
    folder = as_if_installed_earlier(project, {"error.gd": b"old\n", "gone.gd": b"a\n", "kept.gd": b"b\n"})
    (folder / "error.gd").write_bytes(b"old\r\n")
    (folder / "gone.gd.uid").write_bytes(b"uid://a")
    (folder / "kept.gd").write_bytes(b"edited\n")
    (folder / "mine.gd").write_bytes(b"mine\n")
    done = cli_json("godot", "install", project)
    pin_json("godot install", done)
    assert done["removed"] == ["gone.gd"]
    assert (folder / "error.gd").read_bytes() == (ADD_ON / "error.gd").read_bytes()
    assert contents(folder).keys() - contents(ADD_ON).keys() == {".installed.json", "kept.gd", "mine.gd"}


@pytest.mark.parametrize("name", ["error.gd", ".installed.json"])
def test_an_edited_file_stops_it_until_forced(project, name):
    folder = as_if_installed_earlier(project, {"error.gd": b"old\n"})
    (folder / name).write_bytes(b"my work\n")
    before = contents(folder)
    refusal = cli("godot", "install", project, status=1).output
    assert name in refusal and "--force" in refusal
    assert contents(folder) == before
    cli("godot", "install", project, "--force")
    assert (folder / "error.gd").read_bytes() == (ADD_ON / "error.gd").read_bytes()


def test_a_folder_that_is_no_project_is_refused(tmp_path):
    assert "holds no project.godot" in cli("godot", "install", tmp_path, status=1).output
    assert list(tmp_path.iterdir()) == []


def test_nothing_outside_the_add_on_is_written_or_removed(project, tmp_path):
    as_if_installed_earlier(project, {"../../game.gd": b"mine\n"})
    cli("godot", "install", project, status=1)
    assert (project / "game.gd").exists()
    (project / "addons").rename(tmp_path / "elsewhere")
    (project / "addons").symlink_to(tmp_path / "elsewhere")
    assert "link" in cli("godot", "install", project, "--force", status=1).output
