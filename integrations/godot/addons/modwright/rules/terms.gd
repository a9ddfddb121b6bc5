extends RefCounted
## The game's words, from a bundle whose shape has been checked.

const Shape := preload("shape.gd")

const LARGEST_NUMBER := 1_000_000
const _TYPE := {"range?": Shape.RANGE, "words?": [TYPE_STRING], "list?": TYPE_BOOL}
const _EFFECT := {"args": {"*": _TYPE}, "writes": [TYPE_STRING], "spatial": TYPE_BOOL, "handler": TYPE_BOOL}
const _TRIGGER := {"on": TYPE_STRING, "when": Shape.ANY, "uses_per?": TYPE_STRING}
const _PERIOD := {
	"name": TYPE_STRING, "starts": TYPE_STRING, "ends?": [TYPE_STRING], "restarts_every?": TYPE_BOOL
}
const _BUDGET := {
	"code": TYPE_STRING,
	"effect": TYPE_STRING,
	"per": TYPE_STRING,
	"at_most": TYPE_INT,
	"kinds": [TYPE_STRING]
}
const _KEY := {"effect": _EFFECT, "value": TYPE_STRING, "range": Shape.RANGE, "trigger?": _TRIGGER}
const GAME := {
	"id?": TYPE_STRING,
	"periods": [_PERIOD],
	"events": {"*": {"by_use?": TYPE_BOOL}},
	"facts": {"*": _TYPE},
	"effects": {"*": _EFFECT},
	"keys": {"*": _KEY},
	"resources": {"*": {"during?": TYPE_STRING, "cap?": TYPE_STRING, "is_charge?": TYPE_BOOL}},
	"stats": {"*": {"start": TYPE_INT, "range": Shape.RANGE}},
	"kinds": {"*": {"carried?": TYPE_INT, "every_resets?": TYPE_STRING}},
	"budgets": [_BUDGET],
	"renames": {"*": {"*": TYPE_STRING}},
}

var periods := []
var events := {}
var facts := {}
var effects := {}
## The effects that are written as a key and a value.
var keys := {}
var resources := {}
var stats := {}
var kinds := {}
var budgets := []
var renames := {}
var ranges := {}
var limits := {}


## JSON objects do not keep their order, so the bundle has pairs where order matters.
static func table_of(pairs: Array) -> Dictionary:
	var table := {}
	for pair: Array in pairs:
		table[pair[0]] = pair[1]
	return table


func take(game: Dictionary, base_ranges: Dictionary, base_limits: Dictionary) -> void:
	periods = game["periods"]
	events = game["events"]
	facts = game["facts"]
	effects = game["effects"]
	keys = game["keys"]
	resources = game["resources"]
	stats = game["stats"]
	kinds = game["kinds"]
	budgets = game["budgets"]
	renames = game["renames"]
	ranges = base_ranges
	limits = base_limits


## Whether each keyed effect has the sort of value that it takes. Unknown ones are ignored.
func keyed_values_fit(keyed: Dictionary) -> bool:
	for name: String in keyed:
		if not keys.has(name):
			continue
		var value: Variant = keyed[name]
		if keys[name]["value"] == "percent_table":
			if keys[name].has("trigger") or not Shape.fits(value, Shape.TALLY):
				return false
		elif value is not bool and value is not int:
			return false
	return true


## Base's lowest and highest value for a number.
func range_of(name: String) -> Array:
	return ranges.get(name, [1, LARGEST_NUMBER])


## An effect of either sort; empty if there is none.
func effect(name: String) -> Dictionary:
	return keys[name]["effect"] if keys.has(name) else effects.get(name, {})


func is_charge(resource: String) -> bool:
	return resources.get(resource, {}).get("is_charge", false)


func is_by_use(event: String) -> bool:
	return events[event].get("by_use", false)


## The period that an event starts, and those within it.
func periods_started_by(event: String) -> Array[String]:
	var started: Array[String] = []
	for period: Dictionary in periods:
		if started or period["starts"] == event:
			started.append(period["name"])
	return started


## The type of a fact; for a list, that of its items.
func item_type(fact: String) -> Variant.Type:
	if facts[fact].has("range"):
		return TYPE_INT
	return TYPE_BOOL if facts[fact].has("bool") else TYPE_STRING


## A fact's value as rules read it; null if it has the wrong type.
func read_fact(fact: String, given: Variant) -> Variant:
	var value: Variant = Shape.with_ints(given)
	var is_list: bool = facts[fact].get("list", false)
	if is_list != (value is Array):
		return null
	for item: Variant in value if is_list else [value]:
		if (
			typeof(item) != item_type(fact)
			or (item is int and (item > Shape.LARGEST or item < -Shape.LARGEST))
		):
			return null
		if facts[fact].has("words") and item not in facts[fact]["words"]:
			return null
		if facts[fact].has("ref") and ":" not in str(item):
			return null
	return value
