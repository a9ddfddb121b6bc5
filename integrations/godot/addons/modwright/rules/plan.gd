extends RefCounted
## What one event does, as a flat list of operations that jump to one another.
##
## In GDScript a call costs as much as a whole rule written by hand, so the common work is done in one loop.
## A plan is built from its end: each operation is added after those that it goes on to.

## What each does, with the table, name, bound and operand that `add` was given:
## [br]FACT_EQUALS: whether a fact is the operand. The bound is its type.
## [br]FACT_BELOW, STORED_BELOW: whether a fact, or a number in the table, is below the bound.
## [br]ADD: adds the operand to that number, within 0 and the bound. SET: makes it the operand.
## [br]EVERY: counts, and whether that reached the bound. CLEAR: empties the table.
## [br]COMMAND: gives the operand. STEP, TEST: call it.
enum Op { FACT_EQUALS, FACT_BELOW, STORED_BELOW, ADD, COMMAND, EVERY, STEP, TEST, SET, CLEAR }

const Nodes := preload("nodes.gd")
const Scope := preload("scope.gd")

## The three ways to end, in place of an operation's index.
const DONE := -1
const STOPPED := -2
const FAULT := -3

## The index of the first operation.
var first := DONE
var starts_period := false

var _scope: Scope
# One item of each for every operation.
var _ops := PackedInt32Array()
var _if_true := PackedInt32Array()
var _if_false := PackedInt32Array()
var _tables: Array[Dictionary] = []
var _names := PackedStringArray()
var _bounds := PackedInt64Array()
var _operands := []


func _init(scope: Scope) -> void:
	_scope = scope


## Returns the new operation's index. `place` holds those of table, name, bound and operand that it needs.
func add(op: Op, place: Dictionary, if_true: int, if_false: int = STOPPED) -> int:
	_ops.append(op)
	_if_true.append(if_true)
	_if_false.append(if_false)
	_tables.append(place.get("table", {}))
	_names.append(place.get("name", ""))
	_bounds.append(place.get("bound", 0))
	_operands.append(place.get("operand"))
	return _ops.size() - 1


## Adds a condition, in which `and`, `or` and `not` become jumps. Returns where it starts.
func add_test(test: Nodes.Expr, if_true: int, if_false: int) -> int:
	if test == null:
		return if_true
	if test is Nodes.And:
		return add_test(test.left, add_test(test.right, if_true, if_false), if_false)
	if test is Nodes.Or:
		return add_test(test.left, if_true, add_test(test.right, if_true, if_false))
	if test is Nodes.Not:
		return add_test(test.operand, if_false, if_true)
	if test is Nodes.Equal and test.left is Nodes.Fact and test.right is Nodes.Constant:
		if test.left.type != TYPE_ARRAY:
			var place := {"name": test.left.name, "operand": test.right.constant, "bound": test.left.type}
			return add(Op.FACT_EQUALS, place, if_true, if_false)
	if test is Nodes.Fact:
		return add(
			Op.FACT_EQUALS, {"name": test.name, "operand": true, "bound": TYPE_BOOL}, if_true, if_false
		)
	if test is Nodes.Less and _is_variable_and_constant(test):
		return _add_below(test.left, test.right.constant, if_true, if_false)
	if test is Nodes.Greater and _is_variable_and_constant(test):
		# Among whole numbers, `x > 3` is `not x < 4`.
		return _add_below(test.left, test.right.constant + 1, if_false, if_true)
	return add(Op.TEST, {"operand": test}, if_true, if_false)


## Adds its commands to the list. Returns DONE, STOPPED or FAULT.
func run(facts: Dictionary, commands: Array) -> int:
	var at := first
	while at >= 0:
		var op := _ops[at]
		if op <= Op.FACT_BELOW:
			var given: Variant = facts.get(_names[at])
			if op == Op.FACT_EQUALS:
				if typeof(given) != _bounds[at]:
					given = _scope.read_fact(_names[at], given, _operands[at])
					if _scope.fault:
						return FAULT
				at = _if_true[at] if given == _operands[at] else _if_false[at]
			else:
				if given is not int:
					given = _scope.read_fact(_names[at], given, 0)
					if _scope.fault:
						return FAULT
				at = _if_true[at] if given < _bounds[at] else _if_false[at]
		elif op == Op.STORED_BELOW:
			at = _if_true[at] if _tables[at].get(_names[at], 0) < _bounds[at] else _if_false[at]
		elif op == Op.ADD:
			var table := _tables[at]
			var name := _names[at]
			table[name] = clampi(table.get(name, 0) + _operands[at], 0, _bounds[at])
			at = _if_true[at]
		elif op == Op.COMMAND:
			commands.append(_operands[at])
			at = _if_true[at]
		elif op == Op.EVERY:
			var table := _tables[at]
			var name := _names[at]
			var count: int = table.get(name, 0) + 1
			if count < _bounds[at]:
				table[name] = count
				at = _if_false[at]
			else:
				table[name] = 0
				at = _if_true[at]
		elif op == Op.STEP:
			at = _if_true[at] if _operands[at].run(facts, commands) else FAULT
		elif op == Op.TEST:
			at = _if_true[at] if _operands[at].value(facts) else _if_false[at]
			if _scope.fault:
				return FAULT
		elif op == Op.SET:
			_tables[at][_names[at]] = _operands[at]
			at = _if_true[at]
		else:
			_tables[at].clear()
			at = _if_true[at]
	return at


func _is_variable_and_constant(test: Nodes.Binary) -> bool:
	return (test.left is Nodes.Fact or test.left is Nodes.Stored) and test.right is Nodes.Constant


func _add_below(variable: Nodes.Expr, bound: int, if_true: int, if_false: int) -> int:
	var place := {"name": variable.name, "bound": bound}
	if variable is Nodes.Fact:
		return add(Op.FACT_BELOW, place, if_true, if_false)
	return add(Op.STORED_BELOW, place.merged({"table": variable.table}), if_true, if_false)
