extends RefCounted
## One carried entry, compiled for one machine. Every look-up happens here, once.

const Expressions := preload("expressions.gd")
const Memory := preload("memory.gd")
const Nodes := preload("nodes.gd")
const Rule := preload("rule.gd")
const Scope := preload("scope.gd")
const Shape := preload("shape.gd")
const Steps := preload("steps.gd")
const Terms := preload("terms.gd")

const COUNTER_EFFECTS: Array[String] = ["add_counter", "set_counter"]
const _EFFECT := {"effect": TYPE_STRING, "args": TYPE_DICTIONARY, "computed": TYPE_DICTIONARY}
const _ALLOWANCE := {"count": Shape.COUNT, "per": TYPE_STRING}
const _RULE := {
	"on": TYPE_STRING,
	"when": Shape.ANY,
	"every": TYPE_INT,
	"priority": TYPE_INT,
	"limit?": _ALLOWANCE,
	"do": [_EFFECT],
}
const _COUNTER := {"start": Shape.COUNT, "max": Shape.COUNT, "resets?": TYPE_STRING, "decays?": TYPE_STRING}
const PAIRS := [{"=": [TYPE_STRING, Shape.ANY]}]
## An entry under the bundle's `rules`.
const RULE_SET := {
	"tags": [TYPE_STRING],
	"counters": {"*": _COUNTER},
	"modifiers": [{"stat": TYPE_STRING, "when": Shape.ANY, "add": Shape.ANY, "percent": Shape.ANY}],
	"rules": [_RULE],
	"charges?": _ALLOWANCE,
	"keyed?": PAIRS,
}


class Modifier:
	var stat: String
	var test: Nodes.Expr
	var add: Nodes.Expr
	var percent: Nodes.Expr


## Its key in the memory.
var key: String
var source: String
var kind: String
## Each once.
var tags := {}
## As they are declared.
var counters: Dictionary
## The count and period of its charges and of its keyed effects' uses, by their key in the memory.
var charges := {}
var rules: Array[Rule] = []
var modifiers: Array[Modifier] = []
## The key of a message, if it cannot be played.
var problem := ""

var _scope: Scope
var _terms: Terms
var _memory: Memory
var _budgets: Array
var _every_resets: String
## In a kit, an effect that writes charges among other resources gives those charges too.
var _writes_resources: bool
var _expressions: Expressions


## `rule_set` is what `ModwrightBundle.rule_set` gives.
func _init(rule_set: Dictionary, memory_key: String, scope: Scope, memory: Memory, budgets: Array) -> void:
	key = memory_key
	source = rule_set["source"]
	kind = rule_set["kind"]
	counters = rule_set["counters"]
	_scope = scope
	_terms = scope.terms
	_memory = memory
	_budgets = budgets
	_every_resets = rule_set["every_resets"]
	_writes_resources = rule_set.get("writes_resources", false)
	_expressions = Expressions.new(scope, memory.counters.get_or_add(key, {}), counters)
	for tag: String in rule_set["tags"]:
		tags[tag] = true
	if rule_set.has("charges"):
		charges[key] = rule_set["charges"]
	for index: int in rule_set["rules"].size():
		_add_rule(str(index), rule_set["rules"][index], key)
	for name: String in rule_set["keyed"]:
		_add_keyed_effect(name, rule_set["keyed"][name])
	for written: Dictionary in rule_set["modifiers"]:
		var modifier := Modifier.new()
		modifier.stat = written["stat"]
		modifier.add = _expressions.number(written["add"])
		modifier.percent = _expressions.number(written["percent"])
		modifier.test = _expressions.condition(written["when"])
		modifiers.append(modifier)
	if _expressions.problem:
		problem = _expressions.problem


func _damaged() -> Steps.Step:
	problem = "bundle-damaged.entry"
	return null


func _add_keyed_effect(name: String, value: Variant) -> void:
	var trigger: Dictionary = _terms.keys.get(name, {}).get("trigger", {})
	if trigger.is_empty() or not value:
		return
	var charges_key := "%s/%s" % [key, name]
	var amount := int(value)
	if trigger.has("uses_per"):
		charges[charges_key] = {"count": amount, "per": trigger["uses_per"]}
		amount = 1
	var effect := {"effect": name, "args": {"amount": amount}, "computed": {}}
	_add_rule(name, trigger.merged({"every": 1, "priority": 0, "do": [effect]}, true), charges_key)


