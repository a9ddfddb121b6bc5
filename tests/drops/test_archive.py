import random
import struct

import pytest

from drops_support import (
    DIRECT,
    INLINE,
    compile_files,
    pack,
    refusal_of,
    script,
    string_table,
    table_text,
    tree,
    unpack,
    with_tree,
    write,
)
from modwright import Refusal
from modwright_drops import Change, Filter
from modwright_drops.dnf import pvf, repack

TABLE = "etc/independent_drop.etc"
FILES = compile_files({TABLE: table_text(DIRECT)})
GOOD = pack(FILES)
RECORD = [(2, int(number)) for number in DIRECT.split()]


def patched(offset, value):
    return GOOD[:offset] + struct.pack("<I", value) + GOOD[offset + 4 :]


def with_table(content, strings=(b"[independent drop]", b"[/independent drop]")):
    return pack([(TABLE, content), ("stringtable.bin", string_table(strings))])


def test_published_vectors():
    assert (pvf.name_hash(TABLE.encode()), pvf.name_hash(b"stringtable.bin")) == (0xA58E2BDC, 0xA943878B)
    plain, stored = bytes.fromhex("B0D00240420F00"), bytes.fromhex("38F30BB6A80FBCB6")
    assert pvf.seal(plain, 0xA58E2BDC) == (stored, 0x37184F39)
    assert pvf.decipher(stored, pvf.KEY ^ 0x37184F39) == plain + b"\0"


BAD = {
    "inside its header": GOOD[:30],
    "ends at offset 0": b"",
    "at offset 44, gives a file tree of 4294967292": patched(44, 2**32 - 4),
    "at offset 52, counts 4294967295 files": patched(52, 2**32 - 1),
    "gives a file tree": GOOD[:70],
    f"its files reach offset {len(GOOD)}": GOOD[:-5],
    "tree at offset 56 fails its checksum": pack(FILES, key=0x12345678),
    "fails its checksum: it is damaged": GOOD[:-1] + b"!",
    "entry at offset 56 runs past": with_tree(struct.pack("<5I", 1, 2**31, 0, 0, 0), 1),
    "no stringtable.bin": pack(FILES[:1]),
    "string table is damaged": pack([FILES[0], ("stringtable.bin", b"\xff" * 12)]),
    "offset 2 names a string": with_table(script((5, 9))),
    "middle of a token, at its offset 7": with_table(script((5, 0)) + b"\x02\x01"),
    "independent_drop.etc is missing": pack(FILES[1:]),
    "60ACT A1": b"DNF_SCRIPT_PACK" + bytes(40),
    "A4, A5 or A12": pack(FILES, key=0),
    "90US": bytes.fromhex("A52E97C3") + bytes(60),
    "90CN": bytes.fromhex("2225E833") + bytes(60),
    "unknown or protected": b"something else entirely",
}


@pytest.mark.parametrize("words", BAD)
def test_a_bad_archive_is_named_and_left_alone(tmp_path, open_editor, words):
    write(tmp_path, {"a.pvf": BAD[words]})
    assert words in refusal_of(lambda: open_editor(tmp_path / "a.pvf").records())[0].message
    assert tree(tmp_path) == {"a.pvf": BAD[words]}


def test_a_paged_archive_is_known_by_its_key_file(tmp_path, open_editor):
    write(tmp_path, {"Script.pvf": b"\x99" * 99, "sk.dat": b""})
    [found] = refusal_of(lambda: open_editor(tmp_path / "Script.pvf"))
    assert "110US" in found.message and "text export" in found.help


def test_an_archive_reads_like_its_export(archive, editor, open_editor):
    packed = open_editor(archive)
    assert packed.text().split() == editor.text().split()
    assert packed.shared_lists() == editor.shared_lists()
    assert packed.name("apc", 101) == "Eel Poacher"


def test_growing_and_adding_files_keeps_all_the_others(archive, open_editor):
    before = dict(unpack(archive.read_bytes()))
    editor = open_editor(archive)
    editor.convert(Filter(indexes=[3]), "shared")
    editor.set_shared_list(1, [(1, 2)])
    assert editor.save().backups == (archive.with_name("Script.pvf.bak"),)
    after = dict(unpack(archive.read_bytes()))
    changed = {path for path in after if after[path] != before.get(path)}
    lists = {"etc/independentdrop/1_scraps.etc", "etc/independentdrop/3_list.etc", "etc/independentdrop.lst"}
    assert changed == {TABLE, "stringtable.bin", *lists}
    assert archive.read_bytes().endswith(b"\0signed") and archive.read_bytes()[:44] == GOOD[:44]
    reopened = open_editor(archive)
    assert reopened.shared_lists()[3].entries == ((6001, 30), (6002, 10), (5003, 0))
    assert reopened.name("monster", 103) == "Sluice Warden"
    editor.update(Filter(indexes=[0]), Change(cap=9))
    editor.save()
    assert open_editor(archive).records()[0].cap == 9


