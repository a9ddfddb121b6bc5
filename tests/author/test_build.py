"""The bundle and the lock file. `formats/` keeps one of each version, and is never regenerated."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest

from acme_install import EXAMPLE
from author_kit import LAMP, TOO_WIDE
from kit import REPOSITORY, cli, cli_json, patch, write_mod

FORMATS = Path(__file__).with_name("formats") / "1"
FROZEN = [FORMATS / "keepsake", "--no-base"]


def read(path):
    return json.loads(Path(path).read_bytes())


def locked(*args, status=1):
    return [
        (d["code"], d["file"], d["line"])
        for d in cli_json("check", "--locked", *args, status=status)["diagnostics"]
    ]


def holds(new, old):
    """Whether `new` has everything that `old` has. Keys may be added."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def test_the_bundle_holds_the_merged_content_and_meets_its_schema(here):
    cli("build", REPOSITORY / "mods", "-o", "out/all.json")
    bundle, schema = read("out/all.json"), read("out/all.schema.json")
    jsonschema.Draft7Validator.check_schema(schema)
    jsonschema.validate(bundle, schema)
    treasures = bundle["content"]["treasure"]
    assert treasures["base:morning_order"]["unlock"] == {"keystones": 5}
    assert treasures["lantern_pack:long_wick"]["target"] == {"width": 3, "height": 1}
    assert "lantern_pack:signal_flares" not in treasures
    assert bundle["renames"]["treasure"]["lantern_pack:tall_candle"] == "lantern_pack:long_wick"
    assert sorted(bundle["order"]["treasure"]) == sorted(treasures)
    assert bundle["effects"]["safe_dig"] == {"writes": ["dig"], "categories": ["vision"], "spatial": True}
    treasures["base:sky_eye"]["tier"] = "mythic"
    assert not jsonschema.Draft7Validator(schema).is_valid(bundle)


def test_the_bytes_do_not_depend_on_order_place_or_language(here):
    for name in "ab":
        write_mod(here, name, LAMP if name == "a" else "")
    cli("build", "a", "b", "-o", "1.json", "--lock", "1.lock")
    cli("pack", "a", "-o", "elsewhere/x.zip")
    cli(
        "build",
        "--mods",
        here / "b",
        "--mods",
        "elsewhere",
        "-o",
        "2.json",
        "--lock",
        "2.lock",
        "--lang",
        "zh-CN",
    )
    for suffix in ("json", "schema.json", "lock"):
        assert Path(f"1.{suffix}").read_bytes() == Path(f"2.{suffix}").read_bytes()


def test_an_inherited_text_brings_its_translation(here):
    child = '[treasure.child]\nextends = "lamp"\ntier = "fine"\n'
    write_mod(here, "a", LAMP + child, files={"locale/fr.toml": '[treasure.lamp]\nname = "Lampe"'})
    cli("build", "a")
    texts = read("dist/bundle.json")["translations"]["fr"]
    assert texts == {"treasure": {"a:lamp": {"name": "Lampe"}, "a:child": {"name": "Lampe"}}}


def test_nothing_is_built_from_a_faulty_mod(here):
    write_mod(here, "a", TOO_WIDE)
    cli("build", "a", status=1)
    assert [path.name for path in here.iterdir()] == ["a"]


def test_locked_finds_every_kind_of_drift(here):
    for name in "abc":
        write_mod(here / "mods", name)
    cli("build", "mods", "--no-base")
    assert locked("mods", "--no-base", status=0) == []
    write_mod(here / "mods", "a", "# edited")
    write_mod(here / "mods", "b", version="1.1")
    shutil.rmtree("mods/c")
    write_mod(here / "mods", "d")
    lock = Path("modwright.lock").read_text("utf-8").split("\n")
    a, b, c = (lock.index(f'id = "{name}"') + 1 for name in "abc")
    assert locked("mods", "--no-base") == [
        ("lock-mismatch", "mods/d/mod.toml", 1),
        *(("lock-mismatch", "modwright.lock", line) for line in (a + 2, b + 1, c)),
    ]
    cli("build", "mods", "--no-base", "--locked", status=1)
    assert Path("modwright.lock").read_text("utf-8").split("\n") == lock


def test_a_windows_checkout_and_new_scenarios_still_match(here):
    mod = write_mod(here, "a", LAMP)
    cli("build", "a")
    for file in (mod / "items.toml", here / "modwright.lock"):
        file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    write_mod(here, "a", files={"tests/new.toml": "", "README.md": "hi"})
    assert locked("a", status=0) == []


