"""`pack` publishes only what a mod is made of."""

import subprocess
import zipfile

import pytest

from author_kit import LAMP
from kit import REPOSITORY, cli, cli_json, write_mod
from modwright_author.gitignore import GitIgnore

PRIVATE = [
    *("id_rsa", "deploy.pem", "secrets.env", "credentials.json", "notes.txt", "me.jpg", "pyproject.toml"),
    *("venv/pyvenv.cfg", "venv/README.md", "items.toml.bak.2", "#items.toml#", "README.md.bak", "readme.pem"),
    *(".env", "tests/dump.sql", "assets/cover.psd", "assets/id_rsa", "assets/draft.png"),
]
PARTS = ["LICENSE", "README.zh-CN.md", "assets/lamp.png", "locale/zh-CN.toml", "tests/lamp.toml"]


def packed(path="a"):
    report = cli_json("pack", path, "-o", "a.zip")
    assert zipfile.ZipFile("a.zip").namelist() == report["files"]
    return set(report["files"]) - {"mod.toml"}


def refused(path="a"):
    (error,) = cli_json("pack", path, status=1)["diagnostics"]
    return error["code"], error["file"], error["line"]


def test_private_files_stay_out_and_every_name_is_printed(here):
    mod = write_mod(here, "a", LAMP, files=dict.fromkeys(PRIVATE + PARTS, "") | {".gitignore": "draft.*"})
    (mod / "README.md").symlink_to(".env")
    (mod / "COPYING").symlink_to("LICENSE")
    assert packed() == {"items.toml", "COPYING", *PARTS}
    went_in, stayed_out = cli("pack", "a").stdout.split("Left out")
    assert all(f"  {name}\n" in went_in for name in PARTS)
    named = {line.split()[0] for line in stayed_out.splitlines()[1:]}
    assert named == {".gitignore", "README.md", "venv/", *(n for n in PRIVATE if not n.startswith("venv/"))}


def test_include_adds_files_but_no_pattern_takes_a_secret(here):
    names = ["docs/a.md", "docs/id_rsa", "docs/a.md~", "Notes.txt", "deep/notes.txt", "test.pem", "x.csv"]
    include = "include = ['docs', 'notes.txt', '.\\test.pem', '*.csv']"
    write_mod(here, "a", manifest=include, files=dict.fromkeys(names, ""))
    assert packed() == {"docs/a.md", "Notes.txt", "test.pem", "x.csv"}


@pytest.mark.parametrize("pattern", ["doc", ".env", "../b", "", "!", "["])
def test_an_include_that_matches_nothing_is_an_error_at_its_line(here, pattern):
    write_mod(here, "a", manifest=f"include = ['{pattern}']", files={"docs/a.md": "", ".env": ""})
    assert refused() == ("empty-include", "a/mod.toml", 3)


def test_a_picture_that_the_content_names_is_packed(here):
    write_mod(
        here, "a", LAMP.replace('"Lamp"', '"Art/lamp.png"'), files={"art/lamp.png": "", "art/b.png": ""}
    )
    assert packed() == {"items.toml", "art/lamp.png"}


def test_an_imported_folder_is_packed_without_its_backups_and_secrets(here):
    table = (REPOSITORY / "tests/promises/fixtures/loot-1/mods/isle/excel/TreasureClassEx.txt").read_bytes()
    files = {f"excel/{name}": table for name in ("TreasureClassEx.txt", "TreasureClassEx.txt.bak", "id_rsa")}
    write_mod(here, "a", manifest='[[import]]\nloader = "d2-tables"\npath = "excel"', files=files)
    assert packed() == {"excel/TreasureClassEx.txt"}
    assert "the zip's is another" in cli("pack", "a").stderr


def test_private_content_is_neither_published_nor_dropped(here):
    files = {"local.toml": LAMP, ".gitignore": "local.toml"}
    write_mod(here, "a", files=files)
    assert refused() == ("private-file", "a/local.toml", None)
    write_mod(here, "a", manifest='include = ["local.toml"]')
    assert packed() == {"local.toml"}
    (write_mod(here, "b", files={".private": "# key"}) / "items.toml").symlink_to(".private")
    assert refused("b") == ("private-file", "b/items.toml", None)


def test_a_mod_that_its_repository_ignores_whole_is_packed(here):
    (here / ".git").mkdir()
    (here / ".gitignore").write_text("*", "utf-8")
    write_mod(here, "a", LAMP)
    assert packed() == {"items.toml"}


def test_ignoring_agrees_with_git(here, program):
    names = [
        "a.log",
        "keep.log",
        "out/x",
        "out/keep.log",
        "sub/a.log",
        "sub/top",
        "top",
        "mine",
        "图.png",
        "b",
    ]
    ignores = {
        ".gitignore": "\ufeff!keep.log\r\n/top\r\nbuild\\\n图.*\n".encode(),
        "sub/.gitignore": "!a.log",
    }
    mod = write_mod(here / "mods", "a", files=dict.fromkeys(names, "") | ignores)
    (here / ".gitignore").write_text("*.log\nout/\n", "utf-8")
    subprocess.run([program("git"), "init", "-q"], check=True)
    (here / ".git/info/exclude").write_text("mine", "utf-8")
    asked = [program("git"), "-c", "core.quotePath=false", "check-ignore", *names]
    by_git = subprocess.run(asked, cwd=mod, capture_output=True, encoding="utf-8").stdout.splitlines()
    assert list(filter(GitIgnore(mod).ignores, names)) == by_git != []


@pytest.mark.parametrize(
    ("ignore", "name"),
    [
        (b"draft.png\r\n", "Draft.PNG"),
        (b"/Assets/WIP/", "wip/a.png"),
        ("caf\xe9.png".encode(), "cafe\u0301.png"),
        ("# 草稿\r\ndraft.png".encode("gbk"), "draft.png"),
        (b"*.png\n!Keep.png\n!lamp.png", "keep.png"),
    ],
)
def test_what_git_ignores_on_any_system_stays_out(here, ignore, name):
    write_mod(here, "a", files={".gitignore": ignore, f"assets/{name}": "", "assets/lamp.png": ""})
    assert packed() == {"assets/lamp.png"}


@pytest.mark.parametrize(("encoding", "line"), [("utf-16", 1), ("utf-16-le", 1), ("gbk", 2)])
def test_a_gitignore_in_another_encoding_publishes_nothing(here, encoding, line):
    ignore = "*.log\r\n草稿.png\r\n".encode(encoding)
    mod = write_mod(here, "a", files={".gitignore": ignore, "assets/草稿.png": ""})
    assert refused() == ("private-file", (mod / ".gitignore").resolve().as_posix(), line)


def test_a_file_is_not_published_for_its_folder_or_the_start_of_its_name(here):
    files = dict.fromkeys(["license_key.txt", "README-private.md", "LICENSE-MIT"], "")
    files |= {"tests/server.toml": 'token = "abc"', "tests/login.toml": "token = abc"}
    write_mod(here, "a", files=files | {"tests/lamp.toml": "[scenario.lit]"})
    assert packed() == {"LICENSE-MIT", "tests/lamp.toml"}
