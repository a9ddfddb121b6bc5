"""The schemas, in the two TOML tools that editors use."""

import os
import shutil
import subprocess
import sysconfig

import pytest

from kit import REPOSITORY, cli

FOLDERS = {"locale": "locale", "tests": "scenario"}
FILES = {"mod.toml": "mod", "game.toml": "game"}
COMMANDS = {"taplo": ["lint", "--no-auto-config"], "tombi": ["lint", "--offline", "--error-on-warnings"]}


def lint(tool, folder, files):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    program = shutil.which(tool, path=path) or pytest.skip(f"needs {tool} on PATH")
    command = [program, *COMMANDS[tool], *(file.relative_to(folder).as_posix() for file in files)]
    environment = {**os.environ, "NO_COLOR": "1"}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")


def toml_files(folder):
    files = folder.rglob("[!.]*.toml")
    return [file for file in files if file.name not in ("pyproject.toml", "modwright.toml")]


def assert_only_real_faults_are_found(tool, folder, files):
    clean = lint(tool, folder, files)
    assert clean.returncode == 0, clean.stderr[-3000:]
    # A tool that could not read a schema would find nothing either.
    by_schema = {file.read_text("utf-8").partition("\n")[0].rpartition("/")[2]: file for file in files}
    for file in by_schema.values():
        text = file.read_text("utf-8")
        file.write_text(text.replace("\n", "\n\nmisspelt = 1\n", 1), "utf-8")
        assert lint(tool, folder, [file]).returncode == 1, file
        file.write_text(text, "utf-8")


@pytest.mark.parametrize("project", ["mods", "examples/caravan"])
def test_the_bundled_mods(tmp_path, project):
    root = shutil.copytree(REPOSITORY / project, tmp_path / "copy", ignore=shutil.ignore_patterns("caravan"))
    cli("schema", "-o", root / "schemas", "--base", root / "base")
    cli("new", tmp_path / "fresh")
    shutil.copy(tmp_path / "fresh" / ".tombi.toml", root)
    mods = [manifest.parent for manifest in root.rglob("mod.toml")]
    files = [file for mod in mods for file in toml_files(mod)]
    for file in files:
        name = FILES.get(file.name) or FOLDERS.get(file.parent.name, "content")
        schema = os.path.relpath(root / "schemas" / f"{name}.schema.json", file.parent).replace("\\", "/")
        file.write_text(f"#:schema {schema}\n\n" + file.read_text("utf-8"), "utf-8")
    for tool in COMMANDS:
        assert_only_real_faults_are_found(tool, root, files)


@pytest.mark.parametrize("flags", [[], ["--game"], ["--base", REPOSITORY / "examples/caravan/base"]], ids=str)
def test_the_scaffolds(tmp_path, flags):
    folder = tmp_path / "fresh"
    cli("new", folder, *flags)
    files = [file for file in toml_files(folder) if file.read_text("utf-8").startswith("#:schema")]
    assert len(files) >= 3
    for tool in COMMANDS:
        assert_only_real_faults_are_found(tool, folder, files)
    assert "modwright.modwright" in (folder / ".vscode" / "extensions.json").read_text("utf-8")
