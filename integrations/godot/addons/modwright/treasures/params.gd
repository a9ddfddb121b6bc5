extends RefCounted
## The totals of keyed effects. Bonuses add, multipliers multiply, and the game's range caps both.
##
## Ask by effect; one that the game lacks changes nothing.

const Percents := preload("../rules/percents.gd")
const Terms := preload("../rules/terms.gd")

var _terms: Terms
## By resource and sort of value.
var _values := {}


func _init(terms: Terms, rule_sets: Array[Dictionary]) -> void:
	_terms = terms
	for rule_set in rule_sets:
		for name: String in rule_set["keyed"]:
			var key: Dictionary = terms.keys.get(name, {})
			if key.is_empty() or key.has("trigger"):
				continue
			for resource: String in key["effect"]["writes"]:
				_values.get_or_add([resource, key["value"]], []).append(rule_set["keyed"][name])


## The sum of an amount, such as "dig_range_bonus".
func bonus(name: String) -> int:
	return _sum(name, "amount")


## Whether anything turns on a switch, such as "flag_range_free".
func enabled(name: String) -> bool:
	return _sum(name, "switch") != 0


## A value times every percent of a multiplier, rounded down once.
func scale(name: String, value: int) -> int:
	return _scaled(name, value, _values_of(name, "percent"))


## A weight scaled by a table of percents. A positive one never falls below 1.
func weight(name: String, key: String, base_weight: int) -> int:
	var percents := []
	for table: Dictionary in _values_of(name, "percent_table"):
		percents.append(table.get(key, 100))
	return maxi(_scaled(name, base_weight, percents), mini(base_weight, 1))


func _values_of(name: String, sort: String) -> Array:
	var writes: Array = _terms.effect(name).get("writes", [])
	return _values.get([writes[0], sort], []) if writes and _terms.keys.has(name) else []


func _sum(name: String, sort: String) -> int:
	var total := 0
	for value: Variant in _values_of(name, sort):
		total += int(value)
	return mini(total, _terms.keys[name]["range"][1]) if total else 0


func _scaled(name: String, value: int, values: Array) -> int:
	if values.is_empty():
		return value
	var percents: Array[int] = []
	for percent: Variant in values:
		percents.append(maxi(int(percent), 0))
	var allowed: Array = _terms.keys[name]["range"]
	var at_lowest := Percents.scale([value], [clampi(allowed[0], 0, 100)])
	var at_highest := Percents.scale([value], [maxi(allowed[1], 100)])
	# A negative value turns the two ends round.
	return clampi(Percents.scale([value], percents), mini(at_lowest, at_highest), maxi(at_lowest, at_highest))
