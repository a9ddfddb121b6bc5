"""Run tests on Windows' own CPython, under Wine: `python dev.py wine [ARGS...]`.

It needs micromamba, and Debian's wine64 and binutils-mingw-w64-x86-64. All else goes to `.venv/windows`.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / ".venv" / "windows"
PYTHON = HOME / "python"
WHEELS = HOME / "wheels"
LINKER = "x86_64-w64-mingw32-ld"
# Pip judges markers by this machine, so what only Windows needs is named too.
WINDOWS_ONLY = ["colorama", "pefile", "pywin32-ctypes"]
# No test builds the manual's site, and jieba has no wheel. Dask waits for the clock to read the same
# five times, which Wine's never does.
LEFT_OUT = ("jieba", "mkdocs", "distributed")


def find(program: str) -> str:
    found = shutil.which(program, path=f"{os.environ['PATH']}:/usr/lib/wine")
    return found or sys.exit(f"{program} is missing.\n\n{__doc__}")


def wine(*command: object) -> int:
    settings = {
        "WINEPREFIX": str(HOME / "prefix"),
        "WINEDEBUG": "-all",
        # Wine 8's C library lacks functions that NumPy calls; conda-forge's Python brings Microsoft's.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe=d",
        "WINEPATH": ";".join(f"Z:{PYTHON / folder}" for folder in (".", "Library/bin", "Scripts")),
        "LC_ALL": "C.UTF-8",
        # Bytecode holds its source's path, which Linux would not find.
        "PYTHONPYCACHEPREFIX": f"Z:{HOME / 'bytecode'}",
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


def python(*arguments: object) -> int:
    return wine(PYTHON / "python.exe", *arguments)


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
    # A frozen program looks for the C library in the system's folder.
    shutil.copy(PYTHON / "ucrtbase.dll", HOME / "prefix/drive_c/windows/system32")


def install() -> None:
    """As `dev.py` does on Windows, but this machine's pip fetches the wheels."""
    text = (ROOT / "pyproject.toml").read_text("utf-8")
    stamp = HOME / "installed.toml"
    if not stamp.exists():
        make_python()
    elif stamp.read_text("utf-8") == text:
        return
    project = tomllib.loads(text)
    tools = [tool for tool in project["dependency-groups"]["dev"] if not tool.startswith(LEFT_OUT)]
    needed = [*project["project"]["dependencies"], *tools, *WINDOWS_ONLY]
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", WHEELS]
    windows = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"]
    subprocess.run([*download, *windows, *needed], check=True)
    offline = [
        "--quiet",
        "--no-compile",
        "--no-warn-script-location",
        "--no-index",
        "--find-links",
        f"Z:{WHEELS}",
    ]
    if python("-m", "ensurepip") or python("-m", "pip", "install", *offline, "--editable", ".", *tools):
        sys.exit("Windows' pip could not install the project.")
    stamp.write_text(text, "utf-8")


if __name__ == "__main__":
    install()
    sys.exit(python("-m", "pytest", "-p", "no:cacheprovider", *sys.argv[1:]))
