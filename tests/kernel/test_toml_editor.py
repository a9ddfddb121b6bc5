"""`TomlFile` and `TomlEdits`: an edit changes what it names, and nothing else."""

import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kit import tidy
from modwright import Refusal
from modwright.files import TomlEdits, TomlFile

ITEMS = tidy("""
    # The file.

    # About the flask.
    [item.flask]
    # Its tier.
    tier = 'common'  # for now

    # Its price.
    [item.flask.unlock]
    keystones = 1

    # First rule.
    [[item.flask.rules]]
    on = "a"
    when = [
      # Not early.
      { fact = "round", value = 5 },  # five
      # Not hurt.
      { fact = "hp", value = 9 }  # nine
    ]

    # Second rule.
    [[item.flask.rules]]
    on = "b"
    every = 2

    # About the jar.
    [item.jar]
    tier = "rare"
""")
FLASK, RULES = ("item", "flask"), ("item", "flask", "rules")
FIRST, SECOND = tomllib.loads(ITEMS)["item"]["flask"]["rules"]


def edit(text, at, value):
    return TomlFile(Path("a.toml"), None, text).with_value(at, value).text


def between(start, end):
    return ITEMS[ITEMS.index(start) : ITEMS.index(end)]


@pytest.mark.parametrize(
    ("at", "start", "end"),
    [
        (FLASK, "# About the flask", "# About the jar"),
        ((*FLASK, "tier"), "# Its tier", "\n# Its price"),
        ((*FLASK, "unlock"), "# Its price", "# First"),
        ((*RULES, 0), "# First", "# Second"),
        ((*RULES, 1), "# Second", "# About the jar"),
        (RULES, "# First", "# About the jar"),
        ((*RULES, 0, "when", 0), "  # Not early", "  # Not hurt"),
        ((*RULES, 0, "when", 1), "  # Not hurt", "]\n\n# Second"),
    ],
)
def test_what_is_removed_takes_its_own_comment_and_leaves_the_next(at, start, end):
    assert edit(ITEMS, at, None) == ITEMS.replace(between(start, end), "")


@pytest.mark.parametrize(
    ("at", "value", "after", "added"),
    [
        ((*FLASK, "name"), "瓶", "# for now\n", 'name = "瓶"\n'),
        ((*FLASK, "unlock", "runs"), 2, "keystones = 1\n", "runs = 2\n"),
        ((*RULES, 0, "every"), 3, "# nine\n]\n", "every = 3\n"),
        ((*RULES, 2), {"on": "c"}, "every = 2\n", '\n[[item.flask.rules]]\non = "c"\n'),
        (RULES, [FIRST, {"on": "c"}, SECOND], "# nine\n]\n", '\n[[item.flask.rules]]\non = "c"\n'),
        (RULES, [{"on": "c"}, FIRST, SECOND], "keystones = 1\n\n", '[[item.flask.rules]]\non = "c"\n\n'),
        ((*RULES, 0, "when", 0, "op"), ">", "value = 5", ', op = ">"'),
        (("item", "urn"), {"tier": "a"}, 'tier = "rare"\n', '\n[item.urn]\ntier = "a"\n'),
        (("patch", 0), {"id": "a"}, 'tier = "rare"\n', '\n[[patch]]\nid = "a"\n'),
        (("format",), 1, "# The file.\n\n", "format = 1\n\n"),
    ],
)
def test_nothing_is_added_between_a_comment_and_its_subject(at, value, after, added):
    assert edit(ITEMS, at, value) == ITEMS.replace(after, after + added)


def test_comments_follow_elements_that_move():
    first, second = between("# First", "# Second"), between("# Second", "# About the jar")
    assert edit(ITEMS, RULES, [SECOND, FIRST]) == ITEMS.replace(first + second, second + first)
    moved = '  # Not hurt.\n  { fact = "hp", value = 9 },  # nine\n'
    moved += '  # Not early.\n  { fact = "round", value = 5 }  # five\n]'
    assert moved in edit(ITEMS, (*RULES, 0, "when"), FIRST["when"][::-1])


