"""What a writer refuses, and the lock that editors hold."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from modwright import Refusal
from modwright.files import edit_lock, guard_inside, guard_output, replace_files, write_atomic


def is_report(path):
    return "report" in json.loads(path.read_bytes())


@pytest.mark.parametrize("content", [None, b"", b'{"report": 1}'])
def test_output_may_be_absent_empty_or_the_commands_own(tmp_path, content):
    if content is not None:
        (tmp_path / "out").write_bytes(content)
    assert guard_output(tmp_path / "out", is_report) is None


@pytest.mark.parametrize("content", [b'{"name": "app"}', b"\xff\xfe\x00", b"[" * 100_000], ids=len)
def test_a_foreign_file_needs_force(tmp_path, content):
    (tmp_path / "out").write_bytes(content)
    with pytest.raises(Refusal, match="--force"):
        guard_output(tmp_path / "out", is_report)
    guard_output(tmp_path / "out", is_report, force=True)


@pytest.mark.parametrize(
    "write",
    [
        lambda path: write_atomic(path, "new"),
        lambda path: replace_files({path.with_name("first"): "new", path: "new"}),
        lambda path: guard_output(path, bool, force=True),
    ],
)
def test_a_read_only_file_is_refused(tmp_path, write):
    path = tmp_path / "table"
    path.write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(Refusal, match="read-only"):
        write(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


@pytest.mark.parametrize("link", ["dist", "dist/out"])
def test_a_link_may_not_leave_the_folder(tmp_path, link):
    folder = tmp_path / "mod"
    (folder / link).parent.mkdir(parents=True)
    (folder / link).symlink_to(tmp_path / "elsewhere")
    with pytest.raises(Refusal, match="out of the folder"):
        guard_inside(folder / "dist/out", folder)
    guard_inside(folder / "dist/out", tmp_path)


COUNT = """
import pathlib, sys
from modwright.files import edit_lock, write_atomic
path = pathlib.Path(sys.argv[1])
for _ in range(50):
    with edit_lock(path), edit_lock(path):
        write_atomic(path, str(int(path.read_bytes()) + 1))
"""


def test_no_edit_is_lost_and_no_lock_file_stays(tmp_path):
    path = tmp_path / "count"
    path.write_bytes(b"0")
    editors = [subprocess.Popen([sys.executable, "-c", COUNT, path]) for _ in range(4)]
    assert [editor.wait() for editor in editors] == [0] * 4
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"200", [path])


def test_another_thread_waits_and_then_names_the_file(tmp_path):
    def edit():
        with edit_lock(tmp_path / "table", timeout=0.05):
            pass

    with (
        edit_lock(tmp_path / "table"),
        ThreadPoolExecutor() as pool,
        pytest.raises(Refusal, match="table is"),
    ):
        pool.submit(edit).result()
