"""Every writer saves through `write_atomic`."""

import os
import subprocess
import sys
import threading

import pytest

from modwright import Refusal
from modwright.files import recover_saves, replace_files, write_atomic

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and named pipes")
SAVE = """
import os, sys
from modwright import Refusal
from modwright.files import write_atomic
def die(*_): os._exit(9)
def half(stream): stream.write(b"ne"), stream.flush(), die()
path = sys.argv[1]
try:
    {}
except Refusal as refusal:
    sys.exit(str(refusal))
"""


def save(statement, path):
    path.write_text("old", "utf-8")
    return subprocess.run(
        [sys.executable, "-c", SAVE.format(statement), path], capture_output=True, text=True
    )


@pytest.mark.parametrize("statement", ["write_atomic(path, half)", "write_atomic(path, 'new', verify=die)"])
def test_a_killed_save_leaves_the_old_file_and_only_hidden_litter(tmp_path, statement):
    path = tmp_path / "items.toml"
    assert save(statement, path).returncode == 9
    assert path.read_text("utf-8") == "old"
    assert [each for each in tmp_path.iterdir() if not each.name.startswith(".")] == [path]
    write_atomic(path, "new")
    assert path.read_text("utf-8") == "new"
    # A fresh one may be another program's save in progress.
    (litter,) = tmp_path.glob(".*")
    os.utime(litter, (0, 0))
    write_atomic(path, "newer")
    assert list(tmp_path.iterdir()) == [path]


@posix
def test_a_full_disk_is_named_and_leaves_nothing(tmp_path):
    path = tmp_path / "items.toml"
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9))"
    done = save(f"{limit}; write_atomic(path, 'x' * 99)", path)
    assert done.stderr == f"cannot write {path}: File too large\n"
    assert (path.read_text("utf-8"), list(tmp_path.iterdir())) == ("old", [path])


def test_a_backup_never_takes_the_name_of_another_target(tmp_path):
    (tmp_path / "a").write_text("old", "utf-8")
    replace_files({tmp_path / "a": "new", tmp_path / "a.bak": "mine"}, keep_backups=False)
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == {
        "a": "new",
        "a.bak": "mine",
    }


@posix
def test_a_pipe_or_device_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(Refusal, match="not an ordinary file"):
        write_atomic(pipe, "x")
    assert pipe.is_fifo()


def test_a_file_that_is_open_for_a_moment_is_replaced(tmp_path):
    write_atomic(path := tmp_path / "table", "old")
    with path.open("rb") as reader:
        closing = threading.Timer(0.2, reader.close)
        closing.start()
        write_atomic(path, "new")
        closing.join()
    assert path.read_bytes() == b"new"


def test_a_file_that_stays_open_is_replaced_or_on_windows_named(tmp_path):
    paths = [tmp_path / "a", tmp_path / "b"]
    replace_files(dict.fromkeys(paths, "old"))
    with paths[1].open("rb"):
        if os.name == "nt":
            with pytest.raises(Refusal, match=r"b: .*has it open"):
                replace_files(dict.fromkeys(paths, "new"))
        else:
            replace_files(dict.fromkeys(paths, "new"))
    recover_saves(tmp_path)
    assert {path.read_bytes() for path in paths} == {b"old" if os.name == "nt" else b"new"}
    assert list(tmp_path.glob(".*")) == []
