extends RefCounted
## A bundle's talents, and what a set of levels gives an adventure.

const Carried := preload("../rules/carried.gd")
const Percents := preload("../rules/percents.gd")
const Shape := preload("../rules/shape.gd")
const Terms := preload("../rules/terms.gd")

const _WRITTEN := {
	"vein": TYPE_STRING,
	"kind": TYPE_STRING,
	"cost": [Shape.COUNT],
	"requires_level": TYPE_DICTIONARY,
	"tier?": TYPE_STRING,
	"opens?": TYPE_STRING,
	"fork_group?": TYPE_STRING,
}
const _ORDERED := {
	"prerequisites": [{"=": [TYPE_STRING, TYPE_INT]}],
	"effects": Carried.PAIRS,
	"a?": Carried.PAIRS,
	"b?": Carried.PAIRS,
}

## By full id, in the game's order.
var nodes := {}
## The id of a node that the bundle has damaged, if there is one.
var damaged := ""
var _terms: Terms


func _init(bundle: ModwrightBundle) -> void:
	_terms = bundle.terms
	for id in bundle.ids("talent"):
		var written := bundle.part(["content", "talent", id], _WRITTEN)
		var ordered := bundle.part(["talents", id], _ORDERED)
		var is_sound := not written.is_empty() and not ordered.is_empty()
		for key: String in ["effects", "a", "b"]:
			written.erase(key)
			if ordered.has(key):
				ordered[key] = Terms.table_of(ordered[key])
				is_sound = is_sound and _terms.keyed_values_fit(ordered[key])
				is_sound = is_sound and _terms.keys.has_all(ordered[key].keys())
		if is_sound:
			nodes[id] = written.merged(ordered, true)
		else:
			damaged = id


## The highest level; 0 for a node whose mod is absent.
func cap(id: String) -> int:
	if not nodes.has(id):
		return 0
	return 1 if nodes[id]["kind"] == "easter" else nodes[id]["cost"].size()


## The "stats", "recorded" and "talents" of a projection.
func project(levels: Dictionary, sides: Dictionary) -> Dictionary:
	var bought := {}
	var talents := {}
	var ids := levels.keys()
	ids.sort()
	for id: String in ids:
		var level := mini(levels[id], cap(id))
		if level < 1:
			continue
		var node: Dictionary = nodes[id]
		var side: String = sides.get(node.get("fork_group", ""), "a")
		var effects: Dictionary = node.get(side, node["effects"])
		var is_keyed: bool = node["kind"] in ["fork", "rule"]
		if is_keyed:
			talents[id] = {}
		for key: String in effects:
			if is_keyed:
				talents[id][key] = _at_level(key, effects[key], level)
			elif effects[key] is not Dictionary:
				bought[key] = bought.get(key, 0) + int(effects[key]) * level
	var stats := _stats(bought)
	var recorded := {"hit": stats["hit"]} if stats.has("hit") else {}
	stats.erase("hit")
	return {"stats": stats, "recorded": recorded, "talents": talents}


func _stats(bought: Dictionary) -> Dictionary:
	var stats := {}
	for key: String in bought:
		for name: String in _terms.keys[key]["effect"]["writes"]:
			stats[name] = stats.get(name, 0) + mini(bought[key], _terms.keys[key]["range"][1])
	for name: String in stats:
		stats[name] = mini(stats[name], _terms.range_of(name)[1])
	return stats


func _at_level(key: String, value: Variant, level: int) -> Variant:
	match _terms.keys[key]["value"]:
		"amount":
			return int(value) * level
		"percent":
			return _compounded(int(value), level)
		"percent_table":
			var table := {}
			for name: String in value:
				table[name] = _compounded(value[name], level)
			return table
	return value


func _compounded(percent: int, level: int) -> int:
	var percents: Array[int] = []
	percents.resize(level - 1)
	percents.fill(maxi(percent, 0))
	# A save must hold it exactly, and the game's range cuts it down long before this.
	return mini(Percents.scale([percent], percents), Shape.LARGEST)
