"""A load leaves the process that hosts it alone."""

import gc
import re
import subprocess
import sys
import weakref
from pathlib import Path

import modwright
from kit import plugin, with_plugins, write_mod

# Another name for the module or for its functions would hide a call, so those count too.
TUNING = re.compile(r"\bgc\.(disable|freeze|set_threshold)\b|\bfrom gc import\b|\bimport gc as\b")


def test_the_garbage_collector_is_never_touched(tmp_path, monkeypatch):
    touched, enabled = [], []
    for name in ("disable", "enable", "collect", "freeze", "set_threshold"):
        monkeypatch.setattr(gc, name, lambda *args, name=name: touched.append(name))
    watcher = plugin(check_content=lambda content: enabled.append(gc.isenabled()))
    modwright.load(write_mod(tmp_path, "broken", "[x"), on_error="skip", plugins=with_plugins(watcher))
    assert (touched, set(enabled)) == ([], {True})


def test_loading_every_bundled_mod_imports_no_heavy_library():
    program = """
import sys, modwright
content = modwright.load([modwright.bundled_mods()])
print(len(content.mods) > 1, sorted({"pytest", "flask", "numpy", "tomlkit"} & sys.modules.keys()))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout == "True []\n"


def test_content_is_freed_when_it_is_dropped_and_does_not_wait_for_the_collector():
    gc.disable()
    try:
        content = weakref.ref(modwright.load([modwright.bundled_mods()]))
        assert content() is None
    finally:
        gc.enable()


def test_no_source_tunes_the_garbage_collector():
    repository = Path(__file__).parents[2]
    files = [*repository.glob("framework/**/*.py"), *repository.glob("plugins/**/*.py")]
    tuning = [str(file) for file in files if TUNING.search(file.read_text("utf-8"))]
    assert len(files) > 100
    assert tuning == []


def test_a_small_check_imports_only_what_it_uses():
    # Each of these is a part of the start-up time that benchmarks/check.py holds.
    unused = ["game._format", "rules._text", "_load.patch", "_load.imports", "files._journal", "_schemas"]
    program = "import sys, modwright.cli\ntry: modwright.cli.main()\nfinally: print(*sys.modules)"
    lantern = modwright.bundled_mods() / "lantern_pack"
    command = [sys.executable, "-c", program, "check", "--no-config", str(lantern)]
    imported = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.split()
    assert "modwright._load.merge" in imported
    assert [name for name in unused if f"modwright.{name}" in imported] == []
