"""Every catalogue in the repository says the same things in English and in Chinese."""

import re
import tomllib
from string import Formatter

import pytest

from kit import REPOSITORY

FOLDERS = sorted(
    {
        file.parent
        for top in ("framework", "plugins", "examples")
        for file in (REPOSITORY / top).glob("**/messages/*.toml")
        if "build" not in file.relative_to(REPOSITORY).parts
    }
)
pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)


def flat(table, prefix=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flat(value, f"{prefix}{key}.")
        elif key != "severity" or prefix.startswith("text."):
            yield prefix + key, value


def read(folder, lang):
    return dict(flat(tomllib.loads((folder / f"{lang}.toml").read_text("utf-8"))))


def placeholders(texts):
    # An explanation is shown as it stands, so its braces are only braces.
    formatted = {
        key: text for key, text in texts.items() if not key.endswith(".explain") or key.startswith("text.")
    }
    return {
        key: {name for _, name, _, _ in Formatter().parse(text)} - {None} for key, text in formatted.items()
    }


def test_same_keys_and_placeholders(folder):
    english, chinese = read(folder, "en"), read(folder, "zh-CN")
    assert english.keys() == chinese.keys()
    assert placeholders(english) == placeholders(chinese)


def test_every_code_is_explained_and_really_translated(folder):
    tables = tomllib.loads((folder / "en.toml").read_text("utf-8"))
    chinese = read(folder, "zh-CN")
    codes = [code for code, table in tables.items() if code != "text" and "severity" in table]
    assert [code for code in codes if not re.search("[一-鿿]", chinese.get(f"{code}.explain", ""))] == []
    sentences = {
        key: re.sub(r"`.*?`|\{.*?}", "", text) for key, text in chinese.items() if not key.startswith("text.")
    }
    assert [key for key, text in sentences.items() if re.search("[a-z] [a-z]", text) and text.isascii()] == []
