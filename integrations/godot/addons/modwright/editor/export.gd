@tool
extends EditorExportPlugin
## Builds the bundle afresh, and exports it with its assets and with the content that players' mods build on.

const Folders := preload("../mods/folders.gd")
const Layout := preload("../mods/layout.gd")
const Project := preload("project.gd")
const Words := preload("../mods/words.gd")


func _get_name() -> String:
	return "Modwright"


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	if not _build():
		return
	_add(Layout.bundle())
	var folders: Array[String] = [Layout.assets()]
	# Elsewhere the program cannot run, and nothing else reads these.
	if "pc" in features:
		folders.append_array([Layout.base(), Layout.game_mods()])
	for folder: String in folders:
		for name: String in Folders.files(folder):
			_add(folder.path_join(name))


## Godot would add JSON files a second time, and an earlier bundle even where the build failed.
func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path in [Layout.bundle(), Layout.bundle().get_basename() + ".schema.json"]:
		skip()


func _add(path: String) -> void:
	add_file(path, FileAccess.get_file_as_bytes(path), false)


## Whether there is a bundle to export.
func _build() -> bool:
	var process := Project.build()
	process.finish_blocking()
	var failure := process.failure()
	if failure == null:
		return true
	var cause := failure.message
	if failure.code == "program-missing":
		if FileAccess.file_exists(Layout.bundle()):
			_tell(
				EditorExportPlatform.EXPORT_MESSAGE_WARNING, Words.say("export_unchecked", [Layout.bundle()])
			)
			return true
		cause = Words.say("editor_no_program")
	elif failure.code == "refused":
		cause = ""
		for finding: Dictionary in process.findings:
			if finding["severity"] == "error":
				cause += "\n%s %s" % [Project.place(finding), finding["message"]]
	_tell(EditorExportPlatform.EXPORT_MESSAGE_ERROR, Words.say("export_failed", [cause]))
	return false


func _tell(severity: EditorExportPlatform.ExportMessageType, text: String) -> void:
	get_export_platform().add_message(severity, "Modwright", text)
