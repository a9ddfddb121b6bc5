class_name ModwrightKit
extends RefCounted
## The treasures and talents of one adventure: their rules, charges, overlay and refreshes.
##
## Send it every event. It keeps the commands that are its own, and gives the game the rest. Each is a
## Dictionary of [code]resource[/code], [code]amount[/code], [code]tiles[/code] and [code]source[/code].

## Each command for the game, in order. A listener may emit further events: that stops at 16 deep or 2,000.
signal commanded(command: Dictionary)
## Time to draw [member overlay] again.
signal overlay_changed
## An event or a stat had an unknown name, or a fact was missing or of the wrong type.
## If nothing is connected, the debugger gets a warning.
signal failed(error: ModwrightError)

const Cascade := preload("rules/cascade.gd")
const Overlay := preload("treasures/overlay.gd")
const Params := preload("treasures/params.gd")
const Refreshes := preload("treasures/refreshes.gd")
const Shape := preload("rules/shape.gd")
const TileWork := preload("treasures/tile_work.gd")
const TreasureEngine := preload("treasures/engine.gd")
const Wording := preload("wording.gd")

const _ITEM := {"sees": TYPE_BOOL, "window?": {"=": [Shape.COUNT, Shape.COUNT]}}
const _SAVED := {
	"engine": TreasureEngine.SAVED,
	"overlay": Overlay.SAVED,
	"refreshes": Refreshes.SAVED,
	"tiles_shown?": Shape.TALLY,
	"vision_used?": Shape.COUNT,
}
const _STOPS := {"reward_offered": "reward", "shop_entered": "shop", "level_start": "", "battle_start": ""}
const _STAT_PARAMS := {
	"dig_range": "dig_range_bonus",
	"glimmer_tiles": "light_radius_bonus",
	"shop_refreshes": "shop_refresh_bonus"
}

## The board in play; null between battles.
var board: ModwrightBoard
## Why the last [method emit] or [method stat] failed; null if it did not.
var error: ModwrightError
## The full ids that a resumed kit left out, because their mod is absent. Tell the player.
var missing := PackedStringArray()
## The stacked totals of what holds all the time: bonus, enabled, scale and weight.
var params: Params
## What to draw over the board: vision, previews and hazard_count.
var overlay := Overlay.new()
## Uses in this adventure that count towards the career counter.
var vision_used := 0

var _bundle: ModwrightBundle
var _engine: TreasureEngine
var _cascade := Cascade.new()
var _refreshes := Refreshes.new({})
var _items := {}
var _tiles_shown := {}
var _is_starting := false


func _init(bundle: ModwrightBundle) -> void:
	_bundle = bundle
	_engine = TreasureEngine.new(bundle.terms, [])
	params = _engine.params


## Starts an adventure, or resumes one from what [method state] gave. If it fails, nothing has changed.
## [param items] and [param talents] are the "loadout" and "talents" of [method ModwrightCamp.project].
func start(items: Array, talents: Dictionary = {}, saved_state: Variant = null) -> ModwrightError:
	if _bundle.error:
		return _bundle.error
	var saved: Variant = Shape.with_ints(saved_state)
	if saved != null and not Shape.fits(saved, _SAVED):
		return Wording.error("state-damaged")
	var present := {}
	var absent := PackedStringArray()
	var rule_sets: Array[Dictionary] = []
	for item: Variant in items:
		var id := _current_id(str(item))
		if not _bundle.has("treasure", id):
			if saved == null:
				return Wording.error("unknown-id", {"name": item})
			absent.append(id)
		elif not present.has(id):
			present[id] = _bundle.part(["treasures", id], _ITEM)
			rule_sets.append(_bundle.rule_set("treasure", id))
			if present[id].is_empty() or rule_sets[-1].is_empty():
				return Wording.error("bundle-damaged.entry", {"name": id})
	for source: Variant in talents:
		var keyed: Variant = Shape.with_ints(talents[source])
		if keyed is not Dictionary or not _bundle.terms.keyed_values_fit(keyed):
			return Wording.error("state-damaged")
		var plain := {
			"kind": "", "every_resets": "", "tags": [], "counters": {}, "modifiers": [], "rules": []
		}
		rule_sets.append(plain.merged({"source": str(source), "keyed": keyed}))
	var engine := TreasureEngine.new(_bundle.terms, rule_sets)
	if engine.error == null:
		_items = present
		missing = absent
		_take_up(engine, saved if saved else {})
	return engine.error


## The full ids of the items at work, in slot order.
func loadout() -> PackedStringArray:
	return PackedStringArray(_items.keys())


