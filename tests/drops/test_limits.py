"""Long input: what is refused, and what is worked through in pieces."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drops_support import DIRECT, SHARED, refusal_of, write, write_table
from kit import cli, diagnostics, write_mod
from modwright_drops import aligning
from modwright_drops.cli import odds

INDEX = "etc/independentdrop.lst"
LIST = "[list]" + " 1 1" * 1000 + " [/list]"


def test_a_file_past_32_mb(tmp_path, open_editor):
    with write_table(tmp_path).open("r+b") as stream:
        stream.truncate(32 * 2**20 + 1)
    assert "larger than 32 MB" in refusal_of(lambda: open_editor(tmp_path))[0].message


def test_an_index_cannot_multiply_one_file_past_8_mb(tmp_path, open_editor):
    index = " ".join(f"{number} `a.etc`" for number in range(99))
    write_table(write(tmp_path, {INDEX: index, "etc/a.etc": LIST + " " * 2**20}), DIRECT)
    [found] = refusal_of(open_editor(tmp_path).records)
    assert "pass 8 MB" in found.message


@pytest.mark.parametrize(("times", "codes"), [(2000, []), (2001, ["out-of-range"])])
def test_joined_lists_stop_at_two_million_entries(tmp_path, open_editor, plugins, times, codes):
    table = write_table(
        write(tmp_path, {INDEX: "1 `a.etc`", "etc/a.etc": LIST}), SHARED, "[list]", "1 " * times, "[/list]"
    )
    assert [found.code for found in open_editor(table).findings()] == codes
    rule = f'[drop_rule.r]\nsource = 1\nrates = [1, 1, 1, 1, 1]\nmode = "shared"\nlists = {["a"] * times}\n'
    mod = write_mod(tmp_path, "m", rule + f"[drop_list.a]\nlist = [{'{ item = 1 },' * 1000}]")
    assert [found.code for found in diagnostics(mod, plugins=plugins)] == codes


def test_roll_lists_only_so_many_drops(export, monkeypatch):
    monkeypatch.setattr(odds, "_MOST_LISTED_DROPS", 5)
    assert "drops simulate" in cli("drops", "roll", export, "--monster", 101, "--kills", 999, status=1).stderr


LINES = st.lists(st.sampled_from("abcdefg"), max_size=30)


@settings(max_examples=150)
@given(LINES, LINES, st.sampled_from([1, 4, 2000]))
def test_a_diff_made_a_window_at_a_time_turns_the_old_lines_into_the_new(old, new, window):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(aligning, "_WINDOW", window)
        lines = list(aligning.unified_diff("f", old, new))
    made, at, ends = [], 0, (0, 0)
    for line in lines[2:]:
        if line[0] == "@":
            assert (at, len(made)) == ends
            first, count, to, new_count = map(int, re.findall(r"\d+", line))
            made, at = made + old[at : first - bool(count)], first - bool(count)
            assert len(made) == to - bool(new_count)
            ends = at + count, len(made) + new_count
            continue
        if line[0] != "+":
            assert old[at] == line[1:]
            at += 1
        if line[0] != "-":
            made.append(line[1:])
    assert ((at, len(made)), made + old[at:], bool(lines)) == (ends, new, old != new)
