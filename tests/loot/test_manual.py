"""The examples on the loot and Diablo II pages run, and print what the pages show."""

import pytest

from manual import run_examples


@pytest.mark.parametrize("page", ["loot.md", "diablo2.md", "diablo2-resurrected.md"])
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_examples(page, succeed=True)
