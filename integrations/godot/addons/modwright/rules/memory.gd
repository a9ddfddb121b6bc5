extends RefCounted
## All that rules remember from one event to the next, in the form that Python saves.
##
## Compiled rules hold on to the inner tables, so those are changed in place and never replaced.

const Shape := preload("shape.gd")

const _TALLIES := {"*": Shape.TALLY}
const SAVED := {
	"counters?": _TALLIES, "charges?": Shape.TALLY, "seen?": _TALLIES, "fired?": _TALLIES, "given?": _TALLIES
}

## By entry and name.
var counters := {}
## Those left, by entry or by keyed effect.
var charges := {}
## The `every` counts, by period and rule.
var seen := {}
## The firings under a `limit`, by period and rule.
var fired := {}
## The amounts under a budget, by period and red line.
var given := {}


## Saved data under the names that its entries and periods have today.
static func renamed(saved: Dictionary, entry_key: Callable, periods: Dictionary) -> Dictionary:
	var data := {"counters": {}, "charges": {}, "seen": {}, "fired": {}, "given": {}}
	for table: String in ["counters", "charges"]:
		for key: String in saved.get(table, {}):
			data[table][entry_key.call(key)] = saved[table][key]
	for period: String in saved.get("given", {}):
		data["given"][periods.get(period, period)] = saved["given"][period]
	for table: String in ["seen", "fired"]:
		for period: String in saved.get(table, {}):
			var tally: Dictionary = data[table].get_or_add(periods.get(period, period), {})
			for key: String in saved[table][period]:
				var slash := maxi(key.rfind("/"), 0)
				tally[entry_key.call(key.left(slash)) + key.substr(slash)] = saved[table][period][key]
	return data


## A copy without the empty tables.
func to_data() -> Dictionary:
	return {
		"counters": _copied(counters, true),
		"charges": charges.duplicate(),
		"seen": _copied(seen, false),
		"fired": _copied(fired, false),
		"given": _copied(given, true),
	}


func restore(data: Dictionary) -> void:
	charges.clear()
	charges.merge(data.get("charges", {}))
	_refill(counters, data.get("counters", {}))
	_refill(seen, data.get("seen", {}))
	_refill(fired, data.get("fired", {}))
	_refill(given, data.get("given", {}))


func _copied(tallies: Dictionary, keeps_zeros: bool) -> Dictionary:
	var copy := {}
	for name: String in tallies:
		for key: String in tallies[name]:
			if keeps_zeros or tallies[name][key]:
				copy.get_or_add(name, {})[key] = tallies[name][key]
	return copy


func _refill(tallies: Dictionary, saved: Dictionary) -> void:
	for tally: Dictionary in tallies.values():
		tally.clear()
	for name: String in saved:
		tallies.get_or_add(name, {}).merge(saved[name])