func _add_rule(label: String, written: Dictionary, charges_key: String) -> void:
	if not _terms.events.has(written["on"]) or not Shape.fits(written, _RULE):
		_damaged()
		return
	var rule := Rule.new()
	rule.scope = _scope
	rule.source = source
	rule.key = "%s/%s" % [key, label]
	rule.event = written["on"]
	rule.priority = written["priority"]
	for effect: Dictionary in written["do"]:
		var is_counter: bool = effect["effect"] in COUNTER_EFFECTS
		rule.steps.append(_counter_step(effect) if is_counter else _step(effect, charges_key))
	rule.test = _expressions.condition(written["when"])
	rule.every = written["every"]
	if rule.every > 1:
		rule.seen = _memory.seen.get_or_add(_every_resets, {})
	if written.has("limit"):
		rule.limit = written["limit"]["count"]
		rule.fired = _memory.fired.get_or_add(written["limit"]["per"], {})
	# A rule that only counts or earns charges must be able to fire when none are left.
	rule.costs_charge = charges.has(charges_key) and not written["do"].all(_stays_inside)
	rule.spends_charge = rule.costs_charge and not _terms.is_by_use(rule.event)
	rule.charges = _memory.charges
	rule.charges_key = charges_key
	rules.append(rule)


func _stays_inside(effect: Dictionary) -> bool:
	return _terms.effect(effect["effect"]).get("writes", []).all(_terms.is_charge)


func _counter_step(effect: Dictionary) -> Steps.Step:
	var args: Dictionary = effect["args"]
	if (
		not Shape.fits(args, {"counter": TYPE_STRING, "amount?": TYPE_INT})
		or not counters.has(args["counter"])
	):
		return _damaged()
	var step := Steps.ChangeCounter.new()
	step.scope = _scope
	step.counters = _memory.counters[key]
	step.name = args["counter"]
	step.most = counters[step.name]["max"]
	step.adds = effect["effect"] == "add_counter"
	step.amount = args.get("amount", 1)
	if effect["computed"].has("amount"):
		step.computed = _expressions.number(effect["computed"]["amount"])
	return step


func _step(effect: Dictionary, charges_key: String) -> Steps.Step:
	var declared := _terms.effect(effect["effect"])
	if declared.is_empty():
		return _damaged()
	var step := Steps.General.new()
	step.scope = _scope
	step.effect = effect["effect"]
	step.source = source
	step.literals = effect["args"]
	for name: String in effect["computed"]:
		if not declared["args"].get(name, {}).has("range"):
			return _damaged()
		var argument := Steps.Argument.new()
		argument.name = name
		argument.computed = _expressions.number(effect["computed"][name])
		argument.low = declared["args"][name]["range"][0]
		argument.high = declared["args"][name]["range"][1]
		step.arguments.append(argument)
	_add_accounts(step, declared)
	step.is_passed_on = not _stays_inside(effect)
	var gives_charges: bool = _writes_resources and declared["writes"].any(_terms.is_charge)
	if (gives_charges or not step.is_passed_on) and charges.has(charges_key):
		step.refill = Steps.Refill.new()
		step.refill.charges = _memory.charges
		step.refill.key = charges_key
		step.refill.count = charges[charges_key]["count"]
	if (step.accounts or step.refill) and step.literals.get("amount", 1) is not int:
		return _damaged()
	var is_fixed := step.is_passed_on and not (step.arguments or step.accounts or step.refill)
	return _fixed(step) if is_fixed else step


func _add_accounts(step: Steps.General, declared: Dictionary) -> void:
	for budget: Dictionary in _budgets:
		if budget["effect"] == step.effect and (budget["kinds"].is_empty() or kind in budget["kinds"]):
			var account := Steps.Account.new()
			account.given = _memory.given.get_or_add(budget["per"], {})
			account.code = budget["code"]
			account.at_most = budget["at_most"]
			step.accounts.append(account)
	step.has_amount = declared["args"].get("amount", {}).has("range")
	if step.has_amount:
		step.least = maxi(declared["args"]["amount"]["range"][0], 1)


## The game gets the same command each time, so it may not change it.
func _fixed(general: Steps.General) -> Steps.Step:
	var step := Steps.Fixed.new()
	step.command = {"effect": general.effect, "args": general.literals, "source": source}
	step.command.make_read_only()
	general.literals.make_read_only()
	return step
