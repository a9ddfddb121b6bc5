"""A game's own mistakes reach the debugger, unless the game listens for them."""

import pytest

from kit import cli

SCRIPT = """extends SceneTree
func _init() -> void:
	var rules := {name}.new(ModwrightBundle.open("{bundle}"))
	rules.emit("unheard", {{}})
	rules.failed.connect(func(_error: ModwrightError) -> void: pass)
	rules.emit("handled", {{}})
"""


@pytest.mark.parametrize("name", ["ModwrightRuntime", "ModwrightKit"])
def test_an_unknown_event_is_not_silent(godot, conformance, tmp_path, name):
    bundle, script, log = (tmp_path / file for file in ("bundle.json", "slip.gd", "godot.log"))
    cli("build", "-o", bundle, "--lock", tmp_path / "m.lock")
    script.write_text(SCRIPT.format(name=name, bundle=bundle.as_posix()), "utf-8")
    godot.run(conformance, "--quit", "--log-file", log, "--script", script)
    [warning] = [line for line in log.read_text("utf-8").splitlines() if "WARNING" in line]
    assert "unknown-term" in warning and "unheard" in warning
