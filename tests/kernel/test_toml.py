import tomllib

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from kit import diagnostics, only, write_mod
from modwright import Refusal
from modwright._toml.spans import scan
from modwright.files import read_toml


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ('name = "中文" x', 13, "not valid TOML"),
        ("name = “灯”", 8, "curly"),
        ('a = { b = "中"，c = 2 }', 14, "full-width"),
        ("tier =\u00a01", 7, "U+00A0"),
        ("tier =\u30001", 7, "U+3000"),
        ("```toml", 1, "Markdown"),
        ("a = 1\rb = 2", 7, "carriage return alone"),
        ("url = https://example.invalid/x", 7, "no quotes"),
        ("text = 你好，世界", 8, "no quotes"),
        ("on = true // 注释", 11, "starts with #"),
        ("// 注释", 1, "starts with #"),
        ('name: "a"', 5, "colon"),
        ("tier = common", 8, "no quotes"),
        ('path = "C:\\mods"', 12, "backslash"),
        ('desc = "灯"', 1, "twice"),
        ("[treasure.灯]", 11, "bare key"),
    ],
)
def test_syntax_errors_name_their_cause_at_the_right_character(tmp_path, text, column, words):
    found = only(diagnostics(write_mod(tmp_path, "pack", f'desc = "很多很多中文"\n{text}\n# 后面\n')))
    assert (found.code, found.line, found.column) == ("syntax-error", 2, column)
    assert words in found.message


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * 200_000 + "]" * 200_000,
        "a = " + "{a=" * 200_000,
        "a" + ".a" * 1_000_000 + " = 1",
        "[" + '"a".' * 1_000_000 + "a]",
        "a = " + '["]",' * 200_000 + "]" * 200_000,
        "a = " + "[ # ]\n" * 200_000 + "]" * 200_000,
        "a = " + "[}" * 200_000,
        "a = x'''\nb = " + "[" * 200_000 + "]" * 200_000 + "\n'''",
        'a = x"""\nb = ' + "{b=" * 200_000 + "1" + "}" * 200_000,
        "# x\rb = " + "[" * 200_000 + "]" * 200_000,
    ],
    ids=range(10),
)
def test_deep_nesting_is_refused_before_it_can_crash_the_parser(text):
    with pytest.raises(Refusal) as refusal:
        read_toml(text.encode(), "deep.toml")
    assert refusal.value.findings[0].code in ("limit-exceeded", "syntax-error")


def test_brackets_and_dots_in_text_are_not_nesting():
    text = f'a = "{"[" * 99}"\nb = """{"." * 99}"""  # {"{" * 99}\nc = [{"1.5, " * 99}]'
    assert read_toml(text.encode(), "x.toml")[1] == tomllib.loads(text)


@pytest.mark.parametrize(
    "text", ["a = 0000-01-01", "a = " + "9" * 5000, "a = 0x" + "f_" * 5000 + "f"], ids=range(3)
)
def test_values_that_python_cannot_hold(tmp_path, text):
    assert only(diagnostics(write_mod(tmp_path, "pack", text))).code == "syntax-error"


words = st.text("ab_-. 中\"'#=[]{},\\\n", max_size=5)
scalars = words | st.integers() | st.booleans() | st.floats(allow_nan=False) | st.datetimes()
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3)
)


def leaves(data, path=()):
    if isinstance(data, dict | list):
        for step, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, (*path, step))
    else:
        yield path, data


@given(st.dictionaries(words, values, max_size=4))
@settings(max_examples=150)
def test_every_value_is_found_where_it_was_written(document):
    text = tomlkit.dumps(document)
    spans = scan(text)
    for path, value in leaves(tomllib.loads(text)):
        start, end = spans[path].value
        assert tomllib.loads(f"v = {text[start:end]}")["v"] == value


@given(
    st.lists(
        st.sampled_from([*"ab1.=,[]{}\"'# \t\n\r\\", '"""', "'''", "[[", "]]", "a = ", "1979-05-27 07:32"])
    )
)
@settings(max_examples=400)
def test_any_text_is_refused_or_can_be_located(pieces):
    try:
        file, data = read_toml("".join(pieces).encode(), "x.toml")
    except Refusal as refusal:
        assert refusal.diagnostics()[0].file == "x.toml"
    else:
        assert all(path in scan(file.text) for path, _ in leaves(data))


def test_tables_below_an_array_of_tables_belong_to_its_last_element():
    file, _ = read_toml(b"[[a]]\n[[a.b]]\nx = 1\n[[a]]\n[ a . c ]\ny = { z = [\n  0, # c\n  7, ] }", "x.toml")
    assert file.toml("a", 0, "b", 0, "x").locate() == (3, 5, 1)
    assert file.toml("a", 1, "c", "y", "z", 1).locate() == (8, 3, 1)
    assert file.toml("a", 1, "absent").locate() == (4, 1, 5)
