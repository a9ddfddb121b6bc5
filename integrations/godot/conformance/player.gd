extends RefCounted
## Repeats one scenario's calls on the add-on, up to the first whose outcome differs.


## A digit for each tile: 1 if it is open, plus 2 if it is a hazard, plus 4 if it has a reward.
class Rows:
	extends ModwrightBoard
	var _rows: Array

	func _init(rows: Array) -> void:
		_rows = rows
		width = rows[0].length()
		height = rows.size()

	func is_open(tile: Vector2i) -> bool:
		return _has(tile, 1)

	func is_hazard(tile: Vector2i) -> bool:
		return _has(tile, 2)

	func reward(tile: Vector2i) -> String:
		return "reward" if _has(tile, 4) else ""

	func _has(tile: Vector2i, bit: int) -> bool:
		return int(_rows[tile.y][tile.x]) & bit != 0


## The first difference; empty if there is none.
var failure := ""
var calls_made := 0
var subject: Object

var _bundle: ModwrightBundle
## The commands that the call in progress has yet to give.
var _expected := []


func _init(bundle: ModwrightBundle) -> void:
	_bundle = bundle


func play(calls: Array) -> void:
	for noted: Dictionary in calls:
		if failure:
			return
		calls_made += 1
		if noted["call"] == "new":
			_start(noted["args"][0])
			continue
		var outer := _expected
		_expected = noted.get("commands", []).duplicate()
		var result: Variant = _make(noted)
		_compare("commands that never came", [], _expected)
		_expected = outer
		_judge(noted, result)
		if failure:
			failure += "\n  in %s%s" % [noted["call"], JSON.stringify(noted["args"])]


func _start(name: String) -> void:
	subject = {"runtime": ModwrightRuntime, "kit": ModwrightKit, "camp": ModwrightCamp}[name].new(_bundle)
	if subject.has_signal("commanded"):
		subject.connect("commanded", _on_command)


func _make(noted: Dictionary) -> Variant:
	var args: Array = noted["args"].duplicate()
	if noted.has("board"):
		subject.set("board", Rows.new(noted["board"]) if noted["board"] else null)
	if noted["call"] in ["use", "tiles"] and args[-1] != null:
		args[-1] = Vector2i(args[-1][0], args[-1][1])
	var path: PackedStringArray = noted["call"].split(".")
	var receiver: Object = subject.get(path[0]) if path.size() > 1 else subject
	return receiver.callv(path[-1], args)


func _judge(noted: Dictionary, result: Variant) -> void:
	var error: ModwrightError = result if result is ModwrightError else null
	if noted["call"] in ["emit", "stat"]:
		error = subject.get("error")
	if error and not noted.has("refused"):
		_compare("refusal", str(error), null)
	_compare("refusal", error.code if error else "", noted.get("refused", ""))
	if error and noted.has("message"):
		_compare("message", error.message, noted["message"])
	if noted.has("result"):
		_compare("result", result, noted["result"])


func _on_command(command: Dictionary) -> void:
	var expected: Dictionary = _expected.pop_front().duplicate() if _expected else {}
	var caused: Array = expected.get("then", [])
	expected.erase("then")
	_compare("command", command, expected)
	play(caused)


## Within arrays and dictionaries Godot tells an int from a float, so the types are compared too.
func _compare(what: String, actual: Variant, expected: Variant) -> void:
	if not failure and [_as_json(actual)] != [expected]:
		failure = (
			"%s: got %s, expected %s" % [what, JSON.stringify(_as_json(actual)), JSON.stringify(expected)]
		)


func _as_json(value: Variant) -> Variant:
	match typeof(value):
		TYPE_VECTOR2I:
			return [value.x, value.y]
		TYPE_ARRAY, TYPE_PACKED_STRING_ARRAY:
			var list := []
			for item: Variant in value:
				list.append(_as_json(item))
			return list
		TYPE_DICTIONARY:
			var table := {}
			for key: Variant in value:
				table[key] = _as_json(value[key])
			return table
	return value
