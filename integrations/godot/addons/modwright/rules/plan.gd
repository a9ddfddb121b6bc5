extends RefCounted
## What one event does, for as long as the loadout stays the same.

const Rule := preload("rule.gd")

## In the order that they fire.
var rules: Array[Rule] = []
var starts_period := false
var cleared: Array[Dictionary] = []
## Each is a table, a key and the value that it goes back to.
var set_back: Array[Array] = []
## Each is a table and a key.
var lowered: Array[Array] = []


func run(facts: Dictionary, commands: Array[Dictionary]) -> void:
	if starts_period:
		for tally in cleared:
			tally.clear()
		for place in set_back:
			place[0][place[1]] = place[2]
		for place in lowered:
			place[0][place[1]] = maxi(place[0][place[1]] - 1, 0)
	for rule in rules:
		rule.run(facts, commands)
