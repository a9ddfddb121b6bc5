"""No command replaces a file that is not its own, is read-only, or is being edited."""

import shlex
import subprocess
import sys
import threading

import pytest

from drops_support import tree, writable_copy, write
from kit import cli, cli_json, write_mod
from modwright import Refusal
from modwright_drops import Change, Filter

TABLE = "etc/independent_drop.etc"
EDITS = [
    "set --index 0 --cap 5",
    "add --monster 1 --item 2 --rate 3",
    "copy --index 0",
    "remove --index 0",
    "convert --index 0 --to inline",
    "set-list --list 1 --add 9=9",
    "set-list --index 3 --add 9=9",
    "set-balance --remove 5001",
    "add-list --entry 1=1",
    "apply --mods marsh --mods more",
]


@pytest.fixture
def drops(tmp_path, export, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rule = "[drop_rule.x]\nsource = 9\nitem = 9\nrates = [1, 1, 1, 1, 1]"
    write_mod(tmp_path, "more", rule, '[depends]\nmarsh = "*"')

    def run(line, source, *flags, status=0):
        command, *arguments = shlex.split(line)
        return cli("drops", command, source, *arguments, *flags, status=status)

    return run


@pytest.mark.parametrize("line", EDITS)
@pytest.mark.parametrize("holds", ["a manifest", "another drop table"])
def test_an_output_replaces_only_its_own(drops, export, archive, tmp_path, line, holds):
    text = 'id = "mine"' if holds == "a manifest" else (export / TABLE).read_text("ascii") + "// mine"
    write(tmp_path, {"mod.toml": text, f"out/{TABLE}": text, "out.pvf": text})
    outputs = [(export, "out/"), (archive, "out.pvf")] + [(export, "mod.toml")] * ("add-list" not in line)
    for source, output in outputs:
        before = tree(tmp_path)
        assert "--force" in drops(line, source, "-o", output, status=1).stderr
        assert tree(tmp_path) == before
        drops(line, source, "-o", output, "--force")
        drops(line, source, "-o", output)


def test_an_earlier_output_is_replaced_until_someone_edits_it(drops, export, archive):
    for source, output in [(export, "out/"), (export, "out.etc"), (archive, "out.pvf")]:
        drops("set --index 0 --cap 5", source, "-o", output)
        drops("set --index 0 --cap 6", source, "-o", output)
        drops("set --index 1 --cap 7", output)
        drops("set --index 0 --cap 8", source, "-o", output, status=1)
        assert [record["cap"] for record in cli_json("drops", "list", output)["records"][:2]] == [6, 7]


def test_a_list_never_replaces_a_table(drops, export):
    drops("set --index 0 --cap 5", export, "-o", "out.etc")
    drops("set-list --list 1 --add 9=9", export, "-o", "out.etc", status=1)
    drops("set-list --list 1 --add 9=9", export, "-o", export / TABLE, "--force", status=1)


def test_export_fills_a_used_folder_only_by_force(drops, export, tmp_path):
    write(tmp_path, {"server/mod.toml": "mine"})
    drops("export", export, "-o", "server", status=1)
    drops("export", export, "-o", "server", "--force")
    assert (tmp_path / "server/mod.toml.bak").read_text("ascii") == "mine"


@pytest.mark.parametrize(("line", "link"), [(EDITS[0], "out/etc"), ("export", "out/export")])
def test_a_link_below_an_output_folder_is_not_followed(drops, export, tmp_path, line, link):
    (tmp_path / "out").mkdir()
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / link).symlink_to(tmp_path / "elsewhere")
    drops(line, export, "-o", "out", "--force", status=1)
    assert tree(tmp_path / "elsewhere") == {}


@pytest.mark.parametrize("line", EDITS)
def test_read_only_files_stay(drops, export, archive, tmp_path, line):
    game = writable_copy(export, tmp_path / "game")
    for file in [archive, *game.rglob("*.etc"), *game.rglob("*.lst")]:
        file.chmod(0o444)
    before = tree(tmp_path)
    for source in (game, archive):
        assert "read-only" in drops(line, source, status=1).stderr
    assert "read-only" in drops(line, export, "-o", "game/", "--force", status=1).stderr
    assert tree(tmp_path) == before


@pytest.mark.parametrize("source", ["export", "archive"])
def test_edits_at_once_all_count(request, source):
    path = request.getfixturevalue(source)
    spellings = [path, path / TABLE, path / "etc"] if path.is_dir() else [path] * 3
    command = [sys.executable, "-m", "modwright", "drops", "set"]
    edits = [
        subprocess.Popen([*command, spelling, "--index", str(index), "--cap", "9"], stdout=subprocess.DEVNULL)
        for index, spelling in enumerate(spellings)
    ]
    assert [edit.wait() for edit in edits] == [0, 0, 0]
    assert [record["cap"] for record in cli_json("drops", "list", path)["records"][:3]] == [9, 9, 9]


@pytest.mark.parametrize("source", ["export", "archive"])
def test_of_two_drafts_saved_at_once_one_is_refused(request, open_editor, monkeypatch, source):
    path = request.getfixturevalue(source)
    first, second = open_editor(path), open_editor(path)
    first.update(Filter(indexes=[0]), Change(cap=9))
    second.update(Filter(indexes=[1]), Change(cap=9))
    refusals = []

    def save_second():
        try:
            second.save()
        except Refusal as refusal:
            refusals.append(refusal.findings[0].variant)

    # The second save starts when the first has checked the disk and is about to rename.
    rival, replace = threading.Thread(target=save_second), type(path).replace

    def interrupted(self, target):
        if rival.ident is None:
            rival.start()
            rival.join(0.3)
        return replace(self, target)

    monkeypatch.setattr(type(path), "replace", interrupted)
    first.save()
    rival.join()
    assert refusals == ["drop-file-changed"]
    assert open_editor(path).records()[0].cap == 9
