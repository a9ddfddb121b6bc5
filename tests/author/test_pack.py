import hashlib
import os
import shutil
import zipfile
from pathlib import Path

import pytest

import modwright
from author_kit import LAMP, STALE_LOCALE, TOO_WIDE
from kit import cli, cli_json, write_mod


def test_the_zip_loads_as_the_folder_does(here):
    write_mod(here, "a", LAMP, 'include = ["docs"]', files={"docs/说明.md": "hi"}, version="1.2.0")
    report = cli_json("pack", "a")
    assert report["path"] == "dist/a-1.2.0.zip"
    assert report["sha256"] == hashlib.sha256((here / report["path"]).read_bytes()).hexdigest()
    assert zipfile.ZipFile(report["path"]).namelist() == ["docs/说明.md", "items.toml", "mod.toml"]
    assert modwright.load([report["path"]]).fingerprint == modwright.load(["a"]).fingerprint


def test_the_bytes_depend_on_the_files_alone(here):
    files = {"b.toml": LAMP, "assets/a.png": "x", "README": "y"}
    write_mod(here / "one", "a", files=files)
    other = write_mod(here / "two", "a", files=dict(reversed(files.items()))).rename(here / "renamed")
    os.utime(other / "b.toml", (10**9, 10**9))
    (other / "README").chmod(0o755)
    digests = [
        cli_json("pack", path, "-o", f"{n}.zip")["sha256"] for n, path in enumerate(["one", other, "0.zip"])
    ]
    assert len(set(digests)) == 1


def test_packing_inside_the_mod_leaves_out_earlier_products(here, monkeypatch):
    clutter = {".git/config": "", "items.toml.bak": "", "items.toml~": "", "Thumbs.db": ""}
    monkeypatch.chdir(write_mod(here, "a", LAMP, files=clutter))
    first = cli_json("pack", "-o", "a.zip")
    cli("build")
    assert cli_json("pack", "-o", "out/")["path"] == "out/a-1.0.0.zip"
    assert cli_json("pack")["sha256"] == first["sha256"]
    assert first["files"] == ["items.toml", "mod.toml"]


def test_a_faulty_mod_leaves_the_old_zip_alone(here):
    write_mod(here, "a", TOO_WIDE)
    (here / "a.zip").write_bytes(b"old")
    assert "vision-too-wide" in cli("pack", "a", "-o", "a.zip", status=1).stderr
    assert (here / "a.zip").read_bytes() == b"old"


def test_a_warning_is_shown_and_refuses_only_under_strict(here):
    write_mod(here, "a", LAMP, files=STALE_LOCALE)
    cli("pack", "a", "--strict", status=1)
    assert not (here / "dist").exists()
    assert "unused-translation" in cli("pack", "a").stderr


def test_dependencies_load_but_are_not_packed(here):
    write_mod(here / "mods", "dep", LAMP)
    write_mod(here / "mods", "a", manifest='[depends]\ndep = "*"')
    assert cli_json("pack", "mods/a", "--mods", "mods")["files"] == ["mod.toml"]
    assert "has 2" in cli("pack", "mods", status=1).stderr


def test_the_output_cannot_replace_a_source_file(here):
    mod = write_mod(here, "a", LAMP)
    assert "must end in .zip" in cli("pack", "a", "-o", "a/items.toml", status=2).stderr
    assert (mod / "items.toml").read_text("utf-8") == LAMP


@pytest.mark.parametrize("names", [["what?.md"], ["aux.txt"], ["Readme.md", "README.md"]])
def test_names_that_some_system_cannot_unpack(here, names):
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("mod.toml", 'id = "a"\nversion = "1"\ninclude = ["*"]')
        for name in names:
            archive.writestr(name, "")
    assert [d["code"] for d in cli_json("pack", "a.zip", status=1)["diagnostics"]] == ["unportable-name"]


@pytest.mark.parametrize("folder", [".venv/lib", "venv/lib/python3/site-packages"])
def test_a_base_installed_inside_the_project_is_not_one_of_its_mods(here, folder):
    base = shutil.copytree(modwright.bundled_mods() / "base", here / folder / "base")
    write_mod(here, "a", LAMP)
    (here / folder.partition("/")[0] / "pyvenv.cfg").touch()
    assert cli_json("pack", ".", "--base", base)["mod"] == "a"


def test_a_released_version_is_replaced_only_by_force(here):
    write_mod(here, "a", LAMP)
    cli("pack", "a")
    released = (here / "dist/a-1.0.0.zip").read_bytes()
    cli("pack", "a")
    write_mod(here, "a", LAMP.replace("lamp", "torch"))
    assert "Raise the version" in cli("pack", "a", status=1).stderr
    assert [path.read_bytes() for path in (here / "dist").iterdir()] == [released]
    cli("pack", "a", "--force")
    assert modwright.load(["dist"]).get("treasure", "a:torch")


def test_a_zip_of_format_1_still_opens_and_is_still_what_pack_writes(here):
    stored = Path(__file__).with_name("formats") / "1" / "keepsake-1.0.0.zip"
    content = modwright.load([stored])
    assert content.mods["keepsake"].sha256.startswith("d7f70eb2a9fff104")
    assert content.get("treasure", "keepsake:locket").tier == "common"
    assert cli_json("test", stored)["passed"] == 1
    cli("pack", stored.with_name("keepsake"))
    assert (here / "dist" / stored.name).read_bytes() == stored.read_bytes()
