import json
import os
import subprocess
import sys
import tomllib
import zipfile

import jsonschema
import pytest

import modwright
from kit import REPOSITORY, cli, cli_json, item, patch, write_mod

MODS = REPOSITORY / "mods"


def test_exit_codes(tmp_path):
    relic = write_mod(tmp_path, "relic", item("x", "params = { dig_range_bonus = 1 }", "legendary"))
    assert cli_json("check", relic)["ok"] is True
    assert cli_json("check", relic, "--strict", status=1)["ok"] is False
    assert cli_json("check", tmp_path / "nowhere", status=1)["diagnostics"][0]["code"] == "path-not-found"
    cli("check", "--format", "xml", status=2)
    cli("check", "--base", "x", "--no-base", status=2)
    assert "Did you mean 'check'?" in cli("chek", status=2).stderr


def test_the_bundled_mods_pass_strictly_alone_and_together():
    cli("check", "--strict", MODS)
    for mod in ("lantern_pack", "camp_tweaks", "trail_craft"):
        cli("check", "--strict", MODS / mod)


def test_other_commands_report_a_broken_set_in_their_format(tmp_path):
    bad = write_mod(tmp_path, "bad", "[x")
    assert cli_json("list", "--mods", bad, status=1)["diagnostics"][0]["code"] == "syntax-error"
    result = cli("show", "treasure", "sky_eye", "--mods", bad, status=1)
    assert (result.stdout, "syntax-error" in result.stderr) == ("", True)


def test_list():
    listed = cli_json("list", "treasure", "--lang", "zh-CN")
    assert len(listed["entries"]) == 12
    assert {"kind": "treasure", "id": "base:sky_eye", "mod": "base", "name": "天眼"} in listed["entries"]
    assert "base:life_temper" in cli("list").stdout
    assert "Did you mean `treasure`?" in cli("list", "treasures", status=1).stderr


def test_show_is_shaped_like_the_toml():
    written = tomllib.loads((MODS / "base/treasures.toml").read_text("utf-8"))["treasure"]["sky_eye"]
    shown = cli_json("show", "treasure", "base:sky_eye")
    assert "3×3" in shown.pop("made_desc") and shown == written
    assert tomllib.loads(cli("show", "treasure", "sky_eye").stdout)["treasure"]["base:sky_eye"] == written
    assert "Did you mean `base:sky_eye`?" in cli("show", "treasure", "sky_ey", status=1).stderr
    assert (
        "is disabled"
        in cli("show", "treasure", "lantern_pack:signal_flares", "--mods", MODS, status=1).stderr
    )


def test_why(tmp_path):
    mod = write_mod(tmp_path, "cheap", patch("morning_order", 'set = { "unlock.keystones" = 5 }'))
    fields = cli_json("why", "treasure", "morning_order", "unlock", "--mods", mod)["fields"]
    assert [(step["mod"], step["value"]) for step in fields.pop("unlock.keystones")] == [
        ("base", 10),
        ("cheap", 5),
    ]
    assert not fields
    assert "cheap/items.toml:4" in cli("why", "treasure", "morning_order", "--mods", mod).stdout


def test_vocab_holds_the_terms_of_the_contract():
    vocabulary = {section: {row["name"] for row in rows} for section, rows in cli_json("vocab").items()}
    assert vocabulary["operators"] == {"==", "!=", "<", "<=", ">", ">=", "in"}
    assert vocabulary["facts"] == {
        "level",
        "hp_percent",
        "battle",
        "round",
        "ap",
        "reserve_ap",
        "is_boss",
        "flag_correct",
    }
    assert (len(vocabulary["events"]), len(vocabulary["effects"])) == (14, 22)
    assert "amount: 1..9" in cli("vocab", "effects").stdout


@pytest.mark.parametrize("lang", ["en", "zh-CN"])
def test_every_code_has_a_page(lang):
    pages = cli_json("explain", "--lang", lang)["codes"]
    assert all(
        page["explanation"].isascii() <= (lang == "en") and len(page["explanation"]) > 20 for page in pages
    )
    assert "3×3" in cli("explain", "vision-too-wide", "--lang", lang).stdout
    assert "`raw-stat`" in cli("explain", "rawstat", "--lang", lang, status=1).stderr


