extends RefCounted
## The machine for a game with treasures: commands write resources and may name tiles, items are used,
## and AP is given only during a round.

const Carried := preload("../rules/carried.gd")
const Machine := preload("../rules/machine.gd")
const Memory := preload("../rules/memory.gd")
const Params := preload("params.gd")
const Plan := preload("../rules/plan.gd")
const Rule := preload("../rules/rule.gd")
const Shape := preload("../rules/shape.gd")
const Stacking := preload("stacking.gd")
const Terms := preload("../rules/terms.gd")
const TileWork := preload("tile_work.gd")
const Wording := preload("../wording.gd")

const SAVED := {
	"charges?": {"*": TYPE_INT},
	"counts?": {"*": TYPE_INT},
	"in_round?": TYPE_BOOL,
	"granted_ap?": TYPE_INT,
	"waiting_ap?": [{"=": [TYPE_STRING, TYPE_INT]}],
	"memory?": Memory.SAVED,
}

## Null, or why the rule sets cannot be played.
var error: ModwrightError
var machine: Machine
var params: Params
var in_round := false

var _terms: Terms
var _holders: Dictionary
var _stacked: Dictionary
## By source: the rules that a use fires.
var _uses := {}
var _restored_counts := {}
## The resource that is given only during a period, and that period's events.
var _held := ""
var _cap := 0
var _opens := ""
var _closes := []
var _granted := 0
var _waiting := []


## It changes the rule sets.
func _init(terms: Terms, rule_sets: Array[Dictionary]) -> void:
	_terms = terms
	_holders = Stacking.stack_keys(terms, rule_sets)
	params = Params.new(terms, rule_sets)
	machine = Machine.new(terms, Stacking.budgets(terms, rule_sets))
	machine.leaves_uses = true
	_stacked = machine.memory.given.get_or_add(Stacking.ONE_EVENT, {})
	_find_held_resource()
	for rule_set in rule_sets:
		var key: String = rule_set["source"]
		while machine.carried.has(key):
			key += "+"
		_prepare(rule_set)
		error = _needs_python(rule_set)
		if error == null:
			error = machine.add(rule_set, key)
		if error:
			return
	for event: String in terms.events:
		if terms.is_by_use(event):
			for rule in machine.rules_on(event):
				_uses.get_or_add(rule.source, []).append(rule)


## A saved state under the ids that its entries have today.
static func renamed(saved: Dictionary, current_id: Callable) -> Dictionary:
	var moved := saved.merged({"memory": Memory.renamed(saved.get("memory", {}), current_id, {})}, true)
	for table: String in ["charges", "counts"]:
		moved[table] = {}
		for key: String in saved.get(table, {}):
			var source := key.get_slice("/", 0)
			moved[table][current_id.call(source) + key.substr(source.length())] = saved[table][key]
	return moved


## Null after a fault in the event's name or facts, which are checked the first time that it comes.
func plan_of(event: String, facts: Dictionary) -> Plan:
	var plan: Plan = machine.plans.get(event)
	return plan if plan else machine.make_plan(event, facts)


func emit(event: String, plan: Plan, facts: Dictionary, board: ModwrightBoard) -> Array[Dictionary]:
	var commands: Array[Dictionary] = []
	if plan.starts_period or event in _closes:
		_turn(event, commands)
	_stacked.clear()
	var fired: Array[Dictionary] = []
	plan.run(facts, fired)
	if fired:
		_write(fired, board, [], commands)
	return commands


func is_active(source: String) -> bool:
	return _uses.has(source)


## Whether any rule for an entry's use has its condition hold, and its limit not reached.
func can_use(source: String, facts: Dictionary) -> bool:
	for rule: Rule in _uses.get(source, []):
		if not rule.is_used_up() and rule.holds(facts):
			return true
	return false


## Uses an entry for one charge, and adds its commands, those on tiles first.
## Returns false if that did nothing: the caller must then restore the state of before.
func use(
	source: String,
	facts: Dictionary,
	board: ModwrightBoard,
	target: Array[Vector2i],
	commands: Array[Dictionary]
) -> bool:
	var counters_before := machine.memory.counters.duplicate(true)
	var has_charges := charges(source, "") != null
	var fired: Array[Dictionary] = []
	var passed := false
	var spent := false
	var fired_freely := false
	_stacked.clear()
	for rule: Rule in _uses.get(source, []):
		if not rule.holds(facts):
			continue
		passed = true
		if rule.is_due():
			# However many rules fire, a use costs one charge.
			if rule.costs_charge and not spent:
				machine.memory.charges[rule.charges_key] -= 1
				spent = true
			fired_freely = not has_charges
			rule.fire(facts, fired)
	var written: Array[Dictionary] = []
	_write(fired, board, target, written)
	commands.append_array(written.filter(func(each: Dictionary) -> bool: return not each["tiles"].is_empty()))
	commands.append_array(written.filter(func(each: Dictionary) -> bool: return each["tiles"].is_empty()))
	var only_earned := passed and not spent and not fired_freely
	return not written.is_empty() or only_earned or machine.memory.counters != counters_before


