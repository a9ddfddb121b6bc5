import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drops_support import DIRECT, INLINE, SHARED, refusal_of, table_text, tree, write, write_table
from modwright import Refusal
from modwright.files import diagnose
from modwright_drops import Change, Filter
from modwright_drops.dnf.script import Script, whole
from modwright_drops.dnf.table import parse_table
from modwright_drops.modes import gather_modes

TABLE, INDEX = "etc/independent_drop.etc", "etc/independentdrop.lst"
SHORT = DIRECT.replace(" 300", "")


def test_every_kind_of_token():
    text = "#PVF_File\n-1 8000.0 [a b] `x [y] // z\nw` <3::k`shown`> <3::k> {3=5} {6=`x`}"
    text += " // c\n/* 1\n2 */ 7[/a b]"
    script = Script("", text)
    assert list(zip(script.kinds, script.texts, strict=True)) == [
        ("int", "-1"), ("float", "8000.0"), ("tag", "[a b]"), ("string", "`x [y] // z\nw`"),
        ("link", "<3::k`shown`>"), ("link", "<3::k>"), ("raw", "{3=5}"), ("raw", "{6=`x`}"),
        ("int", "7"), ("tag", "[/a b]"),
    ]  # fmt: skip


@pytest.mark.parametrize(("number", "value"), [(375999.6, 375999), (-2.9, -2), (999999.99, 1_000_000)])
def test_floats_are_32_bit_and_cut_toward_zero(number, value):
    assert whole(number) == value


@pytest.mark.parametrize(
    ("lines", "code", "line"),
    [
        ([DIRECT, SHORT], "short-drop-record", 4),
        ([DIRECT, SHORT, DIRECT.replace("0 1", "0 77", 1), DIRECT], "short-drop-record", 4),
        ([DIRECT, DIRECT.replace(" 300", " 300 300"), DIRECT], "short-drop-record", 4),
        ([INLINE, DIRECT], "short-drop-record", 3),
        ([INLINE, "[list]", "1 2 3", "[/list]"], "odd-drop-list", 4),
        ([INLINE, "[list] 1 2", INLINE, "[list] 1 2 [/list]"], "unclosed-drop-section", 4),
        ([DIRECT, "[/list]"], "unclosed-drop-section", 4),
        ([DIRECT, DIRECT.replace("300", "3o0")], "syntax-error", 4),
        ([DIRECT.replace("300", "３００")], "syntax-error", 3),
        ([DIRECT.replace("300", "1,000")], "syntax-error", 3),
        ([DIRECT, "`open"], "syntax-error", 4),
        ([DIRECT, "/* open"], "syntax-error", 4),
        ([DIRECT.replace("300", "2147483648")], "out-of-range", 3),
        ([DIRECT.replace("300", "9" * 5000)], "syntax-error", 3),
    ],
)
def test_a_fault_is_told_with_its_line_and_blocks_edits(tmp_path, open_editor, lines, code, line):
    editor = open_editor(write_table(tmp_path, *lines))
    before = tree(tmp_path)
    assert [(found.code, found.line) for found in diagnose(editor.findings())] == [(code, line)]
    assert refusal_of(lambda: editor.update(Filter(), Change(cap=2)))[0].code == code
    assert refusal_of(editor.save)[0].code == code
    assert tree(tmp_path) == before


def test_all_faults_are_told_at_once(tmp_path, open_editor):
    lines = [INLINE, "[list] 1 [/list]", SHORT, "[list] 1 2 [/list]", INLINE, "[list] x 1 [/list]"]
    after = "[dungeon drop rate balance] 1 2 [/dungeon drop rate balance]"
    found = diagnose(open_editor(write_table(tmp_path, *lines, after=after)).findings())
    assert [(one.code, one.line) for one in found] == [
        ("odd-drop-list", 4), ("short-drop-record", 5), ("syntax-error", 8), ("odd-drop-list", 10)
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no [independent drop] section"),
        ("[list] 1 2 [/list]", "no [independent drop] section"),
        ("[Independent Drop] [/Independent Drop]", "is not [independent drop]"),
        (f"[independent drop]\n{DIRECT}", "never closed"),
        (table_text(DIRECT).encode("utf-16"), "zero byte"),
        (b"\xb0\xd0\x02\x01\0\0\0", "compiled script"),
    ],
)
def test_a_file_that_is_not_a_table_says_why(tmp_path, open_editor, content, words):
    assert words in refusal_of(lambda: open_editor(write(tmp_path, {TABLE: content})).records())[0].message


def test_a_folder_without_a_table(tmp_path, open_editor):
    assert refusal_of(lambda: open_editor(tmp_path))[0].code == "no-drop-table"
    assert "no file or folder" in refusal_of(lambda: open_editor(tmp_path / "absent"))[0].message


@pytest.mark.parametrize(
    ("lines", "code", "severity"),
    [
        ([DIRECT.replace("0 0 -1", "9 5 -1")], "drop-level-gate", "error"),
        ([DIRECT[:-1] + "9"], "unknown-drop-mode", "error"),
        ([DIRECT[:-1] + "5", "[list] 1 1 [/list] [replace list] [dungeon condition] 0 1 2 [/replace list]"],
         "unknown-drop-mode", "warning"),
        ([INLINE, "[list] 1 -1 [/list]"], "out-of-range", "error"),
        ([SHARED, "[list] 4 [/list]"], "missing-drop-list", "warning"),
        (["7" + DIRECT[1:]], "idle-drop-rule", "warning"),
        ([DIRECT, "[note] 1 [/note]"], "unknown-drop-section", "warning"),
    ],
)  # fmt: skip
def test_what_loads_but_is_wrong(tmp_path, open_editor, lines, code, severity):
    editor = open_editor(write_table(tmp_path, *lines))
    assert len(editor.records()) == 1
    assert [(found.code, found.severity) for found in diagnose(editor.findings(), "zh-CN")] == [
        (code, severity)
    ]


