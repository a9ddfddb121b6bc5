extends VBoxContainer
## One mod in the menu. What the mod wrote goes only into controls that know no BBCode.

signal switched(is_on: bool)
signal setting_chosen(setting: String, value: Variant)

const Process := preload("process.gd")
const Words := preload("words.gd")

## Names a control, so that the keyboard's focus outlasts the row.
const FOCUS_KEY := &"modwright_focus"
const COLOURS: Dictionary[String, Color] = {"error": Color(1, 0.6, 0.55), "warning": Color(1, 0.85, 0.5)}
const MOST_FINDINGS := 5

var _inputs: Array[Control] = []
var _id: String


## `mod` is as `ModwrightMods.list()` gives it, and `load_findings` are those of the last load.
func _init(mod: Dictionary, is_loaded: bool, load_findings: Array[Dictionary]) -> void:
	_id = str(mod["id"])
	add_child(HSeparator.new())
	var switch := CheckBox.new()
	switch.text = _one_line("%s %s" % [mod["name"], mod["version"] if mod["version"] else ""])
	switch.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	switch.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	switch.button_pressed = mod["enabled"]
	switch.toggled.connect(switched.emit)
	var heading := HBoxContainer.new()
	add_child(heading)
	_add_input(heading, switch, "")
	var state := Label.new()
	state.text = Words.say("loaded" if is_loaded else "not_loaded" if mod["enabled"] else "off")
	heading.add_child(state)

	if mod["description"]:
		_add_text(mod["description"])
	var findings := Process.read_findings(mod["diagnostics"])
	if findings.is_empty() and mod["enabled"] and not is_loaded:
		# The list does not know what this engine cannot play.
		findings = load_findings.filter(func(finding: Dictionary) -> bool: return finding["mod"] == _id)
	for finding: Dictionary in findings.slice(0, MOST_FINDINGS):
		_add_finding(finding)
	if findings.size() > MOST_FINDINGS:
		_add_text(Words.say("more", [findings.size() - MOST_FINDINGS]))
	for setting: Dictionary in mod["settings"]:
		_add_setting(setting)


func take_focus(key: String) -> void:
	for input: Control in _inputs:
		if input.get_meta(FOCUS_KEY) == key and input.is_visible_in_tree():
			input.grab_focus()


func _add_finding(finding: Dictionary) -> void:
	var text := ("%s\n%s" % [finding["message"], finding["help"]]).strip_edges()
	if finding["line"]:
		text = "%s:%d  %s" % [finding["file"].get_file(), finding["line"], text]
	var label := _add_text(text)
	label.add_theme_color_override("font_color", COLOURS.get(finding["severity"], COLOURS["warning"]))


func _add_text(text: String) -> Label:
	var label := Label.new()
	label.text = text
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.max_lines_visible = 6
	add_child(label)
	return label


func _add_setting(setting: Dictionary) -> void:
	var line := HBoxContainer.new()
	add_child(line)
	var label := Label.new()
	label.text = _one_line(setting["label"])
	label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	label.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	line.add_child(label)
	_add_input(line, _setting_input(setting), setting["name"])
	if setting["desc"]:
		_add_text(setting["desc"]).modulate.a = 0.7


func _setting_input(setting: Dictionary) -> Control:
	var key: String = setting["name"]
	if setting["type"] == "bool":
		var switch := CheckButton.new()
		switch.button_pressed = setting["value"]
		switch.toggled.connect(func(is_on: bool) -> void: setting_chosen.emit(key, is_on))
		return switch
	if setting["type"] == "number":
		var number := SpinBox.new()
		number.min_value = setting["range"][0]
		number.max_value = setting["range"][1]
		number.value = setting["value"]
		number.value_changed.connect(func(value: float) -> void: setting_chosen.emit(key, int(value)))
		return number
	var choices: Array = setting["choices"]
	var menu := OptionButton.new()
	menu.fit_to_longest_item = false
	menu.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	menu.custom_minimum_size.x = 200
	for choice: Dictionary in choices:
		menu.add_item(_one_line(choice["label"]).left(80))
		if choice["value"] == setting["value"]:
			menu.select(menu.item_count - 1)
	menu.item_selected.connect(func(index: int) -> void: setting_chosen.emit(key, choices[index]["value"]))
	return menu


func _add_input(parent: Control, input: Control, key: String) -> void:
	parent.add_child(input)
	var focusable: Control = (input as SpinBox).get_line_edit() if input is SpinBox else input
	focusable.set_meta(FOCUS_KEY, "%s.%s" % [_id, key])
	_inputs.append(focusable)


static func _one_line(text: String) -> String:
	return text.replace("\n", " ").strip_escapes().strip_edges()
