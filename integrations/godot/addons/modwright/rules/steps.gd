extends RefCounted
## The effects of a rule, ready to carry out.

const Nodes := preload("nodes.gd")
const Plan := preload("plan.gd")
const Scope := preload("scope.gd")


class Step:
	## Adds it ahead of `next`, and returns where it starts.
	func add_to(plan: Plan, next: int) -> int:
		return plan.add(Plan.Op.STEP, {"operand": self}, next)

	## Adds its command to the list, if it has one. Returns false after a fault in the facts.
	func run(_facts: Dictionary, _commands: Array) -> bool:
		return true


## A command that is the same every time.
class Fixed:
	extends Step
	var command: Dictionary

	func add_to(plan: Plan, next: int) -> int:
		return plan.add(Plan.Op.COMMAND, {"operand": command}, next)


class ChangeCounter:
	extends Step
	var scope: Scope
	var counters: Dictionary
	var name: String
	var most: int
	var adds: bool
	var amount: int
	## Stands in for `amount`, if there is one.
	var computed: Nodes.Expr

	func add_to(plan: Plan, next: int) -> int:
		if computed:
			return super(plan, next)
		var place := {"table": counters, "name": name, "bound": most}
		if adds:
			return plan.add(Plan.Op.ADD, place.merged({"operand": amount}), next)
		return plan.add(Plan.Op.SET, place.merged({"operand": clampi(amount, 0, most)}), next)

	func run(facts: Dictionary, _commands: Array) -> bool:
		var value: int = computed.value(facts)
		if scope.fault:
			return false
		if adds:
			value += counters[name]
		counters[name] = clampi(value, 0, most)
		return true


class Argument:
	var name: String
	var computed: Nodes.Expr
	var low: int
	var high: int


## What one budget has given in its period.
class Account:
	var given: Dictionary
	var code: String
	var at_most: int

	func room() -> int:
		return at_most - given.get(code, 0)

	func spend(amount: int) -> void:
		given[code] = given.get(code, 0) + amount


## Gives back charges, up to their count.
class Refill:
	var charges: Dictionary
	var key: String
	var count: int

	func give(amount: int) -> void:
		charges[key] = mini(charges[key] + amount, count)


## An effect with computed arguments, budgets or charges to give.
class General:
	extends Step
	var scope: Scope
	var effect: String
	var source: String
	var literals: Dictionary
	var arguments: Array[Argument] = []
	var accounts: Array[Account] = []
	## Without one, budgets count commands.
	var has_amount: bool
	## The smallest amount that a budget may cut it down to.
	var least := 1
	var refill: Refill
	var is_passed_on := true

	func run(facts: Dictionary, commands: Array) -> bool:
		var args := literals.duplicate()
		for argument in arguments:
			var value: int = argument.computed.value(facts)
			if value < argument.low:
				return scope.fault == null
			args[argument.name] = mini(value, argument.high)
		if scope.fault:
			return false
		if accounts and not _spend(args):
			return true
		if refill:
			refill.give(args.get("amount", 1))
		if is_passed_on:
			commands.append({"effect": effect, "args": args, "source": source})
		return true

	## Cuts the amount down to what the budgets allow. Returns false if too little is left.
	func _spend(args: Dictionary) -> bool:
		var wanted: int = args.get("amount", 1) if has_amount else 1
		if wanted <= 0:
			return true
		var amount := wanted
		for account in accounts:
			amount = mini(amount, account.room())
		if amount < wanted:
			if amount < least:
				return false
			args["amount"] = amount
		for account in accounts:
			account.spend(amount)
		return true