def test_the_committed_schemas_are_current(tmp_path):
    cli("schema", "-o", tmp_path)
    made, committed = (
        {p.name: p.read_text("utf-8") for p in f.glob("*.json")} for f in (tmp_path, REPOSITORY / "schemas")
    )
    assert made == committed, "run: modwright schema -o schemas"


@pytest.fixture(scope="module")
def validators():
    schemas = modwright.schemas(modwright.load())
    for schema in schemas.values():
        jsonschema.validators.validator_for(schema).check_schema(schema)
    return {name: jsonschema.validators.validator_for(schema)(schema) for name, schema in schemas.items()}


def test_the_schemas_accept_every_bundled_file(validators):
    files = [path for path in MODS.rglob("*.toml") if "tests" not in path.relative_to(MODS).parts]
    assert len(files) > 10
    for path in files:
        name = "mod" if path.name == "mod.toml" else "locale" if path.parent.name == "locale" else "content"
        validators["game" if path.name == "game.toml" else name].validate(
            tomllib.loads(path.read_text("utf-8"))
        )


@pytest.mark.parametrize(
    "body",
    [
        "params = { atk = 1 }",
        "params = { dig_range_bonus = 99 }",
        'rules = [{ on = "nope", do = [{ effect = "grant_ap", amount = 1 }] }]',
        'rules = [{ on = "round_end", do = [{ effect = "max_hp" }] }]',
        'rules = [{ on = "round_end", do = [{ effect = "grant_ap", chance = 1 }] }]',
        "colour = 1",
    ],
)
def test_the_schema_knows_the_vocabularies(validators, body):
    assert not validators["content"].is_valid(tomllib.loads(item("x", body)))


def test_the_schema_describes_its_fields():
    assert (
        "Nth"
        in json.loads(cli("schema", "content").stdout)["definitions"]["Rule"]["properties"]["every"][
            "description"
        ]
    )


def run(*args, **environment):
    return subprocess.run(
        [sys.executable, *args], capture_output=True, env=os.environ | environment, check=False
    )


@pytest.mark.parametrize("encoding", ["ascii", "gbk", "cp1252"])
def test_output_survives_any_console(encoding):
    show = ("-m", "modwright", "show", "treasure", "sky_eye", "--lang", "zh-CN")
    text = run(*show, PYTHONIOENCODING=encoding)
    assert (text.returncode, text.stderr) == (0, b"")
    assert json.loads(run(*show, "--format", "json", PYTHONIOENCODING=encoding).stdout)["name"] == "天眼"


@pytest.mark.parametrize("command", ["", "check", "mods list"])
def test_help_keeps_its_chinese_in_a_western_pipe(command):
    asked = run("-m", "modwright", *command.split(), "--help", "--lang", "zh-CN", PYTHONIOENCODING="cp1252")
    assert asked.stdout.decode().startswith("用法")


@pytest.mark.parametrize("command", ["check", "check --format json", "vocab"])
def test_a_reader_that_leaves_early_ends_it_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    line = [sys.executable, "-m", "modwright", *command.split()]
    done = subprocess.run(line, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_check_imports_nothing_heavy():
    imported = run("-X", "importtime", "-m", "modwright", "check", MODS / "lantern_pack").stderr.decode()
    modules = {line.rpartition("|")[2].strip().partition(".")[0] for line in imported.splitlines()}
    assert "pydantic" in modules
    assert not modules & {
        "numpy",
        "flask",
        "starlette",
        "werkzeug",
        "dask",
        "distributed",
        "tomlkit",
        "rich",
        "pytest",
    }


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file system whose names follow the locale")
def test_chinese_names_load_and_print_in_the_c_locale(tmp_path):
    write_mod(tmp_path / "江湖", "loose", "[x")
    with zipfile.ZipFile(tmp_path / "packed.zip", "w") as archive:
        archive.writestr("灯笼/mod.toml", 'id = "packed"\nversion = "x"')
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "modwright", "check", tmp_path]
    shown = subprocess.run(command, env=os.environ | locale, capture_output=True).stdout.decode()
    assert "江湖/loose/items.toml:1" in shown and "packed.zip/灯笼/mod.toml:2" in shown
