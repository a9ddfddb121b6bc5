"""The examples on the loot and Diablo II pages run, and print what the pages show."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from d2_tables import SAMPLE
from kit import REPOSITORY, cli


@pytest.mark.parametrize("page", ["loot.md", "diablo2.md"])
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(REPOSITORY / "mods" / "barrow_loot", "mods/barrow_loot")
    shutil.copytree(SAMPLE, "coast/excel")
    blocks = re.findall(r"```(\w+)\n(.*?)```", (REPOSITORY / "docs" / page).read_text("utf-8"), re.DOTALL)
    assert {language for language, _ in blocks} == {"toml", "console", "python"}
    for language, text in blocks:
        if language == "toml":
            file = Path(text.partition("\n")[0].removeprefix("# "))
            file.parent.mkdir(exist_ok=True)
            file.write_text(text, "utf-8")
        elif language == "python":
            exec(text, {})
        else:
            for command, shown in re.findall(r"^\$ modwright (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE):
                assert cli(*shlex.split(command)).stdout.startswith(
                    shown.removesuffix("...\n").removesuffix(" ")
                )