## Those that a player can use.
func active() -> PackedStringArray:
	return PackedStringArray(_items.keys().filter(_engine.is_active))


## Announces an event. Returns the commands that [signal commanded] gave; if it fails, there are none.
func emit(event: String, facts: Dictionary = {}) -> Array[Dictionary]:
	error = null
	var plan := _engine.plan_of(event, facts)
	if plan:
		_note(event, facts)
	if _has_failed() or not _cascade.allows_event():
		return []
	var commands := _engine.emit(event, plan, facts, board)
	if _has_failed() or commands.is_empty():
		return []
	return _deliver(commands)


## A stat with its parameter and every modifier; 0 if it fails. [param own] is your game's own value.
func stat(name: String, facts: Dictionary = {}, own: Variant = null) -> int:
	error = null
	var value := _stat(name, facts, own)
	return 0 if _has_failed() else value


## An equipped item's counters, by name.
func counters(item: String) -> Dictionary:
	return _engine.machine.counters(_id(item)) if _items.has(_id(item)) else {}


## The charges left to an item, or to a rule key of a fork's full id; null if there is no limit.
func charges(source: String, rule_key: String = "") -> Variant:
	return _engine.charges(source if rule_key else _id(source), rule_key)


## Whether the player must choose a tile for an item.
func needs_target(item: String) -> bool:
	return _items.get(_id(item), {}).has("window")


## An item's window round a tile, cut off at the board's edge.
func tiles(item: String, centre: Vector2i) -> Array[Vector2i]:
	if board == null or not needs_target(item):
		return []
	var window: Array = _items[_id(item)]["window"]
	var size := Vector2i(window[0], window[1]).clampi(0, _bundle.terms.LARGEST_NUMBER)
	@warning_ignore("integer_division")
	var corner := centre - (size - Vector2i.ONE) / 2
	return TileWork.tiles_in(Rect2i(corner, size).intersection(Rect2i(0, 0, board.width, board.height)))


## Why an item cannot be used on any target now, or null: the reason to grey it out.
func why_not_use(item: String, facts: Dictionary = {}) -> ModwrightError:
	var id := _id(item)
	var why := _why_not_ready(id, facts)
	if not why and not _has_anything(id, facts):
		why = "nothing_anywhere"
	return _refusal(why, id)


## Uses an item, on a Vector2i if it needs a target. Its commands come by [signal commanded].
## If it is refused, nothing has changed.
func use(item: String, facts: Dictionary = {}, target: Variant = null) -> ModwrightError:
	var id := _id(item)
	var why := _why_not_ready(id, facts)
	if not why and needs_target(id):
		why = _why_not_aim(target)
	if why:
		return _refusal(why, id)
	var aimed: Array[Vector2i] = []
	if needs_target(id):
		aimed = tiles(id, target)
	why = _why_not_show(id, aimed.size())
	var commands: Array[Dictionary] = []
	if not why and not _fire(id, facts, aimed, commands):
		why = "nothing_here" if aimed and _has_anything(id, facts) else "nothing_anywhere"
	if why:
		return _refusal(why, id)
	if _items[id]["sees"]:
		_tiles_shown[id] = _tiles_shown.get(id, 0) + aimed.size()
		vision_used += 1
	_deliver(commands)
	return null


## How many refreshes cost nothing at this pick or shop.
func free_refreshes() -> int:
	return _refreshes.free_count()


## The GP that the next refresh costs; 0 while there are free ones.
func refresh_price() -> int:
	return _refreshes.price(_bundle.terms.limits)


## Counts one refresh. Charge [method refresh_price] first.
func take_refresh() -> void:
	_refreshes.take()


## All that the kit remembers, as JSON data. Python's Kit saves and resumes the same form.
func state() -> Dictionary:
	return {
		"engine": _engine.state(),
		"overlay": overlay.to_data(),
		"refreshes": _refreshes.to_data(),
		"tiles_shown": _tiles_shown.duplicate(),
		"vision_used": vision_used,
	}


func _take_up(engine: TreasureEngine, saved: Dictionary) -> void:
	_engine = engine
	engine.restore(TreasureEngine.renamed(saved.get("engine", {}), _current_id))
	params = engine.params
	overlay = Overlay.new(saved.get("overlay", {}))
	_refreshes = Refreshes.new(saved.get("refreshes", {"stock": params.bonus("refresh_stock_grant")}))
	vision_used = saved.get("vision_used", 0)
	_is_starting = false
	_tiles_shown = {}
	for item: String in saved.get("tiles_shown", {}):
		_tiles_shown[_current_id(item)] = saved["tiles_shown"][item]
	overlay_changed.emit()


