import os
import shutil
import stat
import zipfile

import pytest

import modwright
from kit import cli_json, codes, diagnostics, item, only, write_mod

ITEM = item("lamp", 'name = "灯"\nparams = { dig_range_bonus = 2 }', "rare")
MANIFEST = 'id = "pack"\nversion = "1.0.0"\n'


def zipped(path, members, **options):
    with zipfile.ZipFile(path, "w", **options) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


@pytest.mark.parametrize("prefix", ["", "pack/", "灯笼包-1.0/pack/", "pack\\", "./"])
def test_a_zip_loads_like_its_folder(tmp_path, prefix):
    clutter = {
        "__MACOSX/pack/._items.toml": b"\0\5\26\7",
        f"{prefix}.DS_Store": b"\0",
        f"{prefix}Thumbs.db": b"\0",
    }
    archive = zipped(
        tmp_path / "Pack.ZIP", {f"{prefix}mod.toml": MANIFEST, f"{prefix}items.toml": ITEM, **clutter}
    )
    folder = write_mod(tmp_path / "elsewhere", "pack", ITEM)
    assert modwright.load([archive]).get("treasure", "pack:lamp").name == "灯"
    assert modwright.load([archive]).fingerprint == modwright.load([folder]).fingerprint


def test_a_folder_of_mods_holds_folders_zips_and_wrappers(tmp_path):
    write_mod(tmp_path, "one")
    write_mod(tmp_path / "下载", "two")
    zipped(tmp_path / "pack.zip", {"mod.toml": MANIFEST})
    (tmp_path / "docs").mkdir()
    (tmp_path / "pyproject.toml").write_text("[tool]", "utf-8")
    assert list(modwright.load(tmp_path).mods) == ["base", "one", "pack", "two"]


def test_a_mod_is_found_however_deep_but_not_in_a_python_environment(tmp_path):
    write_mod(tmp_path / "a/b/c/d/e", "deep")
    write_mod(tmp_path / "env/lib", "installed")
    (tmp_path / "env/pyvenv.cfg").touch()
    (tmp_path / "a/b/c/d/stray.toml").touch()
    assert list(modwright.load(tmp_path).mods) == ["base", "deep"]


def test_a_mod_named_twice_loads_once(tmp_path):
    mod = write_mod(tmp_path, "pack", ITEM)
    assert codes(tmp_path, mod, mod / "mod.toml") == []


def test_tool_files_tests_and_dot_folders_are_not_content(tmp_path):
    junk = dict.fromkeys(
        ["pyproject.toml", ".taplo.toml", ".github/x.toml", "Tests/a.toml", "tests/m/mod.toml"], "[x"
    )
    assert codes(write_mod(tmp_path, "pack", ITEM, files=junk)) == []


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_windows_editors_change_nothing(tmp_path, encoding, newline):
    text = ITEM + 'desc = """\n一\n二"""\n'
    folder = tmp_path / "我的 模组"
    folder.mkdir()
    (folder / "Mod.TOML").write_text(MANIFEST, encoding, newline=newline)
    (folder / "道具.Toml").write_text(text, encoding, newline=newline)
    content = modwright.load([folder])
    assert content.get("treasure", "pack:lamp").desc == "一\n二"
    assert content.fingerprint == modwright.load([write_mod(tmp_path, "pack", text)]).fingerprint


@pytest.mark.parametrize(("encoding", "line"), [("gbk", 4), ("utf-16", 1)])
def test_another_encoding_is_named(tmp_path, encoding, line):
    found = only(diagnostics(write_mod(tmp_path, "pack", files={"items.toml": ITEM.encode(encoding)})))
    assert (found.code, found.mod, found.line) == ("not-utf8", "pack", line)
    assert found.file.endswith("items.toml")


def test_paths_that_hold_no_mod(tmp_path):
    write_mod(tmp_path, "lantern")
    (tmp_path / "empty").mkdir()
    (tmp_path / "pack.rar").write_bytes(b"Rar!")
    (tmp_path / "torn.zip").write_bytes(b"PK\3\4")
    missing = only(diagnostics(tmp_path / "lantren"))
    assert missing.code == "path-not-found"
    assert "lantern" in missing.help
    assert codes(tmp_path / "lantern" / "mod.toml", base=tmp_path / "empty") == ["no-mod-found"]
    assert codes(tmp_path / "pack.rar") == codes(tmp_path / "torn.zip") == ["bad-zip"]


def test_a_mod_without_a_manifest_is_reported_even_among_others(tmp_path):
    write_mod(tmp_path, "good")
    bad = write_mod(tmp_path, "bad", ITEM, files={"more/extra.toml": ""})
    (bad / "mod.toml").rename(bad / "mod.toml.txt")
    found = only(diagnostics(tmp_path))
    assert (found.code, found.file) == ("missing-manifest", bad.as_posix())
    assert "mod.toml.txt" in found.help
    assert codes(zipped(tmp_path / "x.zip", {"items.toml": ITEM})) == ["missing-manifest"]


def test_a_hidden_txt_extension_and_a_nested_mod_are_reported(tmp_path):
    files = {"more.toml.txt": ITEM, "inner/mod.toml": MANIFEST, "inner/items.toml": "[x"}
    assert codes(write_mod(tmp_path, "outer", files=files)) == ["nested-mod", "ignored-file"]


