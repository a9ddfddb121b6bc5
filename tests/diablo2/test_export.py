"""An export changes every table or none."""

import errno
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from d2_tables import SAMPLE, edit
from kit import cli, cli_json

EDITED = ("Armor.txt", "Misc.txt")
DIES_AT_A_TABLE = """
import os, sys
from modwright_diablo2 import Game

def hook(event, arguments):
    if event == "os.rename" and os.fspath(arguments[1]) == os.path.join(sys.argv[1], "Misc.txt"):
        os._exit(9)

sys.addaudithook(hook)
Game.sample().export(sys.argv[1], force=True)
"""


def contents(folder):
    files = (file for file in folder.iterdir() if file.name != ".modwright-export.json")
    return {file.name: file.is_file() and file.read_bytes() for file in files}


@pytest.fixture
def out(tmp_path):
    """An earlier export, in which two tables were since edited and one was deleted."""
    cli("d2", "export", "--sample", "-o", tmp_path)
    for name in EDITED:
        (tmp_path / name).write_bytes(b"by hand")
    (tmp_path / "Gems.txt").unlink()
    return tmp_path


def test_it_writes_only_what_differs_and_keeps_what_it_replaces(out):
    report = cli_json("d2", "export", "--sample", "-o", out, "--force")
    assert {Path(path).name for path in {*report["files"]} - {*report["up_to_date"]}} == {*EDITED, "Gems.txt"}
    assert contents(out) == contents(SAMPLE) | {f"{name}.bak": b"by hand" for name in EDITED}


@pytest.mark.parametrize(("step", "error"), [("fsync", errno.ENOSPC), ("replace", errno.EIO)])
def test_a_failure_at_any_step_changes_nothing(out, monkeypatch, step, error):
    before, real = contents(out), getattr(os, step)
    # Three tables, each flushed and renamed once.
    for failing in range(3):

        def fail(*arguments, calls=count(), failing=failing):  # noqa: B008
            if next(calls) == failing:
                raise OSError(error, os.strerror(error))
            return real(*arguments)

        monkeypatch.setattr(os, step, fail)
        said = cli("d2", "export", "--sample", "-o", out, "--force", status=1).stderr
        assert os.strerror(error) in said and "No table was changed" in said
        assert contents(out) == before


def test_a_killed_export_leaves_whole_tables_and_the_next_finishes(out):
    assert subprocess.run([sys.executable, "-c", DIES_AT_A_TABLE, out]).returncode == 9
    assert [(out / name).read_bytes() for name in EDITED] == [(SAMPLE / "Armor.txt").read_bytes(), b"by hand"]
    cli("d2", "export", "--sample", "-o", out, "--force")
    assert {name: data for name, data in contents(out).items() if name.endswith(".txt")} == contents(SAMPLE)


def test_it_replaces_only_its_own_earlier_output(out, tmp_path_factory):
    before = contents(out)
    assert "--force" in cli("d2", "export", "--sample", "-o", out, status=1).stderr
    assert contents(out) == before
    cli("d2", "export", "--sample", "-o", out, "--force")
    mod = edit(tmp_path_factory.mktemp("mod"), "Misc", "Key", level=9)
    cli("d2", "export", "--sample", "--tables", mod, "-o", out)
    assert (out / "Misc.txt").read_bytes() == (mod / "Misc.txt").read_bytes()


def test_it_follows_no_link_out_of_the_folder(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "notes").write_bytes(b"mine")
    (tmp_path / "out/Misc.txt").symlink_to(tmp_path / "notes")
    cli("d2", "export", "--sample", "-o", tmp_path / "out", "--force", status=1)
    assert (tmp_path / "notes").read_bytes() == b"mine"


def test_a_file_name_is_no_folder(tmp_path):
    assert "folder" in cli("d2", "export", "--sample", "-o", tmp_path / "Misc.txt", status=1).stderr
    assert contents(tmp_path) == {}
