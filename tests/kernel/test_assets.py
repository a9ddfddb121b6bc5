"""Pictures, sounds and fonts that content names."""

import json
import shutil
import zipfile

import pytest

import modwright
from game_kit import check_game, load_game, relic
from kit import cli, codes, diagnostics, marked, only, patch, write_mod

TERMS = """
    [kind.pet.fields]
    art = { asset = "picture" }
    calls = { asset = "sound", list = true, default = [] }
    [effect.play]
    category = "show"
    args = { file = { asset = true } }
"""


def icon_mod(folder, path="art/eye.png", name="paint", manifest="", files=None):
    content = patch("base:sky_eye", f"set = {{ icon = '{path}' }}")
    return write_mod(folder, name, content, manifest, {"art/eye.png": b"eye"} if files is None else files)


def icon_of(content):
    return content.get("treasure", "sky_eye").icon


@pytest.mark.parametrize("path", ["art/eye.png", "ART\\Eye.PNG", "./art//eye.png", "paint:art/eye.png"])
def test_a_patch_names_a_file_of_its_own_mod(tmp_path, path):
    folder = icon_mod(tmp_path, path)
    for source in (folder, shutil.make_archive(tmp_path / "zipped", "zip", tmp_path, "paint")):
        content = modwright.load([source])
        assert icon_of(content) == "paint:art/eye.png"
        assert content.asset(icon_of(content)).read_bytes() == b"eye"


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("art/eyes.png", "missing-asset"),
        ("art", "missing-asset"),
        ("", "missing-asset"),
        ("absent:eye.png", "missing-asset"),
        ("../paint/art/eye.png", "path-escape"),
        ("base:../paint/art/eye.png", "path-escape"),
        ("c:\\art\\eye.png", "path-escape"),
        ("/art/eye.png", "path-escape"),
        ("res://art/eye.png", "path-escape"),
        ("mod.toml", "invalid-asset"),
        ("ring.ogg", "invalid-asset"),
    ],
)
def test_an_unusable_path_is_reported_where_it_is_written(tmp_path, path, code):
    found = only(diagnostics(icon_mod(tmp_path, path, files={"art/eye.png": b"x", "ring.ogg": b"x"})))
    assert (found.code, found.mod, marked(found)) == (code, "paint", f"'{path}'")


def test_a_reload_notices_the_file(tmp_path):
    file = icon_mod(tmp_path) / "art/eye.png"
    workspace = modwright.Workspace([tmp_path])
    before = workspace.refresh().content.mods["paint"].sha256
    with file.open("wb") as stream:
        stream.truncate(32 * 2**20 + 1)
    assert "32 MB" in only(workspace.refresh().diagnostics).message
    file.write_bytes(b"new")
    content = workspace.refresh().content
    assert content.asset(icon_of(content)).read_bytes() == b"new"
    assert content.mods["paint"].sha256 != before
    file.unlink()
    assert only(workspace.refresh().diagnostics).code == "missing-asset"


def test_another_mods_file_needs_that_mod_declared(tmp_path):
    write_mod(tmp_path, "art", files={"a.png": b"a"})
    icon_mod(tmp_path, "art:a.png")
    assert codes(tmp_path) == ["undeclared-dependency"]
    icon_mod(tmp_path, "art:a.png", manifest="depends = { art = '*' }")
    assert icon_of(modwright.load([tmp_path])) == "art:a.png"


