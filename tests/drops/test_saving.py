"""A save that fails, or is cut off, at each of its steps."""

import itertools
import os
import shutil

import pytest

from drops_support import tree, write
from kit import cli
from modwright import Refusal
from modwright_drops import Filter, copy_sample


def three_files(editor):
    editor.convert(Filter(indexes=[3]), "shared")
    editor.set_shared_list(1, [(1, 2)])
    return editor


def at_call(monkeypatch, function, number, action):
    calls, real = itertools.count(), getattr(os, function)

    def counted(*arguments):
        if next(calls) == number:
            action()
        return real(*arguments)

    monkeypatch.setattr(os, function, counted)


def full_disk():
    raise OSError(28, "No space left on device")


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("step", range(4))
@pytest.mark.parametrize(
    ("function", "fault", "links"),
    [("fsync", full_disk, True), ("fsync", full_disk, False), ("replace", interrupt, True)],
)
def test_a_failed_save_puts_every_file_back(editor, export, monkeypatch, step, function, fault, links):
    before = tree(export)
    three_files(editor)
    with monkeypatch.context() as patch, pytest.raises((Refusal, KeyboardInterrupt)):
        if not links:
            patch.setattr(os, "link", lambda *_: full_disk())
        at_call(patch, function, step, fault)
        editor.save()
    assert tree(export) == before
    assert len(editor.save().files) == 4


@pytest.mark.parametrize("step", range(4))
def test_what_a_kill_leaves_loads_and_takes_the_edit_again(
    editor, export, tmp_path, open_editor, monkeypatch, step
):
    records = editor.records()
    at_call(monkeypatch, "replace", step, lambda: shutil.copytree(export, tmp_path / "killed"))
    three_files(editor).save()
    killed = open_editor(tmp_path / "killed")
    assert (killed.findings(), killed.records()) == ([], records)
    three_files(killed).save()
    assert killed.shared_lists()[killed.records()[3].lists[0]].entries == records[3].entries


def test_a_failed_export_leaves_no_folder_and_a_killed_one_is_finished(archive, tmp_path, monkeypatch):
    def export(name, status=0):
        return cli("drops", "export", archive, "--id", "server", "-o", tmp_path / name, status=status)

    # The first four writes go to a scratch folder.
    with monkeypatch.context() as patch:
        at_call(patch, "fsync", 6, full_disk)
        assert "No space" in export("full/mod", status=1).stderr
    assert not (tmp_path / "full").exists()
    at_call(monkeypatch, "replace", 14, lambda: shutil.copytree(tmp_path / "whole", tmp_path / "killed"))
    export("whole")
    assert not (tmp_path / "killed/mod.toml").exists()
    export("killed")
    assert tree(tmp_path / "killed").items() >= tree(tmp_path / "whole").items()


@pytest.mark.parametrize("name", ["notes.txt", "mod.toml"])
def test_a_folder_with_anything_else_in_it_is_left_alone(tmp_path, name):
    write(tmp_path, {name: "mine"})
    with pytest.raises(Refusal, match="not empty"):
        copy_sample(tmp_path)
    assert tree(tmp_path) == {name: b"mine"}
