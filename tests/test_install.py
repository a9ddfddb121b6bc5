"""Installed outside the checkout, from a wheel and from a git URL. Dependencies come from here."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from kit import REPOSITORY, item, write_mod

PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install") / "源 code"
    shutil.copytree(
        REPOSITORY, folder, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "tests")
    )
    return folder


def git_url(folder):
    if not shutil.which("git"):
        pytest.skip("needs git on PATH")
    for command in (
        "init -q",
        "add .",
        "-c user.name=test -c user.email=test@example.invalid commit -qm test",
    ):
        subprocess.run(["git", *command.split()], cwd=folder, check=True)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module")
def wheel(clone):
    # Built from a copy, since building leaves files behind.
    copy = shutil.copytree(clone, clone.with_name("built"))
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", clone.parent, copy], check=True)
    return next(clone.parent.glob("*.whl"))


def test_the_wheel_holds_every_source_file_under_our_own_names(wheel, clone):
    packed = set(zipfile.ZipFile(wheel).namelist())
    assert all(name.startswith("modwright") for name in packed)
    homes = {"framework": "", "plugins": "", "mods": "modwright_mods/", "schemas": "modwright_schemas/"}
    homes["integrations/godot/addons"] = "modwright_godot_addons/"
    files = {
        p + f.relative_to(clone / h).as_posix()
        for h, p in homes.items()
        for f in (clone / h).rglob("*")
        if f.is_file()
    }
    assert files - packed == set()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_checks_a_mod_against_the_bundled_base(source, wheel, clone, tmp_path):
    venv.create(tmp_path / "env")
    python = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    target = tmp_path / "site"
    subprocess.run(
        [
            *PIP,
            "install",
            *OFFLINE,
            "--target",
            target,
            wheel if source == "wheel" else git_url(clone),
        ],
        check=True,
    )
    # As plain path entries, so that this environment's editable install is not set up.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(target), sysconfig.get_path("purelib")])}
    write_mod(tmp_path, "mine", item("jar", "params = { rap_transfer_mult = 110 }"))
    checked = subprocess.run(
        [python, "-m", "modwright", "check", "mine"],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert (checked.returncode, checked.stderr) == (1, "")
    assert "`mine:jar` is never better than `base:reserve_jar`" in checked.stdout
    assert (target / "modwright_mods" / "base").as_posix() in checked.stdout
