extends RefCounted
## From one entry's trees to nodes. Types are checked again here, so that no node can meet a wrong one.

const Nodes := preload("nodes.gd")
const Scope := preload("scope.gd")

const _CONSTANTS: Array[int] = [TYPE_INT, TYPE_BOOL, TYPE_STRING]
const _OPPOSITES := {"!=": "==", ">=": "<", "<=": ">"}

## The key of a message, once a tree has proved unusable. What was built must then be dropped.
var problem := ""
var _scope: Scope
var _counters: Dictionary
var _declared: Dictionary
var _optional_facts := {}


func _init(scope: Scope, counters: Dictionary, declared_counters: Dictionary) -> void:
	_scope = scope
	_counters = counters
	_declared = declared_counters


func number(tree: Variant) -> Nodes.Expr:
	return _typed(tree, TYPE_INT)


## A condition, or null if it always holds. Build the numbers that it guards first:
## a game need not know every plugin's facts, and what reads one that it lacks does not apply.
func condition(tree: Variant) -> Nodes.Expr:
	var test: Nodes.Expr = null if tree is bool and tree else _typed(tree, TYPE_BOOL)
	if _optional_facts.is_empty():
		return test
	var given := Nodes.Given.new()
	given.names = _optional_facts.keys()
	_optional_facts.clear()
	return _join(Nodes.And.new(), given, test, TYPE_BOOL) if test else given


func _typed(tree: Variant, type: Variant.Type) -> Nodes.Expr:
	var node := _build(tree)
	return node if node.type == type else _unusable()


func _unusable(key: String = "bundle-damaged.entry") -> Nodes.Expr:
	if not problem:
		problem = key
	return Nodes.Expr.new()


func _build(tree: Variant) -> Nodes.Expr:
	if typeof(tree) in _CONSTANTS:
		return _constant(tree)
	if tree is not Array or tree.is_empty() or tree[0] is not String:
		return _unusable()
	var op: String = tree[0]
	var operands: Array = tree.slice(1)
	match [op, operands.size()]:
		["fact", 1], ["counter", 1], ["count", 1]:
			return _variable(op, operands[0]) if operands[0] is String else _unusable()
		["list", _]:
			return _constant(operands)
		["test", _]:
			return _unusable("needs-python")
		["if", 3]:
			return _choice(operands)
		[_, 0]:
			return _unusable()
		[_, 1]:
			return _unary(op, _build(operands[0]))
		[_, 2]:
			return _binary(op, _build(operands[0]), _build(operands[1]))
	return _in_halves(op, operands) if op in ["and", "or", "min", "max"] else _unusable()


## So that a long list does not make a deep tree.
func _in_halves(op: String, operands: Array) -> Nodes.Expr:
	var middle := operands.size() >> 1
	var first: Variant = operands[0] if middle == 1 else [op] + operands.slice(0, middle)
	return _binary(op, _build(first), _build([op] + operands.slice(middle)))


func _constant(value: Variant) -> Nodes.Expr:
	var node := Nodes.Constant.new()
	node.constant = value
	node.type = typeof(value) as Variant.Type
	return node


func _variable(op: String, name: String) -> Nodes.Expr:
	if op == "fact":
		return _fact(name)
	if op == "counter" and not _declared.has(name):
		return _unusable()
	if op == "count":
		_scope.tags.get_or_add(name, 0)
	var node := Nodes.Stored.new()
	node.table = _counters if op == "counter" else _scope.tags
	node.name = name
	node.type = TYPE_INT
	return node


func _fact(name: String) -> Nodes.Expr:
	if not _scope.terms.facts.has(name):
		return _unusable()
	var declared: Dictionary = _scope.terms.facts[name]
	if ":" in name and not declared.has("default"):
		_optional_facts[name] = true
	var node := Nodes.Fact.new()
	node.name = name
	node.scope = _scope
	node.type = TYPE_ARRAY if declared.get("list", false) else _scope.terms.item_type(name)
	return node


func _choice(operands: Array) -> Nodes.Expr:
	var node := Nodes.Choice.new()
	node.condition = _typed(operands[0], TYPE_BOOL)
	var first := _build(operands[1])
	return _join(node, first, _typed(operands[2], first.type), first.type)


func _unary(op: String, operand: Nodes.Expr) -> Nodes.Expr:
	var node: Nodes.Unary
	match [op, operand.type]:
		["not", TYPE_BOOL]:
			node = Nodes.Not.new()
		["neg", TYPE_INT]:
			node = Nodes.Negate.new()
		["abs", TYPE_INT]:
			node = Nodes.Absolute.new()
		_:
			return _unusable()
	node.operand = operand
	node.type = operand.type
	return node


func _binary(op: String, left: Nodes.Expr, right: Nodes.Expr) -> Nodes.Expr:
	if _OPPOSITES.has(op):
		return _unary("not", _binary(_OPPOSITES[op], left, right))
	if op == "in" and right.type == TYPE_ARRAY:
		return _join(Nodes.In.new(), left, right, TYPE_BOOL)
	if left.type != right.type:
		return _unusable()
	match [op, left.type]:
		["==", _]:
			return _join(Nodes.Equal.new(), left, right, TYPE_BOOL)
		["<", TYPE_INT]:
			return _join(Nodes.Less.new(), left, right, TYPE_BOOL)
		[">", TYPE_INT]:
			return _join(Nodes.Greater.new(), left, right, TYPE_BOOL)
		["and", TYPE_BOOL]:
			return _join(Nodes.And.new(), left, right, TYPE_BOOL)
		["or", TYPE_BOOL]:
			return _join(Nodes.Or.new(), left, right, TYPE_BOOL)
	var arithmetic := {
		"+": Nodes.Add,
		"-": Nodes.Subtract,
		"*": Nodes.Multiply,
		"/": Nodes.Divide,
		"%": Nodes.Remainder,
		"min": Nodes.Least,
		"max": Nodes.Greatest,
	}
	if left.type != TYPE_INT or not arithmetic.has(op):
		return _unusable()
	return _join(arithmetic[op].new(), left, right, TYPE_INT)


func _join(node: Nodes.Binary, left: Nodes.Expr, right: Nodes.Expr, type: Variant.Type) -> Nodes.Expr:
	node.left = left
	node.right = right
	node.scope = _scope
	node.type = type
	return node
