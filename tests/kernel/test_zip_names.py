"""Zips whose file names are not marked as UTF-8."""

import zipfile

import pytest

import modwright
from d2_tables import SAMPLE
from kit import cli, diagnostics, only, write_mod

WINDOWS, UNIX = 0, 3
IMPORT = '[[import]]\nloader = "d2-tables"\npath = "{}"'
TABLES = {file.name: file.read_bytes() for file in SAMPLE.iterdir()}


def tables_in(folder):
    return {f"{folder}/{name}": data for name, data in TABLES.items()}


def zip_unmarked(folder, encoding, system=UNIX):
    """As `zip -r` and Windows write it: each name in the system's encoding, and no flag to say which."""
    archive, names = folder.with_suffix(".zip"), {}
    with zipfile.ZipFile(archive, "w") as opened:
        for index, file in enumerate(path for path in folder.rglob("*") if path.is_file()):
            name = file.relative_to(folder).as_posix().encode(encoding)
            stand_in = f"{index}~".ljust(len(name), "~")
            names[stand_in.encode()] = name
            opened.write(file, stand_in)
            opened.getinfo(stand_in).create_system = system
    data = archive.read_bytes()
    for stand_in in sorted(names, key=len, reverse=True):
        data = data.replace(stand_in, names[stand_in])
    archive.write_bytes(data)
    return archive


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_chinese_names_are_read_as_in_the_folder(tmp_path, monkeypatch, encoding):
    monkeypatch.chdir(tmp_path)
    # In GBK, the second byte of 乗 is a backslash.
    files = {"物品乗.toml": "[item.moonstone]", **tables_in("表格")}
    folder = write_mod(tmp_path, "m", manifest=IMPORT.format("表格"), files=files)
    archive = zip_unmarked(folder, encoding)
    assert modwright.load(archive).mods["m"].sha256 == modwright.load(folder).mods["m"].sha256
    cli("build", folder)
    cli("check", archive, "--locked")


@pytest.mark.parametrize(("name", "encoding"), [("Tabellø", "cp850"), ("テーブル", "shift_jis")])
def test_another_encoding_is_named_as_the_cause(tmp_path, name, encoding):
    folder = write_mod(tmp_path, "m", manifest=IMPORT.format(name), files={f"{name}/a.txt": ""})
    found = only(diagnostics(zip_unmarked(folder, encoding)))
    assert (found.code, "UTF-8" in found.help) == ("path-not-found", True)


def test_a_name_that_nothing_refers_to_may_be_in_any_encoding(tmp_path):
    folder = write_mod(tmp_path, "m", files={"é.toml": "[item.gem]"})
    assert modwright.load(zip_unmarked(folder, "cp850")).get("item", "m:gem")


def test_accents_may_be_stored_apart_as_macos_does(tmp_path):
    folder = write_mod(tmp_path, "m", "", IMPORT.format("caf\xe9"), tables_in("cafe\u0301"))
    assert "m" in modwright.load(zip_unmarked(folder, "utf-8")).mods


@pytest.mark.parametrize(
    ("name", "encoding", "system"),
    [
        # In GBK, these two are sound UTF-8 as well.
        ("图片", "gbk", WINDOWS),
        ("目录", "gbk", WINDOWS),
        ("图片", "utf-8", WINDOWS),
        ("фото", "utf-8", UNIX),
    ],
)
def test_a_name_that_both_encodings_can_read(tmp_path, name, encoding, system):
    folder = write_mod(tmp_path, "m", files={f"{name}/a.png": "x"})
    root = modwright.load(zip_unmarked(folder, encoding, system), base=False).mods["m"].root
    assert {child.name for child in root.iterdir()} == {"mod.toml", name}


@pytest.mark.parametrize(("count", "expected"), [(3, []), (4, ["limit-exceeded"])])
def test_what_macos_adds_does_not_count_as_files(tmp_path, monkeypatch, count, expected):
    monkeypatch.setattr("modwright._load.files.MAX_FILES", 3)
    with zipfile.ZipFile(tmp_path / "m.zip", "w") as archive:
        archive.writestr("m/mod.toml", 'id = "m"\nversion = "1"')
        for number in range(count - 1):
            archive.writestr(f"m/{number}.png", "")
            archive.writestr(f"__MACOSX/m/._{number}.png", "")
    assert [found.code for found in diagnostics(tmp_path / "m.zip", base=False)] == expected
