"""What the `drops` commands print."""

import shlex

import pytest

from drops_support import DIRECT, write, write_table
from kit import REPOSITORY, cli_json
from modwright_drops import copy_sample
from promises.pins import pin_json

GAME, ODD = "marsh/export", "odd"
OGRE = f"--mods {shlex.quote(str(REPOSITORY / 'mods/ogre_drops'))}"
KILLS = [
    f"{GAME} --monster 102",
    f"{ODD} --monster 1 --level 30 --party-level 40 --job 1",
    f"{OGRE} --monster ogre --job smith",
]
RUNS = {
    "list": [GAME, OGRE],
    "show": [GAME],
    "check": [ODD],
    "lists": [GAME, ODD],
    "balance": [GAME],
    "odds": KILLS,
    "simulate": [f"{kill} --kills 20" for kill in KILLS],
    "roll": [f"{kill} --kills 200" for kill in KILLS],
    "where": [f"{GAME} 6002", f"{ODD} 10 --level 30 --party-level 40 --job 1", f"{OGRE} ladle --job smith"],
    "sample": ["new"],
    "export": [f"{GAME} -o server"],
}
EDITS = {
    "set": "--index 0 --cap 9",
    "add": "--monster 1 --item 2 --rate 3",
    "copy": "--index 0",
    "remove": "--index 0",
    "convert": "--index 0 --to inline",
    "set-list": "--list 1 --add 1=1",
    "add-list": "--entry 1=1",
    "set-balance": "--entry 1=2,3",
}
RUNS |= {name: [f"{GAME} {edit} --dry-run", f"{GAME} {edit}"] for name, edit in EDITS.items()}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copy_sample("marsh")
    write_table(write(tmp_path / ODD, {"etc/independentdrop.lst": "1 `gone.etc`"}), DIRECT[:-1] + "5")


def drops(command, arguments):
    return cli_json("drops", command, *shlex.split(arguments))


@pytest.mark.parametrize("command", RUNS)
def test_command(command):
    pin_json(f"drops {command}", *(drops(command, run) for run in RUNS[command]), opaque=["diagnostics[]"])


def test_diff_and_apply():
    copy_sample("edited")
    for command, edit in {**EDITS, "remove": "--apc 101"}.items():
        drops(command, f"edited/export {edit}")
    # The values are a rule's own, whatever their type.
    pin_json("drops diff", drops("diff", f"{GAME} edited/export"), opaque=["changes[].old", "changes[].new"])
    drops("export", "edited/export --against marsh -o mine")
    applying = f"{GAME} --mods marsh --mods mine"
    runs = drops("apply", f"{applying} --dry-run"), drops("apply", applying)
    pin_json("drops apply", *runs, opaque=["diagnostics[]"])
