extends RefCounted
## Checks JSON data before it is used, so that a damaged file cannot stop a script.
##
## A shape is a Variant.Type, COUNT or ANY; [SHAPE] for a list; {"*": SHAPE} for a table;
## {"=": [SHAPE, ...]} for a list of fixed length; or a table of keys, where "key?" is optional.

const COUNT := -1
const ANY := -2
const RANGE := {"=": [TYPE_INT, TYPE_INT]}
const TALLY := {"*": COUNT}
## No number in a bundle is larger, and a float holds every whole number up to it.
const LARGEST := 1 << 53
## Deeper than any expression that a mod can write, and well within GDScript's stack.
const DEEPEST := 300


## A copy in which whole numbers are ints. Godot reads every JSON number as a float.
static func with_ints(value: Variant, depth: int = 0) -> Variant:
	if depth > DEEPEST:
		return null
	match typeof(value):
		TYPE_FLOAT:
			if absf(value) <= LARGEST and value == floorf(value):
				return int(value)
		TYPE_STRING_NAME:
			return String(value)
		TYPE_ARRAY, TYPE_PACKED_STRING_ARRAY:
			var list := []
			for item: Variant in value:
				list.append(with_ints(item, depth + 1))
			return list
		TYPE_DICTIONARY:
			var table := {}
			for key: Variant in value:
				table[str(key)] = with_ints(value[key], depth + 1)
			return table
	return value


static func fits(value: Variant, shape: Variant) -> bool:
	if shape is Array:
		return value is Array and _all_fit(value, shape[0])
	if shape is Dictionary:
		if shape.has("="):
			return value is Array and _each_fits(value, shape["="])
		if shape.has("*"):
			return value is Dictionary and _all_fit(value.values(), shape["*"])
		return value is Dictionary and _keys_fit(value, shape)
	if shape == COUNT:
		return value is int and value >= 0
	return shape == ANY or typeof(value) == shape


## The value at a path of keys; null if there is none.
static func at(data: Variant, path: Array) -> Variant:
	for key: String in path:
		if data is not Dictionary:
			return null
		data = data.get(key)
	return data


static func _all_fit(values: Array, shape: Variant) -> bool:
	for value: Variant in values:
		if not fits(value, shape):
			return false
	return true


static func _each_fits(values: Array, shapes: Array) -> bool:
	if values.size() != shapes.size():
		return false
	for index in values.size():
		if not fits(values[index], shapes[index]):
			return false
	return true


static func _keys_fit(table: Dictionary, shapes: Dictionary) -> bool:
	for written: String in shapes:
		var key := written.trim_suffix("?")
		if table.has(key):
			if not fits(table[key], shapes[written]):
				return false
		elif key == written:
			return false
	return true
