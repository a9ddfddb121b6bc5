extends SceneTree
## Prints the two ratios of godot.py as JSON. Its arguments: the relics' bundle, its events, a large bundle.

const Shape := preload("res://addons/modwright/rules/shape.gd")

const LOADOUT: Array[String] = ["pack:fan", "pack:drum", "pack:grudge", "pack:quill"]
const FIGHTS := 20
const TIMINGS := 200


## The relics of engine.py, as a game without mods would write them.
class ByHand:
	var _streak := 0
	var _played := 0
	var _has_blocked := false

	func emit(event: String, facts: Dictionary) -> Array[Dictionary]:
		var commands: Array[Dictionary] = []
		if event == "card_played":
			if facts["card_type"] == "attack" and _streak < 9:
				_streak += 1
			if _streak >= 3 and not facts["is_boss"] and not _has_blocked:
				_has_blocked = true
				var args := {"amount": mini(2 * _streak, 8) + 1}
				commands.append({"effect": "gain_block", "args": args, "source": "pack:fan"})
			_played += 1
			if _played % 3 == 0:
				commands.append({"effect": "gain_energy", "args": {"amount": 1}, "source": "pack:drum"})
			if facts["card_type"] == "skill" and (facts["hp"] < 60 or facts["is_boss"]):
				commands.append(
					{"effect": "add_card", "args": {"card": "base:strike"}, "source": "pack:quill"}
				)
				commands.append({"effect": "gain_block", "args": {"amount": 2}, "source": "pack:quill"})
		elif event == "turn_start":
			_streak = 0
			_has_blocked = false
			if facts["hp"] < 100:
				var args := {"amount": (200 - facts["hp"]) / 20, "target": "one"}
				commands.append({"effect": "deal_damage", "args": args, "source": "pack:grudge"})
		return commands


func _init() -> void:
	var paths := OS.get_cmdline_user_args()
	var events: Array = Shape.with_ints(JSON.parse_string(FileAccess.get_file_as_string(paths[1])))
	var run := ModwrightRuntime.new(ModwrightBundle.open(paths[0]))
	for id in LOADOUT:
		run.add(id)
	var by_hand := ByHand.new()
	var names := PackedStringArray()
	var facts: Array[Dictionary] = []
	for event: Array in events:
		names.append(event[0])
		facts.append(event[1])
		if run.emit(event[0], event[1]) != by_hand.emit(event[0], event[1]):
			push_error("The two sides give different commands for %s" % [event])
	var with_rules := func() -> void:
		for _fight in FIGHTS:
			for index in names.size():
				run.emit(names[index], facts[index])
	var without := func() -> void:
		for _fight in FIGHTS:
			for index in names.size():
				by_hand.emit(names[index], facts[index])
	if ModwrightBundle.open(paths[2]).ids("relic").size() != 10_000:
		push_error("The large bundle does not hold 10,000 relics")
	var text := FileAccess.get_file_as_string(paths[2])
	var opening := _ratio(
		ModwrightBundle.open.bind(paths[2]), func() -> Variant: return JSON.parse_string(text), 5
	)
	print(JSON.stringify({"event": _ratio(with_rules, without, TIMINGS), "opening": opening}))
	quit()


## Of their best times. They take turns, so that noise falls on both alike.
func _ratio(ours: Callable, other: Callable, repeat: int) -> float:
	var best := [INF, INF]
	for _turn in repeat:
		for side in 2:
			var start := Time.get_ticks_usec()
			var result: Variant = [ours, other][side].call()
			best[side] = minf(best[side], Time.get_ticks_usec() - start)
			# Freeing it is not part of the time.
			result = null
	return best[0] / best[1]
