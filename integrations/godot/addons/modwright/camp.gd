class_name ModwrightCamp
extends RefCounted
## A player's talent tree, casket and loadout, with the rules for buying and equipping.
##
## What is refused returns its reason and changes nothing. Each why_not_… gives that reason beforehand.

## An easter node has lit by itself.
signal awakened(talent: String)

const Shape := preload("rules/shape.gd")
const TalentTree := preload("treasures/talent_tree.gd")
const Wording := preload("wording.gd")

## Lowest first.
const TIERS: Array[String] = ["common", "fine", "rare", "legendary"]
const _SPINE_GATE := 4
const _PROFILE_FORMAT := 1
const _PROFILE := {
	"format": TYPE_INT,
	"tree_structure?": Shape.COUNT,
	"keystones?": Shape.COUNT,
	"tree_nodes?": Shape.TALLY,
	"fork_sides?": {"*": TYPE_STRING},
	"unlocked?": [TYPE_STRING],
	"loadout?": TYPE_ARRAY,
	"counters?": Shape.TALLY,
	"game?": TYPE_DICTIONARY,
}
const _TREASURE := {"tier": TYPE_STRING, "unlock": {"keystones?": Shape.COUNT, "requires?": {"*": TYPE_INT}}}

## Null, or why the bundle's tree cannot be used.
var error: ModwrightError
## The player's progress, as JSON data in the form of Python's Profile. Saving it is the game's part.
## While its "adventure" is not null the camp is frozen; "game" is the game's own.
var profile: Dictionary

var _bundle: ModwrightBundle
var _tree: TalentTree


func _init(bundle: ModwrightBundle) -> void:
	_bundle = bundle
	_tree = TalentTree.new(bundle)
	error = Wording.error("bundle-damaged.entry", {"name": _tree.damaged}) if _tree.damaged else bundle.error
	profile = _new_profile(bundle.terms.limits.get("tree_structure", 1))
	_awaken()


## Takes up a saved [member profile], following renames. If it fails, nothing has changed.
## One whose tree the game has since rebuilt gives [code]older-tree[/code]: keep a copy of it, then pass
## [param discard_older_tree].
func resume(saved_profile: Variant, discard_older_tree: bool = false) -> ModwrightError:
	if error:
		return error
	var saved: Variant = Shape.with_ints(saved_profile)
	if Shape.fits(saved, {"format": TYPE_INT}) and saved["format"] > _PROFILE_FORMAT:
		return Wording.error("state-newer")
	if not _is_profile(saved):
		return Wording.error("state-damaged")
	saved.merge(_new_profile(1))
	var structure: int = _bundle.terms.limits.get("tree_structure", saved["tree_structure"])
	if saved["tree_structure"] > structure:
		return Wording.error("state-newer")
	if saved["tree_structure"] < structure:
		if not discard_older_tree:
			return Wording.error("older-tree")
		saved.merge({"tree_structure": structure, "tree_nodes": {}, "fork_sides": {}}, true)
	profile = saved
	_follow_renames()
	_awaken()
	return null


## A node's level; 0 while it is unlit.
func level(talent: String) -> int:
	var id := _bundle.current_id("talent", talent)
	return mini(profile["tree_nodes"].get(id, 0), _tree.cap(id))


## The levels of every node, free ones too.
func total_level() -> int:
	var total := 0
	for id: String in profile["tree_nodes"]:
		total += level(id)
	return total


## The keystones for a node's next level; null if it has none to buy.
func price(talent: String) -> Variant:
	var node := _node(talent)
	if node.is_empty() or node["kind"] == "easter" or level(talent) >= node["cost"].size():
		return null
	return node["cost"][level(talent)]


func why_not_buy(talent: String) -> ModwrightError:
	var node := _node(talent)
	if node.is_empty():
		return _unknown(talent)
	if node["kind"] == "easter":
		return _refusal("cannot-buy.easter", "talent", talent)
	if price(talent) == null:
		return _refusal(
			"cannot-buy.unlocked" if node["kind"] == "fork" else "cannot-buy.maxed", "talent", talent
		)
	var gate := _SPINE_GATE * level(talent) if node["vein"] == "spine" else 0
	if total_level() < gate:
		var values := {"level": level(talent) + 1, "gate": gate, "total": total_level()}
		return _refusal("cannot-buy.gate", "talent", talent, values)
	for needed: Array in node["prerequisites"]:
		if level(needed[0]) < needed[1]:
			var key := (
				"cannot-buy.requires_level" if needed[0] in node["requires_level"] else "cannot-buy.requires"
			)
			return _refusal(
				key, "talent", talent, {"other": _bundle.text("talent", needed[0]), "level": needed[1]}
			)
	return _why_not_pay("talent", talent, price(talent))