## What an event means to the kit itself.
func _note(event: String, facts: Dictionary) -> void:
	# The first board comes with its battle, so what `battle_start` showed of it stays.
	var is_new_board := event == "board_installed" and not _is_starting
	_is_starting = event == "battle_start"
	if _STOPS.has(event):
		_refreshes.arrive(_STOPS[event], _stat("shop_refreshes", facts, null))
	if _is_starting:
		_tiles_shown = {}
	if _is_starting or is_new_board or event == "battle_end":
		overlay = Overlay.new()
		overlay_changed.emit()


func _stat(name: String, facts: Dictionary, own: Variant) -> int:
	if not _STAT_PARAMS.has(name) or not _bundle.terms.stats.has(name):
		return _engine.machine.stat(name, facts, own)
	var base: int = _bundle.terms.stats[name]["start"] if own == null else int(own)
	var value := _engine.machine.stat(name, facts, base + params.bonus(_STAT_PARAMS[name]))
	# The parameter's range also caps what it and the modifiers add together.
	return mini(value, base + _bundle.terms.range_of(_STAT_PARAMS[name])[1])


func _has_failed() -> bool:
	var fault := _engine.machine.scope.take_fault()
	if fault:
		error = fault
		failed.emit(fault)
		if failed.get_connections().is_empty():
			push_warning("Modwright: %s" % fault)
	return fault != null


func _deliver(commands: Array[Dictionary]) -> Array[Dictionary]:
	var passed_on: Array[Dictionary] = []
	_cascade.enter()
	for command in commands:
		if overlay.take(command):
			overlay_changed.emit()
		elif command["resource"] == "refresh":
			_refreshes.grant(command["amount"], _bundle.terms.range_of("grant_refresh")[1])
		else:
			passed_on.append(command)
			commanded.emit(command)
	_cascade.leave()
	error = null
	return passed_on


func _current_id(item: String) -> String:
	return _bundle.current_id("treasure", item)


## A bare id may also be that of any equipped item.
func _id(item: String) -> String:
	var full_id := _current_id(item)
	if not _items.has(full_id):
		for id: String in _items:
			if id.get_slice(":", 1) == item:
				return id
	return full_id


func _why_not_ready(id: String, facts: Dictionary) -> String:
	_engine.machine.scope.check_facts(facts)
	if not _items.has(id):
		return "not_equipped"
	if not _engine.is_active(id):
		return "passive"
	if not _engine.in_round or board == null:
		return "phase"
	if _engine.charges(id, "") == 0:
		return "charges"
	return "" if _engine.can_use(id, facts) else "conditions"


func _why_not_aim(target: Variant) -> String:
	if target is not Vector2i:
		return "no_target"
	if not Rect2i(0, 0, board.width, board.height).has_point(target):
		return "off_board"
	return "opened" if board.is_open(target) else ""


## The load counted on a usual battle, and on no unrelated mods. In play the limits hold regardless.
func _why_not_show(id: String, count: int) -> String:
	if not _items[id]["sees"]:
		return ""
	var limits := _bundle.terms.limits
	var shown: int = _tiles_shown.get(id, 0) + count
	if shown > limits.get("vision_tiles_per_battle", shown):
		return "limit"
	var together := count
	for each: int in _tiles_shown.values():
		together += each
	return "budget" if together > limits.get("vision_tiles_per_loadout", together) else ""


func _has_anything(id: String, facts: Dictionary) -> bool:
	# Vision always has something to say: "no hazard here" is information too.
	if _items[id]["sees"]:
		return true
	var before := _engine.state()
	var gives := _fire(id, facts, [], [])
	_engine.restore(before)
	return gives


## Adds a use's commands. If they would give nothing new, it is undone and returns false.
func _fire(id: String, facts: Dictionary, aimed: Array[Vector2i], commands: Array[Dictionary]) -> bool:
	var before := _engine.state()
	var gives := _engine.use(id, facts, board, aimed, commands)
	if _engine.machine.scope.fault or (commands and commands.all(overlay.already_previews)):
		gives = false
	if not gives:
		_engine.restore(before)
	return gives


## A fault in the facts comes before any other reason.
func _refusal(why: String, id: String) -> ModwrightError:
	var fault := _engine.machine.scope.take_fault()
	if fault or not why:
		return fault
	var name := _bundle.text("treasure", id) if _items.has(id) else id
	return Wording.error("cannot-use." + why, {"name": name})
