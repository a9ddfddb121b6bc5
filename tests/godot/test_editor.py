"""The editor's panel and the export, in the real editor without a window."""

import json
import os
import shutil
import subprocess

import pytest

from godot_demo_kit import DEMO, demo_player, reports

PRESETS = """
[preset.0]
name="Desktop"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/architecture="x86_64"
"""
# A second plugin, which works the panel as a developer would.
DRIVER = """@tool
extends EditorPlugin

func _ready() -> void:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	var panel: Control = EditorInterface.get_base_control().find_child("Modwright", true, false)
	await panel.check()
	var row: TreeItem = panel.findings.get_root().get_child(0)
	print("REPORT ", JSON.stringify([panel.status.text, row.get_text(0), row.get_text(1), row.get_text(2)]))
	row.select(0)
	panel.findings.item_activated.emit()
	for _frame: int in 5:
		await get_tree().process_frame
	var code: CodeEdit = EditorInterface.get_script_editor().get_current_editor().get_base_editor()
	print("REPORT ", JSON.stringify(code.get_line(code.get_caret_line())))
	DirAccess.remove_absolute("res://mods/rent_strike/tools.toml")
	await panel.build()
	print("REPORT ", JSON.stringify(panel.status.text))
	get_tree().quit()
"""
LOAD = """
var mods := ModwrightMods.new()
for program: String in [mods.program, ""]:
    mods.program = program
    var bundle: ModwrightBundle = await mods.load_mods()
    var icons := {}
    for tool: String in bundle.ids("tool"):
        icons[tool] = bundle.icon("tool", tool).get_width()
    report(icons)
"""


@pytest.fixture
def developer(godot, tmp_path_factory, tmp_path):
    person = demo_player(godot, tmp_path_factory)
    person.game = shutil.copytree(person.game, tmp_path / "the démo", ignore=shutil.ignore_patterns("dist"))
    (person.game / "export_presets.cfg").write_text(PRESETS, "utf-8")
    return person


def ship_example(developer, name):
    shutil.copytree(DEMO / "example_mods" / name, developer.game / "mods" / name)


def test_the_panel_lists_findings_opens_their_lines_and_builds(developer):
    ship_example(developer, "rent_strike")
    driver = developer.game / "addons" / "driver"
    driver.mkdir()
    (driver / "driver.gd").write_text(DRIVER, "utf-8")
    about = 'name="Driver"\ndescription=""\nauthor=""\nversion="1"\nscript="driver.gd"\n'
    (driver / "plugin.cfg").write_text(f"[plugin]\n{about}", "utf-8")
    settings = developer.game / "project.godot"
    both = 'plugin.cfg", "res://addons/driver/plugin.cfg"'
    settings.write_text(settings.read_text("utf-8").replace('plugin.cfg"', both), "utf-8")

    row, line, built = reports(developer.run(developer.game, "--editor", "--language", "en", timeout=120))
    assert row[:3] == ["Errors: 1, warnings: 0.", "res://mods/rent_strike/tools.toml:6", "rent-is-due"]
    assert row[3].endswith("no tool may change it.")
    assert line == 'modifiers = [{ stat = "rent", percent = 50 }]'
    assert built == "Errors: 0, warnings: 0. Built res://dist/bundle.json."
    bundle = json.loads((developer.game / "dist" / "bundle.json").read_bytes())
    assert [mod["id"] for mod in bundle["mods"]] == ["base", "rent_strike"]


def test_an_exported_pack_has_its_bundle_and_icons_and_takes_mods(developer, tmp_path):
    shipped = tmp_path / "shipped"
    shipped.mkdir()
    developer.run(developer.game, "--export-pack", "Desktop", shipped / "game.pck")
    shutil.rmtree(developer.game)
    developer.game = shipped
    developer.drop_zip("beehive")
    modded, built_in = developer.play(LOAD, "--main-pack", shipped / "game.pck")
    assert built_in == {"base:basket": 128, "base:press": 128, "base:ladder": 128, "base:shears": 128}
    assert modded == built_in | {"beehive:beehive": 128}


def test_an_export_of_broken_content_names_the_line(developer, tmp_path):
    ship_example(developer, "rent_strike")
    command = [developer.program, "--headless", "--language", "en", "--path", developer.game]
    command += ["--export-pack", "Desktop", tmp_path / "game.pck"]
    done = subprocess.run(command, env=developer.environment, capture_output=True, timeout=120)
    # The guide warns of this status.
    assert done.returncode == 0
    assert "res://mods/rent_strike/tools.toml:6" in os.fsdecode(done.stderr)
    assert b"dist/bundle.json" not in (tmp_path / "game.pck").read_bytes()
