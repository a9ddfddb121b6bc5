import binascii
import json
import struct

import pytest

from modwright import Refusal
from modwright_diablo2.strings import Strings, TblFile


def key_hash(key):
    value = 0
    for byte in key:
        value = value * 16 + byte
        if top := value & 0xF0000000:
            value = (value ^ (top >> 24)) & 0x0FFFFFFF
    return value


def listed(data):
    """Every key and text in entry order, read through the file's index."""
    count, slots = struct.unpack_from("<HI", data, 2)
    for slot in struct.unpack_from(f"<{count}H", data, 21):
        home, key_at, text_at = struct.unpack_from("<III", data, 21 + 2 * count + 17 * slot + 3)
        key, text = (data[at : data.index(0, at)] for at in (key_at, text_at))
        assert home == key_hash(key) % slots
        yield key.decode("latin-1"), text.decode()


def write_tbl(path, texts):
    size = len(texts) + 3
    start = 21 + 2 * len(texts) + 17 * size
    slots, index, body = [bytes(17)] * size, b"", b""
    for entry, (key, text) in enumerate(texts.items()):
        key, text = key.encode() + b"\0", (text if isinstance(text, bytes) else text.encode()) + b"\0"
        slot = home = key_hash(key[:-1]) % size
        while slots[slot][0]:
            slot = (slot + 1) % size
        at = start + len(body)
        slots[slot] = struct.pack("<BHIIIH", 1, entry, home, at, at + len(key), len(text))
        index, body = index + struct.pack("<H", slot), body + key + text
    path.parent.mkdir(parents=True, exist_ok=True)
    header = struct.pack("<HHIBIII", 0, len(texts), size, 1, start, size, start + len(body))
    path.write_bytes(header + index + b"".join(slots) + body)


@pytest.fixture
def folder(shared):
    return shared / "d2" / "1.13c"


@pytest.mark.parametrize(
    ("name", "entries", "keys"),
    [("string", 5391, 5099), ("expansionstring", 2818, 2788), ("patchstring", 1179, 1062)],
)
def test_every_real_key_finds_its_lowest_entry(folder, name, entries, keys):
    assert key_hash(b"Harlequin Crest") == 157698340
    path = folder / "tbl" / "ENG" / f"{name}.tbl"
    data = path.read_bytes()
    pairs = list(listed(data))
    lowest = {key: (entry, text) for entry, (key, text) in reversed(list(enumerate(pairs)))}
    assert (len(pairs), len(lowest)) == (entries, keys)
    crc, _, _, _, strings_at = struct.unpack_from("<HHIBI", data)
    assert binascii.crc_hqx(data[strings_at:], 0xFFFF) == crc
    table = TblFile(path)
    assert {key: table.find(key) for key in lowest} == lowest


def test_real_names(folder):
    english, chinese = Strings([folder]), Strings([folder], "zh-CN")
    assert (english.get("Runeword33"), english.get("GhoulRI")) == ("Enigma", "Ghoul")
    assert english.id("Runeword130") == chinese.id("Runeword130") == 20635
    assert english.get("Immortal King's Soul Cage ")
    assert (english.get("MagicFormat"), chinese.get("MagicFormat")) == ("%0 %1 %2", "%0 %2 %1")
    assert (chinese.get("r30"), chinese.get("gld")) == ("Ber (30)", "黃金")


def test_only_eight_potions_have_no_name(real):
    nameless = {
        base.code for base in real._world.bases if real._world.strings.get(base.row.text("namestr")) is None
    }
    assert nameless == {"hpo", "mpo", "hpf", "mpf", "rps", "rpl", "bps", "bpl"}


def test_chain_order_and_ids(tmp_path):
    write_tbl(tmp_path / "String.TBL", {"a": "base", "b": "base", "c": "base"})
    write_tbl(tmp_path / "ExpansionString.tbl", {"a": "expansion", "b": "expansion"})
    write_tbl(tmp_path / "patchstring.tbl", {"a": "patch"})
    strings = Strings([tmp_path])
    assert [strings.get(key) for key in "abcA"] == ["patch", "expansion", "base", None]
    assert [strings.id(key) for key in "abcA"] == [10000, 20001, 2, None]


