"""The JSON of `modwright mods`."""

import shutil

from kit import cli_json, write_mod
from promises.pins import pin_json

SETTINGS = """
    setting.luck = { range = [1, 3], default = 1 }
    setting.mood = { words = ["calm"], default = "calm" }
    setting.hard = { bool = true, default = false }
"""


def test_mods(tmp_path):
    gems = write_mod(tmp_path, "gems", manifest="    authors = ['A']" + SETTINGS)
    write_mod(tmp_path / "mods", "crowns", manifest="depends = { gems = '*' }")
    archive = shutil.make_archive(tmp_path / "gems", "zip", gems)
    flags = ("--mods", tmp_path / "mods", "--mod-list", tmp_path / "list.toml")
    commands = [("add", archive), ("disable", "gems"), ("list",), ("enable", "gems")]
    for name, *arguments in [*commands, ("set", "gems", "luck", 2), ("remove", "gems")]:
        printed = cli_json("mods", name, *arguments, *flags)
        pin_json(f"mods {name}", printed, opaque=["mods[].diagnostics[]"])