## Buys a node's next level. A fork starts on side "a".
func buy(talent: String) -> ModwrightError:
	var refusal := why_not_buy(talent)
	if refusal == null:
		profile["keystones"] -= price(talent)
		profile["tree_nodes"][_bundle.current_id("talent", talent)] = level(talent) + 1
		if _node(talent).has("fork_group"):
			profile["fork_sides"][_node(talent)["fork_group"]] = "a"
		_awaken()
	return refusal


## A fork's chosen side, "a" or "b"; empty while it is locked.
func side(talent: String) -> String:
	if level(talent) and _node(talent).has("fork_group"):
		return profile["fork_sides"].get(_node(talent)["fork_group"], "a")
	return ""


## Chooses a side of an unlocked fork, for free.
func switch_side(talent: String, chosen: String) -> ModwrightError:
	if _node(talent).is_empty():
		return _unknown(talent)
	if chosen not in ["a", "b"]:
		return Wording.error("cannot-switch.side", {"side": chosen})
	if not side(talent):
		return _refusal("cannot-switch", "talent", talent)
	if side(talent) != chosen:
		if _is_away():
			return Wording.error("adventure-in-progress")
		profile["fork_sides"][_node(talent)["fork_group"]] = chosen
	return null


## Whether a workshop, such as "casket", may be entered. One that has no key on the tree always may.
func is_open(workshop: String) -> bool:
	var has_key := false
	for id: String in _tree.nodes:
		if _tree.nodes[id].get("opens", "") == workshop:
			if level(id):
				return true
			has_key = true
	return not has_key


## Whether a treasure was bought, or its career counters have been reached.
func is_unlocked(treasure: String) -> bool:
	var item := _treasure(treasure)
	if item.is_empty():
		return false
	var is_earned: bool = not item["unlock"].has("keystones") and _lacking(item).is_empty()
	return is_earned or _bundle.current_id("treasure", treasure) in profile["unlocked"]


func why_not_unlock(treasure: String) -> ModwrightError:
	var item := _treasure(treasure)
	if item.is_empty():
		return _unknown(treasure)
	if is_unlocked(treasure):
		return _refusal("cannot-buy.unlocked", "treasure", treasure)
	if not item["unlock"].has("keystones"):
		return _refusal("cannot-buy.earned", "treasure", treasure, {"needs": ", ".join(_lacking(item))})
	if not is_open("casket"):
		return Wording.error("workshop-locked")
	return _why_not_pay("treasure", treasure, item["unlock"]["keystones"])


## Buys a treasure with keystones.
func unlock(treasure: String) -> ModwrightError:
	var refusal := why_not_unlock(treasure)
	if refusal == null:
		profile["keystones"] -= _treasure(treasure)["unlock"]["keystones"]
		profile["unlocked"].append(_bundle.current_id("treasure", treasure))
	return refusal


## The tier of each slot that the tree has opened, lowest first.
func slots() -> PackedStringArray:
	var tiers := PackedStringArray()
	for tier in TIERS:
		for id: String in profile["tree_nodes"]:
			if _node(id).get("tier", "") == tier:
				for _each in level(id):
					tiers.append(tier)
	return tiers


## What each slot holds. It is empty for nothing, and for an item that is absent or no longer fits.
func loadout() -> PackedStringArray:
	var held := PackedStringArray()
	for tier in slots():
		var item: Variant = (
			profile["loadout"][held.size()] if held.size() < profile["loadout"].size() else null
		)
		held.append(item if item and _fits(item, tier) else "")
	return held


## The full ids of equipped treasures that the bundle no longer has. Tell the player.
func missing() -> PackedStringArray:
	var absent := PackedStringArray()
	for item: Variant in profile["loadout"]:
		if item and not _bundle.has("treasure", item):
			absent.append(item)
	return absent


func why_not_equip(slot: int, treasure: String) -> ModwrightError:
	if _is_away():
		return Wording.error("adventure-in-progress")
	if not is_open("casket"):
		return Wording.error("workshop-locked")
	if slot < 0 or slot >= slots().size():
		return Wording.error("cannot-equip.slot", {"slot": slot + 1})
	if not treasure:
		return null
	if _treasure(treasure).is_empty():
		return _unknown(treasure)
	if not is_unlocked(treasure):
		return _refusal("cannot-equip.locked", "treasure", treasure)
	if not _fits(treasure, slots()[slot]):
		var tier := Wording.text("tiers." + _treasure(treasure)["tier"])
		var takes := Wording.text("tiers." + slots()[slot])
		return _refusal("cannot-equip.tier", "treasure", treasure, {"tier": tier, "takes": takes})
	return null


## Puts a treasure in a slot, moving it if it is in another. An empty id empties the slot.
func equip(slot: int, treasure: String) -> ModwrightError:
	var refusal := why_not_equip(slot, treasure)
	if refusal:
		return refusal
	var id := _bundle.current_id("treasure", treasure)
	var held: Array = profile["loadout"].map(
		func(item: Variant) -> Variant: return null if item == id else item
	)
	held.resize(maxi(held.size(), slot + 1))
	held[slot] = null
	if treasure:
		held[slot] = id
	profile["loadout"] = held
	return null


