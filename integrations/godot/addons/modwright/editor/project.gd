@tool
extends RefCounted
## Runs the program on the project's own content.

const Folders := preload("../mods/folders.gd")
const Layout := preload("../mods/layout.gd")
const Process := preload("../mods/process.gd")
const Program := preload("../mods/program.gd")


static func check() -> Process:
	return Program.start(Program.find(), PackedStringArray(["check"]) + _flags())


static func build() -> Process:
	# Or else Godot would import the copies of the assets, which are read as they are.
	Folders.write(Layout.assets().path_join(".gdignore"), [])
	var command: PackedStringArray = ["build", "--portable"]
	command.append_array(["--output", ProjectSettings.globalize_path(Layout.bundle())])
	command.append_array(["--lock", ProjectSettings.globalize_path("res://modwright.lock")])
	return Program.start(Program.find(), command + _flags())


## Such as res://mods/first/charms.toml:4.
static func place(finding: Dictionary) -> String:
	var file: String = finding["file"]
	if file.is_empty():
		return ""
	file = ProjectSettings.localize_path(file)
	return "%s:%d" % [file, finding["line"]] if finding["line"] else file


static func _flags() -> PackedStringArray:
	# The program takes a folder with no mod in it for a mistake.
	if Folders.files(Layout.game_mods()).is_empty():
		return Layout.load_flags(Layout.base(), [])
	return Layout.load_flags(Layout.base(), [Layout.game_mods()])
