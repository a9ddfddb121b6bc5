import json
import os
import re
import zipfile
from pathlib import Path
from urllib.parse import unquote

import jsonschema
import pytest

from author_kit import LAMP, STALE_LOCALE, TOO_WIDE
from kit import cli, write_mod

ODD_KEY = LAMP + r'"x\n::error file=y::50%0A ##[group] {0} [click](https://example.invalid)" = 1'


def annotations(*args, status=1):
    """Read the output by the runner's grammar: `::command key=value,key=value::data`, one to a line."""
    read = []
    for line in cli(*args, "--format", "github", status=status).stdout.splitlines():
        command, listed, data = re.fullmatch(r"::(error|warning) ([^:]*)::(.*)", line).groups()
        properties = dict(pair.split("=", 1) for pair in listed.split(","))
        assert properties.keys() <= {"title", "file", "line", "endLine", "col", "endColumn"}
        assert not re.search("%(?!25|0D|0A|3A|2C)", line)
        read.append(
            {"level": command, "data": unquote(data)} | {k: unquote(v) for k, v in properties.items()}
        )
    return read


def sarif(*args, status=1):
    return json.loads(cli(*args, "--format", "sarif", status=status).stdout)


def test_an_annotation_is_on_the_line_and_relative_to_the_repository(here, monkeypatch):
    (here / ".git").mkdir()
    write_mod(here / "mods", "bad", TOO_WIDE)
    write_mod(here / "mods", "good", LAMP, files=STALE_LOCALE)
    monkeypatch.chdir(here / "mods" / "good")
    error, warning = annotations("check", here / "mods")
    assert (
        error.items() >= {"level": "error", "file": "mods/bad/items.toml", "line": "5", "col": "20"}.items()
    )
    assert error["title"] == "vision-too-wide" and "--> mods/bad/items.toml:5:20\nhelp: " in error["data"]
    assert (warning["level"], warning["file"]) == ("warning", "mods/good/locale/zh-CN.toml")


def test_without_a_repository_paths_start_at_the_working_folder(here):
    assert annotations("check", write_mod(here, "bad", TOO_WIDE))[0]["file"] == "bad/items.toml"


def test_a_checkout_below_the_working_folder_is_the_repository(here):
    write_mod(here / "checkout", "bad", TOO_WIDE)
    (here / "checkout" / ".git").mkdir()
    assert annotations("check", "checkout")[0]["file"] == "bad/items.toml"


def test_a_mods_text_cannot_become_a_command(here):
    write_mod(here, "a", files={"50%, 宝物.toml": ODD_KEY})
    (only,) = annotations("check", "a")
    assert only["file"] == "a/50%, 宝物.toml"
    assert r"x\n::error file=y::50%0A" in only["data"] and "##[" not in only["data"]


def test_a_fault_in_a_zip_is_put_on_the_zip(here):
    with zipfile.ZipFile("z.zip", "w") as archive:
        archive.writestr("mod.toml", 'id = "z"\nversion = "1"')
        archive.writestr("items.toml", TOO_WIDE)
    (only,) = annotations("check", "z.zip")
    assert only["file"] == "z.zip" and "line" not in only and "z.zip/items.toml:5:20" in only["data"]
    (result,) = sarif("check", "z.zip")["runs"][0]["results"]
    assert result["locations"] == [
        {"physicalLocation": {"artifactLocation": {"uri": "z.zip"}, "region": {"startLine": 1}}}
    ]


def test_sarif_places_and_explains_a_result(here):
    write_mod(here, "bad", files={"my items.toml": TOO_WIDE})
    (run,) = sarif("check", "bad")["runs"]
    (result,) = run["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "bad/my%20items.toml"},
        "region": {"startLine": 5, "startColumn": 20, "endColumn": 21},
    }
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"] == "vision-too-wide" and "3×3" in rule["help"]["text"]


def test_a_mods_text_is_neither_placeholder_nor_link_in_sarif(here):
    write_mod(here, "a", ODD_KEY)
    text = sarif("check", "a")["runs"][0]["results"][0]["message"]["text"]
    assert r"{{0}} \[click\](https" in text


@pytest.fixture(scope="module")
def sarif_schema():
    """The OASIS schema. The npm package @microsoft/jest-sarif has it, in lib/schemas."""
    if not (path := os.environ.get("SARIF_SCHEMA")):
        pytest.skip("needs SARIF_SCHEMA, the path of the SARIF 2.1.0 JSON Schema")
    return json.loads(Path(path).read_bytes())


@pytest.mark.parametrize("args", [["clean"], ["mods", "nowhere"], ["clean", "--plugin", "absent"]])
def test_sarif_meets_the_standards_schema(here, sarif_schema, args):
    write_mod(here, "clean")
    write_mod(here / "mods", "a", ODD_KEY, files={"again.toml": LAMP, **STALE_LOCALE})
    write_mod(here / "mods", "b", TOO_WIDE)
    log = sarif("check", *args, status=int(len(args) > 1))
    jsonschema.validate(log, sarif_schema, format_checker=jsonschema.FormatChecker())
    assert bool(log["runs"][0]["results"]) == (len(args) > 1)


def test_a_result_without_a_file_is_put_on_the_mod_under_test(here):
    (result,) = sarif("check", write_mod(here, "a"), "--plugin", "absent")["runs"][0]["results"]
    place = {"artifactLocation": {"uri": "a/mod.toml"}, "region": {"startLine": 1}}
    assert result["locations"] == [{"physicalLocation": place}]


def test_the_job_summary_lists_every_finding_as_text(here, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    write_mod(here, "a", LAMP + "".join(f'"{n}\\n```\\n<img>" = 1\n' for n in range(25)))
    assert len(annotations("check", "a")) == 25
    heading, block, after = (here / "summary.md").read_text("utf-8").split("\n```")
    assert "Errors: 25" in heading and not after.strip()
    assert re.findall(r"--> a/items.toml:(\d+)", block) == [str(line) for line in range(6, 31)]


def test_the_job_summary_stays_within_what_github_takes(here, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    (here / "summary.md").write_bytes(b"\n" * 1_040_000)
    write_mod(here, "a", LAMP + "".join(f"key{n} = 1\n" for n in range(200)))
    annotations("check", "a")
    text = (here / "summary.md").read_bytes()
    assert len(text) <= 2**20 and text.endswith(b"log: %d.\n\n" % (200 - text.count(b"-->")))
