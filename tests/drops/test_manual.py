"""The manual's examples, run in order in a scratch folder."""

import shutil

import pytest

from kit import REPOSITORY
from manual import blocks, run_examples


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(REPOSITORY / "mods/ogre_drops", tmp_path / "mods/ogre_drops")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["drops.md", "drop-files.md", "drop-mods.md"])
def test_examples(page):
    assert run_examples(page, succeed=True)


def test_each_program_runs_by_itself():
    programs = blocks("drop-api.md")
    assert {language for language, _ in programs} == {"python"}
    for _, program in programs:
        exec(program, {})
