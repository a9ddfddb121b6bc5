extends RefCounted
## The one engine, under both the runtime and the kit. Equal inputs give equal commands.

const Carried := preload("carried.gd")
const Memory := preload("memory.gd")
const Percents := preload("percents.gd")
const Plan := preload("plan.gd")
const Rule := preload("rule.gd")
const Scope := preload("scope.gd")
const Terms := preload("terms.gd")
const Wording := preload("../wording.gd")

var scope: Scope
var memory := Memory.new()
## By key, in the loadout's order.
var carried: Dictionary[String, Carried] = {}
## By event. It is emptied, never replaced, when the loadout changes.
var plans := {}
## Whether the rules of a use are left to the caller, and no event fires them.
var leaves_uses := false
var _terms: Terms
var _budgets: Array


func _init(terms: Terms, more_budgets: Array = []) -> void:
	scope = Scope.new(terms)
	_terms = terms
	_budgets = terms.budgets + more_budgets


func add(rule_set: Dictionary, key: String) -> ModwrightError:
	var entry := Carried.new(rule_set, key, scope, memory, _budgets)
	if entry.problem:
		return Wording.error(entry.problem, {"name": entry.source})
	carried[key] = entry
	_fit_memory(entry)
	plans.clear()
	for tag: String in entry.tags:
		scope.tags[tag] = scope.tags.get(tag, 0) + 1
	return null


## Its counters are forgotten. Its limits last, or adding it again would be a way round them.
func remove(key: String) -> void:
	for tag: String in carried[key].tags:
		scope.tags[tag] -= 1
	carried.erase(key)
	memory.counters[key].clear()
	plans.clear()


func restore(saved: Dictionary) -> void:
	memory.restore(saved)
	for entry: Carried in carried.values():
		_fit_memory(entry)


func counters(key: String) -> Dictionary:
	var values := {}
	for name: String in carried[key].counters:
		values[name] = memory.counters[key][name]
	return values


## An event's rules, by priority, then the loadout's order, then their own.
func rules_on(event: String) -> Array[Rule]:
	var rules: Array[Rule] = []
	for entry: Carried in carried.values():
		for rule in entry.rules:
			if rule.event != event:
				continue
			# Godot's own sort does not keep equal items in order.
			var position := rules.size()
			while position > 0 and rules[position - 1].priority < rule.priority:
				position -= 1
			rules.insert(position, rule)
	return rules


## Makes an event's plan, after checking the event and its facts. Null after a fault.
func make_plan(event: String, facts: Dictionary) -> Plan:
	if not _terms.events.has(event):
		scope.fail("unknown-term.event", {"name": event})
	scope.check_facts(facts)
	if scope.fault:
		return null
	var plan := Plan.new(scope)
	var rules := rules_on(event)
	rules.reverse()
	for rule in rules:
		if not (leaves_uses and _terms.is_by_use(event)):
			plan.first = rule.add_to(plan, plan.first)
	var periods := _terms.periods_started_by(event)
	if periods:
		_plan_restart(plan, periods)
	plans[event] = plan
	return plan


## After a fault, the value means nothing.
func stat(name: String, facts: Dictionary, start: Variant) -> int:
	if not _terms.stats.has(name):
		scope.fail("unknown-term.stat", {"name": name})
		return 0
	var declared: Dictionary = _terms.stats[name]
	var added: Array[int] = [declared["start"] if start == null else int(start)]
	var percents: Array[int] = []
	for entry: Carried in carried.values():
		for modifier in entry.modifiers:
			if modifier.stat == name and (modifier.test == null or modifier.test.value(facts)):
				added.append(modifier.add.value(facts))
				var percent: int = modifier.percent.value(facts)
				if percent != 100:
					percents.append(maxi(percent, 0))
	return clampi(Percents.scale(added, percents), declared["range"][0], declared["range"][1])


## Fills in what is not remembered, and cuts down what the entry no longer allows.
func _fit_memory(entry: Carried) -> void:
	var values: Dictionary = memory.counters[entry.key]
	for name: String in entry.counters:
		var counter: Dictionary = entry.counters[name]
		values[name] = mini(values.get(name, counter["start"]), counter["max"])
	for key: String in entry.charges:
		var count: int = entry.charges[key]["count"]
		memory.charges[key] = maxi(0, mini(memory.charges.get(key, count), count))


func _plan_restart(plan: Plan, periods: Array[String]) -> void:
	plan.starts_period = true
	for tallies: Dictionary in [memory.seen, memory.fired, memory.given]:
		for period in periods:
			if tallies.has(period):
				plan.first = plan.add(Plan.Op.CLEAR, {"table": tallies[period]}, plan.first)
	var is_outermost := periods.size() == _terms.periods.size()
	for entry: Carried in carried.values():
		for name: String in entry.counters:
			var counter: Dictionary = entry.counters[name]
			var place := {"table": memory.counters[entry.key], "name": name, "bound": counter["max"]}
			if counter.get("resets", "") in periods:
				plan.first = plan.add(Plan.Op.SET, place.merged({"operand": counter["start"]}), plan.first)
			elif counter.get("decays", "") in periods:
				plan.first = plan.add(Plan.Op.ADD, place.merged({"operand": -1}), plan.first)
		for key: String in entry.charges:
			if is_outermost or entry.charges[key]["per"] == periods[0]:
				var refill := {"table": memory.charges, "name": key, "operand": entry.charges[key]["count"]}
				plan.first = plan.add(Plan.Op.SET, refill, plan.first)