## The start of an adventure, to save with it: "stats", "recorded", "loadout" and "talents".
## [param layers] are tables of ints: the hero's base stats, then the game's own bonuses.
func project(layers: Array = []) -> Dictionary:
	var projection := _tree.project(profile["tree_nodes"], profile["fork_sides"])
	for layer: Dictionary in layers:
		for name: String in layer:
			projection["stats"][name] = projection["stats"].get(name, 0) + int(layer[name])
	projection["loadout"] = []
	for item in loadout():
		if item and item not in projection["loadout"]:
			projection["loadout"].append(item)
	return projection


## Ends the adventure in progress and banks what it earned. Returns the treasures that this unlocked.
## A negative amount counts as 0.
func come_home(keystones: int, counters: Dictionary = {}) -> PackedStringArray:
	var treasures := Array(_bundle.ids("treasure"))
	var locked := treasures.filter(func(id: String) -> bool: return not is_unlocked(id))
	profile["adventure"] = null
	profile["keystones"] += maxi(keystones, 0)
	for name: String in counters:
		if counters[name] > 0:
			profile["counters"][name] = profile["counters"].get(name, 0) + int(counters[name])
	var earned := locked.filter(is_unlocked)
	profile["unlocked"].append_array(earned)
	return PackedStringArray(earned)


func _new_profile(tree_structure: int) -> Dictionary:
	return {
		"format": _PROFILE_FORMAT,
		"tree_structure": tree_structure,
		"keystones": 0,
		"tree_nodes": {},
		"fork_sides": {},
		"unlocked": [],
		"loadout": [],
		"counters": {},
		"adventure": null,
		"game": {},
	}


func _is_profile(saved: Variant) -> bool:
	if not Shape.fits(saved, _PROFILE) or saved["format"] != _PROFILE_FORMAT:
		return false
	for item: Variant in saved.get("loadout", []):
		if item != null and item is not String:
			return false
	return saved.get("fork_sides", {}).values().all(func(each: String) -> bool: return each in ["a", "b"])


func _follow_renames() -> void:
	var levels := {}
	for old: String in profile["tree_nodes"]:
		var id := _bundle.current_id("talent", old)
		levels[id] = maxi(profile["tree_nodes"][old], levels.get(id, 0))
	var sides := {}
	for old: String in profile["fork_sides"]:
		sides[_bundle.current_id("fork_group", old)] = profile["fork_sides"][old]
	var unlocked := {}
	for old: String in profile["unlocked"]:
		unlocked[_bundle.current_id("treasure", old)] = true
	for slot: int in profile["loadout"].size():
		if profile["loadout"][slot]:
			profile["loadout"][slot] = _bundle.current_id("treasure", profile["loadout"][slot])
	profile.merge({"tree_nodes": levels, "fork_sides": sides, "unlocked": unlocked.keys()}, true)


func _awaken() -> void:
	var is_met := func(needed: Array) -> bool: return level(needed[0]) >= needed[1]
	for id: String in _tree.nodes:
		var node: Dictionary = _tree.nodes[id]
		if (
			node["kind"] == "easter"
			and not profile["tree_nodes"].get(id)
			and node["prerequisites"].all(is_met)
		):
			profile["tree_nodes"][id] = 1
			awakened.emit(id)
			# One may wait for another.
			_awaken()
			return


func _node(talent: String) -> Dictionary:
	return _tree.nodes.get(_bundle.current_id("talent", talent), {})


func _treasure(treasure: String) -> Dictionary:
	return _bundle.part(["content", "treasure", _bundle.current_id("treasure", treasure)], _TREASURE)


func _fits(treasure: String, tier: String) -> bool:
	var item := _treasure(treasure)
	return not item.is_empty() and TIERS.find(item["tier"]) <= TIERS.find(tier)


func _lacking(item: Dictionary) -> PackedStringArray:
	var lacking := PackedStringArray()
	var needs: Dictionary = item["unlock"].get("requires", {})
	for name: String in needs:
		var have: int = profile["counters"].get(name, 0)
		if have < needs[name]:
			lacking.append(Wording.text("counters." + name, {"have": have, "need": needs[name]}))
	return lacking


func _is_away() -> bool:
	return profile["adventure"] != null


func _why_not_pay(kind: String, id: String, cost: int) -> ModwrightError:
	if _is_away():
		return Wording.error("adventure-in-progress")
	if cost > profile["keystones"]:
		return _refusal("cannot-buy.keystones", kind, id, {"price": cost, "have": profile["keystones"]})
	return null


func _unknown(id: String) -> ModwrightError:
	return error if error else Wording.error("unknown-id", {"name": id})


func _refusal(key: String, kind: String, id: String, values: Dictionary = {}) -> ModwrightError:
	return Wording.error(key, values.merged({"name": _bundle.text(kind, id)}))
