@tool
extends VBoxContainer
## The editor's bottom panel: checks the project's content, and lists the findings.

enum Column { PLACE, CODE, MESSAGE }

const Layout := preload("../mods/layout.gd")
const Process := preload("../mods/process.gd")
const Project := preload("project.gd")
const Words := preload("../mods/words.gd")

var status := Label.new()
var findings := Tree.new()
var _check := Button.new()
var _build := Button.new()


func _init() -> void:
	name = "Modwright"
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	custom_minimum_size.y = 200
	var bar := HBoxContainer.new()
	add_child(bar)
	_check.text = Words.say("check")
	_check.pressed.connect(check)
	bar.add_child(_check)
	_build.text = Words.say("build")
	_build.pressed.connect(build)
	bar.add_child(_build)
	status.text = Words.say("panel_hint", [Layout.base(), Layout.game_mods()])
	status.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	status.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	bar.add_child(status)

	findings.columns = Column.size()
	findings.column_titles_visible = true
	findings.hide_root = true
	findings.hide_folding = true
	findings.select_mode = Tree.SELECT_ROW
	findings.size_flags_vertical = Control.SIZE_EXPAND_FILL
	for column: int in Column.size():
		findings.set_column_title(column, Words.say(["place", "code", "message"][column]))
		findings.set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
		findings.set_column_expand_ratio(column, [3, 2, 6][column])
		findings.set_column_clip_content(column, true)
	findings.item_activated.connect(_open_selected)
	add_child(findings)


func check() -> void:
	await _show(Project.check())


func build() -> void:
	var process := Project.build()
	await _show(process)
	if process.ok:
		status.text += " " + Words.say("built", [Layout.bundle()])


func _show(process: Process) -> void:
	status.text = Words.say("checking")
	findings.clear()
	_set_busy(true)
	await process.finish()
	_set_busy(false)
	if process.error:
		var is_missing := process.error.code == "program-missing"
		status.text = Words.say("editor_no_program") if is_missing else process.error.message
		return
	var root := findings.create_item()
	var errors := 0
	for finding: Dictionary in process.findings:
		errors += int(finding["severity"] == "error")
		var row := _add_row(root, finding)
		row.set_text(Column.CODE, finding["code"])
		var icon := "StatusError" if finding["severity"] == "error" else "StatusWarning"
		row.set_icon(Column.PLACE, get_theme_icon(icon, "EditorIcons"))
		for note: Dictionary in Process.read_findings(finding.get("notes")):
			_add_row(row, note)
	status.text = Words.say("summary", [errors, process.findings.size() - errors])


func _add_row(parent: TreeItem, finding: Dictionary) -> TreeItem:
	var row := findings.create_item(parent)
	row.set_metadata(Column.PLACE, finding)
	row.set_text(Column.PLACE, Project.place(finding))
	row.set_text(Column.MESSAGE, ("%s\n%s" % [finding["message"], finding["help"]]).strip_edges())
	row.set_autowrap_mode(Column.PLACE, TextServer.AUTOWRAP_WORD_SMART)
	row.set_autowrap_mode(Column.MESSAGE, TextServer.AUTOWRAP_WORD_SMART)
	return row


func _set_busy(is_busy: bool) -> void:
	_check.disabled = is_busy
	_build.disabled = is_busy


func _open_selected() -> void:
	var finding: Dictionary = findings.get_selected().get_metadata(Column.PLACE)
	var file := ProjectSettings.localize_path(finding["file"])
	# A file inside a zip cannot be opened.
	if file.get_extension().to_lower() != "toml" or not FileAccess.file_exists(file):
		return
	if _open_in_dock(file):
		EditorInterface.set_main_screen_editor("Script")
		EditorInterface.get_script_editor().goto_line.call_deferred(maxi(finding["line"] - 1, 0))


## Godot has no call that opens a text file, but its file dock does so on a double click.
func _open_in_dock(file: String) -> bool:
	var dock := EditorInterface.get_file_system_dock()
	dock.navigate_to_path(file)
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		if tree.get_selected() and str(tree.get_selected().get_metadata(0)) == file:
			tree.item_activated.emit()
			return true
	# A split dock keeps its files in a list.
	for list: ItemList in dock.find_children("*", "ItemList", true, false):
		for index: int in list.get_selected_items():
			if str(list.get_item_metadata(index)) == file:
				list.item_activated.emit(index)
				return true
	return false
