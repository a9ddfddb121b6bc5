@tool
extends RefCounted
## Finds the `modwright` program, and starts it.

const Layout := preload("layout.gd")
const Process := preload("process.gd")
const Words := preload("words.gd")

const TIME_LIMIT := 60.0


## Its path, or "" if there is none. An exported game runs only the copy that it ships.
static func find() -> String:
	if not OS.has_feature("pc"):
		return ""
	var is_windows := OS.has_feature("windows")
	var file := "modwright.exe" if is_windows else "modwright"
	var beside := OS.get_executable_path().get_base_dir()
	var places: Array[String] = [beside.path_join("modwright"), beside.path_join("../Resources/modwright")]
	if OS.has_feature("editor"):
		if Layout.program():
			return ProjectSettings.globalize_path(Layout.program())
		places = [ProjectSettings.globalize_path("res://.venv/Scripts" if is_windows else "res://.venv/bin")]
		places.append_array(OS.get_environment("PATH").split(";" if is_windows else ":", false))
	for place: String in places:
		if place.is_absolute_path() and FileAccess.file_exists(place.path_join(file)):
			return place.path_join(file)
	return ""


## `operands` come last, where none can be taken for a flag.
static func start(
	program: String, command: PackedStringArray, operands: PackedStringArray = [], time_limit := TIME_LIMIT
) -> Process:
	var arguments := command.duplicate()
	arguments.append_array(["--format", "json", "--lang", Words.language(), "--"])
	arguments.append_array(operands)
	return Process.new(program, arguments, time_limit)