def test_chinese_falls_back_to_english_and_then_to_the_key(tmp_path):
    write_tbl(tmp_path / "data/local/LNG/ENG/string.tbl", {"a": "Axe", "b": "Bow"})
    write_tbl(tmp_path / "data/local/LNG/CHI/string.tbl", {"a": "斧"})
    (tmp_path / "data/global/excel").mkdir(parents=True)
    for start in (tmp_path, tmp_path / "data/global/excel"):
        assert [Strings([start], "zh-CN").name(key) for key in "abc"] == ["斧", "Bow", "c"]
        assert Strings([start]).name("a") == "Axe"


def test_a_folder_that_is_pointed_at_is_used_whatever_its_language(tmp_path):
    write_tbl(tmp_path / "ENG/string.tbl", {"a": "Axe"})
    write_tbl(tmp_path / "CHI/string.tbl", {"a": "斧"})
    assert Strings([tmp_path, tmp_path / "CHI"]).get("a") == "斧"
    assert Strings([tmp_path / "CHI/string.tbl"]).get("a") == "斧"
    assert Strings([tmp_path / "ENG", tmp_path / "CHI"]).get("a") == "Axe"


def test_a_mod_replaces_only_the_files_that_it_ships(tmp_path):
    write_tbl(tmp_path / "game/string.tbl", {"a": "Axe"})
    write_tbl(tmp_path / "game/patchstring.tbl", {"b": "Bow", "c": "Club"})
    write_tbl(tmp_path / "mod/patchstring.tbl", {"b": "Longbow"})
    strings = Strings([tmp_path / "game", tmp_path / "mod"])
    assert [strings.get(key) for key in "abc"] == ["Axe", "Longbow", None]


def test_texts_are_read_top_line_first_without_colours(tmp_path):
    write_tbl(tmp_path / "string.tbl", {"a": "ÿc4second\nÿc1first", "b": b"\xffc8Rune"})
    strings = Strings([tmp_path])
    assert (strings.get("a"), strings.name("a"), strings.get("b")) == (
        "first\nsecond",
        "first second",
        "Rune",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_resurrected_lists(tmp_path, encoding):
    entries = [
        {"id": 7, "Key": "a", "enUS": "[ms]Keen[fs]Keene", "zhTW": "銳利", "zhCN": "锐利"},
        {"id": "8", "Key": "b", "enUS": "Bow", "zhTW": "弓", "zhCN": ""},
        {"id": 9.0, "Key": "c", "enUS": "Club"},
    ]
    (tmp_path / "strings").mkdir()
    (tmp_path / "strings/item-names.json").write_text(json.dumps(entries, ensure_ascii=False), encoding)
    (tmp_path / "modinfo.json").write_text('{"name": "mine", oops}', "utf-8")
    assert [Strings([tmp_path], "zh-CN").get(key) for key in "abc"] == ["锐利", "弓", "Club"]
    assert Strings([tmp_path], "zh-TW").get("a") == "銳利"
    assert Strings([tmp_path]).get("a") == "Keen"
    assert [Strings([tmp_path]).id(key) for key in "abc"] == [7, 8, 9]


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("string.tbl", b"key\ttext\n" * 9, "not a whole `.tbl`"),
        ("names.json", b'[\n{"Key": "a"} oops]', "names.json:2:14"),
        ("names.json", '[{"Key": "弓"}]'.encode("gbk"), "not UTF-8"),
        pytest.param("names.json", b"[" * 100_000 + b'"Key"', "not valid JSON", id="deep"),
        pytest.param("names.json", b'[{"Key": ' + b"9" * 5000 + b"}]", "not valid JSON", id="huge number"),
    ],
)
def test_a_broken_file_is_named(tmp_path, name, data, said):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(Refusal, match=said):
        Strings([tmp_path]).get("a")


def test_a_tbl_cut_anywhere_is_refused(tmp_path):
    write_tbl(tmp_path / "string.tbl", {"a": "Axe"})
    whole = (tmp_path / "string.tbl").read_bytes()
    for size in range(len(whole)):
        (tmp_path / "string.tbl").write_bytes(whole[:size])
        with pytest.raises(Refusal):
            Strings([tmp_path]).get("a")


def test_no_strings_is_no_error(tmp_path):
    strings = Strings([tmp_path])
    assert (bool(strings), strings.name("key")) == (False, "key")
