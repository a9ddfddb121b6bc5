"""Set up `.venv` if need be, then run a task in it. It needs nothing but Python 3.11 or newer.

python dev.py check [PATH...]   check the bundled mods, or others
python dev.py test [ARGS...]    run the tests
python dev.py lint              ruff, mypy, the import contract and gdtoolkit
python dev.py bench [NAME...]   run the benchmarks
python dev.py docs              build the manual in build/site/; a broken link fails it
python dev.py generate          rewrite schemas/ and the generated pages of docs/
python dev.py freeze [ARGS...]  build dist/modwright/, which runs without Python; ARGS go to PyInstaller
python dev.py vscode            check the VS Code extension, and pack it as dist/modwright.vsix; needs npm
python dev.py replay [N]        type the bundled mods into the language server, checking every Nth keystroke
python dev.py wine [ARGS...]    run the tests on Windows' Python, under Wine
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
TASKS = ("check", "test", "lint", "bench", "docs", "generate", "freeze", "vscode", "replay", "wine")
GDSCRIPT = ("integrations", "tests", "benchmarks")


def run(program: str, *args: object, cwd: Path | None = ROOT) -> None:
    path = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [str(PROGRAMS / program), *map(str, args)]
    if status := subprocess.call(command, cwd=cwd, env={**os.environ, "PATH": path}):
        sys.exit(status)


def set_up(with_tools: bool) -> None:
    """Install again only when pyproject.toml has changed."""
    import tomllib

    project = (ROOT / "pyproject.toml").read_text("utf-8")
    stamp = ENVIRONMENT / ("installed-with-tools.toml" if with_tools else "installed.toml")
    if stamp.exists() and stamp.read_text("utf-8") == project:
        return
    print("Setting up .venv ...", file=sys.stderr, flush=True)
    if not (ENVIRONMENT / "pyvenv.cfg").exists():
        venv.create(ENVIRONMENT, with_pip=True)
    tools = tomllib.loads(project)["dependency-groups"]["dev"] if with_tools else []
    run("python", "-m", "pip", "install", "--quiet", "--editable", ".", *tools)
    stamp.write_text(project, "utf-8")


def pack_extension() -> None:
    npm = shutil.which("npm") or sys.exit("This task needs npm, with Node.js 20 or newer.")
    package = ROOT / "dist" / "modwright.vsix"
    package.parent.mkdir(exist_ok=True)
    for args in (
        ["ci", "--no-audit", "--no-fund"],
        ["run", "check"],
        ["run", "package", "--", "--out", package],
    ):
        run(npm, *args, cwd=ROOT / "integrations" / "vscode")


def main(task: str = "", *args: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Modwright needs Python 3.11 or newer.")
    if task not in TASKS:
        sys.exit(__doc__)
    if task == "vscode":
        pack_extension()
        return
    set_up(with_tools=task != "check")
    if task == "check":
        run("modwright", "check", *(args or ["--strict", ROOT / "mods"]), cwd=None)
    elif task == "test":
        run("pytest", "--numprocesses", "auto", "--maxprocesses", 4, "--dist", "loadfile", *args)
    elif task == "bench":
        run("python", "benchmarks/run.py", *args)
    elif task == "docs":
        run("mkdocs", "build", "--strict")
    elif task == "generate":
        run("modwright", "schema", "--output", "schemas")
        run("python", "docs/generate.py")
    elif task == "replay":
        run("python", "tests/lsp_replay.py", *args)
    elif task == "wine":
        run("python", ".ci/wine.py", *args)
    elif task == "freeze":
        script = "framework/modwright/_pyinstaller/standalone.py"
        run("pyinstaller", "--noconfirm", "--name", "modwright", "--specpath", "build", *args, script)
    else:
        run("ruff", "check")
        run("ruff", "format", "--check")
        run("mypy")
        run("lint-imports")
        run("gdlint", *GDSCRIPT)
        run("gdformat", "--check", "--line-length", 110, *GDSCRIPT)


if __name__ == "__main__":
    main(*sys.argv[1:])
