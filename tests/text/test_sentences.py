"""Each form of the language gets the sentence that was written for it beforehand."""

import tomllib
from pathlib import Path

import pytest
import tomlkit

from text_kit import load_base, texts

CASES = tomllib.loads((Path(__file__).parent / "sentences.toml").read_text("utf-8"))


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    relics = {}
    for name, case in CASES.items():
        relics[name] = {key: value for key, value in case.items() if key not in ("en", "zh")}
    return load_base(tmp_path_factory.mktemp("game"), tomlkit.dumps({"relic": relics}))


@pytest.mark.parametrize("name", CASES)
def test_sentence(content, name):
    assert texts(content, name) == (CASES[name]["en"], CASES[name]["zh"])


def test_any_chinese_tag_gets_chinese_and_any_other_english(content):
    assert content.text("relic", "modifier", "desc", "zh_TW") == CASES["modifier"]["zh"]
    assert content.text("relic", "modifier", "desc", "fr") == CASES["modifier"]["en"]


def test_braces_in_a_name_stay_text(tmp_path):
    relic = """
        card.odd.name = "{amount} {0} {"
        relic.bag.rules = [{ on = "hurt", do = [{ effect = "add_card", card = "odd" }] }]
    """
    assert (
        texts(load_base(tmp_path, relic), "bag")[0]
        == "Whenever you lose HP, add {amount} {0} { to your hand."
    )
