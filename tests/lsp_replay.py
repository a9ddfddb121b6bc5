"""Type the bundled mods into the language server, one keystroke at a time.

`python dev.py replay [N]` checks after every Nth keystroke; every one, if N is left out.
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

from lsprotocol import types

from kit import REPOSITORY
from lsp_kit import CURSOR, Editor

PROJECTS = {"mods": ".", "examples/caravan": "mods"}


def copy_project(name, folder):
    root = shutil.copytree(
        REPOSITORY / name, folder, ignore=shutil.ignore_patterns("caravan", "pyproject.toml")
    )
    (root / "modwright.toml").write_text(f'base = "base"\nmods = ["{PROJECTS[name]}"]\n', "utf-8")
    return root


def ask_everything(editor, file, text):
    """A request that fails raises. A check that fails publishes nothing, and the wait for it fails."""
    at = editor.type(file, text)
    editor.completion(at)
    editor.diagnostics(file)
    editor.hover(at)
    editor.definition(at)
    editor.actions(file, at["position"].line, [types.CodeActionKind.QuickFix])
    editor.published.clear()


def replay(editor, root, every):
    """Returns the number of keystrokes that were checked, and the most seconds that one took."""
    typed = checked = slowest = 0
    for file in sorted(set(root.rglob("*.toml")) - {root / "modwright.toml"}):
        text = file.read_text("utf-8")
        for length in range(1, len(text) + 1):
            typed += 1
            if typed % every == 0:
                start = time.monotonic()
                ask_everything(editor, file, text[:length] + CURSOR)
                checked, slowest = checked + 1, max(slowest, time.monotonic() - start)
        if file in editor.texts:
            editor.type(file, text)
            assert editor.codes(file) == [], file
            editor.close(file)
    return checked, slowest


def main(every="1"):
    editor = Editor()
    try:
        for name in PROJECTS:
            with tempfile.TemporaryDirectory() as scratch:
                checked, slowest = replay(editor, copy_project(name, Path(scratch, "copy")), int(every))
            print(f"{name}: {checked} keystrokes, the slowest in {slowest:.2f} s", flush=True)
    finally:
        editor.quit()


if __name__ == "__main__":
    main(*sys.argv[1:])
