"""Helpers for tests: write mods, load them, run the command line."""

import json
import textwrap
from pathlib import Path

from click.testing import CliRunner

import modwright
from modwright.cli._main import root

REPOSITORY = Path(__file__).resolve().parents[1]


def write_mod(folder, mod_id, content="", manifest="", files=None, version="1.0.0"):
    """Make `folder/mod_id`, with `content` as items.toml. Line 1 of a text is its first that is not blank."""
    texts = {"mod.toml": f'id = "{mod_id}"\nversion = "{version}"\n' + tidy(manifest), **(files or {})}
    if content:
        texts["items.toml"] = content
    for name, text in texts.items():
        path = folder / mod_id / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else tidy(text).encode())
    return folder / mod_id


def tidy(text):
    return textwrap.dedent(text).lstrip("\n")


def diagnostics(*paths, **options):
    """Everything that a load reports, whether or not it passes."""
    try:
        return list(modwright.load(paths, **options).diagnostics)
    except modwright.LoadError as error:
        return list(error.diagnostics)


def codes(*paths, **options):
    return [diagnostic.code for diagnostic in diagnostics(*paths, **options)]


def marked(diagnostic):
    """The text that a diagnostic underlines."""
    return diagnostic.source_line[diagnostic.column - 1 : diagnostic.end_column - 1]


def cli(*args, status=0, **options):
    """Run `modwright` in this process, and insist on its exit status."""
    result = CliRunner().invoke(root, [str(arg) for arg in args], catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def cli_json(*args, status=0):
    return json.loads(cli(*args, "--format", "json", status=status).stdout)
