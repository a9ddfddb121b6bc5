"""Nothing typed can crash the server or hang it."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kit import REPOSITORY
from lsp_replay import PROJECTS, ask_everything, copy_project, replay
from modwright_lsp.outline import Outline, as_tree

ODD = [
    "x = " + "[" * 5000 + "‸",
    "x = " + "{a=" * 5000 + "‸",
    "a." * 5000 + "‸",
    '[relic.a]\nrules = [{ when = "' + "(" * 5000 + '‸" }]',
    '[relic.a]\nrules = [{ when = "' + "\\u0041" * 2000 + '‸" }]',
    '[card.a]\nname = "\\‸',
    '[card.a]\nname = """\\\n‸',
    "[card.a]\rcost = 1\r‸\0",
    "[card.a]\ncost = " + "9" * 5000 + "‸",
    '[card.a]\nextends = "a‸"',
    '[card.a]\nextends = "::‸"',
    '[card.""]\n"‸" = 1',
    "[[card]]\n[[card.a]]\n‸",
    "patch = 3\n[patch.a.set]\n‸",
    '[[patch]]\nkind = "relic"\nid = "shell"\nset = "‸"',
    '[[patch]]\nkind = "relic"\nid = "shell"\nset = ["‸"]',
    '[[patch]]\nkind = "relic"\nid = "shell"\nset = { "rules[007].do[=].[‸" = 1 }',
    '[[patch]]\nkind = "relic"\nid = "shell"\nunset = [{ a = "‸" }]',
    '[[patch]]\nkind = "relic"\nid = "sh‸ell"\ndisable = true',
    "[relic.‸a]\nrules = 3\ncounters = [1]",
    '[relic.a]\ncounters = 1\nrules = [{ on = 1, when = "self.‸", do = 2 }]',
]


@pytest.mark.parametrize("project", PROJECTS)
def test_a_sample_of_the_keystrokes_of_the_bundled_mods(editor, tmp_path, project):
    checked, _ = replay(editor, copy_project(project, tmp_path / "copy"), every=499)
    assert checked > 30


@pytest.mark.parametrize("name", ["new.toml", "tests/a.toml", "mod.toml", "../../base/game.toml"])
def test_odd_texts_in_each_sort_of_file(editor, game, name):
    file = (game.mine.parent / name).resolve()
    for text in ODD:
        ask_everything(editor, file, text)
    editor.close()
    assert editor.offers(game.new, '[relic.a]\nrarity = "‸"') == ["common", "rare"]


def test_the_outline_of_a_sound_file_is_what_a_toml_parser_reads():
    files = [*(REPOSITORY / "mods").rglob("*.toml"), *(REPOSITORY / "examples/caravan/base").rglob("*.toml")]
    for file in files:
        text = file.read_text("utf-8")
        assert Outline.of(text).tree == as_tree(tomllib.loads(text, parse_float=str)), file


@given(st.lists(st.sampled_from([*"[]{}=,.\"'#\\\n a1潮", '"""', "'''", "[[", "\\u00"])).map("".join))
def test_the_tokens_of_any_text_lie_within_it_in_order(text):
    edges = [edge for token in Outline.of(text).tokens for edge in (token.start, token.end)]
    assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)
