extends RefCounted
## The effects of a rule, ready to carry out.

const Nodes := preload("nodes.gd")
const Scope := preload("scope.gd")


class Step:
	## Adds its command to the list, if it has one. Returns false after a fault in the facts.
	func run(_facts: Dictionary, _commands: Array[Dictionary]) -> bool:
		return true


## A command that is the same every time.
class Fixed:
	extends Step
	var command: Dictionary

	func run(_facts: Dictionary, commands: Array[Dictionary]) -> bool:
		commands.append(command)
		return true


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

	func run(facts: Dictionary, _commands: Array[Dictionary]) -> bool:
		var value := amount
		if computed:
			value = computed.value(facts)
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

	## Returns false if the value is below its range, which leaves the effect out.
	func put_in(args: Dictionary, facts: Dictionary) -> bool:
		var value: int = computed.value(facts)
		args[name] = mini(value, high)
		return value >= low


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

	func run(facts: Dictionary, commands: Array[Dictionary]) -> bool:
		var args := literals.duplicate()
		for argument in arguments:
			if not argument.put_in(args, facts):
				return scope.fault == null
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
