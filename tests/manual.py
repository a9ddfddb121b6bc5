"""Runs the examples on a page of the manual, in the working folder."""

import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from kit import REPOSITORY
from modwright.cli._main import root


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
        for command, shown in re.findall(r"(?m)^\$ modwright (.*)\n((?:[^$\n].*\n|\n)*)", text):
            result = CliRunner().invoke(root, shlex.split(command), catch_exceptions=False)
            pattern = re.escape(shown).replace(re.escape("..."), ".*")
            assert re.fullmatch(pattern, result.stdout, re.DOTALL), f"$ modwright {command}\n{result.output}"
            assert not (succeed and result.exit_code), f"$ modwright {command}\n{result.output}"
            ran += 1
    return ran
