"""A question about odds imports only what it needs."""

import subprocess
import sys

import pytest

PROGRAM = """
import sys
from modwright.cli import main
try:
    main(sys.argv[1:])
finally:
    print(sorted({"pydantic", "modwright._load.pipeline"} & sys.modules.keys()))
"""


@pytest.mark.parametrize("question", [["odds", "--monster", "queen"], ["where", "Lamplighter"]])
def test_odds_without_mods_import_neither_pydantic_nor_the_loader(question, tmp_path):
    command = [sys.executable, "-c", PROGRAM, "d2", *question, "--sample"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "[]"
