extends RefCounted
## The nodes of an expression.

const Scope := preload("scope.gd")
const Shape := preload("shape.gd")


class Expr:
	var type := TYPE_NIL

	func value(_facts: Dictionary) -> Variant:
		return null


class Constant:
	extends Expr
	var constant: Variant

	func value(_facts: Dictionary) -> Variant:
		return constant


class Fact:
	extends Expr
	var name: String
	var scope: Scope

	func value(facts: Dictionary) -> Variant:
		var given: Variant = facts.get(name)
		if given is int:
			if type == TYPE_INT and given <= Shape.LARGEST and given >= -Shape.LARGEST:
				return given
		elif typeof(given) == type and type != TYPE_ARRAY:
			return given
		return scope.read_fact(name, given, [] if type == TYPE_ARRAY else type_convert(0, type))


## A counter, or the count of a tag.
class Stored:
	extends Expr
	var table: Dictionary
	var name: String

	func value(_facts: Dictionary) -> Variant:
		return table[name]


## Whether the game gave all of these facts.
class Given:
	extends Expr
	var names: Array

	func value(facts: Dictionary) -> Variant:
		return facts.has_all(names)


class Unary:
	extends Expr
	var operand: Expr


class Not:
	extends Unary

	func value(facts: Dictionary) -> Variant:
		return not operand.value(facts)


class Negate:
	extends Unary

	func value(facts: Dictionary) -> Variant:
		return -operand.value(facts)


class Absolute:
	extends Unary

	func value(facts: Dictionary) -> Variant:
		return absi(operand.value(facts))


class Binary:
	extends Expr
	var left: Expr
	var right: Expr
	var scope: Scope


class And:
	extends Binary

	func value(facts: Dictionary) -> Variant:
		return left.value(facts) and right.value(facts)


class Or:
	extends Binary

	func value(facts: Dictionary) -> Variant:
		return left.value(facts) or right.value(facts)


class Choice:
	extends Binary
	var condition: Expr

	func value(facts: Dictionary) -> Variant:
		return left.value(facts) if condition.value(facts) else right.value(facts)


class Equal:
	extends Binary

	func value(facts: Dictionary) -> Variant:
		return left.value(facts) == right.value(facts)


class Less:
	extends Binary

	func value(facts: Dictionary) -> Variant:
		return left.value(facts) < right.value(facts)


class Greater:
	extends Binary

	func value(facts: Dictionary) -> Variant:
		return left.value(facts) > right.value(facts)


class In:
	extends Binary

	func value(facts: Dictionary) -> Variant:
		return left.value(facts) in right.value(facts)


class Add:
	extends Binary

	func value(facts: Dictionary) -> Variant:
		return left.value(facts) + right.value(facts)


class Subtract:
	extends Binary

	func value(facts: Dictionary) -> Variant:
		return left.value(facts) - right.value(facts)


class Least:
	extends Binary

	func value(facts: Dictionary) -> Variant:
		return mini(left.value(facts), right.value(facts))


class Greatest:
	extends Binary

	func value(facts: Dictionary) -> Variant:
		return maxi(left.value(facts), right.value(facts))


class Multiply:
	extends Binary

	func value(facts: Dictionary) -> Variant:
		var first: int = left.value(facts)
		var second: int = right.value(facts)
		# Only a fact outside its range gets here, and the product could wrap round.
		if absf(float(first) * second) > Shape.LARGEST:
			scope.fail("bad-fact.range")
			return 0
		return first * second


## Rounds down, where GDScript's `/` rounds towards 0.
class Divide:
	extends Binary

	func value(facts: Dictionary) -> Variant:
		var dividend: int = left.value(facts)
		var divisor: int = right.value(facts)
		if divisor == 0:
			scope.fail("bad-fact.range")
			return 0
		# The lowest int divided by -1 would stop the processor.
		if divisor == -1:
			return -dividend
		@warning_ignore("integer_division")
		return (dividend - posmod(dividend, divisor)) / divisor


## Takes the divisor's sign, where GDScript's `%` takes the dividend's.
class Remainder:
	extends Binary

	func value(facts: Dictionary) -> Variant:
		var dividend: int = left.value(facts)
		var divisor: int = right.value(facts)
		if divisor == 0:
			scope.fail("bad-fact.range")
			return 0
		return 0 if divisor == -1 else posmod(dividend, divisor)