def test_removing_one_element_and_editing_the_next_keeps_the_right_comment():
    expected = ITEMS.replace(between("# First", "# Second"), "").replace("every = 2", "every = 3")
    assert edit(ITEMS, RULES, [SECOND | {"every": 3}]) == expected


def test_a_comment_at_the_top_is_the_files():
    assert edit("#:schema x\n[a]\nb = 1\n\n[c]\n", ("a",), None) == "#:schema x\n\n[c]\n"


def test_keys_are_renamed_wherever_they_stand():
    file = TomlFile(Path("a.toml"), None, ITEMS).respelled({FLASK: "vial"}, {(*FLASK, "tier"): "fine"})
    assert file.text == ITEMS.replace("item.flask", "item.vial").replace("'common'", "'fine'")


@pytest.mark.parametrize(("at", "value"), [((*FLASK, "tier", "x"), 1), (("a",), [None]), (("a",), "\ud800")])
def test_what_toml_cannot_say_is_refused(at, value):
    with pytest.raises(Refusal, match="left alone"):
        edit(ITEMS, at, value)


def test_saving_keeps_notepads_bytes_and_refuses_a_changed_file(tmp_path):
    path, new = tmp_path / "a.toml", tmp_path / "sub" / "b.toml"
    path.write_bytes("a = 1 # 一\r\n".encode("utf-8-sig"))
    edits = TomlEdits()
    edits.put(path, ("b",), 2)
    edits.save()
    assert path.read_bytes() == "a = 1 # 一\r\nb = 2\r\n".encode("utf-8-sig")
    edits.put(new, ("c",), 3)
    with pytest.raises(Refusal, match=r"a\.toml was changed"):
        edits.save()
    assert list(tmp_path.iterdir()) == [path]


LAYOUTS = [
    ITEMS,
    "",
    "[item]\n# other\njar = { tier = 'b' } # other\nflask = { tier = 'a', unlock = { on = 1 } }\n",
    "item = { flask = { tier = 'a', unlock.on = 1, unlock.every = 2 } }\n# other\n",
    "item.flask.tier = 'a'\n# other\nitem.jar.tier = 'b'\nitem.flask.unlock.on = 1",
    "[item.flask]\ntier = '''\n[x]\n# y'''\n[item.flask.unlock]\non = 1\n\n# other\n[item.j]\n",
    "[item.flask.unlock]\non = 1\n# other\n[[patch]]\nid = 'a'\n[[item.flask.rules]]\n# other\n[[patch]]\n",
    "[item.flask]\r\nrules = [ { on = 0 }\r\n , { on = 1 } # b\r\n , { on = 2 } ]\n# other\n",
    "[item.flask]\nrules = [ # other\n]\nunlock = {}\n  tier = [1,2,]\n",
    "[[item.flask.rules]]\n[item.flask.rules.on]\na = 1\n[[item.flask.rules]]\non = 1\n# other\n[item.j]\n",
]
PLAIN = st.integers(0, 2) | st.booleans() | st.text(max_size=3) | st.lists(st.integers(0, 2), max_size=3)
TABLES = st.dictionaries(st.sampled_from(["keystones", "on", "every", "a b"]), PLAIN, min_size=1)
ENTRIES = st.fixed_dictionaries(
    {"tier": PLAIN},
    optional={"unlock": TABLES | PLAIN, "rules": st.lists(TABLES, min_size=1, max_size=3) | st.just(1)},
)


@pytest.mark.parametrize("layout", LAYOUTS, ids=range(len(LAYOUTS)))
@settings(max_examples=40)
@given(entries=st.lists(ENTRIES, min_size=1, max_size=3))
def test_any_entry_can_be_written_into_any_layout_and_removed(layout, entries):
    text, expected = layout, {"item": {}} | tomllib.loads(layout)
    for entry in entries:
        text = edit(text, FLASK, entry)
        expected["item"]["flask"] = entry
        assert tomllib.loads(text) == expected
    text = edit(text, FLASK, None)
    del expected["item"]["flask"]
    assert {"item": {}} | tomllib.loads(text) == expected
    others = r"# other\n|# other$|# About the jar|# The file"
    assert len(re.findall(others, text)) >= len(re.findall(others, layout)) - ("[ # other" in layout)