def test_odd_tokens_survive_an_edit(tmp_path, open_editor):
    strings = [
        b"[independent drop]",
        b"[/independent drop]",
        b"[x]",
        b"[x]",
        b"a`b",
        b"\xff\xfe",
        b"no brackets",
    ]
    odd = [
        (5, 3),
        (7, 4),
        (7, 5),
        (5, 6),
        (5, 2),
        (4, -1),
        (4, -(2**31)),
        (6, 5),
        (9, 1),
        (10, 6),
        (9, 2),
        (77, 5),
    ]

    def content(rate):
        return script((5, 0), *RECORD[:3], (3, rate), *RECORD[4:], (5, 1), *odd) + b"\0\0"

    editor = open_editor(write(tmp_path, {"a.pvf": with_table(content(5), strings)}) / "a.pvf")
    editor.update(Filter(), Change(rates={0: 6}))
    editor.save()
    assert (tmp_path / "a.pvf").read_bytes() == with_table(content(6), strings)


def test_a_repeated_path_that_shares_its_bytes_keeps_both_entries(tmp_path, open_editor):
    editor = open_editor(write(tmp_path, {"a.pvf": pack([*FILES, FILES[0]], share_equal=True)}) / "a.pvf")
    editor.update(Filter(), Change(cap=7))
    editor.save()
    tables = [content for path, content in unpack((tmp_path / "a.pvf").read_bytes()) if path == TABLE]
    assert tables == [compile_files({TABLE: table_text(DIRECT.replace("1 0 0", "7 0 0"))})[0][1], FILES[0][1]]


def test_a_copy_that_does_not_verify_never_replaces_the_archive(archive, open_editor, monkeypatch):
    before, verify = tree(archive.parent), repack._verified

    def after_a_bad_write(old, files, meant, written):
        with written.open("r+b") as stream:
            stream.seek(-20, 2)
            stream.write(b"fault")
        return verify(old, files, meant, written)

    monkeypatch.setattr(repack, "_verified", after_a_bad_write)
    editor = open_editor(archive)
    editor.update(Filter(), Change(cap=2))
    assert "did not read back" in refusal_of(editor.save)[0].message
    assert tree(archive.parent) == before


def test_text_that_an_archive_cannot_hold_is_refused(archive, open_editor):
    editor = open_editor(archive)
    text = editor.text()
    for addition, code in [("[x] word", "syntax-error"), ("[x] `😀`", "undecodable-name")]:
        editor.set_text(text + addition)
        assert refusal_of(editor.save)[0].code == code


def test_mutated_archives_are_read_or_refused(tmp_path, open_editor):
    """Checksums would stop nearly every mutation at the door, so most are made before enciphering."""
    texts = {
        TABLE: table_text(DIRECT, INLINE, "[list] 1 2.5 [/list]"),
        "etc/independentdrop.lst": "1 `a.etc`",
    }
    files = compile_files(texts | {"etc/a.etc": "[list] 1 2 [/list]"})
    good, dice, outcomes = pack(files), random.Random(6), set()
    length, checksum, count = struct.unpack_from("<3I", good, 44)

    def mutated(data):
        data = bytearray(data)
        for _ in range(dice.randint(1, 3)):
            data[dice.randrange(len(data))] = dice.choice([0, 1, 2, 4, 5, 7, 9, 10, 255, dice.randrange(256)])
        return bytes(data[: dice.choice([None, None, None, dice.randrange(len(data))])])

    for turn in range(600):
        if turn % 4 == 0:
            data = mutated(good)
        elif turn % 4 == 1:
            entries = pvf.decipher(good[56 : 56 + length], pvf.KEY ^ checksum)
            data = with_tree(mutated(entries), count) + good[56 + length :]
        else:
            victim = dice.randrange(len(files))
            data = pack(
                [(path, mutated(old) if at == victim else old) for at, (path, old) in enumerate(files)]
            )
        try:
            editor = open_editor(write(tmp_path, {"a.pvf": data}) / "a.pvf")
            editor.table()
            outcomes.add("read")
        except Refusal as refusal:
            outcomes.add(refusal.diagnostics()[0].code)
    assert {"read", "broken-archive", "syntax-error", "no-drop-table"} <= outcomes
