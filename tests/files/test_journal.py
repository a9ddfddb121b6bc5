"""A save of several files that is killed is finished or undone by whatever comes next."""

import os
import shutil
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from dying import dies
from kit import cli
from modwright import Refusal
from modwright.files import recover_saves, replace_files, write_atomic

OLD = {"mod.toml": 'id = "m"\nversion = "1.0.0"\n', "deep/a.toml": "# old"}
NEW = {"mod.toml": 'id = "m"\nversion = "2.0.0"\n', "deep/a.toml": "# new", "deep/b.toml": "# added"}


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in found}


def killed(action, step):
    """Run the action in a process that dies before its Nth rename or removal. False if it never does."""
    return dies(action, step, ["replace", "unlink"])


def killed_save(folder, step, keep_backups=False):
    replace_files({folder / name: text for name, text in OLD.items()})
    new = {folder / name: text for name, text in NEW.items()}
    return killed(partial(replace_files, new, keep_backups=keep_backups), step)


def half_saved(folder):
    killed_save(folder, 3)
    assert files(folder) == {**OLD, "mod.toml": NEW["mod.toml"]}
    return folder


@pytest.mark.parametrize("keep_backups", [False, True])
@pytest.mark.parametrize("start", [".", "deep/a.toml"])
def test_a_kill_at_any_step_ends_all_old_or_all_new(tmp_path, keep_backups, start):
    new = NEW | ({f"{name}.bak": text for name, text in OLD.items()} if keep_backups else {})
    outcomes = set()
    for step in count():
        folder = tmp_path / str(step)
        if not killed_save(folder, step, keep_backups):
            break
        said = " ".join(map(str, recover_saves(folder / start)))
        assert files(folder) in (OLD, new)
        if said:
            outcomes.add(files(folder) == OLD)
            assert ("undone" if files(folder) == OLD else "finished") in said
            assert list(folder.rglob(".*")) == []
    assert outcomes == {True, False}


def test_a_killed_recovery_is_recovered(tmp_path):
    for step in count():
        folder = half_saved(tmp_path / str(step))
        was_killed = killed(partial(recover_saves, folder), step)
        recover_saves(folder)
        assert files(folder) == OLD
        if not was_killed:
            break


@pytest.mark.parametrize("command", [("check",), ("list", "--mods")])
def test_the_next_command_undoes_it_and_says_so(tmp_path, command):
    assert "现已撤销" in cli(*command, str(half_saved(tmp_path)), "--lang", "zh-CN").stderr
    assert files(tmp_path) == OLD


def test_a_write_that_may_rest_on_the_half_saved_set_is_refused(tmp_path):
    with pytest.raises(Refusal, match="Run it again"):
        write_atomic(half_saved(tmp_path) / "deep/a.toml", "# later")
    assert files(tmp_path) == OLD


def test_an_edit_made_after_the_kill_is_kept(tmp_path):
    (half_saved(tmp_path) / "mod.toml").write_text("# by hand", "utf-8")
    assert "mod.toml.bak" in str(recover_saves(tmp_path)[-1])
    assert files(tmp_path) == {**OLD, "mod.toml.bak": "# by hand"}


def test_a_journal_that_came_with_a_checkout_changes_nothing(tmp_path):
    copy = shutil.copytree(half_saved(tmp_path / "theirs"), tmp_path / "copy", copy_function=shutil.copy)
    before = files(copy)
    assert "not followed" in str(recover_saves(copy)[0])
    assert files(copy) == before


def test_a_file_that_cannot_be_replaced_puts_the_others_back(tmp_path, monkeypatch):
    replace_files({tmp_path / name: text for name, text in OLD.items()})
    replace = os.replace

    def in_use(source, target):
        if Path(target).name == "b.toml":
            raise PermissionError(13, "in use")
        replace(source, target)

    monkeypatch.setattr(os, "replace", in_use)
    with pytest.raises(Refusal, match=r"b\.toml: in use"):
        replace_files({tmp_path / name: text for name, text in NEW.items()})
    assert (files(tmp_path), list(tmp_path.rglob(".*"))) == (OLD, [])