## The charges left to an entry, or to one of its keyed effects; null if it has no limit.
func charges(source: String, rule_key: String) -> Variant:
	var holder: String = _holders.get(rule_key, source)
	var key := "%s/%s" % [holder, rule_key] if rule_key else holder
	if machine.carried.has(holder) and machine.carried[holder].charges.has(key):
		return machine.memory.charges[key]
	return null


## A snapshot. What it was given for rules that are now absent is kept.
func state() -> Dictionary:
	var memory := machine.memory.to_data()
	memory["given"].erase(Stacking.ONE_EVENT)
	var counts := _restored_counts.duplicate()
	for rule in _counting_rules():
		counts[rule.key] = rule.seen.get(rule.key, 0)
	return {
		"charges": memory["charges"],
		"counts": counts,
		"in_round": in_round,
		"granted_ap": _granted,
		"waiting_ap": _waiting.duplicate(true),
		"memory": memory.merged({"charges": {}, "seen": {}}, true),
	}


func restore(saved: Dictionary) -> void:
	machine.restore(saved.get("memory", {}).merged({"charges": saved.get("charges", {})}, true))
	_restored_counts = saved.get("counts", {})
	for rule in _counting_rules():
		rule.seen[rule.key] = maxi(0, _restored_counts.get(rule.key, 0))
	in_round = saved.get("in_round", false)
	_granted = saved.get("granted_ap", 0)
	_waiting = saved.get("waiting_ap", []).duplicate(true)


func _counting_rules() -> Array[Rule]:
	var rules: Array[Rule] = []
	for entry: Carried in machine.carried.values():
		rules.append_array(entry.rules.filter(func(rule: Rule) -> bool: return rule.every > 1))
	return rules


func _find_held_resource() -> void:
	for name: String in _terms.resources:
		var resource: Dictionary = _terms.resources[name]
		for period: Dictionary in _terms.periods:
			if not _held and period["name"] == resource.get("during", ""):
				_held = name
				_cap = _terms.limits.get(resource.get("cap", ""), Terms.LARGEST_NUMBER)
				_opens = period["starts"]
				_closes = period.get("ends", [])


func _prepare(rule_set: Dictionary) -> void:
	rule_set["writes_resources"] = true
	for period: Dictionary in _terms.periods:
		if not rule_set["every_resets"] and period.get("restarts_every", false):
			rule_set["every_resets"] = period["name"]
	for rule: Dictionary in rule_set["rules"]:
		var on_tiles := []
		var others := []
		var has_counter := false
		for effect: Dictionary in rule["do"]:
			has_counter = has_counter or effect["effect"] in Carried.COUNTER_EFFECTS
			var group := on_tiles if _terms.effect(effect["effect"]).get("spatial", false) else others
			group.append(effect)
		# Counters are read and written in the order given.
		if not has_counter:
			rule["do"] = on_tiles + others


func _needs_python(rule_set: Dictionary) -> ModwrightError:
	var names: Array = rule_set["keyed"].keys()
	for rule: Dictionary in rule_set["rules"]:
		names.append_array(rule["do"].map(func(effect: Dictionary) -> String: return effect["effect"]))
	for name: String in names:
		if _terms.effect(name).get("handler", false) and name not in TileWork.HANDLED:
			return Wording.error("needs-python", {"name": rule_set["source"]})
	return null


## Turns the machine's commands into writes of resources.
func _write(
	fired: Array[Dictionary], board: ModwrightBoard, target: Array[Vector2i], commands: Array[Dictionary]
) -> void:
	for each in fired:
		for command in TileWork.commands(each, _terms.effect(each["effect"]), board, target):
			if command["resource"] == _held:
				_give(command, commands)
			elif not _terms.is_charge(command["resource"]):
				commands.append(command)


func _turn(event: String, commands: Array[Dictionary]) -> void:
	in_round = event == _opens
	if in_round:
		_granted = 0
		while _waiting:
			var kept: Array = _waiting.pop_front()
			_give(TileWork.command(_held, kept[1], [], kept[0]), commands)


## Passes on the held resource within its cap, or keeps it for the next period.
func _give(command: Dictionary, commands: Array[Dictionary]) -> void:
	if not in_round:
		_waiting.append([command["source"], command["amount"]])
		return
	command["amount"] = mini(command["amount"], _cap - _granted)
	if command["amount"] > 0:
		_granted += command["amount"]
		commands.append(command)
