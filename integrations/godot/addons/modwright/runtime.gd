class_name ModwrightRuntime
extends RefCounted
## The rules of what one player carries. Send it every event, and carry out the commands it gives.
##
## A command is a Dictionary of [code]effect[/code], [code]args[/code] and [code]source[/code], the full id
## of the entry whose rule gave it. Do not change it.

## Each command, in order. A listener may emit further events: that stops at 16 deep or 2,000 events.
signal commanded(command: Dictionary)
## An event or a stat had an unknown name, or a fact was missing or of the wrong type.
## If nothing is connected, the debugger gets a warning.
signal failed(error: ModwrightError)

const Carried := preload("rules/carried.gd")
const Cascade := preload("rules/cascade.gd")
const Machine := preload("rules/machine.gd")
const Memory := preload("rules/memory.gd")
const Plan := preload("rules/plan.gd")
const Scope := preload("rules/scope.gd")
const Shape := preload("rules/shape.gd")
const Wording := preload("wording.gd")

const _STATE_FORMAT := 1
const _SAVED := {"format": TYPE_INT, "loadout?": [{"=": [TYPE_STRING, TYPE_STRING]}], "memory?": Memory.SAVED}

## Why the last [method emit], [method dispatch] or [method stat] failed; null if it did not.
var error: ModwrightError
## The full ids that [method resume] left out, because their mod is absent. Tell the player.
var missing: PackedStringArray:
	get:
		return PackedStringArray(_absent.map(func(entry: Array) -> String: return entry[1]))

var _bundle: ModwrightBundle
var _machine: Machine
var _scope: Scope
var _plans: Dictionary
var _cascade := Cascade.new()
var _is_delivering := false
## The kind and id of each entry in `missing`.
var _absent := []


func _init(bundle: ModwrightBundle) -> void:
	_bundle = bundle
	_use(Machine.new(bundle.terms))


## The full ids of what is carried, in order.
func loadout() -> PackedStringArray:
	var ids := PackedStringArray()
	for entry: Carried in _machine.carried.values():
		ids.append(entry.source)
	return ids


## Starts carrying an entry, after the others. Give [param kind] where two kinds share the id.
func add(id: String, kind: String = "") -> ModwrightError:
	var keys := _keys_of(id, kind)
	if keys.size() != 1:
		return _not_one(id, keys)
	var entry_kind := keys[0].get_slice("/", 0)
	var values := {"name": _bundle.current_id(entry_kind, id), "kind": entry_kind}
	if _machine.carried.has(keys[0]):
		return Wording.error("cannot-carry.twice", values)
	var held := 0
	for entry: Carried in _machine.carried.values():
		held += int(entry.kind == entry_kind)
	var declared: Dictionary = _bundle.terms.kinds[entry_kind]
	if declared.has("carried") and held >= declared["carried"]:
		return Wording.error("cannot-carry", values.merged({"limit": declared["carried"]}))
	var refusal := _carry(_machine, keys[0])
	# It takes a missing entry's slot, or switching a mod off and on again would be a way to carry more.
	var absent := _absent.filter(func(entry: Array) -> bool: return entry[0] == entry_kind)
	if refusal == null and absent and declared.has("carried") and held + absent.size() >= declared["carried"]:
		_absent.erase(absent[-1])
	return refusal


## Stops carrying an entry. If it is added again its counters start afresh, but its limits last.
func remove(id: String, kind: String = "") -> ModwrightError:
	var keys := _keys_of(id, kind)
	if keys.size() != 1:
		return _not_one(id, keys)
	if not _machine.carried.has(keys[0]):
		return Wording.error(
			"cannot-carry.absent", {"name": _bundle.current_id(keys[0].get_slice("/", 0), id)}
		)
	_machine.remove(keys[0])
	return null


## Announces an event, and returns the commands to carry out, in order. If it fails, there are none.
func emit(event: String, facts: Dictionary = {}) -> Array[Dictionary]:
	var commands: Array[Dictionary] = []
	error = null
	if _is_delivering and not _cascade.allows_event():
		return commands
	var plan: Plan = _plans.get(event)
	if plan == null:
		plan = _machine.make_plan(event, facts)
	if plan == null or plan.run(facts, commands) == Plan.FAULT:
		_fail()
		return []
	if commands and has_connections(&"commanded"):
		_deliver(commands, commanded.emit)
	return commands


