"""The manual's examples, run in order in a scratch folder."""

import re
import shlex
import shutil

import pytest

import modwright
from drops_support import write
from kit import REPOSITORY, cli, write_mod


@pytest.mark.parametrize("page", ["drops.md", "drop-files.md", "drop-api.md"])
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(REPOSITORY / "mods/ogre_drops", tmp_path / "mods/ogre_drops")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```(\w+)\n(.*?)```", (REPOSITORY / "docs" / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    for language, block in blocks:
        if language == "python":
            exec(block, {})
        elif language == "toml" and block.startswith("# "):
            write(tmp_path, {block.splitlines()[0][2:]: block})
        elif language == "toml":
            assert modwright.load([write_mod(tmp_path, "example", block)]).diagnostics == ()
        else:
            for command, *shown in map(str.splitlines, block.split("$ modwright ")[1:]):
                printed = cli(*shlex.split(command)).stdout.splitlines()
                assert [line for line in shown if line != "..." and line not in printed] == []
