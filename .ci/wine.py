"""Run tests on Windows' own CPython, under Wine: `python dev.py wine [ARGS...]`.

It needs micromamba, and Debian's wine64 and binutils-mingw-w64-x86-64. All else goes to `.venv/windows`.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / ".venv" / "windows"
PYTHON = HOME / "python"
SITE = PYTHON / "Lib" / "site-packages"
LINKER = "x86_64-w64-mingw32-ld"
# Pip judges markers by this machine, so Windows' own colorama is named too.
TEST_TOOLS = ["colorama", "hypothesis", "jsonschema", "pip", "playwright", "pyyaml", "setuptools"]
PIP = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--target", SITE]


def find(program: str) -> str:
    found = shutil.which(program, path=f"{os.environ['PATH']}:/usr/lib/wine")
    return found or sys.exit(f"{program} is missing.\n\n{__doc__}")


def wine(*command: object) -> int:
    settings = {
        "WINEPREFIX": str(HOME / "prefix"),
        "WINEDEBUG": "-all",
        # Wine 8's C library lacks functions that NumPy calls; conda-forge's Python brings Microsoft's.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe=d",
        "LC_ALL": "C.UTF-8",
    }
    # Tests that need Linux's programs skip here, which CI would count as failing.
    inherited = {name: value for name, value in os.environ.items() if name != "CI"}
    # Through a pipe: under Wine, Python cannot start with a Linux file as its output.
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    line = [find("wine64"), *map(str, command)]
    with subprocess.Popen(line, cwd=ROOT, env=inherited | settings, bufsize=0, **pipes) as process:
        while chunk := process.stdout.read(4096):
            sys.stdout.buffer.write(chunk)
            sys.stdout.flush()
    return process.returncode


def make_python() -> None:
    create = [find("micromamba"), "create", "--yes", "--quiet", "--platform", "win-64", "--prefix", PYTHON]
    environment = os.environ | {"CONDA_OVERRIDE_WIN": "10"}
    subprocess.run([*create, "--channel", "conda-forge", "python=3.11"], env=environment, check=True)
    # Rust extensions get random bytes from a library that Wine 8 lacks. This one forwards to the older call.
    exports = HOME / "random.def"
    exports.write_text(
        "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n", "ascii"
    )
    library = PYTHON / "bcryptprimitives.dll"
    subprocess.run([find(LINKER), "-shared", "-e", "0", "-o", library, exports], check=True)
    wine("winecfg", "-v", "win10")


def install() -> None:
    needed = (
        tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"] + TEST_TOOLS
    )
    stamp = HOME / "installed.txt"
    if not stamp.exists():
        make_python()
    if not stamp.exists() or stamp.read_text("utf-8") != str(needed):
        windows = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"]
        subprocess.run([*PIP, *windows, *needed], check=True)
        stamp.write_text(str(needed), "utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        # From a copy, since building leaves files behind.
        litter = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__")
        copy = shutil.copytree(ROOT, Path(scratch, "source"), ignore=litter)
        subprocess.run([*PIP, "--no-deps", "--no-build-isolation", copy], check=True)


if __name__ == "__main__":
    install()
    sys.exit(wine(PYTHON / "python.exe", "-m", "pytest", "-p", "no:cacheprovider", *sys.argv[1:]))