@pytest.mark.parametrize("target", ["secret.toml", "."])
def test_a_link_out_of_the_mod_is_named_and_not_read(tmp_path, target):
    (tmp_path / "secret.toml").write_text("hunter2 = [", "utf-8")
    mod = write_mod(tmp_path / "mods", "pack")
    (mod / "link.toml").symlink_to(tmp_path / target)
    found = only(diagnostics(mod))
    assert (found.code, found.mod) == ("path-escape", "pack")
    assert "link.toml" in found.message


def test_a_manifest_that_is_a_link_out_is_not_read(tmp_path):
    mod = write_mod(tmp_path, "pack")
    (mod / "mod.toml").rename(tmp_path / "outside.txt")
    (mod / "mod.toml").symlink_to(tmp_path / "outside.txt")
    assert codes(mod) == ["path-escape"]


def test_links_within_the_mod_and_pipes_do_not_hang_it(tmp_path):
    mod = write_mod(tmp_path, "pack", files={"source.txt": ITEM})
    (mod / "items.toml").symlink_to("source.txt")
    (mod / "loop").symlink_to(".")
    if os.name == "posix":
        os.mkfifo(mod / "pipe.toml")
    assert modwright.load([mod]).get("treasure", "pack:lamp")


@pytest.mark.parametrize("name", ["../x.toml", "/etc/x.toml", "C:\\x.toml", "a\\..\\..\\x.toml"])
def test_a_zip_entry_cannot_leave(tmp_path, name):
    assert codes(zipped(tmp_path / "p.zip", {"mod.toml": MANIFEST, name: ""})) == ["path-escape"]


def test_a_zip_entry_cannot_be_a_link(tmp_path):
    link = zipfile.ZipInfo("items.toml")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert codes(zipped(tmp_path / "p.zip", {"mod.toml": MANIFEST, link: "../x"})) == ["path-escape"]


def test_a_corrupt_zip_member_is_reported(tmp_path):
    archive = zipped(tmp_path / "p.zip", {"mod.toml": MANIFEST, "items.toml": ITEM})
    archive.write_bytes(archive.read_bytes().replace(b"keystones", b"keystonez"))
    assert codes(archive) == ["bad-zip"]


def test_size_limits(tmp_path):
    mod = write_mod(tmp_path, "pack")
    with (mod / "huge.toml").open("wb") as file:
        file.truncate(16 * 2**20 + 1)
    assert "16 MB" in only(diagnostics(mod)).message
    many = zipped(tmp_path / "many.zip", {"mod.toml": MANIFEST, **{f"{n}.txt": "" for n in range(20_000)}})
    assert "20000 files" in only(diagnostics(many)).message
    deep = zipped(tmp_path / "deep.zip", {"mod.toml": MANIFEST, "a/" * 40 + "x.toml": ""})
    assert "nest" in only(diagnostics(deep)).message


def test_a_zip_is_refused_by_its_declared_size_before_unpacking(tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w") as archive:
        archive.writestr("mod.toml", MANIFEST)
        archive.writestr("art.bin", "x")
        archive.filelist[-1].file_size = 2**30
    assert "512 MB" in only(diagnostics(tmp_path / "bomb.zip")).message


def test_base_belongs_to_the_host(tmp_path):
    copy = shutil.copytree(modwright.bundled_mods() / "base", tmp_path / "copy")
    assert codes(copy) == []
    text = (copy / "treasures.toml").read_text("utf-8")
    (copy / "treasures.toml").write_text(text.replace("keystones = 25", "keystones = 26"), "utf-8")
    assert codes(copy) == ["duplicate-mod"]
    assert modwright.load(base=copy).get("treasure", "twin_loader").unlock.keystones == 26
    assert not modwright.load(base=False).mods
    assert codes(base=write_mod(tmp_path, "other")) == ["no-mod-found"]


def test_unsaved_text_and_an_overlay(tmp_path):
    mod = write_mod(tmp_path, "pack", "[broken")
    overlay = {"p.toml": '[[patch]]\nkind = "treasure"\nid = "pack:lamp"\nadd = { "unlock.keystones" = 5 }'}
    content = modwright.load(
        [mod], overrides={mod / "items.toml": "", mod / "new.toml": ITEM}, overlay=overlay
    )
    assert content.get("treasure", "pack:lamp").unlock.keystones == 15
    assert not (mod / "new.toml").exists()


def test_a_game_with_no_mods_installed_starts(tmp_path):
    (tmp_path / "mods").mkdir()
    assert list(modwright.load([tmp_path / "mods"]).mods) == ["base"]
    assert modwright.Workspace(tmp_path / "mods").refresh().ok
    with pytest.raises(modwright.LoadError, match="path-not-found"):
        modwright.load([tmp_path / "mdos"])


@pytest.mark.parametrize("name", ["loose.toml", "loose.toml.txt", "pack/loose.toml"])
@pytest.mark.parametrize("text", ["[item.gem]", "[[patch]]", "[item.gem"])
def test_check_names_content_that_lies_beside_the_mods(tmp_path, name, text):
    write_mod(tmp_path / "pack", "a")
    (tmp_path / name).write_text(text, encoding="utf-8")
    (found,) = cli_json("check", tmp_path, "--strict", status=1)["diagnostics"]
    assert (found["code"], found["file"]) == ("ignored-file", (tmp_path / name).as_posix())


def test_other_toml_beside_the_mods_is_no_fault(tmp_path):
    mod = write_mod(tmp_path / "mods", "a")
    files = {"mods/site.toml": "[build]", "mods/list.toml": "[mod.a]", "outside.toml": "[item.gem]"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    for path in (mod, mod.parent):
        assert cli_json("check", path, "--strict")["diagnostics"] == []