def test_fields_lists_and_arguments_of_a_definition(tmp_path):
    write_mod(tmp_path, "base", files={"cat.png": b"base's"})
    rule = relic("bell", "on = 'turn_start', do = [{ effect = 'play', file = 'Ring.ogg' }]")
    files = {"cat.png": b"mine", "mew.wav": b"", "ring.ogg": b"", "unused.png": b""}
    mod = write_mod(tmp_path, "pets", "[pet.kit]\nextends = 'cat'\ncalls = ['mew.wav']\n" + rule, files=files)
    content = load_game(tmp_path, "[pet.cat]\nart = 'cat.png'", TERMS, [mod])
    assert content.asset(content.get("pet", "pets:kit").art).read_bytes() == b"base's"
    assert list(content.assets) == ["base:cat.png", "pets:mew.wav", "pets:ring.ogg"]
    assert list(content.mods["pets"].assets) == ["mew.wav", "ring.ogg"]
    [command] = modwright.Runtime(content, ["pets:bell"]).emit("turn_start", {"hp": 1, "is_boss": False})
    assert command.args == {"file": "pets:ring.ogg"}
    with pytest.raises(modwright.Refusal):
        content.asset("pets:mod.toml")


def test_a_default_is_a_file_of_base(tmp_path):
    terms = "[kind.pet.fields]\nart = { asset = true, default = 'a.png' }\nb = { asset = true, default = '' }"
    found = only(check_game(tmp_path, "[pet.cat]", terms))
    assert (found.code, marked(found)) == ("missing-asset", "'a.png'")
    write_mod(tmp_path, "base", files={"a.png": b"a"})
    content = load_game(tmp_path, "[pet.cat]", terms)
    assert (content.get("pet", "cat").art, content.get("pet", "cat").b) == ("base:a.png", "")
    assert (list(content.assets), list(content.mods["base"].assets)) == (["base:a.png"], ["a.png"])


def test_the_lock_holds_the_assets_and_no_other_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mod = icon_mod(tmp_path)
    cli("build", mod)
    (mod / "screenshot.png").write_bytes(b"s")
    cli("check", mod, "--locked")
    (mod / "art/eye.png").write_bytes(b"repainted")
    assert "lock-mismatch" in cli("check", mod, "--locked", status=1).output


def test_build_copies_them_and_replaces_only_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mod = icon_mod(tmp_path)
    cli("build", mod)
    listed = json.loads((tmp_path / "dist/bundle.json").read_bytes())["assets"]["paint:art/eye.png"]
    copy = tmp_path / "dist/bundle.assets" / listed["path"]
    assert (copy.read_bytes(), listed["size"]) == (b"eye", 3)
    (mod / "art/eye.png").write_bytes(b"repainted")
    cli("build", mod)
    assert copy.read_bytes() == b"repainted"
    copy.write_bytes(b"edited in dist")
    cli("build", mod, status=1)
    assert copy.read_bytes() == b"edited in dist"
    cli("build", mod, "--force")
    copy.with_name("mine.png").write_bytes(b"mine")
    cli("build", icon_mod(tmp_path, "b.png", files={"b.png": b"b"}))
    assert sorted(path.name for path in (tmp_path / "dist").rglob("*.png")) == ["b.png", "mine.png"]


def test_pack_publishes_them_or_refuses(tmp_path):
    mod = icon_mod(tmp_path, "paint:ART/eye.png")
    cli("pack", mod, "-o", tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert archive.read("art/eye.png") == b"eye"
    hashes = {modwright.load([path]).mods["paint"].sha256 for path in (mod, tmp_path / "a.zip")}
    assert len(hashes) == 1
    (mod / ".gitignore").write_text("*.png\n", "utf-8")
    assert "private-file" in cli("pack", mod, "-o", tmp_path / "b.zip", status=1).output


def test_new_makes_the_files_that_its_example_needs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    definition = "id = 'zoo'\n[kind.pet.fields]\nart = { asset = 'picture' }\ncall = { asset = 'sound' }\n"
    base = write_mod(tmp_path, "base", "", "definition = 'game.toml'", {"game.toml": definition})
    cli("new", "pets", "--base", base)
    assert len(modwright.load(["pets"], base=base).assets) == 2


def test_a_backslash_that_toml_took_for_an_escape(tmp_path):
    content = patch("base:sky_eye", r'set = { icon = "art\tower.png" }')
    found = only(diagnostics(write_mod(tmp_path, "m", content, files={"art/tower.png": b"x"})))
    assert (found.code, "backslash" in found.notes[0].message) == ("missing-asset", True)
