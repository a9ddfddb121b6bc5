"""Runs the examples on a page of the manual, in the working folder."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from kit import REPOSITORY
from modwright.cli._main import root

_COMMAND = r"(?m)^\$ (modwright|cd|python) (.*)\n((?:[^$\n].*\n|\n)*)"


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (REPOSITORY / "docs" / page).read_text("utf-8"), re.DOTALL)


def run_examples(page, *, succeed=False):
    """Returns how many commands and programs ran. With `succeed`, every command must exit with 0."""
    ran, names = 0, {}
    for language, text in blocks(page):
        if language == "toml" and (named := re.match(r"# (\S+)\n", text)):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(text, "utf-8")
        elif language == "python":
            exec(text, names)
            ran += 1
        for program, command, shown in re.findall(_COMMAND, text):
            status, stdout, output = _run(program, shlex.split(command))
            pattern = re.escape(shown).replace(re.escape("..."), ".*")
            assert re.fullmatch(pattern, stdout, re.DOTALL), f"$ {program} {command}\n{output}"
            assert not (succeed and status), f"$ {program} {command}\n{output}"
            ran += 1
    return ran


def _run(program, arguments):
    """The exit status, what the page must show, and all that was printed."""
    if program == "cd":
        # The test's `monkeypatch.chdir` puts the folder back.
        os.chdir(*arguments)
        return 0, "", ""
    if program == "python":
        merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        done = subprocess.run([sys.executable, "-X", "utf8", "-u", *arguments], **merged)
        return done.returncode, done.stdout, done.stdout
    result = CliRunner().invoke(root, arguments, catch_exceptions=False)
    return result.exit_code, result.stdout, result.output