## Emits an event, and calls [param apply] with each command. That may dispatch further events.
func dispatch(event: String, facts: Dictionary, apply: Callable) -> void:
	_deliver(emit(event, facts), apply)


## A stat with every modifier applied; 0 if it fails. An int as [param start] stands in for the definition's.
func stat(name: String, facts: Dictionary = {}, start: Variant = null) -> int:
	error = null
	var value := _machine.stat(name, facts, start)
	if _scope.fault:
		_fail()
		return 0
	return value


## A carried entry's counters, by name; empty if it is not carried.
func counters(id: String, kind: String = "") -> Dictionary:
	for key in _keys_of(id, kind):
		if _machine.carried.has(key):
			return _machine.counters(key)
	return {}


## All that the runtime remembers, as JSON data. Python's Runtime saves and resumes the same form.
func state() -> Dictionary:
	var entries := []
	for entry: Carried in _machine.carried.values():
		entries.append([entry.kind, entry.source])
	return {
		"format": _STATE_FORMAT,
		"loadout": entries + _absent.duplicate(true),
		"memory": _machine.memory.to_data()
	}


## Goes back to what [method state] gave, following renames. If it fails, nothing has changed.
func resume(saved_state: Variant) -> ModwrightError:
	if _bundle.error:
		return _bundle.error
	var saved: Variant = Shape.with_ints(saved_state)
	if Shape.fits(saved, {"format": TYPE_INT}) and saved["format"] > _STATE_FORMAT:
		return Wording.error("state-newer")
	if not Shape.fits(saved, _SAVED) or saved["format"] != _STATE_FORMAT:
		return Wording.error("state-damaged")
	var machine := Machine.new(_bundle.terms)
	machine.restore(
		Memory.renamed(saved.get("memory", {}), _current_key, _bundle.terms.renames.get("periods", {}))
	)
	var absent := []
	for entry: Array in saved.get("loadout", []):
		var keys := _keys_of(entry[1], entry[0])
		if keys.is_empty():
			absent.append([entry[0], _bundle.current_id(entry[0], entry[1])])
		elif not machine.carried.has(keys[0]):
			# What was saved is carried whole, even if the game now allows less.
			var refusal := _carry(machine, keys[0])
			if refusal:
				return refusal
	_use(machine)
	_absent = absent
	return null


func _use(machine: Machine) -> void:
	_machine = machine
	_scope = machine.scope
	_plans = machine.plans


func _fail() -> void:
	error = _scope.take_fault()
	failed.emit(error)
	if failed.get_connections().is_empty():
		push_warning("Modwright: %s" % error)


func _deliver(commands: Array[Dictionary], apply: Callable) -> void:
	var own_error := error
	_cascade.enter()
	_is_delivering = true
	for command in commands:
		apply.call(command)
	_cascade.leave()
	_is_delivering = _cascade.depth > 0
	error = own_error


func _carry(machine: Machine, key: String) -> ModwrightError:
	var kind := key.get_slice("/", 0)
	var id := key.substr(kind.length() + 1)
	var rule_set := _bundle.rule_set(kind, id)
	return machine.add(rule_set, key) if rule_set else Wording.error("bundle-damaged.entry", {"name": id})


func _current_key(key: String) -> String:
	var kind := key.get_slice("/", 0)
	return "%s/%s" % [kind, _bundle.current_id(kind, key.substr(kind.length() + 1))]


## The memory's key for each entry that an id may mean.
func _keys_of(id: String, wanted_kind: String) -> Array[String]:
	var keys: Array[String] = []
	for kind: String in _bundle.terms.kinds:
		if wanted_kind in ["", kind] and "/" not in kind and _bundle.can_carry(kind, id):
			keys.append("%s/%s" % [kind, _bundle.current_id(kind, id)])
	return keys


func _not_one(id: String, keys: Array[String]) -> ModwrightError:
	if _bundle.error:
		return _bundle.error
	return Wording.error("cannot-carry.which" if keys else "unknown-id", {"name": id})
