"""A save that fails, or is cut off, at each of its steps."""

import itertools
import os
from functools import partial

import pytest

from drops_support import tree, writable_copy, write
from dying import dies
from kit import cli, write_mod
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


def killed_at(step, *arguments):
    """Run a command that dies, with no clean-up, before one of its renames. Returns whether it died."""
    return dies(partial(cli, "drops", *arguments), step, ["replace"])


MOD = """
[[patch]]
kind = "drop_list"
id = "marsh:list-1"
append = { list = [{ item = 7 }] }
[drop_list.mine]
list = [{ item = 6 }]
[drop_rule.new]
source = 104
mode = "shared"
lists = ["mine"]
rates = [1, 2, 3, 4, 5]
"""


def visible(root):
    return {
        name: data for name, data in tree(root).items() if name.endswith((".etc", ".lst", ".applied.json"))
    }


@pytest.mark.parametrize("named", ["", "etc/independent_drop.etc"])
def test_the_command_after_a_kill_finishes_or_undoes_the_save_and_says_so(export, tmp_path, named):
    mods = ["--mods", export.parent, "--mods", write_mod(tmp_path, "m", MOD, '[depends]\nmarsh = "*"')]
    old, whole = visible(export), writable_copy(export, tmp_path / "whole")
    cli("drops", "apply", whole, *mods)
    half_saved = 0
    for step in itertools.count():
        game = writable_copy(export, tmp_path / f"game{step}")
        if not killed_at(step, "apply", game, *mods):
            break
        left = visible(game)
        said = cli("drops", "list", game / named).stderr
        assert visible(game) in (old, visible(whole))
        if left not in (old, visible(whole)):
            half_saved += 1
            assert "independent_drop.etc" in said
        cli("drops", "apply", game, *mods)
        assert visible(game) == visible(whole)
    assert half_saved == 4


def test_a_failed_export_leaves_no_folder(archive, tmp_path, monkeypatch):
    at_call(monkeypatch, "fsync", 2, full_disk)
    assert "No space" in cli("drops", "export", archive, "-o", tmp_path / "full/mod", status=1).stderr
    assert not (tmp_path / "full").exists()


@pytest.mark.parametrize("step", [0, 2, 5, 7])
def test_a_killed_export_is_no_mod_and_can_be_run_again(archive, tmp_path, step):
    export = ("export", archive, "--id", "server", "-o")
    cli("drops", *export, tmp_path / "whole")
    assert killed_at(step, *export, tmp_path / "killed")
    assert not (tmp_path / "killed/mod.toml").exists()
    cli("drops", *export, tmp_path / "killed")
    assert tree(tmp_path / "killed").items() >= tree(tmp_path / "whole").items()


@pytest.mark.parametrize("name", ["notes.txt", "mod.toml"])
def test_a_folder_with_anything_else_in_it_is_left_alone(tmp_path, name):
    write(tmp_path, {name: "mine"})
    with pytest.raises(Refusal, match="not empty"):
        copy_sample(tmp_path)
    assert tree(tmp_path) == {name: b"mine"}