@pytest.mark.parametrize("path", ["../../x.etc", "..\\..\\x.etc", "/x.etc", "C:\\x.etc", "a/../../../x.etc"])
def test_a_list_path_may_not_leave_the_root(tmp_path, open_editor, path):
    write(tmp_path, {"x.etc": "[list] 1 1 [/list]"})
    root = write(tmp_path / "game", {TABLE: table_text(DIRECT), INDEX: f"1\n`{path}`"})
    [found] = refusal_of(open_editor(root).records)
    assert (found.code, found.line) == ("drop-path-escapes", 2)


def test_a_list_may_not_be_a_link_out_of_the_root(tmp_path, open_editor):
    write(tmp_path, {"x.etc": "[list] 1 1 [/list]"})
    root = write(tmp_path / "game", {TABLE: table_text(DIRECT), INDEX: "1 `x.etc`"})
    (root / "etc/x.etc").symlink_to(tmp_path / "x.etc")
    assert refusal_of(open_editor(root).records)[0].code == "drop-path-escapes"


@pytest.mark.parametrize("source", [".", "ETC", "ETC/Independent_Drop.ETC"])
def test_paths_ignore_case_and_the_first_of_a_repeated_id_counts(tmp_path, open_editor, source):
    files = {
        "ETC/Independent_Drop.ETC": table_text(SHARED, "[list] 4 [/list]"),
        "ETC/IndependentDrop.lst": "4 `pools\\A.etc` 4 `other.etc`",
        "ETC/Pools/a.ETC": "[list] 5 6 [/list]",
        "List/Equipment.lst": "5 `gear/ring.equ`",
        "gear/ring.equ": "[grade] 1 [name] <9::key`Ring`>",
    }
    editor = open_editor(write(tmp_path, files) / source)
    assert (editor.shared_lists()[4].entries, editor.name("item", 5)) == (((5, 6),), "Ring")
    assert [found.variant for found in editor.findings()] == ["missing-drop-list.repeated"]


@pytest.mark.parametrize(
    ("encode", "encoding"),
    [
        (lambda text: text.encode(), None),
        (lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), None),
        (lambda text: text.encode("utf-8-sig"), "gbk"),
        (lambda text: text.replace("\n", "\r").encode(), None),
        (lambda text: text.encode("gbk"), None),
        (lambda text: text.encode("cp950") + b"// \xa2\xcc", "cp950"),
        (lambda text: text.encode("utf-16"), "utf-16"),
    ],
)
def test_a_file_as_users_save_it_is_edited_in_its_own_form(tmp_path, open_editor, encode, encoding):
    text = table_text("// 掉落", DIRECT)
    editor = open_editor(write(tmp_path, {TABLE: encode(text)}), encoding=encoding)
    editor.update(Filter(), Change(rates={2: 9}))
    editor.save()
    assert (tmp_path / TABLE).read_bytes() == encode(text.replace("300", "9"))


def test_a_name_that_will_not_decode_names_the_setting(tmp_path, open_editor):
    files = {TABLE: table_text(DIRECT), "monster/monster.lst": "1 `a.mob`"}
    write(tmp_path, files | {"monster/a.mob": "[name] `哥布林`".encode("gbk")})
    editor = open_editor(tmp_path)
    assert editor.name("monster", 1) == ""
    assert "--encoding" in diagnose(editor.name_warnings)[0].help
    assert open_editor(tmp_path, encoding="gbk").name("monster", 1) == "哥布林"
    assert "not a text encoding" in refusal_of(lambda: open_editor(tmp_path, encoding="hex"))[0].message


@pytest.mark.parametrize(
    "sheet",
    [
        "id,name\n10,Ore\n",
        "\ufeffItems\r\n\r\nName;ID;Kind\r\n\r\nOre;10;stackable\r\n",
        'id\tname\n10\t"Iron\nOre"',
    ],
)
def test_names_from_a_sheet(tmp_path, open_editor, sheet):
    table = write_table(write(tmp_path, {"names.csv": sheet}), DIRECT)
    assert len(open_editor(table, names=tmp_path / "names.csv").records(Filter(search="ORE"))) == 1
    assert open_editor(table, names=tmp_path / "names.csv").name("item", 10) in ("Ore", "Iron Ore")


PIECES = [
    DIRECT,
    INLINE,
    SHARED,
    SHORT,
    DIRECT[:-1] + "5",
    "1",
    "2.5",
    "-",
    "`",
    "`s`",
    "//",
    "/*",
    "*/",
    "\n",
]
PIECES += ["[list]", "[/list]", "[list] 1 2 [/list]", "[x]", "[/x]", "[", "{3=1}", "<1::", "1.0e99", "\udc80"]
PIECES += [
    "[independent drop]",
    "[/independent drop]",
    "[dungeon drop rate balance]",
    "[/dungeon drop rate balance]",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12), st.sampled_from(["", " "]))
def test_any_text_is_parsed_or_has_a_fault_with_a_line(plugins, pieces, gap):
    try:
        table = parse_table(Script("t", table_text(gap.join(pieces))), gather_modes(plugins))
        faults = table.faults
        assert all(span.last - span.first >= 16 for span in table.spans)
    except Refusal as refusal:
        faults = refusal.findings
    assert all(found.line or found.code == "no-drop-table" for found in diagnose(faults))


def test_the_sample_is_clean(editor):
    assert editor.findings() == []
