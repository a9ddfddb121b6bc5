extends RefCounted
## One rule of a carried entry.

const Nodes := preload("nodes.gd")
const Scope := preload("scope.gd")
const Steps := preload("steps.gd")

var scope: Scope
var source: String
## Its key in the memory.
var key: String
var event: String
var priority: int
## Null if it always holds.
var test: Nodes.Expr
var steps: Array[Steps.Step] = []

## Whether `every`, `limit` or charges can stop it.
var is_gated := false
var every := 1
var seen: Dictionary
## 0 if it has none.
var limit := 0
var fired: Dictionary
var costs_charge := false
## False for the rules of a use, which share one charge.
var spends_charge := false
var charges: Dictionary
var charges_key: String


## All that an event does to it. This is `holds`, `is_due` and `fire`, with the fewest calls.
func run(facts: Dictionary, commands: Array[Dictionary]) -> void:
	if test and not test.value(facts):
		return
	if scope.fault or (is_gated and not is_due()):
		return
	for step in steps:
		if not step.run(facts, commands):
			return


func holds(facts: Dictionary) -> bool:
	return (test == null or test.value(facts)) and scope.fault == null


## Counts a firing against `every`, `limit` and charges, in that order.
func is_due() -> bool:
	if every > 1:
		var count: int = seen.get(key, 0) + 1
		if count < every:
			seen[key] = count
			return false
		seen[key] = 0
	if limit:
		var count: int = fired.get(key, 0)
		if count >= limit:
			return false
		# A firing that has no charge to spend does not happen, and so does not count.
		if not costs_charge or charges[charges_key]:
			fired[key] = count + 1
	if spends_charge:
		if not charges[charges_key]:
			return false
		charges[charges_key] -= 1
	return true


func is_used_up() -> bool:
	return limit > 0 and fired.get(key, 0) >= limit


func fire(facts: Dictionary, commands: Array[Dictionary]) -> void:
	for step in steps:
		if not step.run(facts, commands):
			return
