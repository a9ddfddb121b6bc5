extends SceneTree
## Damages a bundle, or a saved state, at random and then makes every call. Any script error fails the test.
## Its arguments: the bundle, and the number of rounds. It prints how often each outcome came.

const JUNK := [
	null,
	true,
	false,
	0,
	-1,
	1.5,
	9007199254740992,
	-9007199254740992,
	1e300,
	"",
	"x",
	"a/b",
	[],
	[[]],
	[null, null],
	["/", 1, 0],
	["fact", "x"],
	["counter", 1],
	["and", 1, "x"],
	["list", 1],
	["test", "x", 1, 2],
	{},
	{"x": null},
]

var _random := RandomNumberGenerator.new()
var _outcomes := {}
var _facts := {}
var _sound: ModwrightBundle


func _init() -> void:
	var text := FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0])
	var rounds := int(OS.get_cmdline_user_args()[1])
	_random.seed = 1
	_sound = ModwrightBundle.from_text(text)
	for name: String in _sound.terms.facts:
		var fact: Dictionary = _sound.terms.facts[name]
		_facts[name] = fact.get("range", fact.get("words", [true if fact.has("bool") else "base:x"]))[0]
	var data: Dictionary = JSON.parse_string(text)
	var tables := [
		[], ["game"], ["game"], ["rules"], ["rules"], ["rules"], ["content"], ["talents"], ["treasures"]
	]
	var states := _play(_sound, _carriable())
	for _round in rounds:
		var path: Array = (
			_pick(tables.filter(func(each: Array) -> bool: return data.has_all(each))).duplicate()
		)
		var damaged := JSON.stringify(_damage(data, path))
		var ids := _carriable()
		if path.size() > 2 and _sound.can_carry(str(path[1]), str(path[2])):
			ids.push_front(path[2])
		_play(ModwrightBundle.from_text(damaged), ids.slice(0, 3))
		_resume(_damage(states, [_pick(states.keys())]))
		if _round % 20 == 0:
			_note(ModwrightBundle.from_text(text.left(_random.randi() % (text.length() - 2))).error)
	print(JSON.stringify(_outcomes))
	quit()


func _pick(items: Array) -> Variant:
	return items[_random.randi() % items.size()]


func _carriable() -> Array:
	var ids := []
	for kind in _sound.kinds():
		ids += Array(_sound.ids(kind)).filter(func(id: String) -> bool: return _sound.can_carry(kind, id))
	return [_pick(ids), _pick(ids), _pick(ids)]


## A copy with one value, somewhere below `path`, replaced or removed. `path` grows to name it.
func _damage(value: Variant, path: Array, depth: int = 0) -> Variant:
	var has_parts: bool = (value is Array or value is Dictionary) and not value.is_empty()
	if depth == path.size():
		if not has_parts or _random.randf() < 0.08:
			return _pick(JUNK)
		path.append(_pick(value.keys() if value is Dictionary else range(value.size())))
	var copy: Variant = value.duplicate()
	if _random.randf() > 0.04:
		copy[path[depth]] = _damage(value[path[depth]], path, depth + 1)
	elif copy is Array:
		copy.remove_at(path[depth])
	else:
		copy.erase(path[depth])
	return copy


func _note(error: ModwrightError) -> void:
	var code := error.code if error else "ok"
	_outcomes[code] = _outcomes.get(code, 0) + 1


func _play(bundle: ModwrightBundle, ids: Array) -> Dictionary:
	_note(bundle.error)
	for kind in _sound.kinds():
		bundle.ids(kind)
		for id: String in ids:
			bundle.entry(kind, id)
			bundle.text(kind, id, "desc")
			bundle.icon(kind, id)
	var run := ModwrightRuntime.new(bundle)
	for id: String in ids:
		_note(run.add(id))
	_send_events(run)
	run.counters(ids[0])
	var states := {"runtime": run.state()}
	run.remove(ids[0])
	if "treasure" in _sound.kinds():
		var camp := ModwrightCamp.new(bundle)
		camp.come_home(5000, {"vision_used": 99})
		var talents := _shop(camp, ids)
		var kit := ModwrightKit.new(bundle)
		_note(kit.start(ids, talents))
		_adventure(kit, ids)
		states.merge({"camp": camp.profile, "kit": kit.state(), "talents": talents, "ids": ids})
	return states


func _resume(states: Variant) -> void:
	var run := ModwrightRuntime.new(_sound)
	_note(run.resume(states.get("runtime")))
	_send_events(run)
	run.state()
	if "treasure" in _sound.kinds():
		var ids: Array = states["ids"] if states.get("ids") is Array else []
		var camp := ModwrightCamp.new(_sound)
		_note(camp.resume(states.get("camp")))
		camp.project()
		camp.missing()
		var kit := ModwrightKit.new(_sound)
		_note(
			kit.start(
				ids, states["talents"] if states.get("talents") is Dictionary else {}, states.get("kit")
			)
		)
		_adventure(kit, Array(kit.loadout()))
		kit.state()


func _send_events(subject: Object) -> void:
	var odd_facts := _facts.duplicate()
	odd_facts[_pick(_facts.keys())] = _pick(JUNK)
	for facts: Dictionary in [_facts, odd_facts]:
		for event: String in _sound.terms.events:
			subject.call("emit", event, facts)
		for stat: String in _sound.terms.stats:
			subject.call("stat", stat, facts)


func _shop(camp: ModwrightCamp, ids: Array) -> Dictionary:
	for talent in _sound.ids("talent") + _sound.ids("talent"):
		camp.buy(talent)
		camp.switch_side(talent, _pick(["a", "b"]))
	for id: String in ids:
		camp.unlock(id)
		camp.equip(0, id)
	return camp.project([{"max_hp": 1}])["talents"]


func _adventure(kit: ModwrightKit, ids: Array) -> void:
	kit.board = ModwrightBoard.new()
	kit.board.width = 4
	kit.board.height = 3
	_send_events(kit)
	kit.emit("round_start", _facts)
	for id: String in ids:
		kit.why_not_use(id, _facts)
		kit.use(id, _facts, Vector2i(1, 1))
		kit.counters(id)
	kit.take_refresh()
	kit.refresh_price()
	for key: String in _sound.terms.keys:
		kit.params.bonus(key)
		kit.params.enabled(key)
		kit.params.scale(key, 7)
		kit.params.weight(key, "gold", 7)
