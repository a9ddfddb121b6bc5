extends RefCounted
## A sum times many percents, rounded down once. The product may be far wider than 64 bits on the way.

## Results are held within this, either side of 0.
const LARGEST := 1_000_000_000_000_000_000
const _LARGEST_DIGITS := 9
const _LOW_DIGITS := 5
const _LOW_UNIT := 10_000_000_000


## No percent may be negative, and no number larger than 2^56.
static func scale(terms: Array[int], percents: Array[int]) -> int:
	var size := 0.0
	var total := 0
	for term in terms:
		size += absf(term)
		total += term
	var divisor := 1
	for percent in percents:
		size *= maxi(percent, 1)
		total *= percent
		divisor *= 100
	if size < LARGEST and percents.size() <= _LARGEST_DIGITS:
		@warning_ignore("integer_division")
		return (total - posmod(total, divisor)) / divisor
	return _scale_by_digits(terms, percents)


## Long multiplication in base 100, where dividing by 100 drops a digit.
static func _scale_by_digits(terms: Array[int], percents: Array[int]) -> int:
	var digits := _sum_digits(terms, 1)
	var is_negative := digits.is_empty()
	if is_negative:
		digits = _sum_digits(terms, -1)
	for percent in percents:
		var carry := 0
		for index in digits.size():
			carry += digits[index] * percent
			digits[index] = carry % 100
			@warning_ignore("integer_division")
			carry = carry / 100
		digits.append_array(_digits(carry, 0))
	var whole := 0
	for index in range(digits.size() - 1, percents.size() - 1, -1):
		if digits[index] and index - percents.size() >= _LARGEST_DIGITS:
			return -LARGEST if is_negative else LARGEST
		whole = whole * 100 + digits[index]
	if not is_negative:
		return whole
	var fraction := digits.slice(0, percents.size())
	return -whole if fraction.count(0) == fraction.size() else -whole - 1


## The digits of the sum times `factor`, lowest first; none if that is negative.
static func _sum_digits(terms: Array[int], factor: int) -> PackedInt64Array:
	var high := 0
	var low := 0
	for term in terms:
		var total := low + term * factor
		low = posmod(total, _LOW_UNIT)
		@warning_ignore("integer_division")
		high += (total - low) / _LOW_UNIT
	return PackedInt64Array() if high < 0 else _digits(low, _LOW_DIGITS) + _digits(high, 0)


static func _digits(number: int, at_least: int) -> PackedInt64Array:
	var digits := PackedInt64Array()
	while number > 0 or digits.size() < at_least:
		digits.append(number % 100)
		@warning_ignore("integer_division")
		number = number / 100
	return digits
