import pytest

from manual import run_examples


@pytest.mark.parametrize("page", ["balance.md", "balance-games.md"])
def test_the_examples_do_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_examples(page)
