"""The Godot demo as a developer and a player have it, and short scripts to run in it."""

import functools
import json
import os
import shutil
import sysconfig
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

from godot_kit import PROJECT, ROOT, Godot
from kit import cli, tidy

DEMO = ROOT / "integrations" / "godot" / "demo"
SCRIPT = """extends SceneTree

func _initialize() -> void:
	TranslationServer.set_locale("en")
	root.content_scale_size = Vector2i(960, 600)
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	await process_frame
	@warning_ignore("redundant_await")
	await steps()
	quit()

func report(value: Variant) -> void:
	print("REPORT ", JSON.stringify(value))

func click(control: Control) -> void:
	await process_frame
	await process_frame
	for is_down: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_down
		event.position = control.get_global_rect().get_center()
		root.push_input(event, true)

func texts(node: Node) -> Array:
	var shown: Array = []
	for each: Control in node.find_children("*", "Control", true, false):
		if each.is_visible_in_tree() and (each is Label or each is Button) and each.text:
			shown.append(each.text)
	return shown

func steps() -> void:
"""


@functools.cache
def imported_demo(program, folder):
    """Importing takes seconds, so a run of the tests does it once."""
    demo = shutil.copytree(
        DEMO, folder / "the démo", ignore=shutil.ignore_patterns(".godot", "addons", "dist")
    )
    with (demo / "project.godot").open("a", encoding="utf-8") as settings:
        settings.write(PROJECT[PROJECT.index("[debug]") :])
    cli("godot", "install", demo)
    cli("build", "--base", demo / "base", "-o", demo / "dist/bundle.json", "--lock", demo / "modwright.lock")
    Godot(program, folder / "demo home").import_project(demo)
    return demo


@dataclass
class Player(Godot):
    """Somebody with a `user://` of their own, and with `modwright` on the PATH."""

    game: Path
    name: str = "Windfall"
    printed: str = ""
    path: list = field(default_factory=lambda: [sysconfig.get_path("scripts"), *os.defpath.split(os.pathsep)])

    @property
    def environment(self):
        return {**super().environment, "PATH": os.pathsep.join(map(str, self.path))}

    @property
    def data(self):
        return self.home / "data" / "godot" / "app_userdata" / self.name

    @property
    def mods(self):
        (self.data / "mods").mkdir(parents=True, exist_ok=True)
        return self.data / "mods"

    def drop_zip(self, example):
        shutil.make_archive(self.mods / example, "zip", DEMO / "example_mods", example)

    def play(self, steps, *args):
        """Run GDScript statements, and return the values that they `report`."""
        script = self.home / "steps.gd"
        self.home.mkdir(exist_ok=True)
        script.write_text(SCRIPT + textwrap.indent(tidy(steps).replace("    ", "\t"), "\t"), "utf-8")
        self.printed = self.run(self.game, *args, "--script", script, timeout=120)
        return reports(self.printed)


def reports(printed):
    return [json.loads(line[7:]) for line in printed.splitlines() if line.startswith("REPORT ")]


def demo_player(godot, tmp_path_factory):
    demo = imported_demo(godot.program, tmp_path_factory.getbasetemp())
    # A shell would stumble over this name.
    return Player(godot.program, tmp_path_factory.mktemp("home") / "玩家 $HOME; 'a' \"b\"", demo)