def test_imported_tables_are_locked(here):
    mod = write_mod(here, "a", manifest='[[import]]\nloader = "d2-tables"\npath = "excel"')
    shutil.copytree(REPOSITORY / "plugins/modwright_diablo2/samples/excel", mod / "excel")
    cli("build", "a")
    jsonschema.validate(read("dist/bundle.json"), read("dist/bundle.schema.json"))
    with (mod / "excel" / "Gems.txt").open("ab") as table:
        table.write(b"\r\n")
    assert "lock-mismatch" in [code for code, _, _ in locked("a")]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (None, "bad-lock"),
        ("format = 2\nx = 1", "bad-lock"),
        ("", "missing-key"),
        ("<<<<<<< HEAD", "syntax-error"),
    ],
)
def test_a_lock_that_cannot_be_read_never_passes(here, text, code):
    write_mod(here, "a")
    if text is not None:
        Path("modwright.lock").write_text(text, "utf-8")
    assert [found[0] for found in locked("a")] == [code]


def test_the_hash_is_the_documented_one():
    names = ["items.toml", "locale/zh-CN.toml", "mod.toml"]
    sums = (hashlib.sha256((FORMATS / "keepsake" / name).read_bytes()).hexdigest() for name in names)
    listing = "".join(f"{digest}  {name}\n" for digest, name in zip(sums, names, strict=True))
    assert hashlib.sha256(listing.encode()).hexdigest() in (FORMATS / "modwright.lock").read_text("utf-8")


def test_format_1_is_still_read_and_written(here):
    cli("check", *FROZEN, "--lock", FORMATS / "modwright.lock")
    cli("build", *FROZEN)
    old = read(FORMATS / "bundle.json")
    jsonschema.validate(old, read("dist/bundle.schema.json"))
    del old["fingerprint"]
    # It has no text of its own, and now gets the made one in place of its id.
    del old["content"]["treasure"]["keepsake:locket"]["desc"]
    assert holds(read("dist/bundle.json"), old)


def test_skip_broken_builds_the_rest_and_says_why(here):
    write_mod(here / "mods", "sound", LAMP)
    write_mod(here / "mods", "torn", "[x")
    write_mod(here / "mods", "leaning", manifest='[depends]\ntorn = "*"')
    built = cli_json("build", "--mods", "mods", "--skip-broken")
    assert (built["ok"], built["skipped"]) == (True, ["leaning", "torn"])
    assert {(found["mod"], found["code"]) for found in built["diagnostics"]} == {
        ("torn", "syntax-error"),
        ("leaning", "dependency-skipped"),
    }
    assert [mod["id"] for mod in read("dist/bundle.json")["mods"]] == ["base", "sound"]


def test_skip_broken_takes_an_empty_folder_but_no_broken_base(here):
    (here / "mods").mkdir()
    assert cli_json("build", "--mods", "mods", "--skip-broken")["diagnostics"] == []
    assert not cli_json("build", "--base", write_mod(here, "base", "[x"), "--skip-broken", status=1)["ok"]


def test_skip_broken_leaves_out_what_only_python_can_play(acme, here):
    shutil.copytree(EXAMPLE / "torch_pack", here / "mods" / "torch_pack")
    write_mod(here / "mods", "sound", LAMP)
    write_mod(here / "mods", "leaning", manifest='[depends]\ntorch_pack = "*"')
    command = "build --mods mods --skip-broken --portable --format json"
    built = json.loads(acme.modwright(*command.split(), cwd=here).stdout)
    assert built["skipped"] == ["leaning", "torch_pack"]
    assert ("torch_pack", "needs-python") in [(found["mod"], found["code"]) for found in built["diagnostics"]]
    assert [mod["id"] for mod in read("dist/bundle.json")["mods"]] == ["base", "sound"]


def test_a_built_svg_survives_a_checkout_on_windows(tmp_path, program):
    picture = b"<svg>\n</svg>\n"
    icon = patch("base:sky_eye", 'set = { icon = "eye.svg" }')
    mod, game = write_mod(tmp_path, "paint", icon, files={"eye.svg": picture}), tmp_path / "game"
    cli("build", mod, "-o", game / "bundle.json", "--lock", game / "m.lock")
    for words in (["init"], ["add", "."], ["checkout-index", "--all", "--prefix=copy/"]):
        subprocess.run([program("git"), "-c", "core.autocrlf=true", *words], cwd=game, check=True)
    assert b"\r\n" in (game / "copy/bundle.json").read_bytes()
    assert (game / "copy/bundle.assets/paint/eye.svg").read_bytes() == picture
