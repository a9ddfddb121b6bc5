extends RefCounted
## Keeps what several rule sets bring together within the game's ranges.

const Terms := preload("../rules/terms.gd")

## The period of the budgets that keep a stack of effects within its range.
const ONE_EVENT := "one event"


## Holds the total of each triggered key to its range. Uses go into one pool, with the first set that has
## the key, so that one event spends one use. Returns the source that holds each key's uses.
static func stack_keys(terms: Terms, rule_sets: Array[Dictionary]) -> Dictionary:
	var holders := {}
	for name: String in terms.keys:
		var key: Dictionary = terms.keys[name]
		if not key.has("trigger"):
			continue
		var having := rule_sets.filter(
			func(each: Dictionary) -> bool: return int(each["keyed"].get(name, 0)) != 0
		)
		if having and key["trigger"].has("uses_per"):
			holders[name] = having[0]["source"]
			for other: Dictionary in having.slice(1):
				having[0]["keyed"][name] = int(having[0]["keyed"][name]) + int(other["keyed"][name])
				other["keyed"][name] = 0
		var room: int = key["range"][1]
		for rule_set: Dictionary in having:
			rule_set["keyed"][name] = mini(int(rule_set["keyed"][name]), room)
			room -= rule_set["keyed"][name]
	return holders


## A budget for each effect whose amounts on one event could add up past the top of its range.
static func budgets(terms: Terms, rule_sets: Array[Dictionary]) -> Array:
	var totals := {}
	var over := {}
	for rule_set in rule_sets:
		for rule: Dictionary in rule_set["rules"]:
			for effect: Dictionary in rule["do"]:
				var name: String = effect["effect"]
				var declared := terms.effect(name)
				if (
					not declared.get("args", {}).get("amount", {}).has("range")
					or declared["writes"].size() != 1
				):
					continue
				var top: int = declared["args"]["amount"]["range"][1]
				var amount: Variant = effect["args"].get("amount")
				var place := [rule["on"], name]
				totals[place] = totals.get(place, 0) + (amount if amount is int else top)
				if totals[place] > top:
					over[name] = {"code": name, "effect": name, "per": ONE_EVENT, "at_most": top, "kinds": []}
	return over.values()
