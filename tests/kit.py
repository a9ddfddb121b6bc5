"""Helpers for tests: write mods, load them, run the command line."""

import json
import textwrap
import types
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


def only(found):
    """The one diagnostic that a fault should give."""
    assert len(found) == 1, "\n".join(map(str, found))
    return found[0]


def patch(entry_id, operations, kind="treasure"):
    return f'[[patch]]\nkind = "{kind}"\nid = "{entry_id}"\n{tidy(operations)}\n'


def item(name, body, tier="common", unlock="{ keystones = 10 }"):
    return f'[treasure.{name}]\ntier = "{tier}"\nunlock = {unlock}\n{tidy(body)}\n'


def rule(on, *effects, when=(), every=None):
    """A rule as an inline table. An effect is "name" or "name amount"; a condition is "fact op value"."""
    do = [
        f'{{ effect = "{n}"{f", amount = {a}" if a else ""} }}'
        for n, _, a in (e.partition(" ") for e in effects)
    ]
    tests = ['{{ fact = "{}", op = "{}", value = {} }}'.format(*text.split(" ", 2)) for text in when]
    parts = [f'on = "{on}"', f"do = [{', '.join(do)}]"]
    parts += [f"when = [{', '.join(tests)}]"] * bool(when) + [f"every = {every}"] * (every is not None)
    return f"{{ {', '.join(parts)} }}"


def rules(*tables):
    return f"rules = [{', '.join(tables)}]\n"


def plugin(name="acme", **hooks):
    """A plugin object whose hooks return, or are, the given values."""
    module = types.ModuleType(name)
    for hook, value in hooks.items():
        function = value if callable(value) else (lambda given: lambda: given)(value)
        setattr(module, hook, modwright.hookimpl(function))
    return module


def with_plugins(*extra):
    return ["treasures", "talents", "delve", *extra]


def write_defined_base(folder, definition, content="", version="1.0.0"):
    """Make `folder/base`, whose game is `definition`."""
    return write_mod(folder, "base", content, 'definition = "game.toml"', {"game.toml": definition}, version)
