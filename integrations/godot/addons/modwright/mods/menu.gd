class_name ModwrightMenu
extends PanelContainer
## A ready mod menu: instance menu.tscn, and call `open(mods)`. It takes the look of your theme.
## Every change is saved at once, and the `loaded` signal of the mods brings the new bundle.

signal closed

const Row := preload("menu_row.gd")
const Words := preload("words.gd")

## Whether the program is at work. Changes made meanwhile wait their turn.
var is_busy := false

var _mods: ModwrightMods
var _waiting: Array[Callable] = []

@onready var _status: Label = %Status
@onready var _rows: VBoxContainer = %Rows
@onready var _open_folder: Button = %OpenFolder
@onready var _reload: Button = %Reload
@onready var _close: Button = %Close


func _ready() -> void:
	_open_folder.pressed.connect(_show_folder)
	_reload.pressed.connect(_queue.bind(_load_again))
	_close.pressed.connect(close)


func _unhandled_input(event: InputEvent) -> void:
	if is_visible_in_tree() and event.is_action_pressed("ui_cancel"):
		accept_event()
		close()


func open(mods: ModwrightMods) -> void:
	_mods = mods
	(%Title as Label).text = Words.say("title")
	_open_folder.text = Words.say("open_folder")
	_reload.text = Words.say("reload")
	_close.text = Words.say("close")
	show()
	_close.grab_focus()
	await _queue(func() -> ModwrightError: return null)


func close() -> void:
	hide()
	closed.emit()


## `change` returns why it was refused, or null.
func _queue(change: Callable) -> void:
	_waiting.append(change)
	if is_busy:
		return
	is_busy = true
	_status.text = Words.say("checking")
	var refusal: ModwrightError = null
	var listed := {}
	while not _waiting.is_empty():
		var next: Callable = _waiting.pop_front()
		var result: ModwrightError = await next.call()
		refusal = result if result else refusal
		if _waiting.is_empty():
			listed = await _mods.list()
	_fill(listed, refusal)
	is_busy = false


func _load_again() -> ModwrightError:
	await _mods.load_mods()
	return null


func _fill(listed: Dictionary, refusal: ModwrightError) -> void:
	var focused := get_viewport().gui_get_focus_owner() if is_inside_tree() else null
	var focus_key: String = focused.get_meta(Row.FOCUS_KEY, "") if focused else ""
	for row: Node in _rows.get_children():
		_rows.remove_child(row)
		row.queue_free()
	var loaded_ids: Array = _mods.bundle.mods.map(func(mod: Dictionary) -> String: return mod["id"])
	var loaded := 0
	for mod: Dictionary in listed["mods"]:
		var is_loaded: bool = mod["state"] == "on" and mod["id"] in loaded_ids
		loaded += int(is_loaded)
		var row := Row.new(mod, is_loaded, _mods.findings)
		row.switched.connect(_switch.bind(str(mod["id"])))
		row.setting_chosen.connect(_choose.bind(str(mod["id"])))
		_rows.add_child(row)
		row.take_focus(focus_key)

	var count := _rows.get_child_count()
	var lines: PackedStringArray = []
	for problem: ModwrightError in [refusal, _mods.error, listed["error"]]:
		if problem and problem.message not in lines:
			lines.append(problem.message)
	if listed["error"] == null:
		lines.append(Words.say("counts", [loaded, count]) if count else Words.say("no_mods"))
		for finding: Dictionary in listed["findings"]:
			lines.append(finding["message"])
	_status.text = "\n".join(lines)
	_open_folder.visible = _mods.error == null or _mods.error.code != "program-missing"


func _switch(is_on: bool, mod: String) -> void:
	_queue(_mods.set_enabled.bind(mod, is_on))


func _choose(setting: String, value: Variant, mod: String) -> void:
	_queue(_mods.set_setting.bind(mod, setting, value))


func _show_folder() -> void:
	OS.shell_show_in_file_manager(ProjectSettings.globalize_path(_mods.folder))
