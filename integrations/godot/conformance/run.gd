extends SceneTree
## Plays what `modwright test --export DIR` wrote, and prints one line of JSON. It ends with 1 on a failure.
##
## godot --headless --script conformance/run.gd -- DIR...

const Player := preload("player.gd")
const Shape := preload("res://addons/modwright/rules/shape.gd")

var _report := {"passed": 0, "calls": 0, "failures": []}


func _init() -> void:
	TranslationServer.set_locale("en")
	for folder in OS.get_cmdline_user_args():
		_play_suite(folder)
	print(JSON.stringify(_report))
	quit(1 if _report["failures"] or not _report["passed"] else 0)


func _play_suite(folder: String) -> void:
	var suite: Variant = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("suite.json")))
	if not Shape.fits(suite, {"scenarios": TYPE_ARRAY}):
		_report["failures"].append("%s holds no suite" % folder)
		return
	var bundles := {}
	for scenario: Dictionary in suite["scenarios"]:
		if not bundles.has(scenario["bundle"]):
			bundles[scenario["bundle"]] = ModwrightBundle.open(folder.path_join(scenario["bundle"]))
		var player := Player.new(bundles[scenario["bundle"]])
		player.play(Shape.with_ints(scenario["calls"]))
		_report["calls"] += player.calls_made
		if player.failure:
			_report["failures"].append(
				"%s, call %d: %s" % [scenario["name"], player.calls_made, player.failure]
			)
		else:
			_report["passed"] += 1
