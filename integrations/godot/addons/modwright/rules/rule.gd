extends RefCounted
## One rule of a carried entry.

const Nodes := preload("nodes.gd")
const Plan := preload("plan.gd")
const Scope := preload("scope.gd")
const Shape := preload("shape.gd")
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


## Adds all that an event does to it, ahead of `next`. Returns where that starts.
func add_to(plan: Plan, next: int) -> int:
	return plan.add_test(test, _add_gates(plan, _add_steps(plan, next), next), next)


# A use takes the three parts one by one.
func holds(facts: Dictionary) -> bool:
	return (test == null or test.value(facts)) and scope.fault == null


func is_due() -> bool:
	var plan := Plan.new(scope)
	plan.first = _add_gates(plan, Plan.DONE, Plan.STOPPED)
	return plan.run({}, []) == Plan.DONE


func fire(facts: Dictionary, commands: Array[Dictionary]) -> void:
	var plan := Plan.new(scope)
	plan.first = _add_steps(plan, Plan.DONE)
	plan.run(facts, commands)


func is_used_up() -> bool:
	return limit > 0 and fired.get(key, 0) >= limit


## Counts a firing against `every`, `limit` and charges, in that order. It is built from the last.
func _add_gates(plan: Plan, passed: int, stopped: int) -> int:
	var has_no_charge := {"table": charges, "name": charges_key, "bound": 1}
	var next := passed
	if spends_charge:
		var spend := {"table": charges, "name": charges_key, "operand": -1, "bound": Shape.LARGEST}
		next = plan.add(Plan.Op.STORED_BELOW, has_no_charge, stopped, plan.add(Plan.Op.ADD, spend, passed))
	if limit:
		var counted := plan.add(
			Plan.Op.ADD, {"table": fired, "name": key, "operand": 1, "bound": limit}, next
		)
		# A firing that has no charge to spend does not happen, and so does not count.
		if costs_charge:
			counted = plan.add(Plan.Op.STORED_BELOW, has_no_charge, next, counted)
		next = plan.add(Plan.Op.STORED_BELOW, {"table": fired, "name": key, "bound": limit}, counted, stopped)
	if every > 1:
		next = plan.add(Plan.Op.EVERY, {"table": seen, "name": key, "bound": every}, next, stopped)
	return next


func _add_steps(plan: Plan, done: int) -> int:
	var next := done
	for index in range(steps.size() - 1, -1, -1):
		next = steps[index].add_to(plan, next)
	return next
